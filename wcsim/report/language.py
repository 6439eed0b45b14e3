"""A language: its wording catalogue and its way of writing numbers."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from wcsim.errors import InputError
from wcsim.message import MISSING, Message, catalogue, fill
from wcsim.option_names import option_name

LANGUAGES = ("en", "de")
MOST_DIGITS = 6


@dataclass(frozen=True)
class Language:
    code: str
    wording: Mapping[str, str] = field(repr=False, compare=False)

    def text(self, key: str, /, **values: object) -> str:
        """The catalogue's entry `section.key`, with its placeholders filled in."""
        if key not in self.wording:
            raise KeyError(f"report/wording/{self.code} has no entry {key}")
        return fill(self.wording, key, values)

    def worded(self, text: str) -> str:
        """A message in this language. Any other text stays as it is."""
        return self.text(text.key, **text.values) if isinstance(text, Message) else text

    def word(self, group: str, value: Any) -> Any:
        """One of wcsim's own words, or several parted by semicolons. Anything else stays."""
        if not isinstance(value, str):
            return value
        return "; ".join(self.wording.get(f"word.{group}.{w}", w) for w in value.split("; "))

    def entries(self, section: str) -> dict[str, str]:
        """By their keys within it, for a template or a script."""
        start = f"{section}."
        return {k.removeprefix(start): x for k, x in self.wording.items() if k.startswith(start)}

    def counted(self, key: str, count: int, /, **values: object) -> str:
        """The entry `key.one` or `key.other`, with `{count}` filled in."""
        form = "one" if count == 1 else "other"
        return self.text(f"{key}.{form}", count=self.number(count), **values)

    @property
    def option(self) -> str | None:
        """The value of `lang` in a printed command, which leaves English out."""
        return None if self.code == "en" else self.code

    @property
    def decimal(self) -> str:
        return self.wording["number.decimal"]

    def number(self, value: float | None, digits: int = 0, *, signed: bool = False) -> str:
        """1,234.5 or 1.234,5. What rounds to zero has no sign."""
        if value is None or math.isnan(value):
            return MISSING
        marks = {ord("."): self.decimal, ord(","): self.wording["number.thousands"]}
        size = "∞" if math.isinf(value) else f"{abs(value):,.{digits}f}".translate(marks)
        if round(value, digits) == 0:
            return size
        return ("−" if value < 0 else "+" if signed else "") + size

    def percent(self, share: float | None, digits: int = 1, *, signed: bool = False) -> str:
        """25.1% or 25,1 %. Rounding never makes a chance look impossible or certain."""
        if share is None or math.isnan(share):
            return MISSING
        unit, step = self.wording["number.percent"], 10.0**-digits
        rounded = round(share * 100, digits)
        # Exact odds carry floating-point dust, which is no chance.
        if not signed and 1e-12 < share < 1 - 1e-12:
            if rounded == 0:
                return f"<{self.number(step, digits)}{unit}"
            if rounded == 100:
                return f">{self.number(100 - step, digits)}{unit}"
        return self.number(share * 100, digits, signed=signed) + unit

    def span(self, low: float, high: float, digits: int) -> str:
        """The ends joined by a dash, or in words where a dash would be taken for a minus."""
        start, end = self.number(low, digits), self.number(high, digits)
        if start[0].isdigit() and end[0].isdigit():
            return f"{start}–{end}"
        return self.text("number.range", low=start, high=end)

    def estimate(self, value: float, low: float, high: float, *, share: bool = False) -> str:
        """The value and its interval, with as many digits as the interval supports."""
        scale = 100 if share else 1
        digits = digits_for_width((high - low) * scale)
        middle = self.percent(value, digits) if share else self.number(value, digits)
        if math.isnan(value) or math.isnan(high - low):
            return middle
        return f"{middle} ({self.span(low * scale, high * scale, digits)})"


def digits_for_width(width: float) -> int:
    """The decimals at which an interval this wide spans 5 to 50 steps of the last digit."""
    if not 0 < width < math.inf:
        return 1
    return min(max(math.ceil(math.log10(5 / width)), 0), MOST_DIGITS)


def outwards(low: float, high: float, digits: int) -> tuple[float, float]:
    """Rounded so that an interval never looks narrower than it is. An open end stays open."""
    unit = 10.0**digits
    return (
        math.floor(low * unit + 1e-9) / unit if math.isfinite(low) else low,
        math.ceil(high * unit - 1e-9) / unit if math.isfinite(high) else high,
    )


@cache
def load_language(code: str = "en") -> Language:
    if code not in LANGUAGES:
        cause = f"no language {code!r}; choose {' or '.join(LANGUAGES)}"
        raise InputError.at(option_name("lang"), cause)
    return Language(code, catalogue(code))
