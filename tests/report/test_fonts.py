"""Names in scripts that wcsim's own fonts lack."""

import io

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from pypdf import PdfReader

from wcsim.report import document as doc
from wcsim.report import fonts
from wcsim.report.charts import Axis, HeatMap
from wcsim.report.language import load_language
from wcsim.report.pdf import render_pdf
from wcsim.report.view import build_view


@pytest.fixture(autouse=True)
def system_font(tmp_path, monkeypatch):
    """The system has a damaged font, and one with the two characters of Tokyo."""
    pen, names = TTGlyphPen(None), [".notdef", "east", "capital"]
    pen.moveTo((0, 0)), pen.lineTo((400, 800)), pen.lineTo((800, 0)), pen.closePath()
    font = FontBuilder(1000)
    font.setupGlyphOrder(names)
    font.setupCharacterMap({ord("東"): "east", ord("京"): "capital"})
    font.setupGlyf(dict.fromkeys(names, pen.glyph()))
    font.setupHorizontalMetrics(dict.fromkeys(names, (1000, 0)))
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable({"familyName": "Triangles", "styleName": "Regular", "psName": "Triangles"})
    font.setupOS2()
    font.setupPost()
    font.save(tmp_path / "good.ttf")
    (tmp_path / "bad.ttf").write_text("no font")
    found = [(tmp_path / "bad.ttf", 0), (tmp_path / "good.ttf", 0)]
    monkeypatch.setattr(fonts, "_system_fonts", lambda: found)


def in_chart(name):
    return doc.Chart("Title", "alt", HeatMap([name], ["a"], [[1.0]], "", "", Axis("")))


def typeset(block):
    """The names of the PDF's fonts, and the warnings."""
    warnings = []
    view = build_view(doc.Document("Title", "", load_language(), [block]))
    (page,) = PdfReader(io.BytesIO(render_pdf(view, warnings.append))).pages
    used = " ".join(font["/BaseFont"] for font in page["/Resources"]["/Font"].values())
    return used, "\n".join(map(str, warnings))


@pytest.mark.parametrize("block", [doc.Paragraph, in_chart])
def test_a_system_font_sets_them(block):
    used, warnings = typeset(block("Neu 東京"))
    assert "Triangles" in used and "LastResort" not in used and warnings == ""


@pytest.mark.parametrize("block", [doc.Paragraph, in_chart])
def test_without_one_a_warning_names_the_text(block):
    assert "report.pdf: shows boxes in '서울2', in" in typeset(block("東京 서울2"))[1]


def test_european_names_and_invisible_characters_need_no_other_font():
    assert fonts.lacking("Łódź Москва Αθήνα ✓\ufe0f\u200d\u202f\n") == set()
