"""Loads a scenario from wherever the user keeps it."""

from collections.abc import Container
from pathlib import Path

from wcsim.errors import InputError
from wcsim.scenario.files.formats.sheet import Row
from wcsim.scenario.files.layers import Layer, add_table, read_layer
from wcsim.scenario.files.likely_mistakes import likely_mistakes
from wcsim.scenario.files.locate import (
    BOARD_FILE,
    NEWS_FILE,
    STANDARD,
    TOML_FILE,
    WORKBOOK_FILE,
    file_in,
    locate,
    name_from,
    shipped_scenarios,
)
from wcsim.scenario.files.tables.board_columns import BOARD
from wcsim.scenario.files.tables.board_table import read_board
from wcsim.scenario.files.tables.news_table import NEWS, read_news
from wcsim.scenario.model.board import BoardField
from wcsim.scenario.model.consistency import news_faults, ocean_faults
from wcsim.scenario.model.scenario import Piles, Scenario
from wcsim.scenario.overrides.apply import (
    Overrides,
    assign,
    build_overridden,
    is_by_players,
    is_single,
    override_draft,
    table_of,
)
from wcsim.scenario.overrides.draft import Draft
from wcsim.scenario.overrides.keys import face_word
from wcsim.scenario.overrides.property_keys import field_key
from wcsim.scenario.text.problems import Problems, Warn, causes, python_warning

MAX_EXTENDS = 10


def load_scenario(
    source: str | Path = STANDARD, overrides: Overrides = (), warn: Warn = python_warning
) -> Scenario:
    """A shipped name, a folder, a TOML file, a workbook or a lone board table.

    Raises InputError with all the problems found. Likely mistakes go to `warn`.
    """
    problems = Problems(warn)
    layers = read_layers(source, problems)
    draft = Draft(name=_name_of(layers[-1]), description=layers[-1].says("description"))
    rows, set_at = _fill(draft, layers, problems)
    overridden: dict[str, str] = {}
    if draft.board:
        overridden = override_draft(draft, overrides, problems)
        set_at |= overridden
    place = str(layers[-1].path)
    oceans = ocean_faults(draft.board, draft.settings["oceans.fees"])
    for cause in (*oceans, *news_faults(draft.board, draft.news)):
        problems.error(place, cause)
    with problems.at(f"{place}, piles"):
        Piles.model_validate(draft.piles)
    for index, column, cause in likely_mistakes(draft):
        # A cell that could not be read has its error already, and would only look like a mistake.
        if index is None:
            problems.warn(overridden.get(column, f"{place}, {column}"), cause)
        elif not any(
            f"{each.place},".startswith(f"{rows[index].place()},") for each in problems.errors
        ):
            changed = _changed_by(set_at, draft.board[index], column)
            problems.warn(rows[index].place(column) + changed, cause)
    problems.raise_errors()
    try:
        return draft.build()
    except ValueError as error:
        raise InputError.at(place, "; ".join(causes(error))) from None


def change_scenario(
    scenario: Scenario, overrides: Overrides, warn: Warn, *, warn_again: bool = False
) -> Scenario:
    """As `load_scenario`, from one in memory. `warn_again` repeats the mistakes that it had."""
    draft, problems = Draft.of(scenario), Problems(warn)
    known = [] if warn_again else list(likely_mistakes(draft))
    set_at = override_draft(draft, overrides, problems)
    for mistake in likely_mistakes(draft):
        index, column, cause = mistake
        if mistake in known:
            continue
        if index is None:
            problems.warn(set_at.get(column, f"{scenario.name}, {column}"), cause)
        else:
            field = draft.board[index]
            place = f"{scenario.name}, {field_key(field)}.{column}"
            problems.warn(place + _changed_by(set_at, field, column), cause)
    return build_overridden(draft, problems)


def _changed_by(set_at: dict[str, str], field: BoardField, column: str) -> str:
    """A cell may be right, and its value changed afterwards."""
    # A fee is set with its row of fees, and a mortgage is judged by the price.
    series = "price" if column == "mortgage" else column.partition("_")[0] + "s"
    keys = [f"{field_key(field)}.{name}" for name in (column, series)] if field.is_property else []
    return next((f", as changed by {set_at[key]}" for key in keys if key in set_at), "")


