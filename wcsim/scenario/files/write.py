"""Writes a scenario as files that a designer can edit, and that load back as the same."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from wcsim.errors import InputError, Problem
from wcsim.files import check_folder, finish_writing, replace_files
from wcsim.inputs import refuse_if_input
from wcsim.option_names import option_name
from wcsim.scenario.files.formats.csv_file import Dialect, csv_bytes, dialect_of
from wcsim.scenario.files.formats.workbook import is_workbook
from wcsim.scenario.files.layers import TABLE_FILES
from wcsim.scenario.files.load import read_layers
from wcsim.scenario.files.locate import (
    BOARD_FILE,
    HOUSE_RULES_FILE,
    NEWS_FILE,
    TOML_FILE,
    WORKBOOK_FILE,
    file_in,
)
from wcsim.scenario.files.tables.board_columns import BOARD, board_rows
from wcsim.scenario.files.tables.house_rules_table import HOUSE_RULES, house_rule_rows
from wcsim.scenario.files.tables.news_table import NEWS, news_rows
from wcsim.scenario.files.toml_text import toml_text
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.text.problems import Problems


@dataclass(frozen=True)
class Origin:
    """The form of the files that a scenario was read from."""

    dialect: Dialect | None = Dialect()  # noqa: RUF009 - frozen. None for a workbook.


def find_origin(source: str | Path) -> Origin:
    layers = read_layers(source, Problems(lambda _: None))
    board = next(each.tables[BOARD.name] for each in layers[::-1] if BOARD.name in each.tables)
    as_workbook = is_workbook(layers[-1].path) or is_workbook(board.path)
    return Origin(None if as_workbook else dialect_of(board.path, BOARD))


def write_scenario(  # noqa: PLR0913 - keywords
    scenario: Scenario,
    folder: str | Path,
    *,
    xlsx: bool = False,
    force: bool = False,
    like: Origin | None = None,
    dialect: Dialect | None = None,
    fitted: Mapping[str, str] | None = None,
    beside: Mapping[str, bytes] | None = None,
) -> list[Path]:
    """Write all the files or none, and return them.

    `like` has the form to keep: a workbook, or TOML with CSV in its dialect.
    `fitted` has the marks of the settings that come from real games.
    `beside` has further files that belong to the scenario, by name.
    """
    folder = Path(folder)
    dialect = None if xlsx else dialect or (like or Origin()).dialect
    check_writable(folder, xlsx=dialect is None, force=force)
    if dialect is None:
        from wcsim.scenario.files.workbook_bytes import workbook_bytes

        contents = {WORKBOOK_FILE: workbook_bytes(scenario, fitted)}
    else:
        board, news = board_rows(scenario.board), news_rows(scenario)
        news_header = [column.name for column in NEWS.columns]
        contents = {
            TOML_FILE: toml_text(scenario, fitted).encode(),
            BOARD_FILE: csv_bytes([[*board[0]], *([*row.values()] for row in board)], dialect),
            NEWS_FILE: csv_bytes([news_header, *([*row.values()] for row in news)], dialect),
        }
        # A table left from before would be read as this scenario's.
        if scenario.house_rules or (folder.is_dir() and file_in(folder, HOUSE_RULES_FILE)):
            rules = [[*row.values()] for row in house_rule_rows(scenario)]
            header = [column.name for column in HOUSE_RULES.columns]
            contents[HOUSE_RULES_FILE] = csv_bytes([header, *rules], dialect)
    contents |= beside or {}
    # A main file of the other form would make the folder ambiguous.
    other_form = TOML_FILE if dialect is None else WORKBOOK_FILE
    rival = file_in(folder, other_form) if folder.is_dir() else None
    replace_files(folder, contents, rival.name if rival else "")
    return [folder / name for name in contents]


def check_writable(
    folder: str | Path, *, xlsx: bool = False, force: bool = False, like: Origin | None = None
) -> None:
    """Raise InputError now if `write_scenario` would refuse, before long work is done for it."""
    folder, like = Path(folder), like or Origin()
    as_workbook = xlsx or like.dialect is None
    check_folder(folder)
    finish_writing(folder)
    names = [TOML_FILE, WORKBOOK_FILE, *([] if as_workbook else TABLE_FILES.values())]
    found = [path for name in names if folder.exists() and (path := file_in(folder, name))]
    for path in (*found, *(folder / name for name in names)):
        refuse_if_input(path, "a new folder")
    exists = f"exists already; {option_name('force', True)} replaces it"
    problems = [
        Problem(str(path), "is a folder" if path.is_dir() else exists)
        for path in found
        if path.is_dir() or not force
    ]
    if problems:
        raise InputError(*problems)
