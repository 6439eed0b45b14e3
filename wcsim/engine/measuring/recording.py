"""Writing to the log, and the tallies that several rules share."""

from wcsim.engine.state.choices import NONE
from wcsim.engine.state.events import MAX_EVENTS
from wcsim.engine.state.game import Game
from wcsim.engine.state.table import Player
from wcsim.native.primitives import seldom


def tell(game: Game, event: int, seat: int, field: int, first: int, second: int) -> None:
    if game.logging:
        append_entry(game, event, seat, field, first, second)


@seldom
def append_entry(game: Game, event: int, seat: int, field: int, first: int, second: int) -> None:
    log = game.log
    if log.count < MAX_EVENTS:
        entry = log.entries[log.count]
        entry.event, entry.seat, entry.field = event, seat, field
        entry.first, entry.second = first, second
        entry.cash, entry.army = game.table.players[seat].cash, game.table.players[seat].army
        if field != NONE:
            place = game.table.board[field]
            entry.owner, entry.corpz, entry.active = place.owner, place.corpz, place.active
            entry.fee = place.fee
    log.count += 1


def may(player: Player, mechanic: int) -> bool:
    """False only in restricted play."""
    return (player.forbidden >> mechanic) & 1 == 0


def grant(game: Game, seat: int, mechanic: int) -> bool:
    """The player could use this mechanic now: count that, unless it is forbidden."""
    if not may(game.table.players[seat], mechanic):
        return False
    game.tally.chances[game.slot[seat]][mechanic] += 1
    return True


def count_use(game: Game, seat: int, mechanic: int) -> None:
    game.tally.uses[game.slot[seat]][mechanic] += 1
