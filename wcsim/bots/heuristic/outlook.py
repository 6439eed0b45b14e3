"""What the bot makes of the position as a whole: its exchange rates, and the cost of spending."""

from typing import Annotated

from wcsim.bots.heuristic.ending import is_sudden_death, rounds_to_go
from wcsim.bots.weights import Weights
from wcsim.engine.measuring.recording import may
from wcsim.engine.rules.bank import all_armies
from wcsim.engine.rules.debt import most_cash
from wcsim.engine.state.choices import Deck, Mechanic
from wcsim.engine.state.game import Mind
from wcsim.engine.state.table import LARGEST_FORCE, SIZES, Table
from wcsim.native.primitives import apart, inlined
from wcsim.native.records import Big, record
from wcsim.scenario.model.limits import MAX_BORDER_DICE
from wcsim.scenario.model.words import STOXX_TYPES, Victory

# Selling Corpz and mortgaging fetch far less than the things are worth.
FORCED_SALE_LOSS = 2.0
# The army at which a Corpz has the worth that the weights state.
FAIR_ARMY = 6
# The fees in a purse up to which the horizon is as the weights state.
USUAL_PURSE = 4
# Before an early end, plans reach so many times as far as the rounds left. A bot that counts only
# those rounds stops building too soon, and loses to one that ignores the end.
LATE_PLANS = 5
# Once those plans are shorter than so many horizons, the portfolio counts.
NEAR_END = 2
# Auctions spread every army over many cities, which then fall to whoever kept theirs. Among bots
# that count this share of a city's worth, counting more or less wins little.
# `python -m benchmarks.auctions` fits it.
CITY_SHARE_AT_AUCTIONS = 0.3
LISTED_RANKS = 3
NEVER = -1e30
# The worth of an answer that wins the game in this turn.
WINS = 1e12


@record
class Plan:
    """The trade that the bot has in mind."""

    partner: int
    take: int
    give: int
    money: Big


@record
class Step:
    """The first deal of a sure win, and what the plan has not used up yet."""

    deal: int
    place: int
    deals: int
    corpz: int


@record
class Brain(Mind):
    weights: Weights
    plan: Plan
    # For `lookahead`: the heuristic's C function, and how many rollouts it may spend on an answer.
    policy: Big
    rollouts: int
    # Set by `assess`. Worths are in b.
    horizon: float
    enemy_turns: float  # within the horizon
    rival_share: float  # of one rival's loss, what counts as own gain
    enemy_army: int  # on average, rounded up
    per_field: float  # 1 over the size of the board
    scale: float  # what one more Corpz in an average city brings
    scores: bool  # the portfolio decides this game
    is_drifting: bool  # its prospects change with time or with the fees
    city_value: float  # the weight, as it applies under these rules
    # By garrison: the share of the horizon for which a city is held, and how often its fee counts.
    held: Annotated[list[float], SIZES]
    paid: Annotated[list[float], SIZES]
    fees_per_turn: float
    reserve: float
    corpz: float
    leader_card: float
    general_card: float
    stoxx: float
    mixed_set: float
    in_set: Annotated[list[list[float]], 2, LISTED_RANKS + 1]  # `part_of_set`, by Deck and rank
    # What those were worked out for. `assess` renews only the parts whose grounds have changed.
    rival_armies: Big
    army: Big
    alive: int
    forbidden: int
    round: int
    rounds_left: int
    sight: int  # an end that is so many rounds away changes nothing yet
    fee_level: float
    step: Step
    placed: Annotated[list[float], MAX_BORDER_DICE + 1]  # set by `weigh_placements`


@inlined
def assess(table: Table, me: Brain) -> None:
    player = table.players[me.seat]
    armies = all_armies(table) - player.army
    if (
        (armies != me.rival_armies)
        | (player.army != me.army)
        | (table.alive != me.alive)
        | me.is_drifting
    ):
        me.rival_armies, me.army = armies, player.army
        assess_armies(table, me)
    me.fees_per_turn = (table.city_fees - player.city_fees) * me.per_field
    me.reserve = me.weights.reserve * me.fees_per_turn


