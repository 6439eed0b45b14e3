"""The catalogues have what the code asks of them, and a message behaves as the text that it is."""

import ast
import json
import math
import pickle
from importlib import import_module
from pathlib import Path
from string import Formatter

import pandas as pd
import pytest

import wcsim
from wcsim.message import Judgement, Message, joined
from wcsim.report.language import load_language
from wcsim.report.table_words import worded_cells
from wcsim.result import put_messages, titled

PACKAGE = Path(wcsim.__file__).parent
SOURCES = {path: path.read_text(encoding="utf-8") for path in sorted(PACKAGE.rglob("*.py"))}
EN, DE = load_language("en"), load_language("de")
each_language = pytest.mark.parametrize("language", [EN, DE], ids=["en", "de"])

# The calls that name an entry: the place of the key among their arguments, and the entries.
_TABLE = ("tables.{}.title", "tables.{}.caption")
CALLS = {
    **dict.fromkeys(("Message", "language.text", "say.phrase", "say.paragraph"), (0, ("{}",))),
    "titled": (1, _TABLE),
    "table": (2, _TABLE),
}


def placeholders(text):
    return {name: form for _, name, form, _ in Formatter().parse(text) if name}


def keys_in(node):
    """Those that are spelt out."""
    if isinstance(node, ast.IfExp):
        return keys_in(node.body) + keys_in(node.orelse)
    return [node.value] if isinstance(node, ast.Constant) else []


def named_entries():
    """Where, the entries of which the first must exist, and the names of the values given."""
    for path, source in SOURCES.items():
        calls = CALLS | ({"say": CALLS["Message"]} if path.parent.name == "sections" else {})
        for call in ast.walk(ast.parse(source)):
            if isinstance(call, ast.Call) and (name := ast.unparse(call.func)) in calls:
                place, forms = calls[name]
                for key in keys_in(call.args[place]) if len(call.args) > place else ():
                    entries = [form.format(key) for form in forms]
                    yield f"{path.name}:{call.lineno}", entries, {x.arg for x in call.keywords}


@each_language
def test_every_entry_that_the_code_names_is_there_and_gets_its_values(language):
    named, lacking = list(named_entries()), []
    for where, entries, given in named:
        if entries[0] not in language.wording:
            lacking.append(f"{where} needs {entries[0]}")
        wanted = {x for entry in entries for x in placeholders(language.wording.get(entry, ""))}
        # None stands for **values, which may hold anything.
        if None not in given and wanted - given:
            lacking.append(f"{where} gives no {wanted - given}")
    assert len(named) > 250 and lacking == []


@each_language
def test_every_verdict_has_its_word(language):
    for path, source in SOURCES.items():
        if "(Judgement)" in source:
            import_module(".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts))
    values = {member.value for each in Judgement.__subclasses__() for member in each}
    worded = {
        key.removeprefix("word.verdict.") for key in language.wording if "word.verdict." in key
    }
    assert worded == values


def test_a_placeholder_looks_up_only_in_a_section_that_exists():
    forms = {form for text in DE.wording.values() for form in placeholders(text).values()}
    for section in (form for form in forms if form[1:2].isalpha() and form[0].isalpha()):
        assert any(key.startswith(f"{section}.") for key in DE.wording), section


def test_a_message_is_english_until_a_language_words_it():
    note = Message("note.partial.games", games=1200, planned=20_000)
    assert note == "Partial run: it stopped after 1,200 games of 20,000."
    assert DE.worded(note) == "Unvollständiger Lauf: Er endete nach 1.200 von 20.000 Partien."
    assert json.dumps([note]) == f'["{note}"]'


def test_values_are_worded_too():
    gain = Message("note.exploit.found", old=0.25, new=math.nan)
    targets = Message("note.on_target", metrics=["median_rounds", "seat_gap"])
    assert targets.endswith(": median_rounds, seat_gap.")
    first, second = DE.worded(joined([gain, "", targets], " | ")).split(" | ")
    assert first == "Er gewinnt – statt 25,0\u00a0%."
    assert second.endswith(f": {DE.text('metric.median_rounds')}; {DE.text('metric.seat_gap')}.")


def test_a_users_text_is_neither_a_key_nor_a_template():
    assert DE.worded("note.few_games") == "note.few_games"
    title = titled(pd.DataFrame(), "board", name="{name} 1.5%").attrs["title"]
    assert DE.worded(title) == "Das Brett von {name} 1.5%"


def test_a_title_stays_a_message_in_a_copy_and_is_plain_text_in_a_pickle():
    table = titled(pd.DataFrame({"seat": [1, 2]}), "seats_result")
    assert DE.worded(table.head(1).attrs["title"]) == "Siege nach Sitzplatz"
    assert b"wcsim" not in pickle.dumps(table)
    assert pickle.loads(pickle.dumps(table)).attrs["title"] == "Wins by seat"


def test_cells_are_plain_english_and_can_still_be_worded():
    table = pd.DataFrame(index=range(3))
    put_messages(table, "name", [Message("cell.field", name="Crisis"), "Vacation", None])
    assert [type(cell) for cell in table["name"].dropna()] == [str, str]
    assert list(worded_cells(DE, table[::-1])["name"].dropna()) == ["Vacation", "Krise"]
