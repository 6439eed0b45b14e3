"""Bookkeeping: what a property brings a player who had to buy it, against the typical card.

Fees are landings, times the share of those that pay the buyer, times the fee. Their difference
from the typical card's is shared among these three as Shapley's rule has it, and that of the Stoxx
likewise. So all the parts of a card add up to what it earns above the typical one.
"""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

import numpy as np

from wcsim.engine.state.probes import Probe
from wcsim.engine.state.tally import TRIAL_PRICES
from wcsim.message import Message
from wcsim.runner.match import Match, fresh_seed
from wcsim.runner.probing import rates_of
from wcsim.runner.run import Run
from wcsim.runner.runner import Runner
from wcsim.scenario.model.board import BoardField
from wcsim.stats.estimates import Array, Interval, divide
from wcsim.studies.explaining.estimating import covering, jackknife

_FEWEST_PURCHASES = 30


class Part(StrEnum):
    LANDINGS = "landings"
    SAFETY = "safety"
    FEES = "fees"
    GARRISON = "garrison"
    STOXX = "stoxx"
    SET = "set"
    CRUISES = "cruises"
    NEWS = "news"
    CENSORSHIP = "censorship"


_ADDED = list(Part)[3:]
_COUNTED = ("landings", "charged", "fees", *_ADDED)


@dataclass(frozen=True)
class Books:
    """A card's `facts` are its landings, its paying share and its fee, and then sums in b."""

    run: Run

    @property
    def properties(self) -> list[BoardField]:
        return self.run.match.played.properties

    def _counts(self, blocks: Array) -> Array:
        """By block and property: the purchases, then what is counted."""
        ledger = blocks["probes"]["ledger"]
        bought = blocks["trials"]["players"][..., 1].sum(axis=2)
        counts = np.stack([bought, *(ledger[str(name)] for name in _COUNTED)], axis=2)
        return np.asarray(counts[:, [field.position for field in self.properties]], float)

    @cached_property
    def is_measured(self) -> Array:
        return np.asarray(self._counts(self.run.blocks).sum(axis=0)[:, 0] >= _FEWEST_PURCHASES)

    def _facts(self, counts: Array) -> Array:
        bought, landings, charged, fees = counts.T[:4]
        ratios = divide(landings, bought), divide(charged, landings), divide(fees, charged)
        facts = np.nan_to_num(np.column_stack([*ratios, divide(counts[:, 4:], bought[:, None])]))
        return np.where(self.is_measured[:, None], facts, np.nan)

    def _typical(self, figures: Array) -> Array:
        known = figures[self.is_measured]
        return np.asarray(np.median(known, axis=0) if len(known) else figures[0] * np.nan)

    @cached_property
    def facts(self) -> Array:
        return self._facts(self._counts(self.run.blocks).sum(axis=0))

    @property
    def typical(self) -> Array:
        return self._typical(self.facts)

    @cached_property
    def prices(self) -> Array:
        return np.array([field.price for field in self.properties], float)

    @property
    def typical_price(self) -> float:
        return float(self._typical(self.prices))

    @property
    def typical_income(self) -> float:
        return float(self.typical[:3].prod() + self.typical[4:].sum())

    def _parts(self, counts: Array) -> Array:
        """By property: each part, and then their sum."""
        own = self._facts(counts)
        usual = self._typical(own)
        parts = own - usual
        for factor, (a, b) in enumerate([(1, 2), (0, 2), (0, 1)]):
            alike = own[:, a] * own[:, b] + usual[a] * usual[b]
            parts[:, factor] *= alike / 3 + (own[:, a] * usual[b] + usual[a] * own[:, b]) / 6
        # Where rivals land often, so does the owner, who then collects Stoxx.
        stoxx = list(Part).index(Part.STOXX)
        rates = np.nan_to_num(divide(own[:, stoxx], own[:, 0])), divide(usual[stoxx], usual[0])
        by_place = (own[:, 0] - usual[0]) * (rates[0] + np.nan_to_num(rates[1])) / 2
        by_place = np.clip(by_place, parts[:, stoxx].clip(max=0), parts[:, stoxx].clip(0))
        parts[:, 0] += by_place
        parts[:, stoxx] -= by_place
        parts[:, list(Part).index(Part.FEES)] -= self.prices - self.typical_price
        parts[:, list(Part).index(Part.GARRISON)] = usual[3] - own[:, 3]
        return np.column_stack([parts, parts.sum(axis=1)])

    @property
    def rates(self) -> Message:
        corpz, stoxx, card = rates_of(self.run.match.played)
        return Message("explain.rates", corpz=corpz, stoxx=stoxx, card=card)

    @cached_property
    def parts(self) -> Interval:
        return covering(self.run, lambda x: jackknife(self._parts, self._counts(x)).interval())


def keep_books(runner: Runner, match: Match, games: int) -> Books:
    trials = {field.position: (field.price,) * TRIAL_PRICES for field in match.played.properties}
    seed = fresh_seed(match.seed, "books")
    probed = match.but(probe=Probe.LEDGER, trials=trials, seed=seed, judge=None)
    return Books(runner.play(probed, games))
