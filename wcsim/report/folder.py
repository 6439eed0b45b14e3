"""A report's folder."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from threading import Event

from wcsim.inputs import noted_warnings
from wcsim.message import Message
from wcsim.report.document import Bullets, Document, Section
from wcsim.report.html import render_html
from wcsim.report.own_files import OwnFiles
from wcsim.report.pdf import PDF_FILE, render_pdf
from wcsim.report.view import build_view
from wcsim.report.workbook import render_workbook
from wcsim.runner.workers.cancelling import check_cancel
from wcsim.scenario.text.problems import Warn, python_warning

REPORT = OwnFiles(
    "a report",
    ("report.html", PDF_FILE, "tables.xlsx"),
    ".wcsim-report",
    Message("cause.study.print_html"),
)


def write_report(
    document: Document,
    folder: str | Path,
    force: bool = False,
    cancel: Event | None = None,
    warn: Warn = python_warning,
) -> list[Path]:
    """Write all its files or none, and give their paths. Without Typst, there is no PDF."""
    folder = Path(folder)
    check_report_folder(folder, force)
    check_cancel(cancel)
    document = _with_warnings(document)
    view, contents = build_view(document), {}
    renderers = (
        partial(render_html, view),
        partial(render_pdf, view, warn),
        partial(render_workbook, document),
    )
    for name, render in zip(REPORT.names, renderers, strict=True):
        check_cancel(cancel)
        if name in REPORT.writable:
            contents[name] = render()
    check_cancel(cancel)
    REPORT.write(folder, document.title, contents, warn)
    return [folder / name for name in contents]


def _with_warnings(document: Document) -> Document:
    """A note on page one points to a last section, which has each warning about the inputs."""
    say, warnings = document.language, noted_warnings()
    if not warnings:
        return document
    items = [f"{each.place}: {say.worded(each.cause)}" for each in warnings]
    return replace(
        document,
        notes=[*document.notes, say.text("warnings.see")],
        sections=[*document.sections, Section(say.text("warnings.title"), [Bullets(items)])],
        workbook_notes=[*document.workbook_notes, *items],
    )


def check_report_folder(folder: str | Path, force: bool = False) -> None:
    """Raise what `write_report` would, changing nothing. Call it before a long simulation."""
    REPORT.check(Path(folder), force)
