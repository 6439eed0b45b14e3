"""Price trials that end after a few rounds, and score how the player's chance to win has moved.

The judge's model stands in for the rest of the game. That removes most of the dice's noise, and
adds the model's error. So these trials may rank cards, but give no interval.
"""

from wcsim.engine.state.choices import NOBODY
from wcsim.engine.state.game import Game, Room, ShortTrials
from wcsim.engine.state.tally import CERTAIN, WHOLE_WIN
from wcsim.native.primitives import call_address, clear_record, seldom

SHORT_ROUNDS, LAST_OFFER = 8, 24


@seldom
def start_short_trials(room: Room) -> None:
    clear_record(room.short_trials.due)
    take_chances(room.game, room.short_trials)


@seldom
def follow_short_trials(room: Room) -> None:
    """After a turn. Stops the game once no trial is running and none may begin."""
    game, short = room.game, room.short_trials
    if game.over or game.table.round > short.round:
        begin_offered(game, short)
        if not game.over:
            take_chances(game, short)
            game.over = score_due(game, short, short.round) == 0 and short.round > short.last_offer


@seldom
def end_short_trials(room: Room) -> None:
    """Those that the game's end cuts short are scored by who won."""
    game, short = room.game, room.short_trials
    for seat in range(game.table.seats):
        short.chances[seat] = game.outcome.win_share[seat] * CERTAIN // WHOLE_WIN
    score_due(game, short, short.round + short.rounds + 1)


def take_chances(game: Game, short: ShortTrials) -> None:
    call_address(game.judge.address, game.table, game.judge)
    short.round = game.table.round
    for seat in range(game.table.seats):
        short.chances[seat] = int(game.judge.memory[seat] * CERTAIN)


def begin_offered(game: Game, short: ShortTrials) -> None:
    """The trials of the round just played. Their start is the chance before that round."""
    for position in range(game.table.size):
        trial = game.trials[position]
        if trial.seat != NOBODY and short.due[position] == 0:
            cell = game.tally.trials[position][trial.level]
            cell.players[int(trial.buys)] += 1
            cell.wins[int(trial.buys)] -= short.chances[trial.seat]
            short.due[position] = short.round + 1 + short.rounds
        if short.round >= short.last_offer:
            trial.is_open = False


def score_due(game: Game, short: ShortTrials, by_round: int) -> int:
    """Returns how many are still running."""
    running = 0
    for position in range(game.table.size):
        trial = game.trials[position]
        if trial.seat != NOBODY and short.due[position] <= by_round:
            cell = game.tally.trials[position][trial.level]
            cell.wins[int(trial.buys)] += short.chances[trial.seat]
            trial.seat = NOBODY
        running += trial.seat != NOBODY
    return running
