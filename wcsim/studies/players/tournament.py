"""Who beats whom."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations, permutations
from math import comb

import numpy as np
import pandas as pd

from wcsim.analysis.breakdowns import alarms_of
from wcsim.analysis.cutoff import by_winner
from wcsim.analysis.measure import Measure
from wcsim.analysis.outcomes import slot_wins, slots_by_bot
from wcsim.bots.profiles import STYLES, shipped_style
from wcsim.bots.spec import Bot
from wcsim.engine.state.choices import Mechanic
from wcsim.errors import InputError
from wcsim.message import Judgement, Message
from wcsim.option_names import option_name
from wcsim.result import Result, titled
from wcsim.runner.match import Match
from wcsim.runner.runner import Runner
from wcsim.stats.estimates import Array, Interval, Sample, mean, ratio, share

DEFAULT_GAMES = 2_000
_MOST_MIXED_TABLES = 20

_BUYING = [Mechanic.CITIES, Mechanic.OCEANS, Mechanic.INFLUENCES]
_HABITS = {
    "wars": [Mechanic.WAR],
    "purchases": _BUYING,
    "trades": [Mechanic.TRADING],
    "cards_played": [Mechanic.LEADER_CARDS, Mechanic.GENERAL_CARDS],
    "air_actions": [Mechanic.AIRLIFTS, Mechanic.AIR_STRIKES],
    "cash_bonuses": [Mechanic.BONUS_CASH],
}


class DuelVerdict(Judgement):
    """A lone challenger's wins against a fair share."""

    AHEAD = "ahead"
    BEHIND = "behind"
    UNCLEAR = "cannot tell"


@dataclass
class MixedPlay:
    """Sums over all the mixed tables, by block and bot."""

    names: list[str]
    players: int
    seats: Array
    wins: Array
    chances: Array
    uses: Array
    unfinished: float = 0  # the share of the games
    games: int = 0  # as `play_styles` was asked for

    def dominance(self) -> Measure:
        """The best bot's win rate above a fair share. The interval allows for picking the best."""
        rates, fair = ratio(self.wins, self.seats), 1 / self.players
        _, low, high = share(self.wins, self.seats, len(self.names))
        best = Sample(rates.value.max(), rates.replicates.max(axis=1))
        measured = Measure(best, Interval(best.value, max(low.max(), fair), high.max()))
        return by_winner(measured.rescaled(1, -fair), self.unfinished)

    def ratings(self) -> pd.DataFrame:
        table = {"bot": self.names, **share(self.wins, self.seats).columns("win_rate")}
        frame = pd.DataFrame(table | {"seats_played": self.seats.sum(axis=0)})
        frame = frame.sort_values("win_rate", ascending=False, kind="stable", ignore_index=True)
        return titled(frame, "ratings", shares=("win_rate",), fair=1 / self.players)

    def habits(self) -> pd.DataFrame:
        table: dict[str, object] = {"bot": self.names}
        for habit, mechanics in _HABITS.items():
            table |= mean(self.uses[:, :, mechanics].sum(axis=2), self.seats).columns(habit)
        offers, bought = (each[:, :, _BUYING].sum(axis=2) for each in (self.chances, self.uses))
        table |= share(offers - bought, offers).columns("declined")
        return titled(pd.DataFrame(table), "bot_habits", shares=("declined",))


def mixed_tables(bots: Sequence[Bot], players: int) -> list[tuple[Bot, ...]]:
    """Line-ups in which every bot fills equally many seats."""
    count = len(bots)
    if 0 < comb(count, players) <= _MOST_MIXED_TABLES:
        return list(combinations(bots, players))
    return [
        tuple(bots[(first + seat) % count] for seat in range(players)) for first in range(count)
    ]


