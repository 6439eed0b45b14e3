"""How long the game has left, where something other than the last bankruptcy ends it."""

from wcsim.engine.rules.debt import most_cash
from wcsim.engine.state.table import ENDLESS, Table
from wcsim.native.primitives import apart


def rounds_to_go(table: Table) -> int:
    """After this one. Far more than any game has, if no such end is in sight."""
    left = max(table.last_round - table.round, 0)
    outs = table.house.end_after_out
    return min(left, rounds_until_out(table)) if 0 < outs < table.seats - 1 else left


def is_sudden_death(table: Table) -> bool:
    """The next bankruptcy ends the game, and leaves portfolios to compare."""
    return table.alive > 2 and table.house.end_after_out == table.seats - table.alive + 1


@apart
def rounds_until_out(table: Table) -> int:
    """A guess: the others' fees use up the weakest player, and each further one lasts as long."""
    fees, least = 0, ENDLESS
    for seat in range(table.seats):
        fees += table.players[seat].city_fees + table.players[seat].ocean_fees
    for seat in range(table.seats):
        player = table.players[seat]
        rivals_fees = fees - player.city_fees - player.ocean_fees
        if player.alive & (rivals_fees > 0):
            least = min(least, most_cash(table, seat) * table.size // rivals_fees)
    return least * (table.house.end_after_out - table.seats + table.alive)
