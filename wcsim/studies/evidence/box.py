"""What the box must hold: the most cash and Corpz in play, and banknotes for that cash."""

import math
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import pandas as pd

from wcsim.analysis.wealth import BOX_LEVEL, pieces_table
from wcsim.message import Message
from wcsim.result import titled
from wcsim.runner.match import Match
from wcsim.runner.runner import Runner
from wcsim.scenario.model.news import Effect, Thing
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.text.catalog import SETTINGS
from wcsim.studies.core.panel import panel_of, table_of
from wcsim.studies.core.playing import ByTable, play
from wcsim.studies.evidence.details import table_from

DEFAULT_GAMES = 20_000
# So that a few games lie beyond the 99th percentile.
FEWEST_FOR_BOX = 500
# Assumed, since the rulebook shows no banknote. Larger ones go on in steps of 5 and 2.
_SMALL_NOTES = (1, 5, 10, 20, 50, 100)
# Assumed too: the small notes come twice over, so that not every payment needs change.
SPARE = 2
_MOST_LARGEST = 40


def play_for_box(runner: Runner, match: Match, games: int) -> ByTable:
    """Every table of the brief, with the games that a report gives it, so that the two agree."""
    runner.stage, own, panel = Message("stage.tables"), table_of(match), panel_of(match)
    others = [each for each in panel if each != own]
    played = play(runner, [match], [own], games)[0]
    played |= play(runner, [match], others, max(round(games / 2), 1))[0]
    return {each: played[each] for each in panel if each in played}


def pieces_by_table(played: ByTable) -> pd.DataFrame:
    """The most that is in play at once, at each of these tables."""
    frames = [
        table_from(each, pieces_table).assign(players=at.players, bot=at.bots)
        for at, each in played.items()
    ]
    table = pd.concat(frames).sort_values(["piece", "players"], kind="stable", ignore_index=True)
    table.loc[table["games"] < FEWEST_FOR_BOX, ["p99", "p99_low", "p99_high"]] = np.nan
    return table.round()


def needed_table(played: ByTable) -> pd.DataFrame:
    """Enough for 99 games in 100 at every table: the highest end of any interval."""
    pieces = pieces_by_table(played).rename(columns={"p99_high": "needed"})
    # One table that cannot tell leaves the answer open.
    most = pieces.sort_values("needed", kind="stable").drop_duplicates(
        ["piece", "players"], keep="last"
    )
    table = most.sort_index()[["piece", "players", "needed", "bot"]].reset_index(drop=True)
    return titled(table.astype({"needed": "Int64"}), "box")


def is_cut_off(played: ByTable) -> bool:
    """Whether so many games reach the round cap that longer ones could need more."""
    return any(each.basics.finished < BOX_LEVEL for each in played.values())


def _amounts(scenario: Scenario) -> Iterator[int]:
    """All sums that the cards and rules name."""
    for version in scenario, *map(scenario.for_players, scenario.players):
        for setting in SETTINGS.values():
            if setting.type.is_money and setting.section not in ("score", "block_party"):
                yield from np.ravel(setting.value_in(version)).tolist()
    for field in scenario.properties:
        yield from (field.price, field.mortgage_sum, *field.fees)
    for step in scenario.all_steps:
        if step.effect == Effect.PAY or (step.effect, step.thing) == (Effect.CHANGE, Thing.MONEY):
            yield step.amount


def denominations(scenario: Scenario, cash: int) -> list[int]:
    """From the largest note that pays every printed sum, to one of which a few dozen do."""
    step, notes = math.gcd(*_amounts(scenario)), list(_SMALL_NOTES)
    while notes[-1] * _MOST_LARGEST < cash:
        notes.append(notes[-1] * (5 if str(notes[-1]).startswith("1") else 2))
    # 20 is no start, since 50 cannot be changed into it.
    smallest = max(note for note in _SMALL_NOTES if note != 20 and step % note == 0)
    return [note for note in notes if note >= smallest]


def banknotes(notes: list[int], cash: int, players: int) -> dict[int, int]:
    """However the cash is spread, each player can hold their share in the fewest notes.

    The bank gets one more set of the smaller ones, to give change.
    """
    counts = {
        note: (math.ceil(larger / note) - 1) * (players + 1) * SPARE
        for note, larger in pairwise(notes)
    }
    return counts | {notes[-1]: math.ceil(cash / notes[-1])}


def banknotes_table(scenario: Scenario, needed: pd.DataFrame) -> pd.DataFrame:
    """For each player count whose cash is known. `needed` is a `needed_table`."""
    cash = needed[needed["piece"] == "cash"].dropna().set_index("players")["needed"].to_dict()
    notes = denominations(scenario, max(cash.values(), default=0))
    rows = [
        (note, players, count)
        for players, amount in cash.items()
        for note, count in banknotes(notes, amount, int(str(players))).items()
    ]
    table = pd.DataFrame(sorted(rows), columns=["banknote", "players", "needed"])
    table.attrs["pivot"] = (("banknote",), "players", "needed")
    return titled(table, "banknotes")
