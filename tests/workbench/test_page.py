"""The workbench in a real browser."""

import re
import threading

import pytest
from playwright.sync_api import expect

import wcsim
from tests.report.test_html import browser, pytestmark  # noqa: F401
from tests.workbench.desk import FEE, act, make_scenario, type_into, until
from tests.workbench.visiting import Visit, cell, enter, go_to
from wcsim.workbench.bench import Bench
from wcsim.workbench.server import serving

OPTIONS = {"games": 400, "seed": 7, "players": 3, "jobs": 1}
NAME = '<img src=x onerror="alert(1)"> 120% / Größe?'


@pytest.fixture(scope="module")
def workbook(tmp_path_factory):
    return make_scenario(tmp_path_factory.mktemp("desk") / "Büro", xlsx=True) / "scenario.xlsx"


@pytest.fixture(scope="module")
def running(browser, workbook):  # noqa: F811
    log = workbook.with_name("log.csv")
    log.write_text("players,minutes\n3,20\n3,at least 12\n5,30\n")
    bench, visit = Bench(workbook.parent, OPTIONS, playtests=log), Visit(browser)
    with serving(bench) as address:
        visit.open(address)
        yield bench, visit
        visit.page.close()


@pytest.fixture
def bench(running):
    return running[0]


@pytest.fixture
def page(running):
    """On the board, at the field 4, without edits."""
    bench, visit = running
    act(bench, "reset")
    for chosen in '.board-field[data-position="4"]', '.tabs [value="board"]':
        visit.page.locator(chosen).dispatch_event("click")
    expect(visit.page.locator("#changes")).to_contain_text("This is the baseline")
    yield visit.page
    assert visit.trouble == []


def verdict(page, metric="finished_share"):
    return page.locator(f'.scorecard-body[aria-busy="false"] [data-metric="{metric}"] .chip')


def test_a_fee_is_edited_by_keyboard_and_judged_and_undone(page, workbook):
    saved = workbook.read_bytes()
    cell(page, "cities.#let.fee_0").focus()
    page.keyboard.press("ArrowDown")
    page.keyboard.type("2000%")
    page.keyboard.press("Tab")
    page.keyboard.type("3")
    # So high a fee ends many a game that would have reached the round cap.
    expect(verdict(page)).to_have_text("better")
    expect(cell(page)).to_have_value("1000")
    expect(page.locator(":focus")).to_have_value("3")
    expect(page.locator(".board-field:has(.changed) .board-name")).to_have_text(["#let"])
    expect(page.locator(".curve polyline")).to_have_count(2)
    page.keyboard.press("Escape")
    page.keyboard.press("Control+z")
    expect(cell(page)).to_have_value("50")
    expect(verdict(page)).to_have_count(0)
    assert workbook.read_bytes() == saved


def test_a_bad_value_shows_beside_its_cell_and_the_result_stays(page):
    enter(cell(page), "1000")
    expect(verdict(page)).to_have_text("better")
    enter(cell(page), "1OO")
    beside = page.locator(".card:visible .line", has=cell(page)).get_by_role("alert")
    expect(beside).to_contain_text("'1OO' is not a whole number")
    expect(cell(page)).to_have_attribute("aria-invalid", "true")
    expect(verdict(page)).to_have_text("better")
    page.keyboard.press("Escape")
    expect(cell(page)).to_have_value("1000")


def test_a_refused_fee_stays_marked_while_she_types_on(page):
    cell(page, "cities.#let.fee_2").focus()
    for text in "800", "1.605,5", "2.400":
        page.keyboard.press("Control+a")
        page.keyboard.type(text)
        page.keyboard.press("Tab")
    refused = cell(page, "cities.#let.fee_3")
    expect(page.locator(".card:visible .changed input")).to_have_count(2)
    expect(cell(page, "cities.#let.fee_4")).to_have_value("2400")
    go_to(page, "Rules")
    page.locator("#slips").get_by_role("button", name="#let, fee with 3 Corpz: 1.605,5").click()
    expect(refused).to_be_focused()
    expect(refused).to_have_value("1.605,5")
    expect(refused).to_have_attribute("aria-invalid", "true")
    enter(refused, "1.600")
    expect(page.locator("#slips")).to_have_count(0)


