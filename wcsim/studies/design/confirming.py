"""Experts learn an edition from scratch, one player count at a time, and play it on fresh dice.

If they break it, the search goes on with what they have shown.
"""

from dataclasses import dataclass, field

import numpy as np

from wcsim.message import Message
from wcsim.runner.experts import PRACTICE
from wcsim.runner.learning.teacher import expert_courses
from wcsim.scenario.model.targets import CARD_METRICS
from wcsim.studies.core.panel import Table, seated, table_of
from wcsim.studies.core.playing import asked_for, on_stream, play
from wcsim.studies.design.edition import ALLOWANCE, Edition, Ending, Miss
from wcsim.studies.design.mending import AIM, Names
from wcsim.studies.design.scouting import CARD_GAMES, Scouts
from wcsim.studies.design.searching import NO_MISS
from wcsim.studies.design.space import Levels, Part
from wcsim.studies.design.taking_out import drop_cards, missed_without, needed_cards, needed_parts
from wcsim.studies.worth.buy_edge import GLARING_EDGE, measure_edges

_ATTEMPTS, _MENDINGS = 7, 3
# An interval that takes up more of its target's range will hardly come to lie inside it.
_WIDEST = 0.75
# With fewer games, the dice alone could make it so wide.
_ENOUGH = 1000


