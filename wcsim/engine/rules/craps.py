"""One round of craps."""

from wcsim.engine.asking import ask_number
from wcsim.engine.measuring.recording import tell
from wcsim.engine.rules.bank import receive, spend
from wcsim.engine.state.choices import NONE, Bet, Topic
from wcsim.engine.state.dice import roll
from wcsim.engine.state.events import Event
from wcsim.engine.state.game import Game
from wcsim.engine.state.seats import seat_after
from wcsim.engine.state.tally import Flow
from wcsim.native.primitives import clear_record, seldom

# A point survives this many rolls less often than once in 10**120 games.
MOST_ROLLS = 1000


@seldom
def play_craps(game: Game, shooter: int) -> None:
    """Winners get twice their stake back."""
    table = game.table
    table.craps_point = 0
    clear_record(table.craps_stakes)
    take_bets(game, shooter)
    passes = shoot(game, shooter)
    tell(game, Event.CRAPS_RESULT, shooter, NONE, int(passes), 0)
    for seat in range(table.seats):
        stake = table.craps_stakes[seat]
        if stake != 0 and (stake > 0) == passes:
            receive(game, seat, 2 * abs(stake), Flow.CRAPS)
            tell(game, Event.RECEIVE, seat, NONE, 2 * abs(stake), 0)


def take_bets(game: Game, shooter: int) -> None:
    """Before the first roll anyone may bet; once a point is set, those who did may raise."""
    table = game.table
    for offset in range(table.seats):
        seat = seat_after(table, shooter, offset)
        staked = table.craps_stakes[seat]
        most = min(table.players[seat].cash, table.rules.craps_max_stake - abs(staked))
        side, stake = int(staked > 0), 0
        if most > 0 and table.craps_point == 0:
            side = ask_number(game, seat, Topic.CRAPS_SIDE, NONE, NONE, Bet.PASS)
            if side != NONE:
                stake = ask_number(game, seat, Topic.CRAPS_STAKE, NONE, 1, most)
        elif most > 0 and staked != 0:
            stake = ask_number(game, seat, Topic.CRAPS_RAISE, NONE, 0, most)
        if stake > 0:
            table.craps_stakes[seat] += stake if side == Bet.PASS else -stake
            spend(game, seat, stake, Flow.CRAPS)
            tell(game, Event.BET, seat, NONE, table.craps_stakes[seat], staked)


def throw(game: Game, shooter: int) -> int:
    total = roll(game.lots, 6) + roll(game.lots, 6)
    tell(game, Event.CRAPS_ROLL, shooter, NONE, total, 0)
    return total


def shoot(game: Game, shooter: int) -> bool:
    """True for a pass."""
    point = throw(game, shooter)
    if point == 7 or point == 11:
        return True
    if point <= 3 or point == 12:
        return False
    game.table.craps_point = point
    take_bets(game, shooter)
    for _ in range(MOST_ROLLS):
        total = throw(game, shooter)
        if total == point or total == 7:
            return total == point
    return False
