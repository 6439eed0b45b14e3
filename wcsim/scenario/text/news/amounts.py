"""How much of what: `35b`, `2 🔵`, `🚐🚐`, `10% cash`, `all corpz`."""

from collections import Counter
from typing import NamedTuple

from wcsim.scenario.model.limits import MAX_PIECES
from wcsim.scenario.model.news import Thing
from wcsim.scenario.text.cells import read_whole
from wcsim.scenario.text.names import quoted
from wcsim.scenario.text.news.matching import Match
from wcsim.scenario.text.news.tokens import Tokens

_AMOUNTS = ("signed", "amount", "label", "sum", "same_amount", "bare_number")
# Less than this beside a money bag or a coin looks like a count of pieces.
_SMALL_CHANGE = 5


class Amount(NamedTuple):
    thing: Thing
    size: int
    sign: int  # as typed; 0 for none
    is_percent: bool
    text: str
    names_thing: bool = True


def read_amounts(deed: Match, tokens: Tokens, doubts: list[str]) -> list[Amount]:
    amounts: list[Amount] = []
    for match in deed.all(*_AMOUNTS):
        text = tokens.text[match.start : match.end]
        if match.name != "same_amount":
            amounts += _read(match, text, doubts)
            _check_icons(match, tokens, doubts)
            continue
        things, before = match.parts[0].value, amounts[-1]
        if len(things) > 1 or (Thing.MONEY in (before.thing, *things) and not before.is_percent):
            raise ValueError(f"{quoted(text)} needs an amount of its own")
        if not before.is_percent and before.size != 1:
            doubts.append(f"{quoted(text)} has no number, and is read as {before.size} {text}")
        amounts.append(before._replace(thing=things[0]))
    return amounts


def _check_icons(match: Match, tokens: Tokens, doubts: list[str]) -> None:
    """An unknown icon in an amount, or in place of its thing, may be more than decoration."""
    if not match.first("things", "THING", "ICONS", "CURRENCY") and (
        after := tokens.unknown_icons(match.end, tokens.starts(match.end)[-1])
    ):
        raise ValueError(unknown_thing_icon(after[0]))
    for icon in tokens.unknown_icons(match.start, match.end):
        doubts.append(f"the icon {icon} is unknown, and is taken as decoration")


def unknown_thing_icon(icon: str) -> str:
    return (
        f"the icon {icon} stands for nothing that wcsim knows; write a word, such as corpz or oil"
    )


def _read(match: Match, text: str, doubts: list[str]) -> list[Amount]:
    sign = -1 if match.first("MINUS") else 1 if match.first("PLUS") else 0
    share, number, word = (
        match.first("SHARE"),
        match.first("NUMBER"),
        match.first("THING", "TRILLION"),
    )
    is_percent = bool(share or match.first("PERCENT"))
    size = share.value if share else read_whole(number.value) if number else None
    icons = Counter(thing for run in match.all("ICONS") for thing in run.value)
    currency = match.first("CURRENCY")
    if icons and not word and not (currency and currency.start < match.all("ICONS")[0].start):
        counts = _count_icons(icons, size, text, doubts, is_percent=is_percent)
        return [Amount(thing, count, sign, is_percent, text) for thing, count in counts.items()]
    things = word.value if word else (Thing.MONEY,)
    assert size is not None, "only icons can stand without a number"
    if set(icons) - {*things, Thing.MONEY}:
        doubts.append(f"the icons in {quoted(text)} are taken as decoration")
    if len(things) > 1 and not is_percent and not match.first("OF_EACH"):
        kinds = ", ".join(thing.word for thing in things)
        raise ValueError(f"{quoted(text)} does not say which; write one of {kinds}")
    if currency and not word and not is_percent and size < _SMALL_CHANGE:
        doubts.append(f"{quoted(text)} is read as {size}b; if Stoxx were meant, write gold")
    if things == (Thing.BIO,) and size > MAX_PIECES:
        raise ValueError(f"{quoted(text)} would be {size} bio Stoxx; for money, write b")
    size *= 1000 if match.first("TRILLION") and not is_percent else 1
    return [Amount(each, size, sign, is_percent, text, bool(word or currency)) for each in things]


def _count_icons(
    icons: Counter[Thing], size: int | None, text: str, doubts: list[str], *, is_percent: bool
) -> dict[Thing, int]:
    if icons.pop(Thing.MONEY, 0):
        doubts.append(f"the money in {quoted(text)} has no amount, and is taken as decoration")
    if size is None or (size == icons.total() and not is_percent):
        return icons
    if is_percent or icons.total() == 1 or size == max(icons.values()) == 1:
        return dict.fromkeys(icons, size)
    raise ValueError(
        f"{quoted(text)} has the number {size}, but {icons.total()} icons; keep one of the two"
    )
