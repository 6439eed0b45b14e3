"""The page of a game to watch, in a real browser."""

import re
from html import escape

import pytest

import wcsim
from tests.playing import match
from tests.report.test_html import CHROMIUM, browser  # noqa: F401 - a fixture
from wcsim.report.replay.page import content_policy
from wcsim.runner.learning.teacher import LearningError, Teacher
from wcsim.runner.simulator import Simulator

pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="no Chromium on PATH")

NAME = "</script><img src=x> <!-- {player} & Söhne"
GAME = 3


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    path = tmp_path_factory.mktemp("replay") / "Partie ä.html"
    return path, wcsim.replay(game=GAME, html=path)


@pytest.fixture(scope="module")
def visit(browser):  # noqa: F811
    """Opens a file. Any console message or request for another file fails the module."""
    page, trouble, opened = browser.new_page(viewport={"width": 768, "height": 1024}), [], set()
    page.on("console", lambda message: trouble.append(message.text))
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("request", lambda x: x.url in opened or x.url == "data:," or trouble.append(x.url))

    def open_file(path):
        opened.add(path.as_uri())
        page.goto(path.as_uri())
        return page

    yield open_file
    page.close()
    assert trouble == []


def test_the_last_step_shows_the_engines_final_state(visit, game):
    page = visit(game[0])
    page.get_by_role("button", name="To the end").click()
    simulator = Simulator(match())
    simulator.play(range(GAME, GAME + 1))
    table = simulator.game.table
    shown = page.locator(".board-field").evaluate_all("""fields => fields.map(field => [
        Number(field.querySelector(".owner")?.textContent ?? 0) - 1,
        field.querySelectorAll(".garrison .filled").length,
        field.matches(".owned:not(.bankrupt)"),
        Number(field.querySelector(".fee")?.textContent.replace(/\\D/g, "") ?? 0),
        [...field.querySelectorAll(".leader")].map(each => each.textContent - 1),
    ])""")
    players = list(enumerate(table.players[:4]))
    assert shown == [
        [x.owner, x.corpz, x.active, x.fee, [n for n, p in players if p.alive and p.position == at]]
        for at, x in enumerate(table.board[: table.size])
    ]
    assert any(corpz for _, corpz, *_ in shown)
    ((seat, winner),) = [each for each in players if each[1].alive]
    cells = page.locator(f"#players .seat-{seat} td.number").all_inner_texts()
    held = winner.cash, winner.army, winner.property_count, simulator.game.outcome.portfolio[seat]
    assert [int(re.match(r"[\d,]+", x)[0].replace(",", "")) for x in cells[1:]] == list(held)
    assert cells[0] == "wins" and page.locator("#players .out").count() == 3


def test_the_keyboard_steps_through_the_whole_story(visit, game):
    page, events = visit(game[0]), game[1]["events"].query("event != 'round'")
    sentences = events["text"].str.strip().str.replace(r" \[.*\]$", "", regex=True)
    page.keyboard.press("ArrowRight")
    assert page.locator("#turn-title").text_content() == "Round 1 · Seat 1"
    buying = page.locator(".weighed", has_text="Buy Caracas for 200b?").locator("li")
    assert re.fullmatch(r"yes \(played\)best;no−\d+b", ";".join(buying.all_text_contents()))
    page.keyboard.press("ArrowLeft")
    told = page.evaluate("""() => Array.from({length: Number(scrubber.max) + 1}, () => {
        const lines = [...document.querySelectorAll(".told p")].map(p => p.lastChild.textContent);
        const press = new KeyboardEvent("keydown", {key: "ArrowRight", bubbles: true});
        document.body.dispatchEvent(press);
        return lines;
    })""")
    assert told == [list(lines) for _, lines in sentences.groupby(events["step"])]


def test_playing_scrubbing_turning_points_and_cards(visit, game):
    page = visit(game[0])
    assert page.locator("#summary li").all_text_contents() == list(game[1]["summary"]["text"])
    page.select_option("#speed", label="fast")
    page.get_by_role("button", name="Play", exact=True).click()
    page.locator("#turn-title", has_text="Seat 2").wait_for()
    page.get_by_role("slider").press("Home")
    assert page.locator("#play").text_content() == "Play"
    assert page.locator("#turn-title").text_content() == "Before the first turn"

    point = page.locator("#points button").first
    seat, before, after = re.search(r"Seat (\d): (\S+) → (\S+)$", point.inner_text()).groups()
    point.press("Enter")
    chance = page.locator(f"#players .seat-{int(seat) - 1} td").first
    assert chance.text_content() == ("–" if after == "0%" else after)
    page.keyboard.press("ArrowLeft")
    assert chance.text_content() == before and page.locator("polyline").count() == 4

    page.locator('[data-position="0"]').focus()
    for key in "ArrowRight", "ArrowRight", "Enter":
        page.keyboard.press(key)
    assert chance.text_content() == before
    assert page.locator("#field").inner_text().startswith("Cairo")
    assert page.evaluate("document.documentElement.scrollWidth") <= 768


def test_it_works_in_a_sandboxed_frame_under_a_strict_policy(visit, game, tmp_path):
    policy = content_policy()
    assert "unsafe" not in policy and policy.startswith("default-src 'none'")
    (tmp_path / "outer.html").write_text(
        f'<meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="{policy}">'
        f'<iframe sandbox="allow-scripts" srcdoc="{escape(game[0].read_text("utf-8"))}"></iframe>',
        encoding="utf-8",
    )
    frame = visit(tmp_path / "outer.html").frame_locator("iframe")
    frame.get_by_role("button", name="One turn on").press("Enter")
    assert frame.locator("#turn-title").text_content() == "Round 1 · Seat 1"
    assert frame.locator(".board-ring").evaluate("x => getComputedStyle(x).display") == "grid"


def test_german_with_odd_names_a_faulty_bot_and_no_model(visit, tmp_path, monkeypatch):
    def fail(self, course):
        raise LearningError

    monkeypatch.setattr(Teacher, "learn", fail)
    board = wcsim.check()["board"]
    board["name"] = board["name"].replace("Toronto", NAME)
    board.to_csv(tmp_path / "board.csv", index=False)
    (tmp_path / "mine.py").write_text(
        "def bot(table, me):\n    return 99 if table.round > 2 else None"
    )
    options = {"bots": f"{tmp_path / 'mine.py'}:bot", "lang": "de", "html": tmp_path / "game.html"}
    with pytest.warns(UserWarning, match="no chances"), pytest.raises(wcsim.WcsimError, match="99"):
        wcsim.replay(tmp_path / "board.csv", **options)
    page = visit(tmp_path / "game.html")
    assert page.locator('[data-position="37"] .board-name').text_content() == NAME
    assert page.locator("img").count() == 0 and page.get_by_label("Portfolio").is_checked()
    page.get_by_role("button", name="Ein Zug weiter").click()
    assert "nicht bekannt" in page.locator(".weighed").first.text_content()
    assert set(page.locator(".lag").all_text_contents()) == {""}
    page.get_by_role("button", name="Zum Ende").click()
    assert "keine erlaubte Antwort" in page.locator("#headline").text_content()
