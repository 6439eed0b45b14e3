"""The `family` bot: people on their first evening.

A few habits make its main choices. They are chances and shares, so they mean the same on any
board. The heuristic answers the rest, and keeps it from being cheated in a trade.
"""

from wcsim.bots.habits import Habits
from wcsim.bots.heuristic.outlook import Brain
from wcsim.bots.heuristic.winning import NO_WIN, winning_answer
from wcsim.engine.asking import is_legal
from wcsim.engine.rules.debt import most_cash
from wcsim.engine.rules.war import strongest_neighbour
from wcsim.engine.state.choices import NO, NONE, PLACE_ONE, YES, Action, Deal, Reward, Topic, topics
from wcsim.engine.state.dice import below, fraction, happens
from wcsim.engine.state.table import LARGEST_FORCE, Table
from wcsim.native.primitives import call_address
from wcsim.native.records import Big, record

CARDS = topics(Topic.LEADER_CARD, Topic.BORDER_CARD, Topic.ATTACK_CARD, Topic.DEFENCE_CARD)
# Nobody names a price by accident, or spends money before the move without meaning to.
DELIBERATE = topics(
    *(Topic.PREPARE, Topic.TRADE_PARTNER, Topic.TRADE_TAKE, Topic.TRADE_GIVE, Topic.TRADE_MONEY),
    *(Topic.BRIBE, Topic.CRAPS_STAKE, Topic.CRAPS_RAISE),
)
# Bids lie within this share of the printed price. Whoever is short or not keen bids that much less.
BID_SPREAD = 0.3


@record
class FamilyBrain(Brain):
    habits: Habits
    # The C functions of the two bots that it leaves questions to.
    heuristic: Big
    random: Big


def family_bot(table: Table, me: FamilyBrain) -> int:
    topic, habits = table.question.topic, me.habits
    winner = winning_answer(table, me)
    if winner != NO_WIN:
        return winner
    if topic == Topic.BUY or topic == Topic.TAKE_OVER:
        return YES if happens(me.stream, habits.buys) else NO
    if topic == Topic.REACTIVATE_ON_RETURN or topic == Topic.REACTIVATE_ON_TAKEOVER:
        return NO if is_short(table, me, table.question.amount) else YES
    if topic == Topic.WAR:
        return YES if fights(table, me) else NO
    if topic == Topic.BID:
        return pick_bid(table, me)
    if topic == Topic.BONUS:
        return pick_reward(table, me)
    if topic == Topic.CITY_ACTION and is_legal(table, Action.ADD):
        return pick_city_action(table, me)
    if (CARDS >> topic) & 1 and not happens(me.stream, habits.remembers_cards):
        return NONE
    if (DELIBERATE >> topic) & 1 == 0 and happens(me.stream, habits.slips):
        return call_address(me.random, table, me)
    answer = call_address(me.heuristic, table, me)
    if topic == Topic.PREPARE:
        return pick_deal(table, me, answer)
    if topic == Topic.PLACEMENT:
        # A new city is never left empty on purpose.
        return max(answer, PLACE_ONE)
    return answer


def is_short(table: Table, me: FamilyBrain, after_paying: int) -> bool:
    return table.players[me.seat].cash - after_paying < me.habits.short_below * table.start.cash


def fights(table: Table, me: FamilyBrain) -> bool:
    """Whoever cannot pay the fee has nothing to lose."""
    city, force = table.board[table.question.field], table.players[me.seat].army
    if table.rules.civil_war:
        force = max(force, strongest_neighbour(table, me.seat, city))
    chance = table.reference.capture[table.rules.attacks][min(force, LARGEST_FORCE)][city.corpz]
    return chance >= me.habits.fights_from or most_cash(table, me.seat) < city.fee


def pick_bid(table: Table, me: FamilyBrain) -> int:
    """People go by the printed price, and nobody lets a card go for less than its mortgage sum."""
    field = table.board[table.question.field]
    mood = BID_SPREAD * (2 * fraction(me.stream) - 1)
    if is_short(table, me, field.price) or not happens(me.stream, me.habits.buys):
        mood -= BID_SPREAD
    return min(max(int(field.price * (1 + mood)), field.mortgage), table.question.count - 1)


def pick_reward(table: Table, me: FamilyBrain) -> int:
    """The cash when short, and otherwise any of the others."""
    question, has_cash = table.question, int(is_legal(table, Reward.CASH))
    if has_cash and is_short(table, me, 0):
        return Reward.CASH
    return question.options[has_cash + below(me.stream, question.count - has_cash)]


def pick_city_action(table: Table, me: FamilyBrain) -> int:
    if happens(me.stream, me.habits.builds):
        return Action.ADD
    action = call_address(me.heuristic, table, me)
    return Action.NOTHING if action == Action.ADD else action


def pick_deal(table: Table, me: FamilyBrain, advised: int) -> int:
    """It hands in sets, trades, and reactivates whatever leaves it enough cash.

    Mortgaging in advance and shopping at the bank are tricks for a later evening.
    """
    if Deal.MIXED_SET <= advised <= Deal.LARGE_SET or advised == Deal.TRADE:
        return advised
    player = table.players[me.seat]
    if player.bankrupt == 0:
        return Deal.DONE
    for index in range(player.property_count):
        field = table.board[player.properties[index]]
        if not field.active and not is_short(table, me, field.mortgage):
            return Deal.REACTIVATE
    return Deal.DONE
