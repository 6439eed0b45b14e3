"""From a question to the part of the heuristic that prices its answers.

Every topic is named here. One that is not stops the run, so that no new question gets the answer
to an old one.
"""

import math

from wcsim.bots.chance import random_bot
from wcsim.bots.heuristic.bidding import buying_gain, choose_bid
from wcsim.bots.heuristic.fighting import (
    attack_card_gain,
    best_war_gain,
    choose_attack_dice,
    defence_card_gain,
    war_gain,
)
from wcsim.bots.heuristic.finance import (
    choose_deal,
    mortgage_loss,
    reactivation_gain,
    return_gain,
    sale_loss,
)
from wcsim.bots.heuristic.garrisons import (
    action_gain,
    airlift_gain,
    border_card_gain,
    choose_placement,
    flyers_gain,
    migrant_gain,
    placement_worth,
    strike_gain,
    striker_cost,
)
from wcsim.bots.heuristic.market import (
    card_worth,
    choose_purchase,
    loss_of_one,
    purchase_gain,
)
from wcsim.bots.heuristic.news import censoring_gain, choose_bribe, choose_bribe_side
from wcsim.bots.heuristic.outlook import NEVER, WINS, Brain, assess, cost, relief, spare_cash
from wcsim.bots.heuristic.trades import follow_plan, offer_gain
from wcsim.bots.heuristic.travel import (
    choose_leader_move,
    crisis_fee_gain,
    cruise_worth,
    leader_move_worth,
    reward_worth,
    vacation_worth,
)
from wcsim.bots.heuristic.winning import NO_WIN, winning_answer
from wcsim.bots.heuristic.worth import corpz_cost, garrison_worth, takeover_gain
from wcsim.engine.asking import option
from wcsim.engine.rules.air import most_flyers
from wcsim.engine.state.choices import NO, NONE, Bet, Topic, topics
from wcsim.engine.state.dice import happens
from wcsim.engine.state.table import Table
from wcsim.native.primitives import FAILED, apart, inlined
from wcsim.scenario.model.words import Victory

# The worth of an answer to a question that is not named here.
UNKNOWN = math.inf

TRADE_TERMS = topics(Topic.TRADE_PARTNER, Topic.TRADE_TAKE, Topic.TRADE_GIVE, Topic.TRADE_MONEY)
# A random price would give away half of the bot's cash.
PRICES = TRADE_TERMS | topics(Topic.BRIBE, Topic.BID)
BETS = topics(Topic.CRAPS_SIDE, Topic.CRAPS_STAKE, Topic.CRAPS_RAISE)
YES_OR_NO = topics(
    *(Topic.ACCEPT_TRADE, Topic.USE_WILD, Topic.WAR, Topic.BUY, Topic.TAKE_OVER, Topic.CENSOR),
    *(Topic.PAY_CRISIS, Topic.PAY_NOBEL, Topic.BUY_ARMS),
    *(Topic.REACTIVATE_ON_RETURN, Topic.REACTIVATE_ON_TAKEOVER),
)


def heuristic_bot(table: Table, me: Brain) -> int:
    if (me.weights.mistakes > 0) | (table.rules.victory == Victory.BLOCK_PARTY):
        return slip_or_win(table, me)
    return usual_answer(table, me)


@apart
def slip_or_win(table: Table, me: Brain) -> int:
    """Or neither, and then the usual answer. `choose_deal` looks for a win itself."""
    topic = table.question.topic
    may_slip = me.weights.mistakes > 0 and (PRICES >> topic) & 1 == 0
    if may_slip and happens(me.stream, me.weights.mistakes):
        return random_bot(table, me)
    winner = NO_WIN if topic == Topic.PREPARE else winning_answer(table, me)
    return usual_answer(table, me) if winner == NO_WIN else winner


def usual_answer(table: Table, me: Brain) -> int:
    topic = table.question.topic
    if topic == Topic.PREPARE:
        return choose_deal(table, me)
    if topic == Topic.LEADER_CARD:
        return choose_leader_move(table, me)
    return follow_plan(table, me) if (TRADE_TERMS >> topic) & 1 else weighed_answer(table, me)


@apart
def weighed_answer(table: Table, me: Brain) -> int:
    topic = table.question.topic
    assess(table, me)
    if (YES_OR_NO >> topic) & 1:
        return choose_yes_or_no(table, me)
    if topic == Topic.BUY_STOXX:
        return choose_purchase(table, me)
    if topic == Topic.PLACEMENT:
        return choose_placement(table, me)
    if topic == Topic.ATTACK_DICE:
        return choose_attack_dice(table, me)
    if topic == Topic.BRIBE_SIDE:
        return choose_bribe_side(table, me)
    if topic == Topic.BRIBE:
        return choose_bribe(table, me)
    if topic == Topic.BID:
        return choose_bid(table, me)
    return choose_bet(table, me) if (BETS >> topic) & 1 else choose_by_worth(table, me)


def choose_yes_or_no(table: Table, me: Brain) -> int:
    gain = gain_of_yes(table, me)
    return FAILED if gain == UNKNOWN else int(gain > 0)


@apart
def choose_by_worth(table: Table, me: Brain) -> int:
    """The frequent topics are spelled out, so that the compiler makes a loop for each."""
    topic = table.question.topic
    if topic == Topic.CITY_ACTION:
        return best_answer(table, me, Topic.CITY_ACTION)
    if topic == Topic.BONUS:
        return best_answer(table, me, Topic.BONUS)
    if topic == Topic.RAISE_MONEY:
        return best_answer(table, me, Topic.RAISE_MONEY)
    if topic == Topic.SELL_CORPZ:
        return best_answer(table, me, Topic.SELL_CORPZ)
    if topic == Topic.MORTGAGE:
        return best_answer(table, me, Topic.MORTGAGE)
    if topic == Topic.BORDER_CARD:
        return best_answer(table, me, Topic.BORDER_CARD)
    return best_answer(table, me, topic)


