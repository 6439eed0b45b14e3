"""Where to go: Leader cards, cruises, vacations, the crisis and the reward at field 0."""

from wcsim.bots.heuristic.blocks import block_worth, gift_loss, saving_worth
from wcsim.bots.heuristic.fighting import fee_cost
from wcsim.bots.heuristic.outlook import FORCED_SALE_LOSS, Brain, assess, cost, relief
from wcsim.bots.heuristic.worth import likely_garrison
from wcsim.engine.measuring.recording import may
from wcsim.engine.rules.moving import has_number_for, position_after
from wcsim.engine.state.choices import NOBODY, NONE, Deck, Mechanic, Reward
from wcsim.engine.state.table import LARGEST_FORCE, STRETCH, Field, Table, Track, stretch_ahead
from wcsim.native.primitives import apart, inlined, seldom
from wcsim.native.vectors import total, vectorised_floats
from wcsim.scenario.model.limits import MAX_PLAYERS
from wcsim.scenario.model.words import Kind

WILD_PREMIUM = 0.6


def visit_loss(table: Table, me: Brain, fee: int) -> float:
    """`fee_cost`, without looking whether the fee would put the bot out."""
    short = fee - table.players[me.seat].cash
    pain = me.weights.caution * min(max(short + me.reserve, 0.0), fee * 1.0)
    return fee * (1 + me.rival_share) + pain + FORCED_SALE_LOSS * max(short, 0)


@inlined
def landing_worth(table: Table, me: Brain, field: Field, steps: int) -> float:
    """Rougher than the choices that the bot would face there, since it is asked so often."""
    player = table.players[me.seat]
    if field.owner == NOBODY:
        can_buy = (field.kind <= Kind.INFLUENCE) & (field.price <= player.cash)
        return offer_worth(table, me, field) if can_buy else 0.0
    if player.buying:
        return 0.0
    if field.owner == me.seat:
        return return_worth(table, me, field)
    return hostile_worth(table, me, field, steps)


def rough_prize(table: Table, me: Brain, city: Field) -> float:
    """Owning it with its usual garrison, if the army has that many."""
    is_manned = likely_garrison(table, city, table.players[me.seat].army) == city.usual_garrison
    income = city.mean_fee * city.landing * me.paid[city.usual_garrison]
    prize = max(income - city.mean_garrison * me.corpz, 0.0) * is_manned
    return prize + block_worth(table, me, me.seat, city) if table.blocks_count else prize


def offer_worth(table: Table, me: Brain, field: Field) -> float:
    """Landing on a property that the bot can buy."""
    is_bargain = (field.kind != Kind.CITY) & (not table.players[me.seat].buying)
    gain = me.city_value * rough_prize(table, me, field) - field.price
    return max(gain, 0.0) + me.weights.bargains * field.price * is_bargain


def return_worth(table: Table, me: Brain, field: Field) -> float:
    """Landing on its own: one more Corpz, and the Stoxx."""
    more = min(field.corpz + min(table.players[me.seat].army, 1), field.slots)
    raised = field.fees[more] * me.paid[more] - field.fee * me.paid[field.corpz]
    stoxx = field.stoxx_covered[field.corpz] * me.stoxx
    return me.weights.homing * (max(raised * field.landing - me.corpz, 0.0) + stoxx) * field.active


@inlined
def hostile_worth(table: Table, me: Brain, field: Field, steps: int) -> float:
    """Landing on a rival's: the fee or a war, and what an influence converts."""
    player, odds, attacks = table.players[me.seat], table.reference, table.rules.attacks
    loss = visit_loss(table, me, field.fee)
    if table.blocks_count:
        loss += gift_loss(table, field.owner, field.fee)
    can_fight = may(player, Mechanic.WAR) & (field.kind == Kind.CITY) & field.active
    force = min(player.army, LARGEST_FORCE) * can_fight
    stake = loss + me.weights.aggression * rough_prize(table, me, field)
    won = odds.capture[attacks][force][field.corpz] * stake
    worth = max(won - odds.losses[attacks][force][field.corpz] * me.corpz, 0.0) - loss
    if field.converts > 0:
        beaten = steps if table.house.move_dice == 1 else odds.ways_up_to[steps]
        worth -= field.converts * beaten * me.corpz * (1 + me.rival_share) / table.throws
    return worth


def windfall(table: Table, me: Brain, position: int) -> int:
    """What house rules give or take on this field, the jackpot included."""
    pot = table.pot * (table.board[position].kind == Kind.VACATION)
    return (table.reference.windfall[position] + pot) * (not table.players[me.seat].buying)


@apart
def roll_worth(table: Table, me: Brain, start: int) -> float:
    """The mean of a roll from this field: its fees, the bot's own Stoxx, and windfalls."""
    player = table.players[me.seat]
    if player.buying:
        return 0.0
    seat, cash = 1.0 * me.seat, 1.0 * player.cash
    spare = 1.0 * max(player.cash - int(me.reserve), 0)
    fees, from_reserve, beyond_cash, stoxx = sums_ahead(table.track, start, 0, seat, spare, cash)
    moved = STRETCH
    while moved < table.longest_move:
        more = sums_ahead(table.track, (start + moved) % table.size, moved, seat, spare, cash)
        fees, from_reserve = fees + more[0], from_reserve + more[1]
        beyond_cash, stoxx = beyond_cash + more[2], stoxx + more[3]
        moved += STRETCH
    loss = (
        fees * (1 + me.rival_share)
        + me.weights.caution * from_reserve
        + FORCED_SALE_LOSS * beyond_cash
    )
    worth = (me.weights.homing * stoxx * me.stoxx - me.weights.dread * loss) / table.throws
    return worth + windfall_ahead(table, me, start) if table.has_windfalls else worth


