"""A report's folder."""

from functools import partial
from pathlib import Path
from threading import Event

from wcsim.errors import InputError, Problem
from wcsim.report.document import Document
from wcsim.report.html import render_html
from wcsim.report.own_files import check_own_files, write_own_files
from wcsim.report.pdf import PDF_FILE, can_set_pdf, render_pdf
from wcsim.report.view import build_view
from wcsim.report.workbook import render_workbook
from wcsim.runner.cancelling import check_cancel
from wcsim.scenario.text.problems import Warn, python_warning

REPORT_FILES = ("report.html", PDF_FILE, "tables.xlsx")
RECEIPT = ".wcsim-report"


def write_report(
    document: Document,
    folder: str | Path,
    force: bool = False,
    cancel: Event | None = None,
    warn: Warn = python_warning,
) -> list[Path]:
    """Write all of REPORT_FILES or none, and give their paths. Without Typst, there is no PDF."""
    folder = Path(folder)
    check_report_folder(folder, force)
    check_cancel(cancel)
    view, contents = build_view(document), {}
    renderers = (
        partial(render_html, view),
        partial(render_pdf, view, warn),
        partial(render_workbook, document),
    )
    for name, render in zip(REPORT_FILES, renderers, strict=True):
        check_cancel(cancel)
        if name != PDF_FILE or can_set_pdf():
            contents[name] = render()
    check_cancel(cancel)
    write_own_files(folder, contents, RECEIPT)
    if PDF_FILE not in contents:
        warn(_no_pdf(folder / PDF_FILE))
    return [folder / name for name in contents]


def _no_pdf(path: Path) -> Problem:
    cause = (
        "was not written, because the Python package typst is not installed; there is none for "
        "Windows on ARM. Open report.html in a browser, and print it as a PDF"
    )
    return Problem(str(path), cause + ". The PDF that is there is an older one" * path.exists())


def check_report_folder(folder: str | Path, force: bool = False) -> None:
    """Raise what `write_report` would, changing nothing. Call it before a long simulation."""
    folder = Path(folder)
    if (
        folder.suffix.lower() in {Path(name).suffix for name in REPORT_FILES}
        and not folder.is_dir()
    ):
        cause = f"names a file, but a report is a folder of three; try '{folder.with_suffix('')}'"
        raise InputError.at(str(folder), cause)
    names = [name for name in REPORT_FILES if name != PDF_FILE or can_set_pdf()]
    check_own_files(folder, names, RECEIPT, force)
