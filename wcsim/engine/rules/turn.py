"""One player's turn."""

from wcsim.engine.measuring.events import probe_jackpot, probe_news, probe_steps
from wcsim.engine.measuring.ledger import book_landing
from wcsim.engine.measuring.recording import tell
from wcsim.engine.measuring.standings import note_round
from wcsim.engine.rules.air import visit_hq
from wcsim.engine.rules.buying import offer_property, offer_takeover
from wcsim.engine.rules.corners import (
    enter_crisis,
    meet_arms_dealer,
    receive_nobel_prize,
    take_bonus,
    take_vacation,
)
from wcsim.engine.rules.craps import play_craps
from wcsim.engine.rules.deals import prepare
from wcsim.engine.rules.debt import pay_fee
from wcsim.engine.rules.extras import after_passing_start, after_visit, before_turn
from wcsim.engine.rules.influences import visit_enemy_influence
from wcsim.engine.rules.moving import move
from wcsim.engine.rules.news import read_news
from wcsim.engine.rules.oceans import cruise
from wcsim.engine.rules.own_city import visit_own_city
from wcsim.engine.rules.victory import end_on_time, is_over
from wcsim.engine.rules.war import visit_enemy_city
from wcsim.engine.state.choices import NOBODY, NONE
from wcsim.engine.state.events import Event
from wcsim.engine.state.game import Game, Recall
from wcsim.engine.state.probes import FIRST_FIELD
from wcsim.engine.state.table import Field
from wcsim.native.primitives import copy_record
from wcsim.scenario.model.words import Kind


def play_turn(game: Game) -> None:
    """The mover's turn. Afterwards the next player is the mover, or the game is over."""
    if game.history.mode == Recall.RECORDING:
        game.history.count = 0
        copy_record(game.snapshot, game)
    if not game.table.has_extras or before_turn(game):
        take_turn(game, game.table.mover)
    if not is_over(game):
        pass_turn(game)


def take_turn(game: Game, seat: int) -> None:
    player = game.table.players[seat]
    if player.turns_to_miss > 0:
        player.turns_to_miss -= 1
        tell(game, Event.MISS_TURN, seat, NONE, player.turns_to_miss, 0)
    else:
        game.outcome.turns += 1
        prepare(game, seat)
        if not is_over(game):
            visited = player.position if cruise(game, seat) else travel(game, seat)
            if game.table.has_extras and visited != NONE:
                after_visit(game, seat, visited)


def travel(game: Game, seat: int) -> int:
    """Returns the position visited, or NONE.

    In the buying round the player moves on until a city is for sale, or field 0 is passed.
    """
    table, player = game.table, game.table.players[seat]
    while True:
        reach = player.position
        steps = move(game, seat)
        reach += steps
        while reach >= table.size:
            reach -= table.size
            if player.buying:
                player.buying = False
                tell(game, Event.BUYING_ENDS, seat, NONE, 0, 0)
            take_bonus(game, seat)
            if table.has_extras and not after_passing_start(game, seat):
                return NONE
        field = table.board[player.position]
        if not player.buying or (field.kind == Kind.CITY and field.owner == NOBODY):
            break
    if is_over(game):
        return NONE
    game.tally.fields[field.position].landings += 1
    visit(game, seat, field, steps)
    return field.position


def visit(game: Game, seat: int, field: Field, arrival: int) -> None:
    if field.kind <= Kind.INFLUENCE:
        visit_property(game, seat, field, arrival)
    elif field.kind == Kind.NEWS and game.probe:
        probe_news(game, seat)
    elif field.kind == Kind.NEWS:
        read_news(game, seat)
    elif field.kind == Kind.HQ:
        visit_hq(game, seat)
    elif field.kind == Kind.VACATION:
        probe_jackpot(game, seat, field.position)
        take_vacation(game, seat)
    elif field.kind == Kind.CRISIS:
        enter_crisis(game, seat)
    elif field.kind == Kind.NOBEL_PRIZE:
        receive_nobel_prize(game, seat)
    elif field.kind == Kind.ARMS_DEALER:
        meet_arms_dealer(game, seat)
    elif field.kind == Kind.EFFECT:
        tell(game, Event.FIELD_EFFECT, seat, field.position, 0, 0)
        effect = game.table.reference.effects[field.position]
        probe_steps(game, effect, seat, False, FIRST_FIELD + field.position)
    elif field.kind == Kind.FISCAL_YEAR and game.table.rules.craps:
        play_craps(game, seat)


def visit_property(game: Game, seat: int, field: Field, arrival: int) -> None:
    is_city = field.kind == Kind.CITY
    book_landing(game, seat, field)
    if field.owner == NOBODY:
        offer_property(game, seat, field)
    elif field.owner == seat:
        if is_city:
            visit_own_city(game, seat, field)
    elif not field.active:
        if is_city:
            offer_takeover(game, seat, field)
    elif is_city:
        visit_enemy_city(game, seat, field)
    elif field.kind == Kind.OCEAN:
        pay_fee(game, seat, field, field.fee)
    else:
        visit_enemy_influence(game, seat, field, arrival)


def pass_turn(game: Game) -> None:
    table = game.table
    for _ in range(table.seats):
        table.mover += 1
        if table.mover == table.seats:
            table.mover = 0
            note_round(game)
            end_on_time(game)
            table.round += not game.over
        if table.players[table.mover].alive:
            return
