"""What house rules add to a turn. A game without them never gets here."""

from wcsim.engine.rules.auctions import auction
from wcsim.engine.rules.dealing import garrison_dealt_cities
from wcsim.engine.rules.fees import MOMENTS, end_timed_changes, raise_fees
from wcsim.engine.rules.own_rules import play_due_rules
from wcsim.engine.rules.victory import is_over, seconds_left
from wcsim.engine.state.agenda import set_off
from wcsim.engine.state.choices import NOBODY, NONE
from wcsim.engine.state.game import Game
from wcsim.native.primitives import seldom
from wcsim.scenario.model.house_rules import Trigger


@seldom
def before_turn(game: Game) -> bool:
    """False if the mover is out afterwards, or the game is over.

    The setup and a round's start belong to the turn after them, so that a rollout, which begins
    with a turn, meets their questions again.
    """
    table, seat = game.table, game.table.mover
    if table.moment == 0:
        if table.house.dealt_cities > 0:
            garrison_dealt_cities(game)
        table.moment = MOMENTS
        set_off(game, Trigger.SETUP, seat, NONE)
        play_due_rules(game)
    elif table.moment < table.round * MOMENTS:
        pass_time(game, table.round * MOMENTS)
    if table.moment == table.round * MOMENTS and not game.over:
        raise_fees(game)
        foresee_end(game)
        set_off(game, Trigger.EACH_ROUND, seat, NONE)
        play_due_rules(game)
    if not game.over:
        pass_time(game, table.round * MOMENTS + 1 + seat)
    if table.players[seat].turns_to_miss == 0:
        set_off(game, Trigger.TURN_STARTS, seat, NONE)
        play_due_rules(game)
    return table.players[seat].alive and not is_over(game)


def pass_time(game: Game, moment: int) -> None:
    game.table.moment = moment
    if game.table.next_expiry <= moment:
        end_timed_changes(game)


def foresee_end(game: Game) -> None:
    """The round in which the time will run out, if nobody misses a turn or goes out."""
    table = game.table
    if table.house.time_limit_minutes > 0:
        rounds = (seconds_left(game) - 1) // (table.alive * table.analysis.seconds_per_turn)
        table.last_round = min(table.round + rounds, table.reference.last_round)


@seldom
def after_passing_start(game: Game, seat: int) -> bool:
    """False if the move ends here, as a rule has moved the player, or put them out or in crisis."""
    player = game.table.players[seat]
    position = player.position
    set_off(game, Trigger.PASSES_START, seat, NONE)
    play_due_rules(game)
    is_free = player.alive and player.turns_to_miss == 0
    return is_free and player.position == position and not game.over


@seldom
def after_visit(game: Game, seat: int, position: int) -> None:
    """The rules that the visit set off, any auction, and then the rules for landing there."""
    agenda = game.agenda
    play_due_rules(game)
    if agenda.unsold != NONE and not game.over:
        auction(game, game.table.board[agenda.unsold])
        play_due_rules(game)
    agenda.unsold, agenda.barred = NONE, NOBODY
    if not game.table.players[seat].buying:
        set_off(game, Trigger.LANDS_ON, seat, position)
        play_due_rules(game)
