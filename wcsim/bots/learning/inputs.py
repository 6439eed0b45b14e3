"""What the networks are told. All of it lies open on the table.

The order of the inputs is part of the format of a learned bot.
"""

from wcsim.bots.heuristic.ending import rounds_to_go
from wcsim.bots.learning.network import AboutField, AboutPlayer, Learner, Notes, Regions
from wcsim.engine.rules.victory import cities_in_region, party_blocks, party_cash, portfolio
from wcsim.engine.state.choices import NOBODY, NONE, Deck
from wcsim.engine.state.seats import seat_after
from wcsim.engine.state.table import (
    LARGEST_FORCE,
    STRETCH,
    Field,
    Player,
    Table,
    Track,
    stretch_ahead,
)
from wcsim.native.primitives import apart, clear_record
from wcsim.native.vectors import total, vectorised_floats
from wcsim.scenario.model.words import Kind, Victory


@apart
def describe_player(table: Table, seat: int, notes: Notes, inputs: AboutPlayer) -> None:
    player = table.players[seat]
    describe_holdings(table, player, inputs)
    describe_next_roll(table, seat, inputs)
    describe_rivals(table, seat, inputs)
    describe_regions(table, player, notes.regions[seat], inputs)
    waiting = seat - table.mover
    inputs[44] = waiting + table.seats * (waiting < 0)
    inputs[45] = table.alive
    inputs[46] = table.for_sale
    inputs[47] = table.round / (table.round + 10)


def near_cash(table: Table, player: Player) -> int:
    """About what the player could raise, without a look at each property."""
    pieces = (player.army + player.city_corpz) * table.debt.corpz_sale
    properties = (player.property_count - player.bankrupt) * (table.reference.top_price >> 2)
    return player.cash + pieces + properties + table.debt.loan * (not player.has_loan)


def describe_holdings(table: Table, player: Player, inputs: AboutPlayer) -> None:
    inputs[0] = player.cash
    inputs[1] = min(player.cash, table.reference.top_price)
    inputs[2] = player.army
    inputs[3] = min(player.army, 3)
    inputs[4] = player.cards[Deck.LEADER]
    inputs[5] = min(player.cards[Deck.LEADER], 2)
    inputs[6] = player.cards[Deck.GENERAL]
    inputs[7] = player.stoxx_count
    inputs[8] = player.stoxx_types
    inputs[9] = player.city_fees
    inputs[10] = player.city_corpz
    inputs[11] = player.property_count
    inputs[12] = player.ocean_fees
    inputs[13] = player.influences * player.influences
    inputs[14] = player.mortgage_debt
    inputs[15] = player.has_loan
    inputs[16] = player.buying
    inputs[17] = player.turns_to_miss
    inputs[18] = player.position
    inputs[19] = near_cash(table, player)
    inputs[20] = player.mortgageable


def describe_next_roll(table: Table, seat: int, inputs: AboutPlayer) -> None:
    """On the scale of one die, which is a sum over its sides."""
    track, player, moved = table.track, table.players[seat], STRETCH
    who, cash, most = 1.0 * seat, 1.0 * player.cash, 1.0 * near_cash(table, player)
    fees, beyond_cash, ruinous, own, for_sale = sums_ahead(
        track, player.position, 0, who, cash, most
    )
    while moved < table.longest_move:
        more = sums_ahead(track, (player.position + moved) % table.size, moved, who, cash, most)
        fees, beyond_cash, ruinous = fees + more[0], beyond_cash + more[1], ruinous + more[2]
        own, for_sale, moved = own + more[3], for_sale + more[4], moved + STRETCH
    scale = table.rules.move_die / table.throws
    inputs[21] = scale * fees
    inputs[22] = scale * beyond_cash
    inputs[23] = scale * ruinous
    inputs[24] = scale * own
    inputs[25] = scale * for_sale


@vectorised_floats
def sums_ahead(
    track: Track, start: int, moved: int, seat: float, cash: float, most: float
) -> tuple[float, float, float, float, float]:
    ways, owner, fee, price = stretch_ahead(track, start, moved, "owner", "fee", "price")
    own = ways * (owner == seat)
    others = ways - own
    return (
        total(others * fee),
        total(others * (fee - cash).clip(0)),
        total(others * (fee > most)),
        total(own),
        total(ways * price),
    )


def rounds_left(table: Table) -> int:
    return max(min(table.rules.round_cap - table.round, rounds_to_go(table)), 0)


