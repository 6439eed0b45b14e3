from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from wcsim.errors import InputError
from wcsim.odds.border import cross_chance, placed_distribution
from wcsim.odds.cards import read_hand
from wcsim.odds.tables import border_odds
from wcsim.scenario.model.words import WIN


@pytest.mark.parametrize("cards", [(), (3,), (WIN,), (6, 4), (WIN, 5, 5)])
@pytest.mark.parametrize("border", [0, 3, 7, 8, 11, 40])
def test_placement_matches_every_roll_counted(border, cards):
    bonuses = cards + (0,) * (3 - len(cards))
    counts = Counter(
        sum(card == WIN or die + card > border for die, card in zip(roll, bonuses, strict=True))
        for roll in product(range(1, 9), repeat=3)
    )
    expected = tuple(Fraction(counts[placed], 8**3) for placed in range(4))
    assert placed_distribution(border, 3, 8, cards) == expected


def test_a_die_equal_to_the_border_fails():
    assert cross_chance(3, 12) == Fraction(9, 12)
    assert cross_chance(12, 12) == 0


def test_a_die_takes_one_card_at_most():
    with pytest.raises(ValueError, match="one card at most"):
        placed_distribution(3, 1, 12, (3, 4))


def test_table_covers_the_die_and_higher_borders_on_the_board(small):
    table = border_odds(small())["border"]
    assert list(table) == ["border", "dice", "placed", "probability"]
    assert list(table.border.unique()) == [*range(13), 15]
    assert table.groupby(["border", "dice"]).probability.sum().tolist() == pytest.approx([1] * 42)


def test_the_highest_cards_go_on_too_few_dice(small):
    table = border_odds(small(), "3,6")["border"].set_index(["border", "dice", "placed"])
    assert table.probability[10, 1, 1] == 8 / 12
    assert table.probability[10, 2, 2] == pytest.approx(8 / 12 * 5 / 12)


def test_roll_where_more_than_one_crosses_on_average(small):
    table = border_odds(small())["roll_or_place"].set_index("border")
    assert table.advice[[7, 8, 9]].tolist() == ["roll", "either", "place"]
    assert table.fewest_dice[[5, 6]].tolist() == [2, 3]
    assert table.fewest_dice[[8, 9]].isna().all()


def test_city_advice_follows_its_fees_and_slots(small):
    table = border_odds(small())["cities"].set_index("name")
    assert table.mean_fee_rolled["Open"] == (10 + 9 * 20 + 27 * 100 + 27 * 200) / 64
    assert table.mean_fee_rolled["Hamlet"] == 80 * 7 / 8
    assert table.advice.tolist() == ["roll", "place", "place", "place"]


@pytest.mark.parametrize("names", ["5,win", " WIN , 5", ["5", "win"], [5, WIN]])
def test_a_hand_is_read_from_high_to_low(small, names):
    assert read_hand(small(), names, "--general") == (WIN, 5)


@pytest.mark.parametrize(
    ("names", "cause"),
    [("7", "holds 3, 4, 5, 6, win"), ("5,", "'' is not"), ("5," * 6 + "5", "has only 6")],
)
def test_cards_that_the_pile_lacks_are_refused(small, names, cause):
    with pytest.raises(InputError, match=f"^general: .*{cause}"):
        border_odds(small(), names)