def test_a_double_click_removes_one_rule(page, bench):
    for amount in 1, 2, 3:
        act(bench, "rule", value=f"+{amount}b", when="passes start")
    go_to(page, "House rules")
    rules = page.locator(".own-rules li")
    expect(rules).to_have_count(3)
    rules.first.get_by_role("button").hover()
    # The next rule has moved up by the second click.
    for click in 1, 2:
        page.mouse.down(click_count=click)
        page.mouse.up(click_count=click)
        expect(rules).to_have_count(2)
    enter(cell(page, "house.hand_limit").last, "3")  # its answer comes after the clicks'
    expect(page.locator("#house .changed")).to_have_count(1)
    expect(rules).to_contain_text(["2b", "3b"])


def test_a_slider_lives_on_after_a_save_and_a_conflict_is_asked(page, workbook):
    slider = page.locator('[type="range"][data-key="regions.</table>.fees"]')
    slider.fill("150")
    enter(cell(page, "cities.#let.price"), "200")
    expect(cell(page)).to_have_value("80")
    type_into(workbook, 4, "fee_1", 100)
    type_into(workbook, 4, "price", 190)
    expect(page.locator("#conflicts li")).to_have_text(
        ["#let, price This page: 200 Your file: 190"]
    )
    expect(slider).to_have_value("150")
    expect(cell(page)).to_have_value("150")
    page.get_by_role("button", name="Your file: 190").click()
    expect(cell(page, "cities.#let.price")).to_have_value("190")
    slider.fill("200")
    line = page.locator(".card:visible .line", has=cell(page))
    expect(cell(page)).to_have_value("200")
    line.get_by_title("Back to this value").click()
    expect(cell(page)).to_have_value("50")
    line.get_by_role("button", name="fixed").click()
    expect(cell(page)).to_have_value("200")
    type_into(workbook, 4, "fee_1", 50)
    type_into(workbook, 4, "price", 180)
    expect(cell(page, "cities.#let.price")).to_have_value("180")


def test_values_are_typed_as_people_type_them(page, bench):
    enter(cell(page, "cities.#let.price"), "+100")
    expect(cell(page, "cities.#let.price")).to_have_value("280")
    go_to(page, "House rules")
    enter(cell(page, "house.fee_growth_percent").last, "25 %")
    expect(cell(page, "house.fee_growth_percent").last).to_have_value("25")
    go_to(page, "Rules")
    form = page.locator("#form-players")
    form.get_by_label("Setting").select_option(label="At the start: Cash")
    form.get_by_label(re.compile("^Players")).select_option("3")
    enter(form.get_by_role("textbox"), "900")
    expect(cell(page, "players.3.start.cash")).to_have_value("900")
    page.locator("#by-players").get_by_role("button", name="Remove").click()
    expect(cell(page, "players.3.start.cash")).to_have_count(0)


def test_the_page_follows_the_workbook_and_its_slips(page, workbook):
    type_into(workbook, 4, "fee_1", 1000)
    expect(cell(page)).to_have_value("1000")
    expect(verdict(page)).to_have_text("better")
    page.locator('.board-field[data-position="0"]').click()
    type_into(workbook, 4, "fee_1", "viel")
    expect(page.locator("#errors")).to_contain_text("row 7")
    page.locator("#errors").get_by_role("button", name="Show the cell").click()
    expect(page.locator(".line", has=page.locator(":focus"))).to_contain_text("'viel' is not")
    expect(page.locator(":focus")).to_have_attribute("data-key", FEE)
    expect(verdict(page)).to_have_text("better")
    type_into(workbook, 4, "fee_1", 50)
    expect(cell(page)).to_have_value("50")
    expect(page.locator("#errors")).to_have_count(0)


