"""A playtest log is read as people keep it."""

import datetime as dt

import openpyxl
import pytest

import wcsim
from wcsim.errors import InputError
from wcsim.studies.playtests.log import read_log


@pytest.fixture
def read(tmp_path):
    """The games and the warnings of a log. Its rows are text, or lists for a workbook."""

    def read(*rows, encoding="utf-8"):
        path, warnings = tmp_path / "log.csv", []
        if isinstance(rows[0], str):
            path.write_text("\n".join(rows), encoding=encoding)
        else:
            book, path = openpyxl.Workbook(), tmp_path / "log.xlsx"
            for row in rows:
                book.active.append(row)
            book.save(path)
        return read_log(path, warnings.append), "\n".join(map(str, warnings))

    return read


@pytest.mark.parametrize(
    ("cell", "minutes"),
    [
        *[(x, 95) for x in ("95", "95,0", "95 min", "95'", "ca. 95 Min.", "1:35", "01:35:00")],
        *[(x, 95) for x in ("1h35", "1 h 35 min", "1h35m", "1 Std. 35", "1:35 h", "0,065972")],
        *[(x, 95) for x in ("19:30-21:05", "23:30 – 1:05", "95:00 min")],
        *[(x, 90) for x in ("1,5 h", "1.5h", "1½ Stunden")],
        ("2h", 120),
        ("4,5E+01", 45),
        ("6.25E-02", 90),
    ],
)
def test_forms_of_minutes(read, cell, minutes):
    (game,), warnings = read("Spieler;Minuten", f"4;{cell}")
    assert (game.minutes, game.is_broken_off, warnings) == (minutes, False, "")


@pytest.mark.parametrize(
    ("start", "end"),
    [
        ("19:30", "21:05"),
        ("23:10", "0:45"),
        ("22.25 Uhr", "24:00"),
        ("11:30 am", "1:05 PM"),
        ("0,8125", "0,878472"),
        ("03.01.2026 23:00", "04.01.2026 00:35"),
        (dt.time(23, 10), dt.time(0, 45)),
        (dt.datetime(2026, 1, 3, 22, 25), dt.datetime(2026, 1, 4)),
        (19.3, 21.05),
    ],
)
def test_a_start_and_an_end(read, start, end):
    rows = [["Spieler", "Beginn", "Ende"], ["4", start, end]]
    (game,), _ = read(*(map(";".join, rows) if isinstance(start, str) else rows))
    assert game.minutes == 95


def test_excels_time_cells(read):
    times = dt.time(1, 35), dt.timedelta(minutes=95), 95 / 1440, 95
    games, _ = read(["players", "minutes"], *([4, each] for each in times))
    assert [game.minutes for game in games] == [95] * 4


def test_a_header_gives_the_unit(read):
    (game,), _ = read("Spieler;Dauer (Std.);Erster raus (min)", "4;1,5;40")
    assert game.values == {"minutes": 90, "first_out_after": 40}
    (game,), warnings = read("players;length (rounds);duration (turns)", "4;60;200")
    assert game.values == {"rounds": 60} and "'duration (turns)' is ignored" in warnings


@pytest.mark.parametrize(
    "row",
    [
        *(f"4;{cell};;;" for cell in (">90", "90+", "mind. 1:30", "abgebrochen nach 1,5 h")),
        *("4;90 (abgebrochen);;;", "4;90;abgebrochen;;", "4;90;;ja;", "4;90;;;broken off"),
    ],
)
def test_a_game_that_was_broken_off(read, row):
    (game,), _ = read("Spieler;Minuten;Sieger;abgebrochen;Notiz", row)
    assert (game.values, game.is_broken_off) == ({"minutes": 90}, True)


