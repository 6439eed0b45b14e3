"""`design` from start to end, and the shorter run behind a report's proposal."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from wcsim.runner.match import Match
from wcsim.runner.runner import Runner
from wcsim.scenario.model.targets import CARD_METRICS, Metric
from wcsim.studies.core.describing import describe
from wcsim.studies.core.effects import changed
from wcsim.studies.core.judging import Standing, brief_targets
from wcsim.studies.core.keeping import allows_clock
from wcsim.studies.core.panel import Table, panel_of
from wcsim.studies.core.playing import ByTable
from wcsim.studies.design import stock
from wcsim.studies.design.card_levers import card_levers, ocean_fees
from wcsim.studies.design.confirming import Examiner
from wcsim.studies.design.edition import Edition, Ending
from wcsim.studies.design.idea import Idea
from wcsim.studies.design.limits import Limits, Wishes
from wcsim.studies.design.mending import Mender
from wcsim.studies.design.scouting import HOPELESS, Scouts
from wcsim.studies.design.searching import NO_MISS, Search
from wcsim.studies.design.space import Space, within

# At each table of a confirmation. All other games go by it.
DEFAULT_GAMES = 2_500
MOST_RULES, MOST_CARDS = 3, 8
# For the progress bar: about so many times those games are played for each table.
_RUNS = 25
_SPARE_LESSONS = 7
# It takes so many times the games to show that the seats are fair.
_FOR_SEATS = 4


@dataclass
class Design:
    """`editions` has the recommended one first."""

    editions: list[Edition]
    most_cards: int
    left_out: dict[str, str] = field(default_factory=dict)  # the designer's ideas, with the reason
    one_more_rule: Edition | None = None  # if the limit on rules seems to stand in the way
    out_of_reach: list[Metric] = field(default_factory=list)  # missed, and met by nothing tried
    has_limits: bool = False
    is_partial: bool = False


@dataclass
class Job:
    runner: Runner
    match: Match
    wishes: Wishes
    games: int = DEFAULT_GAMES
    ideas: Sequence[Idea] = ()
    start: ByTable = field(
        default_factory=dict
    )  # a report's games. The search keeps to its tables.

    @property
    def is_short(self) -> bool:
        return bool(self.start)

    def __post_init__(self) -> None:
        match, wishes = self.match.but(judge=None), self.wishes
        rules = MOST_RULES if wishes.max_rules is None else wishes.max_rules
        cards = MOST_CARDS if wishes.max_cards is None else wishes.max_cards
        limits = Limits.of(match.scenario, wishes)
        self._assumed = [each for each in self.ideas if self._changes_a_reading(each)]
        levers = [
            *stock.settings(match),
            *stock.known_rules(match, with_clock=allows_clock(match.scenario)),
            *stock.usual_rules(match),
            *stock.news(match),
            *ocean_fees(match, limits),
            # New fees on a few cities make those must-buy cards. A rule is the better lever.
            *card_levers(match, limits, cards, 1 / 2 if rules else 0),
            *stock.own_ideas(match, [each for each in self.ideas if each not in self._assumed]),
        ]
        space = Space(match, within(match, limits, levers), limits, rules, cards)
        panel = list(self.start or panel_of(match))
        effort = self.games / DEFAULT_GAMES
        mends = cards and any(each in match.scenario.all_targets for each in CARD_METRICS)
        mends = mends and Table(match.players, match.for_cards().lineup) in panel
        mends = mends and (not self.start or any(each.edges for each in self.start.values()))
        self.search = Search(
            self.runner, space, panel, effort * (0.6 if self.is_short else 1), self.start
        )
        self.scouts = Scouts(self.search, Mender(space, is_free=True) if mends else None)
        spare = 1 if self.is_short else round(_SPARE_LESSONS * max(effort, 1))
        needs_more = Metric.SEAT_GAP in brief_targets(match.scenario)
        self.examiner = Examiner(self.scouts, self.games * (_FOR_SEATS if needs_more else 1), spare)

    def _changes_a_reading(self, idea: Idea) -> bool:
        described = describe(self.match.scenario, changed(self.match, idea.changes).scenario)
        return any(stock.is_assumed(each.key) for each in described.changes)

    def run(self) -> Design:
        search = self.search
        self.runner.expect(self.games * _RUNS * len(search.panel))
        design = self._with_ideas(Design(self._editions(), search.space.most_cards))
        best = design.editions[0]
        if not best.holds and not self.is_short:
            missed = [x for x in search.goals.pursued if best.judged.standing(x) == Standing.MISSED]
            design.out_of_reach = [each for each in missed if not search.has_met(each)]
            design.one_more_rule = self._with_one_more_rule()
            design.has_limits = search.space.limits.are_set
        return design

    def so_far(self) -> Design | None:
        """For a job that was cancelled. It plays nothing."""
        search, edition = self.search, self.examiner.last
        if edition is None and search.tried:
            edition = self.examiner.edition(next(filter(search.is_allowed, search.ranked())))
        return Design([edition], search.space.most_cards, is_partial=True) if edition else None

    def _best(self, *, is_last_hope: bool) -> tuple[Edition, float]:
        """With how far it misses the brief. Only a hopeful edition is worth the experts' time."""
        scouts, levels = self.scouts, self.scouts.explored(is_last_hope=is_last_hope)
        miss = 0 if is_last_hope else scouts.miss(levels)
        if miss <= HOPELESS / 2:
            levels = scouts.settled(levels, is_last_hope=is_last_hope)
            miss = 0 if is_last_hope else scouts.miss(levels)
        if miss <= NO_MISS:
            levels = scouts.mended(levels)
            miss = scouts.miss(levels)
        # A lone scout may play in a way of its own, so the last hope goes before the experts.
        limit = HOPELESS / 4 if self.is_short else HOPELESS
        if miss > (limit if is_last_hope else NO_MISS):
            edition = self.examiner.edition(levels)
            edition.scouted = dict(self.search.played[levels.tobytes()])
            return edition, miss
        edition = self.examiner.confirmed(levels)
        return edition, 0 if edition.holds else max(self.search.goals.miss(edition.played), NO_MISS)

    def _editions(self) -> list[Edition]:
        """An early end is taken only if the game's own will not do."""
        space, examiner = self.search.space, self.examiner
        wanted = self.match.scenario.all_targets.get(Metric.DOMINATION_SHARE)
        can_end_early = any(x.ends_early for x in space.levers) and not (wanted and wanted.miss(0))
        space.may_end_early = False
        own, own_miss = self._best(is_last_hope=not can_end_early)
        if not can_end_early or (own.played and own.holds):
            return [examiner.finished(own)]
        space.may_end_early, space.mended, examiner.last = True, (), None
        self.search.lent.clear()
        examiner.turn_to_another()
        other, miss = self._best(is_last_hope=True)
        if miss > max(own_miss - NO_MISS, 0):
            if not own.played:
                own = examiner.edition(self.scouts.mended(own.levels))
            return [examiner.finished(own)]
        other = examiner.finished(other)
        if other.ending == Ending.OWN:
            return [other]
        examiner.play_at(own, [each for each in self.search.panel if not each.has_experts])
        return [other, own]

    def _with_one_more_rule(self) -> Edition | None:
        space = self.search.space
        space.most_rules, space.mended = space.most_rules + 1, ()
        self.search.confirmed.clear()
        levels = self.scouts.explored(is_last_hope=False)
        edition = self.examiner.edition(levels)
        is_larger = edition.described.rules == space.most_rules
        return edition if is_larger and self.scouts.miss(levels) <= NO_MISS else None

    def _with_ideas(self, design: Design) -> Design:
        search, best = self.search, design.editions[0]
        levers = {each.name: each for each in search.space.levers if each.is_own}
        taken = search.space.used(best.levels)
        for idea in self.ideas:
            if idea in self._assumed:
                design.left_out[idea.name] = "assumed"
            elif (lever := levers.get(idea.name)) is None:
                design.left_out[idea.name] = "locked"
            elif lever not in taken:
                design.left_out[idea.name] = search.why_not(lever)
        return design