def describe_rivals(table: Table, seat: int, inputs: AboutPlayer) -> None:
    """A player who is out has nothing, and so adds nothing."""
    player = table.players[seat]
    fees, top_fees, cash, armies, cards, influences, richest = 0, 0, 0, 0, 0, 0, 0
    for offset in range(1, table.seats):
        rival = table.players[seat_after(table, seat, offset)]
        charged = rival.city_fees + rival.ocean_fees
        fees, top_fees = fees + charged, max(top_fees, charged)
        cash, armies = cash + rival.cash, armies + rival.army
        cards += rival.cards[Deck.LEADER]
        influences += rival.influences * rival.influences
        richest = max(richest, portfolio(table, rival))
    each, own = 1 / max(table.alive - 1, 1), portfolio(table, player)
    left = rounds_left(table)
    lateness, lead = 8 / (8 + left), (own - richest) / (abs(own) + richest + 1)
    inputs[26] = fees
    inputs[27] = top_fees
    inputs[28] = cash * each
    inputs[29] = armies * each
    inputs[30] = cards * each
    inputs[31] = influences
    inputs[32] = own
    inputs[33] = lead
    inputs[34] = lateness
    inputs[35] = lead * lateness
    inputs[36] = left
    inputs[37] = player.cash / (player.cash + 0.25 * fees + 1)
    income = player.city_fees + player.ocean_fees
    inputs[38] = income / (income + fees + 1)


@apart
def count_regions(table: Table, player: Player, regions: Regions) -> None:
    clear_record(regions)
    for index in range(player.property_count):
        field = table.board[player.properties[index]]
        if (field.region != NONE) & field.active:
            regions.pairs += regions.cities[field.region]
            regions.cities[field.region] += 1
            lacking = table.reference.region_size[field.region] - regions.cities[field.region]
            regions.blocks += lacking == 0
            regions.one_short += int(lacking == 1) - int(lacking == 0)


def describe_regions(table: Table, player: Player, regions: Regions, inputs: AboutPlayer) -> None:
    if (regions.of[0] != player.active_bits[0]) | (regions.of[1] != player.active_bits[1]):
        count_regions(table, player, regions)
        regions.of[0], regions.of[1] = player.active_bits[0], player.active_bits[1]
    blocks = regions.blocks
    inputs[39] = regions.pairs
    inputs[40] = blocks
    inputs[41] = regions.one_short
    inputs[42] = inputs[43] = 0.0
    if table.rules.victory == Victory.BLOCK_PARTY:
        held = min(blocks / party_blocks(table), 1.0)
        inputs[42] = held * held
        inputs[43] = held * held * min((player.cash + 1) / (party_cash(table) + 1), 1.0)


@apart
def describe_field(table: Table, me: Learner, field: Field, inputs: AboutField) -> None:
    """After `describe_player` for this bot."""
    player, is_own = table.players[me.seat], field.owner == me.seat
    is_free, is_city = field.owner == NOBODY, field.kind == Kind.CITY
    is_enemy = not (is_own | is_free)
    owner = table.players[me.seat if is_free else field.owner]
    capture = table.reference.capture[table.rules.attacks]
    garrison = field.usual_garrison if is_free else field.corpz
    won = capture[min(player.army, LARGEST_FORCE)][field.corpz] * (is_enemy & is_city)
    inputs[0] = is_own
    inputs[1] = is_free & (field.kind <= Kind.INFLUENCE)
    inputs[2] = is_city
    inputs[3] = field.kind == Kind.OCEAN
    inputs[4] = field.kind == Kind.INFLUENCE
    inputs[5] = field.active
    inputs[6] = field.corpz
    inputs[7] = field.fee * is_enemy
    inputs[8] = field.fee * is_own
    inputs[9] = (field.fees[min(field.corpz + 1, field.slots)] - field.fee) * (is_own & is_city)
    inputs[10] = field.price * is_free
    inputs[11] = field.mean_fee * (not is_own)
    inputs[12] = field.border
    inputs[13] = won
    inputs[14] = won * field.mean_fee
    inputs[15] = capture[me.enemy_army][garrison] * is_city
    inputs[16] = field.stoxx_covered[garrison]
    inputs[17] = field.converts * is_enemy
    due = field.fee * is_enemy + field.price * is_free
    inputs[18] = due / (due + player.cash + 1)
    inputs[19] = (owner.city_fees + owner.cash - player.city_fees - player.cash) * is_enemy
    inputs[20] = owner.cards[Deck.GENERAL] * is_enemy
    inputs[21] = table.question.amount
    inputs[22] = inputs[23] = 0.0
    if field.region != NONE:
        size = table.reference.region_size[field.region]
        inputs[22] = (me.notes.regions[me.seat].cities[field.region] + (not is_own)) / size
        if is_enemy & (table.rules.victory == Victory.BLOCK_PARTY):
            inputs[23] = cities_in_region(table, owner, field.region) / size
