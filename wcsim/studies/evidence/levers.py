"""The single changes that are tried for a missed target, and the size at which each meets it."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field

from wcsim.errors import InputError
from wcsim.runner.match import Match
from wcsim.runner.runner import Runner
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.model.targets import Metric
from wcsim.scenario.overrides.apply import apply_overrides, setting_values, table_of
from wcsim.scenario.overrides.override import Override
from wcsim.studies.core.effects import Tried, gets_nearer
from wcsim.studies.core.judging import Standing, standing_of
from wcsim.studies.core.panel import table_of as table_at
from wcsim.studies.core.playing import Played, play
from wcsim.studies.evidence.flaws import Flaw
from wcsim.studies.ideas.known_rules import known_rules

# The sizes that are tried first, in percent and moving away from 100.
LADDERS = (
    ("cities.all.fees", (150, 250, 500, 1000)),
    ("cities.all.fees", (70, 40, 20)),
    ("cities.all.price", (140, 250)),
    ("cities.all.price", (70, 45, 20)),
    ("start.cash", (160, 400)),
    ("start.cash", (60, 25)),
    ("start.corpz", (150, 250)),
    ("start.corpz", (60, 30)),
    ("bonus.cash", (200, 400)),
    ("bonus.cash", (50, 10)),
    ("rules.portfolio_rounds", (150, 300)),
    ("rules.portfolio_rounds", (70, 40, 15)),
)
VICTORIES = ("last_standing", "portfolio", "block_party")
_HALVINGS = 3
_SIZING_FACTOR = 2


@dataclass(frozen=True)
class Candidate:
    changes: tuple[Override, ...]
    trial: Tried
    meets: bool

    def preference(self, flaw: Flaw) -> tuple[bool, bool, float, int, float]:
        """Sorts: more good than harm, meeting the target, little harm, then the least effort."""
        key, (after,) = self.changes[0].key, self.trial.after.values()
        # A time limit is another victory, and meets a target on length by definition.
        is_victory = key.endswith(("victory", "time_limit_minutes"))
        effort = 3 if is_victory else 2 if table_of(key) == "board" else int("house." in key)
        harm = self.trial.harm
        distance = harm - self.trial.good if self.meets else after.excess(flaw.metric)
        return harm >= self.trial.good, not self.meets, harm, effort * self.meets, distance


def _rounded(percent: float) -> int:
    step = 5 if percent < 200 else 10
    return round(percent / step) * step


@dataclass
class Screening:
    """Plays each change once at one table, however many flaws ask for it.

    With `only_here`, the changes are settings for this player count alone.
    """

    runner: Runner
    match: Match
    games: int
    styles: bool
    only_here: bool
    _played: dict[tuple[str, int], Played] = field(default_factory=dict)

    def _play(self, scenario: Scenario, factor: int = 1) -> Played:
        if (key := (scenario.fingerprint, factor)) not in self._played:
            match, games = self.match.but(scenario=scenario), self.games * factor
            also, table = [Metric.STYLE_DOMINANCE] * self.styles, table_at(match)
            (found,) = play(self.runner, [match], [table], games, also, experts_of=self.match)
            self._played[key] = found[table]
        return self._played[key]

    def _changes(self, key: str, value: str) -> tuple[Override, ...]:
        """A setting that is stated for some player counts changes there too."""
        scenario = self.match.scenario
        if self.only_here:
            return (Override(f"players.{self.match.players}.{key}", value),)
        own = [count for count, values in scenario.players.items() if key in values]
        return Override(key, value), *(Override(f"players.{n}.{key}", value) for n in own)

    def _tried(self, flaw: Flaw, key: str, value: str, factor: int = 1) -> Candidate | None:
        changes, old = self._changes(key, value), self.match.scenario
        try:
            scenario = apply_overrides(old, changes)
        except InputError:
            return None  # such as a fee beyond the largest amount
        if scenario.for_players(self.match.players) == self.match.played:
            return None
        before, after = self._play(old, factor), self._play(scenario, factor)
        trial = Tried({before.table: before}, {before.table: after})
        return Candidate(changes, trial, standing_of(after, flaw.metric) == Standing.MET)

    def _is_enough(self, flaw: Flaw, candidate: Candidate | None) -> bool:
        """Surely past the end of the target that is missed, though perhaps past the other too."""
        if candidate is None:
            return False
        (after,), band = (
            candidate.trial.after.values(),
            self.match.scenario.all_targets[flaw.metric],
        )
        _, low, high = after.interval(flaw.metric)
        return bool(high <= band.high if flaw.too_high else low >= band.low)

    def _along(self, flaw: Flaw, key: str, sizes: tuple[int, ...]) -> list[Candidate | None]:
        """The rungs up to the first that is enough, and the smallest size that still is."""
        tried, short = [], 100
        for size in sizes:
            tried.append(self._tried(flaw, key, f"{size}%"))
            if self._is_enough(flaw, tried[-1]):
                return [*tried[:-1], self._smallest(flaw, key, short, size) or tried[-1]]
            short = size
        return tried

    def _smallest(self, flaw: Flaw, key: str, short: int, enough: int) -> Candidate | None:
        best = None
        for _ in range(_HALVINGS):
            if (size := _rounded(math.sqrt(short * enough))) in (short, enough):
                break
            tried = self._tried(flaw, key, f"{size}%", _SIZING_FACTOR)
            if self._is_enough(flaw, tried):
                best, enough = tried, size
            else:
                short = size
        return best

    def _ladders(self) -> Iterator[tuple[str, tuple[int, ...]]]:
        victory = setting_values(self.match.played, "rules.victory")["rules.victory"]
        for key, sizes in LADDERS:
            is_idle = key == "rules.portfolio_rounds" and victory != "portfolio"
            if not is_idle and not (self.only_here and table_of(key) == "board"):
                yield key, sizes

    def candidates(self, flaw: Flaw) -> list[Candidate]:
        """The best size of each change that helps and keeps the game's heart, the best first."""
        families = [self._along(flaw, key, sizes) for key, sizes in self._ladders()]
        families += [[self._tried(flaw, "rules.victory", each)] for each in VICTORIES]
        for key, values in () if self.only_here else known_rules(self.match):
            families.append([self._tried(flaw, key, each) for each in values])
        helpful = [[x for x in family if x and _helps(flaw, x.trial)] for family in families]
        best = [min(each, key=lambda x: x.preference(flaw)) for each in helpful if each]
        return sorted(best, key=lambda each: each.preference(flaw))


def _helps(flaw: Flaw, trial: Tried) -> bool:
    ((table, after),) = trial.after.items()
    return gets_nearer(trial.before[table], after, flaw.metric) and not trial.loses_heart
