"""Tables that lie in a scenario's folder under a name that wcsim does not look for."""

import re
from pathlib import Path

from wcsim.message import Message
from wcsim.scenario.files.formats.layout import Layout
from wcsim.scenario.files.formats.notes import is_set_aside
from wcsim.scenario.files.formats.workbook import SUFFIXES, is_workbook
from wcsim.scenario.files.layers import TABLE_FILES, TABLES, Layer, has_no_rules
from wcsim.scenario.files.locate import MAIN_FILES
from wcsim.scenario.files.tables.house_rules_table import HOUSE_RULES
from wcsim.scenario.files.tables.news_table import NEWS
from wcsim.scenario.text.names import fold
from wcsim.scenario.text.problems import Problems

_ENDINGS = re.compile(
    rf"(?i)(?:{'|'.join(map(re.escape, ('.csv', '.tsv', *SUFFIXES)))})+(?:\.txt)?$"
)
_IN_NAME = {HOUSE_RULES.name: "rule|regel", NEWS.name: "news|nachricht"}


def report_strays(layer: Layer, used: set[Path], problems: Problems) -> None:
    """`used` are the files that were read."""
    if layer.path.name.lower() not in MAIN_FILES:
        return
    files = sorted(each for each in layer.path.parent.iterdir() if each.is_file())
    # Another scenario in this folder may own the table.
    others = (x for x in files if x.suffix.lower() == ".toml" and x != layer.path)
    named = b"".join(each.read_bytes() for each in others).decode(errors="replace")
    for path in files:
        layout = _table_called(path.name)
        if not layout or f'{path.name}"' in named or any(map(path.samefile, used)):
            continue
        if layout is HOUSE_RULES and has_no_rules(layer):
            continue
        if not _has_table(layer, layout):
            right = Message("cause.file.call_it", name=TABLE_FILES[layout.name])
            if is_workbook(layer.path):
                right = Message("cause.file.copy_it", sheet=layout.name, file=layer.path.name)
            cause = Message("cause.file.stray", name=layout.name, right=right)
            problems.error(str(path), Message("cause.file.or_note", cause=cause))
        elif layout.is_list and path.with_suffix(".csv") not in used:
            problems.warn(str(path), Message("cause.file.second_table", name=layout.name))


def _table_called(file_name: str) -> Layout | None:
    stem = _ENDINGS.sub("", file_name)
    if stem == file_name or is_set_aside(stem) or stem.startswith(("~", ".")):
        return None
    for layout in TABLES:
        words = _IN_NAME.get(layout.name)
        if layout.is_called(stem) or (words and re.search(words, fold(stem))):
            return layout
    return None


def _has_table(layer: Layer, layout: Layout) -> bool:
    """With a row in it: a new workbook has an empty sheet for house rules."""
    if layout.name not in layer.tables:
        return False
    sheet = layer.tables[layout.name].sheet
    return sheet is None or max(sheet.rows, default=0) > layout.header_row(sheet)[0]
