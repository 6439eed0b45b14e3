"""The report as an A4 PDF, set by Typst."""

import json
from importlib.resources import files

import typst

from wcsim.errors import WcsimError
from wcsim.report.lettering import FONT_FOLDER
from wcsim.report.view import View


def render_pdf(view: View) -> bytes:
    """All text reaches Typst as data. No system font is used, so every machine sets the same."""
    template = files("wcsim.report").joinpath("templates", "report.typ").read_bytes()
    try:
        return typst.compile(
            template,
            format="pdf",
            font_paths=typst.Fonts(include_system_fonts=False, font_paths=[str(FONT_FOLDER)]),
            ignore_system_fonts=True,
            sys_inputs={"view": json.dumps(view, ensure_ascii=False)},
        )
    except typst.TypstError as error:
        raise WcsimError(f"the PDF could not be set: {error}") from error
