"""The stages of tuning: meet the targets, bring prices into line, check again, and confirm."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from wcsim.analysis.metrics import measure, target_of
from wcsim.errors import InputError
from wcsim.result import Result
from wcsim.runner.match import Match, fresh_seed
from wcsim.runner.runner import Runner
from wcsim.scenario.model import Scenario
from wcsim.scenario.property_dials import field_key
from wcsim.scenario.targets import Metric
from wcsim.scenario.words import Kind
from wcsim.stats.estimates import Array
from wcsim.studies import prices
from wcsim.studies.comparison import (
    cards_table,
    changes_table,
    conclusions_table,
    differences_table,
    robustness_table,
)
from wcsim.studies.measuring import measure_each, variations
from wcsim.studies.search import Search
from wcsim.studies.tuning.goals import excused_misses, shortfall, target_notes, targets_table
from wcsim.studies.tuning.limits import Values, Wishes, card_of
from wcsim.studies.tuning.proposals import Space, cards_in, gentler

DEFAULT_GAMES = 1_500_000
# Parts of the budget.
_SEARCH, _PRICING, _REFINING, _CONFIRMING = 0.3, 0.43, 0.15, 0.12
_POPULATION, _GENERATIONS, _REFINING_GENERATIONS = 10, 18, 6
_PLAY_OFF = 3  # its games, as a multiple of those of one point of the search
# Changing every card weighs as much as missing a target by about 3%.
_EFFORT_WEIGHT = 0.03
_SELDOM = 0.1  # purchases per game


@dataclass
class Tuner:
    runner: Runner
    match: Match
    space: Space
    budget: int
    stages: int = 0
    excused: dict[Metric, float] = field(default_factory=dict)

    def _fresh(self, scenario: Scenario) -> Match:
        """With seeds that no earlier stage has played."""
        self.stages += 2
        return self.match.but(scenario=scenario, seed=fresh_seed(self.match.seed, self.stages))

    def _games(self, part: float, runs: int) -> int:
        return max(int(self.budget * part / runs), 1)

    def losses(self, proposals: list[Values], games: int) -> list[float]:
        dice, built = self._fresh(self.match.scenario), {}
        for index, changes in enumerate(proposals):
            try:
                built[index] = dice.but(scenario=self.space.build(changes))
            except InputError:
                continue  # such as a pile of more cards than wcsim takes
        measured = dict(
            zip(built, measure_each(self.runner, list(built.values()), games), strict=True)
        )
        return [
            shortfall(dice.scenario, measured[index], self.excused)
            + _EFFORT_WEIGHT * self.space.effort(changes)
            if index in measured
            else 1e9
            for index, changes in enumerate(proposals)
        ]

    def survey(self) -> None:
        """Plays the scenario as it is. The cities that take the most in fees move it most."""
        scenario = self.match.scenario
        run = self.runner.play(self._fresh(scenario), self._games(0.005, 1))
        self.excused = excused_misses(scenario, measure(run))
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

    def reprice(self, changes: Values) -> pd.DataFrame:
        """The furthest out of line first, while cards remain."""
        scenario, space = self.space.build(changes), self.space
        result = prices.prices(self.runner, self._fresh(scenario), self._games(_PRICING, 1))
        table, typical, cards = result["prices"], result.meta["typical_ratio"], cards_in(changes)
        outliers = table[
            table["against_board"].isin([prices.CHEAP, prices.DEAR]) & (table["price"] > 0)
        ]
        factors = (outliers["ratio"] / (typical or 1)).clip(1e-3)
        for index in np.log(factors).abs().sort_values(ascending=False, kind="stable").index:
            card = scenario.board[outliers["position"][index]]
            key = f"{field_key(card)}.price"
            price = space.printable_price(key, card.price * float(factors[index]))
            has_room = card_of(key) in cards or len(cards) < space.most_cards
            if has_room and price != card.price:
                space.repriced[key] = price
                cards |= cards_in({key: price})
        return table

    def newly_shunned(self, tuned: Scenario) -> list[str]:
        """No target sees it when a few strong cities make the others not worth buying."""
        old, games = self._fresh(self.match.scenario), self._games(0.005, 2)
        before, after = (
            run.blocks["fields"]["purchases"].sum(axis=0) / games
            for run in self.runner.play_each([old, old.but(scenario=tuned)], games)
        )
        return [
            each.name
            for each in tuned.properties
            if after[each.position] < min(_SELDOM, before[each.position] / 2)
        ]

    def confirm(self, tuned: Scenario) -> dict[str, pd.DataFrame]:
        old = self._fresh(self.match.scenario)
        new, games = old.but(scenario=tuned), self._games(_CONFIRMING, 8)
        before, after = measure_each(self.runner, [old, new], games, styles=True)
        differences = differences_table(before, after, tuned, games)
        styles = robustness_table(
            self.runner, old, new, variations([old], ["bots"]), max(games // 2, 1)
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
    if not any(target_of(match.scenario, metric) for metric in Metric):
        raise InputError.at(
            "targets", "the scenario has none; try --set targets.median_rounds=40..60"
        )
    tuner = Tuner(runner, match, space, budget)
    runner.expect(budget)
    runner.stage = "meeting the targets"
    tuner.survey()
    point = tuner.search(np.zeros(space.dimensions), 0.5, _GENERATIONS, _SEARCH)
    runner.stage = "measuring fair prices"
    fair_prices = tuner.reprice(space.changes(point))
    runner.stage = "refining"
    changes = space.changes(tuner.search(point, 0.12, _REFINING_GENERATIONS, _REFINING))
    tuned = space.build(changes)
    runner.stage = "confirming on fresh seeds"
    tables = tuner.confirm(tuned) | {"prices": fair_prices}
    tables["cards"] = cards_table(tables["changes"])
    fair_prices.attrs["title"] = "Fair prices after the change of fees, before prices were moved"
    notes = target_notes(tables["targets"]) or ["Every target is met on fresh seeds."]
    if shunned := tuner.newly_shunned(tuned):
        notes.append(
            f"After the change, the bots buy these in fewer than one game in ten: "
            f"{', '.join(shunned)}. Allow more cards, or ask for a smaller change."
        )
    if not changes:
        notes.append("No change that the limits allow does better than the scenario as it is.")
    meta = runner.meta(match) | {
        "cards_changed": len(cards_in(changes)),
        "seldom_bought": shunned,
        "fingerprint_b": tuned.fingerprint,
    }
    return Result(meta, tables, [*notes, *match.scenario.notes]), tuned
