"""Which games of a log were played on one evening."""

import re
from datetime import date, timedelta

from wcsim.scenario.text.times import day_of

_ISO = re.compile(r"[0-9]{4}[./-]([0-9]{1,2})[./-]([0-9]{1,2})")
_DAY_FIRST = re.compile(r"([0-9]{1,2})[./-] ?([0-9]{1,2})(?![0-9:])")
_SERIAL, _SPREADSHEETS_DAY_0 = re.compile(r"([0-9]{5})(?:[.,][0-9]+)?"), date(1899, 12, 30)
_CLOCK = re.compile(r"(?<![0-9:])([0-9]{1,2}):[0-9]{2}(?::[0-9]{2})?(?: ?([ap])\.?m\.?)?")
_DAWN = 5


def evening_of(day: str, start: str) -> str:
    """From the cells `date` and `start`: a text that is equal for games of one evening.

    It is empty if the game may belong to the evening of the row above: without a date, or after
    midnight. The year is left out, since people often do that.
    """
    text = (day or day_of(start)).lower()
    clock = _CLOCK.search(start.lower()) or _CLOCK.search(text.removesuffix("t00:00:00"))
    if clock and int(clock[1]) < _DAWN and clock[2] != "p":
        return ""
    if found := _ISO.search(text):
        return f"{int(found[2])}.{int(found[1])}"
    if found := _SERIAL.fullmatch(text):
        meant = _SPREADSHEETS_DAY_0 + timedelta(int(found[1]))
        return f"{meant.day}.{meant.month}"
    text = _CLOCK.sub("", text)
    if found := _DAY_FIRST.search(text):
        return f"{int(found[1])}.{int(found[2])}"
    # A weekday alone, or a mark such as `dito`, names no day.
    return "".join(re.findall(r"\w", text)) if re.search("[1-9]", text) else ""
