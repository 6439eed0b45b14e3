"""A workbook's sheets of rules, card piles and targets. Each row is one change by key."""

from typing import NamedTuple

from wcsim.scenario.files.formats.grid import Sheet
from wcsim.scenario.files.formats.layout import Column, Layout
from wcsim.scenario.files.formats.sheet import Row, SheetTable
from wcsim.scenario.files.tables.unknown_columns import in_settings
from wcsim.scenario.model.scenario import Piles
from wcsim.scenario.model.targets import Metric
from wcsim.scenario.text.catalog import SETTINGS
from wcsim.scenario.text.cells import Cell
from wcsim.scenario.text.problems import Problems


class Entry(NamedTuple):
    key: str
    cell: Cell
    place: str


RULES = Layout(
    "rules",
    [
        Column(
            "setting",
            "Any key, such as start.cash or cities.all.fees",
            "key, Einstellung, Regel",
            required=True,
        ),
        Column("value", "What to play with; money is in b", "Wert", required=True),
        Column("source", "Where the value came from when this was written", "Quelle"),
        Column("help", "What the setting means", "Hilfe, Beschreibung"),
    ],
    "Regeln, settings, Einstellungen",
    suspicion=in_settings,
    is_list=True,
)
PILES = Layout(
    "piles",
    [
        Column("pile", "Which pile", "Stapel", tuple(Piles.model_fields), required=True),
        Column("card", "Its number, or wild (Leader) or win (General)", "Karte", required=True),
        Column("count", "Copies in the box; 0 for none", "Anzahl", required=True),
        Column("source", "Where the count came from when this was written", "Quelle"),
    ],
    "card piles, Stapel, Kartenstapel",
    suspicion=in_settings,
    is_list=True,
)
TARGETS = Layout(
    "targets",
    [
        Column("metric", "What is measured", "Kennzahl", tuple(Metric), required=True),
        Column("low", "At least; empty for no limit", "min, von", required=True),
        Column("high", "At most; empty for no limit. Shares go up to 1", "max, bis", required=True),
    ],
    "Ziele",
)


def read_entries(sheet: Sheet, layout: Layout, problems: Problems) -> list[Entry]:
    if not sheet.rows and not sheet.is_cut_off:
        return []
    table = SheetTable(sheet, layout, problems)
    table.refuse_rows_above("setting", SETTINGS.get)
    table.refuse_rows_above("pile", Piles.model_fields.get)
    table.refuse_rows_above("metric", Metric)
    return [each for row in table.rows() for each in _entries(row, layout)]


def _entries(row: Row, layout: Layout) -> list[Entry]:
    if layout is RULES:
        return [Entry(row.text("setting"), row["value"], row.place("value"))]
    if layout is PILES:
        key = f"piles.{row.text('pile')}.{row.text('card')}"
        return [Entry(key, row["count"], row.place("count"))]
    key = f"targets.{row.text('metric')}"
    ends = [Entry(f"{key}.{end}", row[end], row.place(end)) for end in ("low", "high")]
    return [Entry(key, "none", row.place("metric")), *(end for end in ends if end.cell != "")]
