"""What to change about a missed target: single changes are tried, and the best is confirmed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from wcsim.analysis.metrics import Standing
from wcsim.errors import InputError
from wcsim.runner.match import Match, fresh_seed
from wcsim.runner.runner import Runner
from wcsim.scenario.model.targets import Metric
from wcsim.scenario.overrides.apply import apply_overrides
from wcsim.studies.evidence.flaws import Flaw
from wcsim.studies.evidence.snapshot import Snapshot, play_snapshot

LEVERS = (
    "cities.all.fees=70%",
    "cities.all.fees=150%",
    "cities.all.price=70%",
    "cities.all.price=130%",
    "start.cash=70%",
    "start.cash=150%",
    "start.corpz=60%",
    "start.corpz=150%",
    "bonus.cash=50%",
    "bonus.cash=200%",
    "rules.victory=last_standing",
    "rules.victory=portfolio",
    "rules.victory=block_party",
)
# A change must close this much of the miss to be worth naming.
LEAST_GAIN = 0.2
_CONFIRMING_STAGE = 101
_CONFIRMING_FACTOR = 2
# If the first choice was luck, the next ones get their turn.
_FINALISTS = 3


@dataclass(frozen=True)
class Remedy:
    """Both snapshots are on seeds that played no part in choosing the lever."""

    lever: str
    before: Snapshot
    after: Snapshot

    @property
    def side_effects(self) -> list[Metric]:
        """The targets that are missed only with the change."""
        already = self.before.with_standing(Standing.MISSED)
        return [each for each in self.after.with_standing(Standing.MISSED) if each not in already]

    def helps(self, flaw: Flaw, comparisons: int = 1) -> bool:
        metric = flaw.metric
        old, new = self.before.interval(metric), self.after.interval(metric)
        if np.isnan(new.value):
            return False
        if np.isnan(old.value):
            return bool(new.high < old.low)
        change = self.after.measures[metric].sample - self.before.measures[metric].sample
        _, low, high = change.interval(comparisons)
        nearer = self.after.excess(metric) < (1 - LEAST_GAIN) * self.before.excess(metric)
        return bool(nearer and (high < 0 if flaw.too_high else low > 0))


def _changed(match: Match) -> Iterator[tuple[str, Match]]:
    for lever in LEVERS:
        try:
            scenario = apply_overrides(match.scenario, [lever])
        except InputError:
            continue  # such as a fee beyond the largest amount
        if scenario != match.scenario:
            yield lever, match.but(scenario=scenario)


def _preference(remedy: Remedy, metric: Metric) -> tuple[bool, bool, bool, float]:
    """First do no harm; then meet the target; then rather change a number than the victory."""
    excess = remedy.after.excess(metric)
    return bool(remedy.side_effects), excess > 0, remedy.lever.startswith("rules."), excess


def find_remedies(
    runner: Runner, match: Match, flaws: Sequence[Flaw], games: int
) -> dict[Flaw, Remedy | None]:
    """For targets that this match misses. None: nothing helped."""
    if not flaws:
        return {}
    styles, changed = any(flaw.needs_styles for flaw in flaws), dict(_changed(match))
    before = play_snapshot(runner, match, games, styles=styles)
    tried = [
        Remedy(lever, before, play_snapshot(runner, each, games, styles=styles))
        for lever, each in changed.items()
    ]

    def afresh(each: Match) -> Snapshot:
        fresh = each.but(seed=fresh_seed(match.seed, _CONFIRMING_STAGE))
        return play_snapshot(runner, fresh, games * _CONFIRMING_FACTOR, styles=styles)

    unchanged = afresh(match)

    @cache
    def confirmed(lever: str) -> Remedy:
        return Remedy(lever, unchanged, afresh(changed[lever]))

    def best(flaw: Flaw) -> Remedy | None:
        helpful = [remedy for remedy in tried if remedy.helps(flaw)]
        helpful.sort(key=lambda remedy: _preference(remedy, flaw.metric))
        finalists = (confirmed(remedy.lever) for remedy in helpful[:_FINALISTS])
        return next((remedy for remedy in finalists if remedy.helps(flaw, _FINALISTS)), None)

    return {flaw: best(flaw) for flaw in flaws}
