"""Errors, warnings and limits: each names its place and cause."""

import os
import zipfile

import pytest

from wcsim.errors import InputError
from wcsim.scenario.files.formats.toml import read_toml


@pytest.fixture
def edited(rows, save):
    """The 20-field board with cells changed, each given as (position, column, text)."""

    def edited(*edits):
        for position, column, text in edits:
            rows[position + 1][rows[0].index(column)] = text
        return save(rows)

    return edited


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        ((1, "price", ""), "row 3, column E (price): is empty"),
        ((1, "price", "2000000"), "above the limit of 1,000,000"),
        ((1, "kind", "citty"), "column B (kind): 'citty' is not a word that fits here; did you"),
        ((1, "fee_1", ""), "column I (fee_1): is empty"),
        ((1, "border", ""), "column G (border): is empty"),
        ((1, "stoxx_5", "oil"), "beyond the city's last fee"),
        ((1, "stoxx_1", "silver"), "choose from gold, oil"),
        ((1, "censors", "yes"), "only an influence"),
        ((4, "fee_1", "30"), "the setting oceans.fees"),
        ((3, "price", "30"), "does not apply"),
        ((2, "name", "ärmelbüttel"), "row 4, column C (name): 'ärmelbüttel' is also the name"),
        ((2, "position", "1"), "row 4, column A (position): position 1 is already"),
        ((2, "name", "x" * 81), "limit of 80 characters"),
        ((-1, "mortgage", "Hypotek"), "row 1, column F: 'Hypotek' is not a known column; did you"),
        ((-1, "mortgage", "Preis"), "'Preis' repeats column E"),
        ((-1, "border", "walls"), "cities need the column border"),
    ],
)
def test_errors_in_a_board(load, edited, edit, message):
    assert message in load.errors(edited(edit))


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (
            (8, "fee_3", "200"),
            "row 10, column K (fee_3): St. Ørnvík: the fee falls from 240 to 200",
        ),
        ((8, "price", "2200"), "column E (price): St. Ørnvík: 2200 is far off"),
        ((8, "price", "22"), "22 is far off"),
        ((8, "fee_5", "10500"), "column M (fee_5): St. Ørnvík: 10500 is far off"),
        ((2, "mortgage", "150"), "mortgage of 150 is above the price"),
        ((8, "border", "12"), "no d12 can pass"),
        ((8, "region", "Iles des Brumes"), "did you mean 'Île-de-Brume'"),
        ((8, "region", ""), "in no block"),
        ((4, "region", "Sea"), "only cities have regions"),
        ((-1, "mortgage", "colour"), "the column 'colour' is ignored"),
    ],
)
def test_a_likely_mistake_gives_one_warning(load, edited, edit, message):
    load(edited(edit))
    (warning,) = load.own_warnings
    assert message in warning


def test_a_forgotten_last_fee_is_a_likely_mistake(load, folder):
    board = folder / "board.csv"
    header, start, first, *rest = board.read_text().splitlines()
    cells = dict(zip(header.split(","), first.split(","), strict=True)) | {
        "fee_5": "",
        "stoxx_5": "",
    }
    board.write_text("\n".join([header, start, ",".join(cells.values()), *rest]))
    assert load(folder).board[1].slots == 4
    assert "so it has 4 slots, not 5" in load.warnings


def test_all_problems_of_all_files_come_at_once(load, edited, save):
    edited((1, "price", "x"), (2, "border", "y"))
    save("effect,count\nNebelkiste -10b,1\ncraps,many", "cards.csv")
    toml = save('board = "mine.csv"\nnews = "cards.csv"\n[start]\ncahs = 1\ncorpz = 999', "a.toml")
    places = [
        line.split(": ")[0].split(", ", 1)[-1] for line in load.errors(toml, "x=1").split("\n")
    ]
    assert places == [
        *("row 3, column E (price)", "row 4, column G (border)"),
        *("row 2, column A (effect)", "row 3, column B (count)"),
        *("line 4 (start.cahs)", "line 5 (start.corpz)", "set 'x=1'"),
    ]


def test_a_comma_in_an_unquoted_number_cannot_shift_the_row(load, rows, save):
    path = save(rows)
    path.write_text(path.read_text("utf-8").replace("1480,2000", "1,480,2,000"), "utf-8")
    assert "row 21: has 21 cells, but the header has 19" in load.errors(path)


