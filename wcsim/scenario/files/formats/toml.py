"""TOML as designers type it: `cash = 1.500 b` and `victory = portfolio` need no quotes."""

import json
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Self

from wcsim.errors import InputError
from wcsim.message import Message, joined
from wcsim.scenario.files.formats.text import read_text
from wcsim.scenario.text.names import fold

_MAX_DEPTH = 10
_LONGEST_LINE = 10_000
_ASSIGNMENT = re.compile(r"""\s*+((?:"[^"]*"|'[^']*'|[^=#"'\[])+)=(.*)""")
_HEADING = re.compile(r"\s*\[([^\[\]=]+)\]\s*(#.*)?")
_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")


class TypedFloat(float):
    """A float that remembers how it was typed, since money typed as 1.500 is 1500."""

    text: str

    def __new__(cls, text: str) -> Self:
        number = super().__new__(cls, text)
        number.text = str(text).replace("_", "")
        return number


def read_toml(path: str | Path) -> dict[str, Any]:
    """The file as plain dictionaries. Raises InputError with the line and the cause."""
    return parse_toml(read_text(Path(path))[0], str(path))


def parse_toml(text: str, place: str) -> dict[str, Any]:
    lines = [*text.split("\n"), ""]  # so that an error in the last line has a line number
    for number, line in enumerate(lines, 1):
        if len(line) > _LONGEST_LINE:
            raise InputError.at(f"{place}, line {number}", Message("cause.file.long_line"))
    try:
        document = tomllib.loads("\n".join(_with_quotes(lines)), parse_float=TypedFloat)
        _check_depth(document, 0)
    except RecursionError:
        raise InputError.at(place, Message("cause.file.nested", most=_MAX_DEPTH)) from None
    except ValueError as error:
        cause, _, where = str(error).partition(" (at ")
        cause = cause.replace("Cannot overwrite a value", "this key is given twice")
        is_path = "\\" in cause or "hex value" in cause
        cause = Message("cause.file.no_toml", why=cause)
        cause = joined([cause, Message("cause.file.slashes") if is_path else ""], "; ")
        where = f", {where.rstrip(')')}" if where else ""
        raise InputError.at(f"{place}{where}", cause) from None
    return document


def _check_depth(value: object, depth: int) -> None:
    if depth > _MAX_DEPTH:
        raise RecursionError
    if isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            _check_depth(each, depth + 1)


def _is_toml(line: str) -> bool:
    try:
        tomllib.loads(line)
    except ValueError:
        return False
    return True


def _quote_key(key: str) -> str:
    if _is_toml(f"{key} = 0") or '"' in key or "'" in key:
        return key
    return ".".join(toml_key(part.strip()) for part in key.split("."))


def _with_quotes(lines: list[str]) -> Iterator[str]:
    """The lines, with the quotes that people leave out. Valid lines stay as they are."""
    fence = ""  # the quotes that opened a string of several lines
    for line in lines:
        if fence:
            fence = "" if fence in line else fence
        elif _is_toml(line):
            pass
        elif opened := re.search("\"\"\"|'''", line):
            fence = opened[0] if line.count(opened[0]) % 2 else ""
        elif not line.strip() or line.strip().startswith("#"):
            line = ""
        elif heading := _HEADING.fullmatch(line):
            line = f"[{_quote_key(heading[1])}]"
        elif (match := _ASSIGNMENT.fullmatch(line)) and "{" not in match[1]:
            value = match[2].strip()
            is_bare = value[:1] not in "\"'[{#" or re.match(r"\[[^\"'\[#]*\]", value)
            if is_bare and not _is_toml(f"x = {value}"):
                value = toml_string(value.partition("#")[0].strip().strip("„“”‘’"))
            line = f"{_quote_key(match[1].strip())} = {value}"
        yield line


class KeyLines:
    """Where each dotted key stands in the text, which the parsed tables no longer tell."""

    def __init__(self, text: str) -> None:
        self._lines = text.split("\n")
        self._numbers: dict[str, int] = {}
        heading = fence = ""
        for number, line in enumerate(self._lines, 1):
            if fence:
                fence = "" if fence in line else fence
            elif match := _HEADING.fullmatch(line):
                heading = f"{match[1]}."
                self._note(match[1], number)
            elif match := _ASSIGNMENT.fullmatch(line):
                self._note(heading + match[1], number)
                opened = re.match(r"\s*(\"\"\"|''')", match[2])
                fence = opened[1] if opened and match[2].count(opened[1]) % 2 else ""

    def _note(self, key: str, number: int) -> None:
        for start in _starts(re.sub(r"\\u([0-9A-Fa-f]{4})", lambda x: chr(int(x[1], 16)), key)):
            self._numbers.setdefault(start, number)

    def number(self, key: str) -> int:
        """A key inside braces has the line of its table. 0 if it is not found."""
        return next((self._numbers[each] for each in _starts(key) if each in self._numbers), 0)

    def has_plus(self, key: str) -> bool:
        """TOML reads +100 as 100."""
        name = re.escape(key.rpartition(".")[2])
        line = self._lines[self.number(key) - 1].partition("#")[0]
        return bool(re.search(rf"(?<![\w-]){name}[\"']?\s*=\s*\+[0-9]", line))


def _starts(key: str) -> list[str]:
    """The key and the tables above it, folded and without quotes."""
    parts = fold(re.sub("[\"'\\\\]", "", key)).split(".")
    return [".".join(parts[:count]) for count in range(min(len(parts), 50), 0, -1)]


def toml_string(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def toml_key(text: str) -> str:
    return text if _BARE_KEY.fullmatch(text) else toml_string(text)
