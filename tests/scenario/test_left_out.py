"""A column, row or card is left out only where that is surely meant."""

import pytest
from openpyxl import load_workbook

from wcsim.scenario.files.write import write_scenario
from wcsim.scenario.model.targets import DEFAULT_TARGETS, Metric
from wcsim.scenario.model.words import WILD

REGION = 3


@pytest.mark.parametrize(
    ("column", "header"),
    [("region", "Land"), ("fee_5", "voll"), ("stoxx_5", "Ware"), ("position", "Platz")],
)
def test_a_boards_column_under_an_unknown_header(load, save, rows, column, header):
    rows[0][rows[0].index(column)] = header
    error = load.errors(save([rows[0], *rows[:0:-1]]))
    assert f"'{header}' is unknown, and may be the board's {column}" in error


def test_mortgages_under_an_unknown_header(load, save, rows):
    rows[0][5] = "Pfand"
    for row in rows[1:]:
        row[5] = row[4] and str(int(row[4]) * 6 // 10)
    assert "may be the board's mortgage" in load.errors(save(rows))
    rows[0][5] = "note: Pfand"
    assert (load(save(rows)).board[1].mortgage, load.own_warnings) == (None, [])


@pytest.mark.parametrize(
    ("header", "entry", "cause"),
    [
        ("Ziel", "Lagos", "may be a part of the cards"),
        ("trifft", "der Reichste", "may be a part of the cards"),
        ("gilt", "ab Runde 5", "may be a part of the cards"),
        ("außerdem", "+1 Corpz", "may be a part of the cards"),
        ("im Stapel", "3", "may be the number of copies"),
        ("aktiv?", "nein", "seems to switch rows off"),
        ("Zitat", "Die Märkte beben", None),
        ("Nr.", "3", None),
    ],
)
def test_a_column_of_the_news_under_an_unknown_header(load, save, header, entry, cause):
    save([["effect", header], ["-5b", entry]], "news.csv")
    toml = save("format = 1", "scenario.toml")
    if cause:
        assert cause in load.errors(toml)
    else:
        assert len(load(toml).news) == 1 and f"'{header}' is ignored" in load.warnings


def test_a_card_that_was_sorted_above_the_header(load, save):
    save("Our cards,draft 3\nBoom,+5b\ntitle,effect\nWar,-1 corpz", "news.csv")
    (error,) = load.errors(save("format = 1", "scenario.toml")).splitlines()
    assert "row 2: stands above the header" in error


def test_regions_that_would_make_other_blocks(load, save, rows):
    right, rows[9][REGION] = rows[9][REGION], "Ile de Brune"
    assert "write 'Île-de-Brume'" in load.errors(save(rows))
    rows[9][REGION], seen = right, set()
    for row in rows[1:]:
        row[REGION], seen = row[REGION] * (row[REGION] not in seen), seen | {row[REGION]}
    assert "beside each of its cities" in load.errors(save(rows))


@pytest.mark.parametrize(
    "names", [("Zone A", "Zone B"), ("Irak", "Iran"), ("Sektor 1", "Sektor 2")]
)
def test_regions_may_differ_by_a_letter_on_purpose(load, save, rows, names):
    for row in (row for row in rows[1:] if row[REGION]):
        row[REGION] = names[row is rows[9]]
    assert load(save(rows)).regions == list(names)


def test_a_fields_number_on_a_board_that_counts_from_1(load, save, rows):
    for row in rows[1:]:
        row[0] = str(int(row[0]) + 1)
    assert "counts from 1" in load.errors(save(rows), "house_rules.add=lands on field 4 | +5b")
    assert load(save(rows), "house_rules.add=lands on News | +5b").house_rules


@pytest.fixture
def edit(tmp_path, standard):
    """The standard workbook, with only those rows of a sheet that pass a test."""

    def edit(name, keeps=lambda *_: True, **cells):
        (path,) = write_scenario(standard, tmp_path, xlsx=True, force=True)
        book = load_workbook(path)
        for row in reversed(list(book[name].iter_rows(min_row=3))):
            if not keeps(row[0].value, row[1].value):
                book[name].delete_rows(row[0].row)
        for spot, value in cells.items():
            book[name][spot] = value
        book.save(path)
        return path

    return edit


def test_a_deleted_card_is_gone(load, edit):
    piles = load(edit("piles", lambda pile, card: card not in ("wild", 3))).piles
    assert (set(piles.leader), load.warnings) == ({1, 2, 4, 5, 6, 7, 8, 9}, "")
    assert set(piles.general) == {4, 5, 6, WILD}


def test_a_few_cards_may_be_the_pile_or_a_change_to_it(load, edit, save):
    path = edit("piles", lambda pile, card: pile == "leader" or card == "win")
    assert "how many there are of piles.general.3, " in load.errors(path)
    assert load(save("piles.general.win = 1", "a.toml")).piles.general[3] == 6
    assert load.warnings == ""


def test_a_deleted_target_is_gone(load, edit):
    targets = load(edit("targets", lambda metric, _: metric != "seat_gap")).targets
    assert set(targets) == set(DEFAULT_TARGETS) - {Metric.SEAT_GAP}


def test_values_beside_the_column_that_is_read(load, edit):
    error = load.errors(edit("rules", E2="neu", E6=2000))
    assert "the column 'neu' is unknown, and may hold the values" in error
