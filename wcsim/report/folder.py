"""A report's folder. It replaces wcsim's own files freely, and a user's only when forced."""

from functools import partial
from hashlib import sha256
from pathlib import Path
from threading import Event

from wcsim.errors import InputError, Problem
from wcsim.files import check_folder, replace_files, write_error
from wcsim.inputs import refuse_if_input
from wcsim.option_names import option_name
from wcsim.report.document import Document
from wcsim.report.html import render_html
from wcsim.report.pdf import PDF_FILE, can_set_pdf, render_pdf
from wcsim.report.view import build_view
from wcsim.report.workbook import render_workbook
from wcsim.runner.cancelling import check_cancel
from wcsim.scenario.text.problems import Warn, python_warning

REPORT_FILES = ("report.html", PDF_FILE, "tables.xlsx")
# The checksums of the files as we wrote them.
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
    receipt = "".join(f"{_receipt_line(name, data)}\n" for name, data in contents.items())
    replace_files(folder, {**contents, RECEIPT: receipt.encode()})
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
    check_folder(folder)
    for name in (*REPORT_FILES, RECEIPT):
        refuse_if_input(folder / name, "another folder")
    receipt = folder / RECEIPT
    ours = receipt.read_text("utf-8", "replace").splitlines() if receipt.is_file() else []
    problems, elsewhere = [], "choose another folder"
    for path in (folder / name for name in REPORT_FILES if name != PDF_FILE or can_set_pdf()):
        if path.is_dir():
            problems.append(Problem(str(path), f"is a folder; move it, or {elsewhere}"))
        elif path.exists() and _receipt_line(path.name, _read(path)) not in ours and not force:
            edited = any(line.endswith(path.name) for line in ours)
            cause = "was changed since wcsim wrote it" if edited else "was not written by wcsim"
            advice = f"use {option_name('force', True)} to overwrite it, or {elsewhere}"
            problems.append(Problem(str(path), f"{cause}; {advice}"))
    if problems:
        raise InputError(*problems)


def _read(path: Path) -> bytes:
    """Opened for writing too, which fails if another program holds the file."""
    try:
        with path.open("r+b") as file:
            return file.read()
    except OSError as error:
        raise write_error(path, error) from error


def _receipt_line(name: str, data: bytes) -> str:
    return f"{sha256(data).hexdigest()}  {name}"
