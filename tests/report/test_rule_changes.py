"""Changed rules, as page one and the rule card word them."""

import re

import pytest

from wcsim.bots.catalogue import line_up
from wcsim.report.language import load_language
from wcsim.report.sections.rule_changes import against_the_rulebook, rule_sentences
from wcsim.report.sections.writer import Writer
from wcsim.runner.match import Match
from wcsim.runner.simulator import Simulator
from wcsim.scenario.files.load import change_scenario, load_scenario
from wcsim.scenario.text.catalog import SETTINGS
from wcsim.studies.core.describing import describe

EN, DE = (Writer(load_language(code)) for code in ("en", "de"))
STANDARD = load_scenario()
# A key, a switch's value, an arrow, the word that takes a count's value back, a placeholder.
UNFIT = re.compile(r"[a-z][._][a-z]|\b(true|false|general|allgemein|none|None)\b|→|->|[{}]")
PLAYED = [x for x in SETTINGS if not x.startswith("analysis.") and x != "rules.round_cap"]


def changed(*overrides, old=STANDARD):
    return change_scenario(old, overrides, lambda _: None)


def said(*overrides, old=STANDARD, say=EN):
    return rule_sentences(say, describe(old, changed(*overrides, old=old)))


def other_values(key):
    """Each word; or the least, one, and two larger numbers."""
    kind, usual = SETTINGS[key].type, SETTINGS[key].default
    if kind.is_list:
        return ["10;20;30;40", "50;60;70;80"]
    if kind.choices:
        return [x for x in kind.choices if kind.read(x) != usual]
    low, high = kind.bounds
    unit = "b" * kind.is_money + "%" * (kind.counts_percent and not key.startswith("score."))
    values = {low, max(low, 1), min(usual + 1, high), min(usual + 2, high)} - {usual}
    # A bare 1 could be meant as a factor.
    return [f"{x}{unit}" for x in sorted(values) if x != 1 or not kind.counts_percent]


@pytest.mark.parametrize("key", PLAYED)
def test_every_setting_is_one_plain_rule(key):
    # The numbers of a house rule count only while it is on.
    needed = {"house.fee_growth_": "percent=10", "house.dealt_cities_cost": ""}
    on = [x for x in needed if key.startswith(x) and not key.endswith("percent")]
    old = changed(
        *("house.fee_growth_percent=10" if needed[x] else "house.dealt_cities=2" for x in on)
    )
    first, *_ = values = other_values(key)
    # The oceans' fees for all are on their cards.
    cases = [[f"{key}={x}"] for x in values if key != "oceans.fees"]
    cases += [
        [f"players.3.{key}={first}"],
        [f"players.{n}.{key}={values[-n % len(values)]}" for n in (2, 5)],
    ]
    cases += [[f"{key}={first}", f"players.3.{key}={values[-1]}"]]
    texts = set()
    for overrides in cases:
        new = changed(*overrides, old=old)
        for described in describe(old, new), describe(new, old):
            english, german = (rule_sentences(say, described) for say in (EN, DE))
            assert len(english) == len(german) == 1 and english != german, overrides
            assert not UNFIT.search(english[0] + german[0]), english + german
            texts.add(english[0])
    assert len(texts) > len(values)


def test_values_by_player_count_are_one_rule():
    overrides = "start.corpz=30", "players.3.start.corpz=40", "players.5.start.corpz=22"
    assert said(*overrides) == [
        "Changed rule: Each player starts with an army of 30 Corpz (instead of 15). "
        "With 3 players, make that 40; with 5 players, 22."
    ]
    assert said("players.3.start.cash=900", "players.4.start.cash=900", say=DE) == [
        "Geänderte Regel: Bei 3 oder 4 Spielern: Jeder startet mit 900b (statt 1.700b)."
    ]


def test_a_count_that_is_left_out_of_a_new_rule_is_named():
    (rule,) = said("house.time_limit_minutes=80", "players.2.house.time_limit_minutes=0")
    assert rule.startswith("New rule: After 80 minutes")
    assert rule.endswith("With 2 players, this does not apply.")


def test_a_value_that_changes_nothing_for_its_count_is_no_rule():
    assert said("players.3.start.cash=1700") == said("house.fee_growth_from=5") == []


def test_no_cap_is_never_given_as_a_cap_of_0():
    (rule,) = said("rules.combat_dice_cap=3", "players.2.rules.combat_dice_cap=0")
    assert "0" not in rule and "With 2 players: In an attack, only army and garrison" in rule


def test_the_rounds_of_a_portfolio_victory_are_said_once():
    assert "after round 40 wins" in said("rules.victory=portfolio")[0]
    both = " ".join(said("rules.victory=portfolio", "rules.portfolio_rounds=12"))
    assert both.count("12") == 1


def test_piles_news_and_fields():
    overrides = "piles.general.win=2", "players.3.news.boom.count=4", "fields.23.effect=-5b"
    assert said(*overrides) == [
        "Changed rule: The General pile holds 6 each of 3 to 6; 2 × “win”.",
        "Changed rule: After a player lands on field 23 (Effect), that player pays 5b to the bank.",
        "Changed rule: With 3 players: The News pile holds 4 × “Boom” (instead of 1).",
    ]


def test_an_edited_row_replaces_the_old_one():
    old = changed("house_rules.add=passes start | +5b", "house_rules.add=buys | +1b")
    new = changed("house_rules.add=passes start | +9b")
    edited, dropped = rule_sentences(EN, describe(old, new))
    assert re.fullmatch(r"Changed rule: .* gets 9b\. It replaces: .* gets 5b\.", edited)
    assert dropped == "No longer a rule: When a player buys a property, that player gets 1b."


def test_there_are_as_many_sentences_as_rules_are_counted():
    edition = load_scenario("second-edition")
    described = describe(STANDARD, edition)
    assert len(rule_sentences(EN, described)) == described.rules
    assert rule_sentences(EN, against_the_rulebook(edition)) == rule_sentences(EN, described)


def test_a_rule_for_the_setup_comes_before_those_that_build_on_it():
    rows = "each round | round >= 30 | fees x5 from now on", "setup | | fees -50%"
    assert said(*(f"house_rules.add={each}" for each in rows)) == [
        "New rule: All fees are halved.",
        "New rule: From round 30 on, all fees are 5 times the usual. "
        "That is 2.5 times the printed fees.",
    ]


@pytest.mark.parametrize(
    ("at_setup", "factor"), [("-50%", "1,5"), ("+50%", "4,5"), ("x2 from now on", "3")]
)
def test_a_level_on_top_of_the_setup_is_what_the_engine_charges(at_setup, factor):
    rows = f"setup | | fees {at_setup}", "each round | round >= 2 | fees x3 from now on"
    rows = [f"house_rules.add={each}" for each in rows]
    assert said(*rows, say=DE)[1].endswith(f" das {factor}-Fache der gedruckten Gebühren.")
    simulator = Simulator(Match(scenario=changed(*rows), bots=line_up("balanced", 4)))
    table = next(game.table for game in simulator.turns(1) if game.table.round == 3)
    assert table.fee_level == float(factor.replace(",", "."))