def test_every_column_from_german_excel(read):
    (full, sparse), warnings = read(
        "Testabende;;",
        "Datum;Spieler;Beginn;Ende;Runden;Kriege;Sitz des Siegers;Erster raus;Unverkaufte Städte;"
        "Punkte;Fassung;Wetter",
        "3.1.26;Anna, Jörg und Cem;19:30;21:05;48;keine;2;20:10;3;1.640 / 2.780b / 0;portfolio;naß",
        ";5;;;?;7;Anna;Runde 12;-;2.780;;",
        "Mittelwert;4;;;48;3,5",
        encoding="cp1252",
    )
    assert (full.row, full.players, full.version) == (3, 3, "portfolio")
    assert full.values == {
        **{"minutes": 95, "rounds": 48, "wars": 0, "winner_seat": 2},
        **{"first_out_after": 40, "unsold_cities": 3, "scores": 2780},
    }
    assert sparse.values == {"wars": 7, "first_out_round": 12, "scores": 2780}
    assert "the column 'Wetter' is ignored" in warnings and "row 5: this row of totals" in warnings
    assert "row 4, column G (Sitz des Siegers): is no seat" in warnings


def test_players_in_words(read):
    assert read("Spieler;Runden", "vier;30")[0][0].players == 4
    for cell in "n/a", "drei/vier", "", "7":
        with pytest.raises(InputError, match=r"row 2, column A \(Spieler\)"):
            read("Spieler;Runden", f"{cell};30")


def test_scores_by_seat(read):
    (game,), _ = read("players,score 1,score 2,score 3", "3,0,2780,-50")
    assert game.values == {"scores": 2780}


@pytest.mark.parametrize(
    ("header", "cells", "message"),
    [
        ("minutes", "1,5", r"column B \(minutes\): '1,5' is very few minutes; write '1,5 h'"),
        ("minutes", "1.30 h", "ambiguous; write 1:30"),
        ("minutes", "95:00", "would be 95 hours"),
        ("minutes", "0:01:35", "no length of a game"),
        ("minutes", "#WERT!", "spreadsheet error"),
        ("minutes", "lang", "no length of time"),
        ("start;end", "11:30;1:05", r"column C \(end\): from 11:30 to 1:05 would be 14 hours"),
        ("start;end", "2026-10-20T00:00:00;21:05", "is a date"),
        ("minutes;start;end", "120;19:30;21:05", "says 120 minutes, but start and end are 95"),
        ("minutes;finished", ">90;yes", r"was finished, but column B \(minutes\) that it was"),
        ("rounds;first out", "30;31", "lies after the game's end"),
        ("winner", "5", "no seat 5 among 4"),
        ("scores", "1/2/3/4/5", "5 scores for 4 players"),
        ("wars", "-1", "must be from 0"),
        ("wars", ">9", "only a length"),
        ("Rundne", "30", "did you mean 'Runde"),
    ],
)
def test_errors_name_the_cell(read, header, cells, message):
    with pytest.raises(InputError, match=rf"log.csv, row \d, .*{message}"):
        read(f"players;{header}", f"4;{cells}")


def test_doubtful_rows_are_read_and_said(read):
    games, warnings = read(
        "players;minutes;start;end;note", "4;60;18:30;21:05;", "4;;;;", "4;80;;;fast abgebrochen"
    )
    assert [(game.minutes, game.is_broken_off) for game in games] == [(60, False), (80, False)]
    assert all(x in warnings for x in ("counts as breaks", "has no figures"))


@pytest.mark.parametrize(
    "cell", ["0:45-1:15", "1,5-2 Std", "1h30 bis 2h", "60-90", "1 to 2 hours", "<90", "19-21"]
)
def test_a_range_of_lengths_is_not_two_times_of_day(read, cell):
    with pytest.raises(InputError, match="is a range of lengths"):
        read("players;minutes", f"4;{cell}")


@pytest.mark.parametrize("cell", ["von 19 bis 21 Uhr", "7pm to 9pm", "19h-21h", "9.15-11.15"])
def test_two_times_of_day_in_one_cell(read, cell):
    assert read("players;minutes", f"4;{cell}")[0][0].minutes == 120


