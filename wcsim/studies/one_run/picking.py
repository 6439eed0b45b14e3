"""Finds a typical or telling game among the first so many of a match."""

from enum import StrEnum
from typing import NamedTuple

import pandas as pd

from wcsim.errors import InputError
from wcsim.message import Message, joined
from wcsim.option_names import option_name
from wcsim.runner.match import Match
from wcsim.runner.runner import Runner

MOST_GAMES = 1_000_000
_USUAL_GAMES, _SLOW_GAMES = 1000, 100


class Pick(StrEnum):
    TYPICAL = "typical"
    LONGEST = "longest"
    SHORTEST = "shortest"
    COMEBACK = "comeback"


class Picked(NamedTuple):
    pick: Pick
    number: int
    games: int
    reason: str


def read_pick(word: str) -> Pick:
    if word.lower() not in tuple(Pick):
        cause = f"there is no pick {word!r}; choose one of {', '.join(Pick)}"
        raise InputError.at(option_name("pick"), cause)
    return Pick(word.lower())


def games_to_pick_from(match: Match, games: int | None) -> int:
    if games is None:
        return _SLOW_GAMES if any(bot.is_slow for bot in match.bots) else _USUAL_GAMES
    if not 1 <= games <= MOST_GAMES:
        raise InputError.at(option_name("games"), f"must be from 1 to {MOST_GAMES:,}, not {games}")
    return games


def pick_game(runner: Runner, match: Match, pick: Pick, games: int) -> Picked:
    """Of equally good games, the one with the lowest number."""
    (notes,) = runner.note_each([match.but(judge=None)], range(1, games + 1))
    columns = "is_finished", "rounds", "turns", "wars", "lead_changes", "winners_low"
    played = pd.DataFrame({name: notes[name] for name in columns})
    if pick is Pick.TYPICAL:
        order = _distances_from_middle(played)
    elif pick is Pick.COMEBACK:
        order = pd.DataFrame({"cut": ~played["is_finished"], "low": played["winners_low"]})
    else:
        order = played[["rounds", "turns"]] * (-1 if pick is Pick.LONGEST else 1)
    index = int(order.sort_values(list(order.columns), kind="stable").index[0])
    is_none = pick is Pick.COMEBACK and notes["winners_low"][index] >= 1
    reasons = [Message(f"pick.{'no_comeback' if is_none else pick}", number=index + 1, games=games)]
    if cut := int((~played["is_finished"]).sum()):
        reasons.append(Message("pick.unfinished", count=cut))
    return Picked(pick, index + 1, games, joined(reasons))


def _distances_from_middle(played: pd.DataFrame) -> pd.DataFrame:
    """First from the median length, then from the middle rank in turns, wars and lead changes."""
    rounds = played["rounds"] - played["rounds"].quantile(0.5, interpolation="lower")
    ranks = played[["turns", "wars", "lead_changes"]].rank() - (len(played) + 1) / 2
    return pd.DataFrame({"rounds": rounds.abs(), "ranks": ranks.abs().sum(axis="columns")})
