"""A position to play on from, as part of a match. None stands for what is drawn by lot."""

from wcsim.scenario.model.settings import Model


class Seat(Model):
    cash: int
    army: int
    position: int | None
    turns_to_miss: int
    group: int | None
    buying: bool
    has_loan: bool
    just_cruised: bool
    stoxx: tuple[int, ...]  # by type
    unknown_stoxx: int
    # By deck: the faces that are known, and how many more cards there are.
    hands: tuple[tuple[int, ...], ...]
    unknown_cards: tuple[int | None, ...]
    properties: tuple[tuple[int, int, bool], ...]  # position, Corpz, and whether it is active


class Position(Model):
    seats: tuple[Seat, ...]  # of those who are still in
    mover: int | None
    rounds: tuple[int, int]  # the first and the last that it may be
    turns: int | None  # None: as many as the round takes
    pot: int
    most_cards: tuple[int, ...]  # by deck, in a hand whose size is drawn
    fees: tuple[tuple[int, int, int], ...]  # what each change lies on, its percent and its rounds
    fee_factors: tuple[tuple[int, int], ...] = ()  # what each lies on, and its size
