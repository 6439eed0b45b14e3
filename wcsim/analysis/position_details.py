"""The rows of a position file that count nothing in a portfolio, but matter for playing on."""

import re
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Any

from wcsim.scenario.model.limits import MAX_AMOUNT, MAX_PLAYERS, MAX_ROUNDS, MIN_PLAYERS
from wcsim.scenario.model.news import FEE_EFFECTS, Step, Who
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.model.words import Kind
from wcsim.scenario.overrides.keys import read_face
from wcsim.scenario.text import cells, times
from wcsim.scenario.text.cells import Cell
from wcsim.scenario.text.names import Lexicon, fold, listed, quoted
from wcsim.scenario.text.news.parse import parse_steps

_GROUPS = Lexicon({"A": 0, "B": 1})
_FEE_TARGETS = (Who.EVERYONE, Who.PROPERTY, Who.REGION, Who.OCEANS, Who.DRAWER)


def _whole(least: int, most: int, cell: Cell, _: Scenario, *, money: bool = False) -> int:
    number = cells.read_whole(cell, money=money)
    if not least <= number <= most:
        raise ValueError(f"must be from {least:,} to {most:,}, not {number}")
    return number


def _flag(cell: Cell, _: Scenario) -> bool:
    return not cells.is_blank(cell) and cells.read_yes_no(cell)


def _round(cell: Cell, scenario: Scenario) -> int:
    text = cells.without_rounds(cell) if isinstance(cell, str) else cell
    return _whole(1, MAX_ROUNDS, text, scenario)


def _field(cell: Cell, scenario: Scenario) -> int:
    text, last = cells.text_of(cell), len(scenario.board) - 1
    if number := re.fullmatch(r"(?i)(?:field|feld)? ?(-?[0-9]{1,9})", text):
        if not 0 <= int(number[1]) <= last:
            raise ValueError(f"the board has the fields 0 to {last}, and no field {number[1]}")
        return int(number[1])
    kind = cells.words_of(Kind).get(text)
    found = [x.position for x in scenario.board if fold(x.name) == fold(text)]
    found = found or [x.position for x in scenario.board if x.kind == kind]
    if len(found) > 1:
        raise ValueError(f"{quoted(text)} fits the fields {listed(found)}; give its number")
    names = Lexicon({each.name: each.position for each in scenario.board})
    return found[0] if found else names.find(text, f"a field of {scenario.name}")


def _hand(pile: str, cell: Cell, _: Scenario) -> tuple[int, ...]:
    if isinstance(cell, float):
        raise ValueError(f"the spreadsheet made this the number {cell:g}; put spaces between cards")
    text = cells.text_of(cell)
    words = [] if cells.is_blank(text) or text == "0" else re.findall(r"[^\s,;/+]+", text)
    return tuple(read_face(pile, word) for word in words)


def _minutes(cell: Cell, _: Scenario) -> Fraction:
    minutes = Fraction(str(times.read_minutes(cells.text_of(cell))))
    if not 0 <= minutes <= 10_000:
        raise ValueError(f"must be from 0 to 10,000 minutes, not {float(minutes):g}")
    return minutes


def _fees(cell: Cell, scenario: Scenario) -> tuple[Step, ...]:
    steps = () if cells.is_blank(cell) else parse_steps(cells.text_of(cell), scenario.board)
    if any(x.effect not in FEE_EFFECTS or x.target.who not in _FEE_TARGETS for x in steps):
        raise ValueError(
            "needs a change of fees, such as 'fees of Europe +50% for 2 rounds', 'fees +20%' or "
            "'fees of player -10%'"
        )
    return steps


# How each item's amount is read, and its other names.
_ITEMS: dict[str, tuple[Callable[[Cell, Scenario], Any], str]] = {
    "position": (_field, "field, leader position, Feld, Standort, steht auf"),
    "turn": (_flag, "next, to move, am Zug, Zug, dran"),
    "leader hand": (partial(_hand, "leader"), "Leader-Blatt"),
    "general hand": (partial(_hand, "general"), "General-Blatt"),
    "crisis": (partial(_whole, 0, 100), "turns to miss, Krise, aussetzen"),
    "loan": (_flag, "Kredit, Notfall-Kredit"),
    "buying round": (_flag, "buying, Kaufrunde"),
    "cruised": (_flag, "Ozeanreise"),
    "group": (lambda cell, _: _GROUPS.find(cells.text_of(cell), "a group"), "Gruppe"),
    "fees": (_fees, "Gebühren"),
    "round": (_round, "Runde"),
    "minutes": (_minutes, "Minuten"),
    "players": (partial(_whole, MIN_PLAYERS, MAX_PLAYERS), "Spielerzahl"),
    "jackpot": (partial(_whole, 0, MAX_AMOUNT, money=True), "pot, Topf"),
}
DETAILS = Lexicon({name: name for name in _ITEMS}, {name: x[1] for name, x in _ITEMS.items()})
# These need no player. `fees` may have one, and any number of rows.
OF_THE_TABLE = ("round", "minutes", "players", "jackpot")
NONE_IF_EMPTY = ("turn", "loan", "buying round", "cruised", "leader hand", "general hand")


def read_detail(item: str, cell: Cell, scenario: Scenario) -> Any:
    return _ITEMS[item][0](cell, scenario)
