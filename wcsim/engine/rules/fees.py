"""Fees under house rules. Each field shows those that apply, so that no one else need know why."""

from wcsim.engine.measuring.recording import tell
from wcsim.engine.state.choices import NOBODY, NONE
from wcsim.engine.state.events import Event
from wcsim.engine.state.game import Game
from wcsim.engine.state.table import (
    ENDLESS,
    ON_SEAT,
    ON_TABLE,
    Field,
    Table,
    has_all,
    show_on_track,
)
from wcsim.native.primitives import apart, each_bit_of, seldom
from wcsim.scenario.model.limits import MAX_AMOUNT, MAX_FEE_PERCENT, MAX_PLAYERS
from wcsim.scenario.model.words import Kind

# Far beyond any real game. It keeps the sum of a whole board's fees within 32 bits.
LARGEST_FEE = 10 * MAX_AMOUNT
MOMENTS = MAX_PLAYERS + 1  # in a round: its start, and that of each seat's turn
SAMPLE_FEE = 10_000


def is_in_block(table: Table, city: Field) -> bool:
    if city.region == NONE or not city.active:
        return False
    return has_all(table.players[city.owner].active_bits, table.reference.region_bits[city.region])


@apart
def changed_fee(table: Table, field: Field, fee: int, block_percent: int) -> int:
    """The rise, the block, the sum of the lasting changes, each timed one, then the factors."""
    general, own = table.fee_changes[ON_TABLE], table.fee_changes[field.position]
    lasting, owners = general.lasting + own.lasting, 0
    factor = (1 + general.more_times) * (1 + own.more_times)
    if field.owner != NOBODY:
        lasting += table.fee_changes[ON_SEAT + field.owner].lasting
        owners = table.fee_changes[ON_SEAT + field.owner].timed
        factor *= 1 + table.fee_changes[ON_SEAT + field.owner].more_times
    fee = fee * (100 + table.fee_rise) // 100 * block_percent // 100
    fee = fee * (100 + min(max(lasting, -100), MAX_FEE_PERCENT)) // 100
    fee = fee * (100 + general.timed) // 100 * (100 + own.timed) // 100 * (100 + owners) // 100
    return min(min(fee, LARGEST_FEE) * factor, LARGEST_FEE)


@apart
def update_fees(table: Table) -> None:
    general = table.fee_changes[ON_TABLE]
    lasting = min(max(general.lasting, -100), MAX_FEE_PERCENT)
    table.fee_level = (100 + table.fee_rise) * (100 + lasting) * (100 + general.timed) / 1e6
    table.fee_level *= 1 + general.more_times
    for position in range(table.size):
        if table.board[position].kind == Kind.CITY:
            update_city(table, table.board[position])
    update_oceans(table)


@apart
def follow_owner(table: Table, field: Field) -> None:
    """After a property has changed hands, gone bankrupt or come back."""
    if field.kind == Kind.OCEAN:
        update_oceans(table)
    elif field.kind == Kind.CITY and field.region != NONE and table.house.block_fee_percent != 100:
        cities = table.reference.region_bits[field.region]
        for position in each_bit_of(cities[0], cities[1]):
            update_city(table, table.board[position])
    elif field.kind == Kind.CITY and go_by_seat(table):
        update_city(table, field)


def go_by_seat(table: Table) -> bool:
    changed = 0
    for on in range(ON_SEAT, ON_TABLE):
        change = table.fee_changes[on]
        changed |= change.lasting | change.timed | change.more_times
    return changed != 0


@apart
def update_city(table: Table, city: Field) -> None:
    reference = table.reference
    block = table.house.block_fee_percent if is_in_block(table, city) else 100
    for corpz in range(city.slots + 1):
        printed = reference.printed_fees[city.position][corpz]
        city.fees[corpz] = changed_fee(table, city, printed, block)
    factor = changed_fee(table, city, SAMPLE_FEE, block) / SAMPLE_FEE
    city.mean_fee = reference.printed_mean_fee[city.position] * factor
    if city.active:
        table.players[city.owner].city_fees += city.fees[city.corpz] - city.fee
        table.city_fees += city.fees[city.corpz] - city.fee
        city.fee = city.fees[city.corpz]
    show_on_track(table, city)


def update_oceans(table: Table) -> None:
    for index in range(table.reference.holding_count):
        field = table.board[table.reference.holdings[index]]
        if field.kind == Kind.OCEAN and field.active:
            owner = table.players[field.owner]
            fee = changed_fee(table, field, table.ocean_fees[owner.oceans], 100)
            owner.ocean_fees += fee - field.fee
            field.fee = fee
            show_on_track(table, field)


def change_fees(table: Table, on: int, percent: int, rounds: int) -> None:
    """For good, with 0 rounds. A timed change replaces the one before it. `update_fees` follows."""
    change = table.fee_changes[on]
    if rounds == 0:
        change.lasting += percent
    else:
        change.timed, change.until = percent, table.moment + rounds * MOMENTS
        table.next_expiry = min(table.next_expiry, change.until)


@seldom
def end_timed_changes(game: Game) -> None:
    table, has_ended = game.table, False
    table.next_expiry = ENDLESS
    for on in range(ON_TABLE + 1):
        change = table.fee_changes[on]
        if change.until > table.moment:
            table.next_expiry = min(table.next_expiry, change.until)
        elif change.timed != 0:
            change.timed, has_ended = 0, True
    if has_ended:
        update_fees(table)
        tell(game, Event.FEE_CHANGE_ENDS, table.mover, NONE, 0, 0)


def raise_fees(game: Game) -> None:
    """At the start of a round."""
    table, house = game.table, game.table.house
    since = table.round - house.fee_growth_from
    if house.fee_growth_percent > 0 and since >= 0 and since % house.fee_growth_every == 0:
        table.fee_rise += house.fee_growth_percent
        update_fees(table)
        tell(game, Event.FEES_RISE, table.mover, NONE, table.fee_rise, 0)
