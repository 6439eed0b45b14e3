"""Loads a scenario from wherever the user keeps it."""

from functools import partial
from pathlib import Path

from wcsim.errors import InputError
from wcsim.message import Message, joined
from wcsim.scenario.files.deleted_rows import take_out_unlisted
from wcsim.scenario.files.findings import Origins, mistakes_of, report_faults, report_mistakes
from wcsim.scenario.files.layers import TABLE_FILES, TABLES, Layer, add_table, read_layer
from wcsim.scenario.files.locate import (
    BOARD_FILE,
    MAIN_FILES,
    STANDARD,
    TOML_FILE,
    file_in,
    locate,
    name_from,
    shipped_scenarios,
)
from wcsim.scenario.files.strays import report_strays
from wcsim.scenario.files.tables.board_columns import BOARD
from wcsim.scenario.files.tables.board_table import Board, read_board
from wcsim.scenario.files.tables.house_rules_table import HOUSE_RULES, read_house_rules
from wcsim.scenario.files.tables.news_table import NEWS, read_news
from wcsim.scenario.model.scenario import Scenario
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
from wcsim.scenario.text.cells import Cell
from wcsim.scenario.text.problems import Problems, Warn, causes, python_warning

MAX_EXTENDS = 10


def load_scenario(
    source: str | Path | None = None, overrides: Overrides = (), warn: Warn = python_warning
) -> Scenario:
    """A shipped name, a folder, a TOML file, a workbook or a lone board table; or the standard.

    Raises InputError with all the problems found. Likely mistakes go to `warn`.
    """
    problems = Problems(warn)
    layers = read_layers(shipped_scenarios()[STANDARD] if source is None else source, problems)
    draft = Draft(name=_name_of(layers[-1]), description=layers[-1].says("description"))
    origins = Origins(str(layers[-1].path))
    gone = _fill(draft, layers, origins, problems)
    kept = [each for each in overrides if table_of(_key_of(each)) not in gone]
    origins.set_at.append(override_draft(draft, kept, problems))
    report_faults(draft, origins, problems)
    if not gone:
        report_mistakes(draft, origins, problems)
    problems.raise_errors()
    try:
        return draft.build()
    except ValueError as error:
        raise InputError.at(origins.whole, joined(causes(error), "; ")) from None


def _key_of(override: tuple[str, Cell] | str) -> str:
    return override if isinstance(override, str) else override[0]


def change_scenario(
    scenario: Scenario, overrides: Overrides, warn: Warn, *, warn_again: bool = False
) -> Scenario:
    """As `load_scenario`, from one in memory. `warn_again` repeats the mistakes that it had."""
    draft, problems = Draft.of(scenario), Problems(warn)
    known = () if warn_again else mistakes_of(draft)
    origins = Origins(scenario.name, set_at=[override_draft(draft, overrides, problems)])
    report_faults(draft, origins, problems)
    report_mistakes(draft, origins, problems, known)
    return build_overridden(draft, problems)


def read_layers(source: str | Path, problems: Problems) -> list[Layer]:
    """The standard at the bottom, then each file that is extended, and the named one last."""
    layers: list[Layer] = []
    with problems.at(str(source)):
        path = locate(source)
        layers.append(read_layer(path, problems))
        is_alone = Path(source).name.lower() == BOARD_FILE
        if path.name.lower() == BOARD_FILE:
            _look_beside_board(layers[0], is_alone, problems)
        while layers[0].says("extends"):
            layers.insert(0, read_layer(_parent(layers), problems))
        used = {layer.path for layer in layers}
        used |= {x.path for layer in layers for x in layer.tables.values() if x.path.exists()}
        # Of those in one folder, the topmost decides.
        for layer in {x.path.parent: x for x in layers[: -1 if is_alone else None]}.values():
            report_strays(layer, used, problems)
        standard = shipped_scenarios()[STANDARD]
        if not layers[0].path.samefile(standard):
            base = read_layer(standard, problems)
            layers.insert(0, Layer(standard, tables=base.tables))
        return layers
    raise InputError(*problems.errors)


