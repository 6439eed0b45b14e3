import io
import re
from dataclasses import replace

import pytest
from pypdf import PdfReader

from tests.report import sample
from wcsim.report import document as doc
from wcsim.report.language import load_language
from wcsim.report.pdf import render_pdf
from wcsim.report.prose import Term
from wcsim.report.view import build_view


def pages_of(reader):
    return [" ".join(page.extract_text().split()) for page in reader.pages]


def typeset(summary, sections=()):
    document = doc.Document("Title", "", load_language(), summary, sections)
    return pages_of(PdfReader(io.BytesIO(render_pdf(build_view(document)))))


@pytest.fixture(scope="module")
def pdf(reports):
    return PdfReader(reports["de"] / "report.pdf")


@pytest.fixture(scope="module")
def pages(pdf):
    return pages_of(pdf)


def test_pages_are_a4_and_numbered(pdf, pages):
    assert {(round(p.mediabox.width), round(p.mediabox.height)) for p in pdf.pages} == {(595, 842)}
    assert all(f"Seite {n} von {len(pages)}" in page for n, page in enumerate(pages, start=1))


def test_page_one_holds_the_whole_summary(pages):
    for words in ("runs too long", "verfehlt", "#let costs", "round 62", "not modelled", "Hinweis"):
        assert words in pages[0]
    assert pages[1].startswith("INHALT")


def test_a_wordy_page_one_shrinks_to_fit():
    verdict, card, findings, beside = sample.summary(load_language())
    longer = [replace(item, evidence=item.evidence * 2) for item in findings.items]
    rows = [replace(row, note="worst with six players and the warlord bots") for row in card.rows]
    assert len(typeset([verdict, doc.Scorecard(rows), doc.Findings(longer), beside])) == 1


def test_a_summary_too_long_for_one_page_loses_nothing():
    lines = [f"Line {number}." for number in range(150)]
    text = " ".join(typeset([*map(doc.Paragraph, lines), doc.PageBreak(), doc.Findings([])]))
    assert all(line in text for line in [*lines, "Nothing stands out"])


def test_sections_are_bookmarked(pdf):
    summary, charts, (subsection,), *others = pdf.outline
    assert (summary.title, charts.title, len(others)) == ("Überblick", "1 Charts", 3)
    assert subsection.title == f"1.1 {sample.LONG[0]}"


def test_charts_are_vectors_and_fonts_are_our_own(pdf):
    assert not any(page.images for page in pdf.pages)
    fonts = {f["/BaseFont"] for page in pdf.pages for f in page["/Resources"]["/Font"].values()}
    assert all(re.search("DejaVu|Libertinus", font) for font in fonts)


def test_a_long_table_repeats_its_header(pages):
    assert sum("City Price Fair price Buyer wins" in page for page in pages) >= 2


def test_a_wide_table_is_split_with_every_number_whole(pages):
    text = " ".join(pages)
    assert "weitere Spalten" in text
    assert all(load_language("de").number(1234567.5 * n) in text for n in range(20))


def test_names_stay_text_and_nothing_is_nan(pages):
    assert all(name in pages[-1] for name in sample.HOSTILE)
    assert not re.search(r"\bnan\b", " ".join(pages), re.IGNORECASE)


def test_what_is_folded_is_left_out_and_a_page_stands_alone(pages):
    (page,) = [each for each in pages[2:] if "A grid" in each]
    assert page.startswith("3 A page") and "How this was made" not in page
    assert "4711" not in " ".join(pages).replace(".", "")


def lines(name, count):
    return doc.Bullets([f"{name} {number}." for number in range(count)])


@pytest.mark.parametrize("count", [30, 60, 200])
def test_a_section_that_is_a_page_shrinks_to_fit_it(count):
    (page,) = typeset([], [doc.Section("A", [lines("Line", count)], is_page=True)])
    assert f"Line {count - 1}." in page


@pytest.mark.parametrize("sizes", [(46, 3), (25, 20, 25, 20, 2), (40, 40, 10, 3), (14,) * 7])
def test_sections_share_their_pages_evenly(sizes):
    """A page has room for about 45 of these lines, so running on would leave a few over."""
    sections = [doc.Section(f"S{n}", [lines("Line", size)]) for n, size in enumerate(sizes)]
    found = [page.count("Line") for page in typeset([], sections)]
    assert sum(found) == sum(sizes) and min(found) > 12


def test_a_term_is_explained_once_in_each_section():
    text = doc.Paragraph(Term("gap", "a difference"))
    sections = [doc.Section("A", [text, doc.Section("B", [text])]), doc.Section("C", [text])]
    assert " ".join(typeset([], sections)).count("a difference") == 2
