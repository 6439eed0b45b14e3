"""What can be read, but hardly as it was meant, gets a warning that names its place."""

import re
import zipfile

import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font

from tests.scenario.conftest import workbook_of
from wcsim.scenario.files.formats import grid, xlsx, xlsx_package
from wcsim.scenario.files.formats.encodings import garbling
from wcsim.scenario.files.formats.text import encoding_of
from wcsim.scenario.files.write import write_scenario

NAME, REGION = 2, 3


def rewritten(path, *swaps):
    """The workbook with its XML changed, as another program would have written it."""
    with zipfile.ZipFile(path) as old:
        parts = {name: old.read(name).decode() for name in old.namelist()}
    with zipfile.ZipFile(path, "w") as new:
        for name, xml in parts.items():
            for pattern, replacement in swaps:
                xml = re.sub(pattern, replacement, xml)
            new.writestr(name, xml)
    return path


@pytest.mark.parametrize("xlsx", [False, True])
def test_a_correct_scenario_gets_no_warning(load, twenty, tmp_path, xlsx):
    write_scenario(twenty, tmp_path, xlsx=xlsx)
    load(tmp_path, "analysis.players=3..5", "players.3.start.cash=120%", "cities.all.price=300")
    assert load.warnings == ""


def test_spreadsheet_errors_in_text(load, rows, save):
    errors = {2: "#BEZUG!", 3: "#NV", 7: "#DIV/0!", 9: "Err:502", 10: "#NAME?", 12: "#ÜBERLAUF!"}
    for row, text in (errors | {14: "#1 Town"}).items():
        rows[row][NAME] = text
    assert load(save(rows)).board[1].name == "#BEZUG!"
    (warning,) = load.own_warnings
    assert "row 3, column C (name): '#BEZUG!' is a spreadsheet error" in warning
    assert all(f"'{errors[row]}' in row {row + 1}" in warning for row in list(errors)[1:])
    assert "Town" not in warning


def test_an_error_in_a_number_is_said_once(load, rows, save):
    rows[2][4] = "#WERT!"
    assert "is a spreadsheet error, not a number" in load.errors(save(rows))
    assert load.own_warnings == []


def test_formulas_that_stayed_text(load, rows, save, saved):
    rows[2][NAME] = "=SVERWEIS(A3;Namen!A:B;2)"
    for path in save(rows), saved(workbook_of(rows)):
        load(path)
        (warning,) = load.own_warnings
        assert "row 3, column C (name)" in warning and "never calculated" in warning


@pytest.mark.parametrize(("result", "is_doubtful"), [(0, True), (40, False)])
def test_formulas_saved_with_a_placeholder(load, rows, saved, result, is_doubtful):
    book = workbook_of(rows)
    for row in 3, 4, 6, 8, 9, 10:
        book.active[f"F{row}"] = f"=E{row}*0.4"
    path = rewritten(saved(book), (r"<v ?/>|<v></v>", f"<v>{result}</v>"))
    assert load(path).board[1].mortgage == result
    assert len(load.own_warnings) == is_doubtful
    assert ("never calculated" in load.warnings) == is_doubtful
    assert ("likewise rows 4, 6 and 8-10" in load.warnings) == is_doubtful


def test_what_is_hidden_or_struck_out_counts_with_a_warning(load, rows, saved, twenty):
    book = workbook_of([[*row, "draft"] for row in rows])
    sheet = book.active
    sheet.row_dimensions[4].hidden = True
    sheet.row_dimensions[40].hidden = True  # empty
    sheet.column_dimensions.group("G", "H", hidden=True)
    sheet.column_dimensions["T"].hidden = True  # ignored anyway
    sheet["E8"].font = Font(strike=True)
    sheet["C10"] = CellRichText("St. ", TextBlock(InlineFont(strike=True), "Ørnvík"))
    sheet.sheet_state = "hidden"
    book.create_sheet("empty")
    book.active = 1
    assert load(saved(book)).board == twenty.board
    found = {re.sub(r".*sheet Sheet(.*?): (\w+ \w+).*", r"\1 \2", x) for x in load.own_warnings}
    assert found == {
        " is hidden",
        ", row 1, column T the column",
        ", row 4 is hidden",
        ", column G (border) is hidden",
        ", column H (fee_0) is hidden",
        ", row 8, column E (price) is struck",
        ", row 10, column C (name) is struck",
    }


