"""A scenario's board as plain data. `templates/board.js` describes its keys, and draws it."""

from colorsys import hls_to_rgb
from typing import Any, NamedTuple

from wcsim.message import Message
from wcsim.report.language import Language
from wcsim.scenario.model.board import BoardField
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.model.words import Kind
from wcsim.scenario.rule_words import field_in_words

# A larger board grows downwards, so that its names stay legible.
MOST_COLUMNS = 13


class Cell(NamedTuple):
    """Counted from 1 at the top left. A corner's `side` is "corner"."""

    row: int
    column: int
    side: str
    rows: int = 1


def board_view(scenario: Scenario, language: Language) -> dict[str, Any]:
    """Names are the user's text, so a page must set them as text."""
    cells = ring(len(scenario.board))
    colours = {name: _region_colour(index) for index, name in enumerate(scenario.regions)}
    fields = [
        cell._asdict() | _field(field, scenario, language) | {"colour": colours.get(field.region)}
        for cell, field in zip(cells, scenario.board, strict=True)
    ]
    return {
        "label": language.text("board_view.label"),
        "columns": max(cell.column for cell in cells),
        "rows": max(cell.row for cell in cells),
        "fields": fields,
    }


def ring(count: int) -> list[Cell]:
    """Clockwise from the top left. A ring's cells are even, so an odd field out takes two."""
    half = (count + 1) // 2
    across = min((half + 1) // 2, MOST_COLUMNS - 1)
    down = half - across
    places = [
        *((1, 1 + step, "top") for step in range(across)),
        *((1 + step, 1 + across, "right") for step in range(down)),
        *((1 + down, 1 + across - step, "bottom") for step in range(across)),
        *((1 + down - step, 1, "left") for step in range(down)),
    ]
    corners = (0, across, half, half + across)
    cells = [
        Cell(row, column, "corner" if index in corners else side)
        for index, (row, column, side) in enumerate(places)
    ]
    return [*cells[:-2], cells[-1]._replace(rows=2)] if count % 2 else cells


def field_name(field: BoardField) -> str:
    """The rulebook's own fields can be put into German. A property keeps its name."""
    return field.name if field.is_property else Message("cell.field", name=field.name)


def _field(field: BoardField, scenario: Scenario, language: Language) -> dict[str, Any]:
    price = language.text("number.money", amount=language.number(field.price))
    effect = field_in_words(field, scenario.board) if field.kind == Kind.EFFECT else ""
    fees = scenario.oceans.fees if field.kind == Kind.OCEAN else field.fees
    return {
        "position": field.position,
        "name": language.worded(field_name(field)),
        "kind": field.kind.word,
        "kind_name": language.text(f"board_view.{field.kind.word}") if field.is_property else "",
        "region": field.region,
        "price": field.price if field.is_property else None,
        "price_text": price if field.is_property else "",
        "mortgage": field.mortgage_sum if field.is_property else None,
        "border": field.border if field.kind == Kind.CITY else None,
        "fees": list(fees),
        "stoxx": ["" if x is None else language.word("stoxx", x.word) for x in field.stoxx],
        "effect": language.worded(effect),
    }


def _region_colour(index: int) -> str:
    """Pale, so that dark text and the players' colours stand out. Neighbours lie far apart."""
    hue = (0.11 + index * 0.382) % 1
    return "#" + "".join(f"{round(255 * part):02x}" for part in hls_to_rgb(hue, 0.82, 0.52))
