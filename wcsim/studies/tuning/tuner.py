"""The stages of tuning: meet the targets, bring prices into line, check again, and confirm."""

from contextlib import suppress
from dataclasses import dataclass, field
from itertools import compress

import numpy as np
import pandas as pd

from wcsim.analysis.metrics import measure
from wcsim.errors import InputError
from wcsim.message import Message
from wcsim.option_names import option_name
from wcsim.result import Result
from wcsim.runner.match import DEFAULT_SEED, Match, fresh_seed
from wcsim.runner.run import Run
from wcsim.runner.runner import Runner
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.model.targets import Metric
from wcsim.scenario.model.words import Kind
from wcsim.stats.estimates import Array
from wcsim.studies import prices
from wcsim.studies.changes import cards_table, changes_table
from wcsim.studies.comparison import conclusions_table, robustness_table
from wcsim.studies.differences import Versions, differences_table
from wcsim.studies.measuring import Varied, measure_each, variations
from wcsim.studies.repricing import SHUNNED, price_moves
from wcsim.studies.search import Search
from wcsim.studies.tuning.goals import (
    excused_misses,
    neglect,
    shortfall,
    target_notes,
    targets_table,
)
from wcsim.studies.tuning.limits import Values, Wishes
from wcsim.studies.tuning.proposals import Space, cards_in, gentler

DEFAULT_GAMES = 1_500_000
# Parts of the budget.
_SURVEY, _SEARCH, _CHOOSING, _PRICING, _REFINING, _CONFIRMING = 0.005, 0.38, 0.02, 0.35, 0.12, 0.12
_POPULATION, _GENERATIONS, _REFINING_GENERATIONS = 10, 14, 6
_PLAY_OFF = 3  # its games, as a multiple of those of one point of the search
# Changing every card weighs as much as missing a target by about 3%.
_EFFORT_WEIGHT = 0.03
# A card that nobody buys any more weighs as much as doubling the fees of two.
_NEGLECT_WEIGHT = 2 * _EFFORT_WEIGHT
_UNPLAYABLE = 1e9


def _purchases(run: Run) -> Array:
    """Per game, for each property."""
    positions = [each.position for each in run.match.scenario.properties]
    return np.asarray(run.blocks["fields"]["purchases"].sum(axis=0)[positions] / run.games)