@pytest.mark.parametrize(
    ("header", "cell"), [("hours", "0,125"), ("Dauer (Std)", "0.1250"), ("minutes", "0,125")]
)
def test_a_time_that_lost_its_format(read, header, cell):
    assert read(f"players;{header}", f"4;{cell}")[0][0].minutes == 180


def test_breaks_are_taken_off_the_clock(read):
    rows = "3;;19:00;21:00;20", "3;;19:00;21:00;keine", "3;90;19:00;21:00;Pizza"
    games, warnings = read("players;minutes;start;end;Pause", *rows)
    assert ([game.minutes for game in games], warnings) == ([100, 120, 90], "")


@pytest.mark.parametrize(
    "footer",
    [
        *(
            f";{label};5;130;"
            for label in ("Grand Total", "Σ", "Summe (2 Spiele)", "Max", "Anzahl")
        ),
        *(";Ø Minuten;3;65;", "Total;;5;130;", ";;5;130;gesamt", ";;Summe;130;"),
        "Max;;3;70;\nMin;;2;60;",
    ],
)
def test_rows_of_sums_are_no_games(read, footer):
    rows = "Max;;2;60;mittel", "Ida;2.5.27;3;70;Summe stimmt", footer
    games, warnings = read("host;date;players;minutes;note", *rows)
    assert [game.minutes for game in games] == [60, 70] and "row 4: this row of totals" in warnings


@pytest.mark.parametrize("footer", [";6;2:10", ";3;65"])
def test_a_sum_or_a_mean_without_a_label_is_refused(read, footer):
    with pytest.raises(InputError, match="row 4: looks like the sum or the mean"):
        read("date;players;minutes", "1.5.27;3;60", "2.5.27;3;70", footer)
    assert len(read("players;minutes", "2;60", "3;70", "5;1:05", "3;65")[0]) == 4


@pytest.mark.parametrize("header", ["Spiel", "Titel", "Brettspiel", "name"])
def test_only_the_rows_of_world_control_count(read, header):
    rows = "Skat;3;20", "World-Control (Prototyp);4;90", "Patience;1;5", "wolrd control;3;80"
    games, warnings = read(f"{header};players;minutes", *rows)
    assert [game.minutes for game in games] == [90, 80]
    assert "not the 2 of 'Skat' and 'Patience'" in warnings


def test_titles_that_leave_open_which_rows_count(read):
    with pytest.raises(InputError, match="names several games, 'Skat' and 'Mein Spiel'"):
        read("game;players;minutes", "Skat;3;20", "Mein Spiel;4;90")
    with pytest.raises(InputError, match=r"row 4, .*names no game"):
        read("game;players;minutes", "Skat;3;20", "World Control;4;90", ";4;30")
    for labels in ("Partie 1", "2. Partie", "Revanche"), ("Proto 1", "Proto 2", "Proto 3"):
        games, warnings = read("game;players;minutes", *(f"{x};4;90" for x in labels))
        assert (len(games), warnings) == (3, "")


@pytest.mark.parametrize(
    ("header", "broken", "whole"),
    [
        *((x, "1", "0") for x in ("Unfinished?", "not_completed", "unbeendet", "DNF", "unfertig")),
        *((x, "nein", "ja") for x in ("completed", "nicht abgebrochen", "not abandoned")),
        ("finished", "abgebrochen", "beendet"),
    ],
)
def test_a_denied_header_keeps_its_meaning(read, header, broken, whole):
    games, _ = read(f"players;minutes;{header}", f"4;50;{broken}", f"4;90;{whole}")
    assert [game.is_broken_off for game in games] == [True, False]


@pytest.mark.parametrize(
    ("note", "is_broken_off"),
    [
        *((x, True) for x in ("um 23 Uhr abgebrochen", "Spannend. Leider nicht fertig gespielt")),
        *((x, True) for x in ("We didn't finish", "Abbruch wegen Müdigkeit", "abandoned (late)")),
        *((x, False) for x in ("nicht abgebrochen", "almost abandoned", "zu Ende gespielt")),
    ],
)
def test_a_note_that_is_clear_about_the_ending(read, note, is_broken_off):
    (game,), warnings = read("players;minutes;note", f"4;90;{note}")
    assert (game.is_broken_off, warnings) == (is_broken_off, "")


