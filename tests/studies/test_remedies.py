"""Advice is sized, played at every table, and says what it costs."""

import pytest
from wcsim.report.sections.remedies import advice_in_words

from tests.boards import gentle_board, random_board
from tests.playing import match
from tests.playing import played as measured
from tests.replaying import replay
from wcsim.report.language import load_language
from wcsim.report.sections.writer import Writer
from wcsim.runner.runner import Runner
from wcsim.scenario.model.targets import Metric
from wcsim.scenario.overrides.apply import apply_overrides
from wcsim.studies.core.effects import Outcome, Tried, outcome_of
from wcsim.studies.core.judging import Standing, standing_of
from wcsim.studies.evidence import levers
from wcsim.studies.evidence.gathering import Plan, gather
from wcsim.studies.evidence.model import Depth

NO_TARGETS = [f"targets.{metric}=none" for metric in Metric]
SAY = Writer(load_language("en"))


def advised(scenario, *settings, players=4, games=60):
    changed = apply_overrides(scenario, [f"analysis.players={players}", *settings])
    table = match(players=players).but(scenario=changed, bots_named=False)
    return gather(Runner(), table, 200, Depth.QUICK, plan=Plan(0, 0.5, 0.5, games / 200))


def only_remedy(evidence, metric):
    (flaw,) = (each for each in evidence.flaws if each.subjects == (metric,))
    return evidence.advice[flaw].remedy, advice_in_words(SAY, evidence, flaw)


@pytest.fixture(scope="module")
def gentle():
    return advised(gentle_board(), games=40)


def test_no_advice_ends_a_game_by_taking_its_purchases_away(gentle):
    remedies = [each.remedy for each in gentle.advice.values() if each.remedy]
    assert remedies
    for remedy in remedies:
        assert "portfolio" not in str(remedy.changes)
        assert {each.bots for each in remedy.trial.after} == {"balanced", "family"}
        assert all(each.pulse.purchases > 5 for each in remedy.trial.after.values())


def test_a_remedy_is_as_large_as_its_target_needs(monkeypatch):
    monkeypatch.setattr(levers, "known_rules", lambda match: ())
    evidence = advised(gentle_board(), *NO_TARGETS, "targets.median_minutes=..120", games=40)
    remedy, words = only_remedy(evidence, "median_minutes")
    ((key, size),) = remedy.changes
    assert key == "cities.all.fees" and 300 < int(size[:-1]) < 1000
    assert remedy.standing(Metric.MEDIAN_MINUTES) != Standing.MISSED
    assert remedy.trial.after[remedy.home].match.seed != evidence.match.seed
    assert f"Set all city fees to {size}." in words


def test_a_house_rule_is_advised_before_a_reprint_and_said_in_words():
    evidence = advised(match().scenario, *NO_TARGETS, "targets.first_out_wait=..5")
    remedy, words = only_remedy(evidence, "first_out_wait")
    assert remedy.changes == (("house.end_after_out", "1"),)
    assert words.startswith("Add the house rule “The game ends as soon as a player is out")


def test_no_remedy_is_named_where_none_helps(monkeypatch):
    monkeypatch.setattr(levers, "known_rules", lambda match: ())
    settings = *NO_TARGETS, "targets.finished_share=0.9..", "rules.round_cap=3"
    remedy, words = only_remedy(advised(match().scenario, *settings), "finished_share")
    assert remedy is None and words.startswith("No single change")


def test_where_no_size_meets_the_target_that_is_said():
    evidence = advised(match().scenario, *NO_TARGETS, "targets.wars_per_game=500..")
    assert only_remedy(evidence, "wars_per_game")[1].startswith("No single change")


def test_a_miss_with_one_player_count_gets_a_setting_for_that_count():
    brief = ["analysis.players=3;5", "rules.victory=portfolio", "targets.median_minutes=40..65"]
    evidence = advised(match().scenario, *NO_TARGETS, *brief, players=3)
    assert list(evidence.by_players) == [3, 5]
    assert standing_of(evidence.main, Metric.MEDIAN_MINUTES) == Standing.MET
    assert evidence.judged.standing(Metric.MEDIAN_MINUTES) == Standing.MISSED
    remedy, words = only_remedy(evidence, "median_minutes")
    assert remedy.changes[0].key.startswith("players.5.") and "with 5 players only" in words


def played(*settings):
    targets = ["targets.median_rounds=..50", "targets.wars_per_game=7.5.."]
    return measured(match(*NO_TARGETS, *targets, *settings), 300)


def test_a_gain_that_breaks_another_target_is_no_gain():
    before, after = played(), played("rules.victory=portfolio", "rules.portfolio_rounds=8")
    assert outcome_of(before, after, Metric.MEDIAN_ROUNDS) == Outcome.MENDED
    assert outcome_of(before, after, Metric.WARS_PER_GAME) == Outcome.BROKEN
    trial = Tried(*({before.table: each} for each in (before, after)))
    assert [each.metric for each in trial.side_effects] == [Metric.WARS_PER_GAME]
    assert trial.harm >= trial.good


@pytest.mark.parametrize("seed", [3, 8])
def test_advice_played_again_with_a_higher_cap_does_no_harm_in_silence(seed):
    """benchmarks/remedies.py does this at full size."""
    found = list(replay(Runner(), advised(random_board(seed), players=3, games=100), 300))
    assert found and [each.faults for each in found] == [[]] * len(found)


def test_the_replay_would_notice_silent_harm():
    evidence = advised(match().scenario, *NO_TARGETS, "targets.median_rounds=..50")
    (advice,) = evidence.advice.values()
    object.__setattr__(advice.remedy, "changes", (("start.cash", "40%"),))
    (found,) = replay(Runner(), evidence, 300)
    assert any("worsens median_rounds" in each for each in found.faults)
