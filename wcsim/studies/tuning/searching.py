"""One search for the numbers that meet the targets, within one limit on the cards."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

import numpy as np

from wcsim.analysis.measure import Measures
from wcsim.analysis.metrics import measure
from wcsim.errors import InputError
from wcsim.runner.match import Match, fresh_seed
from wcsim.runner.run import Run
from wcsim.runner.runner import Runner
from wcsim.scenario.model.board import BoardField
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.model.words import Kind
from wcsim.stats.estimates import Array
from wcsim.studies.measuring import counts_of, with_players
from wcsim.studies.players.search import Search
from wcsim.studies.racing import Score, race
from wcsim.studies.tuning.goals import ByPlayers, Goals, neglect
from wcsim.studies.tuning.limits import Values
from wcsim.studies.tuning.proposals import FEES, Space, variants

_POPULATION, _GENERATIONS, _REFINING_GENERATIONS = 10, 14, 6
# A small budget goes into fewer generations, since a point needs some games to tell anything.
_FEWEST_GENERATIONS, _FEWEST_GAMES = 2, 50
# With fewer games a player count, a further search would only add noise.
_FEWEST_FOR_SEARCH = 4000
_FINALISTS = 4
_PLAY_OFF, _CHOOSING = 0.4, 0.05  # parts of a search's games
# Changing every card weighs as much as missing a target by about 3%.
_EFFORT_WEIGHT = 0.03
# A card that nobody buys any more weighs as much as doubling the fees of two.
_NEGLECT_WEIGHT = 2 * _EFFORT_WEIGHT
_UNPLAYABLE = 1e9
# A loss needs no more games once it is known to this part of the least gain that a table notices.
_NEGLIGIBLE = 0.1


def purchases(run: Run) -> Array:
    """Per game, for each property."""
    positions = [each.position for each in run.match.scenario.properties]
    return np.asarray(run.acquired.sum(axis=0)[positions] / run.games)


@dataclass
class Searcher:
    """Every `games` is a total, which the player counts and the proposals share."""

    runner: Runner
    match: Match
    stages: int = 0
    goals: Goals = field(init=False)
    bought: Array = field(init=False)
    cities: list[BoardField] = field(init=False)  # the one that takes the most fees first
    _tables: dict[int, Match] = field(init=False)

    def survey(self, games: int) -> None:
        """Plays the scenario as it is."""
        scenario, match = self.match.scenario, self.match.but(judge=None)
        self._tables = {
            n: self.runner.teacher.taught(with_players(match, n)) for n in counts_of(match)
        }
        runs = {n: self.runner.play(x, self.each(games)) for n, x in self.fresh(scenario).items()}
        self.goals = Goals(scenario, {count: measure(run) for count, run in runs.items()})
        self.bought = purchases(runs[match.players])
        taken = runs[match.players].blocks["fields"]["fees"].sum(axis=0)
        cities = [each for each in scenario.board if each.kind == Kind.CITY]
        self.cities = sorted(cities, key=lambda city: -taken[city.position])

    def each(self, games: float, runs: int = 1) -> int:
        return max(int(games / runs / len(self._tables)), 1)

    def can_search(self, games: float) -> bool:
        return self.each(games) >= _FEWEST_FOR_SEARCH

    def fresh(self, scenario: Scenario) -> dict[int, Match]:
        """For each player count, with seeds that no earlier stage has played."""
        self.stages += 4
        seed = fresh_seed(self.match.seed, self.stages)
        return {count: x.but(scenario=scenario, seed=seed) for count, x in self._tables.items()}

    def play(self, scenarios: Sequence[Scenario], games: float) -> list[tuple[ByPlayers, Array]]:
        """On the same dice. What plays alike with some player count is played once."""
        tables, each = self.fresh(self.match.scenario), self.each(games, len(scenarios))
        keys = [{n: (n, x.for_players(n).fingerprint) for n in tables} for x in scenarios]
        matches = {
            key: tables[count].but(scenario=scenario)
            for scenario, by_count in zip(scenarios, keys, strict=True)
            for count, key in by_count.items()
        }
        runs = self.runner.play_each(list(matches.values()), each)
        found: dict[tuple[int, str], tuple[Measures, Array]] = {
            key: (measure(run), purchases(run)) for key, run in zip(matches, runs, strict=True)
        }
        return [
            ({n: found[key][0] for n, key in own.items()}, found[own[self.match.players]][1])
            for own in keys
        ]

    def losses(
        self, space: Space, proposals: list[Values], games: float, kept: int, *, room: bool = True
    ) -> list[float]:
        """Exact enough to tell the `kept` best from the rest, in at most so many games."""
        built = {}
        for index, changes in enumerate(proposals):
            # Such as a pile of more cards than wcsim takes.
            with suppress(InputError):
                built[index] = space.build(changes)
        scenarios = list(built.values())
        efforts = [_EFFORT_WEIGHT * space.effort(proposals[index]) for index in built]

        def look(running: list[int], each: int) -> list[Score]:
            total = each * len(running) * len(self._tables)
            played = self.play([scenarios[index] for index in running], total)
            return [
                Score(
                    self.goals.shortfall(measures, room=room)
                    + efforts[index]
                    + _NEGLECT_WEIGHT * neglect(self.bought, bought),
                    self.goals.error(measures, room=room),
                )
                for index, (measures, bought) in zip(running, played, strict=True)
            ]

        losses = np.full(len(proposals), _UNPLAYABLE)
        if count := len(built):
            most, negligible = self.each(games, count), _NEGLIGIBLE * self.goals.least_gain
            losses[list(built)] = race(look, count, min(kept, count), most, negligible)
        return list(losses)

    def _search(self, space: Space, start: Array, spread: float, most: int, games: float) -> Array:
        """Ends with a play-off against the start and other versions, so it can only help."""
        if not space.free:
            return start
        affordable = self.each(games * (1 - _PLAY_OFF), _POPULATION * _FEWEST_GAMES)
        # A search of settings alone is never cut short: if it fails, cards are reprinted.
        generations = (
            min(max(affordable, _FEWEST_GENERATIONS), most) if FEES in space.free else most
        )

        def moved(step: Array) -> Array:
            point = start.copy()
            point[space.free] += step
            return point

        def losses(steps: list[Array], _: int) -> list[float]:
            proposals = [space.changes(moved(each)) for each in steps]
            each = games * (1 - _PLAY_OFF) / generations
            return self.losses(space, proposals, each, _POPULATION // 2)

        search = Search(len(space.free), spread, _POPULATION, generations, self.match.seed)
        points = [start, *variants(space.within_reach(moved(search.minimise(losses))))]
        different: dict[tuple[tuple[str, int], ...], Array] = {
            tuple(space.changes(each).items()): each for each in reversed(points)
        }
        left = list(different)
        # In two rounds, since the best of many is mostly luck.
        for kept in _FINALISTS, 1:
            scores = self.losses(space, [dict(each) for each in left], games * _PLAY_OFF / 2, kept)
            left = [left[index] for index in np.argsort(scores, kind="stable")[:kept]]
        return different[left[0]]

    def meet_targets(self, space: Space, games: float) -> Array:
        """Searches from both ends of the ranking of cities, and keeps the better.

        Higher fees on weak cities even the board out, but do nothing where a city is weak
        because nobody can pay for it or cross its border.
        """
        both = FEES in space.free and self.can_search(games / 2)
        orders, points, proposals = (True, False) if both else (False,), [], []
        for order in orders:
            space.weakest_first = order
            share = games * (1 - _CHOOSING) / len(orders)
            points.append(self._search(space, np.zeros(space.dimensions), 0.5, _GENERATIONS, share))
            proposals.append(space.changes(points[-1]))
        # Both end near the edge of the room, where noise alone would decide between them.
        best = int(np.argmin(self.losses(space, proposals, games * _CHOOSING, 1, room=False)))
        space.weakest_first = orders[best]
        return points[best]

    def refine(self, space: Space, point: Array, games: float) -> Array:
        if FEES in space.free and not (space.repriced or self.can_search(games)):
            return point
        return self._search(space, point, 0.12, _REFINING_GENERATIONS, games)
