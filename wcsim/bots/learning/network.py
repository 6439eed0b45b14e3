"""What is learned, and the notes from which it is learned.

Vectors come first, and each record is a multiple of 64 bytes, so that all vectors are aligned.
"""

from typing import Annotated

from wcsim.bots.heuristic.outlook import Brain
from wcsim.engine.state.choices import Topic
from wcsim.engine.state.table import SIZES, FieldBits
from wcsim.native.records import REF, Big, Single, Small, record
from wcsim.scenario.model.limits import MAX_FIELDS, MAX_PLAYERS

# Trades, bribes, bets and the exact choice of dice stay with the heuristic.
LEARNED_TOPICS = (
    *(Topic.PREPARE, Topic.SELL_CORPZ, Topic.MORTGAGE, Topic.REACTIVATE, Topic.RAISE_MONEY),
    *(Topic.CRUISE, Topic.LEADER_CARD, Topic.VACATION, Topic.BONUS),
    *(Topic.BUY, Topic.TAKE_OVER, Topic.PLACEMENT, Topic.BORDER_CARD, Topic.CITY_ACTION),
    *(Topic.HQ_ACTION, Topic.AIRLIFT_TARGET, Topic.STRIKE_TARGET, Topic.AIR_CORPZ),
    *(Topic.WAR, Topic.ATTACK_CARD, Topic.DEFENCE_CARD),
    *(Topic.LOSE_CORPZ, Topic.PAY_CRISIS, Topic.PAY_NOBEL, Topic.BUY_ARMS),
    *(Topic.REACTIVATE_ON_RETURN, Topic.REACTIVATE_ON_TAKEOVER, Topic.BID),
)
ADVISERS = len(LEARNED_TOPICS)

PLAYER_INPUTS, FIELD_INPUTS, ANSWER_INPUTS = 48, 24, 4
SCORE_UNITS, ADVICE_UNITS = 32, 16
ANSWER_KINDS = 12
MARGINS = 8  # grades of how far the heuristic's best answer leads its second best
BANKRUPT = SIZES  # beside a property's garrisons

AboutPlayer = Annotated[list[Single], PLAYER_INPUTS]
AboutField = Annotated[list[Single], FIELD_INPUTS]
AboutAnswer = Annotated[list[Single], ANSWER_INPUTS]
ScoreUnits = Annotated[list[Single], SCORE_UNITS]
AdviceUnits = Annotated[list[Single], ADVICE_UNITS]
ByMargin = Annotated[list[list[list[int]]], ADVISERS, ANSWER_KINDS, MARGINS]
Chances = Annotated[list[float], MAX_PLAYERS + 2]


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
    # 1 where the adviser hardly ever overrules the heuristic, and so is not asked. That saves two
    # passes in five. By adviser, and by the kind and the margin of the heuristic's choice.
    settled: Annotated[list[list[list[Single]]], ADVISERS, ANSWER_KINDS, MARGINS]


@record
class Scored:
    """One player's way through the win-chance model."""

    inputs: AboutPlayer
    units: ScoreUnits
    alive: bool
    position: int
    property_count: Big
    properties: Annotated[list[Small], MAX_FIELDS]
    sizes: Annotated[list[Small], MAX_FIELDS]


@record
class Position:
    players: Annotated[list[Scored], MAX_PLAYERS]
    chances: Chances


@record
class Weighed:
    """One answer's way through an adviser."""

    units: AdviceUnits
    about_field: AboutField
    about_answer: AboutAnswer
    answer: Big
    kind: Big
    field: Big  # the one that this answer leads to, or NONE
    worth: float  # by the heuristic
    leaning: float  # the logarithm of its odds
    chance: float
    padding: Annotated[list[Big], 4]


@record
class Decision:
    units: AdviceUnits
    about_player: AboutPlayer
    about_field: AboutField
    seat: Big
    adviser: int
    turn: int  # within the notes
    field: int  # the one that all answers are about, or NONE
    first: int  # its answers in the notes
    count: int
    chosen: int


@record
class Regions:
    """A player's active cities by region, kept for as long as they are the same."""

    of: FieldBits
    pairs: int
    blocks: int
    one_short: int
    cities: Annotated[list[Small], MAX_FIELDS]


NOTED_DECISIONS, NOTED_ANSWERS = 1024, 4096


@record
class Notes:
    """In play, one decision is written over and over. In practice they add up."""

    decisions: Annotated[list[Decision], NOTED_DECISIONS]
    answers: Annotated[list[Weighed], NOTED_ANSWERS + MAX_FIELDS]  # at first, all are listed
    position: Position
    temperature: float  # how freely answers are drawn by lot; at 0 the best is taken
    best_worth: float  # of the answers being listed
    second_worth: float
    turn: int
    decision_count: int
    answer_count: int
    regions: Annotated[list[Regions], MAX_PLAYERS]
    asked: ByMargin
    overruled: ByMargin


@record
class Learner(Brain):
    network: Annotated[Network, REF]
    notes: Annotated[Notes, REF]
    practises: bool
    deals: int  # a bit for each Deal made in this round
    dealt_in: int
