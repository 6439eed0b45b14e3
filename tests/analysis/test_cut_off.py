"""What the round cap, or the shortness of a game, keeps us from knowing is never a finding."""

import numpy as np
import pytest

import wcsim
from tests.boards import gentle_board
from tests.cli.program import call
from tests.playing import match, row, run
from wcsim.analysis.metrics import measure
from wcsim.analysis.summary import summarise
from wcsim.runner.runner import Runner
from wcsim.runner.simulator import Simulator
from wcsim.scenario.files.write import write_scenario
from wcsim.scenario.model.targets import Metric
from wcsim.scenario.model.words import Kind
from wcsim.studies.one_run.simulation import result_of

GROWING = ("first_out_wait", "first_out_minutes", "mean_rounds", "wars_per_game", "lead_changes")


@pytest.fixture(scope="module")
def gentle(tmp_path_factory):
    folder = tmp_path_factory.mktemp("gentle")
    write_scenario(gentle_board(), folder)
    return folder


def test_a_wait_that_only_the_cap_shortens_is_not_better(gentle):
    result = wcsim.compare(gentle, set={"cities.all.price": "130%"}, games=150)
    wait = row(result["differences"], metric="first_out_wait")
    assert wait["b_low"] < wait["a_low"] and wait["verdict"] == "cannot tell"
    assert any("first_out_wait" in note and "round cap" in note for note in result.notes)


def test_a_bound_gives_a_verdict_where_the_other_side_lies_below_it(gentle):
    result = wcsim.compare(gentle, set={"cities.all.fees": "1000%"}, games=150)
    assert row(result["differences"], metric="mean_rounds")["verdict"] == "better"


@pytest.mark.parametrize("cap", [60, 100, 170])
def test_every_interval_holds_the_value_of_the_same_games_played_to_their_end(cap):
    whole, cut = (measure(run(f"rules.round_cap={x}", games=600)) for x in (2000, cap))
    for name in *GROWING, "long_wait_share", "cities_unbought":
        truth, (_, low, high) = whole[Metric(name)].interval.value, cut[Metric(name)].interval
        assert low <= truth and not truth > high, name
    assert cut[Metric.MEAN_ROUNDS].is_bound == (cap < 170)


def test_a_bound_never_meets_an_upper_limit():
    table = result_of(run("rules.round_cap=40", games=200))["metrics"]
    wait = row(table, metric="first_out_wait")
    assert wait["value_low"] < wait["target_max"] and wait["target"] == "cannot tell"


def test_waits_and_unbought_cities_are_those_of_the_single_games():
    played = match("analysis.long_wait_minutes=45", "analysis.seconds_per_turn=20")
    cities = [each.position for each in played.scenario.board if each.kind == Kind.CITY]
    simulator, minutes, unbought = Simulator(played), [], []
    for number in range(1, 41):
        out_at, owned = None, set()
        for game in simulator.turns(number):
            owned |= {each for each in cities if game.table.board[each].owner >= 0}
            if out_at is None and game.table.alive < 4:
                out_at = game.outcome.turns
        minutes.append((game.outcome.turns - out_at) / 3)
        unbought.append(1 - len(owned) / len(cities))
    found = {x: each.interval.value for x, each in measure(Runner().play(played, 40)).items()}
    assert found[Metric.FIRST_OUT_MINUTES] == pytest.approx(np.mean(minutes))
    assert 0 < found[Metric.LONG_WAIT_SHARE] == np.mean(np.array(minutes) > 45) < 1
    assert found[Metric.CITIES_UNBOUGHT] == pytest.approx(np.mean(unbought))


@pytest.mark.parametrize(("rounds", "is_measured"), [(10, False), (19, False), (20, True)])
def test_a_lead_late_in_the_game_is_no_early_lead(rounds, is_measured):
    result = result_of(run("rules.victory=portfolio", f"rules.portfolio_rounds={rounds}", games=99))
    edge = row(result["metrics"], metric="early_leader_edge")
    assert (edge["target"] != "not measured") == is_measured
    assert any("is not early" in note for note in result.notes) != is_measured


def test_a_fee_that_was_never_seen_may_be_as_large_as_the_card_says():
    games = 1000
    lagos = row(summarise(run("cities.lagos.price=90000", games=games))["properties"], name="Lagos")
    # No fee in n games leaves up to -ln(0.025) / n fees a game, each of up to 1,150b.
    assert (lagos["fees"], lagos["fees_high"]) == (0, pytest.approx(3.689 / games * 1150, rel=1e-3))


NO_PURCHASES = ["--set", "cities.all.price=90000", "--set", "rules.victory=portfolio"]


@pytest.mark.parametrize(
    "command",
    [
        ["simulate"],
        ["compare"],
        ["batch", "standard"],
        ["sweep", "--vary", "start.corpz=3,4"],
        ["mechanics", "--bots", "balanced"],
        ["tournament", "--bots", "balanced,warlord"],
    ],
    ids=lambda words: words[0],
)
def test_a_game_without_purchases_says_so_first(command, capsys):
    assert call(*command, *NO_PURCHASES, "--games", 30) == 0
    assert "Hardly a city is bought" in capsys.readouterr().out.splitlines()[0]


def test_a_game_without_endings_says_so_first_and_a_sound_one_does_not():
    assert (
        wcsim.simulate(set="rules.round_cap=30", games=50).notes[0].startswith("Most games do not")
    )
    assert wcsim.simulate(games=50).notes[0].startswith("Stand-in board")
