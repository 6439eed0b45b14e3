"""One typed value, from a table cell, a TOML file or an override. All raise ValueError."""

import math
import re
import sys
from fractions import Fraction
from functools import cache
from typing import TypeAlias, TypeVar

from wcsim.message import Message
from wcsim.scenario.model.words import Kind, Source, Stoxx, Word
from wcsim.scenario.text.names import Lexicon, fold, quoted, tidy

W = TypeVar("W", bound=Word)

# Text as it was typed, or a value, which needs no guessing: the number 1.234 is never 1,234.
# A float has a fraction. None is a blank.
Cell: TypeAlias = "str | int | float | bool | tuple[Cell, ...] | None"

MONEY_UNIT = r"(?:billions?|bn|b|mrd\.?|mia\.?|milliarden?)(?: yollos?)?|yollos?"
_CURRENCY = r"[€$£¥₩]|euros?|eur|usd|dollars?|gbp|chf|dm"
_UNIT = re.compile(rf"^(?:{_CURRENCY}) ?| ?(?:{MONEY_UNIT}|{_CURRENCY})$", re.IGNORECASE)
# As in #REF!, #BEZUG!, #NAME? and #DIV/0!, in any language, and those that end otherwise.
_SPREADSHEET_ERROR = re.compile(
    r"#[A-ZÀ-Ý¡¿][A-ZÀ-Ý_/ .0]+[!?]|#(?:N/[ABD]|NV|N\.V\.|GETTING_DATA|DATEN_ABRUFEN)|#{3,}"
    r"|(?:Err|Fehler): ?[57][0-9]{2}"
)
_PLAIN = re.compile(r"([0-9]+)(?:[.,](?:0{1,2}|0{4,}|--?)?)?|([0-9]{4,}|0)[.,]000")
_GROUPED = re.compile(r"([1-9][0-9]{0,2}([., '’])[0-9]{3}(?:\2[0-9]{3})*)(?:(?!\2)[.,](?:0+|--?))?")
_SCIENTIFIC = re.compile(r"([1-9])(?![0-9])[.,]?([0-9]*)[eE]\+?([0-9]+)")
_DECIMAL = re.compile(r"[+-]?(?:[0-9]+[.,]?[0-9]*|[.,][0-9]+)(?:[eE][+-]?[0-9]{1,3})?")
_PERCENT = re.compile(r" ?(?:[%％]|per ?cent|prozent)$", re.IGNORECASE)
_ROUNDS = re.compile(r"^(?:round|runde) ?|\.? ?(?:rounds?|runden?)$", re.IGNORECASE)
_DASHES = str.maketrans("−–—", "---")
_LONGEST_NUMBER = 40

_YES_NO = Lexicon(
    {"yes": True, "no": False},
    {
        "yes": "true, y, on, 1, x, ja, j, wahr, an, ✓, ✔, ☑, ☒, ✅",
        "no": "false, n, off, 0, nein, falsch, aus, ☐",
    },
)
NUMBER_WORDS = {
    word: number
    for words in (
        "one two three four five six seven eight nine ten eleven twelve",
        "eins zwei drei vier fünf sechs sieben acht neun zehn elf zwölf",
    )
    for number, word in enumerate(words.split(), 1)
}
SYNONYMS: dict[type[Word], dict[str, str]] = {
    Kind: {
        "city": "Stadt",
        "ocean": "Ozean, Meer",
        "influence": "Einfluss",
        "fiscal_year": "start, Fiskaljahr, Finanzjahr, Geschäftsjahr",
        "hq": "headquarters, Hauptquartier",
        "vacation": "Urlaub, Ferien",
        "crisis": "Krise",
        "news": "Nachrichten, Nachricht",
        "nobel_prize": "nobel, Nobelpreis, Friedensnobelpreis",
        "arms_dealer": "Waffenhändler",
        "effect": "Effekt, Wirkung",
    },
    Stoxx: {"oil": "Öl", "arms": "Waffen", "tech": "Technik", "chem": "Chemie"},
    Source: {
        "designer": "printed, mine, own, gedruckt, eigen",
        "rulebook": "Regelheft, Anleitung",
        "published": "veröffentlicht",
        "inferred": "abgeleitet",
        "assumed": "stand-in, angenommen, Platzhalter",
    },
}


def text_of(cell: Cell) -> str:
    return tidy(cell) if isinstance(cell, str) else repr(cell)


def lines_of(cell: Cell) -> str:
    """The text with its line breaks."""
    return cell if isinstance(cell, str) else text_of(cell)


def refused(cell: Cell, why: str) -> ValueError:
    return ValueError(Message("cause.about", subject=quoted(cell), why=why))


def plain_dashes(text: str) -> str:
    return text.translate(_DASHES)


def is_blank(cell: Cell) -> bool:
    """Empty, or what people type for "does not apply"."""
    return fold(plain_dashes(text_of(cell))) in {"", "-", "--", "n/a", "none", "keine", "kein"}


def is_spreadsheet_error(text: str) -> bool:
    return bool(_SPREADSHEET_ERROR.fullmatch(text))


