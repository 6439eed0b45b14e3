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
