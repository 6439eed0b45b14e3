"""From the place that a problem names to the key of the value that stands there."""

from contextlib import suppress
from pathlib import Path

from wcsim.errors import InputError
from wcsim.scenario.files.layers import Layer
from wcsim.scenario.files.load import read_layers
from wcsim.scenario.files.tables.board_columns import BOARD
from wcsim.scenario.files.tables.board_table import read_board
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.overrides.apply import find_editables
from wcsim.scenario.overrides.draft import Draft
from wcsim.scenario.overrides.property_keys import field_key
from wcsim.scenario.text.problems import Problems


def keys_by_place(source: str | Path, like: Scenario) -> dict[str, str]:
    """For files that may be faulty. `like` is what they gave when they last were sound."""
    problems = Problems(lambda _: None)
    try:
        layers = read_layers(source, problems)
    except InputError:
        return {}
    keys, draft = _board_keys(layers, problems), Draft.of(like)
    for key, _, place in (entry for layer in layers for entry in layer.entries):
        with suppress(ValueError):
            (editable,) = find_editables(draft, key)
            keys[place] = editable.key
    return keys


def _board_keys(layers: list[Layer], problems: Problems) -> dict[str, str]:
    sheet = next(x.tables[BOARD.name] for x in layers[::-1] if BOARD.name in x.tables).sheet
    if sheet is not None:
        with suppress(InputError, ValueError):
            board = read_board(sheet, problems)
            return {
                row.place(column): f"{field_key(field)}.{column}"
                for field, row in zip(board.fields, board.rows, strict=True)
                for column in row.table.columns
            }
    return {}
