"""How much of what: `35b`, `2 🔵`, `🚐🚐`, `10% cash`, `all corpz`."""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from wcsim.scenario.model.limits import MAX_PIECES
from wcsim.scenario.model.news import Thing
from wcsim.scenario.text.cells import read_whole
from wcsim.scenario.text.names import quoted
from wcsim.scenario.text.news.icons import could_be_target, unknown_target_icon, unknown_thing_icon
from wcsim.scenario.text.news.matching import Match
from wcsim.scenario.text.news.tokens import Tokens

_AMOUNTS = ("signed", "plus", "minus", "amount", "label", "sum", "same_amount", "bare_number")
# Less than this beside a money bag or a coin looks like a count of pieces.
_SMALL_CHANGE = 5


class Amount(NamedTuple):
    thing: Thing
    size: int
    sign: int  # as typed; 0 for none
    is_percent: bool
    text: str
    names_thing: bool = True


def read_amounts(phrase: Match, tokens: Tokens, doubts: list[str]) -> list[Amount]:
    matches = phrase.all(*_AMOUNTS)
    for left, right in pairwise(matches):
        for icon in filter(could_be_target, tokens.unknown_icons(left.end, right.start)):
            raise ValueError(unknown_target_icon(icon))
        if left.first("NUMBER") and [part.name for part in right.parts] == ["ICONS"]:
            doubts.append(f"{tokens.text[right.start : right.end]} is counted, not decoration")
    amounts: list[Amount] = []
    for match in matches:
        text = tokens.text[match.start : match.end]
        if match.name == "same_amount":
            amounts.append(_same_as(amounts[-1], match.parts[0].value, text, doubts))
        else:
            _check_icons(match, tokens, doubts)
            amounts += _read(match, text, doubts)
    return amounts


def _same_as(before: Amount, things: tuple[Thing, ...], text: str, doubts: list[str]) -> Amount:
    """The gold in `+1 oil and gold`."""
    if len(things) > 1 or (Thing.MONEY in (before.thing, *things) and not before.is_percent):
        raise ValueError(f"{quoted(text)} needs an amount of its own")
    if not before.is_percent and before.size != 1:
        doubts.append(f"{quoted(text)} has no number, and is read as {before.size} {text}")
    return before._replace(thing=things[0])


def _check_icons(match: Match, tokens: Tokens, doubts: list[str]) -> None:
    """An unknown icon in an amount, or in place of its thing, may be more than decoration."""
    after = tokens.unknown_icons(match.end, tokens.starts(match.end)[-1])
    if after and not match.first("things", "THING", "ICONS", "CURRENCY"):
        raise ValueError(unknown_thing_icon(after[0]))
    for icon in tokens.unknown_icons(match.start, match.end):
        doubts.append(f"the icon {icon} is unknown, and is taken as decoration")


def _read(match: Match, text: str, doubts: list[str]) -> list[Amount]:
    sign = -1 if match.first("MINUS") else 1 if match.first("PLUS") else 0
    share, number = match.first("SHARE"), match.first("NUMBER")
    is_percent = bool(share or match.first("PERCENT"))
    size = share.value if share else read_whole(number.value) if number else None
    if size is None and match.first("OWN"):
        size, is_percent = 100, True
        doubts.append(f"{quoted(text)} is read as all of it")
    word, shown = match.first("THING", "TRILLION"), match.first("CURRENCY", "ICONS")
    icons = Counter(thing for run in match.all("ICONS") for thing in run.value)
    if icons and word and len(word.value) > 1 and set(icons) <= set(word.value):
        word = None  # `2 cards 🔵`
    if not word and shown and shown.name == "ICONS":
        counts = _count_icons(icons, size, text, doubts, is_percent=is_percent)
        return [Amount(thing, count, sign, is_percent, text) for thing, count in counts.items()]
    assert size is not None, "only icons can stand without a number"
    things = word.value if word else (Thing.MONEY,)
    if set(icons) - {*things, Thing.MONEY}:
        doubts.append(f"the icons in {quoted(text)} are taken as decoration")
    if not is_percent:
        if len(things) > 1 and not match.first("OF_EACH"):
            kinds = ", ".join(thing.word for thing in things)
            raise ValueError(f"{quoted(text)} does not say which; write one of {kinds}")
        if shown and not word and size < _SMALL_CHANGE:
            doubts.append(f"{quoted(text)} is read as {size}b; if Stoxx were meant, write gold")
        if things == (Thing.BIO,):
            _check_bio(size, text, doubts, has_currency=bool(match.first("CURRENCY")))
        size *= 1000 if match.first("TRILLION") else 1
    return [Amount(each, size, sign, is_percent, text, bool(word or shown)) for each in things]


def _check_bio(size: int, text: str, doubts: list[str], *, has_currency: bool) -> None:
    """In German, Bio. is short for Billionen."""
    cause = f"{quoted(text)} means {size} bio Stoxx; was money meant? Then write {size}b"
    if size > MAX_PIECES:
        raise ValueError(cause)
    if "Bio." in text or has_currency:
        doubts.append(cause)


def _count_icons(
    icons: Counter[Thing], size: int | None, text: str, doubts: list[str], *, is_percent: bool
) -> dict[Thing, int]:
    if icons.pop(Thing.MONEY, 0):
        doubts.append(f"the money in {quoted(text)} has no amount, and is taken as decoration")
    if size is None:
        return icons
    if not is_percent and len(icons) > 1:
        raise ValueError(f"{quoted(text)} has one number for different icons; give each its own")
    if not is_percent and icons.total() not in (1, size):
        raise ValueError(
            f"{quoted(text)} has the number {size}, but {icons.total()} icons; keep one of the two"
        )
    return dict.fromkeys(icons, size)
