"""A position from which games are played on. NONE stands for what is drawn by lot for each game."""

from typing import Annotated

from wcsim.engine.state.table import CARD_FACES, ON_TABLE, PerStoxx
from wcsim.native.records import Big, record
from wcsim.scenario.model.limits import MAX_FIELDS, MAX_PLAYERS


@record
class Seated:
    cash: Big
    army: int
    position: int  # or NONE
    turns_to_miss: int
    group: int  # or NONE
    buying: bool
    has_loan: bool
    just_cruised: bool
    stoxx: PerStoxx
    unknown_stoxx: int
    hand: Annotated[list[list[int]], 2, CARD_FACES]  # the cards that are known, by Deck
    unknown_cards: Annotated[list[int], 2]  # or NONE


@record
class Owned:
    position: int
    seat: int
    corpz: int
    active: bool


@record
class ChangedFees:
    """As in `FeeChange`."""

    lasting: int
    more_times: int
    timed: int
    rounds: int


@record
class Position:
    is_given: bool
    alive: int  # they have the first seats
    mover: int  # or NONE
    first_round: int  # the round is drawn from this range
    last_round: int
    turns: int  # played so far; NONE: one for each seat and round
    pot: Big
    most_cards: Annotated[list[int], 2]  # in a hand whose size is drawn
    seats: Annotated[list[Seated], MAX_PLAYERS]
    owned_count: int
    owned: Annotated[list[Owned], MAX_FIELDS]
    fees: Annotated[list[ChangedFees], ON_TABLE + 1]
    # As drawn for the present game.
    rounds_before: int
    turns_before: int