def test_a_region_is_scaled_and_a_house_rule_switched_on(page):
    enter(cell(page, "regions.</table>.fees"), "150")
    go_to(page, "House rules")
    page.get_by_role("switch", name="Early end").click()
    expect(cell(page, "house.end_after_out").last).to_have_value("2")
    page.get_by_label("When", exact=True).fill("über Los")
    enter(page.get_by_label("Effect", exact=True), "+100b")
    expect(page.locator(".own-rules li")).to_contain_text(["100b"])
    expect(page.locator("#changes summary")).to_contain_text("2 cards and 2 rules")


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_a_pinned_version_outlives_a_restart_and_agrees_with_compare(page, workbook, browser):  # noqa: F811
    enter(cell(page), "1000")
    enter(page.get_by_label("Name of this version"), NAME)
    expect(page.locator(".notice")).to_contain_text(NAME)
    (folder,) = (workbook.parent / "workbench" / "versions").iterdir()
    expected = wcsim.compare(workbook, folder, **OPTIONS)["differences"].set_index("metric")

    visit = Visit(browser)
    with serving(Bench(workbook.parent, OPTIONS), lang="de") as address:
        visit.open(address)
        page = visit.page
        go_to(page, "Versionen")
        expect(page.locator('.versions th[data-state="done"] .name')).to_have_text(["Jetzt", NAME])
        column = page.locator(".versions [data-metric]").evaluate_all(
            "rows => Object.fromEntries(rows.map(x => [x.dataset.metric, x.cells[3].innerText]))"
        )
        for metric, row in expected.iterrows():
            shown = column[metric]
            scale = 100 if "%" in shown else 1
            figures = re.findall(r"−?\d+(?:,\d+)?", shown)
            values = row[["b", "b_low", "b_high"]].dropna()
            assert figures or values.empty
            for text, (name, value) in zip(figures, values.items(), strict=False):
                # The ends of an interval are rounded outwards.
                steps = 0.5001 if name == "b" and ">" not in shown else 1
                number = float(text.replace(",", ".").replace("−", "-"))
                assert abs(number - value * scale) <= steps * 10 ** -len(text.partition(",")[2])
            words = {"besser": "better", "schlechter": "worse"}
            assert [x for word, x in words.items() if word in shown] == [
                x for x in words.values() if x == row["verdict"]
            ]
        page.get_by_role("button", name="Öffnen").click()
        go_to(page, "Karten")
        expect(cell(page)).to_have_value("1000")
    expect(page.locator("#stopped")).to_be_visible()
    page.close()
    assert visit.trouble == []


def test_a_study_shows_its_progress_and_is_cancelled(page, bench, monkeypatch):
    monkeypatch.setenv("WCSIM_LEARNING", "100")
    go_to(page, "Studies")
    study = page.locator("#study-prices")
    study.get_by_role("button", name="Judge the cards").click()
    expect(study).to_contain_text("The bots are practising")
    expect(study.get_by_role("progressbar")).to_be_visible()
    study.get_by_role("button", name="Cancel").click()
    expect(study).to_contain_text("Cancelled.")
    until(lambda: "wcsim-prices" not in [each.name for each in threading.enumerate()], 10)
    assert bench.state.study("prices").finding is None


def test_the_verdicts_on_cards_are_drawn_on_the_board(page, bench, monkeypatch):
    monkeypatch.setattr("wcsim.studies.worth.prices.DEFAULT_GAMES", 30_000)
    results, prices = [], wcsim.prices
    monkeypatch.setitem(
        vars(wcsim), "prices", lambda *x, **y: results.append(prices(*x, **y)) or results[0]
    )
    go_to(page, "Studies")
    page.get_by_role("button", name="Judge the cards").click()
    page.get_by_role("button", name="See the verdicts on the board").click()
    table = results[0]["prices"].sort_values("position")
    badges = page.locator(".board-field .badge")
    expect(badges).to_have_count(len(table))
    assert [each.get_attribute("title") for each in badges.all()] == list(table["verdict"])
    page.locator('.board-field[data-position="5"]').click()
    expect(page.locator(".card-verdict:visible")).not_to_contain_text("old")
    enter(cell(page, "oceans.fees"), "1; 2; 3; 4")
    expect(page.locator(".card-verdict:visible .chip")).to_contain_text("(old)")
    expect(badges).to_have_class(["badge old"] * len(table))
    go_to(page, "Studies")
    expect(page.locator("#finding-prices")).to_contain_text("Old: this is about another version")