def _look_beside_board(layer: Layer, named_alone: bool, problems: Problems) -> None:
    beside = {TABLE_FILES[layout.name]: layout for layout in (NEWS, HOUSE_RULES)}
    for name in (TOML_FILE, *beside):
        if (path := file_in(layer.path.parent, name)) and named_alone:
            problems.warn(str(path), Message("cause.file.board_alone"))
        elif path and name in beside:
            add_table(layer, beside[name], path, problems)


def _parent(layers: list[Layer]) -> Path:
    child = layers[0]
    place = child.head["extends"].place
    if len(layers) > MAX_EXTENDS:
        raise InputError.at(place, Message("cause.file.too_deep", most=MAX_EXTENDS))
    try:
        path = locate(child.says("extends").replace("\\", "/"), child.path.parent)
    except InputError as error:
        said = (Message("cause.of", name=x.place, cause=x.cause) for x in error.problems)
        raise InputError.at(place, joined(said, "\n")) from None
    if any(path.samefile(layer.path) for layer in layers):
        circle = " extends ".join(str(each) for each in [*(x.path for x in layers[::-1]), path])
        raise InputError.at(place, Message("cause.file.circle", circle=circle))
    return path


def _name_of(layer: Layer) -> str:
    is_generic = layer.path.name.lower() in MAIN_FILES
    from_path = layer.path.resolve().parent.name if is_generic else layer.path.stem
    return layer.says("name") or name_from(from_path)


def _fill(draft: Draft, layers: list[Layer], origins: Origins, problems: Problems) -> list[str]:
    """Apply the layers from the bottom up. Returns the tables that could not be read."""
    top = dict.fromkeys((layout.name for layout in TABLES), 0)
    top |= {name: level for level, each in enumerate(layers) for name in each.tables}
    board = Board([], [])
    if sheet := layers[top[BOARD.name]].tables[BOARD.name].sheet:
        with problems.at(sheet.place):
            board = read_board(sheet, problems)
    draft.board, origins.rows = board.fields, board.rows
    origins.starts_at_1 = board.starts_at_1
    origins.is_board_shipped = top[BOARD.name] == 0
    unread = [] if board.is_whole else list(top)
    if (sheet := layers[top[NEWS.name]].tables[NEWS.name].sheet) and not unread:
        is_shipped = layers[top[NEWS.name]].path in shipped_scenarios().values()
        with problems.at(sheet.place):
            cards = read_news(sheet, draft.board, problems, origins.whole if is_shipped else "")
            draft.news, origins.news_rows = [x for x, _ in cards], [row for _, row in cards]
    rules = layers[top[HOUSE_RULES.name]].tables.get(HOUSE_RULES.name)
    if rules and rules.sheet and not unread:
        for rule, row in read_house_rules(rules.sheet, draft.board, problems):
            draft.house_rules.append(rule)
            origins.rule_places[rule] = row.place()
    for level, layer in enumerate(layers):
        replaced = [name for name in top if level < top[name]]
        origins.set_at.append(_apply(draft, layer, unread, replaced, problems))
    return unread


def _apply(
    draft: Draft, layer: Layer, unread: list[str], replaced: list[str], problems: Problems
) -> dict[str, str]:
    """Returns where each key is set."""
    stated: dict[str, str] = {}
    set_at: dict[str, str] = {}
    errors_before = len(problems.errors)
    # A player count's percentage is of the file's general value, wherever that stands.
    for key, cell, place in sorted(layer.entries, key=lambda entry: is_by_players(entry.key)):
        if table_of(key) in unread:
            continue
        if table_of(key) in replaced:
            problems.warn(place, Message("cause.file.replaced"))
            continue
        with problems.at(place):
            keys = assign(draft, key, cell, partial(problems.doubt, place))
            set_at |= dict.fromkeys(keys, place)
            for each in keys if is_single(key) else ():
                if stated.setdefault(each, place) != place:
                    raise ValueError(
                        Message("cause.file.set_already", key=each, stated=stated[each])
                    )
    if not layer.says("extends") and len(problems.errors) == errors_before:
        take_out_unlisted(draft, layer, set_at, problems)
    return set_at
