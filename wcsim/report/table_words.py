"""A table's column heads and wcsim's own words in its cells, in the reader's language."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from wcsim.message import Message
from wcsim.report.columns import Column, columns_of
from wcsim.report.grid import Grid, build_grid
from wcsim.report.language import Language

# The columns that hold wcsim's own words, and the part of `[word]` that has them.
_WORDS = {
    **dict.fromkeys(("verdict", "target", "b_target", "worst_target", "with_learned"), "verdict"),
    **dict.fromkeys(("against_board", "flag", "restriction"), "verdict"),
    **{name: name for name in ("action", "count_of", "ending", "flow", "kind", "mechanic")},
    **{name: name for name in ("part", "piece", "place", "reason", "round", "source", "stoxx")},
    **dict.fromkeys(("from", "to"), "printed"),
    **dict.fromkeys(("bot", "worst_bot", "against"), "style"),
    "choice": "choice",
    "edition": "edition",
    **{name: name for name in ("option", "phase", "question")},
    "measure": "noted",
    "reading": "reading",
}


def worded_cells(language: Language, frame: pd.DataFrame) -> pd.DataFrame:
    """A copy. The metric's own name stays beside its label, since it decides its row's unit."""
    worded = frame.copy()
    for column, group in _WORDS.items():
        if column in frame and not pd.api.types.is_numeric_dtype(frame[column]):
            worded[column] = [language.word(group, value) for value in frame[column]]
    for column, messages in frame.attrs.get("messages", {}).items():
        if column in frame:
            texts = {message: language.worded(message) for message in messages}
            cells = [texts.get(value, value) for value in frame[column]]
            worded[column] = pd.Series(cells, frame.index, dtype=object)
    if "metric" in frame:
        worded["measure"] = [language.text(f"metric.{each}") for each in frame["metric"]]
    return worded


def labelled(language: Language, table: str, column: Column) -> Column:
    """For `worded_cells`. A column that the catalogue lacks is named by a setting's key."""
    wording, name = language.wording, "measure" if column.name == "metric" else column.name
    keys = (f"tables.{table}.columns.{name}", f"column.{name}", f"metric.{name}")
    label = next((wording[key] for key in keys if key in wording), name)
    return replace(column, name=name, label=label, term=wording.get(f"meaning.{name}", ""))


def result_grid(
    language: Language, frame: pd.DataFrame, columns: Sequence[Column] | None = None
) -> Grid:
    """A result's table. In English it shows the very names that scripts and options use."""
    if language.code == "en":
        return build_grid(frame, language, columns)
    title = frame.attrs.get("title")
    table = title.key.split(".")[1] if isinstance(title, Message) else ""
    shown = columns_of(frame) if columns is None else columns
    if "lines" in frame.attrs:
        # The other columns repeat for scripts what the line says.
        shown = [column for column in shown if column.name == frame.attrs["lines"]]
    heads = [labelled(language, table, column) for column in shown]
    return build_grid(worded_cells(language, frame), language, heads)
