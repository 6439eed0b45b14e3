"""The verdicts and the pace, on simulated logs whose truth is known."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import norm

from benchmarks.playtests import DRAGS, UNTIDY, judge_logs, standard
from tests.playtests.logs import REFERENCE_SEED, draw_log, paired, play
from wcsim.runner.runner import Runner
from wcsim.runner.workers.pool import Pool
from wcsim.studies.playtests.columns import Noted
from wcsim.studies.playtests.fit import assess
from wcsim.studies.playtests.log import RealGame
from wcsim.studies.playtests.pace import fit_pace
from wcsim.studies.playtests.ranks import place

LENGTHS = [Noted.MINUTES, Noted.ROUNDS]


def judged(log, reference):
    fits, pace = assess(paired(log, reference))
    return {each.noted: each for each in fits}, pace


def drawn(pool, games=12, pace=40, seed=1, **kind):
    return draw_log(pool, np.random.default_rng(seed), pace, games, **kind)


def test_the_notes_of_single_games_add_up_to_a_runs_tallies(reference):
    notes, blocks = reference[4].notes[:80], Runner(Pool(1)).play(reference[4].match, 80).blocks
    assert notes["unsold_cities"].sum() == blocks["unbought"]["never_owned"].sum()
    assert notes["first_out_wait"].sum() == blocks["waits"]["turns"].sum()
    # The third who goes out ends the game.
    assert (notes["out_rounds"][:, 2] == notes["rounds"]).all()


def test_the_pace_is_covered_and_a_true_model_seldom_rejected(pool, reference):
    """The benchmark in small. At 95% and 5%, these bounds fail one seed in a hundred."""
    shares = judge_logs({"": pool}, {"": reference}, 50, **UNTIDY)
    assert shares["covered"] >= 0.86 and shares["rejected"] <= 0.14 and shares["broken off"] > 0.1


@pytest.mark.parametrize("dated", [True, False])
def test_games_of_one_evening_count_as_fewer(pool, reference, dated):
    """With 4 evenings that differ by 20%, arithmetic gives an error of 10%; with 12, of 5.8%."""
    errors = {}
    for together in 1, 3:
        logs = (drawn(pool, seed=seed, together=together, dated=dated) for seed in range(15))
        errors[together] = np.mean([fit_pace(paired(log, reference)).error for log in logs])
    if dated:
        assert errors == pytest.approx({1: 0.2 / 12**0.5, 3: 0.2 / 4**0.5}, rel=0.15)
    else:
        assert 1.1 * 0.2 / 12**0.5 < errors[1] < errors[3] < 0.11


def test_the_pace_is_covered_with_three_games_an_evening(pool, reference):
    """Taken as independent, they are covered in under 80% of such logs."""
    shares = judge_logs({"": pool}, {"": reference}, 100, together=3, columns=LENGTHS)
    assert shares["covered"] >= 0.89


def test_the_order_of_dated_rows_changes_no_pace(pool, reference):
    log = drawn(pool, together=3)
    first, second = (fit_pace(paired(x, reference)) for x in (log, log[::2] + log[1::2]))
    assert first.seconds == pytest.approx(second.seconds)


def test_breaking_off_the_games_that_drag_is_no_misfit(pool, reference):
    """Counted only as "at least so long", they get the model rejected in about half of the logs."""
    logs = [drawn(pool, 80, 30, seed, columns=[Noted.ROUNDS], **DRAGS) for seed in range(20)]
    fits = [judged(log, reference)[0]["rounds"] for log in logs]
    assert sum(each.verdict == "does not fit" for each in fits) <= 1
    assert sum(each.rank.low < 0.5 < each.rank.high for each in fits) >= 18
    assert np.mean([each.rank.value for each in fits]) < 0.42


def test_a_short_game_is_flagged_although_some_were_broken_off(pool, reference):
    log = drawn(pool, 20, 30, length=0.5, columns=LENGTHS, evening=25, drags=2.5)
    assert sum(each.is_broken_off for each in log) >= 2
    assert judged(log, reference)[0]["rounds"].verdict == "does not fit"


def test_the_best_of_several_tables_has_wider_intervals(pool, reference):
    pairs = paired(drawn(pool, columns=[Noted.ROUNDS]), reference)
    one, three = (norm.ppf(assess(pairs, tables)[0][0].rank) for tables in (1, 3))
    assert (three[2] - three[0]) / (one[2] - one[0]) == pytest.approx(2.394 / 1.960, abs=1e-3)


def test_a_game_half_as_long_is_flagged_and_still_gives_the_pace(pool, reference):
    fits, pace = judged(drawn(pool, length=0.5, columns=LENGTHS), reference)
    assert (fits["rounds"].verdict, fits["rounds"].reason) == ("does not fit", "lower")
    # A turn is the same in a shorter game.
    assert pace.seconds.low < 40 < pace.seconds.high < 1.5 * pace.seconds.low


def test_three_games_cannot_tell_and_the_games_advised_do(pool, reference):
    settled = []
    for seed in range(20):
        log = drawn(pool, 80, seed=seed, columns=[Noted.ROUNDS])
        first = judged(log[:3], reference)[0]["rounds"]
        assert first.verdict != "fits"
        if first.more_games:
            settled.append(judged(log[: 3 + first.more_games], reference)[0]["rounds"].verdict)
    assert len(settled) >= 17 and 0.55 <= settled.count("fits") / len(settled) < 1


def test_minutes_that_set_the_pace_are_no_evidence(pool, reference):
    for columns in LENGTHS, [Noted.MINUTES]:
        fits, _ = judged(drawn(pool, 60, columns=columns), reference)
        assert (fits["minutes"].verdict, fits["minutes"].reason) == ("cannot tell", "sets_pace")


def test_minutes_without_rounds_are_tested_at_the_pace_of_the_others(pool, reference):
    short = drawn(pool, 20, seed=2, length=0.4, columns=[Noted.MINUTES])
    fits, pace = judged(drawn(pool, 8, columns=LENGTHS) + short, reference)
    assert fits["minutes"].verdict == "does not fit"
    assert pace.games == 8 and pace.seconds.low < 40 < pace.seconds.high


def test_tables_that_differ_widen_the_interval(pool, reference):
    alike, mixed = (
        fit_pace(paired(drawn(pool, 30, spread=each), reference)) for each in (0.05, 0.5)
    )
    assert mixed.error > 2 * alike.error and alike.spread < 0.15 < 0.35 < mixed.spread


def test_games_broken_off_do_not_make_the_rest_look_short(pool, reference):
    log = drawn(pool, 120, evening=110, columns=[*LENGTHS, Noted.WARS])
    fits, pace = judged(log, reference)
    assert 0.35 < np.mean([game.is_broken_off for game in log]) < 0.65
    assert fits["rounds"].verdict == fits["wars"].verdict == "fits"
    assert pace.seconds.low < 40 < pace.seconds.high
    finished = [game for game in log if not game.is_broken_off]
    alone = judged(finished, reference)[0]
    for noted in "rounds", "wars":
        assert alone[noted].rank.value < fits[noted].rank.value - 0.03
        assert fits[noted].rank.low < 0.5 < fits[noted].rank.high
    assert alone["rounds"].rank.high < 0.5


def test_games_all_broken_off_early_show_nothing(reference):
    log = [RealGame(row, 4, {Noted.ROUNDS: 30}, True) for row in range(40)]
    assert judged(log, reference)[0]["rounds"].verdict == "cannot tell"
    log = [RealGame(row, 4, {Noted.MINUTES: 90}, True) for row in range(40)]
    assert judged(log, reference)[1] is None


def test_a_rank_is_the_stretch_that_ties_and_the_round_cap_leave_open():
    capped = play(standard("rules.round_cap=60"), [4], 200, REFERENCE_SEED)
    notes = capped[4].notes
    finished = notes["rounds"][notes["is_finished"]]

    def placed(rounds, is_broken_off=False):
        (pair,) = paired([RealGame(2, 4, {Noted.ROUNDS: rounds}, is_broken_off)], capped)
        return place(pair, Noted.ROUNDS, None)

    below, tied = np.sum(finished < 50), np.sum(finished == 50)
    assert placed(50).ranks == (below / 201, (below + tied + 1) / 201)
    assert placed(50, True).ranks == (below / 201, 1)
    assert placed(61).ranks == placed(500).ranks == (len(finished) / 201, 1)
    beyond = norm.expect(lb=norm.ppf(len(finished) / 201), conditional=True)
    assert placed(500).score == pytest.approx(beyond)


@pytest.mark.parametrize(
    ("noted", "values", "reason"),
    [(Noted.WINNER_SEAT, [2], "seat"), (Noted.ROUNDS, [25, 170], "wider")],
)
def test_a_misfit_that_the_typical_game_hides(reference, noted, values, reason):
    game = RealGame(2, 4, {})
    log = [replace(game, values={noted: values[row % len(values)]}) for row in range(12)]
    fit = judged(log, reference)[0][noted]
    assert (fit.verdict, fit.reason) == ("does not fit", reason)
