"""The questions that the engine asks, and the names of their answers."""

from enum import IntEnum

from wcsim.scenario.model.words import Word

NONE = -1  # no card, no field, no offer: decline
ARMY = -1  # as a place that Corpz come from; other places are cities, by position
NOBODY = -1  # as an owner; as a creditor, the bank
NO, YES = 0, 1
PLACE_ONE = 0
STOP = 0


class Topic(Word):
    PREPARE = 0
    SMALL_SET = 1
    LARGE_SET = 2
    BUY_STOXX = 3
    SELL_STOXX = 4
    SELL_CORPZ = 5
    MORTGAGE = 6
    REACTIVATE = 7
    TRADE_PARTNER = 8
    TRADE_TAKE = 9
    TRADE_GIVE = 10
    TRADE_MONEY = 11
    ACCEPT_TRADE = 12
    CRUISE = 13
    LEADER_CARD = 14
    USE_WILD = 15
    BONUS = 16
    BUY = 17
    TAKE_OVER = 18
    PLACEMENT = 19
    BORDER_CARD = 20
    CITY_ACTION = 21
    HQ_ACTION = 22
    AIRLIFT_TARGET = 23
    STRIKE_TARGET = 24
    AIR_CORPZ = 25
    MIGRANT = 26
    WAR = 27
    WAR_FORCE = 28
    ATTACK_DICE = 29
    ATTACK_CARD = 30
    DEFENCE_CARD = 31
    LOSE_CORPZ = 32
    VACATION = 33
    PAY_CRISIS = 34
    PAY_NOBEL = 35
    BUY_ARMS = 36
    BRIBE_SIDE = 37
    BRIBE = 38
    CENSOR = 39
    RAZE = 40
    CRAPS_SIDE = 41
    CRAPS_STAKE = 42
    CRAPS_RAISE = 43
    RAISE_MONEY = 44
    REACTIVATE_ON_RETURN = 45
    REACTIVATE_ON_TAKEOVER = 46
    BID = 47


def topics(*members: Topic) -> int:
    """A set of topics as bits, which machine code can test."""
    return sum(1 << topic for topic in members)


class Deal(IntEnum):
    """Answers to PREPARE and RAISE_MONEY."""

    DONE = 0
    MIXED_SET = 1
    SMALL_SET = 2
    LARGE_SET = 3
    BUY_STOXX = 4
    REACTIVATE = 5
    TRADE = 6
    SELL_STOXX = 7
    SELL_CORPZ = 8
    MORTGAGE = 9
    LOAN = 10


class Action(IntEnum):
    """Answers to CITY_ACTION and HQ_ACTION."""

    NOTHING = 0
    ADD = 1
    WITHDRAW = 2
    AIRLIFT = 3
    AIR_STRIKE = 4
    MIGRATE = 5


class Reward(IntEnum):
    """Answers to BONUS."""

    CASH = 0
    CORPZ = 1
    LEADER_CARDS = 2
    GENERAL_CARDS = 3


class Bribe(IntEnum):
    """Answers to BRIBE_SIDE, beside NONE."""

    TO_PRINT = 0
    TO_CENSOR = 1


class Bet(IntEnum):
    """Answers to CRAPS_SIDE, beside NONE."""

    NOT_PASS = 0
    PASS = 1


class Deck(IntEnum):
    LEADER = 0
    GENERAL = 1


class Crossing(Word):
    """Why Corpz cross a border."""

    PLACEMENT = 0
    AIRLIFT = 1
    AIR_STRIKE = 2
    MIGRATION = 3


class Mechanic(Word):
    """What a player can be forbidden, to measure its worth. The rewards are in `Reward`'s order."""

    BONUS_CASH = 0
    BONUS_CORPZ = 1
    BONUS_LEADER_CARDS = 2
    BONUS_GENERAL_CARDS = 3
    WAR = 4
    AIR_STRIKES = 5
    AIRLIFTS = 6
    LEADER_CARDS = 7
    GENERAL_CARDS = 8
    STOXX_SETS = 9
    TRADING = 10
    CITIES = 11
    OCEANS = 12
    INFLUENCES = 13
    CRUISES = 14
    CENSORSHIP = 15
    CIVIL_WAR = 16
    MIGRATION = 17
