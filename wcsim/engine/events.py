"""What a replay tells. Nothing is logged in ordinary runs."""

from typing import Annotated

from wcsim.native.records import Big, record
from wcsim.scenario.words import Word

MAX_EVENTS = 20_000  # in one turn


class Event(Word):
    """Each entry has a seat, and may have a field and the two numbers named here."""

    ROLL = 0  # steps
    LEADER_CARD = 1  # steps, card
    CRUISE = 2
    MISS_TURN = 3
    BONUS = 4  # reward
    BONUS_FORFEIT = 5
    BUY = 6  # price
    DECLINE = 7  # price
    CANNOT_AFFORD = 8  # price
    TAKE_OVER = 9  # price, old owner
    PLACE = 10  # Corpz
    BORDER_DIE = 11  # roll, card
    WITHDRAW = 12
    AIRLIFT = 13  # Corpz, source
    AIR_STRIKE = 14  # Corpz, source
    STRIKE_RESULT = 15  # kills, losses
    MIGRATE = 16  # Corpz
    PAY = 17  # amount, creditor
    RECEIVE = 18  # amount
    WAR = 19  # force, source
    DUEL = 20  # attacker's die, defender's die
    GENERAL_CARD = 21  # card
    RETREAT = 22
    CONQUER = 23  # old owner
    WAR_LOST = 24
    INFLUENCE_ROLL = 25  # roll, arrival
    LOSE_CORPZ = 26  # Corpz
    GAIN_CORPZ = 27  # Corpz
    GAIN_STOXX = 28  # type
    STOXX_SOLD_OUT = 29  # type
    RETURN_STOXX = 30  # type, count
    DRAW_CARD = 31  # deck, card
    RETURN_CARD = 32  # deck, card
    MORTGAGE = 33
    REACTIVATE = 34
    LOAN = 35
    TRADE = 36  # money, partner
    TRADE_REFUSED = 37  # money, partner
    TRADE_STOXX = 38  # type, count taken (negative: given)
    VACATION = 39
    CRISIS = 40
    NEWS = 41  # card
    BRIBE = 42  # amount (negative: to print), censor
    CENSOR = 43
    BET = 44  # stake (negative: on not-pass)
    CRAPS_ROLL = 45  # sum
    DEBT = 46  # amount, creditor
    OUT = 47  # creditor
    INHERIT = 48
    WIN = 49  # ending, portfolio


@record
class Entry:
    event: int  # an Event
    seat: int
    field: int
    first: Big
    second: Big
    cash: Big  # the player's, afterwards
    army: Big


@record
class Log:
    count: Big  # may exceed MAX_EVENTS, and then the rest is missing
    entries: Annotated[list[Entry], MAX_EVENTS]
