"""Notes that release 62bc634 passed over must not stop or change a game now."""

import csv
import shutil
from pathlib import Path

import pytest
from openpyxl import load_workbook

from wcsim.errors import InputError
from wcsim.scenario.files.load import load_scenario
from wcsim.scenario.files.write import write_scenario

RELEASE = Path(__file__).parent / "62bc634"
PROSE = ["Wann;Wirkung", "Wenn jemand zu spät kommt;Er holt die Getränke"]
RULES = ["when;if;effect", "buys;;+5b"]


def load(source):
    found = []
    return load_scenario(source, warn=found.append), "\n".join(map(str, found))


@pytest.fixture(scope="module")
def released():
    return {form: load(RELEASE / form)[0] for form in ("workbook", "text")}


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(RELEASE / "text", tmp_path / "text")


def with_sheets(source, target, sheets):
    book = load_workbook(source)
    for title, lines in sheets.items():
        sheet = book[title] if title in book else book.create_sheet(title)
        for line in lines:
            sheet.append(line.split(";"))
    book.save(target / "scenario.xlsx")
    return target / "scenario.xlsx"


def old_workbook(folder, **sheets):
    return with_sheets(RELEASE / "workbook/scenario.xlsx", folder, sheets)


@pytest.mark.parametrize(
    ("sheets", "why"),
    [
        ({"Hausregeln": PROSE}, "call it 'house_rules'"),
        ({"house_rules": PROSE}, "row 2, column A (Wann)"),
        ({"house_rules": [*PROSE, "über Los;+100b"]}, "row 2, column A (Wann)"),
        ({"Hausregeln": ["Wann;Wirkung", "über Los;+100b"]}, "call it 'house_rules'"),
        ({"Tabelle2": ["Wann;Wenn;Wirkung", "immer;es regnet;Tee"]}, "call it 'house_rules'"),
        ({"Hausregeln": PROSE, "Eigene Regeln": PROSE}, "call it 'house_rules'"),
    ],
)
def test_a_sheet_of_notes_is_not_played(released, tmp_path, sheets, why):
    scenario, warnings = load(old_workbook(tmp_path, **sheets))
    assert scenario == released["workbook"]
    assert all(f"sheet {title}: " in warnings for title in sheets) and why in warnings


def test_news_that_was_found_by_its_header_stays_news(tmp_path):
    book = load_workbook(old_workbook(tmp_path, Karten=["Wann;Wenn;Wirkung", "früh;nie;+35b"]))
    del book["news"]
    book.save(tmp_path / "scenario.xlsx")
    scenario, _ = load(tmp_path)
    assert [card.title for card in scenario.news] == ["+35b"] and not scenario.house_rules


def test_rules_can_be_added_to_an_old_workbook_beside_its_notes(tmp_path):
    scenario, _ = load(old_workbook(tmp_path, Hausregeln=PROSE, house_rules=RULES))
    assert len(scenario.house_rules) == 1
    with pytest.raises(InputError, match="row 3, column A"):
        load(old_workbook(tmp_path, house_rules=[*RULES, "byus;;+5b"]))


def test_in_a_file_written_today_a_lone_typo_is_an_error(released, tmp_path):
    (book,) = write_scenario(released["text"], tmp_path / "book", xlsx=True)
    with pytest.raises(InputError, match="row 3, column A"):
        load(with_sheets(book, tmp_path, {"house_rules": ["byus;;+5b"]}))
    write_scenario(released["text"], tmp_path / "text")
    (tmp_path / "text/house_rules.csv").write_text("when,effect\nbyus,+5b\n")
    with pytest.raises(InputError, match="row 2, column A"):
        load(tmp_path / "text")


@pytest.mark.parametrize(
    "content", ["\n".join(PROSE), "", "\0\1\2"], ids=["prose", "empty", "junk"]
)
def test_a_stray_file_is_not_played(released, folder, content):
    (folder / "house_rules.csv").write_text(content, encoding="utf-8")
    scenario, warnings = load(folder)
    assert scenario == released["text"] and "house_rules.csv: is ignored" in warnings
    (folder / "scenario.toml").unlink()
    assert load(folder)[0].house_rules == ()


def test_notes_leave_the_inherited_rules_alone(tmp_path):
    (tmp_path / "base.toml").write_text('extends = "standard"\nhouse_rules.add = "buys | +5b"')
    (tmp_path / "scenario.toml").write_text('extends = "base.toml"')
    (tmp_path / "house_rules.csv").write_text("We play without craps.")
    assert len(load(tmp_path)[0].house_rules) == 1


@pytest.mark.parametrize("heads", [["effect"], ["Effekte"], ["Effekt", "Wirkung"]])
def test_a_boards_own_column_of_effects_is_a_note(released, folder, heads):
    text = (folder / "board.csv").read_text(encoding="utf-8-sig")
    header, *rows = csv.reader(text.splitlines(), csv.Sniffer().sniff(text.partition("\n")[0]))
    rows.insert(3, ["Second side", *[""] * (len(header) - 1)])
    with (folder / "board.csv").open("w", encoding="utf-8", newline="") as file:
        noted = [[*row, *["see the rulebook"] * len(heads)] for row in rows]
        csv.writer(file).writerows([header + heads, *noted])
    scenario, warnings = load(folder)
    assert scenario == released["text"] and "is ignored" in warnings


def test_a_folder_keeps_a_name_that_was_shipped_later(released, folder, tmp_path):
    folder.rename(tmp_path / "second-edition")
    (tmp_path / "mine.toml").write_text('extends = "second-edition"')
    assert load(tmp_path / "mine.toml")[0].play_fingerprint == released["text"].play_fingerprint
