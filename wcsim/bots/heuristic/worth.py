"""What properties are worth."""

from wcsim.bots.heuristic.blocks import block_worth, gift_loss
from wcsim.bots.heuristic.outlook import Brain, cost, idle_cash
from wcsim.engine.rules.fees import SAMPLE_FEE, changed_fee
from wcsim.engine.state.choices import ARMY
from wcsim.engine.state.table import Field, Table
from wcsim.scenario.model.words import Kind, PlacementSource


def garrison_worth(me: Brain, city: Field, corpz: int) -> float:
    """The city's fees, Stoxx and growth with this garrison, until it is lost or time is up."""
    own_visits = city.landing * me.horizon
    step = city.fees[min(corpz + 1, city.slots)] - city.fees[corpz]
    fee = city.fees[corpz] + me.weights.growth * own_visits * step
    kept = city.stoxx_covered[corpz] * own_visits * me.stoxx + me.scores * city.values[corpz]
    return fee * city.landing * me.paid[corpz] + kept * me.held[corpz]


def garrison_gain(me: Brain, city: Field, change: int) -> float:
    now = garrison_worth(me, city, city.corpz)
    return garrison_worth(me, city, city.corpz + change) - now


def corpz_cost(table: Table, me: Brain, source: int, count: int) -> float:
    """What it costs to take Corpz from the army or from one of the bot's cities."""
    if source == ARMY:
        return count * me.corpz
    city = table.board[source]
    return -garrison_gain(me, city, -min(count, city.corpz))


def weigh_placements(table: Table, me: Brain, city: Field, most: int) -> None:
    """A newly won city by the Corpz across, less what those placed were worth in the army."""
    from_army = table.rules.placement_source == PlacementSource.ARMY
    block = block_worth(table, me, me.seat, city)
    for across in range(most + 1):
        corpz = min(across, city.slots)
        worth = garrison_worth(me, city, corpz) + city.stoxx_covered[corpz] * me.stoxx
        me.placed[across] = worth - from_army * corpz * me.corpz + block * me.held[corpz]


def likely_garrison(table: Table, city: Field, army: int) -> int:
    from_army = table.rules.placement_source == PlacementSource.ARMY
    return min(city.usual_garrison, army) if from_army else city.usual_garrison


def rolled_worth(table: Table, me: Brain, city: Field, dice: int) -> float:
    """After `weigh_placements`."""
    worth = 0.0
    for across in range(dice + 1):
        worth += table.reference.placed[city.border][dice][across] * me.placed[across]
    return worth


def prize(table: Table, me: Brain, city: Field, army: int) -> float:
    """Owning the city, after the best placement from this army."""
    dice = table.rules.border_dice
    if table.rules.placement_source == PlacementSource.ARMY:
        dice = min(dice, army)
    weigh_placements(table, me, city, dice)
    if dice == 0:
        return me.placed[0]
    return max(me.placed[0], max(me.placed[1], rolled_worth(table, me, city, dice)))


def holding_worth(table: Table, me: Brain, field: Field) -> float:
    """An ocean or influence, on top of the bot's other active ones."""
    player = table.players[me.seat]
    counted = int(field.owner == me.seat and field.active)
    visits = field.landing * me.enemy_turns * (1 + me.rival_share)
    score = me.scores * field.price * table.score.holding_percent / 100
    if field.kind == Kind.OCEAN:
        others = player.oceans - counted
        added = (others + 1) * table.ocean_fees[others + 1] - others * table.ocean_fees[others]
        next_step = max(
            table.ocean_fees[min(others + 2, table.size)] - table.ocean_fees[others + 1], 0
        )
        if table.fees_vary:
            visits *= changed_fee(table, field, SAMPLE_FEE, 100) / SAMPLE_FEE
        return me.weights.ocean_value * visits * (added + me.weights.growth * next_step) + score
    converts = table.reference.conversion
    added = (2 * (player.influences - counted) + 1) * table.rules.influence_corpz
    return me.weights.influence_value * visits * converts * added * me.corpz + score


def active_worth(table: Table, me: Brain, field: Field) -> float:
    """What an empty property of the bot's own is worth active rather than bankrupt."""
    if field.kind == Kind.CITY:
        later = me.weights.empty_cities * garrison_worth(me, field, 1)
        return garrison_worth(me, field, 0) + later + block_worth(table, me, me.seat, field)
    return holding_worth(table, me, field)


def purchase_worth(table: Table, me: Brain, field: Field) -> float:
    """A city that the bot cannot hold is a gift to its conqueror, who then charges the bot."""
    if field.kind != Kind.CITY:
        return holding_worth(table, me, field)
    army = table.players[me.seat].army
    lost = 1 - me.held[likely_garrison(table, field, army)]
    charged = field.landing * me.horizon * field.fees[likely_garrison(table, field, me.enemy_army)]
    gift = me.weights.fear_of_gifts * charged * lost
    # In need, a city still held gives its mortgage sum back. A portfolio counts that as a debt.
    pledge = field.mortgage * (1 - lost) * (not me.scores and idle_cash(table, me) > field.price)
    return me.city_value * prize(table, me, field, army) - gift + pledge


def takeover_gain(table: Table, me: Brain, city: Field) -> float:
    """The city still has to be reactivated, and its mortgage counts against a portfolio."""
    outlay = cost(table, me, table.debt.takeover) + city.mortgage
    outlay += gift_loss(table, city.owner, table.debt.takeover)
    return me.weights.takeovers * active_worth(table, me, city) - outlay