@apart
def assess_armies(table: Table, me: Brain) -> None:
    rivals, is_new = table.alive - 1, has_new_prospects(table, me)
    if is_new:
        assess_prospects(table, me)
    enemy_army = min((me.rival_armies + rivals - 1) // rivals, LARGEST_FORCE)
    if is_new | (enemy_army != me.enemy_army):
        me.enemy_army = enemy_army
        assess_garrisons(table, me)
    assess_pieces(table, me)


def has_new_prospects(table: Table, me: Brain) -> bool:
    if (table.alive != me.alive) | (table.players[me.seat].forbidden != me.forbidden):
        return True
    return me.is_drifting and (
        (rounds_in_sight(table, me) != me.rounds_left)
        | (table.fee_level != me.fee_level)
        | ((table.rules.victory == Victory.PORTFOLIO) & (table.round != me.round))
    )


def rounds_in_sight(table: Table, me: Brain) -> int:
    return min(rounds_to_go(table), me.sight)


def assess_garrisons(table: Table, me: Brain) -> None:
    capture = table.reference.capture[table.rules.attacks][me.enemy_army]
    visits = me.enemy_turns * me.per_field
    for corpz in range(table.reference.most_slots + 1):
        risk = me.weights.threat * capture[corpz]
        me.held[corpz] = 1 / (1 + 0.5 * visits * risk)
        me.paid[corpz] = (1 - risk) * me.held[corpz] * me.enemy_turns * (1 + me.rival_share)


def assess_pieces(table: Table, me: Brain) -> None:
    weights, player = me.weights, table.players[me.seat]
    scarcity = (1 + weights.last_corpz) / (1 + weights.last_corpz * player.army * (1 / FAIR_ARMY))
    me.corpz = max(weights.corpz_value * me.scale * scarcity, table.debt.corpz_sale * 1.0)
    me.mixed_set = table.market.mixed_set_corpz * me.corpz
    from_sets = me.mixed_set * (1 / STOXX_TYPES)
    in_sets = weights.stoxx_value * may(player, Mechanic.STOXX_SETS)
    me.stoxx = max(in_sets * from_sets, table.market.bank_pays * 1.0)


@apart
def assess_prospects(table: Table, me: Brain) -> None:
    """The part that changes only with who is left, the fees and a nearing end."""
    weights, rivals = me.weights, table.alive - 1
    me.alive, me.forbidden = table.alive, table.players[me.seat].forbidden
    me.per_field = 1 / table.size
    me.rival_share = weights.spite / rivals
    me.city_value = weights.city_value * (CITY_SHARE_AT_AUCTIONS if table.house.auction else 1.0)
    # Games last longer where it takes more fees to empty a purse.
    purse = (table.start.cash + table.bonus.cash) / max(table.reference.mean_fee, 1.0)
    turns = weights.horizon * max(0.5 * (1 + purse / USUAL_PURSE), 1.0)
    me.horizon = min(turns / table.alive, table.rules.round_cap * 0.5)
    me.round, me.sight = table.round, int(NEAR_END * me.horizon / LATE_PLANS) + 1
    me.rounds_left, me.fee_level = rounds_in_sight(table, me), table.fee_level
    me.scores = table.scores
    me.is_drifting = table.scores | table.ends_early | table.fees_vary
    if table.ends_early:
        plan_for_early_end(table, me)
    if table.rules.victory == Victory.PORTFOLIO:
        me.horizon = min(me.horizon, table.rules.portfolio_rounds - table.round + 0.5)
    me.enemy_turns = me.horizon * rivals
    visits = me.enemy_turns * me.per_field
    market_price = (table.events.dealer_pays + table.events.dealer_charges) * 0.5
    weighted = visits * (1 + me.rival_share)
    me.scale = (
        market_price * min(weighted, 1.0) + table.reference.fee_step * table.fee_level * weighted
    )
    assess_cards(table, me)


def assess_cards(table: Table, me: Brain) -> None:
    weights, player = me.weights, table.players[me.seat]
    me.leader_card = weights.leader_value * me.scale * may(player, Mechanic.LEADER_CARDS)
    me.general_card = weights.general_value * me.scale * may(player, Mechanic.GENERAL_CARDS)
    for rank in range(1, LISTED_RANKS + 1):
        me.in_set[Deck.LEADER][rank] = part_of_set(table, me.leader_card, rank)
        me.in_set[Deck.GENERAL][rank] = part_of_set(table, me.general_card, rank)


def part_of_set(table: Table, card: float, rank: int) -> float:
    """What the first, second ... Stoxx of a small set adds to it."""
    market = table.market
    return card * market.small_set_cards * (2 * rank - 1) / (market.small_set * market.small_set)


def plan_for_early_end(table: Table, me: Brain) -> None:
    left = LATE_PLANS * (me.rounds_left + 0.5)
    me.scores |= is_sudden_death(table) | (left < NEAR_END * me.horizon)
    me.horizon = min(me.horizon, left)


def cost(table: Table, me: Brain, amount: int) -> float:
    """What paying this hurts: more once it eats the reserve, forces sales, or puts the bot out."""
    cash = table.players[me.seat].cash
    from_reserve = min(max(me.reserve - (cash - amount), 0.0), amount * 1.0)
    pain = amount + me.weights.caution * from_reserve
    if amount > cash:
        pain += FORCED_SALE_LOSS * (amount - cash)
        if amount > most_cash(table, me.seat):
            pain *= 3
    return pain


def relief(table: Table, me: Brain, amount: int) -> float:
    """What receiving this is worth."""
    lacking = max(me.reserve - table.players[me.seat].cash, 0.0)
    return amount + me.weights.caution * min(lacking, amount * 1.0)


def spare_cash(table: Table, me: Brain) -> float:
    return max(table.players[me.seat].cash - me.reserve, 0.0)


def idle_cash(table: Table, me: Brain) -> float:
    """What is left beside the reserve and the price of every free ocean and influence."""
    return spare_cash(table, me) - table.holdings_price
