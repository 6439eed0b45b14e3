"""Where to go: Leader cards, cruises, vacations, the crisis and the reward at field 0."""

from wcsim.bots.heuristic.fighting import fee_cost, war_gain
from wcsim.bots.heuristic.garrisons import addition_gain
from wcsim.bots.heuristic.outlook import Brain, cost, relief
from wcsim.bots.heuristic.worth import purchase_worth
from wcsim.engine.choices import ARMY, NOBODY, NONE, Deck, Mechanic, Reward
from wcsim.engine.influences import corpz_at_risk
from wcsim.engine.moving import number_card_for
from wcsim.engine.oceans import ocean_fee
from wcsim.engine.recording import may
from wcsim.engine.table import Field, Table
from wcsim.scenario.words import Kind

WILD_PREMIUM = 1.6


def landing_worth(table: Table, me: Brain, field: Field, arrival: int) -> float:
    player = table.players[me.seat]
    if field.kind > Kind.INFLUENCE:
        pays = field.kind == Kind.NOBEL_PRIZE and not player.buying
        return -1.0 * pays * table.events.nobel_fee
    if field.owner == NOBODY:
        if field.price > player.cash or (player.buying and field.kind != Kind.CITY):
            return 0.0
        return max(purchase_worth(table, me, field) - cost(table, me, field.price), 0.0)
    if not field.active or player.buying:
        return 0.0
    if field.owner == me.seat:
        if field.kind != Kind.CITY:
            return 0.0
        can_add = player.army > 0 and field.corpz < field.slots
        added = max(addition_gain(table, me, field), 0.0) if can_add else 0.0
        return added + field.stoxx_covered[field.corpz] * me.stoxx
    if field.kind == Kind.CITY:
        can_fight = player.army > 0 and may(player, Mechanic.WAR)
        fought = max(war_gain(table, me, field, ARMY), 0.0) if can_fight else 0.0
        return fought - fee_cost(table, me, field.fee)
    if field.kind == Kind.OCEAN:
        return -fee_cost(table, me, ocean_fee(table, field))
    converted = min(arrival / table.rules.move_die, 1.0) * corpz_at_risk(table, me.seat, field)
    return -converted * me.corpz * (1 + me.rival_share)


def step_worth(table: Table, me: Brain, start: int, steps: int) -> float:
    position = start + steps
    while position >= table.size:
        position -= table.size
    return landing_worth(table, me, table.board[position], steps)


def roll_worth(table: Table, me: Brain, start: int) -> float:
    total = 0.0
    for steps in range(1, table.rules.move_die + 1):
        total += step_worth(table, me, start, steps)
    return total / table.rules.move_die


def leader_move_worth(table: Table, me: Brain, steps: int) -> float:
    player = table.players[me.seat]
    if steps == NONE:
        return roll_worth(table, me, player.position)
    premium = WILD_PREMIUM if number_card_for(me, steps) == NONE else 1.0
    card = premium * me.leader_card * 3 / (2 + player.cards[Deck.LEADER])
    return step_worth(table, me, player.position, steps) - card


def reward_worth(table: Table, me: Brain, reward: int) -> float:
    """Cards are worth less to a full hand, and nothing once the pile is empty."""
    bonus = table.bonus
    if reward == Reward.CASH:
        return me.weights.cash_value * relief(table, me, bonus.cash)
    if reward == Reward.CORPZ:
        return bonus.corpz * me.corpz
    deck = Deck.LEADER if reward == Reward.LEADER_CARDS else Deck.GENERAL
    due = bonus.leader_cards if deck == Deck.LEADER else bonus.general_cards
    each = me.leader_card if deck == Deck.LEADER else me.general_card
    return min(due, pile_size(table, deck)) * each * 4 / (3 + table.players[me.seat].cards[deck])


def pile_size(table: Table, deck: int) -> int:
    size = table.reference.deck_size[deck]
    for seat in range(table.seats):
        size -= table.players[seat].cards[deck]
    return size


def progress_worth(table: Table, me: Brain, position: int) -> float:
    """How much of the next reward a player on this field has already earned."""
    return max(table.bonus.cash * 1.0, table.bonus.corpz * me.corpz) * position / table.size


def position_worth(table: Table, me: Brain, position: int) -> float:
    """Standing here, with the next move to come."""
    ahead = me.weights.positioning * roll_worth(table, me, position)
    return ahead + progress_worth(table, me, position)


def turn_worth(table: Table, me: Brain) -> float:
    """An average move. Late in the game it is a loss, and sitting still is better."""
    stride = (table.rules.move_die + 1) // 2
    own = table.players[me.seat].property_count * me.stoxx
    on_offer = table.for_sale * table.reference.fee_step
    chances = (own + on_offer) / table.size - me.fees_per_turn * (1 + me.rival_share)
    return progress_worth(table, me, stride) + me.weights.positioning * chances


def cruise_worth(table: Table, me: Brain, target: int) -> float:
    if target == NONE:
        return position_worth(table, me, table.players[me.seat].position) + turn_worth(table, me)
    ocean = table.board[target]
    fee = 0 if ocean.owner == me.seat else table.cruise_factor * ocean_fee(table, ocean)
    return position_worth(table, me, target) - fee_cost(table, me, fee)


def vacation_worth(table: Table, me: Brain, target: int) -> float:
    return position_worth(table, me, table.question.field if target == NONE else target)


def crisis_fee_gain(table: Table, me: Brain) -> float:
    return table.events.crisis_turns * turn_worth(table, me) - cost(
        table, me, table.question.amount
    )
