"""A document's table as plain data: its cells, its CSV file, and how it is cut to fit A4."""

import re
from base64 import b64encode
from typing import Any

from wcsim.report.columns import exported_fields
from wcsim.report.document import TableBlock
from wcsim.report.exports import rows_csv
from wcsim.report.grid import Grid, GridColumn, build_grid, share_out, split_columns
from wcsim.report.language import Language
from wcsim.report.lettering import text_width
from wcsim.report.values import records

# Points. report.typ sets its tables to the same measures.
PAGE_WIDTH = 487
TYPE_SIZE = 7.5
PADDING = 9
NARROWEST_TEXT = 110
BOLD_STRETCH = 1.17
# report.typ may break a longer word anywhere.
_WORD = re.compile(r"[^ \n]{1,28}")


def table_view(table: TableBlock, language: Language) -> dict[str, Any]:
    grid = build_grid(table.frame, language, table.shown)
    caption = table.caption
    if grid.spread:
        value, across = grid.spread
        caption = f"{language.text('table.spread', value=value, across=across)} {caption}".strip()
    least = [_least_width(column) for column in grid.columns]
    return {
        "title": table.title,
        "caption": caption,
        "file": re.sub(r"[^\w-]+", "_", table.name) + ".csv",
        "csv": b64encode(_csv(table, language).encode()).decode(),
        "columns": [_column_view(column) for column in grid.columns],
        "rows": [
            [
                {
                    "text": cell.text,
                    "interval": f"({cell.interval})" if cell.interval else "",
                    "order": "" if cell.number is None else repr(cell.number),
                    "marked": (line, place) in table.marked,
                }
                for place, cell in enumerate(row)
            ]
            for line, row in enumerate(grid.rows)
        ],
        "parts": [_part(grid, part, least) for part in split_columns(grid, least, PAGE_WIDTH)],
        # A browser cannot cut a table, so it prints a wide one smaller.
        "print_scale": round(min(1, PAGE_WIDTH / max(sum(least), 1)), 2),
    }


def _csv(table: TableBlock, language: Language) -> str:
    fields = exported_fields(table.frame, table.shown, language)
    rows = [[row[field.name] for field in fields] for row in records(table.frame)]
    return rows_csv([[field.label for field in fields], *rows], german=language.decimal == ",")


def _column_view(column: GridColumn) -> dict[str, Any]:
    return {
        "label": column.label,
        "term": column.term,
        "numeric": column.numeric,
        "interval_ems": round(_interval_width(column) / TYPE_SIZE, 2),
    }


def _interval_width(column: GridColumn) -> float:
    """Every interval gets this room, so that the estimates before them line up."""
    intervals = (f" ({cell.interval})" for cell in column.cells if cell.interval)
    return max((text_width(interval, TYPE_SIZE) for interval in intervals), default=0)


def _cells_width(column: GridColumn) -> float:
    widest = max((text_width(cell.text, TYPE_SIZE) for cell in column.cells), default=0)
    return widest + _interval_width(column) + PADDING


def _label_width(label: str) -> float:
    return text_width(label, TYPE_SIZE) * BOLD_STRETCH + PADDING


def _least_width(column: GridColumn) -> float:
    label = max(map(_label_width, _WORD.findall(column.label)), default=0)
    if column.numeric:
        return max(label, _cells_width(column))
    words = _WORD.findall(" ".join(cell.text for cell in column.cells))
    unbroken = max((text_width(word, TYPE_SIZE) + PADDING for word in words), default=0)
    return max(label, unbroken, min(_cells_width(column), NARROWEST_TEXT))


def _part(grid: Grid, part: list[int], least: list[float]) -> dict[str, Any]:
    columns = [grid.columns[index] for index in part]
    cells = [_cells_width(column) for column in columns]
    labels = [_label_width(column.label) for column in columns]
    widths = share_out(PAGE_WIDTH, [least[index] for index in part], cells, labels)
    # A narrow table is spaced out a little, but not so far that the eye loses the row.
    extra = min(max(PAGE_WIDTH - sum(widths), 0) / max(len(widths), 1), 45)
    return {"columns": part, "widths": [round(width + extra, 2) for width in widths]}
