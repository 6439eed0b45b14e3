"""Tables as GitHub-flavoured Markdown."""

import re
from collections.abc import Iterable

import pandas as pd

from wcsim.report.grid import build_grid
from wcsim.report.language import load_language
from wcsim.report.values import printable
from wcsim.result import Result

# An underscore inside a word is no emphasis, so metric names stay readable.
_MARKUP = re.compile(r"[\\`*\[\]<>|$#&~]|(?<![^\W_])_|_(?![^\W_])")


def result_markdown(result: Result) -> str:
    blocks = [block for name, frame in result.tables.items() for block in _table(name, frame)]
    blocks += [f"> Note: {_escaped(str(note))}" for note in result.notes]
    return "\n\n".join(blocks) + "\n"


def _table(name: str, frame: pd.DataFrame) -> list[str]:
    grid = build_grid(frame, load_language())
    blocks = [f"## {_escaped(frame.attrs.get('title') or name)}"]
    if grid.spread:
        blocks.append(_escaped("Cells: {}. Columns: {}.".format(*grid.spread)))
    if grid.columns:
        lines = [
            _row(_escaped(column.label) for column in grid.columns),
            _row("---:" if column.numeric else "---" for column in grid.columns),
            *(_row(_escaped(str(cell)) for cell in row) for row in grid.rows),
        ]
        blocks.append("\n".join(lines))
    if caption := frame.attrs.get("caption"):
        blocks.append(_escaped(caption))
    return blocks


def _row(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |"


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(printable(text).split()))