@pytest.mark.parametrize(
    ("header", "text"),
    [("note", "Handel abgebrochen"), ("note", "ran out of time"), ("Status", "abgebrochen")],
)
def test_an_unclear_ending_must_be_stated(read, header, text):
    with pytest.raises(InputError, match="write yes or no in a column broken_off"):
        read(f"players;minutes;{header}", f"4;90;{text}")
    assert not read(f"players;minutes;{header};broken_off", f"4;90;{text};no")[0][0].is_broken_off


def test_an_empty_cell_among_ticks_for_finished_is_asked_about(read):
    with pytest.raises(InputError, match=r"row 3, column C \(beendet\): is empty"):
        read("players;minutes;beendet", "4;90;x", "4;40;")


def test_zero_is_not_noted_where_it_cannot_be_a_figure(read):
    header = "players;minutes;rounds;wars;winner;first out (min);start;end;scores"
    (one, other), _ = read(header, "3;0;40;0;0;0;00:00;00:00;0/0/0", "3;75;0,0;2;0;0:00;0;0;0")
    assert (one.values, other.values) == ({"rounds": 40, "wars": 0}, {"minutes": 75, "wars": 2})


@pytest.mark.parametrize(
    ("cell", "highest"),
    [
        ("3,120", 3120),
        ("12.500", 12500),
        ("720, 310", 720),
        ("720 310 0", 720),
        ("1.900 800", 1900),
    ],
)
def test_scores_that_part_in_one_way(read, cell, highest):
    assert read("players;scores", f"3;{cell}")[0][0].values == {"scores": highest}


@pytest.mark.parametrize(
    ("header", "cell", "cause"),
    [
        *(("scores", x, "one score or several") for x in ("720,310", "90 450", "1,200,640")),
        ("scores", 720.315, "one score or several"),
        ("rounds", 12.125, "not a whole number"),
        ("time", "14:30", "may be a time of day"),
        ("hours", "0,05", "part of a day"),
        ("Dauer (h:mm)", 1.3, "very few minutes"),
    ],
)
def test_a_cell_that_could_be_read_in_two_ways(read, header, cell, cause):
    with pytest.raises(InputError, match=cause):
        read(["players", header], [3, cell])


def test_teams_and_adjourned_games_are_asked_about(read):
    with pytest.raises(InputError, match="give the number of players"):
        read("players;minutes", "Ida/Jon, Kai, Lea;90")
    with pytest.raises(InputError, match="over a day after the start"):
        read("players;start;end", "3;1.5.2027 19:00;8.5.2027 20:30")


def test_two_scores_that_a_spreadsheet_joined(tmp_path):
    (tmp_path / "log.csv").write_text("players,scores\n2,720310")
    with pytest.raises(InputError, match="720,310 is more than a game gives"):
        wcsim.playtests(tmp_path / "log.csv")


@pytest.mark.parametrize("form", [{}, {"csv_de": True}, {"xlsx": True}], ids=str)
def test_init_adds_an_empty_log_and_keeps_a_filled_one(tmp_path, form):
    wcsim.init(tmp_path, **form)
    (log,) = tmp_path.glob("playtests.*")
    with pytest.raises(InputError, match="lists no game yet"):
        read_log(log)
    if "xlsx" in form:
        book = openpyxl.load_workbook(log)
        book.active["B3"], book.active["C3"] = 4, 95
        book.save(log)
    else:
        log.write_bytes(log.read_bytes() + (b";4;95" if form else b",4,95"))
    wcsim.init(tmp_path, force=True)
    assert list(tmp_path.glob("playtests.*")) == [log]
    assert [(game.players, game.minutes) for game in read_log(log)] == [(4, 95)]
    assert wcsim.check(tmp_path).meta["warnings"] == 0
