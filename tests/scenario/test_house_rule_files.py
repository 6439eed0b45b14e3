"""House rules and fields with an effect: in files, by key, and what is said about them."""

import pytest
from openpyxl import Workbook, load_workbook

import wcsim
from wcsim.scenario.diff import Change, list_changes
from wcsim.scenario.files.formats.csv_file import GERMAN_EXCEL
from wcsim.scenario.files.write import write_scenario
from wcsim.scenario.model.news import Effect, Step
from wcsim.scenario.overrides.apply import apply_overrides
from wcsim.scenario.overrides.override import Override
from wcsim.scenario.text.house_rules.rows import rule_line

TABLE = """when,if,effect
each round,round >= 12,everyone -20b
passes start,is poorest,+100b
conquers,,+1 general
"""
LINES = [
    "each round | round >= 12 | everyone -20b",
    "passes start | is poorest | player +100b",
    "conquers | player +1 general",
]


def lines(scenario):
    return [rule_line(rule, scenario.board) for rule in scenario.house_rules]


@pytest.fixture(scope="module")
def ruled(standard):
    return apply_overrides(standard, [f"house_rules.add={line}" for line in LINES])


def test_a_table_is_inherited_added_to_or_replaced(load, save):
    save(TABLE, "mine.csv")
    assert lines(load(save('house_rules = "mine.csv"', "a.toml"))) == LINES
    assert load.warnings == ""
    more = save('extends = "a.toml"\nhouse_rules.add = "buys | +1b"', "b.toml")
    assert lines(load(more)) == [*LINES, "buys | player +1b"]
    assert lines(load(save('extends = "a.toml"\nhouse_rules = none', "c.toml"))) == []
    save("Wann;Wenn;Wirkung\nkauft;;+2b\n", "d/house_rules.csv")
    assert lines(load(save('extends = "../b.toml"', "d/scenario.toml"))) == ["buys | player +2b"]
    assert "its table is replaced by a later one" in load.warnings


@pytest.mark.parametrize("form", [{"xlsx": True}, {"dialect": GERMAN_EXCEL}], ids=["xlsx", "csv"])
def test_a_copy_has_the_rules_and_forgets_earlier_ones(load, tmp_path, standard, ruled, form):
    taxed = apply_overrides(
        ruled, ["fields.23.effect=-10% cash; moves to Paris", "fields.23.name=Tax office"]
    )
    assert taxed.board[23].name == "Tax office"
    for scenario in taxed, standard:
        write_scenario(scenario, tmp_path, force=True, **form)
        assert load(tmp_path) == scenario and load.warnings == ""


def test_the_examples_in_the_sheets_help_can_be_typed(load, tmp_path, standard):
    (path,) = write_scenario(standard, tmp_path, xlsx=True)
    book = load_workbook(path)
    sheet = book["house_rules"]
    whens, tests, effects = (cell.value.partition(": ")[2].split(" / ") for cell in sheet[1][:3])
    rows = [(x, "", "everyone +1b") for x in whens] + [("buys", x, "+2b") for x in tests]
    for row in (rows := rows + [("buys", "", x) for x in effects]):
        sheet.append(row)
    book.save(path)
    assert len(load(path).house_rules) == len(rows) > 20 and load.warnings == ""


def test_each_bad_cell_is_named(load, save):
    save(f"{TABLE}pases start,is luky,+1 genral\n", "house_rules.csv")
    when, condition, effect = load.errors(save("format = 1", "scenario.toml")).splitlines()
    assert "row 5, column A (when): 'pases start'" in when
    assert "row 5, column B (if): cannot read 'luky'" in condition
    assert "row 5, column C (effect)" in effect and "'genral'" in effect


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "house_rules.csv: is empty"),
        ("We always play without craps.", "has no header row with the columns when, effect"),
        ("when,effect\nbuys,+1b\nbyus,+5b", "row 3, column A (when)"),
        ("when,effect" + "\nbuys,+1b" * 33, "has 33 house rules; the limit is 32"),
        ("when,provided,effect\nbuys,is last,+1b", "the column 'provided' is unknown"),
        ("when,effect,\nbuys,+1b,is last", "a column without a header is unknown"),
        ("when,effect,aktiv\nbuys,+1b,nein", "seems to switch rows off"),
        ("buys,+1b\nwhen,effect\nconquers,+1b", "row 1: stands above the header"),
    ],
)
def test_no_rule_or_condition_is_dropped(load, save, content, cause):
    save(content, "house_rules.csv")
    assert cause in load.errors(save("format = 1", "scenario.toml"))


