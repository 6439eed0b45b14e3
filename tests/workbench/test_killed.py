"""The program is killed under an open page, and started again."""

from contextlib import contextmanager

from playwright.sync_api import expect

from tests.report.test_html import browser, pytestmark  # noqa: F401
from tests.runner.program import process
from tests.workbench.desk import make_scenario, type_into
from tests.workbench.visiting import Visit, cell, enter, go_to

SERVE = "-m", "wcsim", "serve", "--no-browser", "--games", 20, "--jobs", 1, "--bots", "balanced"
KEYS = [f"cities.{name}.fee_{n}" for name in ("=1+1", "<b>", "#let", "$x$") for n in range(1, 6)]
EDITS = dict(zip(KEYS, map(str, range(1000, 1200, 10)), strict=True))


@contextmanager
def killed_afterwards(browser, folder):  # noqa: F811
    with process(*SERVE, folder, "--lang", "de", folder=folder.parent) as child:
        visit = Visit(browser)
        visit.open(child.stdout.readline().strip())
        go_to(visit.page, "Karten")
        yield visit.page
        assert visit.trouble == []
        child.kill()
        assert "Traceback" not in child.stderr.read()
    expect(visit.page.locator("#stopped")).to_be_visible()
    visit.page.close()


def test_edits_undo_the_baseline_and_results_outlive_a_kill(browser, tmp_path):  # noqa: F811
    folder = make_scenario(tmp_path / "Büro", xlsx=True)
    with killed_afterwards(browser, folder) as page:
        enter(cell(page, "cities.#let.price"), "150")
        enter(page.get_by_label("Name dieser Version"), "Probe")
        go_to(page, "Versionen")
        page.locator('th[id="version:Probe"]').get_by_role("button", name="Als Basis").click()
        go_to(page, "Studien")
        page.get_by_role("button", name="Karten erstellen").click()
        expect(page.get_by_role("link", name="cards.csv", exact=True)).to_be_visible()
        go_to(page, "Karten")
        enter(cell(page, "cities.#let.border"), "viel")
        for key, value in EDITS.items():
            enter(cell(page, key), value)
        expect(page.locator("#cards .changed")).to_have_count(20)
    type_into(folder / "scenario.xlsx", 4, "mortgage", 60)
    with killed_afterwards(browser, folder) as page:
        for key, value in (EDITS | {"cities.#let.mortgage": "60"}).items():
            expect(cell(page, key)).to_have_value(value)
        expect(cell(page, "cities.#let.border")).to_have_value("viel")
        expect(page.locator("#changes")).to_contain_text("Basis: Probe")
        page.get_by_role("button", name="Rückgängig").click()
        expect(cell(page, KEYS[-1])).to_have_value("1050")
        go_to(page, "Studien")
        link = page.get_by_role("link", name="cards.csv (veraltet)")
        address = page.url.partition("/?")[0] + link.get_attribute("href")
        assert "#let" in page.request.get(address).text()