def test_an_open_quote_cannot_swallow_rows(load, save):
    save('effect,note\ncraps,"fun\nnothing,\n', "news.csv")
    assert "row 2: has a quotation mark that is never closed" in load.errors(
        save("format = 1", "a.toml")
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("format = 2\n[future]\nx = 1", "line 1 (format): format 2 is newer than this wcsim reads"),
        ("format = true", "no format version"),
        ("extend = 'standard'", "did you mean 'extends'"),
        ("extends = 'standrad'", "did you mean 'standard'"),
        ("extends = 'a.toml'", "in a circle"),
        ("board = 'nowhere.csv'", "nowhere.csv: no such file"),
        ("[start]\ncash = 1\ncash = 2", "line 3"),
        ("[start]\ncash = 1\nCASH = 2", "already set"),
        ("[start]\ncash = 1.5", "not a whole number"),
        ("[start]\ncash = nan", "not a whole number"),
        ("[start]\ncash = [1, 2]", "not a whole number"),
        ("[start", "is not valid TOML"),
        ("[[news]]\ntitle = 'x'", "boards and News are tables"),
        ("x = " + "[" * 2000 + "]" * 2000, "nested more than"),
        ("", "is empty"),
    ],
    ids=lambda value: value[:20],
)
def test_errors_in_toml(load, save, text, message):
    assert message in load.errors(save(text, "a.toml"))


def test_toml_needs_no_quotes_around_words_and_names(load, save):
    text = "[rules]\nvictory = block party\ncraps = True\n[cities.New York]\nborder = 3\n"
    text += "[oceans]\nfees = [10 b, 20 b, 30 b, 1.000 b]"
    scenario = load(save(text, "a.toml"))
    assert (scenario.rules.victory.word, scenario.rules.craps) == ("block_party", True)
    assert (scenario.board[39].border, scenario.oceans.fees) == (3, (10, 20, 30, 1000))


def test_read_toml_leaves_valid_toml_alone(save):
    path = save('a = 0.250\nb = """\nx = y z\n"""\nc = [\n{d = 1},\n]', "a.toml", "utf-16")
    assert read_toml(path) == {"a": 0.25, "b": "x = y z\n", "c": [{"d": 1}]}
    with pytest.raises(InputError, match="no such file"):
        read_toml(path.with_name("b.toml"))


def test_a_scenario_states_only_what_differs(load, save, edited):
    edited()
    save('board = "mine.csv"\nstart.cash = 1000\nfields.1.price = 120', "base.toml")
    text = 'extends = "../base.toml"\nstart.cash = "150%"\n'
    text += "piles.general.win = 1\ntargets.seat_gap = { high = 0.1 }"
    scenario = load(save(text, "more/scenario.toml").parent)
    assert (scenario.name, scenario.start.cash, scenario.board[1].price) == ("more", 1500, 120)
    assert sum(scenario.piles.general.values()) == 4 * 6 + 1
    assert scenario.targets["seat_gap"].high == 0.1


def test_extending_has_a_depth_limit(load, save):
    paths = [
        save(f'extends = "{n - 1}.toml"' if n else "format = 1", f"{n}.toml") for n in range(12)
    ]
    assert load(paths[10]).name == "10"
    assert "more than 10 deep" in load.errors(paths[11])


def test_deleting_a_pile_cards_line_is_not_taken_in_silence(load, folder):
    toml = folder / "scenario.toml"
    toml.write_text(toml.read_text().replace("\nwin = ", "\n# win = "))
    assert "how many there are of piles.general.win; give each a count" in load.errors(folder)


def test_files_that_are_passed_over_are_reported(load, folder):
    load(folder / "board.csv")
    assert "scenario.toml: is ignored" in load.warnings
    assert "news.csv: is ignored" in load.warnings
    (folder / "board.xlsx").touch()
    assert "board.xlsx: is newer than board.csv" in load.errors(folder)
    os.utime(folder / "board.xlsx", (0, 0))
    load(folder)
    assert "board.xlsx: is ignored" in load.warnings
    (folder / "scenario.xlsx").touch()
    assert "holds both" in load.errors(folder)


def test_limits_on_size(load, save, rows, tmp_path):
    assert "limit of 2 MB" in load.errors(save("x" * 2_000_001))
    assert "limit of 5,000 rows" in load.errors(save([rows[0], *[["1"]] * 5000]))
    assert "121 fields; the limit is 120" in load.errors(save([rows[0], *[rows[4]] * 121]))
    assert "has 11 fields" in load.errors(save(rows[:12]))
    nine = [[*row, "fee_9" if row is rows[0] else "9" * (row is rows[9])] for row in rows]
    assert "at most 8 slots" in load.errors(save(nine))
    with zipfile.ZipFile(tmp_path / "big.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as big:
        big.writestr("xl/sharedStrings.xml", bytes(50_000_001))
    assert "limit of 50 MB" in load.errors(tmp_path / "big.xlsx")
    assert "save it as an Excel workbook" in load.errors(save("old", "old.xls"))
