"""What to change about a flaw. A candidate is played again, on fresh seeds.

Experts must learn each change from scratch, which only the first few remedies can wait for.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from wcsim.bots.spec import LEARNED
from wcsim.result import Result
from wcsim.runner.runner import Runner
from wcsim.scenario.model.targets import Metric
from wcsim.stats.estimates import Interval
from wcsim.studies.core.effects import Changes, Outcome, Tried, changed, gets_nearer, try_change
from wcsim.studies.core.judging import Assessment, Standing, assess, standing_of
from wcsim.studies.core.panel import Table, counts_of, panel_of, quick_tables, seated, table_of
from wcsim.studies.core.playing import Played
from wcsim.studies.evidence.flaws import Flaw, FlawTopic
from wcsim.studies.evidence.levers import Candidate, Screening
from wcsim.studies.worth.buy_edge import NEGLIGIBLE_EDGE, Edges, measure_edges
from wcsim.studies.worth.repricing import price_changes, repriced_together

# As multiples of the games of one change in the search.
_CONFIRMING, _CARDS = 4, 10
# If the first choice was luck or does harm, the next ones get their turn.
_FINALISTS = 3


@dataclass(frozen=True)
class Remedy:
    """Its trial is on seeds that played no part in choosing it."""

    changes: Changes
    trial: Tried
    home: Table  # where the flaw was found
    judged: Assessment  # of the changed game
    edge: tuple[Interval, Interval] | None = None  # of the repriced cards, before and after

    def standing(self, metric: Metric) -> Standing:
        return standing_of(self.trial.after[self.home], metric)


@dataclass(frozen=True)
class Advice:
    remedy: Remedy | None
    dropped: tuple[Remedy, ...] = ()  # they help, but do more harm than good
    shared_with: Flaw | None = None  # whose remedy mends this flaw too


@dataclass
class Adviser:
    """`main` is the report's own table."""

    runner: Runner
    main: Played
    games: int
    lessons: int = 0  # how many changes experts may still learn
    prices: tuple[Result, Edges] | None = None
    _screenings: dict[tuple[Table, bool], Screening] = field(default_factory=dict)

    def advise(self, flaws: Sequence[Flaw]) -> dict[Flaw, Advice]:
        """For those that a change can be tried for."""
        found: dict[Flaw, Advice] = {}
        for flaw in flaws:
            if flaw.cards:
                if self.prices and flaw.table.bots == self.prices[1].match.lineup:
                    found[flaw] = self._reprice(flaw, *self.prices)
            # Each change in the search would need a win-chance model of its own.
            elif flaw.topic == FlawTopic.TARGET and flaw.metric != Metric.DECIDED_SHARE:
                if advice := self._shared(flaw, found):
                    found[flaw] = advice
                elif not self._is_slow(flaw.table) or self.lessons:
                    found[flaw] = self._search(flaw)
        return found

    def _is_slow(self, table: Table) -> bool:
        return table.bots == LEARNED.name != self.main.match.lineup

    def _shared(self, flaw: Flaw, earlier: dict[Flaw, Advice]) -> Advice | None:
        for other, advice in earlier.items():
            if advice.remedy and not advice.shared_with and flaw.table in advice.remedy.trial.after:
                remedy = replace(advice.remedy, home=flaw.table, edge=None)
                if remedy.standing(flaw.metric) == Standing.MET:
                    return Advice(remedy, shared_with=other)
        return None

    def _candidates(self, flaw: Flaw) -> list[Candidate]:
        """Cards are never reprinted for a player count that the game may not be sold for."""
        match, brief, found = seated(self.main.match, flaw.table), counts_of(self.main.match), []
        scopes = [False] if flaw.players in brief else [True]
        if len(brief) > 1 and len({each.players for each in flaw.tables}) == 1:
            scopes.insert(0, True)
        for only_here in scopes:
            screening = self._screenings.get((flaw.table, only_here))
            if screening is None or (flaw.needs_styles and not screening.styles):
                screening = Screening(self.runner, match, self.games, flaw.needs_styles, only_here)
                self._screenings[flaw.table, only_here] = screening
            found += screening.candidates(flaw)
        # Of two equal candidates, the one for this count alone stays first.
        return sorted(found, key=lambda each: each.preference(flaw)[:4])

    def _search(self, flaw: Flaw) -> Advice:
        home, dropped = flaw.table, []
        for candidate in self._candidates(flaw)[:_FINALISTS]:
            remedy = None
            for remedy in self._trials(candidate.changes, flaw, home):
                trial = remedy.trial
                if home in trial.after and not gets_nearer(
                    trial.before[home], trial.after[home], flaw.metric, _FINALISTS
                ):
                    break
                backfires = any(
                    each.metric == flaw.metric and each.outcome in (Outcome.WORSE, Outcome.BROKEN)
                    for each in trial.effects
                )
                is_harmful = home in trial.after and trial.harm >= trial.good
                if trial.loses_heart or backfires or is_harmful:
                    dropped.append(remedy)
                    break
            else:
                if remedy and home in remedy.trial.after:
                    return Advice(remedy, tuple(dropped))
        return Advice(None, tuple(dropped))

    def _reprice(self, flaw: Flaw, prices: Result, edges: Edges) -> Advice:
        home, games = table_of(edges.match), self.games * _CARDS
        rows = repriced_together(self.runner, edges.match, prices, flaw.cards, games)
        if rows.empty:
            return Advice(None)
        *_, remedy = self._trials(price_changes(self.main.match.scenario, rows), flaw, home)
        trial = remedy.trial
        if home in trial.after:
            names, signs = list(rows["name"]), [1 if gain > 0 else -1 for gain in rows["buy_edge"]]
            now = measure_edges(self.runner, trial.after[home].match, games, names)
            old, new = (each.mean_gain(names, signs) for each in (edges, now))
            remedy = replace(remedy, edge=(old, new))
            may_be_fair = new.low < NEGLIGIBLE_EDGE and new.high > -NEGLIGIBLE_EDGE
            if not ((may_be_fair and abs(new.value) < old.value) or 0 < new.high < old.low):
                return Advice(None)
        # The cards are mended at every table, though only one table measures that.
        is_harmful = trial.loses_heart or trial.harm >= trial.good + len(trial.after) / 2
        return Advice(None, (remedy,)) if is_harmful else Advice(remedy)

    def _trials(self, changes: Changes, flaw: Flaw, home: Table) -> Iterator[Remedy]:
        """First at the quick tables, so that a bad change costs little, and then with experts."""
        match, games, also = self.main.match, self.games * _CONFIRMING, [Metric.STYLE_DOMINANCE]
        is_local = all(each.key.startswith(f"players.{flaw.players}.") for each in changes)
        quick = quick_tables(seated(match, home) if home.players not in counts_of(match) else match)
        quick = [each for each in quick if each.players == flaw.players or not is_local]
        trial = try_change(self.runner, match, changes, quick, games, also)
        yield Remedy(changes, trial, home, assess(changed(match, changes), trial.after.values()))
        experts = Table(home.players, LEARNED.name)
        if self._is_slow(experts) and experts in panel_of(match) and self.lessons:
            self.lessons -= 1
            trial |= try_change(self.runner, match, changes, [experts], games, also)
            yield Remedy(
                changes, trial, home, assess(changed(match, changes), trial.after.values())
            )
