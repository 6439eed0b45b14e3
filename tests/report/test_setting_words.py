"""Keys, rules and fields as a reader sees them."""

import pytest

from wcsim.report.board_view import field_name
from wcsim.report.language import load_language
from wcsim.report.sections.house_rules import new_rules
from wcsim.report.sections.setting_words import key_in_words
from wcsim.report.sections.writer import Writer
from wcsim.scenario.files.load import load_scenario
from wcsim.scenario.overrides.apply import apply_overrides

EN, DE = (Writer(load_language(code)) for code in ("en", "de"))


@pytest.fixture(scope="module")
def standard():
    return load_scenario()


@pytest.mark.parametrize(
    ("key", "english", "german"),
    [
        ("cities.all.fees", "All cities, fees", "Alle Städte, Gebühren"),
        ("properties.all.price", "All properties, price", "Alle Besitztümer, Preis"),
        ("region.europe.price", "Europe, price", "Europe, Preis"),
        ("Cities.Cairo.fee_2", "Cairo, fee with 2 Corpz", "Cairo, Gebühr mit 2 Corpz"),
        ("news.2.count", "Copies of News card 2", "Exemplare der News-Karte 2"),
    ],
)
def test_a_typed_key_has_words(standard, key, english, german):
    assert [key_in_words(say, standard, key) for say in (EN, DE)] == [english, german]


def test_a_rule_that_is_added_again_is_new(standard):
    once = apply_overrides(standard, ["house_rules.add=buys | +1b"])
    twice = apply_overrides(once, ["house_rules.add=buys | +1b"])
    assert new_rules(EN, once, twice) == new_rules(EN, standard, once) != []


def test_an_effect_field_without_a_name_has_a_german_one(standard):
    field = apply_overrides(standard, ["fields.23.effect=-5b"]).board[23]
    assert DE.language.worded(field_name(field)) == "Ereignis"


@pytest.mark.parametrize(
    ("key", "english"),
    [
        ("news.all.count", "Copies of each News card"),
        ("piles.leader.all", "Copies of each Leader card"),
        ("players.3.piles.general.all", "Copies of each General card, with 3 players"),
        ("oceans.fee_2", "Fee with 2 oceans"),
        ("house.seat_cash_1", "Extra starting cash of seat 1"),
        ("targets.median_minutes.high", "Typical game, minutes: target, at most"),
    ],
)
def test_a_key_of_a_group_or_a_part_has_words(standard, key, english):
    scenario = apply_overrides(standard, ["house.seat_cash=0;50"])
    assert key_in_words(EN, scenario, key) == english
    assert not {".", "_"} & set(key_in_words(DE, scenario, key))


def test_a_title_that_several_news_cards_share_has_words(standard):
    twice = standard.model_copy(update={"news": standard.news[:1] * 2})
    key = f"news.{standard.news[0].title}.count"
    assert key_in_words(EN, twice, key) == "Copies of the News cards 1 and 2"
