"""How good an idea is: the targets that it meets, what it costs, and its verdict."""

from dataclasses import dataclass
from functools import cached_property

from wcsim.analysis.metrics import Standing
from wcsim.message import Judgement
from wcsim.scenario.diff import copies_taken_out, list_changes
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.model.targets import Metric
from wcsim.studies.evidence.effects import Seating, Trial
from wcsim.studies.evidence.snapshot import Snapshot, together
from wcsim.studies.ideas.idea import Idea


class IdeaVerdict(Judgement):
    MEETS = "meets the brief"
    HELPS = "helps"
    NO_GAIN = "no clear gain"
    HARMS = "does more harm"
    BREAKS = "breaks the game"
    DROPPED = "dropped early"


LOSING = (IdeaVerdict.BREAKS, IdeaVerdict.HARMS)


def verdict_of(trial: Trial) -> IdeaVerdict:
    if trial.loses_heart:
        return IdeaVerdict.BREAKS
    if trial.good > trial.harm:
        return IdeaVerdict.HELPS
    # A target that is merely at risk may be the luck of the dice.
    is_sure = any(each.outcome.worth <= -0.5 for each in trial.effects)
    return IdeaVerdict.HARMS if is_sure and trial.harm > trial.good else IdeaVerdict.NO_GAIN


@dataclass(frozen=True)
class Played:
    """`homes` are the tables of the match's own bots, at which the shipped targets are counted."""

    idea: Idea
    trial: Trial
    homes: tuple[Seating, ...]
    is_confirmed: bool

    @property
    def snapshots(self) -> list[Snapshot]:
        return [self.trial.after[each] for each in self.homes]

    @property
    def scenario(self) -> Scenario:
        return self.snapshots[0].match.scenario

    def at(self, bots: str) -> Trial:
        tables = {at: each for at, each in self.trial.after.items() if at.bots == bots}
        return Trial(self.trial.before, tables)

    def _judging(self, metric: Metric) -> list[Snapshot]:
        """The designer's own targets must hold for every kind of player."""
        if not self.scenario.is_own_target(metric):
            return self.snapshots
        return [each for each in self.trial.after.values() if metric in each.measures]

    def _meets(self, metric: Metric) -> bool:
        """By the estimates, unless it is cut off. A wait that never happens is no miss."""
        tables = self._judging(metric)
        if metric == Metric.SEAT_GAP or not all(each.has(metric) for each in tables):
            return together([each.standing(metric) for each in tables]) != Standing.MISSED
        return all(
            each.standing(metric) == Standing.MET
            or (each.excess(metric) <= 0 and not each.measures[metric].is_bound)
            for each in tables
        )

    @cached_property
    def targets(self) -> list[Metric]:
        """Those that plain games can judge."""
        measures = self.snapshots[0].measures
        return [x for x in self.scenario.all_targets if x in measures and x != Metric.DECIDED_SHARE]

    @cached_property
    def missed(self) -> list[Metric]:
        return [each for each in self.targets if not self._meets(each)]

    @cached_property
    def effort(self) -> tuple[int, int]:
        """The cards to reprint, and the rules to learn."""
        changes = list_changes(self.trial.before[self.homes[0]].match.scenario, self.scenario)
        printed = [x.card for x in changes if x.card and not copies_taken_out(x.key, x.old, x.new)]
        return len(set(printed)), len(changes) - len(printed)

    @property
    def shortfall(self) -> tuple[int, int]:
        """The designer's own targets that are missed, and all that are."""
        return sum(map(self.scenario.is_own_target, self.missed)), len(self.missed)

    @cached_property
    def meets_brief(self) -> bool:
        """Surely: the designer's own targets, or all if they have set none."""
        brief = [each for each in self.targets if self.scenario.is_own_target(each)] or self.targets
        # Noise alone makes a gap between seats, so it is enough that none shows.
        sure = [each for each in brief if each != Metric.SEAT_GAP]
        standings = {x.standing(each) for each in sure for x in self._judging(each) if x.has(each)}
        return standings <= {Standing.MET} and not set(brief) & set(self.missed)

    @property
    def standing(self) -> tuple[object, ...]:
        """Sorts the best first. Ideas with the same standing are a tie."""
        is_harmful = verdict_of(self.trial) in LOSING
        is_open = self.is_confirmed and not self.meets_brief
        merit = self.trial.loses_heart, self.shortfall[0], is_open, self.shortfall[1], is_harmful
        return not self.is_confirmed, *merit, self.effort

    @property
    def order(self) -> tuple[object, ...]:
        return *self.standing, self.trial.harm - self.trial.good

    @property
    def verdict(self) -> IdeaVerdict:
        verdict = verdict_of(self.trial)
        if not self.is_confirmed and verdict != IdeaVerdict.BREAKS:
            return IdeaVerdict.DROPPED
        return IdeaVerdict.MEETS if self.meets_brief and verdict == IdeaVerdict.HELPS else verdict
