"""Money and Corpz changing hands. `debt` has the payments that a player may be unable to make."""

from wcsim.engine.state.game import Game
from wcsim.engine.state.table import Table
from wcsim.engine.state.tally import Flow
from wcsim.scenario.model.limits import MAX_PLAYERS

# Far beyond any real game. It keeps the army's share of the portfolio tallies within 64 bits.
LARGEST_ARMY = 10_000


def receive(game: Game, seat: int, amount: int, flow: int) -> None:
    """The bank pays the player."""
    course = game.course
    game.table.players[seat].cash += amount
    course.cash_in_play += amount
    course.peak_cash = max(course.peak_cash, course.cash_in_play)
    game.tally.from_bank[flow] += amount


def spend(game: Game, seat: int, amount: int, flow: int) -> None:
    """The player pays the bank, from cash in hand. The bank keeps the jackpot."""
    if flow == Flow.EVENTS or flow == Flow.NEWS:
        game.table.pot += amount * game.table.house.jackpot
    game.table.players[seat].cash -= amount
    game.course.cash_in_play -= amount
    game.tally.to_bank[flow] += amount


def transfer(game: Game, seat: int, receiver: int, amount: int) -> None:
    """The player pays another, from cash in hand."""
    game.table.players[seat].cash -= amount
    game.table.players[receiver].cash += amount


def recruit(game: Game, seat: int, count: int) -> int:
    """Corpz from the bank join the army. Returns how many."""
    table = game.table
    count = max(min(count, LARGEST_ARMY - table.players[seat].army), 0)
    table.players[seat].army += count
    game.course.peak_corpz = max(game.course.peak_corpz, all_armies(table) + table.city_corpz)
    return count


def all_armies(table: Table) -> int:
    """An empty seat has nothing, and a loop of a fixed length needs no jumps."""
    total = 0
    for seat in range(MAX_PLAYERS):
        total += table.players[seat].army
    return total
