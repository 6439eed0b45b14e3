"""CMA-ES on a noisy objective, where the candidates of one generation share their dice."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from wcsim.stats.estimates import Array

# From the candidates and the generation's number to a loss for each.
Losses = Callable[[list[Array], int], Sequence[float]]


@dataclass(frozen=True)
class Search:
    dimensions: int
    spread: float
    population: int
    generations: int
    seed: int

    def minimise(self, losses: Losses) -> Array:
        """Starts at 0. Returns the final mean, since the best single score is mostly luck."""
        import wcsim.plotting  # noqa: F401 - cma imports Matplotlib

        # isort: split
        import cma

        generator = np.random.default_rng(self.seed)
        options: dict[str, Any] = {"popsize": self.population, "verbose": -9, "CMA_diagonal": True}
        options |= {"seed": np.nan, "randn": lambda *shape: generator.standard_normal(shape)}
        # The library needs two dimensions; a spare one does no harm.
        strategy = cma.CMAEvolutionStrategy(np.zeros(max(self.dimensions, 2)), self.spread, options)
        for generation in range(self.generations):
            candidates = strategy.ask()
            scores = losses([each[: self.dimensions] for each in candidates], generation)
            strategy.tell(candidates, list(scores))
        return np.asarray(strategy.mean[: self.dimensions])
