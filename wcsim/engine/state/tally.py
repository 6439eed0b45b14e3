"""What the engine counts. Only 64-bit sums, so tallies merge exactly in any order."""

from typing import Annotated

from wcsim.engine.state.choices import Crossing, Mechanic
from wcsim.native.records import Big, record
from wcsim.scenario.model.limits import (
    MAX_BORDER,
    MAX_BORDER_DICE,
    MAX_FIELDS,
    MAX_HOUSE_RULES,
    MAX_MOVE_DICE,
    MAX_PLAYERS,
    MAX_ROUNDS,
    MAX_SIDES,
    MAX_SLOTS,
)
from wcsim.scenario.model.words import STOXX_TYPES, Word


class Ending(Word):
    LAST_STANDING = 0
    PORTFOLIO = 1
    BLOCK_PARTY = 2
    UNFINISHED = 3
    NAMED_WINNER = 4  # by a house rule, a field or a News card; counted in `EndTally`


class Part(Word):
    """The columns of the rulebook's score table."""

    CITIES = 0
    CASH = 1
    ARMY = 2
    STOXX = 3
    BANKRUPT = 4
    OCEANS_INFLUENCES = 5


class Flow(Word):
    """Why money enters or leaves the bank."""

    BONUS = 0
    PURCHASES = 1
    STOXX = 2
    CORPZ_SALES = 3
    MORTGAGES = 4
    LOANS = 5
    EVENTS = 6
    NEWS = 7
    CRAPS = 8
    ELIMINATIONS = 9


WHOLE_WIN = 60  # divides evenly among 1 to 6 tied winners
CERTAIN = 1 << 24  # a probability of 1, as tallied
PARTS = len(Part)
CHECKPOINTS = 12  # the last is the game's end
TRIAL_PRICES = 5
ARMY_ROWS = 15  # larger armies share the last row
OWNED_ROWS = 8  # so do more influences

# Histogram bins are one unit wide at first, then double in width every OCTAVE bins.
OCTAVE = 32
NEGATIVE_BINS = 4 * OCTAVE
BINS = NEGATIVE_BINS + 10 * OCTAVE

PerSeat = Annotated[list[Big], MAX_PLAYERS]
PerMechanic = Annotated[list[list[Big]], MAX_PLAYERS, len(Mechanic)]
Histogram = Annotated[list[Big], BINS]
ByPlaced = Annotated[list[Big], MAX_BORDER_DICE + 1]


@record
class CrossingTally:
    rolls: Big
    dice: Big
    crossed: Big
    expected: Big  # Corpz across, times CERTAIN


@record
class BorderTally:
    plain: ByPlaced
    with_cards: ByPlaced
    expected_with_cards: ByPlaced  # times CERTAIN


@record
class FieldTally:
    landings: Big
    offers: Big  # to a player who could pay
    purchases: Big
    fees: Big
    wars: Big
    captures: Big
    converted: Big
    paid_back: Big
    payback_rounds: Big
    placed_one: Big
    crossings: Annotated[list[CrossingTally], len(Crossing)]


@record
class WarTally:
    wars: Big
    captures: Big
    losses: Big
    kills: Big
    best_chance: Big  # of capture without cards, times CERTAIN
    chance_forgone: Big  # by stopping or by the choice of dice, times CERTAIN


@record
class StanceTally:
    visits: Big
    wars: Big


@record
class InfluenceTally:
    visits: Big
    conversions: Big
    corpz: Big


@record
class TrialTally:
    too_poor: Big
    players: Annotated[list[Big], 2]  # who had to decline, and who had to buy
    wins: Annotated[list[Big], 2]  # times WHOLE_WIN; for short trials, chance gained times CERTAIN


@record
class WaitTally:
    """How long the first player out sits by."""

    games: Big  # all that were timed, also those in which nobody went out
    outs: Big
    turns: Big
    long: Big  # games
    open: Big  # unfinished games in which the wait was not yet long


@record
class UnboughtTally:
    cities: Big  # on the board, summed over the games
    never_owned: Big
    open: Big  # the part of those that is from unfinished games


@record
class HouseTally:
    """All 0 without house rules."""

    fired: Annotated[list[Big], MAX_HOUSE_RULES]
    fired_in_games: Annotated[list[Big], MAX_HOUSE_RULES]
    allotted: Annotated[list[Big], MAX_FIELDS]  # how often it was dealt, or won at an auction
    # Goes on where `Tally.influence` ends, for the arrivals that only several dice reach.
    far_influence: Annotated[
        list[list[InfluenceTally]], OWNED_ROWS + 1, (MAX_MOVE_DICE - 1) * MAX_SIDES
    ]


@record
class EndTally:
    """What ended the games."""

    games: Big  # all that were looked at
    dominated: Big
    clocked: Big
    named_winner: Big


@record
class Tally:
    games: Big
    turns: Big
    rounds: Big
    wars: Big
    endings: Annotated[list[Big], Ending.UNFINISHED + 1]
    seat_wins: PerSeat  # times WHOLE_WIN
    slot_wins: PerSeat
    early_leader_wins: Big
    comebacks: Big
    lead_changes: Big
    games_with_out: Big
    first_out_wait: Big
    judged_games: Big  # in which a win-chance model looked on
    decided: Big  # each finished one's share of turns after it was decided, times CERTAIN
    waits: WaitTally
    unbought: UnboughtTally
    eliminations: PerSeat  # the first, the second ...
    elimination_rounds: PerSeat
    chances: PerMechanic  # by slot
    uses: PerMechanic
    from_bank: Annotated[list[Big], len(Flow)]
    to_bank: Annotated[list[Big], len(Flow)]
    sold_out: Annotated[list[Big], STOXX_TYPES]  # games
    stoxx_due: Annotated[list[Big], STOXX_TYPES]
    stoxx_missed: Annotated[list[Big], STOXX_TYPES]
    fields: Annotated[list[FieldTally], MAX_FIELDS]
    stances: Annotated[list[StanceTally], MAX_SLOTS + 1]  # by garrison
    attacks: Annotated[list[list[Big]], MAX_SLOTS + 1, MAX_SLOTS + 1]  # plain ones, by dice, kills
    # By whether either side held a General card, army and garrison.
    combat: Annotated[list[list[list[WarTally]]], 2, ARMY_ROWS + 1, MAX_SLOTS + 1]
    influence: Annotated[list[list[InfluenceTally]], OWNED_ROWS + 1, MAX_SIDES + 1]
    borders: Annotated[
        list[list[list[BorderTally]]], 2, MAX_BORDER + 1, MAX_BORDER_DICE + 1
    ]  # placements, then the other crossings; by border and dice
    trials: Annotated[list[list[TrialTally]], MAX_FIELDS, TRIAL_PRICES]
    peak_cash: Histogram
    peak_corpz: Histogram
    parts: Annotated[list[list[list[Big]]], CHECKPOINTS, MAX_PLAYERS, PARTS]  # by place
    portfolios: Annotated[list[list[Histogram]], CHECKPOINTS, MAX_PLAYERS]
    zero_portfolios: Annotated[list[PerSeat], CHECKPOINTS]  # exactly 0, as when out
    finished_in_round: Annotated[list[Big], MAX_ROUNDS + 1]
    finished_in_turns: Annotated[list[Big], MAX_ROUNDS * MAX_PLAYERS + 1]
    house: HouseTally
    ends: EndTally
