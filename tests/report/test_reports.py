"""Whole reports, as the command and the Python functions write them."""

import re
import shlex
from pathlib import Path

import pytest
from openpyxl import load_workbook
from pypdf import PdfReader

import wcsim
from tests.cli.program import call
from wcsim.report.language import load_language
from wcsim.runner.runner import Runner
from wcsim.runner.storing.saved import load_run, save_run
from wcsim.scenario.files.load import load_scenario
from wcsim.scenario.text.catalog import SETTINGS

BOARDS = Path(__file__).parents[1] / "scenario" / "boards"
SHORT = ["rules.victory=portfolio", "rules.portfolio_rounds=12"]
pytestmark = pytest.mark.filterwarnings("ignore:.*cards do not fit the board")


def pages(folder):
    """The text of each page of the PDF. No report may show a missing number or a placeholder."""
    texts = [
        " ".join(page.extract_text().split()) for page in PdfReader(folder / "report.pdf").pages
    ]
    assert not re.search(r"\b(nan|NaN|inf|<NA>)\b|\{[a-z_]+\}", " ".join(texts))
    return texts


@pytest.fixture
def run(capsys):
    return lambda *words: (call(*words), *capsys.readouterr())


@pytest.fixture(scope="module")
def german(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bericht")
    return folder, wcsim.write_report(out=folder, lang="de", games=400, set=SHORT)


def test_page_one_stands_alone_and_every_section_follows(german):
    folder, result = german
    first, *rest = pages(folder)
    assert [Path(file).name for file in result.meta["files"]] == [
        "report.html",
        "report.pdf",
        "tables.xlsx",
    ]
    for words in (
        "Mit 4 Spielern",
        "Was nicht stimmt, und warum".upper(),
        "Was drucken?".upper(),
        "Am schlechtesten Tisch",
        "Ersatzbrett",
    ):
        assert words in first
    assert "Fragen an alle".upper() in " ".join(rest) and "Nicht abgebildet" in " ".join(rest)
    for words in ("Lohnt sich der Kauf?", "Die Chance, eine Stadt", "Was der Besuch eines"):
        assert words in " ".join(rest)
    for words in ("Die häufigsten Kriege", "Bekehrungen auf einem"):
        assert words in (folder / "report.html").read_text(encoding="utf-8")
    assert result.meta["fingerprint"] in " ".join(rest)
    assert list(result["player_counts"]["players"]) == [2, 3, 4, 5, 6]


def test_the_german_workbook_has_the_long_tables_and_no_english(german):
    folder, result = german
    book = load_workbook(folder / "tables.xlsx")
    for sheet, table in ("Grenzen", "border"), ("Kriege", "combat"), ("Portfolio", "portfolio"):
        assert book[sheet].max_row == len(result[table]) + 1
    heads = {cell.value for sheet in book.worksheets[1:] for cell in sheet[1]}
    assert [head for head in heads if head[0].islower()] == []
    assert [name for name in book.sheetnames if name[0].islower()] == []
    cells = {cell for sheet in book for row in sheet.values for cell in row}
    english = {"cannot tell", "not measured", "assumed", "placement", "forbidden", "end", "missed"}
    assert not cells & {*english, *(setting.help for setting in SETTINGS.values())} - {"Cash"}


def test_german_has_every_setting_and_standard_card():
    titles = [f"news.{card.title}" for card in load_scenario("standard").news]
    wording = load_language("de").wording
    assert [key for key in [*SETTINGS, *titles] if f"translated.{key}" not in wording] == []


def test_one_game_judges_nothing(run, tmp_path):
    status, out, _ = run("report", "--games", 1, "--thorough", "--strict", "--out", tmp_path)
    assert status == 0
    assert "Nothing can be told from 1 game" in out
    assert "Not run: the other player counts" in " ".join(pages(tmp_path))


def test_strict_fails_on_a_miss_and_the_printed_command_repeats_the_report(run, tmp_path):
    words = ["--games", 50, "--players", 2, "--quick", "--set", "rules.round_cap=3"]
    status, out, err = run("report", *words, "--strict", "--out", tmp_path / "a")
    assert (status, "finished_share" in err) == (1, True)
    assert out.startswith("Most games do not end") and "Too many games do not end." in out
    about = dict(load_workbook(tmp_path / "a" / "tables.xlsx").worksheets[0].values)
    assert run(*shlex.split(about["Command"])[1:], "--out", tmp_path / "b")[0] == 0
    assert pages(tmp_path / "a") == pages(tmp_path / "b")


def test_hostile_names_stay_text(tmp_path):
    wcsim.write_report(BOARDS / "hostile.csv", out=tmp_path, games=40, quick=True, set=SHORT)
    text = " ".join(pages(tmp_path))
    assert all(name in text for name in ("#let", "$x$", "{{ 7*7 }}", "<b>"))
    assert "<td><b>" not in (tmp_path / "report.html").read_text(encoding="utf-8")
    book = load_workbook(tmp_path / "tables.xlsx")
    assert {c.data_type for sheet in book for row in sheet for c in row if c.value == "=1+1"} == {
        "s"
    }


def test_a_proposal_is_led_by_the_cards_to_reprint(tmp_path):
    cairo = next(each for each in load_scenario("standard").board if each.name == "Cairo")
    old = cairo.price
    settings = ["cities.cairo.price=990", "start.corpz=3"]
    result = wcsim.write_report(
        out=tmp_path, baseline="standard", set=settings, games=60, quick=True
    )
    first = pages(tmp_path)[0]
    assert "changes 1 card and 1 rule" in first
    assert f"Cairo: price {old} → 990" in first
    assert "starts with an army of 3 Corpz (instead of 15)" in first
    assert "wars_per_game" in list(result["differences"]["metric"])
    head, before, after = load_workbook(tmp_path / "tables.xlsx")["reprint"].rows
    fees = [f"Fee {corpz}" for corpz in range(6)]
    assert [cell.value for cell in head][2:] == ["Price", "Mortgage", "Border", *fees, "Stoxx"]
    assert [cell.value for cell in after][2:-1] == [990, 495, cairo.border, *cairo.fees]
    assert [cell.font.bold for cell in after[2:6]] == [True, True, False, False]
    assert before[2].value == old and not before[2].font.bold


def test_house_rules_are_listed_as_sentences_and_one_that_never_fired_is_named(tmp_path):
    rules = ["house.end_after_out=1", "house_rules.add=each round | round > 299 | everyone +10b"]
    wcsim.write_report(baseline="standard", set=rules, out=tmp_path, games=40, quick=True)
    first, *rest = pages(tmp_path)
    sentence = "The game ends as soon as a player is out"
    assert f"New rule: {sentence}" in first and "House rule 1 never fired" in first
    assert " ".join(rest).count(sentence) == 1


def test_page_one_has_no_flag_or_key_and_names_the_news_left_out(tmp_path):
    settings = ["players.3.start.cash=900", "targets.median_minutes=10..20", "rules.round_cap=90"]
    board = BOARDS / "twenty.csv"
    wcsim.write_report(board, baseline=board, out=tmp_path, set=settings, games=3000, quick=True)
    first = pages(tmp_path)[0]
    assert "changes 1 rule." in first and re.search(
        "With 3 players.* 900b .instead of 1,700b", first
    )
    assert not re.search(r"--\w|[a-z]_[a-z]|\b[a-z]+\.[a-z]{3,}", first)
    lost = {x.title for x in load_scenario().news} - {x.title for x in load_scenario(board).news}
    assert lost and all(title in first for title in lost)


def test_a_saved_run_plays_nothing_loads_no_plugin_and_says_what_is_missing(tmp_path, monkeypatch):
    saved, mark = tmp_path / "run.wcsim", tmp_path / "loaded"
    wcsim.simulate(games=40, out=saved, set=SHORT)
    stored = load_run(saved)
    bot = stored.match.bots[0].model_dump()
    source = f"open({str(mark)!r}, 'w').close()"
    bot["plugin"] = {"origin": "bot.py", "function": "answer", "source": source}
    stored.match = stored.match.but(bots=(type(stored.match.bots[0])(**bot),) * 4)
    stored.planned = 1000
    save_run(stored, saved)
    monkeypatch.delattr(Runner, "_chunks")
    wcsim.write_report(saved, out=tmp_path)
    first, *rest = pages(tmp_path)
    assert not mark.exists()
    assert "Partial run: it was stopped after 40 games." in first
    assert "Not run: what each mechanic is worth. wcsim report standard --set" in " ".join(rest)
    with pytest.raises(wcsim.InputError, match=r"quick: cannot apply(.|\n)*seed: cannot apply"):
        wcsim.write_report(saved, out=tmp_path, quick=True, seed=0)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["report", "--quick", "--thorough"], "cannot be combined"),
        (["report", "--lang", "fr"], "en or de"),
        (["report", "--baseline", "nowhere"], "nowhere"),
        (["report", "--out", "taken"], "was not written by wcsim"),
        (["prices", "--lang", "fr"], "en or de"),
        (["prices", "--report", "taken"], "was not written by wcsim"),
    ],
)
def test_bad_input_is_refused_before_any_game(run, tmp_path, monkeypatch, words, cause):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delattr(Runner, "_chunks")
    (tmp_path / "taken").mkdir()
    (tmp_path / "taken" / "report.pdf").write_text("mine")
    status, _, err = run(*words)
    assert (status, cause in err) == (2, True)


