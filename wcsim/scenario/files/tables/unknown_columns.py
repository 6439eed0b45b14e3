"""Why a column with an unknown header may belong to the game, so that it cannot be left out.

Each function gives the reason, or nothing for a column that looks like the designer's notes.
"""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress

from wcsim.message import Message
from wcsim.scenario.files.formats.layout import Entries
from wcsim.scenario.model.words import Stoxx
from wcsim.scenario.text import cells
from wcsim.scenario.text.house_rules.conditions import read_conditions
from wcsim.scenario.text.names import fold
from wcsim.scenario.text.news.board_names import names_on
from wcsim.scenario.text.news.parse import read_card

_SWITCH = re.compile(
    "(?:is|in)?(?:active|aktiv|enabled|disabled|used?|included?|play|spiel|spielen|dabei|verwenden"
    "|imspiel|onoff|anaus|removed|gestrichen)"
)
_PART_OF_A_CARD = re.compile(
    "if|when|wenn|wann|falls|conditions?|bedingung(?:en)?|voraussetzung|who|whom|wer|wen|targets?"
    "|ziel|betrifft|betroffene?r?|players?|spieler|city|stadt|amount|betrag|duration|dauer"
    "|otherwise|sonst|(?:effect|effekt|wirkung)[0-9]"
)
_LABEL = re.compile(
    "n[or]|#|id|number|nummer|name|title|titel|text|description|beschreibung|author|autor|source"
    "|quelle|date|datum|why|reason|grund|zweck"
)
_SUM = re.compile("sum|total|gesamt")
_NO_SWITCH = Message("cause.sheet.may.switch")


def _word(header: str) -> str:
    return re.sub("[.:?/]", "", fold(header))


def _readable(entries: Iterable[str], read: Callable[[str], object]) -> bool:
    """Whether most of them can be read so."""
    filled, count = [each for each in entries if not cells.is_blank(each)][:50], 0
    for entry in filled:
        with suppress(ValueError):
            read(entry)
            count += 1
    return count > len(filled) / 2


def _sums(entries: Entries) -> dict[int, int]:
    sums = {}
    for row, entry in entries.items():
        with suppress(ValueError):
            sums[row] = cells.read_whole(entry, money=True)
    return {row: size for row, size in sums.items() if size}


def in_house_rules(header: str, entries: Entries, known: dict[str, Entries]) -> str:
    if _SWITCH.fullmatch(_word(header)):
        return _NO_SWITCH
    if _LABEL.fullmatch(_word(header)):
        return ""
    return Message("cause.sheet.may.rule")


def in_news(header: str, entries: Entries, known: dict[str, Entries]) -> str:
    word, texts = _word(header), list(entries.values())
    if _SWITCH.fullmatch(word):
        return _NO_SWITCH
    if _LABEL.fullmatch(word):
        return ""
    names = names_on(())
    readers = (
        read_conditions,
        lambda text: read_card(text, names),
        lambda text: read_card(f"{text} +1b", names),
    )
    if _PART_OF_A_CARD.fullmatch(word) or any(_readable(texts, each) for each in readers):
        return Message("cause.sheet.may.card")
    is_numbering = len(set(texts)) == len(texts) > 3
    if "count" not in known and not is_numbering and _readable(texts, cells.read_whole):
        return Message("cause.sheet.may.count")
    return ""


def in_settings(header: str, entries: Entries, known: dict[str, Entries]) -> str:
    if _SWITCH.fullmatch(_word(header)):
        return _NO_SWITCH
    readers = (
        lambda text: cells.read_decimal(text.rstrip("%b")),
        cells.read_whole,
        cells.read_yes_no,
    )
    if _LABEL.fullmatch(_word(header)) or not any(_readable(entries.values(), x) for x in readers):
        return ""
    return Message("cause.sheet.may.values")


def in_board(header: str, entries: Entries, known: dict[str, Entries]) -> str:
    if _SWITCH.fullmatch(_word(header)):
        return _NO_SWITCH
    name = "" if _SUM.match(_word(header)) else _lacking_column(entries, known)
    return name and Message("cause.sheet.may.board", name=name)


def _lacking_column(entries: Entries, known: dict[str, Entries]) -> str:
    sums, prices = _sums(entries), _sums(known.get("price", {}))
    last = max((int(name[4:]) for name in known if name.startswith("fee_")), default=0)
    fees = _sums(known.get(f"fee_{last}", {}))
    if _readable(entries.values(), lambda text: cells.read_word(text, Stoxx)):
        return next(name for n in range(1, 11) if (name := f"stoxx_{n}") not in known)
    rises = sum(fees[row] < sums.get(row, 0) <= 5 * fees[row] for row in fees)
    if rises == len(sums) > len(fees) / 2:
        return f"fee_{last + 1}"
    is_below_price = sums.keys() == prices.keys() and all(sums[n] < prices[n] for n in prices)
    if "mortgage" not in known and is_below_price and any(sums[n] != prices[n] // 2 for n in sums):
        return "mortgage" if all(4 * sums[n] >= prices[n] for n in sums) else ""
    numbers = [int(each) for each in entries.values() if re.fullmatch("[0-9]{1,3}", each)]
    is_order = len(numbers) > 3 and sorted(numbers) == [*range(min(numbers), max(numbers) + 1)]
    if "position" not in known and is_order and numbers != sorted(numbers):
        return "position"
    groups = [entries.get(row) for row in _sums(known.get("fee_0", {}))]
    if "region" not in known and not sums and all(groups) and 1 < len(set(groups)) < len(groups):
        return "region"
    return ""
