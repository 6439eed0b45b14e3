"""Durations and times of day, as people type them and as Excel keeps them. All raise ValueError."""

import re

from wcsim.message import Message
from wcsim.scenario.text.cells import is_spreadsheet_error, plain_dashes, read_decimal
from wcsim.scenario.text.names import quoted
from wcsim.scenario.text.ranges import Range, find_range

DAY = 24 * 60
# A bare number below this is hardly a number of minutes.
FEWEST_MINUTES = 6
# Hours. A figure below this is rather a length of time, and one above it a time of day.
EARLIEST = 7

_NUMBER = r"[0-9]{1,6}(?:[.,][0-9]{1,20})?"
HOURS = r"(?:h|hrs?|hours?|std|stunden?)\b\.?"
MINUTES = r"(?:(?:m|mins?|minutes?|minuten)\b\.?|['’])"
_HOURS_AND_MINUTES = re.compile(
    rf"([0-9]{{1,2}}) ?(?:h|hrs?|hours?|std|stunden?)\.?,? ?(?:and |und )?"
    rf"([0-5]?[0-9]) ?{MINUTES}?"
)
_WITH_COLON = re.compile(
    rf"(?:([0-9]+) days?, )?([0-9]{{1,3}}):([0-5][0-9])(?::([0-5][0-9](?:\.[0-9]+)?))? ?"
    rf"(?:{HOURS}|(?P<minutes>{MINUTES}))?"
)
_WITH_UNIT = re.compile(rf"({_NUMBER}) ?(?:({HOURS})|({MINUTES}))?")
_SECONDS = re.compile(rf"({_NUMBER}) ?(?:(?:s|se[ck]s?|seconds?|sekunden?)\.?|({MINUTES}))")
_LIKE_A_CLOCK = re.compile(r"[0-9]{1,2}(?:[:.h][0-9]{2}|h$| ?(?:uhr|[ap]\.?m))")
_DATE = r"(?:[0-9]{1,4}[./-][0-9]{1,2}[./-][0-9]{1,4},?[ t]|1 day, )"
_CLOCK = re.compile(
    rf"{_DATE}?([0-9]{{1,2}})(?:[:.,h]?([0-5][0-9])(?::([0-5][0-9])(?:\.[0-9]+)?)?)? ?"
    r"(?:uhr|h|([ap])\.?m\.?)?"
)
_FORMS = Message("cause.time.forms")


def _decimal(text: str) -> float:
    return float(text.replace(",", "."))


def has_unit(text: str) -> bool:
    """Whether it is written as a time, and not as a bare number."""
    return bool(re.search(rf"[0-9½](?::[0-9]| ?(?:h[0-9]|{HOURS}|{MINUTES}))", text.lower()))


def read_seconds(typed: str) -> float:
    """`45 s` or `1,5 min`. Nobody can tell whether 1:30 starts with minutes or hours."""
    found = _SECONDS.fullmatch(typed.lower())
    if not found:
        raise ValueError(Message("cause.time.no_seconds", typed=quoted(typed)))
    return float(read_decimal(found[1])) * (60 if found[2] else 1)


def read_duration(typed: str, *, in_hours: bool = False) -> float:
    """In minutes. `in_hours`: the column's header says that a bare number counts hours."""
    text = plain_dashes(typed).lower().replace("½", ".5").replace(" .5", ".5")
    if is_spreadsheet_error(typed.upper()):
        raise ValueError(Message("cause.time.error_value", typed=quoted(typed.upper())))
    if re.fullmatch("[0-9.,]+e[+-]?[0-9]+", text):
        text = f"{float(read_decimal(text)):.10f}".rstrip("0").rstrip(".")
    if found := _HOURS_AND_MINUTES.fullmatch(text):
        minutes = 60.0 * int(found[1]) + int(found[2])
    elif found := _WITH_COLON.fullmatch(text):
        days, first, second, third = (float(each or 0) for each in found.groups()[:4])
        minutes = DAY * days + 60 * first + second + third / 60
        # 95:30 min is minutes and seconds, but 1:35 min is no game.
        minutes /= 60 if found["minutes"] and first >= FEWEST_MINUTES else 1
    elif found := _WITH_UNIT.fullmatch(text):
        is_bare = not found[2] and not found[3]
        minutes = _in_minutes(typed, found[1], bool(found[2] or (in_hours and is_bare)), is_bare)
    elif ends := find_range(text):
        minutes = _from_clock_to_clock(typed, ends)
    else:
        raise ValueError(Message("cause.time.no_length", typed=quoted(typed), advice=_FORMS))
    return round(minutes, 1)


