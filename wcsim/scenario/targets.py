"""The balance metrics by name, and the bands that a designer wants them in."""

from enum import StrEnum
from typing import Self

from pydantic import FiniteFloat, model_validator

from wcsim.scenario.settings import Model


class Metric(StrEnum):
    MEDIAN_ROUNDS = "median_rounds"
    P90_ROUNDS = "p90_rounds"
    MEAN_ROUNDS = "mean_rounds"
    MEDIAN_MINUTES = "median_minutes"
    P90_MINUTES = "p90_minutes"
    FINISHED_SHARE = "finished_share"
    SEAT_GAP = "seat_gap"
    FIRST_OUT_WAIT = "first_out_wait"
    EARLY_LEADER_WINS = "early_leader_wins"
    EARLY_LEADER_EDGE = "early_leader_edge"
    COMEBACK_SHARE = "comeback_share"
    LEAD_CHANGES = "lead_changes"
    WARS_PER_GAME = "wars_per_game"
    STYLE_DOMINANCE = "style_dominance"


# Measured from 0 to 1, and shown in percent.
SHARES = frozenset(
    {
        Metric.FINISHED_SHARE,
        Metric.SEAT_GAP,
        Metric.EARLY_LEADER_WINS,
        Metric.EARLY_LEADER_EDGE,
        Metric.COMEBACK_SHARE,
        Metric.STYLE_DOMINANCE,
    }
)


class Band(Model):
    """A target. An end that is None is open; with both open, there is no target."""

    low: FiniteFloat | None = None
    high: FiniteFloat | None = None

    @model_validator(mode="after")
    def _ordered(self) -> Self:
        if self.low is not None and self.high is not None and self.low > self.high:
            raise ValueError(f"low {self.low:g} is above high {self.high:g}")
        return self

    def miss(self, value: float) -> float:
        """How far the value lies outside the band: negative below it, 0 inside."""
        if self.low is not None and value < self.low:
            return value - self.low
        if self.high is not None and value > self.high:
            return value - self.high
        return 0.0


# Our idea of a good evening's game. The rulebook states no targets.
DEFAULT_TARGETS = {
    Metric.MEDIAN_MINUTES: Band(low=45, high=120),
    Metric.P90_MINUTES: Band(high=180),
    Metric.FINISHED_SHARE: Band(low=0.95),
    Metric.SEAT_GAP: Band(high=0.05),
    Metric.FIRST_OUT_WAIT: Band(high=30),
    Metric.EARLY_LEADER_EDGE: Band(high=0.4),
    Metric.WARS_PER_GAME: Band(low=3),
    Metric.STYLE_DOMINANCE: Band(high=0.1),
}
