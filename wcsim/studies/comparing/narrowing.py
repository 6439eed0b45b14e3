"""A comparison that can be watched: it shows its figures each time that its games have doubled.

Whoever judges growing data again and again will in the end see a difference that is not there.
So the looks are fixed in advance, and the early ones share a tenth of the usual chance of error.
The last look is `compare` itself. The other kinds of bot follow, the experts last.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import pandas as pd

from wcsim.analysis.breakdowns import alarms
from wcsim.analysis.house_rules import never_fired
from wcsim.analysis.outcomes import over_by_minute
from wcsim.runner.match import Match
from wcsim.runner.runner import Runner
from wcsim.studies.comparing.differences import cut_off_notes, differences_table
from wcsim.studies.core.effects import Tried
from wcsim.studies.core.judging import Assessment, assess
from wcsim.studies.core.panel import Table, own_tables, panel_of, quick_tables
from wcsim.studies.core.playing import BY_EXPERTS, Played, asked_for, play

FEWEST_EARLY_GAMES = 200
# All early looks together may err a tenth as often as the last.
EARLY_CAUTION = 10
_CURVE_POINTS = 121


class Step(NamedTuple):
    games: int
    caution: int  # a verdict's chance of error is divided by this
    is_last: bool = False


def schedule(games: int, tables: int = 1) -> list[Step]:
    """It depends on nothing that the games show. `tables`: the player counts that are judged."""
    halved = (games >> times for times in range(games.bit_length(), 0, -1))
    early = [each for each in halved if each >= FEWEST_EARLY_GAMES]
    caution = tables * EARLY_CAUTION * len(early)
    return [*(Step(each, caution) for each in early), Step(games, tables, is_last=True)]


class AtTable(NamedTuple):
    """A look at one table. The curves are A's and B's."""

    differences: pd.DataFrame
    curves: tuple[pd.DataFrame, pd.DataFrame]
    notes: list[str]


@dataclass(frozen=True)
class Look:
    games: int  # of each scenario and table
    planned: int
    players: int  # the count to show first
    tables: dict[int, AtTable]  # the match's own bots, by player count
    others: dict[Table, AtTable]  # the brief's other tables, as far as they have been played
    judged: Assessment  # of B

    @property
    def is_last(self) -> bool:
        """The figures in `tables` stay as they are."""
        return self.games == self.planned

    @property
    def is_complete(self) -> bool:
        return self.is_last and not self.judged.unplayed


def _at_table(old: Played, new: Played, judged: Assessment, step: Step) -> AtTable:
    table = differences_table(old, new, judged.only([new.table]), step.caution)
    notes = alarms(new.match, new.basics)
    if step.is_last:
        notes += [*never_fired(new.match.scenario, new.basics), *cut_off_notes(table)]
    before, after = (over_by_minute(each.run, _CURVE_POINTS) for each in (old, new))
    return AtTable(table, (before, after), notes)


def narrow(
    runner: Runner, a: Match, b: Match, games: int, *, experts: bool = True
) -> Iterator[Look]:
    """B against A at every table of the brief; without `experts`, at the quick ones."""
    own, quick, asked = own_tables(b), quick_tables(b), asked_for(b.scenario)
    steps = schedule(games, len(own))
    for step in steps:
        # What the experts judge would keep the figures waiting for their practice.
        also = set(asked) - set(BY_EXPERTS) if step.is_last else set()
        tried = Tried(*play(runner, [a, b], own, step.games, also))
        judged = assess(b, tried.after.values(), 1 if step.is_last else step.caution)
        tables = {x.players: _at_table(tried.before[x], tried.after[x], judged, step) for x in own}
        look = Look(step.games, games, b.players, tables, {}, judged)
        yield look
    later = [
        [x for x in quick if x not in own],
        *([x] for x in panel_of(b) if experts and x not in quick),
    ]
    later += [quick] if experts and set(asked) & set(BY_EXPERTS) else []
    for panel in filter(None, later):
        is_judged = experts and (panel is quick or panel[0] not in quick)
        tried |= Tried(*play(runner, [a, b], panel, games, asked if is_judged else also))
        judged = assess(b, tried.after.values())
        new = {x: _at_table(tried.before[x], tried.after[x], judged, steps[-1]) for x in panel}
        tables = look.tables | {x.players: each for x, each in new.items() if x in own}
        others = look.others | {x: each for x, each in new.items() if x not in own}
        look = replace(look, tables=tables, others=others, judged=judged)
        yield look
