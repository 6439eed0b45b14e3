"""The columns of a playtest log, and the empty log that `init` adds."""

import re
from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path

from wcsim.files import replace_files
from wcsim.scenario.files.formats.csv_file import Dialect, csv_bytes
from wcsim.scenario.files.formats.layout import Column, Layout
from wcsim.scenario.files.locate import file_in
from wcsim.scenario.model.limits import MAX_PLAYERS
from wcsim.scenario.text.cells import Cell, text_of
from wcsim.scenario.text.times import HOURS, MINUTES
from wcsim.studies.playtests.endings import column_for
from wcsim.studies.playtests.log_rows import is_our_title


class Noted(StrEnum):
    """What a log can say of a game, by the name of its column."""

    MINUTES = "minutes"
    ROUNDS = "rounds"
    WARS = "wars"
    WINNER_SEAT = "winner_seat"
    FIRST_OUT_ROUND = "first_out_round"
    FIRST_OUT_AFTER = "first_out_after"  # minutes
    UNSOLD_CITIES = "unsold_cities"
    SCORES = "scores"  # the highest of them


LENGTHS = (Noted.MINUTES, Noted.ROUNDS)
SEAT_SCORES = [f"score_{seat + 1}" for seat in range(MAX_PLAYERS)]
_IN_ROUNDS: dict[str, str] = {
    Noted.MINUTES: Noted.ROUNDS,
    Noted.FIRST_OUT_AFTER: Noted.FIRST_OUT_ROUND,
}
_TIMES = (*_IN_ROUNDS, *_IN_ROUNDS.values())
_SCORE_WORDS = ("scores", "final score", "portfolio", "points", "Punkte", "Endstand", "Wertung")
_FIRST_OUT = (
    *("first out", "first player out", "first elimination", "first bankruptcy", "Erster raus"),
    *("erster Spieler raus", "erstes Aus", "erstes Ausscheiden", "Erster ausgeschieden"),
    *("erste Pleite", "erster Bankrott"),
)


def _first_out(*endings: str) -> str:
    return ", ".join(f"{words} {ending}".strip() for words in _FIRST_OUT for ending in endings)


def _by_unit(header: Sequence[str], known: dict[int, str]) -> dict[int, str]:
    """Headers are looked up without their brackets, but 'length (rounds)' is not in minutes."""
    found = dict(known)
    for index, name in known.items():
        unit = re.sub(r"^[^(\[]*", "", header[index]).lower()
        if re.search(r"\b(?:turns?|züge|zug|seat|sitz)\b", unit) and name in _TIMES:
            del found[index]
        elif re.search(r"\b(?:rounds?|runden?)\b", unit):
            found[index] = _IN_ROUNDS.get(name, name)
        elif re.search(rf"\b(?:{MINUTES}|{HOURS}|time|zeit|uhrzeit)", unit):
            found[index] = Noted.FIRST_OUT_AFTER if name == Noted.FIRST_OUT_ROUND else name
    return found


def _columns(
    header: Sequence[str], known: dict[int, str], rows: Sequence[list[Cell]]
) -> dict[int, str]:
    """Beside the known ones: a denial such as 'incomplete', and whatever holds games' titles."""
    found = _by_unit(header, known)
    for index in (each for each in range(len(header)) if each not in known):
        texts = (text_of(row[index]) for row in rows if index < len(row))
        if name := column_for(header[index]):
            found[index] = name
        elif "title" not in found.values() and any(len(x) < 30 and is_our_title(x) for x in texts):
            found[index] = "title"
    return found


