"""A designer's own rule: when, if, effect.

Rules with the same trigger are played in their order, each checked after the one before it was
played. The effect is a News card's steps, with "the player it happened to" as `Who.DRAWER`. Turn
order within a step starts at that player. Media cannot censor a rule.

The only trigger that an effect can set off is GOES_OUT, through a debt. Those rules are played
after the rule or card at hand, once for each player who went out, so every chain ends.
"""

from typing import Annotated, Self

from pydantic import Field, model_validator

from wcsim.message import Message
from wcsim.scenario.model.labels import TIDY
from wcsim.scenario.model.limits import (
    MAX_AMOUNT,
    MAX_CONDITIONS,
    MAX_PLAYERS,
    MAX_SIDES,
    MIN_PLAYERS,
)
from wcsim.scenario.model.news import Effect, Place, Steps, Who
from wcsim.scenario.model.settings import Model
from wcsim.scenario.model.words import Word

# A smaller change of the fees may well be meant to pile up.
_STEEP_PERCENT = 50
# The parts of a rule that are never played.
LABELS = ("name", "text")
PLAYER_COUNTS = range(MIN_PLAYERS, MAX_PLAYERS + 1)


class Trigger(Word):
    """SETUP and EACH_ROUND happen to the table, and the others to one player.

    Under those two, a rule that is not `is_personal` is checked once and played once. One that is,
    is first checked for every player still in, each rolling their own dice. It is then played for
    those who met it, in seat order: whole for the first, and only its `is_personal` steps for the
    rest. So `+10b; everyone -20b` gives each player 10b once, and takes 20b once.
    """

    SETUP = 0  # once, after all is dealt and before EACH_ROUND; the round is 1
    EACH_ROUND = 1  # before the round's first turn, from round 1
    TURN_STARTS = 2  # before the deals; also in the buying round, but not for a missed turn
    PASSES_START = 3  # reaches or passes field 0 by a move; after the bonus, even a forfeited one
    LANDS_ON = 4  # by a move or cruise, after the field's own action; not in the buying round
    BUYS = 5  # a property from the bank, also at an auction; after placing Corpz
    DECLINES = 6  # a free property, with the cash in hand to buy it; before any auction
    PAYS_FEE = 7  # after paying a city's or an ocean's fee above 0, if still in the game
    CONQUERS = 8  # a city in a war; after placing Corpz
    LOSES_CITY = 9  # in a war, after CONQUERS, or by a takeover; not by going out
    GOES_OUT = 10  # after the player has left, unless that ended the game


EVERY_ROUND = (Trigger.EACH_ROUND, Trigger.TURN_STARTS)
FOR_THE_TABLE = (Trigger.SETUP, Trigger.EACH_ROUND)
# These happen at a field, so that a rule can be limited to a place.
AT_A_FIELD = tuple(each for each in Trigger if Trigger.LANDS_ON <= each <= Trigger.LOSES_CITY)
AFTER_A_MOVE = tuple(each for each in Trigger if Trigger.PASSES_START <= each <= Trigger.CONQUERS)


class Measure(Word):
    """What a condition looks at. From CASH on, it is the player's.

    A rank is 1 plus the number of players still in who are strictly ahead or, for a rank from the
    bottom, strictly behind. So players who tie share a rank.
    """

    ROUND = 0  # from 1
    PLAYERS_LEFT = 1
    PLAYERS_OUT = 2
    ROLL = 3  # one die, rolled anew for each condition
    CASH = 4
    ARMY = 5  # Corpz in the army, without garrisons
    CITIES = 6  # owned, bankrupt ones included
    PORTFOLIO = 7
    IN_CRISIS = 8  # 1 with turns still to miss, or else 0
    # The movement dice of the move just made. After a Leader card or a cruise, and for anybody
    # but the mover, no condition on it holds.
    MOVE_ROLL = 9
    CASH_RANK = 10  # 1 is the richest
    CASH_RANK_FROM_BOTTOM = 11  # 1 is the poorest
    PORTFOLIO_RANK = 12  # 1 leads
    PORTFOLIO_RANK_FROM_BOTTOM = 13


class Relation(Word):
    """How the measure must stand to the condition's number."""

    EQUAL = 0
    UNEQUAL = 1
    AT_LEAST = 2
    AT_MOST = 3
    ABOVE = 4
    BELOW = 5
    MULTIPLE_OF = 6  # only for the round: every third round is 3, 6, 9 ...


