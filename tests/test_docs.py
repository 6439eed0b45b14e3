"""The docs' links lead somewhere, and their examples run."""

import re
import shlex
import shutil
from functools import partial
from pathlib import Path

import openpyxl
import pytest
from pypdf import PdfReader
from typer.main import get_command

import wcsim
from tests.cli.program import call
from tests.playing import match
from wcsim.cli.main import app
from wcsim.runner.runner import Runner
from wcsim.scenario.diff import list_changes
from wcsim.scenario.files.load import load_scenario
from wcsim.studies.core.describing import describe
from wcsim.studies.worth.buy_edge import measure_edges

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
FENCED = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
SMALL = {"prices": 3000, "tune": 80_000, "report": 60}
INSTANT = ("init", "check")


def blocks(page, language):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return [code for each, code in FENCED.findall(text) if each == language]


def prose(path):
    return FENCED.sub("", path.read_text(encoding="utf-8"))


def anchors(path):
    headings = re.findall(r"^#+ (.+)", prose(path), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_relative_links_resolve(page):
    broken = []
    for link in re.findall(r"\]\((?!\w+:)([^)\s]+)\)", prose(page)):
        file, _, anchor = link.partition("#")
        target = page.parent / file if file else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(link)
    assert broken == []


def test_the_readme_leads_to_every_page():
    index = prose(ROOT / "README.md")
    paths = [page.relative_to(ROOT).as_posix() for page in PAGES[1:]]
    assert [path for path in paths if f"]({path})" not in index] == []


def test_the_pages_that_the_code_names_exist():
    files = [*PAGES, *(ROOT / "wcsim").rglob("*.py"), *(ROOT / "benchmarks").glob("*.py")]
    text = "\n".join(file.read_text(encoding="utf-8") for file in files)
    named = set(re.findall(r"docs/[\w/-]+\.md", text))
    assert named and [page for page in named if not (ROOT / page).exists()] == []


def test_documented_commands_have_their_options():
    program, lines, unknown = get_command(app), [], []
    for page in PAGES:
        for _, code in FENCED.findall(page.read_text(encoding="utf-8")):
            lines += re.findall(r"^wcsim ([a-z].*)", code, re.MULTILINE)
        lines += re.findall(r"`wcsim ([a-z][^`]*)`", prose(page))
    for line in lines:
        command, words = program, line.split()
        while words and hasattr(command, "commands"):
            command = command.commands.get(words.pop(0))
        known = {name for each in command.params for name in each.opts} if command else set()
        if not command or {word for word in words if word.startswith("--")} - known:
            unknown.append(line)
    assert lines and unknown == []


@pytest.fixture
def desk(tmp_path, monkeypatch):
    folder = tmp_path / "Büro Übung"
    folder.mkdir()
    monkeypatch.chdir(folder)


@pytest.mark.slow
def test_the_python_page_runs(desk, monkeypatch):
    shutil.copy(ROOT / "examples" / "raider.py", ".")
    for name in "prices", "compare", "tune", "write_report":
        games = SMALL.get(name.removeprefix("write_"), 40)
        monkeypatch.setitem(vars(wcsim), name, partial(getattr(wcsim, name), games=games))
    exec("\n".join(blocks("reference/python.md", "python")), {})
    assert "board" in openpyxl.load_workbook("tuned/scenario.xlsx").sheetnames
    changes = list_changes(load_scenario("my-board"), load_scenario("tuned"))
    assert 1 <= len({each.card for each in changes if each.card}) <= 10
    pages = [page.extract_text() for page in PdfReader("proposal/report.pdf").pages]
    assert "Cards to reprint" in pages[0]
    (comparison,) = (page for page in pages if "Mean length, rounds" in page and "Verdict" in page)
    assert "no bounds" not in comparison


def test_the_tutorial_runs(desk, capsys, monkeypatch):
    served = []
    monkeypatch.setitem(vars(wcsim), "serve", lambda scenario, **_: served.append(scenario))
    shutil.copytree(ROOT / "examples" / "prototype", "prototype")
    for line in (line for block in blocks("tutorial.md", "") for line in block.splitlines()):
        program, command, *words = shlex.split(line)
        size = [] if command in INSTANT else ["--games", SMALL.get(command, 40)]
        assert (program, call(command, *words, *size)) == ("wcsim", 0), capsys.readouterr().err
    assert served == ["edition"]
    draft = load_scenario("my-board")
    assert draft.fingerprint == load_scenario("prototype").fingerprint and not draft.is_stand_in
    described = describe(draft, load_scenario("edition"))
    assert 1 <= described.rules <= 3 and len(described.cards) <= 8
    assert "The game takes too long" in PdfReader("reports/report.pdf").pages[0].extract_text()
    assert "Luck or skill?" in PdfReader("why/report.pdf").pages[0].extract_text()
    assert "New rule" in "".join(x.extract_text() for x in PdfReader("cards/cards.pdf").pages)


@pytest.mark.parametrize("players", [3, 4, 5])
@pytest.mark.parametrize("bots", ["family", "balanced"])
def test_second_edition_meets_the_brief_on_length_and_waiting(bots, players):
    played = wcsim.simulate("second-edition", bots=bots, players=players, games=500, seed=5)
    standing = played["metrics"].set_index("metric")["target"]
    assert standing["median_minutes"] == standing["long_wait_share"] == "met"


@pytest.mark.slow
@pytest.mark.parametrize("bots", ["family", "balanced"])
def test_no_card_of_second_edition_is_surely_a_must_buy_or_dead(bots):
    def sure(players, *changes):
        table = match(*changes, scenario="second-edition", bots=bots, players=players)
        counts = measure_edges(Runner(), table, 60_000).measures().values()
        return sum(each.interval.low for each in counts)

    assert [sure(players) for players in (3, 4, 5)] == [0, 0, 0]
    # So many games do find one city at three times its price.
    assert sure(4, "cities.london.price=300%") > 0


def test_rebalanced_changes_at_most_ten_cards():
    rebalanced = load_scenario("rebalanced")
    changes = list_changes(load_scenario("standard"), rebalanced)
    assert rebalanced.is_stand_in
    assert 1 <= len({each.card for each in changes if each.card}) <= 10
    assert [each.key for each in changes if not each.card] == ["targets.median_minutes"]
