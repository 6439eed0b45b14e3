"""Returning to one's own city: its Stoxx, then at most one action."""

from wcsim.engine.asking import allow, allow_if, ask, pose
from wcsim.engine.measuring.recording import count_use, grant, tell
from wcsim.engine.rules.air import air_strike, airlift, allow_air_actions
from wcsim.engine.rules.borders import begin_crossing, cross_border, garrison
from wcsim.engine.rules.debt import offer_reactivation
from wcsim.engine.rules.holdings import remove_corpz, set_corpz
from wcsim.engine.rules.stoxx import collect_stoxx
from wcsim.engine.rules.war import can_send_corpz, strongest_neighbour
from wcsim.engine.state.choices import NONE, Action, Crossing, Mechanic, Topic
from wcsim.engine.state.events import Event
from wcsim.engine.state.game import Game
from wcsim.engine.state.table import Field


def visit_own_city(game: Game, seat: int, city: Field) -> None:
    """A city may be reactivated at any time, so also just in time for this return."""
    if not city.active:
        offer_reactivation(game, seat, city, Topic.REACTIVATE_ON_RETURN)
    if city.active:
        collect_stoxx(game, city, 0)
        take_action(game, seat, city)


def take_action(game: Game, seat: int, city: Field) -> None:
    table, player = game.table, game.table.players[seat]
    has_room = city.corpz < city.slots
    question = pose(game, Topic.CITY_ACTION, city.position, 0)
    allow(question, Action.NOTHING)
    allow_if(question, Action.ADD, has_room and player.army > 0)
    allow_if(question, Action.WITHDRAW, city.corpz > 0)
    allow_air_actions(game, seat, city.position)
    if table.rules.migration and has_room and strongest_neighbour(table, seat, city) > 0:
        allow_if(question, Action.MIGRATE, grant(game, seat, Mechanic.MIGRATION))
    action = ask(game, seat)
    if action == Action.ADD:
        garrison(game, city, 1)
    elif action == Action.WITHDRAW:
        set_corpz(table, city, city.corpz - 1)
        player.army += 1
        tell(game, Event.WITHDRAW, seat, city.position, 0, 0)
    elif action == Action.AIRLIFT:
        airlift(game, seat, city.position)
    elif action == Action.AIR_STRIKE:
        air_strike(game, seat, city.position)
    elif action == Action.MIGRATE:
        migrate(game, seat, city)


def migrate(game: Game, seat: int, city: Field) -> None:
    """A border die per migrant. Those chosen first cross first; the rest go home. No Stoxx."""
    table, player, migrants = game.table, game.table.players[seat], game.migrants
    count_use(game, seat, Mechanic.MIGRATION)
    begin_crossing(table, Crossing.MIGRATION, NONE)
    count = 0
    while count < table.rules.border_dice:
        question = pose(game, Topic.MIGRANT, city.position, count)
        allow_if(question, NONE, count > 0)
        for index in range(player.property_count):
            position = player.properties[index]
            allow_if(question, position, can_send_corpz(table.board[position], seat, city))
        source = ask(game, seat)
        if source == NONE:
            break
        remove_corpz(table, seat, source, 1)
        migrants[count] = source
        count += 1
        tell(game, Event.MIGRATE, seat, city.position, source, 0)
    crossed = min(cross_border(game, seat, city, count), city.slots - city.corpz)
    set_corpz(table, city, city.corpz + crossed)
    for index in range(crossed, count):
        home = table.board[migrants[index]]
        set_corpz(table, home, home.corpz + 1)
    tell(game, Event.PLACE, seat, city.position, crossed, 0)
