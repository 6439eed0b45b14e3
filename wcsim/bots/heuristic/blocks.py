"""What cities and cash are worth on the way to a block party, the bot's own or a rival's."""

from wcsim.bots.heuristic.outlook import Brain
from wcsim.bots.heuristic.winning import has_blocks, wins_with
from wcsim.engine.rules.victory import cities_in_region, party_blocks, party_cash
from wcsim.engine.state.choices import NONE
from wcsim.engine.state.table import Field, Table
from wcsim.scenario.model.words import Victory

# The worth of not losing at once, in b. Beyond any fee, and well below WINS.
GAME_LOST = 1e8


def block_worth(table: Table, me: Brain, seat: int, city: Field) -> float:
    """Of a city that completes a block for this player. The last block needed counts most.

    Other cities get nothing: most regions are never completed, and paying extra for them loses.
    """
    if table.rules.victory != Victory.BLOCK_PARTY or city.region == NONE:
        return 0.0
    player, counted = table.players[seat], int(city.owner == seat and city.active)
    others = cities_in_region(table, player, city.region) - counted
    if others < table.reference.region_size[city.region] - 1:
        return 0.0
    lacking = party_blocks(table) - player.blocks + counted
    return me.weights.block_value * party_cash(table) / (lacking * lacking) if lacking > 0 else 0.0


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
