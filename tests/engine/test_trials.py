import pytest

from wcsim.bots.catalogue import line_up
from wcsim.engine.state.choices import NOBODY, NONE
from wcsim.runner.match import TRIAL_CHANCE, Match
from wcsim.runner.simulator import Simulator
from wcsim.scenario.files.load import load_scenario


def put_on_trial(table, buys):
    trial = table.game.trials[table["Cairo"].position]
    trial.is_open, trial.buys, trial.level, trial.seat = True, buys, 0, NOBODY
    return trial


def test_the_lot_buys_without_asking(table):
    trial = put_on_trial(table, buys=True)
    table.land("Cairo")
    assert (table["Cairo"].owner, table.me.cash, trial.seat) == (0, 800, 0)


def test_the_lot_decides_only_the_first_offer(table):
    trial = put_on_trial(table, buys=False)
    table.land("Cairo")
    table.land("Cairo", seat=1, buy=True)
    assert (table["Cairo"].owner, trial.seat) == (1, 0)


@pytest.mark.parametrize("buys", [True, False])
def test_who_cannot_pay_joins_neither_arm(table, buys):
    trial = put_on_trial(table, buys)
    table.me.cash = 199
    table.land("Cairo")
    counted = table.tally.trials[table["Cairo"].position][0]
    assert (trial.seat, trial.is_open, counted.too_poor) == (NOBODY, False, 1)


def test_prices_are_drawn_by_lot_and_a_blank_mortgage_follows():
    scenario = load_scenario(overrides=["fields.1.price=90", "fields.2.mortgage=70"])
    tried = (0, 100, 200, 300, 400)
    simulator = Simulator(
        Match(scenario=scenario, bots=line_up("random", 2), trials={1: tried, 2: tried})
    )
    on_trial = buys = 0
    for number in range(1, 3001):
        game = next(simulator.turns(number))
        trial, board = game.trials[1], game.table.board
        assert board[1].price == (90 if trial.level == NONE else tried[trial.level])
        assert (board[1].mortgage, board[2].mortgage) == (board[1].price // 2, 70)
        assert not game.trials[4].is_open
        on_trial += trial.is_open
        buys += trial.is_open and trial.buys
    assert on_trial / 3000 == pytest.approx(TRIAL_CHANCE, abs=0.03)
    assert buys / on_trial == pytest.approx(0.5, abs=0.05)
