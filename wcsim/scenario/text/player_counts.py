"""Player counts as text: `4`, `3..5`, `2; 4; 6` or `none`."""

import re

from wcsim.message import Message
from wcsim.scenario.model.limits import MAX_PLAYERS, MIN_PLAYERS
from wcsim.scenario.text import cells
from wcsim.scenario.text.cells import Cell
from wcsim.scenario.text.names import quoted
from wcsim.scenario.text.ranges import Range, find_range

_UNIT = re.compile(r" ?(?:players?|spieler\w*|personen)$")
_AND = re.compile(r" ?(?:[;,/]|\b(?:and|or|und|oder)\b|(?<=[0-9]) (?=[0-9])) ?")
# What spreadsheets make of 3-5: 2026-05-03, 03.05.2026, 03. Mai, 5-Mar, or a day's number.
_DATE = re.compile(
    r"[0-9]+([./-])[0-9]+\1[0-9]{4}.*|[0-9]{4}-[0-9]+-[0-9]+.*|[0-9]{5}"
    r"|[0-9]+[. -]+[a-zä]{3,4}\.?|[a-zä]{3}[. -]+[0-9]+"
)


def read_count(text: str) -> int:
    if not re.fullmatch("[0-9]{1,3}", text.strip()) or not MIN_PLAYERS <= int(text) <= MAX_PLAYERS:
        raise ValueError(
            Message("cause.value.no_count", text=quoted(text), least=MIN_PLAYERS, most=MAX_PLAYERS)
        )
    return int(text)


def read_counts(cell: Cell) -> tuple[int, ...]:
    text = ";".join(map(cells.text_of, cell)) if isinstance(cell, tuple) else cells.text_of(cell)
    text = _UNIT.sub("", cells.plain_dashes(text).lower().strip("[]();, "))
    if cells.is_blank(text):
        return ()
    whole = find_range(text)
    if not whole and _DATE.fullmatch(text):
        raise ValueError(Message("cause.value.count_is_date", text=quoted(cell)))
    # "3 or more" is one range, but "2, 4..6" is a count and a range.
    is_one = whole and not _AND.search(whole.low) and not _AND.search(whole.high)
    counts: set[int] = set()
    for part in [text] if is_one else filter(None, _AND.split(text)):
        ends = find_range(part) or Range(part, part)
        try:
            low = cells.read_whole(ends.low) + ends.is_strict if ends.low else MIN_PLAYERS
            high = cells.read_whole(ends.high) - ends.is_strict if ends.high else MAX_PLAYERS
        except ValueError:
            cause = Message("cause.value.no_counts")
            raise cells.refused(cell, cause) from None
        if read_count(str(low)) > read_count(str(high)):
            raise ValueError(
                Message("cause.value.backwards", text=quoted(cell), high=high, low=low)
            )
        counts.update(range(low, high + 1))
    return tuple(sorted(counts))


def counts_text(counts: tuple[int, ...]) -> str:
    if len(counts) > 1 and counts == tuple(range(counts[0], counts[-1] + 1)):
        return f"{counts[0]}..{counts[-1]}"
    return "; ".join(map(str, counts)) or "none"
