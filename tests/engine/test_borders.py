import pytest

from wcsim.engine.state.choices import NONE, PLACE_ONE, Crossing, Deck, Topic
from wcsim.engine.state.tally import CERTAIN
from wcsim.scenario.model.words import WIN


@pytest.fixture
def table(setup):
    return setup("start.corpz=5")


def test_one_corpz_is_placed_without_a_roll(table):
    table.land("Cairo", buy=True, placement=PLACE_ONE)
    assert table.options(Topic.PLACEMENT) == [NONE, PLACE_ONE, 1, 2, 3]
    assert (table["Cairo"].corpz, table.me.army) == (1, 4)


def test_placing_is_optional(table):
    table.land("Cairo", buy=True, placement=NONE)
    assert (table["Cairo"].corpz, table.me.army) == (0, 5)


def test_rulebook_example_11_6_and_3_at_border_3_place_two(table):
    table.land("Cairo", [11, 6, 3], buy=True, placement=3)
    assert (table["Cairo"].corpz, table.me.army, table.sides[1:]) == (2, 3, [12, 12, 12])
    assert table.tally.borders[0][3][3].plain[:4] == [0, 0, 1, 0]


def test_if_every_die_fails_the_city_is_owned_but_empty(table):
    table.land("Cairo", [1, 2, 3], buy=True, placement=3)
    assert (table["Cairo"].owner, table["Cairo"].corpz, table.me.army) == (0, 0, 5)


@pytest.mark.parametrize(
    ("dice", "stoxx"),
    [([4, 1, 1], {}), ([4, 4, 1], {"gold": 1}), ([4, 4, 4], {"gold": 1, "bio": 1})],
)
def test_rulebook_example_johannesburg_gives_gold_at_two_and_bio_at_three(table, dice, stoxx):
    table.land("Johannesburg", dice, buy=True, placement=3)
    assert table.stoxx() == stoxx


def test_a_numbered_general_card_adds_to_one_die(table):
    table["Cairo"].border = 9
    table.give_cards(Deck.GENERAL, 4, 5)
    table.land("Cairo", [5, 5, 9], buy=True, placement=3, border_card=[5, 4])
    assert (table["Cairo"].corpz, table.pile(Deck.GENERAL)[-2:]) == (1, [5, 4])


def test_a_win_card_crosses_without_a_roll(table):
    table["Cairo"].border = 40
    table.give_cards(Deck.GENERAL, WIN)
    table.land("Cairo", [12], buy=True, placement=2, border_card=WIN)
    assert table["Cairo"].corpz == 1


def test_a_die_takes_one_card_at_most(table):
    table.give_cards(Deck.GENERAL, 3, 4)
    table.land("Cairo", [1], buy=True, placement=1, border_card=3)
    assert (table["Cairo"].corpz, table.hand(Deck.GENERAL)) == (1, [4])


def test_no_more_dice_than_army_corpz(table):
    table.me.army = 2
    table.land("Cairo", buy=True, placement=NONE)
    assert max(table.options(Topic.PLACEMENT)) == 2


def test_placement_from_the_bank_needs_and_costs_no_army(setup):
    table = setup("rules.placement_source=bank")
    table.land("Cairo", [12, 12, 1], buy=True, placement=3)
    assert (table["Cairo"].corpz, table.me.army) == (2, 0)


def test_corpz_beyond_the_slots_stay_in_the_army(table):
    table["Cairo"].slots = 2
    table.land("Cairo", [12, 12, 12], buy=True, placement=3)
    assert (table["Cairo"].corpz, table.me.army) == (2, 3)


def test_a_roll_with_cards_is_tallied_apart_beside_its_exact_odds(table):
    table.give_cards(Deck.GENERAL, WIN)
    table.land("Cairo", [2], buy=True, placement=2, border_card=WIN)
    cell = table.tally.borders[0][3][2]
    assert (cell.plain[:3], cell.with_cards[:3]) == ([0, 0, 0], [0, 1, 0])
    assert [each / CERTAIN for each in cell.expected_with_cards[:3]] == [0, 3 / 12, 9 / 12]
    city = table.tally.fields[table["Cairo"].position].crossings[Crossing.PLACEMENT]
    assert (city.rolls, city.dice, city.crossed, city.expected / CERTAIN) == (1, 2, 1, 1.75)


def test_only_cards_in_hand_can_be_played(table):
    table.give_cards(Deck.GENERAL, 4, WIN)
    table.land("Cairo", [1], buy=True, placement=1, border_card=NONE)
    assert table.options(Topic.BORDER_CARD) == [NONE, 4, WIN]
