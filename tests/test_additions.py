"""Whoever adds a setting, a metric or a News effect learns here what it still lacks."""

import tomllib
from collections import Counter
from pathlib import Path

import pytest

from tests.playing import run
from wcsim.analysis.metrics import measure
from wcsim.message import entries
from wcsim.report.language import load_language
from wcsim.scenario.files.load import load_scenario
from wcsim.scenario.model.news import PARTS_USED, Effect
from wcsim.scenario.model.targets import Metric
from wcsim.scenario.text.catalog import SETTINGS
from wcsim.scenario.text.news.forms import FORMS
from wcsim.scenario.text.news.parse import parse_steps
from wcsim.studies.core.playing import COSTLY

ROOT = Path(__file__).parents[1]


def text_of(path):
    return (ROOT / path).read_text(encoding="utf-8")


def test_a_setting_is_complete():
    standard = tomllib.loads(text_of("scenarios/standard/scenario.toml"))
    unlisted = [key for key, x in SETTINGS.items() if x.name not in standard[x.section]]
    assert not unlisted, "needs a line in scenarios/standard/scenario.toml"
    assert load_scenario().fingerprint == "8e4a3b1b239b", "must leave the standard game as it is"


@pytest.mark.parametrize("metric", Metric)
def test_a_metric_is_complete(metric):
    measured = {*measure(run(games=40)), *COSTLY}
    assert metric in measured, "needs its formula in analysis/metrics.py"
    for code in "en", "de":
        assert f"metric.{metric}" in load_language(code).wording, f"needs a label in wording/{code}"
    assert f"`{metric}`" in text_of("docs/reference/metrics.md"), (
        "needs a row in docs/reference/metrics.md"
    )


@pytest.fixture(scope="module")
def documented_effects():
    table = (
        text_of("docs/reference/news-cards.md").partition("## Effects")[2].partition("## Things")[0]
    )
    examples = [line.split("`")[1] for line in table.splitlines() if line.startswith("| `")]
    board = load_scenario().board
    return {step.effect for example in examples for step in parse_steps(example, board)}


@pytest.mark.parametrize("effect", Effect, ids=lambda effect: effect.word)
def test_a_news_effect_is_complete(effect, documented_effects):
    assert effect in PARTS_USED, "needs its entry in PARTS_USED, in scenario/model/news.py"
    assert effect in FORMS, "needs its written form in scenario/text/news/forms.py"
    assert f"Effect.{effect.name}" in text_of("wcsim/engine/rules/news.py"), "is never played"
    assert effect in documented_effects, "needs an example in docs/reference/news-cards.md"


@pytest.mark.parametrize("code", ["en", "de"])
def test_no_wording_stands_in_two_files(code):
    keys = Counter(key for key, _ in entries(code))
    assert [key for key, count in keys.items() if count > 1] == []
