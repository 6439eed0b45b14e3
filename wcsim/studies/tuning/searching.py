"""One search for the numbers that meet the targets, within one limit on the cards."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from wcsim.errors import InputError
from wcsim.runner.match import Match
from wcsim.runner.runner import Runner
from wcsim.scenario.model.board import BoardField
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.model.words import Kind
from wcsim.stats.estimates import Array
from wcsim.studies.core.panel import Table, counts_of, panel_of, table_of
from wcsim.studies.core.playing import ByTable, on_stream, play
from wcsim.studies.core.racing import Loss, race
from wcsim.studies.core.shortfall import Goals
from wcsim.studies.players.search import Search
from wcsim.studies.tuning.limits import Values
from wcsim.studies.tuning.outcome import neglect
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


@dataclass
class Searcher:
    """Every `games` is a total, which the tables of the brief and the proposals share."""

    runner: Runner
    match: Match
    _streams: int = 0
    goals: Goals = field(init=False)
    cities: list[BoardField] = field(init=False)  # the one that takes the most fees first

    @cached_property
    def panel(self) -> list[Table]:
        return panel_of(self.match)

    def survey(self, games: int) -> None:
        """Plays the scenario as it is."""
        scenario = self.match.scenario
        self.goals = Goals(scenario, *self.play([scenario], games))
        taken = self.goals.start[table_of(self.match)].run.blocks["fields"]["fees"].sum(axis=0)
        cities = [each for each in scenario.board if each.kind == Kind.CITY]
        self.cities = sorted(cities, key=lambda city: -taken[city.position])

    def each(self, games: float, runs: int = 1) -> int:
        return max(int(games / runs / len(self.panel)), 1)

    def can_search(self, games: float) -> bool:
        return games / len(counts_of(self.match)) >= _FEWEST_FOR_SEARCH

    def fresh(self) -> Match:
        """On dice that no earlier stage has played."""
        self._streams += 1
        return on_stream(self.match, "tuning", self._streams)

    def play(
        self, scenarios: Sequence[Scenario], games: float, *, learns: bool = False
    ) -> list[ByTable]:
        """On the same dice. Unless it `learns` each, the experts are those of the game as it is."""
        fresh, each = self.fresh(), self.each(games, len(scenarios))
        versions = [fresh.but(scenario=scenario) for scenario in scenarios]
        return play(
            self.runner, versions, self.panel, each, experts_of=None if learns else self.match
        )

    def _loss(self, played: ByTable, effort: float, room: bool) -> Loss:
        value, noise = self.goals.shortfall(played, room=room)
        own = table_of(self.match)
        lost = neglect(self.goals.start[own].bought, played[own].bought)
        return Loss(value + effort + _NEGLECT_WEIGHT * lost, noise)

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

        def look(running: list[int], each: int) -> list[Loss]:
            played = self.play(
                [scenarios[x] for x in running], each * len(running) * len(self.panel)
            )
            return [self._loss(x, efforts[n], room) for n, x in zip(running, played, strict=True)]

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