def read_layers(source: str | Path, problems: Problems) -> list[Layer]:
    """The standard at the bottom, then each file that is extended, and the named one last."""
    layers: list[Layer] = []
    with problems.at(str(source)):
        path = locate(source, problems)
        layers.append(read_layer(path, problems))
        if path.name.lower() == BOARD_FILE:
            _look_beside_board(layers[0], Path(source).name.lower() == BOARD_FILE, problems)
        while layers[0].says("extends"):
            layers.insert(0, read_layer(_parent(layers, problems), problems))
        standard = shipped_scenarios()[STANDARD]
        if not layers[0].path.samefile(standard):
            base = read_layer(standard, problems)
            layers.insert(0, Layer(standard, tables=base.tables))
        return layers
    raise InputError(*problems.errors)


def _look_beside_board(layer: Layer, named_alone: bool, problems: Problems) -> None:
    for name in (TOML_FILE, NEWS_FILE):
        if (path := file_in(layer.path.parent, name)) and named_alone:
            problems.warn(str(path), "is ignored, as the board was named alone; name the folder")
        elif path and name == NEWS_FILE:
            add_table(layer, NEWS, path, problems)


def _parent(layers: list[Layer], problems: Problems) -> Path:
    child = layers[0]
    place = child.head["extends"].place
    if len(layers) > MAX_EXTENDS:
        raise InputError.at(place, f"scenarios extend each other more than {MAX_EXTENDS} deep")
    try:
        path = locate(child.says("extends").replace("\\", "/"), problems, child.path.parent)
    except InputError as error:
        raise InputError.at(place, str(error)) from None
    if any(path.samefile(layer.path) for layer in layers):
        circle = " extends ".join(str(each) for each in [*(x.path for x in layers[::-1]), path])
        raise InputError.at(place, f"scenarios extend each other in a circle: {circle}")
    return path


def _name_of(layer: Layer) -> str:
    is_generic = layer.path.name.lower() in (TOML_FILE, WORKBOOK_FILE, BOARD_FILE)
    from_path = layer.path.resolve().parent.name if is_generic else layer.path.stem
    return layer.says("name") or name_from(from_path)


def _fill(
    draft: Draft, layers: list[Layer], problems: Problems
) -> tuple[list[Row], dict[str, str]]:
    """Apply the layers from the bottom up. Returns each field's row, and where each key is set."""
    top = {
        layout.name: max(level for level, each in enumerate(layers) if layout.name in each.tables)
        for layout in (BOARD, NEWS)
    }
    rows: list[Row] = []
    if sheet := layers[top[BOARD.name]].tables[BOARD.name].sheet:
        with problems.at(sheet.place):
            pairs = read_board(sheet, problems)
            draft.board, rows = [field for field, _ in pairs], [row for _, row in pairs]
    if (sheet := layers[top[NEWS.name]].tables[NEWS.name].sheet) and draft.board:
        with problems.at(sheet.place):
            draft.news = read_news(sheet, draft.board, problems)
    set_at: dict[str, str] = {}
    for level, layer in enumerate(layers):
        # Changes to a table that a higher layer replaces, or that is unreadable, have no object.
        gone = [name for name in top if level < top[name] or not draft.board]
        set_at |= _apply(draft, layer, gone, problems)
    return rows, set_at


def _apply(draft: Draft, layer: Layer, gone: list[str], problems: Problems) -> dict[str, str]:
    stated: dict[str, str] = {}
    set_at: dict[str, str] = {}
    # A player count's percentage is of the file's general value, wherever that stands.
    for key, cell, place in sorted(layer.entries, key=lambda entry: is_by_players(entry.key)):
        if table_of(key) in gone:
            if draft.board:
                problems.warn(place, "is ignored, because its table is replaced by a later one")
            continue
        with problems.at(place):
            keys = assign(draft, key, cell)
            set_at |= dict.fromkeys(keys, place)
            for each in keys if is_single(key) else ():
                if stated.setdefault(each, place) != place:
                    raise ValueError(f"{each} is already set at {stated[each]}")
    if not layer.says("extends"):
        _warn_of_kept_cards(draft, layer, stated, problems)
    return set_at


def _warn_of_kept_cards(
    draft: Draft, layer: Layer, stated: Container[str], problems: Problems
) -> None:
    for pile, counts in draft.piles.items():
        # Deleting a card's line looks like removing the card, but leaves the standard count.
        keys = [f"piles.{pile}.{face_word(pile, face)}" for face in counts]
        if (kept := [key for key in keys if key not in stated]) and len(kept) < len(keys):
            cause = f"the standard count stays for {', '.join(kept)}; write 0 to remove a card"
            problems.warn(str(layer.path), cause)