def test_strict_workbooks_and_escaped_line_breaks(load, rows, saved, twenty):
    rows[9][NAME] = "St._x000D_\nØrnvík"
    strict = (
        r"schemas.openxmlformats.org/(spreadsheetml|officeDocument)/2006",
        r"purl.oclc.org/ooxml/\1",
    )
    assert load(rewritten(saved(workbook_of(rows)), strict)).board == twenty.board


@pytest.mark.parametrize("limit", ["rows", "columns", "bytes"])
def test_a_large_sheet_matters_only_if_it_is_used(load, rows, saved, twenty, monkeypatch, limit):
    book = workbook_of(rows)
    log = book.create_sheet("log")
    for _ in range(60):
        log.append(list(range(50)))
    if limit == "rows":
        monkeypatch.setattr(xlsx, "MAX_ROWS", 50)
    elif limit == "columns":
        log.cell(1, grid.MAX_COLUMNS + 1, "far")
    else:
        monkeypatch.setattr(xlsx_package, "MAX_UNPACKED_BYTES", 60_000)
        monkeypatch.setattr(xlsx_package, "_START_OF_SHEET", 4_000)
    assert load(saved(book)).board == twenty.board
    assert "sheet log: this sheet is ignored" in load.warnings
    log.title = "news"
    assert "sheet news: is larger than the limit" in load.errors(saved(book))


@pytest.mark.parametrize(
    ("encoding", "texts"),
    [
        ("mac_roman", ["Köln", "Malmö", "Ägypten", "Österreich", "Bogotá", "Brasília", "Gießen"]),
        ("cp850", ["Köln", "München", "Gebühr", "Straße", "Südamerika, Dänemark"]),
        ("cp1250", ["Łódź", "Wrocław"]),
        ("cp1251", ["Москва"]),
        ("cp1252", ["Köln", "KÖLN", "Niš", "Košice", "King’s Cross", "Côte d’Ivoire", "São Paulo"]),
        ("cp1252", ["200 €", "„Größe“ – neu…", "Nord–Süd", "Île-de-Brume", "Þórshöfn", "m², § 3"]),
    ],
)
def test_the_code_page_is_told_by_the_words_that_it_gives(encoding, texts):
    assert {text: encoding_of(f"1,{text},2".encode(encoding)) for text in texts} == dict.fromkeys(
        texts, encoding
    )


def test_a_guessed_encoding_is_named(load, rows, save):
    rows = [[cell.encode("ascii", "ignore").decode() for cell in row] for row in rows]
    rows[2][NAME] = "Düsseldorf"
    assert load(save(rows, encoding="cp850")).board[1].name == "Düsseldorf"
    (warning,) = load.own_warnings
    assert "mine.csv: is read in the encoding MS-DOS" in warning
    load(save(rows, encoding="cp1252"))
    assert load.own_warnings == []
    assert load(save('name = "Köln"', "a.toml", "mac_roman")).name == "Köln"
    assert "Mac Roman" in load.warnings


def test_letters_that_were_garbled_earlier(load, rows, save):
    rows[2][NAME] = "MÃ¼nchen"
    load(save(rows))
    assert "row 3, column C (name)" in load.warnings and "was 'München' meant" in load.warnings
    assert all(map(garbling, ["Z√ºrich", "Z\ufffdrich", "Wroc?aw", "??"]))
    assert not any(map(garbling, ["Ærø", "Who? Me?", "?", "SÃO PAULO", "東京", "Groß–Klein"]))


def test_rows_that_two_stray_quotes_swallow(load, save):
    toml = save("format = 1", "a.toml")
    save('title;effect;count\nOne;craps;1\n"Two;nothing;1\nThree;craps;2\n7";nothing;1', "news.csv")
    load(toml)
    assert "row 3, column A: seems to hold whole rows, from 'Three;craps;2'" in load.warnings
    save('title,effect\n"Boom,\nbust, and\nmore",craps', "news.csv")
    load(toml)
    assert load.warnings == ""


