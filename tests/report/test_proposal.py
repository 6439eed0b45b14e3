"""What page one of a proposal asks the designer to do."""

from types import SimpleNamespace

import pytest

from wcsim.report.language import load_language
from wcsim.report.sections.change_words import effort
from wcsim.report.sections.edition import left_missed
from wcsim.report.sections.proposal import reprint_summary
from wcsim.report.sections.writer import Writer
from wcsim.scenario.files.load import load_scenario
from wcsim.scenario.model.targets import Metric
from wcsim.studies.core.describing import describe
from wcsim.studies.core.judging import Standing

STANDARD = load_scenario("standard")


def summary(new, language="en"):
    say, changes = Writer(load_language(language)), describe(STANDARD, new)
    blocks = reprint_summary(say, changes)
    return effort(say, changes), " ".join(map(str, blocks))


def changed(*changes):
    return load_scenario("standard", changes)


@pytest.mark.parametrize(
    ("language", "sentence", "reprints"),
    [
        ("en", "The proposal takes 2 cards out of the News pile.", "none."),
        ("de", "Der Vorschlag nimmt 2 Karten aus dem News-Stapel.", "keine Karte."),
    ],
)
def test_a_news_card_that_leaves_the_pile_is_no_reprint(language, sentence, reprints):
    found, text = summary(changed("news.boom.count=0", "news.quiet_day.count=0"), language)
    assert found == sentence
    assert reprints in text and "1 × " in text and "2 × " in text


def test_nor_is_one_whose_row_was_deleted():
    found, text = summary(STANDARD.model_copy(update={"news": STANDARD.news[1:]}))
    assert found == "The proposal takes 1 card out of the News pile."
    assert "2 × Arms delivery" in text


def test_a_further_copy_is_a_reprint():
    found, text = summary(changed("news.boom.count=2"))
    assert found == "The proposal changes 1 card." and "take out" not in text


def test_a_player_count_that_keeps_the_old_value_says_so():
    _, text = summary(changed("debt.loan=400", "players.5.debt.loan=200"))
    assert "loan is 400b (instead of 200b). With 5 players" in text and text.count("200b") == 2


def test_a_long_list_of_rules_leaves_the_rest_to_the_first_section():
    _, text = summary(load_scenario("second-edition"))
    rules = describe(STANDARD, load_scenario("second-edition")).rules
    assert text.count(" rule: ") == 4
    assert f"And {rules - 4} more, which section 1 lists." in text


@pytest.mark.parametrize(
    ("missed", "said"),
    [
        ([Metric.CITIES_UNBOUGHT], ["Outside the brief, it misses “Cities never bought”."]),
        ([Metric.MEDIAN_MINUTES], []),
    ],
)
def test_a_miss_outside_the_brief_is_owned_up_to(missed, said):
    judged = SimpleNamespace(with_standing=lambda x: missed if x == Standing.MISSED else [])
    edition = SimpleNamespace(scenario=STANDARD, judged=judged)
    assert left_missed(Writer(load_language("en")), edition) == said
