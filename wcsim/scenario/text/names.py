"""Names as people type them: in any case, with or without accents, spaces and underscores."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache, reduce
from typing import Generic, TypeVar

from wcsim.message import Message, joined

T = TypeVar("T")

_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u2060\ufeff]")
# Control codes, line breaks, overrides of the writing direction, and what XML cannot hold.
_CONTROL = re.compile(
    "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]",
)
_ACCENTS_AND_GAPS = re.compile(r"[\u0300-\u036f\s_-]")
_STROKES = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


@lru_cache(maxsize=8192)
def tidy(text: str) -> str:
    """The text as it looks: single spaces, composed accents, nothing invisible."""
    return unicodedata.normalize("NFC", " ".join(_INVISIBLE.sub("", text).split()))


def printable(text: str) -> str:
    """The tidy text. Control characters would corrupt terminals, workbooks and reports."""
    if found := _CONTROL.search(text):
        raise ValueError(Message("cause.value.control", code=ord(found[0])))
    return tidy(text)


def without_controls(text: str) -> str:
    return _CONTROL.sub("\ufffd", text)


def quoted(value: object, longest: int = 90) -> str:
    """The user's text, safe to repeat in a message."""
    text = without_controls(tidy(str(value)))
    return f"'{text}'" if len(text) <= longest else f"'{text[:longest]}...'"


@lru_cache(maxsize=8192)
def fold(text: str) -> str:
    """Equal for two spellings of one name: `São Paulo`, `sao_paulo`, `SAO-PAULO`."""
    lower = unicodedata.normalize("NFKD", tidy(text)).casefold().translate(_STROKES)
    return _ACCENTS_AND_GAPS.sub("", lower) or tidy(text)


@lru_cache(maxsize=4096)
def _loose(text: str) -> str:
    """Also equal for `München` and `Muenchen`, and for `St. Gallen` and `St Gallen`."""
    return re.sub("[.'’]", "", fold(tidy(text).lower().translate(_UMLAUTS)))


def listed(items: Sequence[object], most: int = 8) -> str:
    """`a, b and c`, or `a, b and 7 more`."""
    words = [item if isinstance(item, str) else str(item) for item in items]
    if len(words) > most + 1:
        words[most:] = [Message("list.more", count=len(words) - most)]
    if len(words) < 2:
        return joined(words)
    return Message("list.and", first=joined(words[:-1], ", "), last=words[-1])


def either(choices: Iterable[str]) -> str:
    return reduce(lambda first, last: Message("list.or", first=first, last=last), choices)


def nearest(word: str, choices: Iterable[str], cutoff: float | None = None) -> str | None:
    """The choice that a misspelt word most likely means, if any is really near.

    With a `cutoff`, near is any choice that has this share of its letters in common.
    """
    by_fold = {fold(choice): choice for choice in choices}
    word = word[:200]
    close = difflib.get_close_matches(fold(word), by_fold, n=5, cutoff=cutoff or 0.6)
    for choice in (by_fold[each] for each in close):
        if cutoff or _is_misspelt(word, choice):
            return choice
    # Rio for Rio de Janeiro, or the reverse.
    typed = set(_words(word))
    holding = [
        choice
        for choice in by_fold.values()
        if typed and (words := set(_words(choice))) and (typed < words or words < typed)
    ]
    return holding[0] if len(holding) == 1 and not cutoff else None


def _words(text: str) -> list[str]:
    return [fold(word) for word in re.findall(r"[^\s._-]+", text)]


def _is_misspelt(word: str, choice: str) -> bool:
    """Shared words do not count, or rules.auction would be near rules.migration."""
    typed, known = _words(word), _words(choice)
    a, b = (
        "".join(x for x in own if x not in other) for own, other in [(typed, known), (known, typed)]
    )
    matcher = difflib.SequenceMatcher(None, a, b)
    shared = sum(block.size for block in matcher.get_matching_blocks())
    is_one_slip = max(len(a), len(b)) - shared <= 1 and (shared > 2 or sorted(a) == sorted(b))
    return is_one_slip or matcher.ratio() >= 0.8 or _loose(word) == _loose(choice)


def advice(word: str, choices: Iterable[str]) -> str:
    """The end of a message about an unknown word: the nearest choice, or else the choices."""
    choices = list(dict.fromkeys(choices))
    if guess := nearest(word, choices):
        return Message("cause.did_you_mean", guess=guess)
    if not choices:
        return Message("cause.value.no_choice")
    return Message(
        "cause.value.choose",
        choices=", ".join(choices[:30]),
        more=" ..." if len(choices) > 30 else "",
    )


class Lexicon(Generic[T]):
    """Finds things by name, however the name is typed."""

    def __init__(self, meanings: Mapping[str, T], synonyms: Mapping[str, str] | None = None):
        """`synonyms` gives, for some of the names, other words with commas between them."""
        self.names = list(meanings)
        spellings = dict(meanings)
        for name, others in (synonyms or {}).items():
            spellings |= dict.fromkeys(others.split(", "), meanings[name])
        self.spellings = spellings
        self._exact = {fold(name): meaning for name, meaning in spellings.items()}
        self._loose: dict[str, list[T]] = {}
        for name, meaning in spellings.items():
            self._loose.setdefault(_loose(name), []).append(meaning)

    def get(self, text: str) -> T | None:
        if fold(text) in self._exact:
            return self._exact[fold(text)]
        found = self._loose.get(_loose(text), []) if _loose(text) else []
        return found[0] if found and all(each == found[0] for each in found) else None

    def find(self, text: str, what: str) -> T:
        """`what` completes the message "'x' is not ...", as in "a city on the board"."""
        found = self.get(text)
        if found is None:
            hint = advice(text, self.spellings if nearest(text, self.spellings) else self.names)
            raise ValueError(
                Message("cause.value.unknown", text=quoted(text), what=what, hint=hint)
            )
        return found
