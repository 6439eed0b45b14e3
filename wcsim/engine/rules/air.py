"""Airlifts and air strikes, from a city's garrison or, at HQ, from the army."""

from wcsim.engine.asking import allow, allow_if, ask, ask_number, pose
from wcsim.engine.measuring.recording import count_use, grant, tell
from wcsim.engine.rules.borders import begin_crossing, cross_border
from wcsim.engine.rules.combat import fight_attack, most_combat_dice
from wcsim.engine.rules.holdings import airlift_space, force_at, remove_corpz, set_corpz
from wcsim.engine.state.choices import ARMY, Action, Crossing, Mechanic, Topic
from wcsim.engine.state.events import Event
from wcsim.engine.state.game import Game
from wcsim.engine.state.table import Field, Table
from wcsim.native.primitives import each_bit_of
from wcsim.scenario.model.words import AirStrike


def most_flyers(table: Table, seat: int, source: int) -> int:
    return min(table.rules.air_corpz, force_at(table, seat, source))


def airlift_room(table: Table, city: Field, source: int) -> int:
    """How many Corpz an airlift may bring to this property of the player's own."""
    return airlift_space(table, city) * (city.active & (city.position != source))


def strike_targets(table: Table, seat: int) -> tuple[int, int]:
    """The rivals' cities with a garrison, as bits."""
    own = table.players[seat].owned_bits
    return table.garrisoned[0] & ~own[0], table.garrisoned[1] & ~own[1]


def allow_air_actions(game: Game, seat: int, source: int) -> None:
    table, player = game.table, game.table.players[seat]
    if most_flyers(table, seat, source) == 0:
        return
    targets, enemies = player.airlift_targets, table.city_corpz - player.city_corpz
    if source != ARMY:
        targets -= airlift_space(table, table.board[source]) > 0
    if targets > 0 and grant(game, seat, Mechanic.AIRLIFTS):
        allow(table.question, Action.AIRLIFT)
    if enemies > 0 and grant(game, seat, Mechanic.AIR_STRIKES):
        allow(table.question, Action.AIR_STRIKE)


def visit_hq(game: Game, seat: int) -> None:
    allow(pose(game, Topic.HQ_ACTION, ARMY, 0), Action.NOTHING)
    allow_air_actions(game, seat, ARMY)
    action = ask(game, seat)
    if action == Action.AIRLIFT:
        airlift(game, seat, ARMY)
    elif action == Action.AIR_STRIKE:
        air_strike(game, seat, ARMY)


def airlift(game: Game, seat: int, source: int) -> None:
    """Those that fail, or find no room, return unharmed. No Stoxx."""
    table, player = game.table, game.table.players[seat]
    count_use(game, seat, Mechanic.AIRLIFTS)
    begin_crossing(table, Crossing.AIRLIFT, source)
    question = pose(game, Topic.AIRLIFT_TARGET, source, 0)
    for index in range(player.property_count):
        position = player.properties[index]
        allow_if(question, position, airlift_room(table, table.board[position], source) > 0)
    city = table.board[ask(game, seat)]
    most = most_flyers(table, seat, source)
    flyers = ask_number(game, seat, Topic.AIR_CORPZ, city.position, 1, most)
    tell(game, Event.AIRLIFT, seat, city.position, flyers, source)
    crossed = min(cross_border(game, seat, city, flyers), airlift_room(table, city, source))
    remove_corpz(table, seat, source, crossed)
    set_corpz(table, city, city.corpz + crossed)
    tell(game, Event.PLACE, seat, city.position, crossed, 0)


def air_strike(game: Game, seat: int, source: int) -> None:
    """Never captures. Strikers beyond the garrison return."""
    table = game.table
    count_use(game, seat, Mechanic.AIR_STRIKES)
    begin_crossing(table, Crossing.AIR_STRIKE, source)
    question = pose(game, Topic.STRIKE_TARGET, source, 0)
    low, high = strike_targets(table, seat)
    for position in each_bit_of(low, high):
        allow(question, position)
    city = table.board[ask(game, seat)]
    most = most_flyers(table, seat, source)
    flyers = ask_number(game, seat, Topic.AIR_CORPZ, city.position, 1, most)
    tell(game, Event.AIR_STRIKE, seat, city.position, flyers, source)
    strikers = min(cross_border(game, seat, city, flyers), city.corpz)
    if table.rules.air_strike == AirStrike.FIGHT and strikers > 0:
        war, dice = table.war, most_combat_dice(table, strikers, city.corpz)
        war.attacker, war.source, war.fee, war.attacks_left = seat, source, 0, 0
        kills = fight_attack(game, city, dice)
        losses = dice - kills
    else:
        kills = strikers
        losses = strikers if table.rules.air_strike == AirStrike.TRADE else 0
        set_corpz(table, city, city.corpz - kills)
        remove_corpz(table, seat, source, losses)
    tell(game, Event.STRIKE_RESULT, seat, city.position, kills, losses)
