"""The workbench's steps, without a page."""

import logging
import re
import threading
from pathlib import Path

import pytest

import wcsim
from tests.workbench.desk import FEE, make_scenario, until
from wcsim.api.editing import Edited
from wcsim.api.loaded import model_of
from wcsim.message import catalogue
from wcsim.report.language import load_language
from wcsim.scenario.overrides.override import Override
from wcsim.studies.core.describing import describe
from wcsim.workbench.actions import Action, perform
from wcsim.workbench.bench import Bench
from wcsim.workbench.calls import Lane
from wcsim.workbench.views.cells import cell_texts
from wcsim.workbench.views.page import Page

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
LAGOS = "cities.lagos.fee_"


@pytest.fixture(scope="module")
def standard():
    return Edited.of(wcsim.load())


def fees(edited):
    return [int(cell_texts(edited.scenario)[f"{LAGOS}{corpz}"]) for corpz in range(3)]


def test_a_typed_number_stays_while_its_region_is_scaled(standard):
    edited = standard.edit(f"{LAGOS}1", "45").edit("regions.Africa.fees", "150%")
    edited = edited.edit("regions.Africa.fees", "200%")
    assert (fees(standard), fees(edited)) == ([20, 40, 290], [40, 45, 580])
    assert fees(edited.edit(f"{LAGOS}2", "50%")) == [40, 45, 290]
    assert edited.edit("regions.Africa.fees", "100%").edit(f"{LAGOS}1", "40") == standard


def test_the_first_edits_mean_what_they_mean_in_any_command(standard):
    given = [f"{LAGOS}1=50", "cities.all.fees=200%", "cities.all.fees=200%", "house.auction=yes"]
    edited = Edited.as_set(standard.origin, list(map(Override.parse, given)))
    assert edited.scenario == wcsim.load(set=given) and fees(edited) == [80, 200, 1160]


def test_a_saved_value_goes_before_the_edits_and_is_not_scaled_twice(standard):
    edited = standard.edit("regions.Africa.fees", "200%").edit("start.cash", "900")
    edited = edited.edit("bonus.cash", "10")
    followed, gone = edited.on(wcsim.load(set={f"{LAGOS}2": 580, "bonus.cash": 300}))
    texts = cell_texts(followed.scenario)
    assert (fees(followed), texts["start.cash"], texts["bonus.cash"]) == (
        [40, 80, 580],
        "900",
        "300",
    )
    assert [each.key for each in gone] == ["regions.Africa.fees", "bonus.cash"]


def test_a_proposal_brings_its_numbers_and_leaves_mortgages_following(standard):
    edited = standard.edit("regions.Africa.fees", "200%")
    tuned = wcsim.load(edited.scenario, set={"regions.Africa.price": "150%", f"{LAGOS}1": 90})
    changes = describe(model_of(edited.scenario), model_of(tuned)).changes_table()
    assert edited.with_proposal(wcsim.Result({}, {"changes": changes})).scenario == tuned


def test_a_rule_that_is_added_and_removed_leaves_no_edit(standard):
    added = standard.edit("house_rules.add", "passes start | | +100b")
    assert added != standard == added.edit("house_rules.1", "none")


def test_new_work_cancels_the_old_and_only_the_latest_waits():
    lane, started, free, seen = Lane("test"), threading.Event(), threading.Event(), []
    lane.submit(lambda cancel: (started.set(), free.wait(), seen.append(cancel.is_set())))
    started.wait()
    for number in range(200):
        lane.submit(lambda cancel, number=number: seen.append((number, cancel.is_set())))
    free.set()
    lane.join(10)
    assert seen == [True, (199, False)]


@pytest.fixture
def bench(tmp_path):
    options = {"games": 2, "jobs": 1, "bots": "balanced", "players": 2}
    with Bench(make_scenario(tmp_path / "desk"), options) as bench:
        yield bench


def act(bench, action, key="", value="", **more):
    return perform(bench, Action(action=action, key=key, value=value, **more))


def parts(bench, lang="de"):
    page = Page(bench, load_language(lang), "token")
    return dict(iter(page.next_part, None))


def follow(bench):
    for _ in range(2):
        bench.look_at_files()


def test_an_edit_of_a_card_that_is_renamed_goes_with_a_notice(bench):
    act(bench, "edit", FEE, "70")
    act(bench, "edit", "start.cash", "900")
    board = bench.folder.file.with_name("board.csv")
    board.write_bytes(board.read_bytes().replace(b"#let", b"Kiel am Meer"))
    follow(bench)
    assert list(map(str, bench.state.work.edited.edits)) == ["start.cash=900"]
    assert f"{FEE}=70" in bench.state.notice
    act(bench, "undo")
    assert (
        cell_texts(bench.state.scenario)[FEE] == "70" and "früheren Stand" in parts(bench)["header"]
    )


def test_any_name_is_pinned_inside_the_folder_and_nothing_is_lost(bench):
    names, versions = ["../../out", "CON", "out"], bench.folder.home / "versions"
    assert all(act(bench, "pin", value=name) for name in names)
    assert not any(act(bench, "pin", value=name) for name in ("OUT", " ", "x" * 81, "a\x07"))
    found = {each.name: wcsim.load(each).name for each in versions.iterdir()}
    assert found == dict(zip(["out", "CON-version", "out-2"], names, strict=True))
    assert act(bench, "unpin", "out") and not act(bench, "unpin", "..")
    assert wcsim.load(bench.folder.home / "removed" / "out").name == "../../out"
    (versions / "out-2" / "scenario.toml").write_bytes(b"")
    follow(bench)
    assert [bool(each.content.errors) for each in bench.state.versions] == [False, True]


