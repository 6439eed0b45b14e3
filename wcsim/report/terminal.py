"""Tables on a terminal of any width. No number is ever cut or wrapped."""

import textwrap
from dataclasses import replace
from itertools import compress

import pandas as pd
from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

from wcsim.message import MISSING
from wcsim.report.columns import columns_of
from wcsim.report.console import encodable
from wcsim.report.grid import Cell, Grid, GridColumn, share_out, split_columns
from wcsim.report.language import Language
from wcsim.report.table_words import result_grid
from wcsim.report.values import as_text, controls_blanked, plain

GAP = 2
BAR_WIDTH = 12
# Longer text may wrap, down to this width, before a table is split.
NARROWEST_TEXT = 24
_RULE_UNDER_HEAD = box.Box("    \n    \n ── \n    \n    \n    \n    \n    \n")
_ASCII_RULE_UNDER_HEAD = box.Box(str(_RULE_UNDER_HEAD).replace("─", "-"), ascii=True)


def print_text(console: Console, text: str, style: str = "", *, wrap: bool = True) -> None:
    """Print words as they are, never as rich's markup."""
    text = encodable(controls_blanked(text), console.encoding)
    if wrap:
        # Rich alone would also break at the no-break space between a number and its unit.
        text = textwrap.fill(text, console.width, break_on_hyphens=False)
    console.print(Text(text, style=style), soft_wrap=not wrap)


def print_table(console: Console, name: str, frame: pd.DataFrame, language: Language) -> None:
    if "answer" in frame.attrs:
        question, answer = map(language.worded, frame.attrs["answer"])
        print_text(console, question, "bold underline")
        print_text(console, answer)
        console.print()
    print_text(console, language.worded(frame.attrs.get("title") or name), "bold")
    if frame.empty:
        print_text(console, language.text("terminal.no_rows"))
    elif "lines" in frame.attrs:
        lines = (as_text(plain(line)) for line in frame[frame.attrs["lines"]])
        print_text(console, "\n".join(lines), wrap=False)
    else:
        hidden = frame.attrs.get("hidden", ())
        # An estimate that is only a bound needs its interval, hidden or not.
        complete = [column for column in columns_of(frame) if frame[column.name].notna().all()]
        frame = frame.drop(columns=[x for each in complete for x in each.ends if x in hidden])
        shown = [column for column in columns_of(frame) if column.name not in hidden]
        if order := frame.attrs.get("shown"):
            shown = [column for name in order for column in shown if column.name == name]
        grid = result_grid(language, frame, shown)
        if charted := frame.attrs.get("bars"):
            place = [column.name for column in shown].index(charted)
            grid = _with_bars(grid, place, "#" if console.options.ascii_only else "█")
        _print_grid(console, grid, language)
    if caption := frame.attrs.get("caption"):
        print_text(console, language.worded(caption), "dim")


def _with_bars(grid: Grid, place: int, mark: str) -> Grid:
    """A chart of one column, beside it. Bars run from 0, to the left for negative numbers."""
    values = [cell.number or 0 for cell in grid.columns[place].cells]
    low, high = min(0, *values), max(0, *values)
    if low == high:
        return grid
    zero, *ends = (round(BAR_WIDTH * (value - low) / (high - low)) for value in (0, *values))
    bars = tuple(Cell(" " * min(end, zero) + mark * abs(end - zero)) for end in ends)
    before, after = grid.columns[: place + 1], grid.columns[place + 1 :]
    return replace(grid, columns=(*before, GridColumn("", bars), *after))


def _print_grid(console: Console, grid: Grid, language: Language) -> None:
    if grid.spread:
        value, across = grid.spread
        print_text(console, language.text("table.spread", value=value, across=across), "dim")
    columns = [_as_printed(column, console.encoding) for column in grid.columns]
    widths = [_least_width(column) + GAP for column in columns]
    for number, part in enumerate(split_columns(grid, widths, console.width + GAP)):
        chosen = [columns[index] for index in part]
        if number:
            chosen = _without_empty_rows(chosen)
            if not chosen[0].cells:
                continue
            console.print()
        console.print(_table(chosen, console), crop=False)


def _without_empty_rows(columns: list[GridColumn]) -> list[GridColumn]:
    """A later part of a split table need not repeat the rows that it adds nothing to."""
    rows = zip(*(column.cells for column in columns if not column.key), strict=True)
    filled = [any(cell.text.strip() not in (MISSING, "-") for cell in row) for row in rows]
    return [replace(column, cells=tuple(compress(column.cells, filled))) for column in columns]


def _as_printed(column: GridColumn, encoding: str) -> GridColumn:
    """Each cell as one string, padded so that the estimates line up before their intervals."""
    intervals = [
        encodable(f" ({cell.interval})", encoding) if cell.interval else "" for cell in column.cells
    ]
    longest = max(map(len, intervals))
    cells = tuple(
        Cell(encodable(cell.text, encoding) + interval.ljust(longest), number=cell.number)
        for cell, interval in zip(column.cells, intervals, strict=True)
    )
    return replace(column, label=encodable(controls_blanked(column.label), encoding), cells=cells)


def _least_width(column: GridColumn) -> int:
    texts = [cell.text for cell in column.cells]
    widest = max(map(cell_len, texts))
    words = " ".join([column.label, *texts]).split()
    unbroken = max(map(cell_len, words), default=1)
    return max(unbroken, widest if column.numeric else min(widest, NARROWEST_TEXT))


def _widths(columns: list[GridColumn], room: int) -> list[int]:
    """Spare room goes first to wrapped text, then to wrapped labels."""
    least = [_least_width(column) for column in columns]
    cells = [max(cell_len(cell.text) for cell in column.cells) for column in columns]
    labels = [cell_len(column.label) for column in columns]
    return [int(width) for width in share_out(room, least, cells, labels)]


def _table(columns: list[GridColumn], console: Console) -> Table:
    gaps = GAP * (len(columns) - 1)
    widths = _widths(columns, console.width - gaps)
    rule = _ASCII_RULE_UNDER_HEAD if console.options.ascii_only else _RULE_UNDER_HEAD
    # With its own width, a table that cannot fit runs over the edge instead of losing digits.
    table = Table(
        box=rule, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0), width=sum(widths) + gaps
    )
    for column, width in zip(columns, widths, strict=True):
        label = Text(column.label, justify="right" if column.numeric else "left")
        table.add_column(label, width=width, overflow="fold")
    for row in zip(*(column.cells for column in columns), strict=True):
        table.add_row(
            *(
                Text(cell.text.rjust(width) if column.numeric else cell.text)
                for cell, column, width in zip(row, columns, widths, strict=True)
            )
        )
    return table
