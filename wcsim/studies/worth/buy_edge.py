"""The win chance gained by buying a property at its printed price, rather than declining it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from wcsim.analysis.measure import Measure, Measures
from wcsim.engine.state.tally import CERTAIN, TRIAL_PRICES, WHOLE_WIN
from wcsim.message import Judgement
from wcsim.runner.match import Match, fresh_seed
from wcsim.runner.runner import Runner
from wcsim.scenario.model.targets import CARD_METRICS, Metric
from wcsim.stats.estimates import Array, Interval, Sample, ratio, share

# No table would notice a smaller edge.
NEGLIGIBLE_EDGE = 0.02
# A card is a must-buy if its edge is above that and the table takes nearly every offer, or if its
# edge is glaring. A dead card is the mirror image.
NEARLY_ALWAYS, GLARING_EDGE = 0.9, 0.05
_FEWEST_PER_ARM = 30
# The part of the games that has no trials, and shows what the table buys by itself.
_PLAIN = 0.03


class PriceVerdict(Judgement):
    """A printed price, by its buy edge."""

    UNDERPRICED = "underpriced"
    OVERPRICED = "overpriced"
    FAIR = "fair"
    UNCLEAR = "cannot tell"
    NOT_MEASURED = "not measured"


def judge_edge(edge: Interval, sure: Interval) -> PriceVerdict:
    """`sure` holds for all properties at once, since a false alarm costs a reprint."""
    if edge.low >= -NEGLIGIBLE_EDGE and edge.high <= NEGLIGIBLE_EDGE:
        return PriceVerdict.FAIR
    if sure.low > 0 and edge.value > NEGLIGIBLE_EDGE:
        return PriceVerdict.UNDERPRICED
    if sure.high < 0 and edge.value < -NEGLIGIBLE_EDGE:
        return PriceVerdict.OVERPRICED
    return PriceVerdict.UNCLEAR


@dataclass(frozen=True)
class Edges:
    """Every property's trials at its printed price, by block, and the share of offers bought."""

    match: Match
    cells: Array
    bought: Interval
    only: Collection[str] = ()  # if not all were tried

    @property
    def names(self) -> list[str]:
        return [field.name for field in self.match.scenario.properties]

    @cached_property
    def gains(self) -> Sample:
        """NaN for a property that was tried too seldom."""
        whole = CERTAIN if self.match.short_trials else WHOLE_WIN
        wins, players = self.cells["wins"] / whole, self.cells["players"]
        declined, bought = (ratio(wins[..., arm], players[..., arm]) for arm in (0, 1))
        enough = players.sum(axis=0).min(axis=-1) >= _FEWEST_PER_ARM
        return (bought - declined).rescaled(np.where(enough, 1, np.nan))

    def _plain(self, gains: Sample) -> Interval:
        return gains.among(self.gains.error, 1)

    def _sure(self, gains: Sample) -> Interval:
        """Holds for all that were tried at once."""
        return gains.among(self.gains.error, len(self.only or self.names))

    def interval(self, index: int) -> Interval:
        return self._plain(self.gains[index])

    def columns(self, index: int) -> dict[str, Any]:
        gain, verdict = self.gains[index], PriceVerdict.NOT_MEASURED
        if not np.isnan(gain.value):
            verdict = judge_edge(self._plain(gain), self._sure(gain))
        bought = Interval(*(end[index] for end in self.bought)).columns("bought")
        return {"verdict": verdict.value} | self.interval(index).columns("buy_edge") | bought

    def mean_gain(self, names: Sequence[str], signs: Sequence[float] | float = 1) -> Interval:
        """Of these properties. With a sign for each, bargains and bad buys do not cancel out."""
        gains = self.gains[[self.names.index(name) for name in names]].rescaled(np.array(signs))
        return Sample(gains.value.mean(), gains.replicates.mean(axis=1)).interval()

    def _extremes(self, metric: Metric) -> tuple[Array, Array, Array]:
        """By property: whether it counts, whether it surely does, and whether it may."""
        is_dead = metric == Metric.DEAD_CARDS
        gains = self.gains.rescaled(-1 if is_dead else 1)
        value, low, high = self.bought
        # How often the table agrees is an estimate too.
        limit, widest, narrowest = (
            np.where(agreeing >= NEARLY_ALWAYS, NEGLIGIBLE_EDGE, GLARING_EDGE)
            for agreeing in ((1 - value, 1 - high, 1 - low) if is_dead else (value, low, high))
        )
        plain, sure = self._plain(gains), self._sure(gains)
        return (plain.value > limit) & (sure.low > 0), sure.low > widest, ~(plain.high <= narrowest)

    def cards(self, metric: Metric) -> tuple[str, ...]:
        """The must-buy or the dead cards, the worst first."""
        (found,) = np.nonzero(self._extremes(metric)[0])
        return tuple(self.names[i] for i in sorted(found, key=lambda i: -abs(self.gains.value[i])))

    def measures(self) -> Measures:
        found = {}
        for metric in CARD_METRICS:
            count, low, high = (float(each.sum()) for each in self._extremes(metric))
            same = Sample(count, np.full(len(self.cells), count))
            counted = Measure(
                same, Interval(count, low, high), widening=(count - low, high - count)
            )
            found[metric] = counted.as_missing() if np.isnan(self.gains.value).all() else counted
        return found


def measure_edges(runner: Runner, match: Match, games: int, only: Collection[str] = ()) -> Edges:
    """If `only` some are tried, each is on trial more often, as far as a game has room for."""
    properties, plain = match.scenario.properties, max(int(games * _PLAIN), 1)
    positions = [field.position for field in properties]
    (untried,) = runner.play_each([match], plain)
    fields = untried.blocks["fields"][:, positions]
    tried = [field for field in properties if not only or field.name in only]
    on_trial = match.but(
        trials={field.position: (field.price,) * TRIAL_PRICES for field in tried},
        trial_chance=min(match.trial_chance * (len(properties) / len(tried)), 1),
        seed=fresh_seed(match.seed, "printed prices"),
    )
    (run,) = runner.play_each([on_trial], max(games - plain, 1))
    levels = run.every_block["trials"][:, positions]
    # All the levels have one price, and so make one.
    cells = levels[:, :, 0].copy()
    for name in cells.dtype.names or ():
        cells[name] = levels[name].sum(axis=2)
    return Edges(match, cells, share(fields["purchases"], fields["offers"]), only)
