import pytest

from wcsim.engine.measuring.standings import END, bin_of
from wcsim.engine.rules.victory import itemise_portfolio, portfolio
from wcsim.engine.state.choices import Deal, Reward, Topic
from wcsim.engine.state.tally import NEGATIVE_BINS, Ending

# Cities, cash, army, Stoxx, bankrupt, oceans and influences; then the true sum.
WORKED_TABLE = [
    ([3560, 2820, 90, 50, 0, 390], ["Pacific", "Atlantic", "Media"], 6910),
    ([1440, 880, 150, 10, 0, 300], ["Media", "Religion"], 2780),
    ([1560, 100, 30, 70, -120, 0], [], 1640),
    ([420, 60, 0, 10, -120, 0], [], 370),
    ([230, 10, 30, 20, -620, 0], [], -330),
]


def end_round(table):
    table.land("HQ", seat=len(table.players) - 1)


def own_blocks(table, count, seat=0):
    cities = [
        each for each in table.scenario.board if each.region in table.scenario.regions[:count]
    ]
    return [table.own(city.name, seat) for city in cities]


@pytest.mark.parametrize(("row", "holdings", "total"), WORKED_TABLE)
def test_the_rulebooks_worked_score_table(table, row, holdings, total):
    cities, table.me.cash, army, stoxx, bankrupt, _ = row
    table["Cairo"].values[3], table["London"].mortgage = cities, -bankrupt
    table.own("Cairo", corpz=3)
    table.own("London", active=False)
    table.me.army = army // 30
    table.give_stoxx(gold=1, oil=stoxx // 10 - 1)
    table.give_cards(0, 5)
    for name in holdings:
        table.own(name)
    parts = [0] * 6
    itemise_portfolio(table.public, table.me, parts)
    assert (parts, portfolio(table.public, table.me)) == (row, total)


def test_a_citys_value_is_its_fee_and_a_bankrupt_property_counts_only_against(table):
    table.own("Cairo", corpz=3)
    table.own("London", active=False)
    table.own("Pacific", active=False)
    assert portfolio(table.public, table.me) == 1000 + 80 - 100 - 120


def test_the_highest_portfolio_wins_after_the_agreed_rounds(setup):
    table = setup("rules.victory=portfolio", "rules.portfolio_rounds=2")
    table.set_cash(1000, 990, 500)
    table.players[1].army = 1
    end_round(table)
    assert not table.game.over
    end_round(table)
    outcome = table.game.outcome
    assert (outcome.ending, outcome.rounds, outcome.place[:3]) == (Ending.PORTFOLIO, 2, [2, 1, 3])
    assert (table.tally.seat_wins[:3], table.tally.finished_in_round[2]) == ([0, 60, 0], 1)
    assert table.tally.parts[END][0][:] == [0, 990, 30, 0, 0, 0]


def test_the_round_cap_leaves_a_game_unfinished_and_tied_players_share_the_win(setup):
    table = setup("rules.round_cap=1")
    table.set_cash(900, 500, 900)
    end_round(table)
    assert (table.tally.endings[:], table.tally.seat_wins[:3]) == ([0, 0, 0, 1], [30, 0, 30])
    assert not any(table.tally.finished_in_round)


@pytest.mark.parametrize(
    ("players", "blocks", "cash", "wins"),
    [
        *[(4, 2, 2000, True), (4, 2, 1999, False), (4, 1, 9000, False), (6, 2, 2000, True)],
        *[(3, 3, 3000, True), (3, 3, 2999, False), (3, 2, 9000, False), (2, 2, 9000, False)],
    ],
)
def test_a_block_party_needs_blocks_and_cash(setup, players, blocks, cash, wins):
    table = setup("rules.victory=block_party", players=players)
    own_blocks(table, blocks)
    table.me.cash, table.players[1].cash = cash - 200, 50_000
    table.land("Fiscal Year", bonus=Reward.CASH)
    assert (table.game.over, table.game.outcome.win_share[0]) == (wins, 60 * wins)
    assert table.tally.endings[Ending.BLOCK_PARTY] == wins


def test_a_bankrupt_city_breaks_its_block(setup):
    table = setup("rules.victory=block_party", players=4)
    own_blocks(table, 2)
    table.own("Cairo", active=False)
    table.me.cash = 5000
    table.land("HQ")
    assert not table.game.over


def test_a_fee_can_win_a_block_party_in_another_players_turn(setup):
    table = setup("rules.victory=block_party", players=4)
    own_blocks(table, 2, seat=1)
    table.players[1].cash = 1990
    table.land("Cairo")
    assert table.game.outcome.win_share[:4] == [0, 60, 0, 0]


def test_a_block_party_ends_the_game_after_the_deal_that_makes_it(setup):
    table = setup("rules.victory=block_party", players=4)
    own_blocks(table, 2)
    table.me.cash, table.me.army = 1940, 5
    table.turn(prepare=[Deal.SELL_CORPZ, Deal.SELL_CORPZ])
    assert table.seats_asked(Topic.PREPARE) == [0, 0]
    assert (table.game.outcome.win_share[0], table.me.army) == (60, 3)


def test_reactivating_a_city_just_taken_over_can_win_a_block_party(setup):
    table = setup("rules.victory=block_party", players=4)
    own_blocks(table, 2)
    table.me.cash, cairo = 2150, table.own("Cairo", owner=1, active=False)
    table.land(cairo, take_over=True, reactivate_on_takeover=True)
    assert table.game.outcome.win_share[:4] == [60, 0, 0, 0]


def test_blocks_win_nothing_in_the_basic_game(table):
    own_blocks(table, 3)
    table.me.cash = 5000
    table.land("HQ")
    assert not table.game.over


def test_the_early_leader_lead_changes_and_comebacks_are_tallied(setup):
    table = setup("analysis.early_round=2", "rules.round_cap=4")
    for cash in (1, 9, 5), (9, 5, 1), (1, 9, 5), (1, 5, 9):
        table.set_cash(*cash)
        end_round(table)
    tally = table.tally
    assert (tally.early_leader_wins, tally.comebacks, tally.lead_changes) == (0, 60, 2)


def test_histogram_bins_are_one_unit_wide_at_first_and_then_double():
    values = [-11, -10, -1, 0, 9, 10, 639, 640, 659, 660, 1280]
    bins = [bin_of(value, 10) - NEGATIVE_BINS for value in values]
    assert bins == [-2, -1, -1, 0, 0, 1, 63, 64, 64, 65, 96]
