"""Finds good editions with few games.

Each generation adds, swaps or drops a lever of a good edition. A forecast then sets the numbers,
and picks those that are worth playing. Two levers often work where neither does alone.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import combinations_with_replacement

import numpy as np

from wcsim.analysis.metrics import FEWEST_GAMES
from wcsim.bots.spec import DEFAULT_BOT
from wcsim.runner.match import Match, fresh_seed
from wcsim.runner.runner import Runner
from wcsim.scenario.model.targets import Metric
from wcsim.stats.estimates import Array
from wcsim.studies.core.contrast import contrast
from wcsim.studies.core.keeping import lost, neglect
from wcsim.studies.core.panel import Table
from wcsim.studies.core.playing import ByTable, Lent, on_stream, play
from wcsim.studies.core.racing import Loss, race
from wcsim.studies.core.shortfall import METRICS, Goals, figures_of
from wcsim.studies.design.forecast import Forecast
from wcsim.studies.design.lever import STRONG, Lever
from wcsim.studies.design.space import RULE, Levels, Space

# At full effort: the games at each table for a first look, and for the finalists.
_GLANCE, _CLOSE_LOOK, _FEWEST = 122, 750, 10
# In a generation, so many editions are thought up, and so many are played: some by lot.
_THOUGHT_UP, _PLAYED, _BY_LOT = 20, 7, 3
_PARENTS, _FINALISTS, _OF_A_KIND = 8, 6, 3
# A lever that is not strong stays only if it stands out among so many.
_SUSPECTS = 20
# Experts who are lent have not practised what they play.
_LENT_DOUBT = 0.1
# Changing the game for a player count means that its experts must learn again.
_RELEARNING = 0.06
# The same rules give the same experts, who would break them again.
_FAILED_BEFORE = 1.0
# New numbers on the cities can leave some without buyers. One in thirty weighs as five rules.
_NEGLECT = 150 * RULE
# On the scale of `Goals.miss`: no more than the luck of a close look.
NO_MISS = RULE


@cache
def _monotone(levels: int, counts: int) -> Array:
    """Every way to give each player count one of so many levels, rising or falling."""
    rising = np.array(list(combinations_with_replacement(range(levels), counts)))
    return np.unique(np.vstack([rising, rising[:, ::-1]]), axis=0)


@dataclass
class Search:
    """`effort` scales its games. At 1, it plays about 300,000."""

    runner: Runner
    space: Space
    panel: list[Table]
    effort: float = 1
    start: ByTable = field(default_factory=dict)  # the game as it is, as far as it was played
    lent: Lent = field(default_factory=dict)
    # The rows of levels that experts have confirmed, by player count.
    confirmed: dict[int, Array] = field(default_factory=dict)
    tried: dict[bytes, Levels] = field(default_factory=dict)
    played: dict[bytes, ByTable] = field(default_factory=dict)  # the last games of each
    failed: set[bytes] = field(default_factory=set)  # those that a confirmation has broken
    failed_rows: set[tuple[int, bytes]] = field(default_factory=set)  # by player count
    # Levers under which experts play so differently that no numbers will suit them all.
    unsteady: set[tuple[Lever, ...]] = field(default_factory=set)
    _streams: int = 0
    _idle: set[Lever] = field(default_factory=set)
    _was_grown: set[object] = field(default_factory=set)

    @property
    def match(self) -> Match:
        return self.space.match

    @cached_property
    def quick(self) -> list[Table]:
        """Where only experts are asked for, the heuristic shows them the way."""
        tables = [each for each in self.panel if not each.has_experts]
        return tables or [Table(players, DEFAULT_BOT) for players in self.space.counts]

    @cached_property
    def forecast(self) -> Forecast:
        return Forecast(dict.fromkeys(each.bots for each in self.quick))

    @cached_property
    def _lots(self) -> np.random.Generator:
        return np.random.default_rng(fresh_seed(self.match.seed, "editions"))

    @cached_property
    def goals(self) -> Goals:
        missing = [each for each in self.quick if each not in self.start]
        games = max(self.games(_CLOSE_LOOK), 2 * FEWEST_GAMES)
        start = self.start | play(self.runner, [self.fresh()], missing, games)[0]
        self.note(self.space.unchanged(), start)
        return Goals(self.match.scenario, start)

    @property
    def tables(self) -> list[Table]:
        """Those that can be played now. The heuristic leaves once the experts have come."""
        experts = [x for x in self.panel if x.has_experts and x.players in self.lent]
        return [x for x in self.quick if x in self.panel or not experts] + experts

    def games(self, usual: int) -> int:
        return max(round(usual * self.effort), _FEWEST)

    def fresh(self) -> Match:
        """On dice that no earlier step has played."""
        self._streams += 1
        return on_stream(self.match, "searching", self._streams)

    def note(self, levels: Levels, played: ByTable, experts_doubt: float = _LENT_DOUBT) -> None:
        points = dict(zip(self.space.counts, self.space.points(levels), strict=True))
        for table, each in played.items():
            doubt = experts_doubt * table.has_experts
            figures = figures_of(each)[0]
            self.forecast.add(table.bots, points[table.players], figures, each.games, doubt)
        self.tried[levels.tobytes()] = levels
        self.played.setdefault(levels.tobytes(), {}).update(played)

    def _play(
        self,
        editions: Sequence[Levels],
        tables: list[Table],
        games: int,
        also: Sequence[Metric] = (),
    ) -> list[ByTable]:
        fresh = self.fresh()
        versions = [fresh.but(scenario=self.space.build(each)) for each in editions]
        played = play(self.runner, versions, tables, games, also, self.lent)
        for levels, each in zip(editions, played, strict=True):
            self.note(levels, each)
        return played

    def look(self, editions: Sequence[Levels], games: int | None = None) -> list[ByTable]:
        """At every table that can be played, and on the same dice."""
        games = games or self.games(_CLOSE_LOOK)
        return self._play(editions, self.tables, games, self.goals.costly)

    def glance(self, editions: Sequence[Levels], counts: Sequence[int]) -> None:
        tables = [x for x in dict.fromkeys(self.quick + self.tables) if x.players in counts]
        self._play(editions, tables, max(round(_GLANCE * self.effort**0.5), _FEWEST))

    def is_allowed(self, levels: Levels) -> bool:
        return self.space.effort(levels) < np.inf and self.space.build(levels) is not None

    def _losses(self, stacked: Array) -> Array:
        """By edition and player count, as the forecast has them."""
        goals, space = self.goals, self.space
        figures, losses = self.forecast.at(space.points(stacked)), np.zeros(stacked.shape[:-1])
        kinds = list(dict.fromkeys(each.bots for each in self.tables if each.bots in figures))
        for row, players in enumerate(space.counts):
            for bots in kinds:
                losses[:, row] += goals.loss(Table(players, bots), figures[bots][:, row])
        return losses / len(kinds) / len(space.counts) + self._relearning(stacked)

    def _relearning(self, stacked: Array) -> Array:
        costs = np.zeros(stacked.shape[:-1])
        for players, row in self.confirmed.items():
            index = self.space.counts.index(players)
            costs[:, index] = _RELEARNING * (stacked[:, index] != row).any(axis=-1)
        for players, failed in self.failed_rows:
            index, row = self.space.counts.index(players), np.frombuffer(failed, stacked.dtype)
            costs[:, index] += _FAILED_BEFORE * (stacked[:, index] == row).all(axis=-1)
        return costs

    def ranked(self, editions: Sequence[Levels] | None = None) -> list[Levels]:
        """The best first, by the forecast. By default, all that were tried and are allowed."""
        _ = self.goals
        listed = list(self.tried.values() if editions is None else editions)
        listed = [each for each in listed if each.tobytes() not in self.failed or not each.any()]
        used = map(self.space.used, listed)
        listed = [
            each
            for each, levers in zip(listed, used, strict=True)
            if self._idle.isdisjoint(levers) and not (levers and levers in self.unsteady)
        ]
        if not listed:
            return []
        losses = self._losses(np.array(listed)).sum(axis=1) + list(map(self.space.effort, listed))
        return [listed[x] for x in np.argsort(losses, kind="stable") if losses[x] < np.inf]

    def _turned(self, levels: Levels, lever: Lever, column: int) -> Levels:
        """With one dial at its best: the same for all player counts, unless more is worth it."""
        space, dial = self.space, self.space.dials[column]
        may_rest = dial.by_players and len(lever.dials) == 1
        steps = np.arange(not may_rest, len(dial.values) + 1)
        steps = steps[np.argsort(space.places[column, steps], kind="stable")]
        stacked = np.repeat(levels[None], len(steps), axis=0)
        stacked[:, :, column] = steps[:, None]
        losses, counts = self._losses(stacked), len(space.counts)
        options: list[tuple[Levels, float]] = [
            (x, losses[n].sum()) for n, x in enumerate(stacked) if steps[n]
        ]
        if dial.by_players and counts > 1:
            ways = _monotone(len(steps), counts)
            totals = losses[ways, np.arange(counts)].sum(axis=1)
            for best in np.argsort(totals, kind="stable")[:3]:
                own = levels.copy()
                own[:, column] = steps[ways[best]]
                options += [(own, totals[best])] * bool(own[:, column].any())
        return min(options, key=lambda each: each[1] + space.effort(each[0]))[0]

    def fitted(self, levels: Levels, last: Lever | None = None) -> Levels:
        """With the numbers that the forecast likes best. `last` is turned after the others."""
        used = sorted(self.space.used(levels), key=lambda x: (x is last, self._lots.random()))
        dials = [(x, n) for x in used for n in self.space.columns[x]]
        for lever, column in dials + dials[:-1]:
            if len(self.space.dials[column].values) > 1:
                levels = self._turned(levels, lever, column)
        return levels

    def _added(self, levels: Levels, lever: Lever) -> Levels:
        at = [int(self._lots.integers(len(dial.values))) + 1 for dial in lever.dials]
        return self.space.with_lever(levels, lever, at)

    def _child(self, parent: Levels) -> Levels:
        space, lots, new = self.space, self._lots, None
        used, kind = space.used(parent), lots.random()
        unused = [x for x in space.levers if x not in used and x not in self._idle]
        unused = [x for x in unused if space.may_end_early or not x.ends_early]
        if unused and (kind < 0.7 or not used):
            chances = np.array([each.reach**2 for each in unused])
            new = unused[lots.choice(len(unused), p=chances / chances.sum())]
            child = self._added(parent, new)
            for index in lots.permutation(len(used)):
                if space.effort(child) == np.inf or (kind < 0.2 and child is not parent):
                    child, kind = space.with_lever(child, used[index], 0), 1
        elif used and kind < 0.8:
            child = space.with_lever(parent, used[lots.integers(len(used))], 0)
        else:
            child = self._added(parent, used[lots.integers(len(used))]) if used else parent
        return self.fitted(child, new)

    def _grown(self, parents: Sequence[Levels]) -> Iterator[Levels]:
        """Lots may miss a good lever. So one of the best with room for it gets each strong one."""
        space = self.space
        for parent in parents:
            used = space.used(parent)
            strong = (x for x in space.levers if x.reach >= STRONG and x not in used)
            grown = {lever: self._added(parent, lever) for lever in strong if lever.rules}
            grown = {lever: x for lever, x in grown.items() if space.effort(x) < np.inf}
            if grown and (key := (used, tuple(grown))) not in self._was_grown:
                self._was_grown.add(key)
                yield from (self.fitted(each, lever) for lever, each in grown.items())
                return

    def try_additions(self, levels: Levels) -> None:
        """Plays each of the strongest levers beside an edition's, or in place of one.

        The forecast has seen too little of the experts to say which would suit them.
        """
        space, used, children = self.space, self.space.used(levels), []
        for lever in (x for x in space.levers if x.reach >= 1 and x not in used and x.rules):
            grown = self._added(levels, lever)
            swapped = (space.with_lever(grown, each, 0) for each in used)
            ways = [grown] if space.effort(grown) < np.inf else swapped
            fitted = [self.fitted(x, lever) for x in ways if space.effort(x) < np.inf]
            children += self.few_of_a_kind(self.ranked(fitted), 1, 1)
        self.glance(children, [space.counts[0], space.counts[-1]])

    def few_of_a_kind(self, editions: Sequence[Levels], each: int, most: int) -> list[Levels]:
        """The first ones, but only so many with the same levers."""
        found: dict[tuple[Lever, ...], list[Levels]] = {}
        chosen: list[Levels] = []
        for levels in editions:
            alike = found.setdefault(self.space.used(levels), [])
            if len(chosen) < most and len(alike) < each and self.is_allowed(levels):
                alike.append(levels)
                chosen.append(levels)
        return chosen

    def _singles(self) -> Iterator[Levels]:
        for lever in self.space.levers:
            for at in lever.first_tries():
                yield self.space.with_lever(self.space.unchanged(), lever, at)

    def screen(self, *, every: bool = False) -> None:
        """Plays each lever alone. With little effort, only those that may move much."""
        _ = self.goals
        least = STRONG if self.effort < 0.2 and not every else 0
        singles = [
            each
            for each in self._singles()
            if self.space.used(each)[0].reach >= least
            and each.tobytes() not in self.tried
            and self.is_allowed(each)
        ]
        self.glance(singles, [self.match.players])
        noticed = {self.space.used(x) for x in self.tried.values() if self._is_noticed(x)}
        weak = (each for each in self.space.levers if each.reach < STRONG and not every)
        self._idle = {each for each in weak if (each,) not in noticed}

    def _is_noticed(self, levels: Levels) -> bool:
        """Whether a first look shows it to move a target. A smaller change is worth no rule."""
        return len(self.space.used(levels)) == 1 and any(
            contrast(self.goals.start[table], played, metric, _SUSPECTS).is_noticed
            for table, played in self.played[levels.tobytes()].items()
            for metric in (*self.goals.pursued, Metric.MEAN_ROUNDS)
            if table in self.goals.start
            and played.has(metric)
            and self.goals.start[table].has(metric)
        )

    def evolve(self, generations: int) -> None:
        ends = [self.space.counts[0], self.space.counts[-1]]
        for _ in range(max(round(generations * self.effort**0.5), 1)):
            parents = self.few_of_a_kind(self.ranked(), 1, _PARENTS)
            # The better, the more often.
            picks = (len(parents) * self._lots.random(_THOUGHT_UP) ** 1.7).astype(int)
            children = [self.fitted(parents[0]), *(self._child(parents[x]) for x in picks)]
            children += self._grown(parents)
            new = {x.tobytes(): x for x in children if x.tobytes() not in self.tried}
            ranked = self.few_of_a_kind(self.ranked(list(new.values())), 2, _THOUGHT_UP)
            others = ranked[_PLAYED:]
            by_lot = [others[x] for x in self._lots.permutation(len(others))[:_BY_LOT]]
            self.glance(ranked[:_PLAYED] + by_lot, ends)

    def expected_miss(self) -> float:
        """Of the best so far, by the forecast."""
        return float(self._losses(self.ranked()[0][None]).sum())

    def best(self, also: Sequence[Levels] = ()) -> Levels:
        """The winner of a race between the best by the forecast."""
        known = self.few_of_a_kind(self.ranked(), 1, _FINALISTS // 2)
        listed = {x.tobytes(): x for x in (*self.tried.values(), *map(self.fitted, known))}
        finalists = self.few_of_a_kind(self.ranked(list(listed.values())), _OF_A_KIND, _FINALISTS)
        finalists = list(
            {x.tobytes(): x for x in (*filter(self.is_allowed, also), *finalists)}.values()
        )
        return finalists[int(np.argmin(self.race(finalists, 1)))]

    def race(self, editions: Sequence[Levels], kept: int) -> Array:
        costs = self._relearning(np.array(editions)).sum(axis=1)
        costs += list(map(self.space.effort, editions))

        def look(running: list[int], games: int) -> list[Loss]:
            losses = []
            for n, played in zip(
                running, self.look([editions[x] for x in running], games), strict=True
            ):
                value, noise = self.goals.shortfall(played)
                if any(each.has_breadth for each in self.space.used(editions[n])):
                    value += _NEGLECT * neglect(self.goals.start, played)
                losses.append(Loss(value + costs[n], noise))
            return losses

        return race(
            look, len(editions), min(kept, len(editions)), self.games(_CLOSE_LOOK), RULE / 3
        )

    def needed(self, levels: Levels) -> Levels:
        """Without the levers that the brief can do without."""
        space = self.space
        while used := space.used(levels):
            fewer = [space.with_lever(levels, each, 0) for each in used]
            fewer = list({x.tobytes(): x for y in fewer for x in (y, self.fitted(y))}.values())
            fewer = [x for x in self.ranked(fewer) if self.is_allowed(x)][: len(used)]
            whole, *others = self.look([levels, *fewer], self.games(_CLOSE_LOOK // 2))
            costs = [self._cost(each) - self._cost(whole) for each in others]
            if not costs or min(costs) > NO_MISS:
                break
            levels = fewer[int(np.argmin(costs))]
        return levels

    def _cost(self, played: ByTable) -> float:
        """Nearness to the middle of a target is no reason for a rule."""
        goals = self.goals
        beside = goals.shortfall(played, room=False).value - goals.miss(played)
        return goals.miss(played, room=True) + beside / 2

    def has_met(self, metric: Metric) -> bool:
        """Whether any edition within the limits met this one target, by the forecast."""
        figures = self.forecast.at(self.space.points(np.array(self.ranked())))
        band, kinds = self.match.scenario.all_targets[metric], {x.bots for x in self.tables}
        values = np.array(
            [x[..., METRICS.index(metric)] for bots, x in figures.items() if bots in kinds]
        )
        return bool((np.clip(values, band.low, band.high) == values).all(axis=(0, 2)).any())

    def why_not(self, lever: Lever) -> str:
        """For a lever that was not taken: what it does alone."""
        alone = self.space.with_lever(self.space.unchanged(), lever, 1)
        if (played := self.played.get(alone.tobytes())) is None:
            return "too_large"
        lacks = lost(self.match.scenario, self.goals.start, played)
        return "clock" if Metric.CLOCK_SHARE in lacks else "breaks" if lacks else "not_needed"