class Condition(Model):
    measure: Measure
    relation: Relation
    number: int = Field(ge=0, le=MAX_AMOUNT)
    sides: int = Field(default=0, ge=0, le=MAX_SIDES)  # of the ROLL's die; 0 for one movement die
    # Where the number depends on how many began: one for each of PLAYER_COUNTS, from `number` on.
    by_players: tuple[Annotated[int, Field(ge=0, le=MAX_AMOUNT)], ...] = ()

    def for_players(self, players: int) -> Self:
        if not self.by_players:
            return self
        number = self.by_players[PLAYER_COUNTS.index(players)]
        return self.model_copy(update={"number": number, "by_players": ()})

    @property
    def numbers(self) -> dict[int, int]:
        """`by_players` by count. Smaller tables share the first, and larger ones the last."""
        numbers = self.by_players
        steps = [n for n in range(1, len(numbers)) if numbers[n] != numbers[n - 1]]
        shown = range(steps[0] - 1, steps[-1] + 1) if steps else ()
        return {PLAYER_COUNTS[n]: numbers[n] for n in shown}

    @property
    def stays_true(self) -> bool:
        """Once it holds."""
        if self.measure == Measure.PLAYERS_LEFT:
            is_duel = self.relation == Relation.EQUAL and self.number == MIN_PLAYERS
            return self.relation in (Relation.AT_MOST, Relation.BELOW) or (
                is_duel and not self.by_players
            )
        grows = self.measure in (Measure.ROUND, Measure.PLAYERS_OUT)
        return grows and self.relation in (Relation.AT_LEAST, Relation.ABOVE)

    @property
    def is_personal(self) -> bool:
        return self.measure >= Measure.CASH

    def holds_for(self, value: int) -> bool:
        number = self.number
        return {
            Relation.EQUAL: value == number,
            Relation.UNEQUAL: value != number,
            Relation.AT_LEAST: value >= number,
            Relation.AT_MOST: value <= number,
            Relation.ABOVE: value > number,
            Relation.BELOW: value < number,
            Relation.MULTIPLE_OF: number > 0 and value % number == 0,
        }[self.relation]

    @model_validator(mode="after")
    def _checkable(self) -> Self:
        if self.sides and (self.measure != Measure.ROLL or self.sides < 2):
            raise ValueError(Message("cause.rule.die", most=MAX_SIDES))
        is_period = self.measure == Measure.ROUND and 0 not in (self.number, *self.by_players)
        if self.relation == Relation.MULTIPLE_OF and not is_period:
            raise ValueError(Message("cause.rule.every"))
        is_whole = len(self.by_players) == len(PLAYER_COUNTS) and self.by_players[0] == self.number
        if self.by_players and not (is_whole and self.numbers):
            raise ValueError(Message("cause.rule.number_for_each"))
        is_yes_or_no = self.relation == Relation.EQUAL and self.number <= 1 and not self.by_players
        if self.measure == Measure.IN_CRISIS and not is_yes_or_no:
            raise ValueError(Message("cause.rule.crisis"))
        return self


class HouseRule(Model):
    when: Trigger
    place: Place = Place()  # the field at which it happened must be one of these
    # All must hold. They are checked in order, and no die is rolled after one has failed.
    conditions: tuple[Condition, ...] = Field((), max_length=MAX_CONDITIONS)
    steps: Steps = Field(min_length=1)
    name: Annotated[str, TIDY] = ""
    text: Annotated[str, TIDY] = ""  # the designer's own wording

    @property
    def unnamed(self) -> Self:
        """Equal for two rules that play alike."""
        return self.model_copy(update=dict.fromkeys(LABELS, ""))

    @property
    def varies_by_players(self) -> bool:
        return any(each.by_players for each in self.conditions)

    def for_players(self, players: int) -> Self:
        conditions = tuple(each.for_players(players) for each in self.conditions)
        return self.model_copy(update={"conditions": conditions})

    def looks_at(self, *measures: Measure) -> bool:
        return any(each.measure in measures for each in self.conditions)

    @property
    def is_timed(self) -> bool:
        """Whether the passing of time sets it off."""
        return self.when in EVERY_ROUND or self.looks_at(Measure.ROUND)

    @property
    def is_timer(self) -> bool:
        """Whether an end that it brings comes by the round, or by dice rolled in every round."""
        by_dice = all(each.measure == Measure.ROLL for each in self.conditions)
        return self.looks_at(Measure.ROUND) or (self.when in EVERY_ROUND and by_dice)

    @property
    def is_personal(self) -> bool:
        """Whether it matters who the player is."""
        about_player = any(condition.is_personal for condition in self.conditions)
        return about_player or any(step.is_personal for step in self.steps)

    @property
    def needs_span(self) -> bool:
        """Whether it makes a steep and lasting change of the fees in round after round."""
        is_rare = any(
            each.measure in (Measure.ROUND, Measure.ROLL)
            and each.relation in (Relation.EQUAL, Relation.MULTIPLE_OF)
            for each in self.conditions
        )
        is_steep = any(
            x.effect == Effect.CHANGE_FEES and not x.rounds and abs(x.amount) >= _STEEP_PERCENT
            for x in self.steps
        )
        is_steep |= any(x.effect == Effect.SCALE_FEES for x in self.steps)
        return self.when in EVERY_ROUND and is_steep and not is_rare

    @model_validator(mode="after")
    def _playable(self) -> Self:
        if self.place != Place() and self.when not in AT_A_FIELD:
            raise ValueError(Message("cause.rule.no_field", trigger=self.when.word))
        measures = [condition.measure for condition in self.conditions]
        if Measure.MOVE_ROLL in measures and self.when not in AFTER_A_MOVE:
            raise ValueError(Message("cause.rule.not_rolled"))
        if self.when == Trigger.GOES_OUT:
            if any(condition.is_personal for condition in self.conditions):
                raise ValueError(Message("cause.rule.out_has_nothing"))
            if any(Who.DRAWER in step.parties for step in self.steps):
                raise ValueError(Message("cause.rule.out_gets_nothing"))
        return self
