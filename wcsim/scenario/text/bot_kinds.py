"""The kinds of bot that a game is for, as text: `family; balanced`."""

import re
from typing import get_args

from wcsim.message import Message, catalogue
from wcsim.scenario.model.settings import BotKind
from wcsim.scenario.text import cells
from wcsim.scenario.text.cells import Cell
from wcsim.scenario.text.names import advice, fold, quoted

_AND = re.compile(r"(?:[;,/+&\s]|\b(?:and|und)\b)+", re.IGNORECASE)


def read_kinds(cell: Cell) -> tuple[str, ...]:
    text = ";".join(map(cells.text_of, cell)) if isinstance(cell, tuple) else cells.text_of(cell)
    words = [each for each in _AND.split(text) if each]
    if not words:
        raise ValueError(Message("cause.value.no_bots"))
    return tuple(map(_kind, words))


def _kind(word: str) -> str:
    """Also by the name that the German pages print."""
    kinds: tuple[str, ...] = get_args(BotKind)
    if fold(word) in kinds:
        return fold(word)
    for kind in kinds:
        if fold(word) == fold(catalogue("de")[f"word.style.{kind}"]):
            return kind
    raise ValueError(Message("cause.value.no_bot", word=quoted(word), advice=advice(word, kinds)))
