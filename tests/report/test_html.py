"""The HTML report in a real browser."""

import shutil

import pytest

import wcsim
from tests.report import sample

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update"]
pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="no Chromium on PATH")


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)


@pytest.fixture
def page(browser, reports):
    """The German report. Any console message or request for another file fails the test."""
    page, trouble, requests = browser.new_page(), [], []
    page.on("console", lambda message: trouble.append(message.text))
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("request", lambda request: requests.append(request.url))
    address = (reports["de"] / "report.html").as_uri()
    page.goto(address)
    yield page
    assert trouble == []
    assert [url for url in requests if not url.startswith("data:")] == [address]
    page.close()


def column(page, number):
    table = page.locator(".sortable").first
    return table.locator(f"td:nth-child({number})").all_text_contents()


def test_a_table_sorts_by_number_with_missing_values_last(page):
    prices = sorted(sample.cities().price)
    for expected in (prices, prices[::-1]):
        page.get_by_role("button", name="Price").first.click()
        assert [int(text.replace(".", "")) for text in column(page, 2)] == expected
    for _ in range(2):
        page.get_by_role("button", name="Buyer wins").click()
        assert column(page, 4)[-1].strip() == "–"


def test_names_stay_text(page):
    assert column(page, 1) == sample.names(70)
    assert page.locator("script").count() == 1


def test_a_table_downloads_in_the_dialect_of_its_language(page):
    with page.expect_download() as started:
        page.get_by_role("link", name="CSV herunterladen").first.click()
    head, first, *_ = started.value.path().read_text(encoding="utf-8").splitlines()
    assert started.value.suggested_filename == "prices.csv"
    assert head.startswith("\ufeffCity;Price;Fair price;Fair price (von);Fair price (bis)")
    assert float(first.split(";")[2].replace(",", ".")) == sample.cities().fair[0]


def test_charts_load_with_alt_text_and_contents_lead_to_sections(page):
    loaded = page.evaluate("[...document.images].map(i => i.naturalWidth > 0 && i.alt != '')")
    assert loaded == [True] * (len(sample.plots()) + 1)
    page.locator("nav").get_by_role("link", name="How this was made").click()
    assert "How this was made" in page.locator(":target h2").inner_text()


def test_what_is_folded_opens_on_a_click(page):
    cell = page.get_by_text("4.711")
    assert not cell.is_visible()
    page.locator("summary", has_text="For look-up").click()
    assert cell.is_visible() and "A1" in page.locator("details figcaption").inner_text()
    assert page.locator(".tiles tbody th").all_text_contents()[1:] == sample.HOSTILE


@pytest.mark.parametrize("width", [320, 390, 800, 1400])
def test_the_page_never_scrolls_sideways(page, width):
    page.set_viewport_size({"width": width, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_a_real_report_sorts_offline_and_fits_a_phone(browser, tmp_path):
    wcsim.write_report(out=tmp_path, lang="de", games=50, players=2, quick=True)
    page, trouble = browser.new_page(viewport={"width": 360, "height": 800}), []
    page.on("console", lambda message: trouble.append(message.text))
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("request", lambda r: r.url.startswith(("data:", "file:")) or trouble.append(r.url))
    page.goto((tmp_path / "report.html").as_uri())
    for fold in page.locator("summary").all():
        fold.click()
    price = page.get_by_role("button", name="Preis")
    table = page.locator("table").filter(has=price).first
    for _ in range(2):
        price.first.click()
    cells = table.locator("tbody td:nth-child(2)").all_inner_texts()
    prices = [int(text.replace(".", "")) for text in cells]
    assert prices == sorted(prices, reverse=True) != sorted(prices)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert page.locator(".scorecard .range").count() > 0
    assert "<" not in page.locator(".summary").inner_text()
    assert trouble == []
