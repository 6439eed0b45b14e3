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
from wcsim.report.pdf import render_pdf
from wcsim.report.view import build_view
from wcsim.report.workbook import render_workbook
from wcsim.runner.cancelling import check_cancel

REPORT_FILES = ("report.html", "report.pdf", "tables.xlsx")
# The checksums of the files as we wrote them.
RECEIPT = ".wcsim-report"


def write_report(
    document: Document, folder: str | Path, force: bool = False, cancel: Event | None = None
) -> list[Path]:
    """Write all of REPORT_FILES or none, and give their paths."""
    folder = Path(folder)
    check_report_folder(folder, force)
    check_cancel(cancel)
    view, renderings = build_view(document), []
    for render in (
        partial(render_html, view),
        partial(render_pdf, view),
        partial(render_workbook, document),
    ):
        check_cancel(cancel)
        renderings.append(render())
    check_cancel(cancel)
    contents = dict(zip(REPORT_FILES, renderings, strict=True))
    receipt = "".join(f"{_receipt_line(name, data)}\n" for name, data in contents.items())
    replace_files(folder, {**contents, RECEIPT: receipt.encode()})
    return [folder / name for name in REPORT_FILES]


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
    for path in (folder / name for name in REPORT_FILES):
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