@inlined
def best_answer(table: Table, me: Brain, topic: int) -> int:
    best, most = 0, NEVER
    for index in range(table.question.count):
        worth = usual_worth(table, me, topic, option(table, index))
        best, most = index if worth > most else best, max(most, worth)
    return FAILED if most == UNKNOWN else option(table, best)


@apart
def choose_bet(table: Table, me: Brain) -> int:
    """Not-pass beats the bank, and by far once a point is set: so bet little, then raise."""
    question, budget = table.question, int(me.weights.gambling * spare_cash(table, me))
    if question.topic == Topic.CRAPS_SIDE:
        return Bet.NOT_PASS if budget > 0 else NONE
    if question.topic == Topic.CRAPS_STAKE:
        return max(min(budget, question.count) // 10, 1)
    return min(budget, question.count - 1) if table.craps_stakes[me.seat] < 0 else 0


def answer_worth(table: Table, me: Brain, answer: int) -> float:
    """In b. Only the differences between the answers to one question mean anything."""
    if table.rules.victory == Victory.BLOCK_PARTY and answer == winning_answer(table, me):
        return WINS
    return usual_worth(table, me, table.question.topic, answer)


@inlined
def usual_worth(table: Table, me: Brain, topic: int, answer: int) -> float:
    if topic == Topic.LEADER_CARD:
        return leader_move_worth(table, me, answer)
    if topic == Topic.CITY_ACTION or topic == Topic.HQ_ACTION:
        return action_gain(table, me, answer)
    if topic == Topic.BONUS:
        return reward_worth(table, me, answer)
    if topic == Topic.PLACEMENT:
        return placement_worth(table, me, answer)
    if topic == Topic.BORDER_CARD:
        return border_card_gain(table, me, answer)
    if topic == Topic.ATTACK_CARD:
        return attack_card_gain(table, me, answer)
    if topic == Topic.DEFENCE_CARD:
        return defence_card_gain(table, me, answer)
    if topic == Topic.CRUISE:
        return cruise_worth(table, me, answer)
    if topic == Topic.VACATION:
        return vacation_worth(table, me, answer)
    if topic == Topic.AIR_CORPZ:
        return flyers_gain(table, me, answer)
    if topic == Topic.RAISE_MONEY:
        return -sale_loss(table, me, answer)
    if topic == Topic.SELL_CORPZ or topic == Topic.LOSE_CORPZ:
        return -corpz_cost(table, me, answer, 1)
    if topic == Topic.MORTGAGE:
        return -mortgage_loss(table, me, table.board[answer])
    if topic == Topic.SMALL_SET or topic == Topic.LARGE_SET:
        return card_worth(table, me, answer)
    if topic == Topic.BUY_STOXX:
        return purchase_gain(table, me, answer)
    if topic == Topic.SELL_STOXX:
        return -loss_of_one(table, me, me.seat, answer)
    if (YES_OR_NO >> topic) & 1:
        return 0.0 if answer == NO else gain_of_yes(table, me)
    return place_worth(table, me, answer)


def gain_of_yes(table: Table, me: Brain) -> float:
    topic, amount = table.question.topic, table.question.amount
    if topic == Topic.ACCEPT_TRADE:
        return offer_gain(table, me)
    if topic == Topic.USE_WILD:
        return NEVER
    field = table.board[table.question.field]
    if topic == Topic.WAR:
        return best_war_gain(table, me, field)
    if topic == Topic.BUY:
        return buying_gain(table, me, field)
    if topic == Topic.TAKE_OVER:
        return takeover_gain(table, me, field)
    if topic == Topic.REACTIVATE_ON_RETURN:
        return return_gain(table, me, field)
    if topic == Topic.REACTIVATE_ON_TAKEOVER:
        return reactivation_gain(table, me, field)
    if topic == Topic.CENSOR:
        return censoring_gain(table, me)
    if topic == Topic.PAY_CRISIS:
        return crisis_fee_gain(table, me)
    if topic == Topic.PAY_NOBEL:
        return table.events.nobel_corpz * me.corpz - cost(table, me, amount)
    if topic == Topic.BUY_ARMS:
        # Not to buy is to sell.
        return 2 * me.corpz - cost(table, me, amount) - relief(table, me, table.events.dealer_pays)
    return UNKNOWN


@apart
def place_worth(table: Table, me: Brain, place: int) -> float:
    """For the other questions whose answer is a position on the board, or the army."""
    question = table.question
    if question.topic == Topic.WAR_FORCE:
        return war_gain(table, me, table.board[question.field], place)
    if question.topic == Topic.MIGRANT:
        return migrant_gain(table, me, table.board[question.field], place, question.amount)
    field = table.board[place]
    if question.topic == Topic.REACTIVATE:
        return reactivation_gain(table, me, field)
    if question.topic == Topic.AIRLIFT_TARGET:
        flyers = most_flyers(table, me.seat, question.field)
        return airlift_gain(table, me, question.field, field, flyers)
    if question.topic == Topic.STRIKE_TARGET:
        return strike_gain(table, me, field, striker_cost(table, me, question.field))
    if question.topic == Topic.RAZE:
        razed = garrison_worth(me, field, field.corpz) - garrison_worth(me, field, 0)
        return -razed if field.owner == me.seat else razed
    return UNKNOWN