_USUAL = [
    Column("date", "Games of one evening share a pace", "day, Datum, Tag"),
    Column(
        "players",
        "How many played. One row a game; any other cell may stay empty",
        "player count, number of players, Spieler, Spielerzahl, Spieleranzahl, Anzahl Spieler, "
        "Anzahl der Spieler, Mitspieler, Personen, Spieler:innen, Spieler*innen, Spielende",
        required=True,
    ),
    Column(
        Noted.MINUTES,
        "Without setup and breaks: 95, 1:35 or 1h35",
        "min, mins, duration, length, time, playing time, play time, hours, duration in minutes, "
        "duration min, Minuten, Dauer, Spieldauer, Spielzeit, Zeit, Länge, Stunden, Std, "
        "Dauer in Minuten, Dauer in min, Dauer min, Dauer in Stunden, Spielzeit in Minuten",
    ),
    Column("start", "Or the clock: 19:30", "started, start time, from, Beginn, Anfang, von"),
    Column("end", "21:05", "ended, end time, until, to, Ende, Schluss, bis"),
    Column(
        Noted.ROUNDS,
        "In a round, everybody has one turn. Count the last one too",
        "round, rounds played, number of rounds, Runden, Runde, Rundenzahl, Anzahl Runden",
    ),
    Column(
        Noted.WARS,
        "However many attacks each had",
        "number of wars, Kriege, Anzahl Kriege, Kämpfe",
    ),
    Column(
        Noted.WINNER_SEAT,
        "Seat 1 moved first",
        "winner, winner's seat, winning seat, seat of the winner, Sieger, Gewinner, Siegersitz, "
        "Sitz des Siegers, Sitzplatz des Siegers, Platz des Siegers, Sieger Sitz, Siegerplatz",
    ),
    Column(
        Noted.FIRST_OUT_ROUND,
        "The round in which the first player went out",
        _first_out("", "round", "in round", "Runde", "in Runde"),
    ),
    Column(
        Noted.FIRST_OUT_AFTER,
        "Or after how many minutes",
        _first_out("after", "at", "min", "minute", "minutes", "nach", "um", "nach Minuten"),
    ),
    Column(
        Noted.UNSOLD_CITIES,
        "Cities that never had an owner",
        "unsold, cities unsold, cities left unsold, cities unbought, unbought cities, "
        "unverkaufte Städte, Städte unverkauft, unverkauft, nie gekaufte Städte, freie Städte",
    ),
    Column(
        Noted.SCORES,
        "The portfolios at the end, or the highest alone: 2780 / 1640 / 0",
        ", ".join([*_SCORE_WORDS[1:], "final scores", "score", "portfolios", "Endstände"]),
    ),
    Column(
        "broken_off",
        "yes if you stopped before the end",
        "abandoned, aborted, unfinished, incomplete, not finished, not completed, stopped early, "
        "abgebrochen, Abbruch, unvollständig, unvollendet, nicht beendet",
        choices=("yes", "no"),
    ),
    Column(
        "version",
        "Empty for this folder's scenario. Or a shipped name, or a file beside this one",
        "scenario, version played, edition, Szenario, Fassung, Variante, Spielversion",
    ),
    Column("note", "For your own use", "notes, comment, comments, Notiz, Notizen, Bemerkung"),
]
LOG = Layout(
    "playtests",
    [
        *_USUAL,
        Column("game", "Its number", "no, nr, number, #, Partie, Spiel, Nummer"),
        Column("title", "Of the game, in a log of several", "game name, Titel, Spielname"),
        Column("breaks", "Between start and end", "break, Pause, Pausen"),
        Column("finished", "no if broken off", "completed, beendet, zu Ende gespielt, fertig"),
        *(
            Column(name, "That seat's portfolio", ", ".join(f"{x} {seat}" for x in _SCORE_WORDS))
            for seat, name in enumerate(SEAT_SCORES, 1)
        ),
    ],
    "playtest, log, games, Testspiele, Testpartien, Partien, Spiele, Protokoll",
    _columns,
)
_FILES = ("playtests.csv", "playtests.xlsx")


def find_log(folder: Path) -> Path | None:
    found = (file_in(folder, name) for name in _FILES if folder.is_dir())
    return next(filter(None, found), None)


def add_empty_log(folder: Path, dialect: Dialect | None) -> None:
    """As a workbook if there is no dialect. A log that is there stays, whatever it holds."""
    if find_log(folder):
        return
    if dialect is None:
        from wcsim.scenario.files.workbook_bytes import empty_workbook_bytes

        contents = {_FILES[1]: empty_workbook_bytes(Layout(LOG.name, _USUAL))}
    else:
        contents = {_FILES[0]: csv_bytes([[column.name for column in _USUAL]], dialect)}
    replace_files(folder, contents)