@pytest.mark.parametrize(
    "content",
    [
        "If,Then\nconquers,+1 general",
        "Notiz;Wann;Wirkung\nvon Anna;erobert;+1 general",
        "Falls;Bedingung;Dann\nerobert;;+1 general",
    ],
)
def test_other_headers_are_played(load, save, content):
    save(content, "house_rules.csv")
    assert (lines(load(save("format = 1", "scenario.toml"))), load.warnings) == (LINES[2:], "")


def with_sheets(folder, sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in ({"news": ["title,effect", "A,+5b"]} | sheets).items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row.split(","))
    book.save(folder / "a.xlsx")
    return folder / "a.xlsx"


@pytest.mark.parametrize(
    ("title", "cells", "rules", "cash", "warning"),
    [
        ("Ideen", ["Idee,Wann,Wenn,Wirkung", "A,kauft,,+5b"], 0, 1700, "this sheet is ignored"),
        ("Notizen", ["Wann,Wirkung", "kauft,+5b"], 0, 1700, ""),
        ("Tabelle2", ["Wann,Wirkung", "kauft,+5b"], 1, 1700, ""),
        ("Hausregeln", ["Wann,Wirkung", "kauft,+5b"], 1, 1700, ""),
        ("Regeln", ["Wann,Wirkung", "kauft,+5b"], 1, 1700, ""),
        ("Hausregeln", ["setting,value", "start.cash,900"], 0, 900, ""),
    ],
)
def test_only_a_sheet_of_rules_is_played_as_rules(
    load, tmp_path, *, title, cells, rules, cash, warning
):
    scenario = load(with_sheets(tmp_path, {title: cells}))
    assert (len(scenario.house_rules), scenario.start.cash) == (rules, cash)
    assert warning in load.warnings and bool(load.warnings) == bool(warning)


@pytest.mark.parametrize(
    ("sheets", "cause"),
    [
        ({"Hausregeln": ["Regel,Wirkung", "Kein Craps,fällt weg"]}, "lacks the column when"),
        ({"house_rules": ["when,effect"], "Neu": ["Wenn,Dann", "kauft,+5b"]}, "sheet Neu: could"),
        ({"Erweiterung": ["Titel,Wirkung", "B,+9b"]}, "move its rows to the sheet 'news'"),
        ({"news": [], "rules": ["setting,value"]}, "sheet news: is empty"),
    ],
)
def test_a_sheet_that_may_be_meant_is_not_passed_over(load, tmp_path, sheets, cause):
    assert cause in load.errors(with_sheets(tmp_path, sheets))


@pytest.mark.parametrize(
    "name", ["House Rules.csv", "house_rules.csv.csv", "meine Regeln.xlsx", "Nachrichten.csv"]
)
def test_a_table_under_another_name_is_not_passed_over(load, save, name):
    path, toml = save(TABLE, name), save('extends = "standard"', "scenario.toml")
    assert f"{name}: looks like the " in load.errors(toml)
    path.rename(path.with_name(f"notes {name}"))
    assert (load(toml).house_rules, load.warnings) == ((), "")


def test_rules_beside_a_workbook_belong_in_it_or_to_another_scenario(
    load, save, tmp_path, standard
):
    write_scenario(standard, tmp_path, xlsx=True)
    save(TABLE, "house_rules.csv")
    assert "copy it to the sheet 'house_rules'" in load.errors(tmp_path)
    save('house_rules = "house_rules.csv"', "variant.toml")
    assert load(tmp_path) == standard


def test_keys_replace_and_remove(load, ruled):
    assert lines(apply_overrides(ruled, ["house_rules.1=none"])) == LINES[1:]
    assert lines(apply_overrides(ruled, [f"house_rules.2={LINES[2]}"]))[1] == LINES[2]
    assert lines(apply_overrides(ruled, ["house_rules=none"])) == []
    for typed, cause in {
        "house_rules.2=buys | +1b": "the scenario has 0",
        "house_rules.add=none": "house_rules=none removes them all",
        "house_rules.auction=yes": "did you mean 'house.auction'?",
        "players.3.house_rules.add=buys | +1b": "the same for every player count",
        "fields.23.name=Tax": "set fields.23.effect first",
        "fields.1.effect=-5b": "lands on field 1 | -5b",
    }.items():
        assert cause in load.errors("standard", typed)
    assert "the limit is 32" in load.errors("standard", *["house_rules.add=buys | +1b"] * 33)


