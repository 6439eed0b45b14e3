"""What a News card, a house rule or a field does, as the engine plays it: a list of steps."""

from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from wcsim.message import Message
from wcsim.scenario.model.labels import TIDY
from wcsim.scenario.model.limits import (
    MAX_AMOUNT,
    MAX_FEE_FACTOR,
    MAX_FEE_PERCENT,
    MAX_FIELDS,
    MAX_NEWS_CARDS,
    MAX_NEWS_STEPS,
    MAX_PIECES,
    MAX_ROUNDS,
    MAX_TEXT_LENGTH,
)
from wcsim.scenario.model.settings import Model
from wcsim.scenario.model.words import STOXX_TYPES, Kind, Source, Word


class Effect(Word):
    CHANGE = 0  # `who` gains or loses `amount` of `thing`
    PAY = 1  # `who` pays `amount` to `to`
    PAY_HALF = 2  # `who` pays half their cash to `to`
    CRISIS = 3  # `who` goes into crisis
    RAZE = 4  # `who` picks a city, which loses all its Corpz
    SHARE_CASH = 5
    RETURN_STOXX = 6  # every Stoxx of type `thing` returns to the bank
    CRAPS = 7
    CHANGE_PERCENT = 8  # `who` gains or loses `amount` percent of what they hold of `thing`
    PAY_PERCENT = 9  # `who` pays `amount` percent of their cash to `to`
    # Fees change by `amount` percent, for good or for `rounds`. The change lies on the whole table
    # if `who` is EVERYONE, on each named property whoever owns it, or else on each player meant,
    # for whatever they own when a fee is due. The changes for good that apply to a fee add up, to
    # between -100 and MAX_FEE_PERCENT. Each timed one then multiplies the result, rounded down.
    # The table, a property and a player each hold one timed change; a new one replaces it. It ends
    # `rounds` rounds later, before the turn of the seat in whose turn it began, or before the
    # round if it began between rounds. A city's value in a portfolio stays as it is.
    CHANGE_FEES = 10
    # A moved Leader is only put down: the field does nothing, passing field 0 earns no bonus and
    # does not end the buying round, and no rule is set off. A Leader in crisis is not moved.
    MOVE_BY = 11  # `who` moves `amount` fields ahead, or back if it is negative
    MOVE_TO = 12  # `who` moves ahead to the next field of `place`, a whole lap at most
    END_GAME = 13  # at once, after the debts of earlier steps; the highest portfolio wins
    # From now on, fees are `amount` times what they would be. It lies where CHANGE_FEES does, and
    # replaces the factor that lay there, so it never piles up.
    SCALE_FEES = 14
    WIN = 15  # `who` wins at once, if still in


FEE_EFFECTS = (Effect.CHANGE_FEES, Effect.SCALE_FEES)
FINAL_EFFECTS = (Effect.END_GAME, Effect.WIN)


# The parts of a step that each effect reads. The others keep their defaults.
PARTS_USED = {
    Effect.CHANGE: ("target", "thing", "amount"),
    Effect.PAY: ("target", "to", "amount"),
    Effect.PAY_HALF: ("target", "to"),
    Effect.CRISIS: ("target",),
    Effect.RAZE: ("target",),
    Effect.SHARE_CASH: (),
    Effect.RETURN_STOXX: ("thing",),
    Effect.CRAPS: (),
    Effect.CHANGE_PERCENT: ("target", "thing", "amount"),
    Effect.PAY_PERCENT: ("target", "to", "amount"),
    Effect.CHANGE_FEES: ("target", "amount", "rounds"),
    Effect.MOVE_BY: ("target", "amount"),
    Effect.MOVE_TO: ("target", "place"),
    Effect.END_GAME: (),
    Effect.SCALE_FEES: ("target", "amount"),
    Effect.WIN: ("target",),
}
# Any other effect happens once for each property that its target names.
_FOR_PLAYERS_ONLY = (Effect.CRISIS, Effect.RAZE, Effect.MOVE_BY, Effect.MOVE_TO)


class Who(Word):
    """Up to ROLLED_CITY these are properties, each standing for its owner; then players.

    From RICHEST to HIGHEST_ROLL, a card picks at the first step that names them, and keeps to that.
    """

    PROPERTY = 0
    REGION = 1
    OCEANS = 2
    BEST_CITIES = 3  # each player's most valuable city
    ROLLED_CITY = 4  # the field whose number is the sum of the border dice, if it is a city
    DRAWER = 5  # the player it happened to: who drew the card, or set off the rule or field
    EVERYONE = 6
    RICHEST = 7
    POOREST = 8
    TWO_POOREST = 9
    LEADING = 10  # by portfolio
    LAST = 11
    LOWEST_ROLL = 12
    HIGHEST_ROLL = 13
    GROUP_A = 14
    GROUP_B = 15
    OTHERS = 16  # everyone but the drawer