def has_money_unit(cell: Cell) -> bool:
    return bool(_UNIT.search(text_of(cell)))


def read_whole(cell: Cell, *, money: bool = False) -> int:
    """A whole number. As nothing in the game has fractions, 1.500 and 1,500 are both 1500."""
    if isinstance(cell, float):
        raise ValueError(Message("cause.value.float", text=cell))
    if isinstance(cell, bool | tuple) or cell is None:
        raise refused(cell, Message("cause.not_whole"))
    if isinstance(cell, int):
        return cell
    text = plain_dashes(tidy(cell))
    if not text:
        raise ValueError(Message("cause.empty"))
    if text.lower() in NUMBER_WORDS:
        return NUMBER_WORDS[text.lower()]
    sign = -1 if text[0] == "-" else 1
    digits = text[1:].lstrip() if text[0] in "+-" else text
    digits = _UNIT.sub("", digits) if money else digits
    if len(digits) <= _LONGEST_NUMBER:
        if grouped := _GROUPED.fullmatch(digits):
            return sign * int(grouped[1].replace(grouped[2], ""))
        if plain := _PLAIN.fullmatch(digits):
            return sign * int(plain[1] or plain[2])
        # Scientific notation is exact only if it shows every digit: 1.23E+03 may be 1234.
        if (power := _SCIENTIFIC.fullmatch(digits)) and len(power[2]) == int(power[3]):
            return sign * int(power[1] + power[2])
    raise refused(cell, _why_not_whole(digits, money))


def _why_not_whole(text: str, money: bool) -> str:
    if text.startswith("#") or is_spreadsheet_error(text):
        return Message("cause.value.error_value")
    if text.startswith("="):
        return Message("cause.value.formula")
    if re.fullmatch(r"[0-9]+([./-])[0-9]+\1[0-9]+.*|[0-9]+[. -]+[A-Za-zä]{3}", text):
        return Message("cause.value.date")
    if re.fullmatch(r"[0-9.,]+[eE][+-]?[0-9]+", text):
        return Message("cause.value.scientific")
    if re.fullmatch(r"[0-9]+[.,][0-9]{4,}", text):
        return Message("cause.fraction")
    if re.fullmatch(r"[0-9., ]+", text):
        return Message("cause.thousands")
    return Message("cause.not_money" if money else "cause.not_whole")


def read_decimal(cell: Cell) -> Fraction:
    """A number that may have a fraction, after a point or a comma."""
    if isinstance(cell, int | float) and not isinstance(cell, bool) and math.isfinite(cell):
        return Fraction(cell)
    text = plain_dashes(text_of(cell))
    if re.fullmatch(r"[1-9][0-9]{0,2}[.,][0-9]{3}", text):
        whole = re.sub("[.,]", "", text)
        raise ValueError(Message("cause.value.whole_or_fraction", text=text, whole=whole))
    if len(text) > _LONGEST_NUMBER or not _DECIMAL.fullmatch(text):
        raise refused(cell, Message("cause.not_number"))
    number = Fraction(text.replace(",", "."))
    if abs(number) > sys.float_info.max:
        raise ValueError(Message("cause.value.too_large", text=quoted(cell)))
    return number


def without_percent(text: str) -> str:
    return _PERCENT.sub("", text)


def without_rounds(text: str) -> str:
    """Of `40 rounds`, `Runde 12` or `12. Runde`."""
    return _ROUNDS.sub("", text)


def read_percent(cell: Cell) -> Fraction | None:
    """`80%` as 4/5, or None if the cell is no percentage."""
    text = text_of(cell)
    number = without_percent(text)
    return None if number == text else read_decimal(number) / 100


def read_yes_no(cell: Cell) -> bool:
    # A ticked box may come with the selector that makes it an emoji.
    text = text_of(cell).replace("\ufe0f", "")
    return cell if isinstance(cell, bool) else _YES_NO.find(text, Message("cause.key.what.yes_no"))


@cache
def words_of(kind: type[W]) -> Lexicon[W]:
    return Lexicon({each.word: each for each in kind}, SYNONYMS.get(kind))


def read_word(cell: Cell, kind: type[W]) -> W:
    words: Lexicon[W] = words_of(kind)
    if not text_of(cell):
        raise ValueError(Message("cause.value.needs_word", words=", ".join(words.names)))
    return words.find(text_of(cell), Message("cause.key.what.word"))


def split_list(cell: Cell) -> list[Cell]:
    """The entries of `30; 90; 1.500`, `30, 90, 1,500`, `[30,90]` or `30 90`."""
    if not isinstance(cell, str):
        return list(cell) if isinstance(cell, tuple) else [cell]
    text = tidy(cell).strip("[]() ")
    for separator in (";", "/", "|", ", "):
        if separator in text:
            return [*text.rstrip(";,").split(separator)]
    entries = text.split(",") if "," in text else re.split(r" (?=[0-9])", text)
    if any(re.match("0[0-9]", entry) for entry in entries) or (
        len(entries) == 2 and _GROUPED.fullmatch(text)
    ):
        raise ValueError(Message("cause.value.list", text=quoted(cell)))
    return [*entries]
