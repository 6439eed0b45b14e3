"""Cells that can be read as text, but do not hold what the user meant."""

import re
from contextlib import suppress

from wcsim.scenario.files.formats.grid import Mark
from wcsim.scenario.files.formats.text import SAVE_AS_UTF8
from wcsim.scenario.text.cells import is_spreadsheet_error
from wcsim.scenario.text.names import quoted
from wcsim.scenario.text.problems import Problems

_CALCULATE = "type its result, or open the file in a spreadsheet, recalculate it and save it"
_TWO_FOR_ONE = re.compile(r"[A-Za-z]*(?:[ÃÅ√][^\x00-\x7f]|â[€‚][^\x00-\x7f])[A-Za-z]*")
_LOST_LETTER = re.compile(r"\ufffd|[^\W\d]\?+[a-zà-ÿ]|(?:^| )\?+[a-zà-ÿ]|^\?{2,}$")


def check_cell(text: str, mark: Mark | None, place: str, problems: Problems) -> None:
    if cause := _fault(text, mark):
        problems.refuse(place, f"{quoted(text)} {cause}")
    elif _LOST_LETTER.search(text) and "://" not in text:
        cause = f"seems to have lost a letter to the wrong encoding; retype it, and {SAVE_AS_UTF8}"
        problems.doubt(place, f"{quoted(text)} {cause}")


def _fault(text: str, mark: Mark | None) -> str:
    if is_spreadsheet_error(text):
        return "is a spreadsheet error; repair the formula, or widen the column"
    if mark is Mark.FORMULA:
        return f"is a formula without its result; {_CALCULATE}"
    if mark is Mark.PLACEHOLDER:
        return f"stands for a formula that was never calculated; {_CALCULATE}"
    for word in _TWO_FOR_ONE.findall(text):
        for encoding in "cp1252", "mac_roman":
            with suppress(UnicodeError):
                meant = quoted(word.encode(encoding).decode())
                return f"was garbled by the wrong encoding; write {meant}, and {SAVE_AS_UTF8}"
    return ""
