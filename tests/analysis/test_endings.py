"""`domination_share` and `clock_share`, against what the replays of the same games tell."""

from pathlib import Path

import pytest

from tests.playing import match, played, run
from wcsim.analysis.metrics import measure
from wcsim.engine.state.choices import NOBODY
from wcsim.engine.state.events import Event
from wcsim.engine.state.tally import Ending
from wcsim.runner.one_game.replay import replay_game
from wcsim.runner.storing.saved import load_run
from wcsim.scenario.model.targets import Band, Metric
from wcsim.studies.core.effects import gets_nearer, outcome_of
from wcsim.studies.core.judging import Standing, standing_of

DOMINATION, CLOCK = Metric.DOMINATION_SHARE, Metric.CLOCK_SHARE
GAMES = 300


def changes(*rules):
    return [f"house_rules.add={x}" if "|" in x else x for x in rules]


def measured(*rules, games=GAMES, **options):
    return measure(run(*changes(*rules), games=games, **options))


def last_words(replay, tax):
    """Of the last player out: whom they owed, what they lacked, the tax, and what rivals got."""
    taxed, to_rivals, in_rule, owed = [0] * 6, [0] * 6, False, 0
    for turn in replay.turns:
        for at in turn.happenings:
            if at.event is Event.RULE:
                in_rule = True
                to_rivals = to_rivals if any(taxed) else [0] * 6
            owed = at.first if at.event is Event.DEBT else owed
            if at.event not in (Event.PAY, Event.OUT):
                in_rule &= at.event not in (Event.ROLL, Event.LEADER_CARD, Event.CRUISE)
                continue
            amount = owed if at.event is Event.OUT else at.first
            is_tax = in_rule and at.second == NOBODY and amount == tax
            taxed[at.seat] += amount * is_tax
            if at.second != NOBODY:
                to_rivals[at.seat] += amount
                to_rivals[at.second] -= amount
            if at.event is Event.OUT:
                last = at.second, is_tax, owed - at.first, taxed[at.seat], to_rivals[at.seat]
    return last


def test_both_are_what_the_replays_tell():
    rules, games = changes("each round | round >= 15 | everyone -47b", "rules.round_cap=900"), 40
    table, dominated, outright, weakened = match(*rules, players=3), 0, 0, 0
    for number in range(1, games + 1):
        replay = replay_game(table, number)
        assert replay.outcome.ending == Ending.LAST_STANDING
        creditor, is_tax, lacking, taxed, to_rivals = last_words(replay, 47)
        dominated += creditor != NOBODY
        outright += is_tax
        weakened += not is_tax and taxed >= lacking and taxed > to_rivals
    assert min(dominated, outright, weakened) > 0
    assert outright + weakened < games
    found = measure(run(*rules, games=games, players=3))
    assert found[DOMINATION].interval.value == pytest.approx(dominated / games)
    assert found[CLOCK].interval.value == pytest.approx((outright + weakened) / games)


@pytest.mark.parametrize(
    "rules",
    [
        ["house.time_limit_minutes=15"],
        ["rules.victory=portfolio", "rules.portfolio_rounds=8"],
        ["each round | round = 8 | end the game"],
        ["passes start | round >= 5 | leader wins"],
        ["each round | d4 = 1 | end the game"],
        ["each round | round >= 10 | everyone -1500b"],
        ["each round | round >= 10 | everyone -1500b", "house.end_after_out=1"],
        ["turn starts | round >= 10 | -1500b", "goes out | end the game"],
        ["each round | round >= 10 | last -9000b", "each round | players out >= 1 | leader wins"],
        ["each round | round >= 10 | last 9000b > leader"],
    ],
    ids=" + ".join,
)
def test_a_clock_counts_in_any_disguise(rules):
    assert measured(*rules)[CLOCK].interval.value > 0.8


@pytest.mark.parametrize(
    "rules",
    [
        [],
        ["house.end_after_out=1"],
        ["house.fee_growth_percent=100"],
        ["each round | round >= 30 | fees x10"],
        ["each round | +10b", "goes out | everyone -500b"],
        ["each round | portfolio >= 4000b | player wins"],
        ["each round | players out >= 1 | end the game"],
    ],
    ids=" + ".join,
)
def test_these_are_no_clocks(rules):
    assert measured(*rules)[CLOCK].interval.value == 0


def test_a_drain_counts_though_it_never_puts_anybody_out_itself():
    assert measured("each round | round >= 10 | everyone -all cash")[CLOCK].interval.value > 0.5


def test_a_trifling_tax_is_hardly_ever_to_blame():
    assert measured("each round | everyone -1b")[CLOCK].interval.value < 0.05


def test_only_a_last_player_standing_dominates():
    assert measured("house.end_after_out=1")[DOMINATION].interval.value == 0
    assert measured("house.end_after_out=1", players=2)[DOMINATION].interval.value > 0.5


def test_unfinished_games_are_neither_but_leave_both_open():
    plain = measured("rules.round_cap=3")
    assert plain[CLOCK].interval == (0, 0, 0)
    assert plain[DOMINATION].interval == (0, 0, 1)
    timed = measured("rules.round_cap=3", "house.time_limit_minutes=90")
    assert timed[CLOCK].interval == (0, 0, 1)


def test_a_clock_is_advised_against_unless_it_is_the_victory():
    assert match().scenario.all_targets[CLOCK] == Band(high=0.1)
    assert DOMINATION not in match().scenario.all_targets
    assert CLOCK not in match("rules.victory=portfolio").scenario.all_targets
    stated = match("rules.victory=portfolio", "targets.clock_share=..50%").scenario
    assert stated.all_targets[CLOCK] == Band(high=0.5)


def test_the_portfolio_victory_is_no_remedy_for_a_clock():
    timed, scored = (
        played(match(x), 61) for x in ("house.time_limit_minutes=30", "rules.victory=portfolio")
    )
    assert standing_of(timed, CLOCK) == Standing.MISSED
    assert standing_of(scored, CLOCK) == Standing.NOT_MEASURED
    assert not gets_nearer(timed, scored, CLOCK)
    assert outcome_of(timed, scored, CLOCK) is None


@pytest.mark.parametrize("release", ["62bc634", "caf0ebe"])
def test_an_old_run_has_neither(release):
    found = measure(load_run(Path(__file__).parents[1] / "release" / release / "saved.run"))
    assert found[CLOCK].is_missing
    assert found[DOMINATION].is_missing
