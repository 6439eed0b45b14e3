"""One change by key: as a value, and as the `KEY=VALUE` text that people type."""

import re
from typing import NamedTuple

from wcsim.message import Message
from wcsim.scenario.text.bands import end_text
from wcsim.scenario.text.catalog import as_text
from wcsim.scenario.text.cells import Cell
from wcsim.scenario.text.names import fold


class Override(NamedTuple):
    """A tuple is a target's two ends, or else a row of amounts, such as a city's fees."""

    key: str
    value: Cell

    @classmethod
    def parse(cls, text: str) -> "Override":
        """At the first `=` that ends a key, for a name may hold one too: `cities.=1+1.price=90`."""
        match = re.fullmatch(
            r"(\s*(?:cit|region|ocean|influence|propert|news)\w*\..+?\.[a-z][\w -]*)=([^=]*)",
            text,
            re.IGNORECASE,
        )
        key, _, value = (match[1], "=", match[2]) if match else text.partition("=")
        value = value.strip()
        if not key.strip() or not value:
            raise ValueError(Message("cause.key.form"))
        # The Windows command prompt passes single quotes on.
        return cls(key, value[1:-1] if value[0] == value[-1] and value[0] in "'\"" else value)

    def __str__(self) -> str:
        """For messages and printed commands. `parse` reads it as the same change."""
        if isinstance(self.value, tuple) and fold(self.key).startswith("target"):
            return f"{self.key}={range_text(self.value)}"
        return f"{self.key}={value_text(self.value)}"


def value_text(value: Cell) -> str:
    if isinstance(value, tuple):
        return "; ".join(map(value_text, value))
    return end_text(value) if isinstance(value, float) else as_text(value) or "none"


def range_text(ends: tuple[Cell, ...]) -> str:
    return "..".join("" if end is None else value_text(end) for end in ends)
