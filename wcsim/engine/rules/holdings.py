"""Who owns what, and how many Corpz stand there. Only this and `fees` change a field."""

from wcsim.engine.asking import allow_if, ask, pose
from wcsim.engine.measuring.recording import tell
from wcsim.engine.rules.fees import follow_owner
from wcsim.engine.state.choices import ARMY, NOBODY, NONE, Topic
from wcsim.engine.state.events import Event
from wcsim.engine.state.game import Game
from wcsim.engine.state.table import Field, Table, flip_field, has_all, show_on_track
from wcsim.native.primitives import apart, each_bit_of, inlined
from wcsim.scenario.model.words import Kind


def can_mortgage(field: Field) -> bool:
    """A city must be empty first."""
    return field.active & (field.corpz == 0)


def airlift_space(table: Table, city: Field) -> int:
    return max(min(table.rules.airlift_garrison, city.slots) - city.corpz, 0)


def count_for_sale(table: Table, field: Field, sign: int) -> None:
    """The bank gets the property (1), or parts with it (-1)."""
    table.for_sale += sign
    table.holdings_price += sign * field.price * (field.kind != Kind.CITY)


def count_garrison(table: Table, city: Field, sign: int) -> None:
    """Add an active city to the running totals (1), or take it out of them (-1)."""
    owner, fee = table.players[city.owner], city.fees[city.corpz]
    city.fee = fee if sign > 0 else 0
    owner.mortgageable += sign * (city.corpz == 0)
    owner.airlift_targets += sign * (airlift_space(table, city) > 0)
    owner.city_corpz += sign * city.corpz
    owner.city_fees += sign * fee
    owner.city_value += sign * city.values[city.corpz]
    table.city_corpz += sign * city.corpz
    table.city_fees += sign * fee
    flip_field(table.garrisoned, city.position, city.corpz > 0)


def count_holding(table: Table, field: Field, sign: int) -> None:
    """As `count_garrison`, for an ocean or influence. It changes what the owner's others take."""
    owner = table.players[field.owner]
    owner.mortgageable += sign
    owner.oceans += sign * (field.kind == Kind.OCEAN)
    owner.influences += sign * (field.kind == Kind.INFLUENCE)
    owner.holding_value += sign * (field.price * table.score.holding_percent // 100)
    field.fee = field.converts = 0
    if field.kind == Kind.OCEAN:
        owner.ocean_fees = owner.oceans * table.ocean_fees[owner.oceans]
    for position in each_bit_of(owner.active_bits[0], owner.active_bits[1]):
        held = table.board[position]
        if held.kind == field.kind:
            held.fee = table.ocean_fees[owner.oceans] * (held.kind == Kind.OCEAN)
            converts = owner.influences * table.rules.influence_corpz
            held.converts = converts * (held.kind == Kind.INFLUENCE)
            show_on_track(table, held)


def count_debt(table: Table, field: Field, sign: int) -> None:
    """As `count_garrison`, for a bankrupt property."""
    owner = table.players[field.owner]
    owner.bankrupt += sign
    owner.mortgage_debt += sign * field.mortgage
    owned, active, least = owner.owned_bits, owner.active_bits, owner.mortgage_debt
    for position in each_bit_of(owned[0] & ~active[0], owned[1] & ~active[1]):
        least = min(least, table.board[position].mortgage)
    owner.least_debt = least


def count_region(table: Table, field: Field, sign: int) -> None:
    """For the region that the city completes. A block has no bankrupt city."""
    if field.region != NONE:
        owner, cities = table.players[field.owner], table.reference.region_bits[field.region]
        owner.regions += sign * has_all(owner.owned_bits, cities)
        owner.blocks += sign * has_all(owner.active_bits, cities)


@inlined
def count_property(table: Table, field: Field, sign: int) -> None:
    """Add the property to its owner's running totals (1), or take it out of them (-1)."""
    owner = table.players[field.owner]
    if sign < 0:
        count_region(table, field, -1)
    flip_field(owner.owned_bits, field.position, True)
    flip_field(owner.active_bits, field.position, field.active)
    owner.mortgage_credit += sign * field.mortgage * field.active
    if sign > 0:
        count_region(table, field, 1)
    if not field.active:
        count_debt(table, field, sign)
    elif field.kind == Kind.CITY:
        count_garrison(table, field, sign)
    else:
        count_holding(table, field, sign)


@apart
def set_corpz(table: Table, city: Field, corpz: int) -> None:
    """Of an active city."""
    count_garrison(table, city, -1)
    city.corpz = corpz
    count_garrison(table, city, 1)
    show_on_track(table, city)


def set_active(table: Table, field: Field, active: bool) -> None:
    count_property(table, field, -1)
    field.active = active
    count_property(table, field, 1)
    show_change(table, field)


def set_owner(game: Game, field: Field, seat: int, active: bool) -> None:
    """The property changes hands, empty. NOBODY puts it back on sale."""
    table = game.table
    if field.owner != NOBODY:
        count_property(table, field, -1)
        loser, kept = table.players[field.owner], 0
        for index in range(loser.property_count):
            loser.properties[kept] = loser.properties[index]
            kept += loser.properties[index] != field.position
        loser.property_count = kept
    count_for_sale(table, field, int(seat == NOBODY) - int(field.owner == NOBODY))
    field.owner, field.corpz, field.active = seat, 0, active
    game.course.still_to_earn[field.position] = 0
    if seat != NOBODY:
        owner = table.players[seat]
        owner.properties[owner.property_count] = field.position
        owner.property_count += 1
        count_property(table, field, 1)
    show_change(table, field)


def show_change(table: Table, field: Field) -> None:
    show_on_track(table, field)
    if table.fees_vary:
        follow_owner(table, field)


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
