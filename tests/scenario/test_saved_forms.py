"""A board gives the same scenario in each form that people and spreadsheets save it in."""

import shutil
import subprocess
import zipfile

import pytest
from openpyxl import load_workbook

from tests.scenario.conftest import workbook_of
from wcsim.scenario.files.write import write_scenario

PRICE, FEE_5 = 4, 12
GERMAN = {
    **{"position": "Feld", "kind": "Art", "price": "Preis (Mrd.)", "mortgage": "Hypothek"},
    **{"border": "Grenze", "censors": "Zensur", "city": "Stadt", "ocean": "Ozean"},
    **{"influence": "Einfluss", "oil": "Öl", "arms": "Waffen", "yes": "ja", "crisis": "Krise"},
    **{f"fee_{corpz}": f"Gebühr {corpz}" for corpz in range(6)},
}
MONEY_FORMS = {
    "1.500": lambda n: f"{n:,}".replace(",", "."),
    "1,500": lambda n: f"{n:,}",
    "1 500": lambda n: f"{n:,}".replace(",", " "),
    "1500,00": lambda n: f"{n},00",
    "200 b": lambda n: f"{n} b",
    "200 Mrd.": lambda n: f"{n} Mrd.",
}


def with_money(form):
    def rewrite(rows):
        money = [PRICE, PRICE + 1, *range(7, FEE_5 + 1)]
        return [
            [
                form(int(cell)) if n in money and cell.isdigit() else cell
                for n, cell in enumerate(row)
            ]
            for row in rows
        ]

    return rewrite


