"""Cells that can be read, but hardly hold what the user meant."""

from wcsim.scenario.files.formats.encodings import garbling
from wcsim.scenario.files.formats.grid import Mark
from wcsim.scenario.text.cells import is_spreadsheet_error
from wcsim.scenario.text.names import quoted

_CALCULATE = "open the file in a spreadsheet, recalculate it and save it"


def cell_doubt(text: str, mark: Mark | None) -> str:
    if is_spreadsheet_error(text):
        return f"{quoted(text)} is a spreadsheet error, but is read as text; repair the formula"
    if mark is Mark.FORMULA:
        cause = "is a formula that was never calculated, and is read as text"
        return f"{quoted(text)} {cause}; type its result, or {_CALCULATE}"
    if mark is Mark.PLACEHOLDER:
        return f"{quoted(text)} stands for a formula that was never calculated; {_CALCULATE}"
    cause = garbling(text)
    return cause and f"{quoted(text)} {cause}"
