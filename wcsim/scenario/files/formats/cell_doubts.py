"""Cells that can be read as text, but do not hold what the user meant."""

import re
from contextlib import suppress

from wcsim.message import Message, joined
from wcsim.scenario.files.formats.grid import Mark
from wcsim.scenario.files.formats.text import SAVE_AS_UTF8
from wcsim.scenario.text.cells import is_spreadsheet_error
from wcsim.scenario.text.names import quoted
from wcsim.scenario.text.problems import Problems

_CALCULATE = Message("cause.sheet.calculate")
_TWO_FOR_ONE = re.compile(r"[A-Za-z]*(?:[ÃÅ√][^\x00-\x7f]|â[€‚][^\x00-\x7f])[A-Za-z]*")
_LOST_LETTER = re.compile(r"\ufffd|[^\W\d]\?+[a-zà-ÿ]|(?:^| )\?+[a-zà-ÿ]|^\?{2,}$")


def check_cell(text: str, mark: Mark | None, place: str, problems: Problems) -> None:
    if cause := _fault(text, mark):
        problems.refuse(place, joined([quoted(text), cause]))
    elif _LOST_LETTER.search(text) and "://" not in text:
        cause = Message("cause.sheet.lost_letter", advice=SAVE_AS_UTF8)
        problems.doubt(place, joined([quoted(text), cause]))


def _fault(text: str, mark: Mark | None) -> str:
    if is_spreadsheet_error(text):
        return Message("cause.sheet.error_value")
    if mark is Mark.FORMULA:
        return Message("cause.sheet.formula", advice=_CALCULATE)
    if mark is Mark.PLACEHOLDER:
        return Message("cause.sheet.uncalculated", advice=_CALCULATE)
    for word in _TWO_FOR_ONE.findall(text):
        for encoding in "cp1252", "mac_roman":
            with suppress(UnicodeError):
                meant = quoted(word.encode(encoding).decode())
                return Message("cause.sheet.garbled", meant=meant, advice=SAVE_AS_UTF8)
    return ""
