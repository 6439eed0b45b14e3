"""From a search to an edition that experts have confirmed.

Quick bots find the levers. Scouts, who practise briefly, show how experts would play them, and
which cards are out of line. Only then do the experts learn the edition, one player count at a
time. If they break it, the search goes on with what they have shown.
"""

from dataclasses import dataclass, field, replace

import numpy as np

from wcsim.bots.spec import LEARNED
from wcsim.message import Message
from wcsim.runner.experts import PRACTICE
from wcsim.runner.learning.teacher import course_of, expert_courses
from wcsim.runner.match import fresh_seed
from wcsim.scenario.model.targets import CARD_METRICS
from wcsim.studies.core.panel import seated, table_of
from wcsim.studies.core.playing import BY_EXPERTS, asked_for, on_stream, play
from wcsim.studies.design.edition import Edition, Ending
from wcsim.studies.design.mending import Mender
from wcsim.studies.design.searching import NO_MISS, Search
from wcsim.studies.design.space import Levels
from wcsim.studies.design.taking_out import missed_without
from wcsim.studies.worth.buy_edge import GLARING_EDGE, measure_edges

# At full effort: the games that judge the cards, whole or in short trials.
_CARD_GAMES, _SHORT_CARD_GAMES = 50_000, 8_000
_GENERATIONS, _MORE_GENERATIONS = 8, 4
_SCOUTS_PRACTICE, _SCOUTS_DOUBT, _SCOUTINGS = 0.2, 0.05, 3
# One scout's buy edges are off by about so much.
_MENDING_STEPS, _SCOUTS_ALLOWANCE = 4, 0.01
# On the scale of `Goals.miss`: a miss that experts will not make up for.
_HOPELESS = 20 * NO_MISS
_COMFORTABLE = 3 * NO_MISS
_ATTEMPTS, _EXTENSIONS = 4, 3


