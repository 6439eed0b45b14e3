"""What must hold between the parts of a scenario for the engine to play it safely.

The model refuses a scenario with any of these faults. File readers ask for them one by one, to
name the row and column of each.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from wcsim.message import Message
from wcsim.scenario.model.board import BoardField
from wcsim.scenario.model.house_rules import HouseRule
from wcsim.scenario.model.limits import MAX_FIELDS, MAX_NEWS_CARDS, MIN_FIELDS
from wcsim.scenario.model.news import NewsCard, Place, Step, Target, Who
from wcsim.scenario.model.words import Kind
from wcsim.scenario.text.names import fold


class Inconsistency(NamedTuple):
    row: int | None  # index in the list that was checked; None for the list as a whole
    column: str
    cause: str


def layout_faults(board: Sequence[BoardField]) -> Iterator[Inconsistency]:
    """The positions and kinds make one loop that starts at the Fiscal Year."""
    if not MIN_FIELDS <= len(board) <= MAX_FIELDS:
        yield Inconsistency(
            None,
            "",
            Message("cause.board.size", count=len(board), least=MIN_FIELDS, most=MAX_FIELDS),
        )
    taken: dict[int, str] = {}
    for row, field in enumerate(board):
        if field.position in taken:
            cause = Message(
                "cause.board.position_taken", position=field.position, name=taken[field.position]
            )
            yield Inconsistency(row, "position", cause)
        taken.setdefault(field.position, field.name)
        if field.kind == Kind.FISCAL_YEAR and field.position != 0:
            cause = Message("cause.board.one_start")
            yield Inconsistency(row, "position", cause)
        if field.kind != Kind.FISCAL_YEAR and field.position == 0:
            yield Inconsistency(row, "kind", Message("cause.board.start_kind"))
    if gaps := [
        str(position) for position in range(max(taken, default=0)) if position not in taken
    ]:
        yield Inconsistency(None, "", Message("cause.board.gaps", positions=", ".join(gaps)))
    if not any(field.kind == Kind.CITY for field in board):
        yield Inconsistency(None, "", Message("cause.board.no_city"))


def name_faults(board: Sequence[BoardField]) -> Iterator[Inconsistency]:
    """News and overrides find properties and regions by name, in any spelling."""
    properties: dict[str, BoardField] = {}
    regions: dict[str, str] = {}
    for row, field in enumerate(board):
        if field.is_property:
            if first := properties.get(fold(field.name)):
                cause = Message("cause.board.name_taken", name=field.name, position=first.position)
                yield Inconsistency(row, "name", Message("cause.board.own_name", cause=cause))
            properties.setdefault(fold(field.name), field)
        spelling = regions.setdefault(fold(field.region), field.region)
        if spelling != field.region:
            yield Inconsistency(
                row, "region", Message("cause.board.spelt", region=field.region, spelling=spelling)
            )


def ocean_faults(board: Sequence[BoardField], fees: Sequence[int]) -> Iterator[str]:
    oceans = sum(field.kind == Kind.OCEAN for field in board)
    if oceans > len(fees):
        yield (Message("cause.board.ocean_fees", oceans=oceans, count=len(fees)))


def news_faults(board: Sequence[BoardField], news: Sequence[NewsCard]) -> Iterator[str]:
    cards = max(sum(card.count for card in news), len(news))
    if cards > MAX_NEWS_CARDS:
        yield Message("cause.board.many_news", cards=cards, most=MAX_NEWS_CARDS)
    for card in news:
        for cause in step_faults(board, card.steps):
            yield Message("cause.board.of_news", title=card.title, cause=cause)


def effect_faults(board: Sequence[BoardField], rules: Sequence[HouseRule]) -> Iterator[str]:
    for field in board:
        for cause in step_faults(board, field.effect):
            yield Message(
                "cause.board.of_field", position=field.position, name=field.name, cause=cause
            )
    for number, rule in enumerate(rules, 1):
        for cause in (*_place_faults(board, rule.place), *step_faults(board, rule.steps)):
            yield Message("cause.board.of_rule", number=number, cause=cause)


def step_faults(board: Sequence[BoardField], steps: Sequence[Step]) -> Iterator[str]:
    for step in steps:
        for target in step.target, step.to:
            if target.name and not any(_is_named(field, target) for field in board):
                yield Message("cause.board.names_none", name=target.name, kind=target.who.word)
        yield from _place_faults(board, step.place)


def _is_named(field: BoardField, target: Target) -> bool:
    if target.who == Who.REGION:
        return field.region == target.name
    return field.is_property and field.name == target.name


def _place_faults(board: Sequence[BoardField], place: Place) -> Iterator[str]:
    if not any(field.is_at(place) for field in board):
        for part, value in place.model_dump(exclude_defaults=True).items():
            yield Message("cause.board.needs_field", part=part, value=value)
