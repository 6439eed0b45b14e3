"""The auction of a property that was not bought.

Each player names in secret the most that they would pay. That ends as bidding aloud would, with
one question each in place of hundreds.
"""

from wcsim.engine.asking import allow_range, ask, pose
from wcsim.engine.measuring.recording import count_use, grant, tell
from wcsim.engine.rules.buying import buy, buying_mechanic
from wcsim.engine.state.choices import NOBODY, Topic
from wcsim.engine.state.events import Event
from wcsim.engine.state.game import Game
from wcsim.engine.state.seats import seat_after
from wcsim.engine.state.table import Field
from wcsim.native.primitives import seldom


@seldom
def auction(game: Game, field: Field) -> None:
    """The highest bid wins, for 1b more than the next. A tie goes to the first after the mover."""
    table, position = game.table, field.position
    winner, highest, second = NOBODY, 0, 0
    for offset in range(1, table.seats + 1):
        seat = seat_after(table, table.mover, offset)
        cash = table.players[seat].cash
        if cash > 0 and seat != game.agenda.barred and grant(game, seat, buying_mechanic(field)):
            allow_range(pose(game, Topic.BID, position, field.price), 0, cash)
            bid = ask(game, seat)
            tell(game, Event.BID, seat, position, bid, 0)
            second = max(second, min(bid, highest))
            if bid > highest:
                winner, highest = seat, bid
    if winner == NOBODY:
        tell(game, Event.AUCTION_FAILS, table.mover, position, 0, 0)
    else:
        count_use(game, winner, buying_mechanic(field))
        game.tally.house.allotted[position] += 1
        buy(game, winner, field, min(second + 1, highest), Event.AUCTION_WON)