def test_a_link_out_of_the_folder_is_not_followed(bench, tmp_path):
    (elsewhere := tmp_path / "elsewhere").mkdir()
    bench.folder.home.symlink_to(elsewhere)
    assert not act(bench, "pin", value="one") and "leads out" in bench.state.slip.causes[0]
    assert list(elsewhere.iterdir()) == []


def finding_of(bench, study, **more):
    assert act(bench, "start", study, **more)
    until(lambda: bench.state.study(study).activity is None)
    assert bench.state.study(study).remark == ""
    return bench.state.study(study).finding.result


@pytest.mark.slow
def test_a_proposal_is_taken_over_as_tune_wrote_it(bench):
    act(bench, "edit", "targets.median_rounds", "..8")
    tuned = finding_of(bench, "tune", value="3", cash="on")
    assert len(tuned["changes"]) and 'data-action="proposal"' in parts(bench)["finding-tune"]
    assert act(bench, "proposal")
    assert bench.state.scenario.fingerprint == wcsim.load(bench.folder.home / "tuned").fingerprint


@pytest.mark.slow
def test_one_idea_replaces_another(bench):
    ideas = finding_of(bench, "ideas")["ideas"]
    offered = re.findall(r'data-action="idea" value="(\d+)"', parts(bench)["finding-ideas"])
    assert len(offered) > 1
    for row in offered[:2]:
        assert act(bench, "idea", value=row)
    assert bench.state.scenario == wcsim.load(bench.source, set=ideas["set"][int(row)].splitlines())


def test_the_report_is_on_the_version_against_the_baseline(bench, monkeypatch):
    calls = []
    monkeypatch.setitem(
        vars(wcsim), "write_report", lambda *x, **y: calls.append((*x, y)) or wcsim.Result({}, {})
    )
    act(bench, "edit", FEE, "70")
    finding_of(bench, "report", lang="de")
    ((scenario, given),) = calls
    assert (scenario, given["baseline"]) == (bench.state.scenario, wcsim.load(bench.source))
    assert (given["out"], given["lang"], given["games"]) == (bench.folder.home / "report", "de", 4)
    assert given["playtests"] is None


def test_the_report_rests_on_the_playtests(bench, monkeypatch, tmp_path):
    calls, log = [], tmp_path / "log.csv"
    monkeypatch.setitem(
        vars(wcsim), "write_report", lambda *x, **y: calls.append(y) or wcsim.Result({}, {})
    )
    log.write_text("players,minutes\n4,95\n")
    with Bench(bench.source, {"games": 2}, playtests=log) as with_log:
        finding_of(with_log, "report")
    assert calls[0]["playtests"] == log


def test_each_count_that_is_sold_has_its_scorecard(bench):
    act(bench, "edit", "analysis.players", "2..4")
    until(lambda: bench.state.activity is None)
    html = parts(bench, "en")["scorecard"]
    assert re.findall(r'data-pane="players" data-for="(\d)"', html) == ["2", "3", "4"]
    assert "With 2 to 4 players" in html


def test_the_page_says_when_wcsim_compiles(bench, monkeypatch):
    def compiling(a, b, options, *_):
        logging.getLogger("wcsim").warning("Compiling the %s.", "engine")
        options["cancel"].wait()

    monkeypatch.setattr("wcsim.workbench.scoring.compare_live", compiling)
    act(bench, "edit", FEE, "70")
    until(lambda: bench.state.is_compiling)
    assert "That happens once" in parts(bench, "en")["progress"]
    assert '"Compiling the %s.' in (Path(wcsim.__file__).parent / "native/unit.py").read_text()


def test_every_word_that_a_template_names_is_there():
    folder = Path(wcsim.__file__).parent / "workbench" / "templates"
    text = "".join(each.read_text(encoding="utf-8") for each in folder.iterdir())
    named = {f"workbench.{key}" for key in re.findall(r"""\bt\(["']([\w.]+\w)["']""", text)}
    assert len(named) > 50 and named - catalogue("de").keys() == set()


def test_the_usual_mistakes_are_explained_in_the_pages_language(bench):
    for key, typed, german in [
        (FEE, "viel", "ist keine ganze Zahl in b"),
        ("start.corpz", "-20", "-5 liegt unter dem Minimum von 0"),
        ("targets.median_minutes", "+10..", "hat ein Vorzeichen"),
        (FEE, "1,5", "ein Faktor schreibt sich 150"),
        ("targets.median_minutes", "60", "ist kein Bereich"),
        ("targets.median_minutes", "90..60", "liegt über dem oberen"),
        ("cities.#let.mortgage", "9000", "die Hypothek von 9000 liegt über dem Preis"),
        ("start.cash", "2", "kann ein Faktor oder ein Betrag sein"),
    ]:
        act(bench, "edit", key, typed)
        page = Page(bench, load_language("de"), "token")
        assert german in next(x.html for x in iter(page.next_part, None) if x.id == "editor")
