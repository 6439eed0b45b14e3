from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, product

import numpy as np
import pytest

from wcsim.odds.combat import attack_kills, war_table
from wcsim.odds.war import Position, War
from wcsim.scenario.model.settings import Rules
from wcsim.scenario.model.words import WIN


def rolls(dice, sides, cards):
    return [roll + cards for roll in product(range(1, sides + 1), repeat=dice - len(cards))]


def kills(attack, defence):
    return sum(a > d for a, d in zip(sorted(attack), sorted(defence), strict=True))


def plays(hand, dice):
    for count in range(min(dice, len(hand)) + 1):
        for chosen in combinations(range(len(hand)), count):
            kept = tuple(card for index, card in enumerate(hand) if index not in chosen)
            yield tuple(hand[index] for index in chosen), kept


def average(outcomes):
    return tuple(Fraction(sum(column), len(outcomes)) for column in zip(*outcomes, strict=True))


@cache
def played_out(sides, left, army, garrison, hand, defence):
    """(capture, -losses) of the full game tree, roll by roll."""
    best = (int(garrison == 0), 0)
    for dice in range(1, min(army, garrison) + 1) if left else ():
        for cards, kept in plays(hand, dice):
            by_roll = []
            for attack in rolls(dice, sides, cards):
                answers = []
                for answer, held in plays(defence, dice):
                    ends = []
                    for reply in rolls(dice, sides, answer):
                        dead = kills(attack, reply)
                        after = (left - 1, army - dice + dead, garrison - dead, kept, held)
                        capture, spared = played_out(sides, *after)
                        ends.append((capture, spared - (dice - dead)))
                    answers.append(average(ends))
                by_roll.append(min(answers))
            best = max(best, average(by_roll))
    return best


def test_two_dice_against_two_are_as_in_risk():
    assert attack_kills(2, 6) == tuple(Fraction(ways, 1296) for ways in (581, 420, 295))


@pytest.mark.parametrize(("dice", "sides"), [(2, 9), (3, 5), (4, 3)])
@pytest.mark.parametrize(
    ("cards", "answer"),
    [((), ()), ((3,), ()), ((), (4, 4)), ((WIN, 3), (WIN,)), ((6, 6), (3, 6))],
)
def test_attack_matches_every_roll_counted(dice, sides, cards, answer):
    pairs = list(product(rolls(dice, sides, cards), rolls(dice, sides, answer)))
    counts = Counter(kills(*pair) for pair in pairs)
    expected = tuple(Fraction(counts[dead], len(pairs)) for dead in range(dice + 1))
    assert attack_kills(dice, sides, cards, answer) == expected


def test_a_card_needs_a_die_to_replace():
    with pytest.raises(ValueError, match="replaces one die"):
        attack_kills(1, 6, (), (3, 4))


def test_an_army_of_three_has_the_independent_odds():
    expected = [Fraction(1385, 1728), Fraction(96905, 186624), Fraction(242755, 746496)]
    war = War(6, 0, 5)
    assert [war.best(Position(3, 3, garrison)).capture for garrison in (1, 2, 3)] == expected
    assert war_table(Rules(), 5).capture[3, 3, 1:4].tolist() == list(map(float, expected))


@pytest.mark.parametrize(
    ("sides", "army", "garrison", "hand", "defence"),
    [
        (3, 4, 3, (), ()),
        (3, 9, 2, (), ()),
        (4, 3, 3, (WIN, 3), ()),
        (6, 3, 2, (), (5,)),
        (5, 4, 2, (6, 3), (4, 4)),
        (3, 4, 3, (WIN,), (WIN, 2)),
    ],
)
def test_war_matches_the_full_game_tree(sides, army, garrison, hand, defence):
    plan = War(sides, 0, 3).best(Position(3, army, garrison, hand, defence))
    assert (plan.capture, -plan.losses) == played_out(sides, 3, army, garrison, hand, defence)


def test_a_card_worse_than_a_roll_is_kept():
    war = War(6, 0, 1)
    weak, strong = (war.best(Position(1, 1, 1, (card,))) for card in (3, 4))
    assert (weak.cards, weak.capture) == ((), Fraction(15, 36))
    assert (strong.cards, strong.capture) == ((4,), Fraction(1, 2))


def test_the_defender_sees_the_dice_before_playing():
    # The 4 stops a roll of 1 to 4. Against a 5 or 6 the defender rolls, and loses 4 or 5 in 6.
    assert War(6, 0, 1).best(Position(1, 1, 1, (), (4,))).capture == Fraction(4 + 5, 36)


def test_war_table_of_one_against_one():
    table = war_table(Rules(), 5)
    assert table.capture_by_dice.shape == (4, 16, 6, 6)
    assert table.capture_by_dice[3, 1, 1].tolist() == [0, 15 / 36, 0, 0, 0, 0]
    assert (table.losses[3, 1, 1], table.kills[3, 1, 1]) == (21 / 36, 15 / 36)
    assert table.capture[:, :2, 0].tolist() == [[0, 1]] * 4


def test_nobody_attacks_when_the_dice_cap_rules_out_capture():
    table = war_table(Rules(combat_dice_cap=1), 5)
    assert table.capture[3, 15, 3] == 15**3 / 36**3
    assert not table.capture_by_dice[..., 2:].any()
    assert (table.best_dice[3, 15, 4], table.losses[3, 15, 4], table.kills[3, 15, 4]) == (0, 0, 0)


def test_war_table_is_consistent_at_the_limits():
    table = war_table(Rules(combat_die=30, attacks=6), 8)
    assert np.array_equal(table.capture[..., 1:], table.capture_by_dice.max(axis=3)[..., 1:])
    assert (np.diff(table.capture, axis=0) >= 0).all()
    assert (np.diff(table.capture, axis=1) >= 0).all()
    assert 0 < table.capture[6, 48, 8] < 1
