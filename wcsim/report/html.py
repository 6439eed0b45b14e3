"""The report as one HTML file that needs no network."""

import re
from base64 import b64encode
from html import escape
from typing import TYPE_CHECKING

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

if TYPE_CHECKING:
    from wcsim.report.view import View

_RANGE = re.compile(r"[\d.,]+–[\d.,]+")


def _ranges_unbroken(text: str) -> Markup:
    """An interval is never parted at its dash."""
    return Markup(_RANGE.sub(r'<span class="range">\g<0></span>', escape(text)))


def templates(package: str = "wcsim.report") -> Environment:
    return Environment(
        loader=PackageLoader(package),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )


def render_html(view: "View") -> bytes:
    pages = templates()
    pages.filters["base64"] = lambda text: b64encode(text.encode()).decode()
    pages.filters["unbroken"] = _ranges_unbroken
    return pages.get_template("report.html").render(view).encode()
