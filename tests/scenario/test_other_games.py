"""Boards in the words of other property games, and what is said about them."""

import pytest

from tests.scenario.conftest import workbook_of
from wcsim.scenario.text.catalog import SETTINGS
from wcsim.scenario.text.names import nearest

OWN_KINDS = "fiscal_year city news effect ocean hq influence vacation crisis"
GAMES = {
    "Name,Space,Color,Position,Price,Rent,RentBuild1,RentBuild2,RentBuild3": (
        "Go,Street,Chest,Tax,Railroad,Jail,Utility,Parking,GoToJail"
    ),
    "Property Name,Category,Colour Set,Square,Cost (£),Site Only,1 House,Two Houses,Hotel Rent": (
        "Start,Property,Community Chest,Super Tax,Station,Just Visiting,Utility,Parking,to jail"
    ),
    "Straße,Typ,Farbgruppe,Index,Kosten,Miete,Miete mit 1 Haus,Miete (2 Häuser),mit Hotel": (
        "Los,Straße,Ereignisfeld,Steuer,Bahnhof,Gefängnis,Werk,Frei Parken,Gehe ins Gefängnis"
    ),
}
ENGLISH = next(iter(GAMES))


def foreign_rows(header, *, first=0, border=True):
    start, street, *others = GAMES[header].split(",")
    rows = [[*header.split(","), "border"]]
    for number, kind in enumerate([start, street, *others, *[street] * 5]):
        figures = [100 + number, 4, 20, 60, 180, 3] if kind == street else [150, 25, 0, 0, 0, ""]
        rows.append([f"Field {chr(65 + number)}", kind, "Red", number + first, *figures])
    return [[str(cell) for cell in (row if border else row[:-1])] for row in rows]


@pytest.mark.parametrize("header", GAMES)
def test_the_usual_words_are_understood(load, save, header):
    board = load(save(foreign_rows(header, first=int("Index" in header)), delimiter=";")).board
    assert [field.kind.word for field in board[:9]] == OWN_KINDS.split()
    city = board[1]
    assert (city.name, city.region, city.price) == ("Field B", "Red", 101)
    assert (city.fees, board[4].price) == ((4, 20, 60, 180), 150)
    assert [(step.effect.word, step.amount) for step in board[3].effect] == [("change", -150)]
    assert "as vacation" in load.warnings and "as city" not in load.warnings
    assert "rows 2 and 4-10: some figures are ignored" in load.warnings


def test_corners_go_by_their_names_and_rents_may_share_a_cell(load, save):
    rows = [[*row[:5], " ".join(row[5:9]), row[9]] for row in foreign_rows(ENGLISH)]
    rows[0][5], rows[1][:2], rows[8][:2] = "Rents", ["GO", "corner"], ["Free Parking", "corner"]
    board = load(save(rows)).board
    assert (board[7].kind.word, board[1].fees) == ("vacation", (4, 20, 60, 180))


def test_one_error_lists_all_that_is_still_needed(load, save):
    rows = [row[:4] + row[5:6] for row in foreign_rows(ENGLISH, border=False)]
    rows[3][1] = rows[4][1] = "Casino"
    rows[6][1] = "Lottery"
    error = load.errors(save(rows), "cities.field_b.price=90")
    assert "\n" not in error and "did you mean" not in error
    for need in "column price", "border", "fee_1", "'Casino' (rows 4 and 5)", "'Lottery' (row 7)":
        assert need in error
    assert "News" not in load.warnings and "standard cards" not in load.warnings


def test_one_cause_is_said_once(load, save, rows):
    for row in rows[1:]:
        row[4] = row[4] and f"{row[4]},5"
    error = load.errors(save(rows))
    assert "\n" not in error
    assert error.count("not a whole number") == 1 and "'420,5' in row 21" in error


def test_other_words_never_displace_a_tables_own(load, save, rows, twenty):
    extra = ["Group", "Cost", "Rent", "Hotel", "ID", "Title", "Number", "Space"]
    wider = [rows[0] + extra, *([*row, *"xxxxxx7x"] for row in rows[1:])]
    assert load(save(wider)).board == twenty.board
    assert all(f"'{header}'" in load.warnings for header in extra)


def test_a_guess_in_a_table_that_is_whole_without_it_is_played(load, save, rows, twenty):
    rows[0][3] = "Colour"
    assert load(save(rows)).board == twenty.board
    assert load.own_warnings == []


@pytest.mark.parametrize("name", ["Go directly to jail!", "Gehen Sie ins Gefängnis", "To Prison"])
@pytest.mark.parametrize("kind", ["Jail", "Corner", "Go"])
def test_the_name_tells_the_way_to_jail_from_the_jail(load, save, kind, name):
    rows = foreign_rows(ENGLISH)
    rows[9][:2] = name, kind
    assert [load(save(rows)).board[n].kind.word for n in (5, 8)] == ["hq", "crisis"]


def test_a_second_jail_must_say_which_it_is(load, save):
    rows = foreign_rows(ENGLISH)
    rows[9][:2] = "Police", "Jail"
    assert "row 10, column B (Space): is a second jail; write crisis" in load.errors(save(rows))


def test_a_row_of_data_is_no_header(load, save, rows):
    for table in rows, foreign_rows(ENGLISH):
        assert "has no header row with the columns kind" in load.errors(save(table[1:]))
        assert load.warnings == ""


def test_one_field_in_each_column(load, save, saved, rows, twenty):
    turned = [list(column) for column in zip(*rows, strict=True)]
    assert load(save([["My board"], *turned], delimiter=";")).board == twenty.board
    turned[4][2] = "cheap"
    assert "column C, row 5 (price): 'cheap'" in load.errors(saved(workbook_of(turned)))


@pytest.mark.parametrize("names_below", [False, True])
def test_a_header_of_two_rows(load, save, rows, twenty, names_below):
    names = [*rows[0][:7], *[""] * 11, "censors"]
    spans = [*[""] * 7, "Gebühr", *[""] * 5, "Stoxx", *[""] * 5]
    numbers = [*[""] * 7, *"012345", *"12345", ""]
    header = [spans, numbers]
    header[names_below] = [a or b for a, b in zip(names, header[names_below], strict=True)]
    assert load(save([*header, *rows[1:]])).board == twenty.board
    assert load.own_warnings == []


@pytest.mark.parametrize(
    ("word", "choices", "guess"),
    [
        ("rules.railways", SETTINGS, None),
        ("rules.taxes", SETTINGS, None),
        ("rules.migartion", SETTINGS, "rules.migration"),
        ("rule.atacks", SETTINGS, "rules.attacks"),
        ("Street", ["start", "city"], None),
        ("Dublin", ["Dubai"], None),
        ("Baltic Ocean", ["Arctic Ocean"], None),
        ("Pacific Ocean", ["Arctic Ocean", "Pacific"], "Pacific"),
        ("Rio", ["Rio de Janeiro", "Cairo"], "Rio de Janeiro"),
    ],
)
def test_only_a_near_name_is_suggested(word, choices, guess):
    assert nearest(word, choices) == guess
