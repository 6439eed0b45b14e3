"""How much a step of a News card moves."""

from wcsim.engine.rules.holdings import force_at
from wcsim.engine.state.table import NewsStep, Table
from wcsim.scenario.model.limits import MAX_AMOUNT, MAX_PIECES
from wcsim.scenario.model.news import Effect, Thing


def is_payment(effect: int) -> bool:
    return effect == Effect.PAY or effect == Effect.PAY_HALF or effect == Effect.PAY_PERCENT


def holding(table: Table, seat: int, place: int, thing: int) -> int:
    """What the player has of the thing. Corpz are counted at `place`."""
    player = table.players[seat]
    if thing == Thing.MONEY:
        return player.cash
    if thing == Thing.CORPZ:
        return force_at(table, seat, place)
    if thing >= Thing.LEADER:
        return player.cards[thing - Thing.LEADER]
    return player.stoxx[thing]


def percent_of(step: NewsStep, held: int) -> int:
    """Rounded down. A gain stops at the largest printed amount, or doubling would overflow."""
    share = held * abs(step.amount) // 100
    if step.effect == Effect.CHANGE_PERCENT and step.amount > 0:
        return min(share, MAX_AMOUNT if step.thing == Thing.MONEY else MAX_PIECES)
    return share


def amount_due(table: Table, step: NewsStep, seat: int, place: int) -> int:
    """For a payment or a share; never negative."""
    if step.effect == Effect.PAY:
        return step.amount
    held = holding(table, seat, place, step.thing)
    return held // 2 if step.effect == Effect.PAY_HALF else percent_of(step, held)
