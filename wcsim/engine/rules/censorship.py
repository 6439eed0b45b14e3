"""The owner of an active Media may cancel a News card, and others may bribe them first."""

from wcsim.engine.asking import ask_number, ask_yes_no
from wcsim.engine.measuring.recording import count_use, grant, tell
from wcsim.engine.rules.bank import transfer
from wcsim.engine.rules.holdings import set_active
from wcsim.engine.state.choices import NONE, Bribe, Mechanic, Topic
from wcsim.engine.state.events import Event
from wcsim.engine.state.game import Game
from wcsim.engine.state.seats import seat_after
from wcsim.engine.state.table import Field, has_any


def is_censored(game: Game) -> bool:
    """Where a board has several such influences, their owners decide in turn order."""
    table = game.table
    for offset in range(table.seats):
        player = table.players[seat_after(table, table.mover, offset)]
        if has_any(player.active_bits, table.reference.censors):
            for index in range(player.property_count):
                field = table.board[player.properties[index]]
                if field.censors and field.active and offer_censorship(game, field):
                    return True
    return False


def offer_censorship(game: Game, media: Field) -> bool:
    """Media turns inactive for no money. A bribe is paid only if it gets its way."""
    table, censor = game.table, media.owner
    if not grant(game, censor, Mechanic.CENSORSHIP):
        return False
    collect_bribes(game, media)
    censors = ask_yes_no(game, censor, Topic.CENSOR, media.position, media.mortgage)
    if censors:
        set_active(table, media, False)
        count_use(game, censor, Mechanic.CENSORSHIP)
    tell(game, Event.CENSOR if censors else Event.PRINT, censor, media.position, 0, 0)
    for seat in range(table.seats):
        bribe = table.bribes[seat]
        if bribe != 0 and (bribe > 0) == censors:
            transfer(game, seat, censor, abs(bribe))
            tell(game, Event.PAY, seat, NONE, abs(bribe), censor)
    return censors


def collect_bribes(game: Game, media: Field) -> None:
    table = game.table
    for seat in range(table.seats):
        table.bribes[seat] = 0
    for offset in range(table.seats):
        seat = seat_after(table, table.mover, offset)
        cash = table.players[seat].cash
        if seat == media.owner or cash == 0:
            continue
        side = ask_number(game, seat, Topic.BRIBE_SIDE, media.position, NONE, Bribe.TO_CENSOR)
        if side != NONE:
            amount = ask_number(game, seat, Topic.BRIBE, media.position, 1, cash)
            table.bribes[seat] = amount if side == Bribe.TO_CENSOR else -amount
            tell(game, Event.BRIBE, seat, media.position, table.bribes[seat], media.owner)