def play_mixed(runner: Runner, match: Match, bots: Sequence[Bot], games: int) -> MixedPlay:
    names, totals = [bot.name for bot in bots], None
    matches = [match.but(bots=table) for table in mixed_tables(bots, match.players)]
    for played in runner.play_each(matches, games):
        run = played.grouped(by_expert=any(bot.learns for bot in bots))
        if totals is None:
            shape = len(run.blocks), len(bots)
            chances, uses = np.zeros((2, *shape, len(Mechanic)), np.int64)
            totals = MixedPlay(
                names, match.players, np.zeros(shape, np.int64), np.zeros(shape), chances, uses
            )
        totals.unfinished += run.unfinished_share / len(matches)
        for name, slots in slots_by_bot(run).items():
            index = names.index(name)
            totals.seats[:, index] += run.blocks["games"] * len(slots)
            totals.wins[:, index] += slot_wins(run, slots)
            totals.chances[:, index] += run.blocks["chances"][:, slots].sum(axis=1)
            totals.uses[:, index] += run.blocks["uses"][:, slots].sum(axis=1)
    assert totals is not None
    return totals


def play_styles(runner: Runner, match: Match, games: int) -> MixedPlay:
    """The shipped styles, over about this many games in all."""
    styles = [shipped_style(name) for name in STYLES]
    per_table = max(games // len(mixed_tables(styles, match.players)), 1)
    return replace(play_mixed(runner, match.but(judge=None), styles, per_table), games=games)


def tournament(runner: Runner, match: Match, bots: Sequence[Bot], games: int) -> Result:
    """`games` at each table, on the same seeds."""
    bots = list({bot.name: bot for bot in bots}.values())
    if len(bots) < 2:
        raise InputError.at(option_name("bots"), "a tournament needs at least two different bots")
    pairs, fair = list(permutations(bots, 2)), 1 / match.players
    runner.expect(games * (len(pairs) + len(mixed_tables(bots, match.players))))
    mixed = play_mixed(runner, match, bots, games)
    duels = [match.but(bots=(lone, *[other] * (match.players - 1))) for lone, other in pairs]
    rows = []
    for (lone, other), run in zip(pairs, runner.play_each(duels, games), strict=True):
        wins = slot_wins(run, [0]), run.blocks["games"]
        verdict = _verdict(share(*wins, len(pairs)), fair)
        row = {"challenger": lone.name, "table": other.name, **share(*wins).columns("win_rate")}
        rows.append(row | {"verdict": verdict.value, "games": games})
    matrix = titled(pd.DataFrame(rows), "challengers", shares=("win_rate",), fair=fair)
    matrix.attrs["pivot"] = (("challenger",), "table", "win_rate")
    dominant = _dominant(matrix)
    meta = runner.meta(match) | {"bots": mixed.names, "dominant": dominant}
    tables = {"ratings": mixed.ratings(), "matrix": matrix, "habits": mixed.habits()}
    notes = [*alarms_of(runner, match), _conclusion(dominant, matrix), *match.scenario.notes]
    return Result(meta, tables, notes)


def _verdict(wins: Interval, fair: float) -> DuelVerdict:
    if wins.low > fair:
        return DuelVerdict.AHEAD
    return DuelVerdict.BEHIND if wins.high < fair else DuelVerdict.UNCLEAR


def _dominant(matrix: pd.DataFrame) -> str | None:
    """A bot that is ahead against every other table, and at whose table all others are behind."""
    for name in matrix["challenger"].unique():
        attacks, defences = (
            matrix["verdict"][matrix[side] == name] for side in ("challenger", "table")
        )
        if (attacks == DuelVerdict.AHEAD).all() and (defences == DuelVerdict.BEHIND).all():
            return str(name)
    return None


def _conclusion(dominant: str | None, matrix: pd.DataFrame) -> str:
    if dominant:
        return Message("note.dominance.one", bot=dominant)
    if set(matrix["table"][matrix["verdict"] == DuelVerdict.AHEAD]) == set(matrix["table"]):
        return Message("note.dominance.none")
    return Message("note.dominance.unclear")
