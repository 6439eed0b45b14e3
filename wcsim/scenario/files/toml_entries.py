"""A scenario's TOML file as changes by key."""

from collections.abc import Iterator
from pathlib import Path

from wcsim.errors import InputError
from wcsim.message import Message
from wcsim.scenario.files.formats.cell_doubts import check_cell
from wcsim.scenario.files.formats.grid import MAX_ROWS
from wcsim.scenario.files.formats.text import read_text
from wcsim.scenario.files.formats.toml import KeyLines, TypedFloat, parse_toml
from wcsim.scenario.files.tables.setting_tables import Entry
from wcsim.scenario.text.cells import Cell, text_of
from wcsim.scenario.text.names import fold
from wcsim.scenario.text.problems import Problems


def toml_entries(path: Path, problems: Problems) -> Iterator[Entry]:
    """In the order of their lines."""
    text, _ = read_text(path)
    document = parse_toml(text, str(path))
    if not document:
        raise InputError.at(str(path), Message("cause.is_empty"))
    lines = KeyLines(text)
    flat = list(_flatten(document, ""))
    if len(flat) > MAX_ROWS:
        raise InputError.at(str(path), Message("cause.file.many_keys", most=MAX_ROWS))
    for key, value in sorted(flat, key=lambda pair: lines.number(pair[0])):
        line = lines.number(key)
        place = f"{path}, line {line} ({key})" if line else f"{path}, {key}"
        with problems.at(place):
            cell = _toml_cell(value, key)
            if isinstance(value, str):
                check_cell(value, None, place, problems)
            yield Entry(
                key, f"+{cell}" if type(value) is int and lines.has_plus(key) else cell, place
            )


def _flatten(table: dict[str, object], prefix: str) -> Iterator[tuple[str, object]]:
    for key, value in table.items():
        if fold(prefix) == "targets." and isinstance(value, dict):
            yield prefix + key, "none"  # the table states the whole band
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def _toml_cell(value: object, key: str) -> Cell:
    if isinstance(value, list):
        if any(isinstance(each, list | dict) for each in value):
            raise ValueError(Message("cause.file.not_plain"))
        entries = [text_of(_toml_cell(each, key)) for each in value]
        return "..".join(entries) if fold(key).startswith("targets.") else ";".join(entries) + ";"
    return value.text if isinstance(value, TypedFloat) else str(value)