@dataclass
class Designer:
    search: Search
    mender: Mender | None  # if cards are mended
    confirming_games: int  # at each table
    # How often experts may learn a player count beyond one confirmation. Each takes a while.
    spare_lessons: int = 3
    so_far: Edition | None = None
    _learned: set[tuple[str, int]] = field(default_factory=set)
    _mended_for: object = None
    _confirmations: int = 0

    def _stage(self, name: str) -> None:
        self.search.runner.stage = Message(f"stage.{name}")

    def edition(self, levels: Levels) -> Edition:
        """Not yet played."""
        search, space = self.search, self.search.space
        match = on_stream(search.match, "confirming", self._confirmations)
        match = match.but(scenario=space.build(levels), judge=None)
        ending = Ending.EARLY if any(x.ends_early for x in space.used(levels)) else Ending.OWN
        return Edition(search.goals, levels, tuple(space.parts(levels)), match, ending)

    def best_so_far(self) -> Edition | None:
        """For a search that is cancelled. It plays nothing."""
        if self.so_far is None and self.search.tried:
            return self.edition(next(filter(self.search.is_allowed, self.search.ranked())))
        return self.so_far

    def explore(self, *, is_last_hope: bool = True) -> Levels:
        """It goes on for longer while the brief is missed, unless that is hopeless."""
        search = self.search
        self._stage("searching")
        search.screen()
        search.evolve(_GENERATIONS)
        for _ in range(_EXTENSIONS):
            miss = search.expected_miss()
            if miss < _COMFORTABLE or (miss > 5 * _HOPELESS and not is_last_hope):
                break
            search.evolve(_MORE_GENERATIONS)
        return search.best()

    def miss(self, levels: Levels, *, room: bool = True) -> float:
        return self.search.goals.miss(*self.search.look([levels]), room=room)

    def _scout(self, levels: Levels, counts: list[int]) -> None:
        search, match = self.search, self.edition(levels).match
        needs_them = any(x.has_experts for x in search.panel) or set(BY_EXPERTS) & set(
            search.goals.costly
        )
        if not (needs_them and counts):
            return
        seed, counts = fresh_seed(search.match.seed, "scouts"), sorted(set(counts))
        courses = [course_of(match, (LEARNED,) * players, seed) for players in counts]
        courses = [replace(x, steps=max(round(x.steps * _SCOUTS_PRACTICE), 1)) for x in courses]
        for players, scout in zip(counts, search.runner.teacher.learn(courses), strict=True):
            search.lent[players] = (scout,) * len(PRACTICE)

    def _mend(self, levels: Levels) -> None:
        """Once for each set of levers."""
        search, mender, players = self.search, self.mender, self.search.match.players
        if mender is None or self._mended_for == (used := search.space.used(levels)):
            return
        self._stage("repricing")
        self._mended_for, before = used, search.space.mended
        mender.forget_trials()
        mender.apply(levels)
        for _ in range(_MENDING_STEPS):
            self._scout(levels, [players])
            table = search.fresh().but(scenario=search.space.build(levels)).for_cards()
            # Short trials are scored by the scouts' own chances to win, so all must be scouts.
            is_short = all(bot.learns for bot in table.bots)
            table = table.but(experts=search.lent.get(players, ()), short_trials=is_short)
            games = search.games(_SHORT_CARD_GAMES if is_short else _CARD_GAMES)
            if not mender.step(
                levels, measure_edges(search.runner, table, games), _SCOUTS_ALLOWANCE
            ):
                break
        if search.space.mended != before:
            search.forecast.age(quick_too=True)

    def settle(self, levels: Levels) -> tuple[Levels, float]:
        """As scouts play it, with its cards mended. Also how far it then misses the brief."""
        search, space = self.search, self.search.space
        counts = [space.counts[0], space.counts[-1], search.match.players]
        for _ in range(_SCOUTINGS):
            self._mend(levels)
            self._stage("scouting")
            self._scout(levels, [each for each in counts if each not in search.confirmed])
            search.forecast.age(quick_too=False)
            (played,) = search.look([levels])
            search.note(levels, {x: y for x, y in played.items() if x.has_experts}, _SCOUTS_DOUBT)
            scouted = set(space.used(levels))
            if search.goals.miss(played, room=True) > NO_MISS:
                self._stage("searching")
                search.evolve(_MORE_GENERATIONS)
                levels = search.best([levels])
            levels = search.needed(levels)
            self.so_far = (
                self.so_far if self.so_far and self.so_far.played else self.edition(levels)
            )
            if set(space.used(levels)) <= scouted:
                break
        return levels, self.miss(levels, room=False)

    def _glaring(self, edition: Edition) -> bool:
        """Whether the cards are worth another lesson."""
        edges = edition.edges
        if self.mender is None or edges is None:
            return False
        asked = (x for x in CARD_METRICS if edition.scenario.is_own_target(x))
        return bool(np.any(np.abs(edges.gains.value) > GLARING_EDGE)) or any(
            map(edges.cards, asked)
        )

    def _lessons_left(self) -> int:
        return len(self.search.space.counts) + self.spare_lessons - len(self._learned)

    def _lessons_for(self, edition: Edition) -> set[tuple[str, int]]:
        counts = {each.players for each in self.search.panel if each.has_experts}
        return {
            (edition.scenario.for_players(n).play_fingerprint, n) for n in counts
        } - self._learned

    def confirm(self, edition: Edition, *, to_the_end: bool = True) -> None:
        """Plays the tables that it lacks. Otherwise it stops at the first that breaks it."""
        search, runner, match = self.search, self.search.runner, edition.match
        self._stage("fresh_seeds")
        cards, counts = table_of(match.for_cards()), search.space.counts
        also = [each for each in asked_for(match.scenario) if each not in CARD_METRICS]
        judges_all = any(map(match.scenario.is_own_target, CARD_METRICS))
        if runner.pool.cluster and runner.pool.jobs > len(PRACTICE):
            # Else most workers would wait for one player count's experts.
            waiting = [x for x in search.panel if x.has_experts and x not in edition.played]
            if courses := [x for table in waiting for x in expert_courses(seated(match, table))]:
                runner.teacher.learn(courses)
        # The cards are judged with the usual count. The largest and smallest break most often.
        order = dict.fromkeys([*[match.players] * bool(self.mender), counts[-1], *counts])
        steps = [[each for each in search.panel if not each.has_experts]]
        steps += [[x for x in search.panel if x.has_experts and x.players == n] for n in order]
        for tables in ([x for x in step if x not in edition.played] for step in steps):
            (played,) = play(runner, [match], tables, self.confirming_games, also)
            for table, each in played.items():
                if judges_all or (table == cards and self.mender):
                    edges = measure_edges(runner, each.match, search.games(_CARD_GAMES))
                    played[table] = each.with_edges(edges)
                if table.has_experts:
                    search.lent[table.players] = each.match.experts
                    self._learned.add((each.match.played.play_fingerprint, table.players))
            edition.played |= played
            search.note(edition.levels, played, 0)
            is_broken = not edition.holds or (cards in played and self._glaring(edition))
            if is_broken and not to_the_end:
                return
            for table in played if edition.holds else ():
                if table.has_experts:
                    search.confirmed[table.players] = edition.levels[counts.index(table.players)]

    def _repaired(self, edition: Edition) -> Levels:
        search, levels = self.search, edition.levels
        edges = edition.edges if self._glaring(edition) else None
        if self.mender and edges and self.mender.step(levels, edges, 0):
            search.confirmed.clear()
            search.forecast.age(quick_too=True)
        if edition.holds:
            return levels
        self._stage("searching")
        search.evolve(_MORE_GENERATIONS)
        new = search.needed(search.best())
        is_other = not set(search.space.used(new)) <= set(search.space.used(levels))
        return self.settle(new)[0] if is_other else new

    def confirmed(self, levels: Levels) -> Edition:
        """The last that was tried, as far as it was played."""
        self.search.confirmed.clear()
        edition = self.edition(levels)
        for _ in range(_ATTEMPTS):
            self.so_far = edition
            self.confirm(edition, to_the_end=False)
            if edition.holds and not self._glaring(edition):
                break
            mended, shifts = (
                self.search.space.mended,
                dict(self.mender.shifts if self.mender else {}),
            )
            can_afford = self._lessons_left() >= len(self._lessons_for(edition)) + 1
            self._confirmations += 1
            new = self.edition(self._repaired(edition)) if can_afford else edition
            if (
                new.scenario == edition.scenario
                or len(self._lessons_for(new)) > self._lessons_left()
            ):
                self.search.space.mended = mended
                if self.mender:
                    self.mender.shifts = shifts
                break
            edition = new
        return edition

    def finished(self, edition: Edition) -> Edition:
        """Played at every table, with each change taken out in turn."""
        search, space = self.search, self.search.space
        self.so_far = edition
        self.confirm(edition)
        self._stage("taking_out")
        edition.without = {x: missed_without(search.runner, edition, x) for x in edition.parts}
        idle = next((part for part, misses in edition.without.items() if not misses), None)
        if idle is None:
            return edition
        levels = edition.levels
        for lever in (x for x in space.used(levels) if x.name == idle.name and not idle.cards):
            levels = space.with_lever(levels, lever, 0)
        space.mended = tuple(x for x in edition.parts if x.cards and x != idle)
        if not search.is_allowed(levels):
            return edition
        smaller = self.edition(levels)
        if len(self._lessons_for(smaller)) > self._lessons_left():
            return edition
        self.confirm(smaller, to_the_end=not edition.holds)
        is_as_good = (
            search.goals.miss(smaller.played) <= search.goals.miss(edition.played) + NO_MISS
        )
        is_as_good &= smaller.holds or not edition.holds
        return self.finished(smaller) if is_as_good else edition

    def design(self) -> list[Edition]:
        """The recommended one first. An early end is taken only if the game's own will not do."""
        search, space = self.search, self.search.space
        can_end_early = any(each.ends_early for each in space.levers)
        space.may_end_early = False
        levels = self.explore(is_last_hope=not can_end_early)
        miss = self.miss(levels, room=False)
        if miss <= _HOPELESS or not can_end_early:
            levels, miss = self.settle(levels)
        if not can_end_early:
            return [
                self.finished(self.confirmed(levels) if miss <= NO_MISS else self.edition(levels))
            ]
        if miss <= NO_MISS and self.miss(levels) <= _HOPELESS:
            own = self.confirmed(levels)
            if own.holds:
                return [self.finished(own)]
        else:
            own = self.edition(levels)
        own_miss = max(miss, search.goals.miss(own.played) if own.played else 0)
        space.may_end_early = True
        self._learned.clear()
        search.confirmed.clear()
        levels = self.explore()
        if self.edition(levels).ending == Ending.EARLY or self.miss(levels, room=False) < own_miss:
            levels, miss = self.settle(levels)
            if miss <= NO_MISS or miss < own_miss - NO_MISS:
                other = self.confirmed(levels) if miss <= NO_MISS else self.edition(levels)
                other = self.finished(other)
                if other.ending == Ending.OWN:
                    return [other]
                self._as_far_as_known(own)
                return [other, own]
        return [self.finished(own)]

    def _as_far_as_known(self, edition: Edition) -> None:
        """An edition that is only offered beside another is played by the quick bots."""
        tables = [x for x in self.search.panel if not x.has_experts and x not in edition.played]
        edition.played |= play(self.search.runner, [edition.match], tables, self.confirming_games)[
            0
        ]
