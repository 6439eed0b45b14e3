"""A race finds the best candidates with fewer games than playing all of them out."""

import numpy as np

from wcsim.studies.core.racing import Loss, race

BLOCKS = 61


def run(truth, kept, games, seed, negligible=0, shared=0):
    """Each game's loss is the truth, noise of size 1, and `shared` noise that is alike for all."""
    dice, played = np.random.default_rng(seed), np.zeros(len(truth), int)

    def look(running, each):
        played[running] += each
        luck = dice.normal(size=(len(running), BLOCKS)) + shared * dice.normal(size=BLOCKS)
        blocks = luck * (BLOCKS / each) ** 0.5
        return [
            Loss(truth[x] + b.mean(), (b - b.mean()) / BLOCKS)
            for x, b in zip(running, blocks, strict=True)
        ]

    return race(look, len(truth), kept, games, negligible), played


def test_it_chooses_about_as_well_as_equal_games_with_half_of_them():
    truth, games = np.linspace(0, 0.5, 10), 1000
    races = [run(truth, 1, games, seed) for seed in range(300)]
    equal = np.random.default_rng(0).normal(truth, games**-0.5, (300, 10))
    regret = np.mean([truth[losses.argmin()] for losses, _ in races])
    assert regret < truth[equal.argmin(axis=1)].mean() + 0.01
    assert np.mean([played.mean() for _, played in races]) < games / 2
    assert max(played.max() for _, played in races) == games


def test_clear_places_and_negligible_doubts_end_it_after_one_look():
    assert list(run([0, 5, 10], 1, 1000, 1)[1]) == [200] * 3
    assert list(run([0, 0, 0], 1, 1000, 1, negligible=0.1)[1]) == [200] * 3


def test_few_games_are_played_in_one_look():
    assert list(run([0, 0, 0], 1, 60, 1)[1]) == [60] * 3


def test_luck_that_all_share_costs_no_game_and_changes_no_place():
    """Judged apart, each loss would be ten times as uncertain."""
    truth = np.linspace(0, 0.5, 10)
    for seed in range(20):
        (alone, games), (paired, as_many) = (run(truth, 3, 1000, seed, shared=x) for x in (0, 10))
        assert list(games) == list(as_many) and list(alone.argsort()) == list(paired.argsort())
