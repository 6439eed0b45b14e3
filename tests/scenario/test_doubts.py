"""What can be read, but hardly as it was meant, is refused, or else warned of at its place."""

import re
import warnings
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font
from openpyxl.worksheet.filters import AutoFilter
from openpyxl.worksheet.table import Table

from tests.scenario.conftest import workbook_of
from wcsim.errors import InputError
from wcsim.scenario.files.formats import grid, xlsx, xlsx_package
from wcsim.scenario.files.formats.text import read_text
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
    (error,) = load.errors(save(rows)).splitlines()
    assert "row 3, column C (name): '#BEZUG!' is a spreadsheet error" in error
    assert all(f"'{errors[row]}' in row {row + 1}" in error for row in list(errors)[1:])
    assert "Town" not in error


def test_an_error_in_a_number_is_said_once(load, rows, save):
    rows[2][4] = "#WERT!"
    assert load.errors(save(rows)).count("'#WERT!'") == 1
    assert load.own_warnings == []


def test_formulas_that_stayed_text(load, rows, save, saved):
    rows[2][NAME] = "=SVERWEIS(A3;Namen!A:B;2)"
    for path in save(rows), saved(workbook_of(rows)):
        assert "row 3, column C (name): '=SVERWEIS(A3;Namen!A:B;2)' is a formula" in load.errors(
            path
        )


def test_formulas_saved_with_a_placeholder(load, rows, saved):
    book = workbook_of(rows)
    for row in 3, 4, 6, 8, 9, 10:
        book.active[f"F{row}"] = f"=E{row}*0.4"
    error = load.errors(rewritten(saved(book), (r"<v ?/>|<v></v>", "<v>0</v>")))
    assert "never calculated" in error and "likewise rows 4, 6 and 8-10" in error
    assert load(rewritten(saved(book), (r"<v ?/>|<v></v>", "<v>40</v>"))).board[1].mortgage == 40
    assert load.own_warnings == []


def test_what_is_hidden_or_struck_out_is_refused(load, rows, saved):
    book = workbook_of([[*row, "draft"] for row in rows])
    sheet = book.active
    sheet.row_dimensions[4].hidden = True
    sheet.row_dimensions[40].hidden = True  # empty
    sheet.column_dimensions.group("G", "H", hidden=True)
    sheet.column_dimensions["T"].hidden = True  # ignored anyway
    sheet["E8"].font = sheet["F1"].font = Font(strike=True)
    sheet["C10"] = CellRichText("St. ", TextBlock(InlineFont(strike=True), "Ørnvík"))
    sheet.sheet_state = "hidden"
    book.create_sheet("empty")
    book.active = 1

    def short(lines):
        return {re.sub(r".*sheet Sheet(.*?): (\w+ \w+).*", r"\1 \2", x) for x in lines}

    assert short(load.errors(saved(book)).splitlines()) == {
        " is hidden",
        ", row 1, column F is struck",
        ", row 4 is hidden",
        ", row 8, column E (price) is struck",
        ", row 10, column C (name) is struck",
    }
    assert short(load.own_warnings) == {
        ", row 1, column T the column",
        ", column G (border) is hidden",
        ", column H (fee_0) is hidden",
    }


@pytest.mark.parametrize("in_table", [False, True])
def test_a_row_that_a_filter_hides_counts(load, rows, saved, twenty, in_table):
    book, only = workbook_of(rows), AutoFilter(ref="A1:S20")
    if in_table:
        book.active.add_table(Table(displayName="Board", ref=only.ref, autoFilter=only))
    else:
        book.active.auto_filter = only
    book.active.row_dimensions[5].hidden = True
    assert "row 5: is hidden" in load.errors(saved(book))  # the filter is not switched on
    only.add_filter_column(1, ["city"])
    assert (load(saved(book)).board, load.own_warnings) == (twenty.board, [])
    book.active.row_dimensions[21].hidden = True
    assert "row 21: is hidden" in load.errors(saved(book))


def test_reading_a_workbook_mutes_only_what_openpyxl_says_of_its_styles(load, rows, saved):
    path = rewritten(saved(workbook_of(rows)), (r"<cellStyles.*</cellStyles>", ""))
    with warnings.catch_warnings(record=True, action="always") as heard:
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(load, [path] * 8))
        warnings.warn("the program's own", stacklevel=1)
    assert [str(each.message) for each in heard] == ["the program's own"]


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


WORDS = [
    *("Köln", "KÖLN", "Öl", "Ärmste", "Gebühr", "Straße", "ß", "€", "200 €", "m², § 3", "Niš"),
    *("Košice", "King’s Cross", "Côte d’Ivoire", "São Paulo", "„Größe“ – neu…", "Nord–Süd"),
    *("Île-de-Brume", "Þórshöfn", "Bogotá", "Århus", "5€pro Zug"),
]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_even_one_word_is_read_right(save, encoding):
    for text in (f"1;{word};2" for word in WORDS):
        assert read_text(save(text, encoding=encoding))[0] == text


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("mac_roman", ["Köln", "Malmö", "Ägypten", "Zürich", "Gießen", "Südamerika", "Dänemark"]),
        ("cp850", ["Köln", "München", "Gebühr", "Dänemark"]),
        ("cp1250", ["Łódź", "Wrocław"]),
        ("cp1251", ["Москва"]),
    ],
)
def test_another_code_page_is_refused(save, encoding, words):
    for word in words:
        with pytest.raises(InputError, match="CSV UTF-8"):
            read_text(save(f"1;{word};2", encoding=encoding))


def test_letters_that_were_garbled_earlier(load, rows, save):
    for rows[2][NAME] in "ZÃ¼rich", "Z√ºrich":
        error = load.errors(save(rows))
        assert "row 3, column C (name)" in error and "write 'Zürich'" in error
    for rows[2][NAME] in "Z\ufffdrich", "Wroc?aw", "??":
        load(save(rows))
        assert "seems to have lost a letter" in load.warnings
    for rows[2][NAME] in "Ærø", "Who? Me?", "?", "SÃO PAULO", "東京", "Groß–Klein":
        load(save(rows))
        assert load.own_warnings == []


def test_rows_that_two_stray_quotes_swallow(load, save):
    toml = save("format = 1", "a.toml")
    save('title;effect;count\nOne;craps;1\n"Two;nothing;1\nThree;craps;2\n7";nothing;1', "news.csv")
    assert "row 3, column A: seems to hold whole rows, from 'Three;craps;2'" in load.errors(toml)
    save('title,effect\n"Boom,\nbust, and\nmore","craps\nLagos +1,000b"', "news.csv")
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


def test_a_factor_is_not_taken_for_a_percentage(load, save):
    assert "for 2 times, write 200" in load.errors(save("house.block_fee_percent = 2", "a.toml"))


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


def test_a_sweep_warns_too_and_odds_name_their_player_count(wcsim):
    _, _, said = wcsim("sweep", "--vary", "debt.takeover=105%,200%", "--metrics", "unknown")
    assert "because of rounding" in said
    words = ["odds", "craps", "--set", "players.2.rules.craps_max_stake=50"]
    assert "These odds are for 4 players" in wcsim(*words)[1]
    assert "These odds are for 2 players" in wcsim(*words, "--players", "2")[1]
