"""Price trials, which measure worth by intervention. They are no rule of the game.

A property on trial has a price drawn by lot for the whole game. The first player who is offered it
and can pay must buy it or decline, again by lot. After that it is a property like any other.
Who had to decline may not bid in the auction that follows. A city that is dealt has no trial.
"""

from wcsim.engine.state.choices import NOBODY, NONE
from wcsim.engine.state.dice import below, happens
from wcsim.engine.state.game import Game, Room
from wcsim.engine.state.table import Field
from wcsim.engine.state.tally import TRIAL_PRICES


def draw_trials(room: Room) -> None:
    game = room.game
    for position in range(game.table.size):
        field, listed, trial = (
            game.table.board[position],
            room.price_lists[position],
            game.trials[position],
        )
        trial.level, trial.seat, trial.is_open = NONE, NOBODY, False
        if listed.is_tried:
            field.price = listed.printed
            if happens(game.shuffling, room.trial_chance):
                trial.level, trial.is_open = below(game.shuffling, TRIAL_PRICES), True
                trial.buys = below(game.shuffling, 2) == 1
                field.price = listed.prices[trial.level]
            if listed.mortgage_follows:
                field.mortgage = field.price // 2


def join_trial(game: Game, seat: int, field: Field) -> bool:
    """False if the player cannot pay. Either way, the trial has had its one offer."""
    trial = game.trials[field.position]
    trial.is_open = False
    if game.table.players[seat].cash < field.price:
        game.tally.trials[field.position][trial.level].too_poor += 1
        return False
    trial.seat = seat
    return True


def count_trials(game: Game) -> None:
    for position in range(game.table.size):
        trial = game.trials[position]
        if trial.seat != NOBODY:
            cell = game.tally.trials[position][trial.level]
            cell.players[int(trial.buys)] += 1
            cell.wins[int(trial.buys)] += game.outcome.win_share[trial.seat]
