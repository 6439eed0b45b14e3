import re
import subprocess
import sys

import pytest

from wcsim.scenario.assumptions import list_assumptions
from wcsim.scenario.diff import list_changes
from wcsim.scenario.files.locate import shipped_scenarios
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.model.words import Source


def test_the_standard_is_the_models_defaults(standard):
    own = {"name", "description", "board", "news"}
    assert standard == Scenario(**{key: getattr(standard, key) for key in own})


def test_every_number_in_the_standard_file_has_the_models_mark(standard):
    text = shipped_scenarios()["standard"].read_text(encoding="utf-8")
    sources = {each.key: each.source.word for each in list_assumptions(standard)}
    marks = {
        f"{heading}.{name}": rest.partition("# ")[2].partition(":")[0]
        for heading, body in re.findall(r"^\[(.+)\]\n((?:.+\n)+)", text, re.MULTILINE)
        for name, rest in re.findall(r"^(\w+) = (.*)", body, re.MULTILINE)
        if heading != "targets"
    }
    assert marks["start.cash"] == "inferred"
    assert marks == {key: sources[key] for key in marks}


def test_the_standard_has_the_25_published_cards_on_a_stand_in_board(standard):
    assert sum(card.count for card in standard.news) == 25
    assert {card.source for card in standard.news} == {Source.PUBLISHED}
    assert all(field.is_stand_in for field in standard.properties)


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        ("block-party", {"rules.victory": "block_party"}),
        ("portfolio", {"rules.victory": "portfolio"}),
        ("advanced", {"rules.civil_war": True, "rules.migration": True}),
        (
            "bank-placement",
            {"start.cash": 2000, "start.corpz": 5, "rules.placement_source": "bank"},
        ),
    ],
)
def test_variants_differ_only_as_stated(load, standard, name, changes):
    assert {each.key: each.new for each in list_changes(standard, load(name))} == changes


@pytest.mark.parametrize("name", shipped_scenarios())
def test_shipped_scenarios_load_without_a_warning(load, name):
    assert (load(name).name, load.warnings) == (name, "")


def test_a_misspelt_name_gets_the_nearest(load):
    assert "did you mean 'block-party'" in load.errors("blok-party")


def test_a_folder_called_like_a_shipped_scenario_is_not_passed_over_in_silence(
    load, save, monkeypatch
):
    monkeypatch.chdir(save("start.cash = 900", "advanced/scenario.toml").parents[1])
    assert "write ./advanced for the folder" in load.errors("advanced")
    assert load("./advanced").start.cash == 900


def test_loading_csv_needs_neither_pandas_nor_openpyxl():
    script = (
        "import sys; from wcsim.scenario.files.load import load_scenario; load_scenario();"
        "print({'pandas', 'openpyxl', 'numpy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
