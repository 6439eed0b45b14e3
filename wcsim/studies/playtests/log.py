"""Reads a playtest log: one row for each game at a real table."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from wcsim.errors import InputError
from wcsim.message import Message
from wcsim.scenario.files.formats.sheet import Row, SheetTable
from wcsim.scenario.files.formats.workbook import read_table_file
from wcsim.scenario.model.limits import MAX_AMOUNT, MAX_PLAYERS, MAX_ROUNDS, MIN_PLAYERS
from wcsim.scenario.text import cells, times
from wcsim.scenario.text.names import fold, quoted
from wcsim.scenario.text.problems import Problems, Warn, python_warning
from wcsim.scenario.text.ranges import find_range
from wcsim.studies.playtests import endings
from wcsim.studies.playtests.columns import LENGTHS, LOG, SEAT_SCORES, Noted
from wcsim.studies.playtests.evenings import evening_of
from wcsim.studies.playtests.log_rows import game_rows

_FILLER = re.compile(r"^(?:after|nach|in|about|around|approx\.?|ca\.?|circa|etwa|~|≈)(?![a-z]) ?")
_SEAT = re.compile(r"^(?:seat|sitz|platz|player|spieler|[ps](?=[0-9])) ?|\.? ?(?:players|spieler)$")
_UNKNOWN = {"?", "??", "???", "unknown", "unbekannt", "k.a.", "n.a.", "na", "nan", "null"}
_NONE = {"none", "keine", "kein", "keiner", "niemand", "nobody", "never", "nie"}
# Logging apps write it for what was not noted.
_ZERO = re.compile(r"0+(?:[.,:]0+)* ?(?:min\.?|h)?")
_IN_HOURS = re.compile(rf"\b{times.HOURS}(?!:m)", re.IGNORECASE)
_COUNTS = {
    Noted.ROUNDS: (1, 10 * MAX_ROUNDS),
    Noted.WARS: (0, 10 * MAX_ROUNDS),
    Noted.FIRST_OUT_ROUND: (1, 10 * MAX_ROUNDS),
    Noted.UNSOLD_CITIES: (0, MAX_AMOUNT),
}
# Minutes by which two notes of one time may differ.
_SLACK = 5
_LONGEST = 16 * 60


@dataclass(frozen=True)
class RealGame:
    """If it was broken off, the whole game would have had at least its minutes and rounds."""

    row: int  # as a spreadsheet numbers it
    players: int
    values: Mapping[Noted, float]  # of the cells that are filled
    is_broken_off: bool = False
    version: str = ""
    places: Mapping[str, str] = field(default_factory=dict, compare=False)  # by column
    evening: str = ""  # equal for the games of one; empty if it may be that of the row above

    @property
    def minutes(self) -> float | None:
        return self.values.get(Noted.MINUTES)

    @property
    def rounds(self) -> float | None:
        return self.values.get(Noted.ROUNDS)


def read_log(path: str | Path, warn: Warn = python_warning) -> list[RealGame]:
    """From a CSV file or a workbook. Raises InputError with all the problems found."""
    problems, games = Problems(warn), []
    with problems.at(str(path)):
        sheet = read_table_file(Path(path), LOG, problems)
        rows = game_rows(list(SheetTable(sheet, LOG, problems).rows()), problems)
        _check_ticks(rows, problems)
        games = [game for row in rows if (game := _RowReader(row, problems).game())]
        if not games and not problems.errors:
            cause = Message("cause.log.no_games")
            raise InputError.at(sheet.place, cause)
    problems.raise_errors()
    return games


def _check_ticks(rows: list[Row], problems: Problems) -> None:
    """Where finished games are ticked, an empty cell may be a no."""
    ticked = [row for row in rows if not cells.is_blank(row["finished"])]
    with suppress(ValueError):
        if ticked and all(cells.read_yes_no(row.text("finished")) for row in ticked):
            for row in rows:
                if cells.is_blank(row["finished"]) and "broken_off" not in row.cells:
                    cause = Message("cause.log.unmarked")
                    problems.error(row.place("finished"), cause)


class _RowReader:
    def __init__(self, row: Row, problems: Problems) -> None:
        self.row, self.problems = row, problems
        self.values: dict[Noted, float] = {}
        self.broken_by = ""  # the column that says so

    def game(self) -> RealGame | None:
        row, at, before = self.row, self.problems.at, len(self.problems.errors)
        players = 0
        with at(row.place("players")):
            players = self._players()
        self._read_times()
        for column in _COUNTS:
            with at(row.place(column)):
                self._read_count(column)
        with at(row.place(Noted.WINNER_SEAT)):
            self._read_winner(players)
        self._read_scores(players)
        self._read_ending()
        self._check_first_out()
        if len(self.problems.errors) > before:
            return None
        if not self.values:
            self.problems.doubt(row.place(), Message("cause.log.no_figures"))
            return None
        version = row.text("version") if self._is_filled("version") else ""
        places = {column: row.place(column) for column in ("", *row.cells)}
        game = RealGame(row.number, players, self.values, bool(self.broken_by), version, places)
        return replace(game, evening=evening_of(row.text("date"), row.text("start")))

    def _is_filled(self, column: str) -> bool:
        return not cells.is_blank(self.row[column]) and fold(self.row.text(column)) not in _UNKNOWN

    def _text(self, column: str) -> str:
        """The cell's figure. Words around it may say that the game was broken off."""
        if not self._is_filled(column):
            return ""
        text, marks = endings.BROKEN_OFF.subn("", self.row.text(column).lower())
        text = _FILLER.sub("", text.strip(" ,;:()-") if marks else text)
        bound = find_range(text)
        is_least = bound is not None and bool(bound.low) and not bound.high
        if marks or (is_least and column in (*LENGTHS, "end")):
            self.broken_by = self.broken_by or column
        elif is_least and not self.broken_by:
            raise ValueError(Message("cause.log.at_least"))
        return _FILLER.sub("", bound.low) if bound and is_least else text

    def _noted(self, column: str) -> str:
        """For a figure that cannot be 0."""
        text = self._text(column)
        return "" if _ZERO.fullmatch(text) else text

    def _players(self) -> int:
        text = _SEAT.sub("", self.row.text("players").lower())
        names = re.split(r" ?(?:[,;/+&]| and | und ) ?", text)
        are_names = all(name[:1].isalpha() and name not in cells.NUMBER_WORDS for name in names)
        is_list = are_names and len(names) > 1 and self._is_filled("players")
        if is_list and len(set(text) & set(",;/")) > 1:
            raise ValueError(Message("cause.log.teams"))
        count = len(names) if is_list else cells.read_whole(text)
        if not MIN_PLAYERS <= count <= MAX_PLAYERS:
            raise ValueError(
                Message("cause.log.players", least=MIN_PLAYERS, most=MAX_PLAYERS, count=count)
            )
        return count

    def _duration(self, column: str, text: str) -> float:
        header = self.row.table.label(column).partition("(")[2]
        minutes = times.read_duration(text, in_hours=bool(_IN_HOURS.search(header)))
        cause = ""
        if minutes > _LONGEST:
            cause = Message("cause.log.hours", hours=minutes / 60)
        elif minutes >= 60 * times.EARLIEST and re.fullmatch("[0-9]+:[0-9:]+", text):
            cause = Message("cause.log.clock")
        elif minutes < times.FEWEST_MINUTES and column == Noted.MINUTES:
            cause = Message("cause.log.too_short", minutes=minutes)
        if cause:
            raise ValueError(Message("cause.log.write_minutes", text=quoted(text), cause=cause))
        return minutes

    def _clock(self, column: str) -> float | None:
        with self.problems.at(self.row.place(column)):
            is_midnight = column == "end" and re.search("[0-9]T(?!00:00)", self.row.text("start"))
            if times.is_bare_date(self.row.text(column)) and not is_midnight:
                raise ValueError(Message("cause.log.date"))
            return times.read_clock(text) if (text := self._text(column)) else None
        return None

    def _read_times(self) -> None:
        row, values = self.row, self.values
        with self.problems.at(row.place(Noted.MINUTES)):
            if text := self._noted(Noted.MINUTES):
                values[Noted.MINUTES] = self._duration(Noted.MINUTES, text)
        start, end = self._clock("start"), self._clock("end")
        if not start and not end:
            start = None
        elif start is not None and end is not None:
            with self.problems.at(row.place("end")):
                self._compare_with_clock(self._span(start, end))
        elif Noted.MINUTES not in values:
            lacking = "end" if end is None else "start"
            if not self._is_filled(lacking):
                self.problems.doubt(row.place(lacking), Message("cause.log.no_minutes"))
        with self.problems.at(row.place(Noted.FIRST_OUT_AFTER)):
            if (text := self._noted(Noted.FIRST_OUT_AFTER)) and text not in _NONE:
                self._read_first_out_time(Noted.FIRST_OUT_AFTER, text, start)

    def _span(self, start: float, end: float) -> float:
        first, last = (times.day_of(self.row.text(column)) for column in ("start", "end"))
        if first and last and first != last and end > start:
            raise ValueError(Message("cause.log.over_a_day"))
        return times.between(start, end)

    def _compare_with_clock(self, span: float) -> None:
        place = self.row.place(Noted.MINUTES)
        if (minutes := self.values.get(Noted.MINUTES)) is None:
            with self.problems.at(self.row.place("breaks")):
                text = "" if self._noted("breaks") in _NONE else self._noted("breaks")
                breaks = times.read_minutes(text) if text else 0
                if breaks >= span:
                    raise ValueError(Message("cause.log.long_breaks", span=span))
                self.values[Noted.MINUTES] = span - breaks
            return
        both = Message("cause.log.disagree", minutes=minutes, span=span)
        if minutes > span + _SLACK:
            self.problems.error(place, Message("cause.log.correct_one", both=both))
        elif minutes < span / 2:
            self.problems.doubt(place, Message("cause.log.rest_is_breaks", both=both))

    def _read_first_out_time(self, column: str, text: str, start: float | None) -> None:
        """20:45 is a time of day if it falls within the game, and else a length of time."""
        if start is not None and re.search(":|uhr", text):
            after = (times.read_clock(text) - start) % times.DAY
            if 0 < after <= self.values.get(Noted.MINUTES, times.DAY / 4):
                self.values[Noted.FIRST_OUT_AFTER] = after
                return
        self.values[Noted.FIRST_OUT_AFTER] = self._duration(column, text)

    def _read_count(self, column: Noted) -> None:
        least, most = _COUNTS[column]
        is_none = fold(self.row.text(column)) in _NONE
        text = "0" if is_none else cells.without_rounds(self._text(column))
        if not text or (least and _ZERO.fullmatch(text)):
            return
        if column == Noted.FIRST_OUT_ROUND and re.search(r"[0-9](?::| ?(?:h|min|std|uhr))", text):
            self._read_first_out_time(column, text, self._clock("start"))
            return
        if re.fullmatch("[0-9]+[.,](?!000)[0-9]{3}", text):  # a mean, rather than thousands
            raise cells.refused(text, Message("cause.fraction"))
        count = cells.read_whole(text)
        if not least <= count <= most:
            raise ValueError(Message("cause.log.bounds", least=least, most=most, count=count))
        self.values[column] = count

    def _read_winner(self, players: int) -> None:
        text = _SEAT.sub("", self._noted(Noted.WINNER_SEAT)).rstrip(".")
        if text[:1].isalpha() and text not in _NONE and text not in cells.NUMBER_WORDS:
            cause = Message("cause.log.not_a_seat")
            self.problems.doubt(self.row.place(Noted.WINNER_SEAT), cause)
        elif text and text not in _NONE:
            seat = self.values[Noted.WINNER_SEAT] = cells.read_whole(text)
            if players and not 1 <= seat <= players:
                raise ValueError(Message("cause.log.no_seat", seat=seat, players=players))

    def _read_scores(self, players: int) -> None:
        scores: list[int] = []
        with self.problems.at(self.row.place(Noted.SCORES)):
            entries = _score_entries(self._text(Noted.SCORES))
            scores = [cells.read_whole(x, money=True) for x in entries if not cells.is_blank(x)]
            if len(scores) > players > 0:
                raise ValueError(Message("cause.log.scores", count=len(scores), players=players))
        for seat, column in enumerate(SEAT_SCORES, 1):
            with self.problems.at(self.row.place(column)):
                if text := self._text(column):
                    scores.append(cells.read_whole(text, money=True))
                    if seat > players > 0 and scores[-1]:
                        raise ValueError(Message("cause.log.no_seat", seat=seat, players=players))
        if any(scores):
            self.values[Noted.SCORES] = max(scores)

    def _read_ending(self) -> None:
        row, said = self.row, {}
        for column, yes_means in ("broken_off", True), ("finished", False):
            with self.problems.at(row.place(column)):
                if self._is_filled(column):
                    said[column] = endings.read_broken_off(row.text(column), yes_means=yes_means)
        if endings.surely_says_broken_off(row.text("note")):
            said["note"] = True
        self.broken_by = self.broken_by or next((x for x in said if said[x]), "")
        for column in (each for each in said if self.broken_by and not said[each]):
            cause = Message("cause.log.finished_but", column=row.table.label(self.broken_by))
            self.problems.error(row.place(column), Message("cause.log.broken_off", cause=cause))
        if not said and not self.broken_by:
            remarks = {row.place(name): row.text(name) for name in ("note", "game")} | row.unread
            for place, text in remarks.items():
                with self.problems.at(place):
                    endings.refuse_unclear(text)

    def _check_first_out(self) -> None:
        for when, length in zip(
            (Noted.FIRST_OUT_AFTER, Noted.FIRST_OUT_ROUND), LENGTHS, strict=True
        ):
            if self.values.get(when, 0) > self.values.get(length, float("inf")):
                column = when if when in self.row.cells else Noted.FIRST_OUT_ROUND
                cause = Message("cause.log.after_the_end", length=self.values[length], unit=length)
                self.problems.error(self.row.place(column), cause)


def _score_entries(text: str) -> list[cells.Cell]:
    """A lone 2,780 is one score, but 980,640 and 1,200,640 could be parted in two ways."""
    if re.fullmatch(r"(?:[0-9][, ]|[0-9]{1,2}\.)[0-9]{3} ?b?", text):
        return [text]
    is_parted = re.search("[;/|]|, ", text)
    if not is_parted and re.search(
        r"^[0-9]+[., ][0-9]{3} ?b?$|(?<![0-9.])[1-9][, ][0-9]{3}\b", text
    ):
        raise cells.refused(text, Message("cause.log.one_or_several"))
    return cells.split_list(text)
