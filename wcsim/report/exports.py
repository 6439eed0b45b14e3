"""Tables for other programs: CSV and JSON, with every number unrounded."""

import csv
import io
import json
import math
import re
from collections.abc import Iterable, Sequence
from typing import Any

import pandas as pd

from wcsim.report.values import as_text, is_number, plain, records
from wcsim.result import Result
from wcsim.version import __version__

BOM = "\ufeff"
_FORMULA = re.compile(r"\s*[=+\-@]")
_SIGNED_NUMBER = re.compile(r"[+\-][\d.,]*%?")


def frame_csv(frame: pd.DataFrame, *, german: bool = False) -> str:
    rows = (list(row.values()) for row in records(frame))
    return rows_csv([list(map(str, frame.columns)), *rows], german=german)


def rows_csv(rows: Iterable[Sequence[object]], *, german: bool = False) -> str:
    """German Excel needs semicolons and decimal commas, and a BOM to recognise UTF-8."""
    text = io.StringIO()
    writer = csv.writer(
        text, delimiter=";" if german else ",", lineterminator="\r\n" if german else "\n"
    )
    writer.writerows([_csv_field(value, german) for value in row] for row in rows)
    return (BOM if german else "") + text.getvalue()


def _csv_field(value: object, german: bool) -> str:
    if is_number(value):
        return repr(value).replace(".", ",") if german else repr(value)
    text = as_text(value)
    # CSV has no types. Only a leading apostrophe keeps a spreadsheet from running the text.
    return f"'{text}" if _FORMULA.match(text) and not _SIGNED_NUMBER.fullmatch(text) else text


def full_meta(result: Result) -> dict[str, Any]:
    return {"version": __version__, **plain(result.meta)}


def result_json(result: Result) -> str:
    """One row a line, so that the file can be read and compared."""
    tables = ",\n".join(
        f"    {_json(name)}: [" + ",".join(f"\n      {_json(row)}" for row in records(frame)) + "]"
        for name, frame in result.tables.items()
    )
    meta = _json({**full_meta(result), "notes": list(map(str, result.notes))})
    return f'{{\n  "meta": {meta},\n  "tables": {{\n{tables}\n  }}\n}}\n'


def _json(value: object) -> str:
    return json.dumps(_finite(value), ensure_ascii=False, allow_nan=False)


def _finite(value: object) -> object:
    """JSON has no infinity."""
    if isinstance(value, dict):
        return {key: _finite(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_finite(item) for item in value]
    return None if isinstance(value, float) and math.isinf(value) else value
