"""What must hold between the parts of a scenario for the engine to play it safely.

The model refuses a scenario with any of these faults. File readers ask for them one by one, to
name the row and column of each.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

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
            None, "", f"has {len(board)} fields; a board has {MIN_FIELDS} to {MAX_FIELDS}"
        )
    taken: dict[int, str] = {}
    for row, field in enumerate(board):
        if field.position in taken:
            cause = f"position {field.position} is already that of {taken[field.position]}"
            yield Inconsistency(row, "position", cause)
        taken.setdefault(field.position, field.name)
        if field.kind == Kind.FISCAL_YEAR and field.position != 0:
            cause = "the only Fiscal Year is field 0; number the fields from 0, starting there"
            yield Inconsistency(row, "position", cause)
        if field.kind != Kind.FISCAL_YEAR and field.position == 0:
            yield Inconsistency(row, "kind", "field 0 must be of the kind fiscal_year")
    if gaps := [
        str(position) for position in range(max(taken, default=0)) if position not in taken
    ]:
        yield Inconsistency(None, "", f"no field has position {', '.join(gaps)}")
    if not any(field.kind == Kind.CITY for field in board):
        yield Inconsistency(None, "", "has no city; a board needs at least one")


def name_faults(board: Sequence[BoardField]) -> Iterator[Inconsistency]:
    """News and overrides find properties and regions by name, in any spelling."""
    properties: dict[str, BoardField] = {}
    regions: dict[str, str] = {}
    for row, field in enumerate(board):
        if field.is_property:
            if first := properties.get(fold(field.name)):
                cause = f"'{field.name}' is also the name of field {first.position}"
                yield Inconsistency(row, "name", f"{cause}; each property needs its own")
            properties.setdefault(fold(field.name), field)
        spelling = regions.setdefault(fold(field.region), field.region)
        if spelling != field.region:
            yield Inconsistency(row, "region", f"'{field.region}' is spelt '{spelling}' elsewhere")


def ocean_faults(board: Sequence[BoardField], fees: Sequence[int]) -> Iterator[str]:
    oceans = sum(field.kind == Kind.OCEAN for field in board)
    if oceans > len(fees):
        yield (
            f"the board has {oceans} oceans, but oceans.fees lists only {len(fees)} fees; "
            "give one for each number of oceans that a player can own"
        )


def news_faults(board: Sequence[BoardField], news: Sequence[NewsCard]) -> Iterator[str]:
    cards = max(sum(card.count for card in news), len(news))
    if cards > MAX_NEWS_CARDS:
        yield f"there are {cards} News cards, counting copies; the limit is {MAX_NEWS_CARDS}"
    for card in news:
        for cause in step_faults(board, card.steps):
            yield f"the News card '{card.title}' {cause}"


def effect_faults(board: Sequence[BoardField], rules: Sequence[HouseRule]) -> Iterator[str]:
    for field in board:
        for cause in step_faults(board, field.effect):
            yield f"the effect of field {field.position}, {field.name}, {cause}"
    for number, rule in enumerate(rules, 1):
        for cause in (*_place_faults(board, rule.place), *step_faults(board, rule.steps)):
            yield f"house rule {number} {cause}"


def step_faults(board: Sequence[BoardField], steps: Sequence[Step]) -> Iterator[str]:
    for step in steps:
        for target in step.target, step.to:
            if target.name and not any(_is_named(field, target) for field in board):
                yield f"names '{target.name}', which is no {target.who.word} on the board"
        yield from _place_faults(board, step.place)


def _is_named(field: BoardField, target: Target) -> bool:
    if target.who == Who.REGION:
        return field.region == target.name
    return field.is_property and field.name == target.name


def _place_faults(board: Sequence[BoardField], place: Place) -> Iterator[str]:
    if not any(field.is_at(place) for field in board):
        for part, value in place.model_dump(exclude_defaults=True).items():
            yield f"needs a field with the {part} '{value}', and the board has none"