@pytest.mark.parametrize(
    ("vary", "alt"),
    [
        (["rules.portfolio_rounds=4,8,16"], "for each value of “Rounds"),
        (["rules.portfolio_rounds=4,16", "rules.air_strike=trade,free"], "A heat map"),
    ],
)
def test_a_sweep_is_curves_or_heat_maps(tmp_path, vary, alt):
    settings = [*SHORT, "targets.median_rounds=10..20"]
    wcsim.sweep(vary=vary, metrics="median_rounds", games=60, set=settings, report=tmp_path)
    assert alt in (tmp_path / "report.html").read_text(encoding="utf-8")
    assert re.search(r"met with “Rounds.* at 16", pages(tmp_path)[0])


def test_prices_and_tune_write_reports(tmp_path):
    board = BOARDS / "twenty.csv"
    wcsim.prices(board, games=2000, set=SHORT, report=tmp_path / "prices", lang="de")
    assert "von 13. Schnäppchen" in pages(tmp_path / "prices")[0]
    result = wcsim.tune(
        board, games=3000, set=SHORT, out=tmp_path / "new", report=tmp_path / "tune"
    )
    assert "Cards to reprint" in pages(tmp_path / "tune")[0]
    assert {"report.pdf", "board.csv"} <= {Path(file).name for file in result.meta["files"]}
