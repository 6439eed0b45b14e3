"""Money and Corpz changing hands. `debt` has the payments that a player may be unable to make."""

from wcsim.engine.choices import NOBODY, NONE
from wcsim.engine.events import Event
from wcsim.engine.game import Game
from wcsim.engine.recording import tell


def receive(game: Game, seat: int, amount: int, flow: int) -> None:
    """The bank pays the player."""
    course = game.course
    game.table.players[seat].cash += amount
    course.cash_in_play += amount
    course.peak_cash = max(course.peak_cash, course.cash_in_play)
    game.tally.from_bank[flow] += amount
    tell(game, Event.RECEIVE, seat, NONE, amount, 0)


def spend(game: Game, seat: int, amount: int, flow: int) -> None:
    """The player pays the bank, from cash in hand."""
    game.table.players[seat].cash -= amount
    game.course.cash_in_play -= amount
    game.tally.to_bank[flow] += amount
    tell(game, Event.PAY, seat, NONE, amount, NOBODY)


def transfer(game: Game, seat: int, receiver: int, amount: int) -> None:
    """The player pays another, from cash in hand."""
    game.table.players[seat].cash -= amount
    game.table.players[receiver].cash += amount
    tell(game, Event.PAY, seat, NONE, amount, receiver)


def recruit(game: Game, seat: int, count: int) -> None:
    """Corpz from the bank join the army."""
    table = game.table
    table.players[seat].army += count
    in_play = 0
    for each in range(table.seats):
        in_play += table.players[each].army + table.players[each].city_corpz
    game.course.peak_corpz = max(game.course.peak_corpz, in_play)
    tell(game, Event.GAIN_CORPZ, seat, NONE, count, 0)
