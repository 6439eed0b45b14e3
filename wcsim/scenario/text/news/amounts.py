"""How much of what: `35b`, `2 🔵`, `🚐🚐`, `10% cash`, `all corpz`."""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from wcsim.message import Message
from wcsim.scenario.model.limits import MAX_PIECES
from wcsim.scenario.model.news import Thing
from wcsim.scenario.model.words import STOXX_TYPES
from wcsim.scenario.text.cells import read_whole
from wcsim.scenario.text.names import quoted
from wcsim.scenario.text.news.icons import (
    ICON,
    could_be_target,
    unknown_target_icon,
    unknown_thing_icon,
)
from wcsim.scenario.text.news.matching import Match
from wcsim.scenario.text.news.tokens import Tokens

_AMOUNTS = ("signed", "plus", "minus", "amount", "label", "sum", "same_amount", "bare_number")
# Less than this beside a money bag or a coin looks like a count of pieces.
_SMALL_CHANGE = 5
# Without a number, these are one card.
_ONE_CARD = re.compile(r"(?:leader|general|sage|blue|red|blaue|rote)[ -]?(?:card|karte)?", re.I)


class Amount(NamedTuple):
    thing: Thing
    size: int
    sign: int  # as typed; 0 for none
    is_percent: bool
    text: str
    names_thing: bool = True


def read_amounts(phrase: Match, tokens: Tokens) -> list[Amount]:
    matches = phrase.all(*_AMOUNTS)
    for left, right in pairwise(matches):
        for icon in filter(could_be_target, tokens.unknown_icons(left.end, right.start)):
            raise ValueError(unknown_target_icon(icon))
        if left.first("NUMBER") and [part.name for part in right.parts] == ["ICONS"]:
            icons = tokens.text[right.start : right.end]
            raise ValueError(Message("cause.card.idle_icon", icons=icons))
    amounts: list[Amount] = []
    for match in matches:
        text = tokens.text[match.start : match.end]
        if match.name == "same_amount":
            amounts.append(_same_as(amounts[-1], match.parts[0].value, text))
        elif one := match.first("one"):
            amounts.append(_single(one, _sign_of(match), tokens, amounts))
        else:
            _check_icons(match, tokens)
            amounts += _read(match, text)
    return amounts


def _sign_of(match: Match) -> int:
    return -1 if match.first("MINUS") else 1 if match.first("PLUS") else 0


def _single(one: Match, sign: int, tokens: Tokens, earlier: list[Amount]) -> Amount:
    """`+general`. But `-oil` may be all of it, and `+2 oil + gold` two of each."""
    text, (thing, *others) = tokens.text[one.start : one.end], one.parts[0].value
    is_one = _ONE_CARD.fullmatch(text) or (sign > 0 and thing < STOXX_TYPES and text[-1] != "s")
    if others or not is_one or tokens.is_name(one.start) or any(x.size != 1 for x in earlier):
        raise ValueError(
            Message("cause.card.needs_amount", text=quoted(text), sign=sign, thing=thing.word)
        )
    return Amount(thing, 1, sign, False, text)


def _same_as(before: Amount, things: tuple[Thing, ...], text: str) -> Amount:
    """The gold in `+1 oil and gold`."""
    is_clear = before.is_percent or (
        before.size == 1 and Thing.MONEY not in (before.thing, *things)
    )
    if len(things) > 1 or not is_clear:
        raise ValueError(Message("cause.card.own_amount", text=quoted(text)))
    return before._replace(thing=things[0])


def _check_icons(match: Match, tokens: Tokens) -> None:
    """An unknown icon in an amount, or in place of its thing, may be more than decoration."""
    after = tokens.unknown_icons(match.end, tokens.starts(match.end)[-1])
    if after and not match.first("things", "THING", "ICONS", "CURRENCY"):
        raise ValueError(unknown_thing_icon(after[0]))
    for icon in tokens.unknown_icons(match.start, match.end):
        raise ValueError(Message("cause.card.icon_inside", icon=icon))


def _read(match: Match, text: str) -> list[Amount]:
    sign = _sign_of(match)
    share, number = match.first("SHARE"), match.first("NUMBER")
    is_percent = bool(share or match.first("PERCENT"))
    size = share.value if share else read_whole(number.value) if number else None
    if size is None and match.first("OWN"):
        size, is_percent = 100, True
        shown = match.first("THING", "ICONS")
        if shown and (shown.name == "ICONS" or {Thing.LEADER, Thing.GENERAL} & {*shown.value}):
            raise ValueError(Message("cause.card.one_or_all", text=quoted(text)))
    word, shown = match.first("THING", "TRILLION"), match.first("CURRENCY", "ICONS")
    icons = Counter(thing for run in match.all("ICONS") for thing in run.value)
    if icons and word and len(word.value) > 1 and set(icons) <= set(word.value):
        word = None  # `2 cards 🔵`
    if not word and shown and shown.name == "ICONS":
        counts = _count_icons(icons, size, text, is_percent=is_percent)
        return [Amount(thing, count, sign, is_percent, text) for thing, count in counts.items()]
    assert size is not None, "only icons can stand without a number"
    things = word.value if word else (Thing.MONEY,)
    if set(icons) - {*things, Thing.MONEY}:
        raise ValueError(Message("cause.card.word_and_icon", text=quoted(text)))
    if not is_percent:
        if len(things) > 1 and not match.first("OF_EACH"):
            kinds = [thing.word for thing in things]
            raise ValueError(Message("cause.card.which_kind", text=quoted(text), kinds=kinds))
        if shown and not word and size < _SMALL_CHANGE and ICON.search(text):
            raise ValueError(Message("cause.card.money_or_gold", text=quoted(text), size=size))
        if things == (Thing.BIO,):
            _check_bio(size, text, has_currency=bool(match.first("CURRENCY")))
        size *= 1000 if match.first("TRILLION") else 1
    return [Amount(each, size, sign, is_percent, text, bool(word or shown)) for each in things]


def _check_bio(size: int, text: str, *, has_currency: bool) -> None:
    """In German, Bio. is short for Billionen."""
    if size > MAX_PIECES or re.search(r"B(?i:io)\.", text) or has_currency:
        raise ValueError(stoxx_or_money(size, text))


def stoxx_or_money(size: int, text: str) -> str:
    return Message("cause.card.bio", text=quoted(text), size=size, billions=1000 * size)


def _count_icons(
    icons: Counter[Thing], size: int | None, text: str, *, is_percent: bool
) -> dict[Thing, int]:
    if icons.pop(Thing.MONEY, 0):
        raise ValueError(Message("cause.card.money_amount", text=quoted(text)))
    if size is None:
        return icons
    if not is_percent and len(icons) > 1:
        raise ValueError(Message("cause.card.mixed_icons", text=quoted(text)))
    if not is_percent and icons.total() not in (1, size):
        raise ValueError(
            Message(
                "cause.card.number_and_icons", text=quoted(text), size=size, total=icons.total()
            )
        )
    return dict.fromkeys(icons, size)