def read_minutes(typed: str) -> float:
    """For a time that may be short, so that a bare 3 needs no unit."""
    is_bare = re.fullmatch("[0-9]{1,6}(?:[.,][0-9]{1,2})?", typed)
    return _decimal(typed) if is_bare else read_duration(typed)


def _in_minutes(typed: str, digits: str, are_hours: bool, is_bare: bool) -> float:
    number, decimals = _decimal(digits), re.sub("^[0-9]+[.,]?", "", digits)
    # Without its format, Excel shows 1:35 as the part of a day that it is.
    if is_bare and 0 < number < (0.25 if are_hours else 0.5):
        if len(decimals) >= 3:
            return round(number * DAY)
        raise ValueError(Message("cause.time.part_of_day", typed=quoted(typed), advice=_FORMS))
    if are_hours:
        if len(decimals) == 2 and int(decimals) < 60 and int(decimals) % 25:
            clock = re.sub("[.,]", ":", digits)
            raise ValueError(Message("cause.time.ambiguous", typed=quoted(typed), clock=clock))
        return 60 * number
    if is_bare and 0 < number < FEWEST_MINUTES:
        raise ValueError(Message("cause.time.few_minutes", quoted=quoted(typed), typed=typed))
    return number


def _from_clock_to_clock(typed: str, ends: Range) -> float:
    """19:30-21:05 is one length, but 1:30-2:00 is a range of them."""
    low, high, _ = ends
    names_clock = re.search(r"uhr|[0-9] ?[ap]\.?m", f"{low} {high}")
    if low and high and (names_clock or all(map(_LIKE_A_CLOCK.match, (low, high)))):
        start = read_clock(low)
        if names_clock or start >= 60 * EARLIEST:
            return between(start, read_clock(high))
    raise ValueError(Message("cause.time.range", typed=quoted(typed)))


def read_clock(typed: str) -> float:
    """A time of day, in minutes after midnight."""
    text = typed.lower()
    if re.fullmatch(r"[0-9]*[.,][0-9]{3,}|0[.,](?:5|75)", text):
        return round(_decimal(text) % 1 * DAY)
    # As a number, 19.30 loses its last digit.
    text += "0" * bool(re.fullmatch("[0-9]{1,2}[.,][0-5]", text))
    found = _CLOCK.fullmatch(text)
    if not found or int(found[1]) > (12 if found[4] else 24):
        raise ValueError(Message("cause.time.no_clock", typed=quoted(typed)))
    hour = int(found[1]) % 12 + 12 * (found[4] == "p") if found[4] else int(found[1])
    return (60 * hour + int(found[2] or 0) + int(found[3] or 0) / 60) % DAY


def day_of(text: str) -> str:
    """The date before a time of day, or the number that a spreadsheet keeps for it, or ""."""
    found = re.match(r"[0-9]{1,4}[./-][0-9]{1,2}[./-][0-9]{1,4}|[0-9]{5}(?=[.,])", text)
    return found[0] if found else ""


def is_bare_date(text: str) -> bool:
    """As German Excel makes of 20.10. In its calendar, 24:00 is a day of 1900."""
    return text.endswith("T00:00:00") and not text.startswith(("1899", "1900", "1904"))


def between(start: float, end: float) -> float:
    """An evening may pass midnight."""
    minutes = (end - start) % DAY
    if not 0 < minutes <= DAY / 2:
        start_text, end_text = (f"{int(x) // 60}:{int(x) % 60:02}" for x in (start, end))
        raise ValueError(
            Message("cause.time.too_long", start=start_text, end=end_text, hours=minutes / 60)
        )
    return round(minutes, 1)