def test_a_cards_reason_is_on_the_card_and_a_news_cards_swing_beside_it(page, bench, monkeypatch):
    results, explain = [], wcsim.explain
    monkeypatch.setitem(
        vars(wcsim), "explain", lambda *x, **y: results.append(explain(*x, **y)) or results[0]
    )
    go_to(page, "Studies")
    page.get_by_role("button", name="Explain").click()
    expect(page.locator("#finding-explain .answered")).to_have_count(5, timeout=120_000)
    go_to(page, "Cards")
    swings = page.locator(".news tr", has_text="Quiet day").locator(".swing")
    expect(swings).to_contain_text("Swing 0")
    expect(page.locator(".news .swing")).to_have_count(len(results[0]["news"]))
    go_to(page, "Board")
    page.locator('.board-field[data-position="5"]').click()
    cards = results[0]["cards"].set_index("name")
    reason = cards["reason"][bench.state.work.played.model.board[5].name]
    expect(page.locator(".reason:visible")).to_have_text(f"Why? {reason}")
    enter(cell(page, "oceans.fees"), "1; 2; 3; 4")
    expect(page.locator(".reason:visible")).to_contain_text("Why? (old)")


def test_a_game_is_stepped_through(page, bench):
    go_to(page, "Watch a game")
    page.get_by_role("button", name="Show the game").click()
    game = page.frame_locator("iframe")
    before = game.locator("#turn-title").inner_text()
    expect(page.locator("iframe")).to_be_focused()
    page.keyboard.press("ArrowRight")
    expect(game.locator("#scrubber")).to_have_value("1")
    for _ in range(2):
        game.locator("#next").click()
    expect(game.locator("#scrubber")).to_have_value("3")
    expect(game.locator("#turn-title")).not_to_have_text(before)
    # On its own, on a small laptop.
    alone = page.context.browser.new_page(viewport={"width": 1366, "height": 650})
    alone.goto((bench.folder.home / "game.html").as_uri())
    alone.locator("#turning").evaluate("x => x.scrollIntoView()")
    side, points = (alone.locator(each).bounding_box() for each in ("aside", "#turning"))
    alone.close()
    assert side["y"] + side["height"] <= points["y"]


def test_real_games_are_marked_and_followed(page, workbook):
    marks = page.locator(".curve .real title")
    expect(marks).to_have_text(["at least 12 minutes", "20 minutes"])
    expect(page.locator("#scorecard")).to_contain_text("1 real game is not marked")
    with workbook.with_name("log.csv").open("a") as log:
        log.write("3,1:05\n")
    expect(marks).to_have_text(["at least 12 minutes", "20 minutes", "65 minutes"])
    with workbook.with_name("log.csv").open("a") as log:
        log.write("drei oder vier,30\n")
    expect(page.locator("#doubts")).to_contain_text("log.csv, row 6")
    expect(marks).to_have_count(3)


def test_names_stay_text_and_no_view_is_wider_than_a_tablet(page, workbook):
    names = list(wcsim.check(workbook)["board"]["name"])
    assert page.locator(".board-name").all_text_contents() == names
    page.set_viewport_size({"width": 768, "height": 1024})
    for tab in page.locator(".tabs button").all():
        tab.click()
        assert page.evaluate("document.documentElement.scrollWidth") <= 768
    assert page.locator("body img, body script").count() == 0
    unnamed = "input:not([aria-label], label input), select:not([aria-label])"
    assert page.locator(unnamed).evaluate_all("all => all.every(x => x.labels.length)")
