"""The cards as the template takes them, and as rows for a data merge."""

import codecs
import csv
import io
import re
from collections import Counter
from collections.abc import Mapping
from typing import Any

import pandas as pd

from wcsim.report.sections.writer import Writer
from wcsim.report.values import as_text, records
from wcsim.scenario.faces import NEWS, Face
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.model.words import Stoxx

_FIRST = ("kind", "name", "position", "region", "price", "mortgage", "border")
_LAST = ("text", "copy", "copies", "stand_in")
# The number of each series' first column.
_SERIES = {"fee": 0, "value": 0, "stoxx": 1, "ocean_fee": 1}


def region_patterns(scenario: Scenario, baseline: Scenario | None) -> dict[str, int]:
    """A region keeps the pattern that it has in the set which the cards are to join."""
    regions = dict.fromkeys([*(baseline.regions if baseline else ()), *scenario.regions])
    return {region: number for number, region in enumerate(regions)}


def card_view(say: Writer, face: Face, patterns: Mapping[str, int]) -> dict[str, Any]:
    view = {"kind": say(f"cards.kind.{face.kind}"), "name": face.name, "text": face.text}
    if face.kind == NEWS:
        return view | {"is_news": True}
    facts = [(say("cards.price"), say.money(face.price or 0))]
    if face.border is not None:
        facts.append((say("cards.border"), str(face.border)))
    heads, rows = _table(say, face)
    return view | {
        "is_news": False,
        "position": say("cards.position", position=face.position),
        "region": face.region,
        "pattern": patterns.get(face.region),
        "facts": facts,
        "heads": heads,
        "rows": rows,
        "mortgage": (say("cards.mortgage"), say.money(face.mortgage or 0)),
        "mark": say("cards.stand_in") if face.stand_in else "",
    }


def _table(say: Writer, face: Face) -> tuple[list[str], list[list[str]]]:
    columns: dict[str, list[str]] = {}
    if face.fees:
        columns["corpz"] = [str(n) for n in range(len(face.fees))]
    elif face.ocean_fees:
        columns["oceans"] = [str(n + 1) for n in range(len(face.ocean_fees))]
    for head, amounts in ("fee", face.fees or face.ocean_fees), ("value", face.values):
        if amounts:
            columns[head] = [say.money(each) for each in amounts]
    if face.fees:
        columns["stoxx"] = ["", *(_marked(say, each) for each in face.stoxx)]
    heads = [say(f"cards.head.{head}") for head in columns]
    return heads, [list(row) for row in zip(*columns.values(), strict=True)]


def _marked(say: Writer, stoxx: Stoxx | None) -> str:
    """A full dot for red, and a ring for blue."""
    if stoxx is None:
        return ""
    name = say.word("stoxx", stoxx.word).capitalize()
    return f"{name}\u00a0{'●' if stoxx < Stoxx.TECH else '○'}"


def merge_table(say: Writer, cards: Counter[Face], whole_set: Counter[Face]) -> pd.DataFrame:
    """A row for each piece of card. A part of a set has the whole set's columns."""
    lengths = {x: max(len(_series(say, face)[x]) for face in whole_set) for x in _SERIES}
    series = [f"{x}_{n + first}" for x, first in _SERIES.items() for n in range(lengths[x])]
    rows = [
        _row(say, face) | {"copy": copy, "copies": copies}
        for face, copies in cards.items()
        for copy in range(1, copies + 1)
    ]
    columns = [*_FIRST, *series, *_LAST]
    cells = [[row.get(name) for name in columns] for row in rows]
    return pd.DataFrame(cells, columns=columns, dtype=object).convert_dtypes()


def for_indesign(rows: pd.DataFrame) -> bytes:
    """As Data Merge reads it: UTF-16 with its mark, tabs, and no line break inside a field.

    It would print the apostrophe that keeps a spreadsheet from running a name, so there is none.
    """
    text = io.StringIO()
    lines = [list(rows.columns), *(list(row.values()) for row in records(rows))]
    writer = csv.writer(text, dialect=csv.excel_tab)
    writer.writerows([re.sub(r"[^\S\u00a0]+", " ", as_text(x)) for x in line] for line in lines)
    return codecs.BOM_UTF16_LE + text.getvalue().encode("utf-16-le")


def _series(say: Writer, face: Face) -> dict[str, tuple[object, ...]]:
    stoxx = tuple(None if x is None else say.word("stoxx", x.word) for x in face.stoxx)
    return {"fee": face.fees, "value": face.values, "stoxx": stoxx, "ocean_fee": face.ocean_fees}


def _row(say: Writer, face: Face) -> dict[str, object]:
    row = {name: getattr(face, name) for name in _FIRST}
    for name, cells in _series(say, face).items():
        row |= {f"{name}_{n}": cell for n, cell in enumerate(cells, _SERIES[name])}
    mark = say("cards.stand_in") if face.stand_in else None
    return row | {
        "region": face.region or None,
        "text": " ".join(face.text) or None,
        "stand_in": mark,
    }
