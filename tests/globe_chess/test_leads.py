import numpy as np
import pytest

from wcsim.globe_chess.leads import Wins, effects, favours, lead, share_of, with_mirrors
from wcsim.globe_chess.match import Setup


def values(parts):
    return {name: part.value for name, part in parts.items()}


def test_a_starter_that_always_wins_is_all_first_move():
    parts = effects({Setup.PRINTED: Wins(50, 0, 0), Setup.FIRST_MOVE: Wins(0, 50, 0)})
    assert values(parts) == {"first_move": 1, "army": 0}
    assert [favours(part) for part in parts.values()] == ["red", "unclear"]


def test_an_army_that_always_wins_is_all_army():
    parts = effects({Setup.PRINTED: Wins(0, 50, 0), Setup.FIRST_MOVE: Wins(0, 50, 0)})
    assert values(parts) == {"first_move": 0, "army": -1}


def test_unequal_bots_are_told_apart_from_the_game():
    # Leads of 0.7, 0.3, 0.5 and 0.1: 0.4 for the bot, ±0.2 for starting and ±0.1 for the army.
    played = {setup: Wins(red, 0, 10 - red) for setup, red in zip(Setup, (7, 3, 5, 1), strict=True)}
    expected = {"first_move": 0.2, "army": 0.1, "bot": 0.4, "interplay": 0}
    assert values(effects(played)) == pytest.approx(expected)


def test_a_mirror_changes_the_colours():
    scores = with_mirrors({Setup.PRINTED: Wins(5, 1, 4), Setup.FIRST_MOVE: Wins(2, 7, 1)})
    assert (scores[Setup.ARMIES], scores[Setup.BOTH]) == ((7, 2, 1), (1, 5, 4))


def test_few_equal_games_prove_nothing():
    assert favours(lead(Wins(2, 0, 0))) == "unclear"
    assert lead(Wins(0, 0, 10)).high > 0.2
    assert share_of(0, 10).high == pytest.approx(0.2775, abs=1e-4)  # Wilson's


@pytest.mark.parametrize("games", [20, 300])
@pytest.mark.parametrize("printed", [(0.4, 0.3, 0.3), (0.97, 0.01, 0.02)])
def test_intervals_cover_the_truth(printed, games):
    chance, swapped, hits = np.random.default_rng(1), (0.2, 0.5, 0.3), np.zeros(3)
    first, second = printed[0] - printed[1], swapped[0] - swapped[1]
    for _ in range(1000):
        one, other = (Wins(*chance.multinomial(games, x)) for x in (printed, swapped))
        found = [lead(one), *effects({Setup.PRINTED: one, Setup.FIRST_MOVE: other}).values()]
        truths = (first, (first - second) / 2, (first + second) / 2)
        hits += [x.low <= truth <= x.high for x, truth in zip(found, truths, strict=True)]
    assert hits.min() >= 930
