"""What is learned, and the notes from which it is learned."""

from typing import Annotated

from wcsim.bots.heuristic.outlook import Brain
from wcsim.engine.state.choices import Topic
from wcsim.engine.state.table import SIZES
from wcsim.native.records import REF, Single, Small, record
from wcsim.scenario.model.limits import MAX_FIELDS, MAX_PLAYERS

# Trades, bribes, bets and the exact choice of dice stay with the heuristic.
LEARNED_TOPICS = (
    *(Topic.PREPARE, Topic.SELL_CORPZ, Topic.MORTGAGE, Topic.REACTIVATE, Topic.RAISE_MONEY),
    *(Topic.CRUISE, Topic.LEADER_CARD, Topic.VACATION, Topic.BONUS),
    *(Topic.BUY, Topic.TAKE_OVER, Topic.PLACEMENT, Topic.BORDER_CARD, Topic.CITY_ACTION),
    *(Topic.HQ_ACTION, Topic.AIRLIFT_TARGET, Topic.STRIKE_TARGET, Topic.AIR_CORPZ),
    *(Topic.WAR, Topic.ATTACK_CARD, Topic.DEFENCE_CARD),
    *(Topic.LOSE_CORPZ, Topic.PAY_CRISIS, Topic.PAY_NOBEL, Topic.BUY_ARMS),
    *(Topic.REACTIVATE_ON_RETURN, Topic.REACTIVATE_ON_TAKEOVER),
)
ADVISERS = len(LEARNED_TOPICS)

PLAYER_INPUTS, FIELD_INPUTS, ANSWER_INPUTS = 48, 24, 4
SCORE_UNITS, ADVICE_UNITS = 32, 16
ANSWER_KINDS = 12
BANKRUPT = SIZES  # beside a property's garrisons

AboutPlayer = Annotated[list[Single], PLAYER_INPUTS]
AboutField = Annotated[list[Single], FIELD_INPUTS]
AboutAnswer = Annotated[list[Single], ANSWER_INPUTS]
ScoreUnits = Annotated[list[Single], SCORE_UNITS]
AdviceUnits = Annotated[list[Single], ADVICE_UNITS]
Chances = Annotated[list[float], MAX_PLAYERS]


@record
class Scorer:
    """The win-chance model: a score for each player, from one layer of rectified units."""

    player: Annotated[list[list[Single]], PLAYER_INPUTS, SCORE_UNITS]
    bias: ScoreUnits
    output: ScoreUnits


@record
class Adviser:
    """For one topic: what to add to each answer's worth, from one layer of rectified units."""

    player: Annotated[list[list[Single]], PLAYER_INPUTS, ADVICE_UNITS]
    field: Annotated[list[list[Single]], FIELD_INPUTS, ADVICE_UNITS]
    answer: Annotated[list[list[Single]], ANSWER_INPUTS, ADVICE_UNITS]
    bias: AdviceUnits
    output: Annotated[list[list[Single]], ANSWER_KINDS, ADVICE_UNITS]


@record
class FieldWeights:
    """What one field of the board adds to the units."""

    standing_on: ScoreUnits
    owning: Annotated[list[list[Single]], SIZES + 1, SCORE_UNITS]
    asked_about: Annotated[list[list[Single]], ADVISERS, ADVICE_UNITS]


@record
class Weights:
    scorer: Scorer
    advisers: Annotated[list[Adviser], ADVISERS]
    fields: Annotated[list[FieldWeights], MAX_FIELDS]  # last, so that the unused ones are the tail


@record
class Scales:
    """Each input's mean, and 1 over its spread, on this board. So no input needs a unit."""

    player_centres: AboutPlayer
    player_factors: AboutPlayer
    field_centres: Annotated[list[list[Single]], ADVISERS, FIELD_INPUTS]
    field_factors: Annotated[list[list[Single]], ADVISERS, FIELD_INPUTS]


@record
class Network:
    scales: Scales
    weights: Weights


@record
class Scored:
    """One player's way through the win-chance model."""

    inputs: AboutPlayer
    units: ScoreUnits
    alive: bool
    position: int
    property_count: int
    properties: Annotated[list[Small], MAX_FIELDS]
    sizes: Annotated[list[Small], MAX_FIELDS]


@record
class Position:
    chances: Chances
    players: Annotated[list[Scored], MAX_PLAYERS]


@record
class Weighed:
    """One answer's way through an adviser."""

    answer: int
    kind: int
    field: int  # the one that this answer leads to, or NONE
    worth: float  # by the heuristic
    leaning: float  # the logarithm of its odds
    chance: float
    about_field: AboutField
    about_answer: AboutAnswer
    units: AdviceUnits


@record
class Decision:
    seat: int
    adviser: int
    turn: int  # within the notes
    field: int  # the one that all answers are about, or NONE
    first: int  # its answers in the notes
    count: int
    chosen: int
    about_player: AboutPlayer
    about_field: AboutField
    units: AdviceUnits


NOTED_DECISIONS, NOTED_ANSWERS = 1024, 4096


@record
class Notes:
    """In play, one decision is written over and over. In practice they add up."""

    temperature: float  # how freely answers are drawn by lot; at 0 the best is taken
    turn: int
    decision_count: int
    answer_count: int
    in_region: Annotated[list[Small], MAX_FIELDS]
    position: Position
    decisions: Annotated[list[Decision], NOTED_DECISIONS]
    answers: Annotated[list[Weighed], NOTED_ANSWERS]


@record
class Learner(Brain):
    network: Annotated[Network, REF]
    notes: Annotated[Notes, REF]
    practises: bool
    deals: int  # a bit for each Deal made in this round
    dealt_in: int
