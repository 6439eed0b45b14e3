"""A range as people type it and as our pages print it: `40..60`, `5-10 %`, `mind. 3`.

Only its ends are found here. What they measure is up to the caller.
"""

import re
from typing import NamedTuple

from wcsim.message import Message
from wcsim.scenario.text import cells
from wcsim.scenario.text.cells import Cell

_LONGEST = 200
_FROM = r"(?:(?:from|von) )?"
# The first that fits counts, so a dash is a minus wherever something else parts the ends.
_FORMS = [
    (re.compile(pattern, re.IGNORECASE), is_strict)
    for pattern, is_strict in [
        (r"(?:between|zwischen) (?P<low>.+) (?:and|und) (?P<high>.+)", False),
        (rf"{_FROM}(?P<low>.*?) ?(?:\.\.\.?|…) ?(?P<high>.*)", False),
        (rf"{_FROM}(?P<low>.+?) ?(?:to|bis)(?: zu)? ?(?P<high>.+)", False),
        (r"(?:>=|≥|at least|from|ab|mindestens|wenigstens) ?(?P<low>.+)", False),
        (r"(?:minimum|mind?\.?|no less than|nicht unter|nicht weniger als) ?(?P<low>.+)", False),
        (r"(?P<low>.+) (?:or more|or longer|and up|oder mehr|oder länger|und mehr)", False),
        (r"(?P<low>.+?) ?\+(?P<unit> ?[a-z%.]*)", False),
        (r"(?:>|over|above|more than|longer than|über|mehr als|länger als) ?(?P<low>.+)", True),
        (r"(?:<=|≤|at most|up to|bis(?: zu)?|h(?:ö|oe)chstens) ?(?P<high>.+)", False),
        (r"(?:max(?:imal|imum)?\.?|no more than|nicht über|nicht mehr als) ?(?P<high>.+)", False),
        (r"(?P<high>.+) (?:or less|or fewer|oder weniger)", False),
        (r"(?:<|under|below|less than|fewer than|unter|weniger als) ?(?P<high>.+)", True),
        (rf"{_FROM}(?P<low>[^-]*[0-9][^-]*?)(?<![0-9][e.,]) ?- ?(?P<high>[^-]*)", False),
    ]
]
_FIGURE = re.compile(r"[+-]? ?[€$£]? ?[.,]?[0-9½].*")
_BARE = re.compile(r"[+-]?[0-9][0-9.,:]*")
_WITH_UNIT = re.compile(r"[+-]?[0-9][0-9.,:]*( ?[^0-9]+)")


class Range(NamedTuple):
    """An open end is empty."""

    low: str
    high: str
    is_strict: bool = False  # as in "under 3", which leaves 3 out

    @property
    def with_units(self) -> "Range":
        """In `5-10 %`, both ends are percentages."""
        unit = _BARE.fullmatch(self.low) and _WITH_UNIT.fullmatch(self.high)
        return self._replace(low=self.low + unit[1]) if unit else self


def find_range(cell: Cell) -> Range | None:
    """None for a single value, and for a text that is not about figures."""
    text = cells.plain_dashes(cells.text_of(cell))
    for form, is_strict in _FORMS if len(text) <= _LONGEST else ():
        if found := form.fullmatch(text):
            parts = {"low": "", "high": "", "unit": ""} | found.groupdict()
            typed = parts["low"] + parts["unit"], parts["high"]
            low, high = ("" if cells.is_blank(end) else end for end in typed)
            if all(_FIGURE.fullmatch(end) for end in (low, high) if end):
                return Range(low, high, is_strict)
    return None


def read_range(cell: Cell) -> Range:
    if (found := find_range(cell)) is None:
        raise cells.refused(cell, Message("cause.no_range"))
    return found
