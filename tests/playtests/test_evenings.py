from datetime import datetime

import openpyxl
import pytest

from wcsim.studies.playtests.evenings import evening_of
from wcsim.studies.playtests.log import read_log


@pytest.mark.parametrize(
    ("day", "start"),
    [
        *((day, "") for day in ("03.10.2026", "3.10.26", "3.10.", "Sa, 3. 10. 2026", "3/10/2026")),
        *((day, "") for day in ("2026-10-03", "2026-10-03T00:00:00", "2026-10-03 21:15", "46298")),
        ("3.10.2026", "19:30"),
        ("3.10.2026", "2:30 pm"),
        ("", "03.10.2026 19:30"),
        ("", "2026-10-03T19:30:00"),
    ],
)
def test_one_day_however_it_is_written(day, start):
    assert evening_of(day, start) == evening_of("3.10.2026", "") != evening_of("10.3.2026", "")


def test_a_day_in_words_is_known_again():
    assert (
        evening_of("3. Okt 19:30", "") == evening_of("3 Okt 21:00", "") != evening_of("4 Okt", "")
    )


@pytest.mark.parametrize(
    ("day", "start"),
    [("", "19.30"), ("dito", ""), ("Samstag", ""), ("0", ""), ("4.10.2026", "0:30")],
)
def test_what_may_be_the_evening_above(day, start):
    assert evening_of(day, start) == ""


def test_a_workbooks_dates_reach_the_games(tmp_path):
    book = openpyxl.Workbook()
    days = [datetime(2026, 10, 3), "03.10.2026", None, datetime(2026, 10, 10, 20, 15)]
    for row in ["Datum", "Spieler", "Minuten"], *([day, 4, 90] for day in days):
        book.active.append(row)
    book.save(tmp_path / "log.xlsx")
    first, second, undated, other = (each.evening for each in read_log(tmp_path / "log.xlsx"))
    assert first == second != other != undated == ""
