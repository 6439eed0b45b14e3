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
from wcsim.native.primitives import seldom
from wcsim.scenario.model.limits import MAX_AMOUNT, MAX_FEE_PERCENT, MAX_PLAYERS
from wcsim.scenario.model.words import Kind

# Far beyond any real game. It keeps the sum of a whole board's fees within 32 bits.
LARGEST_FEE = 10 * MAX_AMOUNT
MOMENTS = MAX_PLAYERS + 1  # in a round: its start, and that of each seat's turn
EVERYWHERE = -2  # as a region
SAMPLE_FEE = 10_000


def is_in_block(table: Table, city: Field) -> bool:
    if city.region == NONE or not city.active:
        return False
    return has_all(table.players[city.owner].active_bits, table.reference.region_bits[city.region])


@seldom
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


@seldom
def update_fees(table: Table, region: int) -> None:
    """Of the region's cities. NONE takes in the oceans."""
    reference, general = table.reference, table.fee_changes[ON_TABLE]
    lasting = min(max(general.lasting, -100), MAX_FEE_PERCENT)
    table.fee_level = (100 + table.fee_rise) * (100 + lasting) * (100 + general.timed) / 1e6
    table.fee_level *= 1 + general.more_times
    for position in range(table.size):
        field = table.board[position]
        if region != EVERYWHERE and region != field.region:
            continue
        if field.kind == Kind.CITY:
            block = table.house.block_fee_percent if is_in_block(table, field) else 100
            for corpz in range(field.slots + 1):
                printed = reference.printed_fees[position][corpz]
                field.fees[corpz] = changed_fee(table, field, printed, block)
            factor = changed_fee(table, field, SAMPLE_FEE, block) / SAMPLE_FEE
            field.mean_fee = reference.printed_mean_fee[position] * factor
            if field.active:
                table.players[field.owner].city_fees += field.fees[field.corpz] - field.fee
                table.city_fees += field.fees[field.corpz] - field.fee
                field.fee = field.fees[field.corpz]
        elif field.kind == Kind.OCEAN and field.active:
            printed = table.ocean_fees[table.players[field.owner].oceans]
            field.fee = changed_fee(table, field, printed, 100)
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
        update_fees(table, EVERYWHERE)
        tell(game, Event.FEE_CHANGE_ENDS, table.mover, NONE, 0, 0)


def raise_fees(game: Game) -> None:
    """At the start of a round."""
    table, house = game.table, game.table.house
    since = table.round - house.fee_growth_from
    if house.fee_growth_percent > 0 and since >= 0 and since % house.fee_growth_every == 0:
        table.fee_rise += house.fee_growth_percent
        update_fees(table, EVERYWHERE)
        tell(game, Event.FEES_RISE, table.mover, NONE, table.fee_rise, 0)
