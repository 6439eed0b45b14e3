"""A replay as a `Result`."""

from collections.abc import Sequence

import pandas as pd

from wcsim.message import Message
from wcsim.report.language import Language
from wcsim.report.replay.facts import NUMBERS, WHOLE_NUMBERS, numbers_of
from wcsim.report.replay.narration import Line
from wcsim.report.replay.summary import summary
from wcsim.result import Result, titled
from wcsim.runner.match import Match
from wcsim.runner.one_game.replay import Replay
from wcsim.version import __version__

_COLUMNS = ("round", "seat", "bot", "event", "field", "text", "cash", "army", "step", *NUMBERS)


def replay_result(
    match: Match, replay: Replay, lines: Sequence[Line], language: Language
) -> Result:
    """Only the columns `text` are in the language. Scripts read the others."""
    number, five = replay.outcome.number, summary(match.played, replay)
    events = _events(match, replay, lines)
    brief = pd.DataFrame({"topic": list(five), "text": list(map(language.worded, five.values()))})
    events.attrs["lines"] = "text"
    brief.attrs |= {"lines": "text", "is_opening": True}
    titled(events, "events", number=number, seed=match.seed)
    titled(brief, "game_summary", number=number)
    notes = list(match.scenario.notes)
    if missing := sum(turn.missing for turn in replay.turns):
        notes.append(Message("note.events_lost", count=missing))
    played = {"game": number, "games": 1, "turns": replay.outcome.turns, "seconds": replay.seconds}
    # A CSV holds the first table, so that is `events`.
    tables = {"events": events, "summary": brief}
    return Result({"version": __version__} | match.meta | played, tables, notes)


def _events(match: Match, replay: Replay, lines: Sequence[Line]) -> pd.DataFrame:
    """Seats count from 1."""
    rows, board = [], match.played.board
    for line in lines:
        row = numbers_of(line.run) if line.run else {}
        row |= {"round": line.round, "event": line.event, "text": line.text, "step": line.step}
        row["cash"], row["army"] = line.purse
        if line.seat is not None:
            row |= {"seat": line.seat + 1, "bot": replay.bots[line.seat].name}
        if "position" in row:
            row["field"] = board[row["position"]].name
        rows.append([row.get(name) for name in _COLUMNS])
    whole = dict.fromkeys(("seat", "cash", "army", *WHOLE_NUMBERS), "Int64")
    return pd.DataFrame(rows, columns=list(_COLUMNS)).astype(whole)
