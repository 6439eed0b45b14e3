"""Who owns what, and how many Corpz stand there. Only this and `fees` change a field."""

from wcsim.engine.asking import allow_if, ask, pose
from wcsim.engine.measuring.recording import tell
from wcsim.engine.rules.fees import update_fees
from wcsim.engine.state.choices import ARMY, NOBODY, NONE, Topic
from wcsim.engine.state.events import Event
from wcsim.engine.state.game import Game
from wcsim.engine.state.table import Field, Table
from wcsim.scenario.model.words import Kind


def can_mortgage(field: Field) -> bool:
    """A city must be empty first."""
    return field.active and field.corpz == 0


def count_property(table: Table, field: Field, sign: int) -> None:
    """Add the property to its owner's running totals (1), or take it out of them (-1)."""
    owner = table.players[field.owner]
    field.fee = field.fees[field.corpz] if sign > 0 and field.active else 0
    owner.active_bits[field.position & 1] ^= int(field.active) << (field.position >> 1)
    owner.mortgageable += sign * can_mortgage(field)
    if not field.active:
        owner.bankrupt += sign
        owner.mortgage_debt += sign * field.mortgage
    elif field.kind == Kind.CITY:
        owner.city_corpz += sign * field.corpz
        owner.city_fees += sign * field.fees[field.corpz]
        owner.city_value += sign * field.values[field.corpz]
    else:
        owner.oceans += sign * (field.kind == Kind.OCEAN)
        owner.influences += sign * (field.kind == Kind.INFLUENCE)
        owner.holding_value += sign * (field.price * table.score.holding_percent // 100)
        for index in range(owner.property_count):
            held = table.board[owner.properties[index]]
            if held.kind != Kind.CITY:
                counts = held.active and (sign > 0 or held.position != field.position)
                converts = owner.influences * table.rules.influence_corpz
                held.fee = table.ocean_fees[owner.oceans] * (counts and held.kind == Kind.OCEAN)
                held.converts = converts * (counts and held.kind == Kind.INFLUENCE)


def count_region(table: Table, field: Field, sign: int) -> None:
    """As `count_property`, for the region that the city completes. A block has no bankrupt city."""
    if field.region == NONE:
        return
    owner, owned, active = table.players[field.owner], 0, 0
    for index in range(owner.property_count):
        held = table.board[owner.properties[index]]
        owned += held.region == field.region
        active += (held.region == field.region) & held.active
    owner.regions += sign * (owned == table.reference.region_size[field.region])
    owner.blocks += sign * (active == table.reference.region_size[field.region])


def set_corpz(table: Table, city: Field, corpz: int) -> None:
    count_property(table, city, -1)
    city.corpz = corpz
    count_property(table, city, 1)


def set_active(table: Table, field: Field, active: bool) -> None:
    count_property(table, field, -1)
    count_region(table, field, -1)
    field.active = active
    count_property(table, field, 1)
    count_region(table, field, 1)
    if table.fees_vary:
        update_fees(table, field.region)


def set_owner(game: Game, field: Field, seat: int, active: bool) -> None:
    """The property changes hands, empty. NOBODY puts it back on sale."""
    table = game.table
    if field.owner != NOBODY:
        count_property(table, field, -1)
        count_region(table, field, -1)
        loser, kept = table.players[field.owner], 0
        for index in range(loser.property_count):
            loser.properties[kept] = loser.properties[index]
            kept += loser.properties[index] != field.position
        loser.property_count = kept
    table.for_sale += int(seat == NOBODY) - int(field.owner == NOBODY)
    field.owner, field.corpz, field.active = seat, 0, active
    game.course.still_to_earn[field.position] = 0
    if seat != NOBODY:
        owner = table.players[seat]
        owner.properties[owner.property_count] = field.position
        owner.property_count += 1
        count_property(table, field, 1)
        count_region(table, field, 1)
    if table.fees_vary:
        update_fees(table, field.region)


def force_at(table: Table, seat: int, source: int) -> int:
    """The Corpz in the player's army, or in the city at this position."""
    return table.players[seat].army if source == ARMY else table.board[source].corpz


def remove_corpz(table: Table, seat: int, source: int, count: int) -> None:
    if source == ARMY:
        table.players[seat].army -= count
    else:
        set_corpz(table, table.board[source], table.board[source].corpz - count)


def choose_corpz(game: Game, seat: int, topic: int, army_first: bool) -> int:
    """The player, who has at least one Corpz, chooses where it comes from."""
    table, player = game.table, game.table.players[seat]
    source = ARMY
    if player.army == 0 or not army_first:
        question = pose(game, topic, ARMY, 0)
        allow_if(question, ARMY, player.army > 0)
        for index in range(player.property_count):
            position = player.properties[index]
            allow_if(question, position, table.board[position].corpz > 0)
        source = ask(game, seat)
    return source


def give_up_corpz(game: Game, seat: int, army_first: bool) -> None:
    source = choose_corpz(game, seat, Topic.LOSE_CORPZ, army_first)
    remove_corpz(game.table, seat, source, 1)
    tell(game, Event.LOSE_CORPZ, seat, source, 1, 0)
