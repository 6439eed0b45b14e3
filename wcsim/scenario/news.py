"""A News card as the engine plays it: a short list of steps."""

from pydantic import Field

from wcsim.scenario.limits import MAX_AMOUNT, MAX_NEWS_CARDS, MAX_NEWS_STEPS
from wcsim.scenario.settings import Model
from wcsim.scenario.words import Source, Word


class Effect(Word):
    CHANGE = 0  # `who` gains or loses `amount` of `thing`
    PAY = 1  # `who` pays `amount` to `to`
    PAY_HALF = 2  # `who` pays half their cash to `to`
    CRISIS = 3  # `who` goes into crisis
    RAZE = 4  # `who` picks a city, which loses all its Corpz
    SHARE_CASH = 5
    RETURN_STOXX = 6  # every Stoxx of type `thing` returns to the bank
    CRAPS = 7


class Who(Word):
    """Up to ROLLED_CITY these are properties, each standing for its owner; then players."""

    PROPERTY = 0
    REGION = 1
    OCEANS = 2
    BEST_CITIES = 3  # each player's most valuable city
    ROLLED_CITY = 4  # the field whose number is the sum of the border dice, if it is a city
    DRAWER = 5
    EVERYONE = 6
    RICHEST = 7
    POOREST = 8
    TWO_POOREST = 9
    LOWEST_ROLL = 10
    HIGHEST_ROLL = 11
    GROUP_A = 12
    GROUP_B = 13


# Only these can receive a payment, because each is one player at most.
SINGLE_TARGETS = (Who.PROPERTY, Who.DRAWER, Who.RICHEST, Who.POOREST)


class Thing(Word):
    """The Stoxx come first, with the numbers that they have in `Stoxx`."""

    GOLD = 0
    OIL = 1
    ARMS = 2
    TECH = 3
    BIO = 4
    CHEM = 5
    MONEY = 6
    CORPZ = 7
    LEADER = 8
    GENERAL = 9


class Target(Model):
    who: Who = Who.DRAWER
    name: str = ""  # of the property or region, spelt as on the board


class Step(Model):
    effect: Effect
    target: Target = Target()
    to: Target = Target()
    thing: Thing = Thing.MONEY
    amount: int = Field(0, ge=-MAX_AMOUNT, le=MAX_AMOUNT)
    otherwise: bool = False  # played only if the card's rolled field was no city


class NewsCard(Model):
    title: str
    steps: tuple[Step, ...] = Field(max_length=MAX_NEWS_STEPS)  # none: nothing happens
    count: int = Field(1, ge=0, le=MAX_NEWS_CARDS)
    source: Source = Source.DESIGNER