def test_toml_applies_in_the_order_of_its_lines(load, save):
    text = """
        cities.lagos.border = 3
        regions.africa = { price = 100 }
        cities."Cairo".price = 150
        [properties.all]
        price = "200%"
        [cities.johannesburg]
        price = 170
        [targets.seat_gap]
        low = 0.01
    """
    scenario = load(save(text, "a.toml"))
    assert [scenario.board[n].price for n in (1, 2, 4)] == [200, 300, 170]
    assert dict(scenario.targets["seat_gap"]) == {"low": 0.01, "high": None}


def test_a_change_that_is_rounded_away(change):
    (warning,) = change("debt.takeover=105%")
    assert warning.startswith("set 'debt.takeover=105%': changes nothing, because of rounding")
    assert "steps of 10b" in warning


@pytest.mark.parametrize(
    ("overrides", "cause"),
    [
        ("rules.victory=block_party block_party.blocks=9", "9 blocks, but the board has 8 regions"),
        ("rules.victory=block_party block_party.small_table_blocks=9", "with 2 and 3 players"),
        ("rules.victory=block_party cities.all.region=Earth analysis.players=4", "has 1 region"),
        ("rules.victory=portfolio rules.portfolio_rounds=301", "stops a game after 300"),
        ("players.5.rules.victory=portfolio rules.round_cap=39", "with 5 players, the portfolio"),
        ("house.dealt_cities=5", "with 5 and 6 players, 24 cities are too few to deal each"),
        ("house.dealt_cities_cost=yes", "has no effect while house.dealt_cities is 0"),
        ("house.fee_growth_from=5", "has no effect while house.fee_growth_percent is 0"),
        ("house.block_fee_percent=2%", "for 2 times, write 200"),
        ("fields.23.effect=-5b fields.23.effect=-9b", "replaces Nobel Prize on field 23"),
        ("cities.all.fees=0%", "no city takes a fee"),
        ("stoxx.large_set=7", "nobody can collect a set of 7"),
        ("start.general_cards=6", "with 6 players, a pile of 30 General cards"),
        ("analysis.players=3..5 players.6.start.cash=900", "analysis.players is 3..5"),
    ],
)
def test_what_cannot_happen(change, overrides, cause):
    (warning,) = change(*overrides.split())
    assert warning.startswith("set '") and cause in warning


def test_a_jackpot_needs_its_field(change):
    replaced, lacking = change("house.jackpot=yes", "fields.20.effect=+10b")
    assert "replaces Vacation" in replaced and "the board has no Vacation" in lacking


def test_what_can_just_happen(change):
    assert change("house.dealt_cities_cost=yes", "players.3.house.dealt_cities=2") == []
    assert change("house.seat_cash=0;50", "house_rules.add=setup | is poorest | +5b") == []
    assert change("rules.victory=block_party", "block_party.blocks=8") == []
    assert change("rules.victory=portfolio", "rules.portfolio_rounds=300") == []
    assert change("analysis.players=2..5", "start.general_cards=6", "block_party.blocks=9") == []


def test_a_general_change_that_passes_a_count_by(load, save):
    path = save("players.3.start.cash = 2000", "a.toml")
    load(path, "start.cash=1500")
    assert "set 'start.cash=1500': does not reach games of 3" in load.warnings


@pytest.mark.parametrize(
    "override", ["piles.general.all=41", "oceans.fees=5;6", "news.all.count=9"]
)
def test_an_option_is_blamed_for_its_own_fault(load, override):
    assert load.errors("standard", override).startswith(f"set '{override}': ")


def test_sweep_and_odds_warn_too(wcsim):
    _, _, said = wcsim("sweep", "--vary", "debt.takeover=105%,200%", "--metrics", "unknown")
    assert "because of rounding" in said
    _, _, said = wcsim("odds", "craps", "--set", "players.2.rules.craps_max_stake=50")
    assert "not those for 2 players" in said
