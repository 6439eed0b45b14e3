"""`wcsim.load`, and what it gives in place of a name."""

import pickle
import shlex
import shutil
import warnings
from itertools import pairwise
from pathlib import Path

import pytest

import wcsim
from tests.cli.program import call
from wcsim.api.options import match_of
from wcsim.report.sections import balance_report
from wcsim.scenario.files.load import load_scenario

CHANGES = {"start.cash": 1200, "oceans.fees": [10, 20, 30, 40], "targets.seat_gap": (None, 0.125)}


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def named_by(command):
    _, _, name, *words = shlex.split(command)
    overrides = [value for flag, value in pairwise(words) if flag == "--set"]
    return wcsim.load(name, set=overrides)


def test_it_cannot_be_changed_and_is_a_value():
    scenario = wcsim.load(set=CHANGES)
    public = {name: getattr(scenario, name) for name in dir(scenario) if name[0] != "_"}
    assert list(public) == ["description", "fingerprint", "name"]
    with pytest.raises(AttributeError):
        scenario.name = "other"
    match_of(scenario, {}).scenario.targets.clear()
    typed = ["start.cash=1200", "oceans.fees=10;20;30;40", "targets.seat_gap=..0.125"]
    assert match_of(scenario, {}).scenario == load_scenario("standard", typed)
    copies = {scenario, pickle.loads(pickle.dumps(scenario)), wcsim.load(wcsim.load(), set=CHANGES)}
    assert len(copies) == 1 and scenario != wcsim.load()
    with pytest.raises(TypeError, match=r"wcsim\.load"):
        wcsim.Scenario("standard")


@pytest.mark.parametrize(
    "use",
    [
        lambda x: wcsim.simulate(x, games=5),
        lambda x: wcsim.replay(x),
        lambda x: wcsim.compare(x, games=5),
        lambda x: wcsim.sweep(x, vary={"start.corpz": [3]}, games=5),
        lambda x: wcsim.prices(x, games=200),
        lambda x: wcsim.tournament(x, games=2),
        lambda x: wcsim.mechanics(x, games=2),
        lambda x: wcsim.train(x, out="bot.toml", games=60),
        lambda x: wcsim.check(x),
        lambda x: wcsim.exact_odds("craps", x),
        lambda x: wcsim.portfolio("table.csv", x),
        lambda x: wcsim.check(wcsim.init("copy", x)[0]),
    ],
)
def test_a_function_takes_it_when_its_files_are_gone(use):
    Path("table.csv").write_text("player,item,amount\nAnna,cash,880\n")
    wcsim.init("mine")
    scenario = wcsim.load("mine", set=CHANGES)
    shutil.rmtree("mine")
    assert use(scenario).meta["fingerprint"] == scenario.fingerprint


def test_tune_keeps_the_form_of_its_files_and_spares_them():
    wcsim.init("mine", xlsx=True)
    scenario = wcsim.load("mine")
    with pytest.raises(wcsim.InputError, match="would be lost"):
        wcsim.tune(scenario, out="mine", force=True)
    shutil.rmtree("mine")
    assert wcsim.tune(scenario, out="tuned", games=300).meta["files"][0].endswith("scenario.xlsx")


def test_variants_side_by_side():
    old, new = wcsim.load(), wcsim.load(set={"start.cash": 600})
    assert wcsim.compare(old, new, games=5).meta["fingerprint_b"] == new.fingerprint
    rows = wcsim.batch([old, new, "portfolio"], games=50)["batch"]
    assert rows["scenario"].tolist() == ["standard (1)", "standard (2)", "portfolio"]
    assert rows["mean_rounds"].nunique() == 3
    assert wcsim.batch(new, games=5)["batch"]["scenario"].tolist() == ["standard"]


def test_a_mistake_is_warned_of_once_but_check_lists_it():
    with pytest.warns(UserWarning, match="far off the standard"):
        scenario = wcsim.load(set={"start.cash": 17})
    with warnings.catch_warnings(action="error"):
        wcsim.load(scenario, set={"start.corpz": 9})
    with pytest.warns(UserWarning, match="as changed by set 'cities.cairo.price=0'"):
        wcsim.load(scenario, set={"cities.cairo.price": 0})
    with pytest.warns(UserWarning, match="far off the standard"):
        assert len(wcsim.check(scenario)["warnings"]) == 1


def test_its_command_stays_true_when_its_files_change():
    wcsim.init("mine")
    scenario = wcsim.load("mine", set=CHANGES)

    def command():
        return match_of(scenario, {"set": {"start.cash": "50%"}}).command("simulate")

    played = wcsim.load(scenario, set={"start.cash": 600})
    assert named_by(command()) == played
    wcsim.init("mine", set=["start.corpz=3", "targets.p90_minutes=..99"], force=True)
    assert named_by(command()) == played
    shutil.rmtree("mine")
    assert "<mine as loaded" in command()


def test_a_report_says_how_to_get_its_loaded_baseline(monkeypatch):
    printed, make = [], balance_report.balance_report

    def spy(language, evidence, games, commands):
        printed.extend(commands)
        return make(language, evidence, games, commands)

    monkeypatch.setattr(balance_report, "balance_report", spy)
    old, new = wcsim.load(set={"start.cash": 900}), wcsim.load(set=CHANGES)
    wcsim.write_report(new, baseline=old, quick=True, games=20)
    saving, reporting = printed
    assert call(*shlex.split(saving)[1:]) == 0
    assert wcsim.load("baseline").fingerprint == old.fingerprint
    assert named_by(reporting) == new and "--baseline baseline" in reporting