@vectorised_floats
def sums_ahead(
    track: Track, start: int, moved: int, seat: float, spare: float, cash: float
) -> tuple[float, float, float, float]:
    """Over the throws: the fees, their parts beyond `spare` and beyond the cash, and the Stoxx."""
    ways, owner, fee, stoxx = stretch_ahead(track, start, moved, "owner", "fee", "stoxx")
    own = ways * (owner == seat)
    others = ways - own
    return (
        total(others * fee),
        total(others * (fee - spare).clip(0)),
        total(others * (fee - cash).clip(0)),
        total(own * stoxx),
    )


@seldom
def windfall_ahead(table: Table, me: Brain, start: int) -> float:
    gained = 0.0
    for steps in range(1, table.longest_move + 1):
        gained += (
            1.0 * table.reference.ways[steps] * windfall(table, me, (start + steps) % table.size)
        )
    return gained / table.throws


@apart
def leader_move_worth(table: Table, me: Brain, steps: int) -> float:
    if steps == NONE:
        return roll_worth(table, me, table.players[me.seat].position)
    return card_move_worth(table, me, steps, leader_card_cost(table, me))


def leader_card_cost(table: Table, me: Brain) -> float:
    """A card is cheaper in a full hand."""
    return me.leader_card * 3 / (2 + table.players[me.seat].cards[Deck.LEADER])


@inlined
def card_move_worth(table: Table, me: Brain, steps: int, card: float) -> float:
    position = position_after(table, table.players[me.seat].position, steps)
    card *= 1 + WILD_PREMIUM * (not has_number_for(me, steps))
    worth = landing_worth(table, me, table.board[position], steps) - card
    return worth + windfall(table, me, position) if table.has_windfalls else worth


@apart
def choose_leader_move(table: Table, me: Brain) -> int:
    assess(table, me)
    question, card = table.question, leader_card_cost(table, me)
    best, most = NONE, roll_worth(table, me, question.field)
    for index in range(1, question.count):
        worth = card_move_worth(table, me, question.options[index], card)
        best = question.options[index] if worth > most else best
        most = max(most, worth)
    return best


@inlined
def reward_worth(table: Table, me: Brain, reward: int) -> float:
    """Cards are worth less to a full hand, and nothing if they cannot be drawn."""
    bonus = table.bonus
    if reward == Reward.CASH:
        return me.weights.cash_value * (
            relief(table, me, bonus.cash) + saving_worth(table, me, bonus.cash)
        )
    if reward == Reward.CORPZ:
        return bonus.corpz * me.corpz
    deck = Deck.LEADER if reward == Reward.LEADER_CARDS else Deck.GENERAL
    due = bonus.leader_cards if deck == Deck.LEADER else bonus.general_cards
    each = me.leader_card if deck == Deck.LEADER else me.general_card
    return (
        min(due, drawable(table, me, deck))
        * each
        * me.weights.card_rewards
        * 4
        / (3 + table.players[me.seat].cards[deck])
    )


def drawable(table: Table, me: Brain, deck: int) -> int:
    """How many cards the pile has, and the bot's hand has room for."""
    size = table.reference.deck_size[deck]
    for seat in range(MAX_PLAYERS):
        size -= table.players[seat].cards[deck]
    return min(size, table.hand_limit - table.players[me.seat].cards[deck])


def progress_worth(table: Table, me: Brain, position: int) -> float:
    """How much of the next reward a player on this field has already earned."""
    return max(table.bonus.cash * 1.0, table.bonus.corpz * me.corpz) * position / table.size


def position_worth(table: Table, me: Brain, position: int) -> float:
    """Standing here, with the next move to come."""
    return me.weights.positioning * roll_worth(table, me, position) + progress_worth(
        table, me, position
    )


def turn_worth(table: Table, me: Brain) -> float:
    """An average move. Late in the game it is a loss, and sitting still is better."""
    stride = (table.longest_move + table.house.move_dice) // 2
    own = table.players[me.seat].property_count * me.stoxx
    on_offer = table.for_sale * table.reference.fee_step
    fees = me.weights.patience * me.fees_per_turn * (1 + me.rival_share)
    return progress_worth(table, me, stride) + (own + on_offer) / table.size - fees


@apart
def cruise_worth(table: Table, me: Brain, target: int) -> float:
    if target == NONE:
        return position_worth(table, me, table.players[me.seat].position) + turn_worth(table, me)
    ocean = table.board[target]
    fee = 0 if ocean.owner == me.seat else table.cruise_factor * ocean.fee
    loss = fee_cost(table, me, fee) + gift_loss(table, ocean.owner, fee)
    return position_worth(table, me, target) - loss


@apart
def vacation_worth(table: Table, me: Brain, target: int) -> float:
    return position_worth(table, me, table.question.field if target == NONE else target)


def crisis_fee_gain(table: Table, me: Brain) -> float:
    return table.events.crisis_turns * turn_worth(table, me) - cost(
        table, me, table.question.amount
    )
