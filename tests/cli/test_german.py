"""`--lang de` leaves no English in the terminal, and no German in what programs read."""

import io
import json
import re
import sys
from dataclasses import replace
from pathlib import Path

import pytest

import wcsim
from tests.cli.program import call
from wcsim.cli import command
from wcsim.cli.options import Format
from wcsim.cli.output import emit
from wcsim.message import Message, catalogue
from wcsim.scenario.files.load import load_scenario
from wcsim.scenario.text.catalog import SETTINGS

CHANGES = "--set cities.cairo.price=900 --set cities.cairo.fees=130% --set rules.trading=false"
COMMANDS = {
    "report": f"report --games 300 --players 2 --baseline standard {CHANGES}",
    "thorough": "report --games 200 --players 2 --thorough --set rules.round_cap=12",
    "explain": "explain --games 300 --players 2 --set house.jackpot=yes",
    "portfolio": "portfolio corpz.csv",
    "prices": "prices --games 6000 --players 2",
    "sweep": "sweep --games 40 --vary start.cash=1500,1501,2500 --vary rules.trading=true,false",
    "tune": "tune --games 4000 --players 2 --max-cards 3 --out corpz"
    " --set targets.median_minutes=20..30",
}
# German has these too, or the German rulebook uses them.
SHARED = """also am an arms b bank bio block bot bots cash chem corpz craps csv dealer die dies fair
fairer fiscal general gold half hq in json leader limits median migration minus name news party
player so stand stoxx tech text war was wcsim year
bonus casino chance fast jackpot option phase set"""
# What a user types: options, settings with their values, files, commands and the names of tables.
CHOICES = {choice for each in SETTINGS.values() for choice in each.type.choices} - {"true", "false"}
TYPED = re.compile(
    r"--(table|bots) \w+|--[\w-]+|\b[a-z_]+(\.\w+)+(=\S+)?|wcsim \w+|(?<=Gespeichert:).*"
    rf"|(?<=Weitere Tabellen:)[^.]*|\b({'|'.join(CHOICES)})\b|\b(75|100|125)%"
)


def words(text):
    return set(re.findall(r"[^\W\d_]+", text.casefold()))


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs a command, and returns its result with all that it printed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "1000")
    results = []

    def keep(result, *arguments, **options):
        results.append(result)
        emit(result, *arguments, **options)

    def run(line):
        assert call(*line.split()) == 0
        return results[-1], capsys.readouterr()

    monkeypatch.setattr(command, "emit", keep)
    return run


@pytest.mark.parametrize("name", COMMANDS)
def test_no_english_is_left(name, run, capsys):
    rows = (
        "player,item,amount",
        "Dubai,cash,9",
        "Dubai,Cairo,3",
        "Lagos,cash,5",
        "Lagos,city values,30",
    )
    Path("corpz.csv").write_text("\n".join(rows))
    result, (out, err) = run(f"{COMMANDS[name]} --lang de")

    def printed(result, lang):
        for form in Format.TABLE, Format.MARKDOWN:
            emit(result, form, None, lang=lang)
        return capsys.readouterr().out

    status = "\n".join(line for line in err.splitlines() if not line.startswith("Compiling"))
    german = TYPED.sub("", "\n".join([out, status, printed(result, "de")]))
    # A report's verdict and findings are in its language already.
    tables = {key: table for key, table in result.tables.items() if "lines" not in table.attrs}
    english = words(printed(replace(result, tables=tables), "en"))
    # Errors quote German card texts as examples.
    sentences = (text for key, text in catalogue("en").items() if not key.endswith(".pays_whom"))
    english |= words(re.sub(r"{.*?}", "", " ".join(sentences)))
    names = words(" ".join(field.name for field in load_scenario().properties))
    left = words(german) & english - names - words(SHARED)
    lines = [" ".join(line.split()) for line in german.splitlines()]
    assert not left, "\n".join(f"{x}: {next(y for y in lines if x in words(y))}" for x in left)
    assert re.findall(r"\d\.\d\d?\b|\d,\d{3},\d|\d%", german) == []


def test_programs_get_the_same_json_and_csv_in_any_language(run):
    for form in "json", "csv":
        line = f"prices --games 500 --players 2 --format {form} --lang "
        (_, english), (_, german) = run(line + "en"), run(line + "de")
        if form == "json":
            first, second = (json.loads(each.out) for each in (english, german))
            assert first["tables"] == second["tables"]
            assert first["meta"]["notes"] == second["meta"]["notes"] != []
        else:
            assert english.out == german.out and "Hinweis: Dies ist ein Ersatzbrett" in german.err


def test_python_prints_nothing_so_its_language_needs_a_report():
    with pytest.raises(wcsim.InputError, match="needs report"):
        wcsim.prices(games=10, lang="de")


def test_the_progress_bar_is_german(run, monkeypatch):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys, "stderr", Terminal())
    run("report --games 40 --players 2 --quick --lang de")
    assert "Partien laufen: Hauptlauf" in sys.stderr.getvalue()


@pytest.mark.parametrize(
    "line",
    [
        *(f"odds {topic}" for topic in ("border", "air", "craps", "influence", "landing")),
        *("odds combat --general 5", "check standard", "scenarios", "bots", "replay --game 1"),
        *("globe --board", "globe --game 1 --depth 1", "globe --games 20 --depth 1"),
        *("simulate --games 20", "batch standard --games 20", "mechanics --games 20"),
        *("tournament --games 10", "compare --games 20 --robust --set start.cash=900"),
        "train --games 800 --players 2 --out bot.toml",
    ],
)
def test_other_commands_take_their_words_from_the_catalogue_and_hold_plain_values(line, run):
    result, _ = run(line)
    tables = result.tables.values()
    texts = [*result.notes, *(x.attrs[part] for x in tables for part in ("title", "caption"))]
    assert [text for text in texts if text and not isinstance(text, Message)] == []
    cells = (cell for table in tables for cell in table.to_numpy(object).flat)
    assert {type(cell) for cell in cells if isinstance(cell, str)} <= {str}
