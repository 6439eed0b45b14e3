"""Fits a simulator's game with its match's probe."""

from wcsim.bots.binding import Binder
from wcsim.engine.state.choices import NONE
from wcsim.engine.state.game import Game, Probing, Room
from wcsim.engine.state.tally import Tally
from wcsim.runner.match import Match
from wcsim.scenario.model.scenario import Scenario


def rates_of(scenario: Scenario) -> tuple[int, int, int]:
    """A Corpz, a Stoxx and a card in b. Assumed: halfway between the bank's two prices."""
    market, events = scenario.stoxx, scenario.events
    stoxx = (market.bank_pays + market.bank_charges) // 2
    corpz = (scenario.debt.corpz_sale + events.dealer_charges) // 2
    return corpz, stoxx, stoxx * market.small_set // max(market.small_set_cards, 1)


def fit_probe(room: Room, match: Match, binder: Binder) -> tuple[object, ...]:
    """After the bots are seated. Returns the records that the game now points to."""
    game, probing, snapshot, scratch = room.game, Probing(), Game(), Tally()
    game.probe, game.probing = match.probe, probing
    game.snapshot, game.scratch_tally = snapshot, scratch
    rates = probing.rates
    rates.corpz, rates.stoxx, rates.card = rates_of(match.played)
    if habit := match.habit:
        probing.choice, probing.option = habit.choice, habit.option
        probing.first, probing.last = habit.situations or (0, 0)
        probing.otherwise = 1 - habit.option if habit.situations else NONE
    between = binder.probed_bot()
    for slot, chair in enumerate(room.lineup[: match.players]):
        probing.bots[slot], chair.address = chair.address, between
    return probing, snapshot, scratch
