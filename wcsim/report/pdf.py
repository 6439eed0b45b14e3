"""PDFs, set by Typst."""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from wcsim.errors import Problem, WcsimError
from wcsim.message import Message
from wcsim.report import fonts
from wcsim.report.lettering import FONT_FOLDER
from wcsim.report.view import View
from wcsim.scenario.text.names import quoted
from wcsim.scenario.text.problems import Warn, python_warning

PDF_FILE = "report.pdf"
_MOST_NAMED = 5


def can_set_pdf() -> bool:
    return find_spec("typst") is not None


def render_pdf(view: View, warn: Warn = python_warning) -> bytes:
    return typeset("report.typ", view, PDF_FILE, warn)


def typeset(template: str, view: object, file: str, warn: Warn) -> bytes:
    """All text reaches Typst as data. `file` is the name that warnings give."""
    import typst

    source = files("wcsim.report").joinpath("templates", template).read_bytes()
    with _font_folder("\n".join(_texts(view)), file, warn) as folder:
        try:
            return typst.compile(
                source,
                format="pdf",
                font_paths=typst.Fonts(include_system_fonts=False, font_paths=[str(folder)]),
                ignore_system_fonts=True,
                sys_inputs={"view": json.dumps(view, ensure_ascii=False)},
            )
        except typst.TypstError as error:
            raise WcsimError(Message("cause.study.no_pdf", error=error)) from error


def _texts(part: object) -> Iterator[str]:
    """Those of the charts too, which stay text in their SVG."""
    if isinstance(part, str):
        yield part
    elif isinstance(part, dict | list | tuple):
        for each in part.values() if isinstance(part, dict) else part:
            yield from _texts(each)


@contextmanager
def _font_folder(text: str, file: str, warn: Warn) -> Iterator[Path]:
    """A system font sets only what our own cannot, so that all else looks the same everywhere."""
    lacking = fonts.lacking(text)
    found, missing = fonts.system_fonts_for(lacking) if lacking else ([], set())
    if missing:
        words = fonts.words_with(missing, text)
        rest = len(words) - _MOST_NAMED
        more = Message("cause.study.more", count=rest) if rest > 0 else ""
        cause = Message(
            "cause.study.boxes", words=", ".join(map(quoted, words[:_MOST_NAMED])), more=more
        )
        warn(Problem(file, cause))
    if not found:
        yield FONT_FOLDER
        return
    # Typst takes only whole folders.
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        for number, path in enumerate([*fonts.own_fonts(), *found]):
            shutil.copyfile(path, Path(folder, f"{number}{path.suffix}"))
        yield Path(folder)
