import io
import json
import sys

import numpy as np
import pandas as pd
import pytest
from markdown_it import MarkdownIt

from wcsim import __version__
from wcsim.cli.options import Format
from wcsim.cli.output import emit, progress_bar, warn
from wcsim.errors import InputError
from wcsim.result import Result, titled

NAMES = ["=1+1", "<b>", "#let", "$x$", "[red]", "a|b", "*a*_b_", ":smile:", "Zürich"]


@pytest.fixture
def result():
    seats = pd.DataFrame(
        {
            "seat": [1, 2],
            "win_rate": [0.251, np.nan],
            "win_rate_low": [0.245, np.nan],
            "win_rate_high": [0.257, np.nan],
        }
    )
    tables = {
        "seats": titled(seats, "seats_result", shares=("win_rate",), remarks=["Equal bots."]),
        "names": pd.DataFrame({"name": NAMES}),
    }
    return Result({"seed": np.int64(3), "limit": np.inf}, tables, ["A stand-in board."])


@pytest.fixture
def printed(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "100")

    def run(result, form=Format.TABLE, table=None, **options):
        emit(result, form, table, **options)
        return capsys.readouterr()

    return run


def test_an_estimate_and_its_interval_share_a_cell(printed, result):
    out = printed(result).out
    assert all(text in out for text in ("Wins by seat", "25.1% (24.5–25.7)", "Equal bots."))
    assert ["2", "–"] in [line.split() for line in out.splitlines()]


def test_brief_names_the_tables_that_it_leaves_out(printed, result):
    out = printed(result, brief=("seats",)).out
    assert "Zürich" not in out
    assert "More tables: names. Print one with --table" in out
    assert "Zürich" in printed(result, table="names", brief=("seats",)).out
    assert "Zürich" in printed(result, Format.MARKDOWN, brief=("seats",)).out


@pytest.mark.parametrize("form", Format)
def test_notes_appear_in_every_format(printed, result, form):
    out, err = printed(result, form, "seats")
    assert "A stand-in board." in (err if form.startswith("csv") else out)


@pytest.mark.parametrize(
    ("name", "advice"), [("seat", "did you mean 'seats'"), ("x", "choose from seats, names")]
)
def test_an_unknown_table_gets_advice(result, name, advice):
    with pytest.raises(InputError, match=advice):
        emit(result, Format.JSON, name)


def test_json_is_strict_and_unrounded(printed, result):
    data = json.loads(printed(result, Format.JSON).out, parse_constant=pytest.fail)
    assert data["meta"] == {"version": __version__, "seed": 3, "limit": None, "notes": result.notes}
    assert [row["win_rate"] for row in data["tables"]["seats"]] == [0.251, None]
    assert [row["name"] for row in data["tables"]["names"]] == NAMES


def test_csv_gives_the_first_table_and_names_the_others_on_stderr(printed, result):
    out, err = printed(result, Format.CSV)
    assert out == "seat,win_rate,win_rate_low,win_rate_high\n1,0.251,0.245,0.257\n2,,,\n"
    assert "More tables: names" in err


def test_german_csv_has_a_bom_semicolons_and_decimal_commas(printed, result):
    out = printed(result, Format.CSV_DE).out
    assert out.startswith("\ufeffseat;win_rate;")
    assert "\r\n1;0,251;0,245;0,257\r\n" in out


def test_csv_holds_no_formula(printed):
    frame = pd.DataFrame({"=x": ["=1+1", "+A1", "-A1", "@a", "\t=1", "-20%", -1.5, "St. Louis"]})
    lines = printed(Result({}, {"t": frame}), Format.CSV).out.splitlines()
    assert lines == ["'=x", "'=1+1", "'+A1", "'-A1", "'@a", "'\t=1", "-20%", "-1.5", "St. Louis"]


def test_names_stay_text_on_a_terminal(printed, result):
    assert printed(result, table="names").out.split()[3 : 3 + len(NAMES)] == NAMES


def test_names_stay_text_in_markdown(printed, result):
    tokens = MarkdownIt().enable("table").parse(printed(result, Format.MARKDOWN, "names").out)
    cells = [token.children for token in tokens if token.type == "inline"][2:-1]
    assert [[(part.type, part.content) for part in cell] for cell in cells] == [
        [("text", name)] for name in NAMES
    ]


@pytest.mark.parametrize("width", [10, 40, 80])
def test_a_narrow_terminal_splits_a_table_and_cuts_no_number(printed, monkeypatch, width):
    monkeypatch.setenv("COLUMNS", str(width))
    fees = {f"fee_{n}": [1_234_500 + n] for n in range(12)}
    out = printed(Result({}, {"t": pd.DataFrame({"name": ["Cairo"], **fees})})).out
    assert all(f"{fee:,}" in out for (fee,) in fees.values())
    assert all(line.startswith("Cairo") for line in out.splitlines() if "1,234" in line)
    assert max(map(len, out.splitlines())) <= max(width, len("Cairo  1,234,500"))


def test_a_line_never_breaks_between_a_number_and_its_unit(printed, monkeypatch):
    monkeypatch.setenv("COLUMNS", "14")
    out = printed(Result({}, {}, ["under 3\u00a0% of all"])).out
    assert out == "Note: under\n3\u00a0% of all\n"


def test_only_the_terminal_hides_columns(printed, result):
    result["seats"].attrs["hidden"] = ["win_rate"]
    assert "25.1" not in printed(result).out
    assert "25.1" in printed(result, Format.MARKDOWN).out


def test_a_replay_is_plain_lines(printed):
    events = pd.DataFrame({"turn": [1, 2], "text": ["Round 1", "  [red] pays\x1b"]})
    events.attrs["lines"] = "text"
    assert printed(Result({}, {"events": events})).out == "events\nRound 1\n  [red] pays \n"


def test_an_empty_table_says_so_or_keeps_its_header(printed):
    empty = Result({}, {"t": pd.DataFrame({"seat": []})})
    assert printed(empty).out == "t\n(no rows)\n"
    assert printed(empty, Format.CSV).out == "seat\n"
    assert json.loads(printed(empty, Format.JSON).out)["tables"] == {"t": []}


@pytest.mark.parametrize(("encoding", "name"), [("ascii", "Zuerich"), ("cp1252", "Zürich")])
def test_an_old_console_gets_its_nearest_spelling_but_json_stays_utf8(
    monkeypatch, result, encoding, name
):
    def written(form):
        monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), encoding))
        emit(result, form, None)
        return sys.stdout.buffer.getvalue()

    table = written(Format.TABLE).decode(encoding)
    assert name in table
    assert "?" not in table
    assert "Zürich" in written(Format.JSON).decode("utf-8")


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize("no_color", ["", "1"])
def test_no_color_is_honoured(monkeypatch, result, no_color):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("NO_COLOR", no_color)
    monkeypatch.setattr(sys, "stdout", Terminal())
    emit(result, Format.TABLE, None)
    assert ("\x1b[33m" in sys.stdout.getvalue()) == (not no_color)


def test_off_a_terminal_there_are_warnings_but_no_progress(capsys):
    with progress_bar() as advance:
        advance(1, 2, "")
        warn("[red]")
    assert capsys.readouterr() == ("", "warning: [red]\n")


def test_on_a_terminal_progress_shows_its_stage(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys, "stderr", Terminal())
    with progress_bar() as advance:
        advance(1, 2, "[red]")
    assert "Playing: [red]" in sys.stderr.getvalue()
    assert "50%" in sys.stderr.getvalue()
