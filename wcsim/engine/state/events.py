"""What a replay tells. Nothing is logged in ordinary runs."""

from typing import Annotated

from wcsim.native.records import Big, record
from wcsim.scenario.model.words import Word

MAX_EVENTS = 20_000  # in one turn


class Event(Word):
    """Each entry has a seat, and may have a field and the two numbers named here."""

    ROLL = 0  # steps
    LEADER_CARD = 1  # steps, card
    CRUISE = 2
    MISS_TURN = 3  # turns still to miss
    BUYING_ENDS = 4
    BONUS = 5  # reward, amount
    BONUS_FORFEIT = 6
    BUY = 7  # price
    DECLINE = 8  # price
    CANNOT_AFFORD = 9  # price
    TAKE_OVER = 10  # price, old owner
    DECLINE_TAKEOVER = 11  # price
    PLACE = 12  # Corpz
    BORDER_DIE = 13  # roll, card
    WITHDRAW = 14
    AIRLIFT = 15  # Corpz, source
    AIR_STRIKE = 16  # Corpz, source
    STRIKE_RESULT = 17  # kills, losses
    MIGRATE = 18  # source
    PAY = 19  # amount, creditor
    RECEIVE = 20  # amount
    WAR = 21  # force, source
    DUEL = 22  # attacker's die, defender's die
    ATTACK_RESULT = 23  # kills, losses
    GENERAL_CARD = 24  # card
    RETREAT = 25
    CONQUER = 26  # old owner
    WAR_LOST = 27
    INFLUENCE_ROLL = 28  # roll, arrival
    LOSE_CORPZ = 29  # Corpz
    GAIN_CORPZ = 30  # Corpz
    BUY_CORPZ = 31  # Corpz, price
    SELL_CORPZ = 32  # Corpz, proceeds
    GAIN_STOXX = 33  # type, count
    STOXX_SOLD_OUT = 34  # type, count
    RETURN_STOXX = 35  # type, count
    BUY_STOXX = 36  # type, price
    SELL_STOXX = 37  # type, price
    MIXED_SET = 38  # Corpz
    CONVERT_SET = 39  # type, count
    DRAW_CARD = 40  # deck, card
    RETURN_CARD = 41  # deck, card
    EMPTY_PILE = 42  # deck
    MORTGAGE = 43  # sum
    REACTIVATE = 44  # sum
    LOAN = 45  # amount
    TRADE_STOXX = 46  # type, count asked for (negative: offered)
    TRADE = 47  # money, partner
    TRADE_REFUSED = 48  # money, partner
    VACATION = 49
    CRISIS = 50  # turns to miss
    PAY_CRISIS = 51  # fee
    NEWS = 52  # card
    NEWS_ROLL = 53  # sum
    ROLLED_FIELD = 54  # sum
    RAZE = 55
    SHARE_CASH = 56  # change
    BRIBE = 57  # amount (negative: to print), censor
    CENSOR = 58
    PRINT = 59
    BET = 60  # stake (negative: on not-pass), stake before
    CRAPS_ROLL = 61  # sum
    CRAPS_RESULT = 62  # whether it passes
    DEBT = 63  # amount, creditor
    OUT = 64  # amount raised, creditor
    BANK_COVERS = 65  # amount
    INHERIT = 66
    BACK_ON_SALE = 67
    WIN = 68  # ending, portfolio
    FAULT = 69  # topic, answer
    NEWS_PERCENT = 70  # percent, cash that it comes to
    DEALT = 71  # price
    BID = 72  # amount
    AUCTION_WON = 73  # price
    AUCTION_FAILS = 74
    HAND_FULL = 75  # deck, limit
    JACKPOT = 76  # amount
    FEES_RISE = 77  # percent above the printed fees
    ENOUGH_OUT = 78  # players
    TIME_UP = 79
    RULE = 80  # rule, whether it is about this player
    RULE_ROLL = 81  # roll, rule
    FIELD_EFFECT = 82
    ALL_FEES = 83  # percent, rounds
    PLAYER_FEES = 84  # percent, rounds
    PROPERTY_FEES = 85  # percent, rounds
    FEE_CHANGE_ENDS = 86
    MOVED = 87
    GAME_ENDED = 88
    ALL_FEES_TIMES = 89  # factor
    PLAYER_FEES_TIMES = 90  # factor
    PROPERTY_FEES_TIMES = 91  # factor
    NAMED_WINNER = 92


@record
class Entry:
    event: int  # an Event
    seat: int
    field: int
    first: Big
    second: Big
    cash: Big  # the player's, afterwards
    army: Big
    owner: int  # the field's, afterwards
    corpz: int
    fee: int
    active: bool


@record
class Log:
    count: Big  # may exceed MAX_EVENTS, and then the rest is missing
    entries: Annotated[list[Entry], MAX_EVENTS]
