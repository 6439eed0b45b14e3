"""The report as one HTML file that needs no network."""

from base64 import b64encode

from jinja2 import Environment, PackageLoader, StrictUndefined

from wcsim.report.view import View


def render_html(view: View) -> bytes:
    templates = Environment(
        loader=PackageLoader("wcsim.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["base64"] = lambda text: b64encode(text.encode()).decode()
    return templates.get_template("report.html").render(view).encode()
