"""The source cell of a row, such as `assumed #kfmp`.

The code is a checksum of what wcsim wrote in the row. Once it no longer fits, the designer has
edited the row, and the row is theirs without their having to say so.
"""

import hashlib
import re

from wcsim.scenario.model.board import BoardField
from wcsim.scenario.model.words import Source
from wcsim.scenario.text.cells import Cell, is_blank, read_word, text_of

_LETTERS = "bcdfghjkmnpqrstw"
_CODED = re.compile(rf"(.*?) ?#([{_LETTERS}]{{6}})", re.IGNORECASE)


def card_numbers(field: BoardField) -> str:
    """What is printed on a property's card. A new name or place leaves these a stand-in."""
    stoxx = [shown.word if shown is not None else "" for shown in field.stoxx]
    return repr((field.price, field.mortgage, field.border, field.fees, field.values, stoxx))


def _code(content: str) -> str:
    digest = hashlib.sha256(content.encode(errors="replace")).digest()
    return "".join(_LETTERS[byte % len(_LETTERS)] for byte in digest[:6])


def write_mark(source: Source, content: str) -> str:
    return source.word if source == Source.DESIGNER else f"{source.word} #{_code(content)}"


def read_mark(cell: Cell, content: str) -> Source:
    if is_blank(cell):
        return Source.DESIGNER
    coded = _CODED.fullmatch(text_of(cell))
    source = read_word(coded[1] if coded else cell, Source)
    return Source.DESIGNER if coded and coded[2].lower() != _code(content) else source
