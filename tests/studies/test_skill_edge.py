"""The metric `skill_edge`."""

import pytest

import wcsim
from tests.playing import match, played, row
from wcsim.bots.spec import LEARNED
from wcsim.runner.runner import Runner
from wcsim.scenario.model.targets import Metric
from wcsim.studies.core.panel import Table
from wcsim.studies.core.playing import play

SKILL = Metric.SKILL_EDGE


def test_it_is_a_lone_experts_win_rate_above_a_fair_share_whoever_sits_at_the_table():
    bots = wcsim.simulate(bots="learned,family,family", games=300)["bots"]
    edge = row(bots, bot="learned")["win_rate"] - 1 / 3
    for table in "balanced", "family":
        found = played(match(bots=table, players=3), 300, SKILL).interval(SKILL)
        assert found.value == pytest.approx(edge) and 0 < found.low < edge < found.high


def test_a_stated_target_is_judged_and_catches_a_lottery():
    coin = {
        "targets.skill_edge": "20%..",
        "rules.victory": "portfolio",
        "rules.actions_per_turn": 0,
    }
    coin |= {"rules.portfolio_rounds": 1, "start.cash": 0, "start.leader_cards": 0}
    found = row(wcsim.compare(set=coin, games=400)["differences"], metric=SKILL)
    assert found["a_low"] > 0.2 and found["b_low"] < 0 < found["b_high"]
    assert (found["verdict"], found["b_target"]) == ("worse", "missed")


def test_a_search_borrows_the_experts_for_it(monkeypatch):
    runner, start, table = Runner(), match(), Table(4, "balanced")
    lent = {4: runner.teacher.taught(start.but(judge=LEARNED)).experts}
    learn, learned = runner.teacher.learn, set()
    monkeypatch.setattr(
        runner.teacher, "learn", lambda x: learned.add(x[0].match.played.start.cash) or learn(x)
    )
    (found,) = play(runner, [match("start.cash=900")], [table], 100, [SKILL], lent=lent)
    assert found[table].has(SKILL) and not learned
