"""Regions that were typed so that the blocks would not be those of the designer's board."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from wcsim.message import Message
from wcsim.scenario.model.board import BoardField
from wcsim.scenario.model.consistency import Inconsistency
from wcsim.scenario.model.words import Kind
from wcsim.scenario.text.names import fold

# `Zone A` and `Zone B`, or `Iran` and `Irak`, differ in one letter on purpose.
_LONG_WORD = re.compile(r"[^\W\d]{5,}")


def region_faults(board: Sequence[BoardField]) -> Iterator[Inconsistency]:
    cities = {row: field.region for row, field in enumerate(board) if field.kind == Kind.CITY}
    sizes = Counter(filter(None, cities.values()))
    blank = [row for row, region in cities.items() if not region]
    if set(sizes.values()) == {1} and len(blank) >= len(sizes) > 1:
        cause = Message("cause.board.region_empty")
        yield Inconsistency(blank[0], "region", cause)
    for row, region in cities.items():
        alike = [other for other in sizes if sizes[other] > 1 and _is_slip(region, other)]
        if sizes[region] == 1 and alike:
            cause = Message("cause.board.region_alike", region=region, other=alike[0])
            yield Inconsistency(row, "region", cause)


def _is_slip(typed: str, meant: str) -> bool:
    """One letter of a long word is wrong, lacking, added or swapped with the next."""
    a, b = fold(typed), fold(meant)
    shared = sum(block.size for block in SequenceMatcher(None, a, b).get_matching_blocks())
    rest = {fold(_LONG_WORD.sub("", each) + "x") for each in (typed, meant)}
    return max(len(a), len(b)) - shared == 1 and len(rest) == 1