LAYOUTS = {
    "title rows": lambda rows: [["World Control, Preis; v3"], [], ["Name", "Anna"], *rows],
    "empty rows": lambda rows: [line for row in rows for line in (row, [], [""] * 5)],
    "note column": lambda rows: [
        ["Notiz" if row is rows[0] else "a; b, c\nd", *row] for row in rows
    ],
    "empty first column": lambda rows: [["", *row] for row in rows],
    "columns reversed": lambda rows: [row[::-1] for row in rows],
    "rows reversed": lambda rows: [rows[0], *rows[:0:-1]],
    "upper-case headers": lambda rows: [[cell.upper() for cell in rows[0]], *rows[1:]],
    "German": lambda rows: [[GERMAN.get(cell, cell) for cell in row] for row in rows],
    "padded cells": lambda rows: [[f" {cell}\u00a0" for cell in row] for row in rows],
    "dashes for blanks": lambda rows: [[cell or "–" for cell in row] for row in rows],
    "subheading and sum": lambda rows: [
        *rows[:5],
        ["Zweite Seite"],
        *rows[5:],
        ["Summe", "", "", "", "9"],
    ],
    "header repeated": lambda rows: [*rows[:9], rows[0], *rows[9:]],
    "no position column": lambda rows: [row[1:] for row in rows],
    **{name: with_money(form) for name, form in MONEY_FORMS.items()},
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts_in_csv_and_xlsx(load, save, saved, rows, twenty, layout):
    changed = LAYOUTS[layout](rows)
    assert load(save(changed)).board == twenty.board
    assert load(save(changed, delimiter=";")).board == twenty.board
    assert load(saved(workbook_of(changed))).board == twenty.board


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("sep_line", [False, True])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_delimiters_and_line_ends(load, save, rows, twenty, delimiter, sep_line, line_end):
    path = save(rows, delimiter=delimiter, lineterminator=line_end)
    path.write_bytes(f"sep={delimiter}{line_end}".encode() * sep_line + path.read_bytes())
    assert load(path).board == twenty.board


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_encodings_of_csv_and_toml(load, save, rows, encoding):
    rows = [[cell.encode("cp1252", "replace").decode("cp1252") for cell in row] for row in rows]
    clean = load(save(rows)).board
    save(LAYOUTS["German"](rows), encoding=encoding)
    toml = save('board = "mine.csv"\r\nname = "Größe €"\r\n', "mine.toml", encoding)
    assert (load(toml).board, load(toml).name) == (clean, "Größe €")


@pytest.mark.parametrize("form", MONEY_FORMS)
@pytest.mark.parametrize("quote", ["", '"'])
def test_money_in_toml_and_overrides(load, save, form, quote):
    typed = MONEY_FORMS[form](1500)
    toml = f"[Start]\nCash = {quote}{typed}{quote}  # more\n"
    toml += f"[oceans]\nfees = [1, 2, 3, {quote}{typed}{quote}]" if quote else ""
    scenario = load(save(toml, "a.toml"), f"debt.loan={typed}")
    assert (scenario.start.cash, scenario.debt.loan) == (1500, 1500)
    assert scenario.oceans.fees == ((1, 2, 3, 1500) if quote else (30, 90, 180, 360))


def test_commas_that_german_excel_opened_as_one_column(load, folder, save, rows, standard, twenty):
    assert (
        load(
            save([[line] for line in save(rows).read_text("utf-8").splitlines()], delimiter=";")
        ).board
        == twenty.board
    )
    lines = [line.split(";") for line in (folder / "news.csv").read_text().splitlines()]
    save([cells + [""] * (3 - len(cells)) for cells in lines], "copy/news.csv", delimiter=";")
    assert load(folder) == standard


def test_a_table_of_one_column_keeps_its_semicolons(load, save):
    save("effect\nCairo -90b; Lagos +10b\n", "news.csv")
    assert len(load(save("format = 1", "a.toml")).news[0].steps) == 2


def test_a_region_merged_over_its_cities(load, saved, rows, twenty):
    book = workbook_of(rows)
    book.active.merge_cells("D3:D4")
    assert load(saved(book)).board == twenty.board


def test_a_formula_counts_by_its_saved_value(load, saved, rows, twenty, tmp_path):
    book = workbook_of(rows)
    book.active["E3"] = "=1000/11*1.1"
    path = saved(book)
    assert "row 3, column E (price): '=1000/11*1.1' is a formula without" in load.errors(path)
    with zipfile.ZipFile(path) as old, zipfile.ZipFile(tmp_path / "new.xlsx", "w") as new:
        for name in old.namelist():
            xml = old.read(name).replace(b"<v />", b"<v/>").replace(b"<v></v>", b"<v/>")
            new.writestr(name, xml.replace(b"<v/>", b"<v>100.00000000000001</v>"))
    assert load(tmp_path / "new.xlsx").board == twenty.board


def test_a_fraction_in_a_workbook_is_not_taken_for_thousands(load, saved, rows):
    book = workbook_of(rows)
    book.active["E3"] = 1.125
    assert "sheet Sheet, row 3, column E (price): 1.125 is not a whole" in load.errors(saved(book))


def test_sheets_are_found_by_their_headers_and_others_are_reported(load, saved, rows, twenty):
    book = workbook_of(rows)
    book.create_sheet("Ideen", 0).append(["more oceans?"])
    cards = book.create_sheet("Tabelle3")
    cards.append(["Titel", "Effekt"])
    cards.append(["Sturm", "Nebelküste -1 Corpz"])
    scenario = load(saved(book))
    assert (scenario.board, [card.title for card in scenario.news]) == (twenty.board, ["Sturm"])
    assert "sheet Ideen: this sheet is ignored" in load.warnings


def test_two_sheets_that_could_be_the_board_are_ambiguous(load, saved, rows):
    book = workbook_of(rows)
    book.copy_worksheet(book.active)
    assert "could each be the board" in load.errors(saved(book))


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_a_workbook_saved_again_by_libreoffice(load, standard, tmp_path):
    (path,) = write_scenario(standard, tmp_path, xlsx=True)
    book = load_workbook(path)
    book["board"]["E4"] = f"={standard.board[1].price}*11/10/1.1"
    book["board"]["F4"] = '=IF(1>2,1,"")'
    book.save(path)
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "xlsx", "--outdir", "again", path]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, timeout=120)
    assert (load(tmp_path / "again"), load.warnings) == (standard, "")
