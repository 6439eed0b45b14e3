"""What cities and cash are worth on the way to a block, or to anybody's block party."""

from wcsim.bots.heuristic.outlook import Brain
from wcsim.bots.heuristic.winning import has_blocks, wins_with
from wcsim.engine.rules.victory import cities_in_region, party_blocks, party_cash
from wcsim.engine.state.choices import NONE
from wcsim.engine.state.table import Field, Table
from wcsim.native.primitives import seldom
from wcsim.scenario.model.words import Victory

# The worth of not losing at once, in b. Beyond any fee, and well below WINS.
GAME_LOST = 1e8


def block_worth(table: Table, me: Brain, seat: int, city: Field) -> float:
    """Of a city that completes a block for this player. The last block needed counts most.

    Other cities get nothing: most regions are never completed, and paying extra for them loses.
    """
    return completion_worth(table, me, seat, city) if table.blocks_count else 0.0


@seldom
def completion_worth(table: Table, me: Brain, seat: int, city: Field) -> float:
    if city.region == NONE:
        return 0.0
    player, counted = table.players[seat], int(city.owner == seat and city.active)
    others = cities_in_region(table, player, city.region) - counted
    if others < table.reference.region_size[city.region] - 1:
        return 0.0
    worth = block_fees_worth(table, me, city, counted == 1)
    lacking = party_blocks(table) - player.blocks + counted
    if table.rules.victory == Victory.BLOCK_PARTY and lacking > 0:
        worth += me.weights.block_value * party_cash(table) / (lacking * lacking)
    return worth


def block_fees_worth(table: Table, me: Brain, city: Field, is_block: bool) -> float:
    """What the house rule adds to the region's fees. A block's own fees show it already."""
    percent, income = table.house.block_fee_percent, 0.0
    if percent == 100:
        return 0.0
    for position in range(table.size):
        other = table.board[position]
        if other.region == city.region and position != city.position:
            income += other.fee * other.landing * me.paid[other.corpz]
    if is_block:
        return income * (percent - 100) / max(percent, 1)
    income += city.mean_fee * city.landing * me.paid[city.usual_garrison]
    return income * (percent - 100) / 100


def gift_loss(table: Table, rival: int, amount: int) -> float:
    """Paying a rival the cash that their block party lacks."""
    is_the_goal = table.rules.victory == Victory.BLOCK_PARTY
    return GAME_LOST if is_the_goal and wins_with(table, table.players[rival], amount) else 0.0


def saving_worth(table: Table, me: Brain, amount: int) -> float:
    """With the blocks in hand, cash is the way to win."""
    if not has_blocks(table, table.players[me.seat]):
        return 0.0
    lacking = max(party_cash(table) - table.players[me.seat].cash, 1)
    return me.weights.block_value * party_cash(table) * min(amount / lacking, 1.0)
