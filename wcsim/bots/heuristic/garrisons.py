"""Placing Corpz, the actions on an own city, and air actions."""

from wcsim.bots.heuristic.blocks import block_worth
from wcsim.bots.heuristic.fighting import card_cost
from wcsim.bots.heuristic.outlook import NEVER, Brain
from wcsim.bots.heuristic.worth import corpz_cost, garrison_gain, rolled_worth, weigh_placements
from wcsim.engine.asking import option
from wcsim.engine.rules.air import airlift_room, most_flyers, strike_targets
from wcsim.engine.rules.war import can_send_corpz
from wcsim.engine.state.choices import ARMY, NONE, PLACE_ONE, Action, Crossing
from wcsim.engine.state.table import Field, Table
from wcsim.native.primitives import apart, each_bit_of, inlined
from wcsim.scenario.model.words import AirStrike


@apart
def placement_worth(table: Table, me: Brain, dice: int) -> float:
    city = table.board[table.question.field]
    weigh_placements(table, me, city, max(dice, 1))
    return weighed_placement(table, me, city, dice)


def weighed_placement(table: Table, me: Brain, city: Field, dice: int) -> float:
    if dice <= PLACE_ONE:
        return me.placed[int(dice == PLACE_ONE)]
    return rolled_worth(table, me, city, dice)


@apart
def choose_placement(table: Table, me: Brain) -> int:
    city, most_dice = table.board[table.question.field], option(table, table.question.count - 1)
    weigh_placements(table, me, city, most_dice)
    best, most = NONE, NEVER
    for dice in range(NONE, most_dice + 1):
        worth = weighed_placement(table, me, city, dice)
        best, most = dice if worth > most else best, max(most, worth)
    return best


def airlift_gain(table: Table, me: Brain, source: int, city: Field, flyers: int) -> float:
    room, gain = airlift_room(table, city, source), 0.0
    for crossed in range(1, flyers + 1):
        moved = min(crossed, room)
        net = garrison_gain(me, city, moved) - corpz_cost(table, me, source, moved)
        gain += table.reference.placed[city.border][flyers][crossed] * net
    return gain


def kill_worth(table: Table, me: Brain, city: Field) -> float:
    """One Corpz less in an enemy city: a lower fee for the bot, and less income for the owner."""
    ahead = city.position - table.players[me.seat].position
    ways = table.reference.ways[ahead + table.size * (ahead <= 0)]
    turns = 0.5 * (me.horizon + me.rival_share * me.enemy_turns)
    visits = city.landing * turns + ways / table.throws
    return me.weights.air_strikes * (city.fee - city.fees[city.corpz - 1]) * visits


def striker_cost(table: Table, me: Brain, source: int) -> float:
    """Per kill. A fight costs about as many Corpz per kill as a trade."""
    return 0.0 if table.rules.air_strike == AirStrike.FREE else corpz_cost(table, me, source, 1)


def strike_gain(table: Table, me: Brain, city: Field, per_kill: float) -> float:
    """Per striker."""
    return table.reference.crossing[city.border][0] * (kill_worth(table, me, city) - per_kill)


def best_airlift_gain(table: Table, me: Brain, source: int) -> float:
    player, flyers, best = table.players[me.seat], most_flyers(table, me.seat, source), NEVER
    for index in range(player.property_count):
        city = table.board[player.properties[index]]
        if airlift_room(table, city, source) > 0:
            best = max(best, airlift_gain(table, me, source, city, flyers))
    return best


def best_strike_gain(table: Table, me: Brain, source: int) -> float:
    per_kill, best = striker_cost(table, me, source), NEVER
    low, high = strike_targets(table, me.seat)
    for position in each_bit_of(low, high):
        best = max(best, strike_gain(table, me, table.board[position], per_kill))
    return best * most_flyers(table, me.seat, source)


def migrant_gain(table: Table, me: Brain, city: Field, source: int, chosen: int) -> float:
    if source == NONE:
        return 0.0
    if chosen >= city.slots - city.corpz:
        return NEVER
    net = garrison_gain(me, city, 1) - corpz_cost(table, me, source, 1)
    return table.reference.crossing[city.border][0] * net


@apart
def best_migration_gain(table: Table, me: Brain, city: Field) -> float:
    player, best = table.players[me.seat], NEVER
    for index in range(player.property_count):
        source = table.board[player.properties[index]]
        if can_send_corpz(source, me.seat, city):
            best = max(best, source.corpz * migrant_gain(table, me, city, source.position, 0))
    return best


def addition_gain(table: Table, me: Brain, city: Field) -> float:
    stoxx = me.stoxx * (city.stoxx[city.corpz] != NONE)
    safer = me.held[city.corpz + 1] - me.held[city.corpz]
    block = safer * block_worth(table, me, me.seat, city)
    return garrison_gain(me, city, 1) + stoxx + block - me.corpz


@inlined
def action_gain(table: Table, me: Brain, action: int) -> float:
    """On an own city, or at HQ, where the question's field is ARMY."""
    source = table.question.field
    if action == Action.AIRLIFT:
        return best_airlift_gain(table, me, source)
    if action == Action.AIR_STRIKE:
        return best_strike_gain(table, me, source)
    if action == Action.NOTHING or source == ARMY:
        return 0.0
    city = table.board[source]
    if action == Action.ADD:
        return addition_gain(table, me, city)
    if action == Action.WITHDRAW:
        return me.corpz + garrison_gain(me, city, -1)
    return best_migration_gain(table, me, city)


@apart
def flyers_gain(table: Table, me: Brain, flyers: int) -> float:
    city, source = table.board[table.question.field], table.border_roll.source
    if table.border_roll.purpose == Crossing.AIRLIFT:
        return airlift_gain(table, me, source, city, flyers)
    return flyers * strike_gain(table, me, city, striker_cost(table, me, source))


@inlined
def border_card_gain(table: Table, me: Brain, card: int) -> float:
    if card == NONE:
        return 0.0
    attempt, city = table.border_roll, table.board[table.question.field]
    chances = table.reference.crossing[city.border]
    if attempt.purpose == Crossing.AIR_STRIKE:
        per_corpz = kill_worth(table, me, city) - striker_cost(table, me, attempt.source)
    else:
        count = min(attempt.dice, city.slots - city.corpz)
        if attempt.purpose == Crossing.AIRLIFT:
            count = min(count, airlift_room(table, city, attempt.source))
        per_corpz = garrison_gain(me, city, count) / count - me.corpz
    return (chances[card] - chances[0]) * per_corpz - card_cost(table, me, card)