@dataclass
class Examiner:
    """A lesson is the experts learning one player count. Lessons take most of the time."""

    scouts: Scouts
    games: int  # at each table
    spare_lessons: int  # beyond those of one confirmation
    last: Edition | None = None  # the one that is being confirmed
    _lessons: set[tuple[str, int]] = field(default_factory=set)
    _attempts: int = 0
    _drops_left: int = 3  # each takes a whole confirmation
    _mendings: int = 0
    # Each edition whose cards were judged, with the mender's shifts that gave them.
    _judged: list[tuple[Edition, dict[Names, float]]] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.search, self.mender = self.scouts.search, self.scouts.mender

    def edition(self, levels: Levels) -> Edition:
        """Not yet played."""
        search, space = self.search, self.search.space
        match = on_stream(search.match, "confirming", self._attempts)
        match = match.but(scenario=space.build(levels), judge=None)
        ending = Ending.EARLY if any(x.ends_early for x in space.used(levels)) else Ending.OWN
        return Edition(search.goals, levels, tuple(space.parts(levels)), match, ending)

    def turn_to_another(self) -> None:
        """An edition of another kind gets lessons of its own."""
        self._mendings = 0
        self._lessons.clear()
        self.search.confirmed.clear()

    def _can_afford(self, edition: Edition, more: int = 0) -> bool:
        counts = {each.players for each in self.search.panel if each.has_experts}
        lessons = {(edition.scenario.for_players(n).play_fingerprint, n) for n in counts}
        return len(lessons | self._lessons) + more <= len(counts) + self.spare_lessons

    def play_at(self, edition: Edition, tables: list[Table]) -> None:
        """Those of the tables that it lacks."""
        search, runner, match = self.search, self.search.runner, edition.match
        runner.stage = Message("stage.fresh_seeds")
        also = [each for each in asked_for(match.scenario) if each not in CARD_METRICS]
        judges_all = any(map(match.scenario.is_own_target, CARD_METRICS))
        tables = [each for each in tables if each not in edition.played]
        (played,) = play(runner, [match], tables, self.games, also)
        for table, each in played.items():
            if judges_all or (table == table_of(match.for_cards()) and self.mender):
                played[table] = each.with_edges(
                    measure_edges(runner, each.match, search.games(CARD_GAMES))
                )
            if table.has_experts:
                search.lent[table.players] = each.match.experts
                self._lessons.add((each.match.played.play_fingerprint, table.players))
        edition.played |= played
        search.note(edition.levels, played, 0)
        for table in (each for each in played if each.has_experts and edition.holds):
            search.confirmed[table.players] = edition.levels[
                search.space.counts.index(table.players)
            ]

    def _steps(self, edition: Edition) -> list[list[Table]]:
        """The cheapest first, then the likeliest to fail: the cards, and the largest table."""
        search, pool, counts = self.search, self.search.runner.pool, self.search.space.counts
        waiting = [x for x in search.panel if x.has_experts and x not in edition.played]
        if waiting and pool.cluster and pool.jobs > len(PRACTICE):
            # Else most workers would wait for one player count's experts.
            matches = (seated(edition.match, each) for each in waiting)
            search.runner.teacher.learn([x for each in matches for x in expert_courses(each)])
        order = dict.fromkeys([*[search.match.players] * bool(self.mender), *reversed(counts)])
        quick = [each for each in search.panel if not each.has_experts]
        return [quick, *([x for x in waiting if x.players == players] for players in order)]

    def _has_glaring_cards(self, edition: Edition) -> bool:
        edges = edition.edges
        if self.mender is None or edges is None:
            return False
        asked = filter(edition.scenario.is_own_target, CARD_METRICS)
        # Only the first time is a near miss worth another lesson.
        limit = GLARING_EDGE if self._mendings else AIM
        return bool(np.any(np.abs(edges.gains.value) > limit)) or any(map(edges.cards, asked))

    def _missed_without(self, edition: Edition, part: Part) -> list[Miss]:
        """Experts who learned a card as dear may not see what it is worth when it is cheap."""
        misses = missed_without(self.search.runner, edition, part)
        before = self.mender.unmended.get(part.cards) if self.mender else None
        if misses or before is None or max(before.low, -before.high) < AIM:
            return misses
        return [Miss(None, table_of(edition.match.for_cards()), before, is_sure=False)]

    def _idle_cards(self, edition: Edition) -> list[Part]:
        for part in edition.parts if edition.edges else ():
            if part.cards and part not in edition.without:
                edition.without[part] = self._missed_without(edition, part)
        return [part for part, misses in edition.without.items() if part.cards and not misses]

    def _with_other_cards(self, edition: Edition) -> Edition | None:
        search, mender, edges = self.search, self.mender, edition.edges
        if mender and edges:
            self._judged.append((edition, dict(mender.shifts)))
        # The last spare lesson is kept for the brief.
        more = (len(search.confirmed) or 1) + (self._mendings > 0 and self.spare_lessons > 1)
        # Without experts, mending again takes no lesson.
        may_mend = self._mendings < _MENDINGS or not self._lessons
        if not (mender and edges and may_mend and self._can_afford(edition, more)):
            return None
        before = search.space.mended
        # Only the scouts' choices. Later, `finished` drops cards, and takes back what it regrets.
        for part in () if self._mendings else self._idle_cards(edition):
            mender.drop(edition.levels, part.cards)
        if self._has_glaring_cards(edition):
            is_asked = any(map(edition.scenario.is_own_target, CARD_METRICS))
            mender.step(edition.levels, edges, 0 if is_asked else ALLOWANCE)
        if search.space.mended == before:
            return None
        self._mendings += 1
        search.confirmed.clear()
        search.forecast.age(quick_too=True)
        return self.edition(edition.levels)

    def _with_earlier_cards(self, edition: Edition) -> Edition | None:
        """A mending that made the cards worse is taken back."""
        search, mender = self.search, self.mender
        alike = [x for x in self._judged if x[0].holds and (x[0].levels == edition.levels).all()]
        if not (mender and alike):
            return None
        fairest, shifts = min(alike, key=lambda each: each[0].largest_edge)
        if not edition.is_less_fair_than(fairest):
            return None
        fairest.without |= needed_cards(fairest, edition)
        mender.shifts, search.space.mended = shifts, tuple(x for x in fairest.parts if x.cards)
        search.lent |= {
            at.players: x.match.experts for at, x in fairest.played.items() if at.has_experts
        }
        return fairest

    def _with_other_rules(self, edition: Edition) -> Edition | None:
        search, space = self.search, self.search.space
        if not self._can_afford(edition, any(each.has_experts for each in edition.played)):
            return None
        search.failed.add(edition.levels.tobytes())
        for table in (
            x for x in edition.played if x.has_experts and x.players not in search.confirmed
        ):
            search.goals.leave_more_room(table)
            row = edition.levels[space.counts.index(table.players)]
            search.failed_rows.add((table.players, row.tobytes()))
            if _is_unsteady(edition, table):
                search.unsteady.add(space.used(edition.levels))
        miss = search.goals.miss(edition.played, room=True)
        levels = self.scouts.improved(edition.levels, miss)
        if space.used(levels) != space.used(edition.levels):
            levels = self.scouts.settled(levels)
        new = self.edition(levels)
        # Lent experts have not practised it, so a near miss is worth a try while lessons are left.
        limit = max(miss / 2, NO_MISS) if self._can_afford(new, 1) else NO_MISS
        is_hopeful = new.scenario != edition.scenario and self.scouts.miss(levels) <= limit
        return new if is_hopeful and self._can_afford(new) else None

    def confirmed(self, levels: Levels) -> Edition:
        """The last that was tried. If it breaks for good, not all tables are played."""
        edition = self.edition(levels)
        for attempts_left in reversed(range(_ATTEMPTS)):
            self.last, new = edition, None
            self._attempts += 1
            for tables in self._steps(edition):
                had_edges = edition.edges is not None
                self.play_at(edition, tables)
                if not edition.holds:
                    new = self._with_other_rules(edition) if attempts_left else None
                elif attempts_left and not had_edges:
                    new = self._with_other_cards(edition) or self._with_earlier_cards(edition)
                if new or not edition.holds:
                    break
            if new is None:
                break
            edition = new
        return edition

    def finished(self, edition: Edition) -> Edition:
        """Played at every table, with each change taken out in turn. Idle ones are dropped."""
        search, self.last = self.search, edition
        for tables in self._steps(edition):
            self.play_at(edition, tables)
        search.runner.stage = Message("stage.taking_out")
        for part in edition.parts:
            if part not in edition.without:
                edition.without[part] = self._missed_without(edition, part)
        while (smaller := self._without_idle_parts(edition)) and self._drops_left:
            self._drops_left -= 1
            for tables in self._steps(smaller):
                if smaller.holds or not edition.holds:
                    self.play_at(smaller, tables)
                if needed_cards(edition, smaller):
                    break
            if not (needed := needed_parts(edition, smaller)):
                return self.finished(smaller)
            edition.without |= needed
        return edition

    def _without_idle_parts(self, edition: Edition) -> Edition | None:
        """Rules go one at a time, since each may stand in for another. Cards go together."""
        space, idle = self.search.space, [x for x in edition.parts if not edition.without[x]]
        cards = drop_cards(space, edition, [each for each in idle if each.cards])
        names = [each.name for each in idle if not each.cards]
        rules = (each for each in space.used(edition.levels) if each.name in names)
        ways = [space.with_lever(edition.levels, each, 0) for each in rules]
        ways += [edition.levels] * bool(cards)
        return next((self.edition(x) for x in ways if self.search.is_allowed(x)), None)


def _is_unsteady(edition: Edition, table: Table) -> bool:
    """Whether the experts differ so much that other numbers would not help."""
    played, targets = edition.played[table], edition.scenario.all_targets
    for metric in edition.goals.pursued:
        band, (_, low, high) = targets[metric], played.interval(metric)
        is_range = band.low is not None and band.high is not None
        if is_range and high - low > _WIDEST * ((band.high or 0) - (band.low or 0)):
            return played.games >= _ENOUGH
    return False
