"""Playing on from the open question, on a copy of the game.

A question is asked deep in a turn, where a copy cannot resume. So the copy starts from the
turn's snapshot, is fed the answers given so far, and at the open question has everything hidden
dealt anew.
"""

from wcsim.engine.rules.turn import play_turn
from wcsim.engine.state.game import MAX_ANSWERS, Game, Recall
from wcsim.native.primitives import copy_record


def can_roll_out(game: Game) -> bool:
    return game.history.mode == Recall.RECORDING and game.history.count < MAX_ANSWERS


def branch(game: Game, seat: int, address: int) -> Game:
    """A copy at the turn's start, in which everybody plays like this seat, by that C function."""
    copy = game.scratch
    copy_record(copy, game.snapshot)
    copy.tally, copy.logging = game.scratch_tally, False
    copy.judge.address = 0
    for each in range(game.table.seats):
        copy.minds[each].address = address
        copy_record(copy.minds[each].workspace, game.minds[seat].workspace)
    return copy


def try_answer(game: Game, copy: Game, answer: int, key: int) -> None:
    """Finish the turn on the copy with this answer. Equal keys give equal hands and dice."""
    history = copy.history
    copy_record(history, game.history)
    history.answers[history.count] = answer
    history.count += 1
    history.mode, history.replayed, history.seed = Recall.REPLAYING, 0, key
    play_turn(copy)