# Only these can receive a payment, because each is one player at most.
SINGLE_TARGETS = (Who.PROPERTY, Who.DRAWER, Who.RICHEST, Who.POOREST, Who.LEADING, Who.LAST)
ONE_PICKED = (Who.RICHEST, Who.POOREST, Who.LEADING, Who.LAST, Who.LOWEST_ROLL, Who.HIGHEST_ROLL)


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

    @property
    def is_player(self) -> bool:
        return self.who > Who.ROLLED_CITY

    @model_validator(mode="after")
    def _named_if_needed(self) -> Self:
        if bool(self.name) != (self.who in (Who.PROPERTY, Who.REGION)):
            raise ValueError(Message("cause.card.needs_name"))
        return self


class Place(Model):
    """Some fields of the board, given in one of four ways, or else all. See `BoardField.is_at`."""

    kind: Kind | None = None
    region: str = ""
    name: str = ""  # fields that are no properties may share one
    position: int | None = Field(default=None, ge=0, lt=MAX_FIELDS)

    @model_validator(mode="after")
    def _given_once(self) -> Self:
        if sum(value not in (None, "") for _, value in self) > 1:
            raise ValueError(Message("cause.card.one_place"))
        return self


class Step(Model):
    effect: Effect
    target: Target = Target()
    to: Target = Target()
    thing: Thing = Thing.MONEY
    amount: int = Field(0, ge=-MAX_AMOUNT, le=MAX_AMOUNT)
    otherwise: bool = False  # played only if the card's rolled field was no city
    rounds: int = Field(default=0, ge=0, le=MAX_ROUNDS)  # 0: for good
    place: Place = Place()

    @property
    def parties(self) -> list[Who]:
        used = PARTS_USED[self.effect]
        return [getattr(self, part).who for part in ("target", "to") if part in used]

    @property
    def is_personal(self) -> bool:
        """Whether it matters who the drawer is."""
        return Who.DRAWER in self.parties or Who.OTHERS in self.parties

    @model_validator(mode="after")
    def _playable(self) -> Self:
        for part in ("target", "to", "thing", "amount", "rounds", "place"):
            is_set = getattr(self, part) != Step.model_fields[part].default
            if is_set and part not in PARTS_USED[self.effect]:
                raise ValueError(
                    Message("cause.card.unused_part", effect=self.effect.word, part=part)
                )
        if self.to.who not in SINGLE_TARGETS:
            raise ValueError(Message("cause.card.payable"))
        if self.effect in (Effect.PAY, Effect.PAY_PERCENT) and self.amount < 0:
            raise ValueError(Message("cause.card.negative"))
        if self.effect in (Effect.CHANGE_PERCENT, Effect.PAY_PERCENT) and abs(self.amount) > 100:
            raise ValueError(Message("cause.card.over_whole", amount=abs(self.amount)))
        if self.effect == Effect.PAY_PERCENT and self.amount == 50:
            raise ValueError(Message("cause.card.pay_half"))
        if self.effect in _FOR_PLAYERS_ONLY and not self.target.is_player:
            word = self.effect.word.partition("_")[0]
            raise ValueError(Message("cause.card.players_only", word=word))
        if self.effect == Effect.WIN and self.target.who not in (Who.DRAWER, *ONE_PICKED):
            raise ValueError(Message("cause.card.one_winner"))
        if self.effect == Effect.RETURN_STOXX and self.thing >= STOXX_TYPES:
            raise ValueError(Message("cause.card.return_stoxx"))
        if self.thing != Thing.MONEY and abs(self.amount) > MAX_PIECES:
            raise ValueError(
                Message("cause.card.many_pieces", amount=abs(self.amount), most=MAX_PIECES)
            )
        return self

    @model_validator(mode="after")
    def _fees_and_moves_in_range(self) -> Self:
        if self.effect in FEE_EFFECTS and self.target.who in (Who.BEST_CITIES, Who.ROLLED_CITY):
            raise ValueError(Message("cause.card.whose_fees"))
        if self.effect == Effect.CHANGE_FEES and not -100 <= self.amount <= MAX_FEE_PERCENT:
            raise ValueError(Message("cause.card.fee_range", most=MAX_FEE_PERCENT))
        if self.effect == Effect.SCALE_FEES and not 1 <= self.amount <= MAX_FEE_FACTOR:
            raise ValueError(Message("cause.card.factor_range", most=MAX_FEE_FACTOR))
        if self.effect == Effect.MOVE_BY and not 0 < abs(self.amount) <= MAX_FIELDS:
            raise ValueError(Message("cause.card.move_range", most=MAX_FIELDS))
        if self.effect == Effect.MOVE_TO and self.place == Place():
            raise ValueError(Message("cause.card.move_where"))
        return self


def _otherwise_follows_a_roll(steps: tuple[Step, ...]) -> tuple[Step, ...]:
    rolled = False
    for step in steps:
        if step.otherwise and not rolled:
            raise ValueError(Message("cause.card.otherwise"))
        rolled = rolled or step.target.who == Who.ROLLED_CITY
    return steps


Steps = Annotated[
    tuple[Step, ...], Field(max_length=MAX_NEWS_STEPS), AfterValidator(_otherwise_follows_a_roll)
]


class NewsCard(Model):
    title: Annotated[str, Field(min_length=1, max_length=MAX_TEXT_LENGTH), TIDY]
    steps: Steps  # none: nothing happens
    count: int = Field(1, ge=0, le=MAX_NEWS_CARDS)
    source: Source = Source.DESIGNER