@pytest.mark.parametrize(
    ("condition", "cause"),
    [
        ("ist Spieler 4", "names a seat"),
        ("seat 2", "names a seat"),
        ("5 rounds left", "counts back from the end"),
        ("nur noch 5 Runden", "counts back from the end"),
        ("no player has cities", "is about all players"),
    ],
)
def test_a_condition_is_not_taken_for_another(ruled, condition, cause):
    with pytest.raises(wcsim.InputError, match=cause):
        apply_overrides(ruled, [f"house_rules.add=each round | {condition} | +1b"])


def test_the_listed_changes_lead_from_one_to_the_other(standard, ruled):
    assert list_changes(standard, ruled)[0] == Change("house_rules.1", None, LINES[0], "")
    for old, new in (standard, ruled), (ruled, standard):
        typed = [str(Override(each.key, each.new)) for each in list_changes(old, new)]
        assert apply_overrides(old, typed) == new
    assert ruled.fingerprint != standard.fingerprint


@pytest.mark.parametrize(
    ("rule", "warning"),
    [
        ("buys | d6 = 1 and d6 = 2 | +1b", None),
        ("buys | rolled = 11 | +1b", "can only be 1 to 10"),
        ("each round | round > 300 | +1b", "can only be 1 to 300"),
        ("each round | round = 300 | +1b", None),
        ("buys | cash > 500 and cash < 502 | +1b", None),
        ("goes out | players left = 1 | everyone +1b", "can only be 2 to 5"),
        ("each round | round = 30 | double fees", None),
        ("setup | last player | +50b", "all players tie in rank"),
    ],
)
def test_a_rule_that_is_unlikely_to_be_meant(change, rule, warning):
    found = change(f"house_rules.add={rule}")
    assert [warning in each and rule in each for each in found] == ([True] if warning else [])


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        ("buys | d6 = 7 | +1b", "can only be 1 to 6"),
        ("setup | round >= 2 | +1b", "can only be 1 here"),
        ("buys | cash > 500 and cash < 501 | +1b", "is never true"),
        ("buys | every 7 rounds and round < 7 | +1b", "is never true"),
        ("conquers an ocean | +1b", "only a city can be conquered"),
    ],
)
def test_a_rule_that_no_setting_could_make_apply_is_refused(load, rule, cause):
    error = load.errors("standard", f"house_rules.add={rule}")
    assert cause in error and rule in error


def test_a_rule_after_the_end_can_never_apply(change):
    (warning,) = change("house.end_after_out=1", "house_rules.add=goes out | everyone +1b")
    assert "the game ends as soon as a player is out" in warning


def test_a_board_has_a_tax(load, save, rows):
    news = next(row for row in rows if row[1] == "news")
    wider = [[*row, "effect" if row is rows[0] else ""] for row in rows]
    field = wider[rows.index(news)]
    field[-1] = "-200b"
    assert "(effect): only a field of the kind effect has one" in load.errors(save(wider))
    field[1] = "effect"
    assert load(save(wider)).board[int(field[0])].effect == (Step(effect="change", amount=-200),)
    field[-1] = ""
    assert "(effect): does not say what happens" in load.errors(save(wider))
    field[1] = "Steuer"
    assert load(save(wider)).board[int(field[0])].kind.word == "nobel_prize"
    field[4] = "10%"
    (step,) = load(save(wider)).board[int(field[0])].effect
    assert (step.effect, step.amount) == (Effect.CHANGE_PERCENT, -10)


def test_the_sentences_say_which_roll_and_which_player():
    rule = "buys | rolled a 3 | poorest +500b +1 corpz"
    assert list(wcsim.check(set={"house_rules.add": rule})["house_rules"]["rule"]) == [
        "When a player buys a property, if they have just rolled exactly 3 for their move, the "
        "player with the least cash gets 500b; then the player just picked gets 1 Corpz."
    ]


def test_check_says_the_rules_back():
    table = wcsim.check(set={"house.auction": "yes", "house_rules.add": LINES[2]})["house_rules"]
    assert list(table["rule"]) == [
        "A property that a player declines or cannot pay for is auctioned.",
        "When a player conquers a city, that player gets 1 General card.",
    ]
