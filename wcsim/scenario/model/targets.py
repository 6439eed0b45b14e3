"""The balance metrics, what is known of each, and the bands that a designer wants them in."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from pydantic import FiniteFloat, model_validator

from wcsim.message import Message
from wcsim.scenario.model.settings import Model


class Band(Model):
    """A target. An end that is None is open; with both open, there is no target."""

    low: FiniteFloat | None = None
    high: FiniteFloat | None = None

    @model_validator(mode="after")
    def _ordered(self) -> Self:
        if self.low is not None and self.high is not None and self.low > self.high:
            raise ValueError(Message("cause.low_above_high", low=self.low, high=self.high))
        return self

    def miss(self, value: float) -> float:
        """How far the value lies outside the band: negative below it, 0 inside."""
        if self.low is not None and value < self.low:
            return value - self.low
        if self.high is not None and value > self.high:
            return value - self.high
        return 0.0


@dataclass(frozen=True)
class Traits:
    target: Band | None = None  # our idea of a good evening's game; the rulebook states none
    is_share: bool = False  # measured from 0 to 1, and shown in percent
    more_is_better: bool = False  # where no target says otherwise
    story: str = ""  # metrics that tell the same one make one finding
    needs_equal_bots: bool = False  # else it describes the bots, not the game
    is_count: bool = False  # a whole number
    # The target is shown where the scenario is silent, but only a stated one can fail a check.
    is_suggestion: bool = False


# Its metrics also share whichever target one of them has.
LENGTH = "length"
_WAIT = "wait"


class Metric(StrEnum):
    """`analysis/metrics.py` has the formulas."""

    traits: Traits

    def __new__(cls, name: str, traits: Traits | None = None) -> Self:
        metric = str.__new__(cls, name)
        metric._value_, metric.traits = name, traits or Traits()
        return metric

    MEDIAN_ROUNDS = "median_rounds", Traits(story=LENGTH)
    P90_ROUNDS = "p90_rounds", Traits(story="tail")
    MEAN_ROUNDS = "mean_rounds", Traits(story=LENGTH)
    MEDIAN_MINUTES = "median_minutes", Traits(Band(low=45, high=120), story=LENGTH)
    P90_MINUTES = "p90_minutes", Traits(Band(high=180), story="tail")
    FINISHED_SHARE = "finished_share", Traits(Band(low=0.95), is_share=True, more_is_better=True)
    SEAT_GAP = "seat_gap", Traits(Band(high=0.05), is_share=True)
    FIRST_OUT_WAIT = "first_out_wait", Traits(Band(high=30), story=_WAIT)
    EARLY_LEADER_WINS = (
        "early_leader_wins",
        Traits(is_share=True, story="leader", needs_equal_bots=True),
    )
    EARLY_LEADER_EDGE = (
        "early_leader_edge",
        Traits(Band(high=0.4), is_share=True, story="leader", needs_equal_bots=True),
    )
    COMEBACK_SHARE = (
        "comeback_share",
        Traits(is_share=True, more_is_better=True, needs_equal_bots=True),
    )
    LEAD_CHANGES = "lead_changes", Traits(more_is_better=True)
    WARS_PER_GAME = "wars_per_game", Traits(Band(low=3), more_is_better=True)
    STYLE_DOMINANCE = "style_dominance", Traits(Band(high=0.1), is_share=True)
    DECIDED_SHARE = "decided_share", Traits(Band(high=0.3), is_share=True, is_suggestion=True)
    FIRST_OUT_MINUTES = "first_out_minutes", Traits(Band(high=30), story=_WAIT, is_suggestion=True)
    LONG_WAIT_SHARE = (
        "long_wait_share",
        Traits(Band(high=0.1), is_share=True, story=_WAIT, is_suggestion=True),
    )
    CITIES_UNBOUGHT = "cities_unbought", Traits(Band(high=0.25), is_share=True, is_suggestion=True)
    MUST_BUY_CARDS = "must_buy_cards", Traits(Band(high=0), is_count=True, is_suggestion=True)
    DEAD_CARDS = "dead_cards", Traits(Band(high=0), is_count=True, is_suggestion=True)
    DOMINATION_SHARE = "domination_share", Traits(is_share=True, more_is_better=True)
    CLOCK_SHARE = "clock_share", Traits(Band(high=0.1), is_share=True, is_suggestion=True)

    @property
    def story(self) -> str:
        return self.traits.story or self.value


SHARES = frozenset(metric for metric in Metric if metric.traits.is_share)
# They take the experiment on buy edges.
CARD_METRICS = (Metric.MUST_BUY_CARDS, Metric.DEAD_CARDS)
_SHIPPED = {metric: metric.traits.target for metric in Metric if metric.traits.target}
DEFAULT_TARGETS = {each: band for each, band in _SHIPPED.items() if not each.traits.is_suggestion}
SUGGESTED_TARGETS = {each: band for each, band in _SHIPPED.items() if each.traits.is_suggestion}


def by_story(metrics: Iterable[Metric]) -> list[Metric]:
    """For readers: those that tell one story stand together."""
    stories = [metric.story for metric in Metric]
    return sorted(metrics, key=lambda metric: stories.index(metric.story))
