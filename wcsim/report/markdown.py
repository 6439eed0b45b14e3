"""Tables as GitHub-flavoured Markdown."""

import re
from collections.abc import Iterable

import pandas as pd

from wcsim.report.language import Language
from wcsim.report.table_words import result_grid
from wcsim.report.values import controls_blanked
from wcsim.result import Result, alarms_and_notes

# An underscore inside a word is no emphasis, so metric names stay readable.
_MARKUP = re.compile(r"[\\`*\[\]<>|$#&~]|(?<![^\W_])_|_(?![^\W_])")


def result_markdown(result: Result, language: Language) -> str:
    alarms, notes = alarms_and_notes(result)
    blocks = [f"> **{_escaped(language.worded(alarm))}**" for alarm in alarms]
    names = sorted(result, key=lambda name: not result[name].attrs.get("is_opening"))
    blocks += [block for name in names for block in _table(name, result[name], language)]
    label = language.text("label.note")
    blocks += [f"> {label} {_escaped(language.worded(note))}" for note in notes]
    return "\n\n".join(blocks) + "\n"


def _table(name: str, frame: pd.DataFrame, language: Language) -> list[str]:
    grid = result_grid(language, frame)
    blocks = [f"## {_escaped(language.worded(frame.attrs.get('title') or name))}"]
    if grid.spread:
        value, across = grid.spread
        blocks.append(_escaped(language.text("table.spread", value=value, across=across)))
    if grid.columns:
        lines = [
            _row(_escaped(column.label) for column in grid.columns),
            _row("---:" if column.numeric else "---" for column in grid.columns),
            *(_row(_escaped(str(cell)) for cell in row) for row in grid.rows),
        ]
        blocks.append("\n".join(lines))
    if caption := frame.attrs.get("caption"):
        blocks.append(_escaped(language.worded(caption)))
    return blocks


def _row(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |"


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(controls_blanked(text).split()))