@dataclass
class Tuner:
    runner: Runner
    match: Match
    space: Space
    budget: int
    stages: int = 0
    excused: dict[Metric, float] = field(init=False)
    purchases: Array = field(init=False)

    def _fresh(self, scenario: Scenario) -> Match:
        """With seeds that no earlier stage has played."""
        self.stages += 2
        return self.match.but(scenario=scenario, seed=fresh_seed(self.match.seed, self.stages))

    def _games(self, part: float, runs: int) -> int:
        return max(int(self.budget * part / runs), 1)

    def losses(self, proposals: list[Values], games: int, *, room: bool = True) -> list[float]:
        dice, built = self._fresh(self.match.scenario), {}
        for index, changes in enumerate(proposals):
            # Such as a pile of more cards than wcsim takes.
            with suppress(InputError):
                built[index] = dice.but(scenario=self.space.build(changes))
        losses = [_UNPLAYABLE] * len(proposals)
        runs = self.runner.play_each(list(built.values()), games)
        for index, run in zip(built, runs, strict=True):
            losses[index] = (
                shortfall(dice.scenario, measure(run), self.excused, room)
                + _EFFORT_WEIGHT * self.space.effort(proposals[index])
                + _NEGLECT_WEIGHT * neglect(self.purchases, _purchases(run))
            )
        return losses

    def survey(self) -> None:
        """Plays the scenario as it is. A city is as strong as the fees that it takes."""
        scenario = self.match.scenario
        run = self.runner.play(self._fresh(scenario), self._games(_SURVEY, 1))
        self.excused, self.purchases = excused_misses(scenario, measure(run)), _purchases(run)
        taken = run.blocks["fields"]["fees"].sum(axis=0)
        cities = [each for each in scenario.board if each.kind == Kind.CITY]
        self.space.rank_cities(sorted(cities, key=lambda city: -taken[city.position]))

    def search(self, start: Array, spread: float, generations: int, part: float) -> Array:
        """Ends with a play-off against the start and gentler versions, so it can only help."""
        games = self._games(part, _POPULATION * generations + _PLAY_OFF * (len(gentler(start)) + 1))

        def losses(points: list[Array], _: int) -> list[float]:
            return self.losses([self.space.changes(start + each) for each in points], games)

        search = Search(self.space.dimensions, spread, _POPULATION, generations, self.match.seed)
        points = [start, *gentler(self.space.within_reach(start + search.minimise(losses)))]
        scores = self.losses([self.space.changes(each) for each in points], _PLAY_OFF * games)
        return points[int(np.argmin(scores))]

    def meet_targets(self) -> Array:
        """Searches from both ends of the ranking of cities, and keeps the better.

        Higher fees on weak cities even the board out, but do nothing where a city is weak
        because nobody can pay for it or cross its border.
        """
        orders, points, proposals = (True, False), [], []
        for order in orders:
            self.space.weakest_first = order
            start = np.zeros(self.space.dimensions)
            points.append(self.search(start, 0.5, _GENERATIONS, _SEARCH / len(orders)))
            proposals.append(self.space.changes(points[-1]))
        # Both end near the edge of the room, where noise alone would decide between them.
        scores = self.losses(proposals, self._games(_CHOOSING, len(orders)), room=False)
        best = int(np.argmin(scores))
        self.space.weakest_first = orders[best]
        return points[best]

    def reprice(self, changes: Values) -> tuple[pd.DataFrame, list[str]]:
        """The fair prices, and the properties that stay out of line for lack of cards."""
        match = self._fresh(self.space.build(changes)).for_cards()
        if match.learns:
            match = self.runner.teacher.adapted(match, self.match, DEFAULT_SEED + 1)
        result = prices.prices(self.runner, match, self._games(_PRICING, 1))
        return result["prices"], self.space.reprice(price_moves(result), changes)

    def newly_shunned(self, tuned: Scenario) -> list[str]:
        after = _purchases(self.runner.play(self._fresh(tuned), self._games(_SURVEY, 1)))
        shunned = after < np.minimum(SHUNNED, self.purchases / 2)
        return [each.name for each in compress(tuned.properties, shunned)]

    def confirm(self, tuned: Scenario) -> dict[str, pd.DataFrame]:
        old = self._fresh(self.match.scenario)
        new, games = old.but(scenario=tuned), self._games(_CONFIRMING, 8)
        before, after = measure_each(self.runner, [old, new], games, styles=True, baseline=old)
        differences = differences_table(before, after, Versions(old.scenario, tuned, games))
        styles = robustness_table(
            self.runner, old, new, variations([old], [Varied.BOTS]), max(games // 2, 1)
        )
        return {
            "changes": changes_table(self.match.scenario, tuned),
            "differences": differences,
            "targets": targets_table(tuned, before, after),
            "conclusions": conclusions_table(differences, styles),
            "robustness": styles,
        }


def tune(runner: Runner, match: Match, wishes: Wishes, budget: int) -> tuple[Result, Scenario]:
    space = Space(match.scenario, wishes)
    if not match.scenario.all_targets.keys() & match.scenario.targets.keys():
        example = option_name("set", "targets.median_rounds=40..60")
        raise InputError.at("targets", f"the scenario has none; try {example}")
    tuner = Tuner(runner, runner.teacher.taught(match), space, budget)
    runner.expect(budget)
    runner.stage = Message("stage.targets")
    tuner.survey()
    point = tuner.meet_targets()
    runner.stage = Message("stage.repricing")
    fair_prices, mispriced = tuner.reprice(space.changes(point))
    runner.stage = Message("stage.refining")
    changes = space.changes(tuner.search(point, 0.12, _REFINING_GENERATIONS, _REFINING))
    tuned = space.build(changes)
    runner.stage = Message("stage.fresh_seeds")
    tables = tuner.confirm(tuned) | {"prices": fair_prices}
    tables["cards"] = cards_table(tables["changes"])
    fair_prices.attrs["title"] = Message("tables.tuned_prices.title")
    notes = target_notes(tables["targets"]) or [Message("note.target.all_met")]
    if shunned := tuner.newly_shunned(tuned):
        notes.append(Message("note.shunned", names=", ".join(shunned)))
    notes += prices.open_verdicts(fair_prices)
    if mispriced:
        names, option = ", ".join(mispriced), option_name("max_cards")
        notes.append(Message("note.mispriced", names=names, option=option))
    if not changes:
        notes.append(Message("note.no_better"))
    meta = runner.meta(match) | {
        "cards_changed": len(cards_in(changes)),
        "seldom_bought": shunned,
        "left_out_of_line": mispriced,
        "fingerprint_b": tuned.fingerprint,
    }
    return Result(meta, tables, [*notes, *match.scenario.notes]), tuned
