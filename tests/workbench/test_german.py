"""All that the German page says is German, errors included."""

import ast
import re
from pathlib import Path

import pytest

import wcsim
from tests.workbench.desk import act, follow, parts, text_of, type_in, type_into
from wcsim.message import catalogue
from wcsim.workbench.bench import Bench

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
ENGLISH = re.compile(
    r"\b(?:the|is|has|and|or|of|to|with|not|row|column|sheet|write|true|false|none|general"
    r"|player|drawer|passes)\b|fee_\d|\.\.\d|--[a-z]"
)


def english_in(bench):
    """Of what is read out. What stands in quotes or brackets is her own text."""
    shown = " ".join(text_of(re.sub("(?s)<svg.*?</svg>", "", x)) for x in parts(bench).values())
    shown = re.sub(r"'[^' ]*'|\(\w+\)|/\S+", "", shown)
    return [shown[max(x.start() - 40, 0) : x.end() + 40] for x in ENGLISH.finditer(shown)]


@pytest.fixture
def bench(tmp_path, monkeypatch):
    monkeypatch.setattr("wcsim.workbench.scoring.Scorer.refresh", lambda self: None)
    wcsim.init(tmp_path / "Brett", xlsx=True)
    return Bench(tmp_path / "Brett", {})


def test_edits_and_their_mistakes(bench):
    for each in [
        "house.auction=ja",
        "rules.craps=ja",
        "rules.victory=portfolio",
        "cities.lagos.fee_2=10",
        "cities.cairo.mortgage=50",
        "targets.seat_gap=..10%",
        "players.3.start.cash=1700",
        "players.4.news.2.count=3",
        "piles.general.win=0",
        "fields.20.effect=+100b",
        "house_rules.add=über Los | ist der Ärmste | +100b",
        "house_rules.add=über Los | Runde > 900 | +100b",
    ]:
        assert act(bench, "set", value=each), bench.state.refusals
    for key, text in ("oceans.fees", "1; 2"), ("analysis.players", "9"), ("start.corpz", "1.60"):
        assert not type_in(bench, key, text)
    assert not act(bench, "set", value="start.geld=5")
    for when, condition, effect in [
        ("regnet", "", "+1b"),
        ("über Los", "Wetter", "+1b"),
        ("über Los", "", "darf 100b"),
    ]:
        assert not act(bench, "rule", value=effect, when=when, condition=condition)
        assert english_in(bench) == []


def test_mistakes_in_the_workbook(bench):
    for position, column, value in [
        (1, "kind", "Dorf"),
        (2, "price", 12.5),
        (4, "name", "Cairo"),
        (5, "fee_1", 10),
        (6, "fee_1", "=A1"),
    ]:
        type_into(bench.folder.file, position, column, value)
        follow(bench)
        assert bench.state.file.errors and english_in(bench) == []
        if column == "kind":
            type_into(bench.folder.file, position, column, "city")
    assert "Blatt board, Zeile 5, Spalte E (price)" in text_of(parts(bench)["header"])


def test_no_cause_is_spelt_out_in_the_code():
    """A message can be put into German, and a sentence in the code cannot."""
    calls = re.compile(r"ValueError|NotOnBoardError|InputError\.at|.*\.(error|warn|doubt|refuse)")
    found = []
    for path in (Path(wcsim.__file__).parent / "scenario").rglob("*.py"):
        tree = ast.parse(path.read_text("utf-8"))
        for call in (each for each in ast.walk(tree) if isinstance(each, ast.Call) and each.args):
            is_text = isinstance(call.args[-1], ast.Constant | ast.JoinedStr)
            if is_text and calls.fullmatch(ast.unparse(call.func)):
                found.append(f"{path.name}: {ast.unparse(call)}")
    assert found == []


def test_what_the_german_advice_quotes_can_be_typed():
    words = catalogue("de")
    advice = " ".join(text for key, text in words.items() if key.startswith("cause."))

    def listed(group):
        return [text for key, text in words.items() if key.startswith(f"word.{group}.")]

    conditions = ["W6 = 6", "gewürfelt = 6", "Runde >= 30", "W6 >= 5", "Geld Rang <= 2"]
    effects = [
        "alle +100b",
        "Reichster -1 Öl; Ärmster +1 Öl",
        "alles Geld aufteilen",
        "alle -alle Corpz",
        "aktiver Spieler -50% Öl",
        "alle -1 Corpz",
        "alle Ozeane +50b",
        "Gebühren in Europa +50% für 3 Runden",
        "zieht 3 vor",
        "zieht 2 zurück",
        "zieht nach Paris",
        "geht in die Krise",
    ]
    assert [each for each in (*conditions, *effects) if f"„{each}“" not in advice] == []
    conditions += [f"{measure} >= 3" for measure in listed("measure")]
    effects += ["Gruppe A +1b", "alle anderen +1b", "alle Städte in Europa +1b", "+2 Bio Stoxx"]
    effects += [
        "Gebühren +10% dauerhaft",
        "zieht zum nächsten Ozean",
        "Europa zahlt je 5b an Paris",
    ]
    rules = [f"{x}{' einem Feld' * (x == 'landet auf')} | alle +1b" for x in listed("when")]
    rules += [f"landet auf Feld 7 | {each} | +1b" for each in conditions]
    scenario = wcsim.load()
    for rule in (*rules, *(f"über Los | {each}" for each in effects)):
        wcsim.load(scenario, set=f"house_rules.add={rule}")
