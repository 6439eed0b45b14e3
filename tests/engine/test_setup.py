import math
from collections import Counter
from functools import partial, reduce
from itertools import permutations
from operator import add

import pytest

from wcsim.bots.catalogue import line_up
from wcsim.engine import setup
from wcsim.engine.play import deal_game
from wcsim.engine.state.choices import Deck
from wcsim.native.unit import Mode
from wcsim.runner.match import Match
from wcsim.runner.simulator import Simulator
from wcsim.scenario.files.load import load_scenario
from wcsim.scenario.model.words import WILD, WIN


@pytest.mark.parametrize("players", range(2, 7))
def test_everybody_starts_on_field_0_with_cash_corpz_and_both_cards(players):
    match = Match(scenario=load_scenario(), bots=line_up("random", players), mode=Mode.INTERPRETED)
    simulator = Simulator(match)
    table = next(simulator.turns(1)).table
    starts = [(p.position, p.cash, p.army, p.cards[:], p.buying) for p in table.players[:players]]
    assert starts == [(0, 1700, 15, [1, 1], True)] * players
    assert (table.mover, table.round, table.bank_stoxx[:]) == (0, 1, [6] * 6)


def test_the_piles_hold_30_cards_each(table):
    assert Counter(table.pile(Deck.LEADER)) == dict.fromkeys([*range(1, 10), WILD], 3)
    assert Counter(table.pile(Deck.GENERAL)) == dict.fromkeys([3, 4, 5, 6, WIN], 6)


def test_each_game_shuffles_the_news_anew(table):
    first = table.game.news_order[:25]
    deal_game(table.simulator.room, 2)
    assert sorted(first) == sorted(table.game.news_order[:25]) == list(range(25))
    assert first != table.game.news_order[:25]


def test_the_bots_run_through_every_seating(setup):
    table, seatings = setup(players=4), []
    for number in range(1, 25):
        deal_game(table.simulator.room, number)
        seatings.append(tuple(table.game.slot[:4]))
    assert sorted(seatings) == list(permutations(range(4)))


def test_a_bot_sees_nothing_of_the_game_before(table):
    deal_game(table.simulator.room, 1)
    fresh = bytes(table.public)
    table.me.buying, table.me.army = False, 1
    table.own("Cairo", owner=1, corpz=1)
    table.land("Cairo", [6, 1, 12], war=True, placement=1)
    table.own("Media", owner=1)
    table.draw(
        "Casino night",
        [2, 2, 2, 2],
        bribe_side=[1, -1],
        bribe=5,
        censor=False,
        craps_side=[1, -1, -1],
        craps_stake=100,
    )
    deal_game(table.simulator.room, 1)
    assert bytes(table.public) == fresh


def test_turns_go_round_the_table_and_skip_who_is_out(table):
    table.players[1].cash, table.players[1].has_loan = 0, True
    table.land(table.own("Cairo", owner=0), seat=1)
    table.land("HQ", seat=0)
    assert (table.public.mover, table.public.round) == (2, 1)
    table.land("HQ", seat=2)
    assert (table.public.mover, table.public.round) == (0, 2)


def test_the_bots_reference_does_not_depend_on_how_python_sums(monkeypatch):
    def reference_with(floats):
        def either(terms):
            terms = list(terms)
            return floats(terms) if any(type(each) is float for each in terms) else sum(terms)

        monkeypatch.setattr(setup, "sum", either, raising=False)
        return bytes(setup.make_reference(load_scenario()))

    assert reference_with(math.fsum) == reference_with(partial(reduce, add))
