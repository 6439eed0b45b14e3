"""Plays changes again on fresh seeds, at the tables of `family`, `balanced` and `learned`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from wcsim.bots.spec import LEARNED
from wcsim.runner.match import DEFAULT_SEED, Match, fresh_seed
from wcsim.runner.runner import Runner
from wcsim.scenario.overrides.apply import apply_overrides
from wcsim.scenario.overrides.override import Override
from wcsim.studies.evidence.effects import Seating, Trial
from wcsim.studies.evidence.snapshot import Snapshot, play_snapshot
from wcsim.studies.learning_luck import of_one_bot
from wcsim.studies.measuring import TABLES, Variation, Varied, counts_of, with_players
from wcsim.studies.worth.buy_edge import Edges, measure_edges

Changes = tuple[Override, ...]
_STAGE = 101


@dataclass
class Trials:
    """With `learns`, `learned` plays too. With the scenario's `edges`, the cards are judged too."""

    runner: Runner
    match: Match
    games: int
    learns: bool
    edges: Edges | None = None
    card_games: int = 0
    _played: dict[tuple[Changes, Seating], Snapshot] = field(default_factory=dict)

    def home(self, players: int) -> Seating:
        """The match's own bots."""
        return Seating(players, with_players(self.match, players).lineup)

    def of(self, changes: Changes, counts: Sequence[int]) -> Iterator[Trial]:
        """First at the fast tables, then at all, so that a bad change costs little."""
        fast = [self.home(count) for count in counts]
        fast += [Seating(count, bots) for count in counts for bots in TABLES[:-1]]
        sold = [count for count in counts if count in counts_of(self.match)]
        slow = [Seating(count, LEARNED.name) for count in sold if self.learns]
        for seatings in [fast, fast + slow] if slow else [fast]:
            yield Trial(*({at: self._play(each, at) for at in seatings} for each in ((), changes)))

    def relearned(self, changes: Changes, trial: Trial) -> Trial:
        """A bot that only adapts keeps its old plan, and may miss one that new rules reward."""
        tables = [at for at in trial.after if at.bots == LEARNED.name]
        fresh = {at: self._snapshot(changes, at, adapts=False) for at in tables}
        return Trial(trial.before, {**trial.after, **fresh})

    def _play(self, changes: Changes, seating: Seating) -> Snapshot:
        if (changes, seating) not in self._played:
            self._played[changes, seating] = self._snapshot(changes, seating)
        return self._played[changes, seating]

    def _snapshot(self, changes: Changes, seating: Seating, *, adapts: bool = True) -> Snapshot:
        old = with_players(self.match, seating.players)
        if not (is_home := seating == self.home(seating.players)):
            old = Variation(Varied.BOTS, seating.bots).of(old)
        seed = fresh_seed(old.seed, _STAGE)
        match = old.but(scenario=apply_overrides(old.scenario, changes), seed=seed, judge=None)
        if changes and match.learns and adapts:
            match = self.runner.teacher.adapted(match, old, DEFAULT_SEED + 1)
        games = max(self.games // 2, 1) if match.learns else self.games
        snapshot, edges = play_snapshot(self.runner, match, games, styles=is_home), self.edges
        if match.learns:
            snapshot = replace(snapshot, measures=of_one_bot(snapshot.measures))
        if edges is None or seating != Seating(edges.match.players, edges.match.lineup):
            return snapshot
        if changes:
            edges = measure_edges(self.runner, snapshot.match, self.card_games)
        return snapshot.with_edges(edges)
