"""What the odds tables share."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

import pandas as pd

from wcsim.message import Message
from wcsim.odds.attack import Cards
from wcsim.odds.cards import card_list, card_name
from wcsim.result import Result, titled
from wcsim.scenario.model.board import BoardField
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.model.words import Kind
from wcsim.version import __version__


def table(
    rows: Iterable[Sequence[object]],
    columns: Sequence[str],
    key: str,
    *,
    shares: tuple[str, ...] = (),
    pivot: tuple[tuple[str, ...], str, str] | None = None,
    **values: Any,
) -> pd.DataFrame:
    """Titled by the entry `tables.KEY`. Fractions become floats here, and not before."""
    cells = [[float(cell) if isinstance(cell, Fraction) else cell for cell in row] for row in rows]
    frame = titled(pd.DataFrame(cells, columns=list(columns)), key, shares=shares, **values)
    if pivot:
        frame.attrs["pivot"] = pivot
    return frame


def odds_result(
    scenario: Scenario, tables: dict[str, pd.DataFrame], notes: Iterable[str] = (), **meta: object
) -> Result:
    about = {"version": __version__, **scenario.meta, "exact": True, **meta}
    return Result(about, tables, [*notes, *scenario.notes])


def names_of(hand: Cards) -> list[str]:
    return [card_name(card) for card in hand]


def cities_of(scenario: Scenario) -> list[BoardField]:
    return [field for field in scenario.board if field.kind == Kind.CITY]


def most_garrison(scenario: Scenario) -> int:
    return max((city.slots for city in cities_of(scenario)), default=0)


def border_numbers(scenario: Scenario) -> list[int]:
    """Every number up to the die's sides, and any higher one on the board."""
    on_board = (city.border for city in cities_of(scenario))
    return sorted({*range(scenario.rules.border_die + 1), *on_board})


def with_cards(hand: Cards) -> str:
    return Message("odds.with_cards", cards=card_list(hand)) if hand else Message("odds.no_cards")


def border_card_notes(hand: Cards) -> list[str]:
    return [Message("note.odds.border_cards", cards=card_list(hand))] if hand else []


def move_dice(scenario: Scenario) -> dict[str, Any]:
    """For a title, which reads d10 or 2d6."""
    dice = scenario.house.move_dice
    return {"dice": str(dice) if dice > 1 else "", "sides": scenario.rules.move_die}
