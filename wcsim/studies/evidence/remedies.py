"""What to change about a flaw. A candidate is played again, on fresh seeds and at every table."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from wcsim.analysis.metrics import Standing, judge
from wcsim.result import Result
from wcsim.runner.runner import Runner
from wcsim.scenario.model.targets import Metric
from wcsim.stats.estimates import Interval
from wcsim.studies.evidence.effects import Outcome, Seating, Trial, gets_nearer
from wcsim.studies.evidence.flaws import Flaw, FlawTopic
from wcsim.studies.evidence.levers import Candidate, Screening
from wcsim.studies.evidence.snapshot import Snapshot
from wcsim.studies.evidence.trials import Changes, Trials
from wcsim.studies.measuring import counts_of, with_players
from wcsim.studies.worth.buy_edge import NEGLIGIBLE_EDGE, Edges
from wcsim.studies.worth.repricing import price_changes, repriced_together

# As multiples of the games of one change in the search.
_CONFIRMING, _CARDS = 4, 10
# If the first choice was luck or does harm, the next ones get their turn.
_FINALISTS = 3


@dataclass(frozen=True)
class Remedy:
    """Its trial is on seeds that played no part in choosing it."""

    changes: Changes
    trial: Trial
    home: Seating  # where the flaw was found
    edge: tuple[Interval, Interval] | None = None  # of the repriced cards, before and after

    def standing(self, metric: Metric) -> Standing:
        after = self.trial.after[self.home]
        return judge(after.interval(metric), after.match.scenario.all_targets[metric])


@dataclass(frozen=True)
class Advice:
    remedy: Remedy | None
    dropped: tuple[Remedy, ...] = ()  # they help, but do more harm than good
    shared_with: Flaw | None = None  # whose remedy mends this flaw too


@dataclass
class Adviser:
    """`main` is the report's snapshot. With `learns`, `learned` plays too."""

    runner: Runner
    main: Snapshot
    games: int
    learns: bool = False
    prices: Result | None = None
    _screenings: dict[tuple[int, bool], Screening] = field(default_factory=dict)
    trials: Trials = field(init=False)

    def __post_init__(self) -> None:
        match, edges, games = self.main.match, self.main.edges, self.games * _CONFIRMING
        self.trials = Trials(self.runner, match, games, self.learns, edges, self.games * _CARDS)

    def advise(self, flaws: Sequence[Flaw]) -> dict[Flaw, Advice]:
        """For those that a change can be tried for."""
        found: dict[Flaw, Advice] = {}
        for flaw in flaws:
            if flaw.cards:
                if self.prices is not None and self.main.edges is not None:
                    found[flaw] = self._reprice(flaw, self.prices, self.main.edges)
            # Each change in the search would need a win-chance model of its own.
            elif flaw.topic == FlawTopic.TARGET and flaw.metric != Metric.DECIDED_SHARE:
                found[flaw] = self._shared(flaw, found) or self._search(flaw)
        return found

    def _shared(self, flaw: Flaw, earlier: dict[Flaw, Advice]) -> Advice | None:
        home = self.trials.home(flaw.players)
        for other, advice in earlier.items():
            if advice.remedy and not advice.shared_with and home in advice.remedy.trial.after:
                remedy = Remedy(advice.remedy.changes, advice.remedy.trial, home)
                if remedy.standing(flaw.metric) == Standing.MET:
                    return Advice(remedy, shared_with=other)
        return None

    def _candidates(self, flaw: Flaw) -> list[Candidate]:
        """Cards are never reprinted for a player count that the game may not be sold for."""
        match = with_players(self.main.match, flaw.players).but(judge=None)
        brief, found = counts_of(self.main.match), []
        scopes = [False] if flaw.players in brief else [True]
        if len(brief) > 1 and len(flaw.counts) == 1:
            scopes.insert(0, True)
        for only_here in scopes:
            screening = self._screenings.get((flaw.players, only_here))
            if screening is None or (flaw.needs_styles and not screening.styles):
                screening = Screening(self.runner, match, self.games, flaw.needs_styles, only_here)
                self._screenings[flaw.players, only_here] = screening
            found += screening.candidates(flaw)
        # Of two equal candidates, the one for this count alone stays first.
        return sorted(found, key=lambda each: each.preference(flaw)[:4])

    def _search(self, flaw: Flaw) -> Advice:
        home, dropped = self.trials.home(flaw.players), []
        for candidate in self._candidates(flaw)[:_FINALISTS]:
            for trial in self._trials(candidate.changes, flaw):
                helps = gets_nearer(trial.before[home], trial.after[home], flaw.metric, _FINALISTS)
                backfires = any(
                    each.metric == flaw.metric and each.outcome in (Outcome.WORSE, Outcome.BROKEN)
                    for each in trial.effects
                )
                if not helps:
                    break
                if trial.loses_heart or backfires or trial.harm >= trial.good:
                    dropped.append(Remedy(candidate.changes, trial, home))
                    break
            else:
                return Advice(Remedy(candidate.changes, trial, home), tuple(dropped))
        return Advice(None, tuple(dropped))

    def _reprice(self, flaw: Flaw, prices: Result, edges: Edges) -> Advice:
        rows = repriced_together(self.runner, edges.match, prices, flaw.cards, self.games * _CARDS)
        if rows.empty:
            return Advice(None)
        changes = price_changes(self.main.match.scenario, rows)
        *_, trial = self._trials(changes, flaw)
        now = next(each.edges for each in trial.after.values() if each.edges)
        names, signs = list(rows["name"]), [1 if gain > 0 else -1 for gain in rows["buy_edge"]]
        old, new = (each.mean_gain(names, signs) for each in (edges, now))
        remedy = Remedy(changes, trial, self.trials.home(edges.match.players), (old, new))
        may_be_fair = new.low < NEGLIGIBLE_EDGE and new.high > -NEGLIGIBLE_EDGE
        if not ((may_be_fair and abs(new.value) < old.value) or 0 < new.high < old.low):
            return Advice(None)
        # The cards are mended at every table, though only one table measures that.
        is_harmful = trial.loses_heart or trial.harm >= trial.good + len(trial.after) / 2
        return Advice(None, (remedy,)) if is_harmful else Advice(remedy)

    def _trials(self, changes: Changes, flaw: Flaw) -> Iterator[Trial]:
        is_local = all(each.key.startswith(f"players.{flaw.players}.") for each in changes)
        return self.trials.of(changes, [flaw.players] if is_local else counts_of(self.main.match))
