"""Whether a game was ended by a rival or by a clock. docs/reference/metrics.md has the rule."""

from wcsim.engine.state.choices import NOBODY
from wcsim.engine.state.game import Game
from wcsim.engine.state.tally import Ending


def note_payment(game: Game, seat: int, creditor: int, amount: int) -> None:
    """To another player. Under a timed rule, it is part of the drain instead."""
    ruin = game.course.ruin
    if not ruin.in_timed_rule:
        ruin.to_players[seat] += amount
        ruin.to_players[creditor] -= amount


def note_ruin(game: Game, seat: int, creditor: int, lacking: int) -> None:
    """The drain is to blame if it took what the player lacks, and more than the rivals did."""
    ruin = game.course.ruin
    drained = ruin.drained[seat]
    was_drained = drained >= lacking and drained > ruin.to_players[seat]
    ruin.by_player, ruin.by_clock = creditor != NOBODY, ruin.in_timed_rule or was_drained


def count_ending(game: Game) -> None:
    tally, ending, ruin = game.tally, game.outcome.ending, game.course.ruin
    if ending == Ending.NAMED_WINNER:
        tally.ends.named_winner += 1
    else:
        tally.endings[ending] += 1
    tally.ends.games += 1
    tally.ends.dominated += ending == Ending.LAST_STANDING and ruin.by_player
    tally.ends.clocked += ending != Ending.UNFINISHED and ruin.ended_by_clock
