"""How good an idea is: the targets that it meets, what it costs, and its verdict."""

from dataclasses import dataclass
from functools import cached_property

from wcsim.message import Judgement
from wcsim.runner.match import Match
from wcsim.scenario.model.targets import Metric
from wcsim.studies.core.describing import describe
from wcsim.studies.core.effects import Tried
from wcsim.studies.core.judging import Assessment, Standing, assess, brief_targets
from wcsim.studies.core.keeping import lost
from wcsim.studies.core.panel import table_of
from wcsim.studies.core.playing import Played
from wcsim.studies.design.idea import Idea


class IdeaVerdict(Judgement):
    MEETS = "meets the brief"
    HELPS = "helps"
    NO_GAIN = "no clear gain"
    HARMS = "does more harm"
    BREAKS = "breaks the game"
    DROPPED = "dropped early"


LOSING = (IdeaVerdict.BREAKS, IdeaVerdict.HARMS)


def verdict_of(trial: Tried) -> IdeaVerdict:
    scenario = next(iter(trial.before.values())).match.scenario
    if trial.breaks_down or lost(scenario, trial.before, trial.after):
        return IdeaVerdict.BREAKS
    if trial.good > trial.harm:
        return IdeaVerdict.HELPS
    # A target that is merely at risk may be the luck of the dice.
    is_sure = any(each.outcome.worth <= -0.5 for each in trial.effects)
    return IdeaVerdict.HARMS if is_sure and trial.harm > trial.good else IdeaVerdict.NO_GAIN


@dataclass(frozen=True)
class Weighed:
    idea: Idea
    match: Match  # without the idea
    trial: Tried
    is_confirmed: bool

    @property
    def main(self) -> Played:
        return self.trial.after[table_of(self.match)]

    @cached_property
    def judged(self) -> Assessment:
        return assess(self.main.match, self.trial.after.values())

    def at(self, bots: str) -> Tried:
        tables = {at: each for at, each in self.trial.after.items() if at.bots == bots}
        return Tried(self.trial.before, tables)

    @cached_property
    def missed(self) -> list[Metric]:
        return self.judged.with_standing(Standing.MISSED)

    @cached_property
    def effort(self) -> tuple[int, int]:
        """The cards to change, and the rules to learn."""
        described = describe(self.match.scenario, self.judged.scenario)
        return len(described.cards), described.rules

    @property
    def may_meet_brief(self) -> bool:
        """Nothing that was measured stands against it."""
        standings = map(self.judged.standing, brief_targets(self.judged.scenario))
        return set(standings) <= {Standing.MET, Standing.NOT_MEASURED}

    @property
    def shortfall(self) -> tuple[int, int]:
        """The designer's own targets that are missed, and all that are."""
        return sum(map(self.match.scenario.is_own_target, self.missed)), len(self.missed)

    @property
    def standing(self) -> tuple[object, ...]:
        """Sorts the best first. Ideas with the same standing are a tie."""
        verdict = verdict_of(self.trial)
        is_open = self.is_confirmed and not self.may_meet_brief
        harm = verdict == IdeaVerdict.BREAKS, verdict == IdeaVerdict.HARMS
        merit = *harm, self.shortfall[0], is_open, self.shortfall[1]
        return not self.is_confirmed, *merit, self.effort

    @property
    def order(self) -> tuple[object, ...]:
        return *self.standing, len(self.judged.unplayed), self.trial.harm - self.trial.good

    @property
    def verdict(self) -> IdeaVerdict:
        verdict = verdict_of(self.trial)
        if not self.is_confirmed and verdict != IdeaVerdict.BREAKS:
            return IdeaVerdict.DROPPED
        return (
            IdeaVerdict.MEETS
            if self.judged.meets_brief and verdict == IdeaVerdict.HELPS
            else verdict
        )
