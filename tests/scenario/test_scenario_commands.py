import json

import pytest

BOARD_COLUMNS = ["position", "kind", "name", "region", "price", "mortgage", "border"]
BOARD_COLUMNS += [f"fee_{corpz}" for corpz in range(6)]


def tables(wcsim, *arguments):
    status, out, _ = wcsim(*arguments, "--format", "json")
    assert status == 0
    return json.loads(out)["tables"]


@pytest.mark.parametrize("options", [[], ["--xlsx"], ["--csv-de"]])
def test_init_writes_what_checks_as_the_standard(wcsim, tmp_path, options):
    assert wcsim("init", tmp_path / "mine", *options)[:2] == (0, "")
    assert tables(wcsim, "check", tmp_path / "mine") == tables(wcsim, "check")
    status, _, err = wcsim("init", tmp_path / "mine", *options)
    assert (status, "--force" in err) == (2, True)
    assert wcsim("init", tmp_path / "mine", "--force", *options)[0] == 0


def test_init_writes_plain_csv_and_names_the_scenario_after_its_folder(wcsim, load, tmp_path):
    wcsim("init", tmp_path / "mine", "--from", "advanced", "--set", "start.cash=900")
    assert (tmp_path / "mine/board.csv").read_bytes().startswith(",".join(BOARD_COLUMNS).encode())
    mine = load(tmp_path / "mine")
    assert (mine.name, mine.start.cash, mine.rules.civil_war) == ("mine", 900, True)


def test_check_ends_with_its_verdict(wcsim):
    assert wcsim("check")[2] == "No errors, and no warnings.\n"
    warned = wcsim("check", "--set", "cities.cairo.fee_3=290")[2]
    assert warned.startswith("warning: ") and warned.endswith("No errors, and 1 warning.\n")


@pytest.mark.parametrize(
    "change", ["cities.cairo.fee_3=290", "cities.cairo.fees=9;8;300;600;900;999", "start.cash=17"]
)
def test_a_mistake_in_set_is_blamed_on_it(wcsim, change):
    places = [row["place"] for row in tables(wcsim, "check", "--set", change)["warnings"]]
    assert places and all(place.endswith(f"--set '{change}'") for place in places)


def test_check_shows_the_board_as_understood(wcsim, save, rows):
    found = tables(wcsim, "check", save(rows), "--set", "start.cash=2.000")
    assert list(found["board"][1].items())[:13] == list(
        zip(
            BOARD_COLUMNS,
            [1, "city", "Ärmelbüttel", "Nebelküste", 100, 50, 2, 10, 30, 120, 260, None, None],
            strict=True,
        )
    )
    assert [(row["setting"], row["value"]) for row in found["changed"]] == [("start.cash", 2000)]
    assert len(found["warnings"]) == 1


@pytest.mark.parametrize("form", ["csv", "csv-de"])
def test_the_table_that_check_prints_is_a_board_again(wcsim, load, save, rows, form):
    rows[2][2] = "=1+1"
    path = save(rows)
    again = save(wcsim("check", path, "--format", form)[1], "again.csv")
    assert tables(wcsim, "check", again)["board"] == tables(wcsim, "check", path)["board"]


def test_check_lists_errors_and_warnings_together(wcsim, save, rows):
    rows[2][4], rows[3][4], rows[7][6] = "x", "y", "12"
    status, out, err = wcsim("check", save(rows))
    assert (status, out, err.count("error: ")) == (2, "", 2)
    assert "no d12 can pass" in err


def test_check_says_which_properties_are_still_stand_in(wcsim):
    out = wcsim(
        "check", "--set", "cities.all.source=designer", "--set", "oceans.all.source=designer"
    )[1]
    assert "Stand-in board" in out
    assert "3 of 31 properties: Religion, Media, Science" in out


def test_scenarios(wcsim):
    names = [row["name"] for row in tables(wcsim, "scenarios")["scenarios"]]
    assert names[0] == "standard"
    assert {"advanced", "bank-placement", "block-party", "portfolio"} <= set(names)


def test_portfolio(wcsim, save, rows):
    position = save("player,item,amount\nAnna,cash,100\nAnna,Ñandúpolis,2", "table.csv")
    (row,) = tables(wcsim, "portfolio", position, "--scenario", save(rows))["portfolio"]
    assert list(row.items())[:2] == [("player", "Anna"), ("total", 400)]
    assert wcsim("portfolio", position)[0] == 2


def test_check_lists_a_renamed_card_as_one_change(wcsim, tmp_path):
    wcsim("init", tmp_path)
    board = tmp_path / "board.csv"
    board.write_bytes(board.read_bytes().replace(b"Vienna,Europe,400", b"Wien,Europe,500"))
    status, out, _ = wcsim("check", tmp_path, "--format", "json")
    found = json.loads(out)
    changes = "name Vienna -> Wien, price 400 -> 500, mortgage 200 -> 250"
    assert (status, found["tables"]["cards"]) == (0, [{"card_or_rule": "Wien", "changes": changes}])
    assert found["meta"]["notes"][0].startswith("Stand-in board, in part: 30 of 31")


@pytest.mark.parametrize(
    ("words", "hint"),
    [
        (["--set", "cities.all.fees=1,3"], "write 130%"),
        (["--set", "targets.seat_gap=..5"], "write 0.05 or 5%"),
        (["--set", "cities.Mexico", "City.price=300"], "put quotes round"),
        (["Mein", "Brett"], '"quotes"'),
    ],
)
def test_a_usual_mistake_gets_its_hint(wcsim, words, hint):
    status, _, err = wcsim("check", *words)
    assert (status, hint in err) == (2, True)
