"""From the quick bots' best edition to one that is worth the experts' time.

Scouts are experts who practise only briefly. They show how experts would play an edition, and
which of its cards are out of line. Their games only choose.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from wcsim.bots.spec import LEARNED
from wcsim.message import Message
from wcsim.runner.experts import PRACTICE
from wcsim.runner.learning.teacher import course_of
from wcsim.runner.match import fresh_seed
from wcsim.studies.core.playing import BY_EXPERTS
from wcsim.studies.design.mending import Mender
from wcsim.studies.design.searching import NO_MISS, Search
from wcsim.studies.design.space import Levels
from wcsim.studies.worth.buy_edge import measure_edges

# At full effort: the games that judge the cards, whole or in short trials.
CARD_GAMES, _SHORT_CARD_GAMES = 50_000, 8_000
_PRACTICE, _DOUBT, _SCOUTINGS = 0.25, 0.05, 3
# One scout's buy edges are off by about so much.
_MENDING_STEPS, _ALLOWANCE = 5, 0.015
# On the scale of `Goals.miss`: a miss that other numbers will hardly make up for.
HOPELESS = 50 * NO_MISS
_COMFORTABLE, _SLIGHT = 3 * NO_MISS, 8 * NO_MISS
_GENERATIONS, _MORE_GENERATIONS, _EXTENSIONS = 8, 4, 3


@dataclass
class Scouts:
    search: Search
    mender: Mender | None  # if cards are mended

    def explored(self, *, is_last_hope: bool = True) -> Levels:
        """It goes on for longer while the brief is missed, unless another way is more hopeful."""
        search = self.search
        search.runner.stage = Message("stage.searching")
        search.screen()
        search.evolve(_GENERATIONS)
        for _ in range(_EXTENSIONS):
            miss = search.expected_miss()
            if miss < _COMFORTABLE or (miss > 2 * HOPELESS and not is_last_hope):
                break
            search.evolve(_MORE_GENERATIONS)
        return search.needed(search.best())

    def improved(self, levels: Levels, miss: float) -> Levels:
        """After new games have shown a miss. A slight one needs only other numbers."""
        search = self.search
        search.runner.stage = Message("stage.searching")
        same = search.few_of_a_kind(search.ranked([search.fitted(levels), levels]), 2, 2)
        if miss < _SLIGHT and same:
            return same[int(search.race(same, 1).argmin())]
        search.try_additions(levels)
        search.evolve(_MORE_GENERATIONS - 1)
        return search.needed(search.best(same))

    def miss(self, levels: Levels, *, room: bool = False) -> float:
        return self.search.goals.miss(*self.search.look([levels]), room=room)

    def _practise(self, levels: Levels, counts: Iterable[int]) -> None:
        search, counts = self.search, sorted(set(counts) - set(self.search.confirmed))
        are_needed = any(each.has_experts for each in search.panel)
        if not counts or not (are_needed or set(BY_EXPERTS) & set(search.goals.costly)):
            return
        match = search.match.but(scenario=search.space.build(levels))
        seed = fresh_seed(match.seed, "scouts")
        courses = [course_of(match, (LEARNED,) * players, seed) for players in counts]
        courses = [replace(x, steps=max(round(x.steps * _PRACTICE), 1)) for x in courses]
        for players, scout in zip(counts, search.runner.teacher.learn(courses), strict=True):
            search.lent[players] = (scout,) * len(PRACTICE)

    def _scouted(self, levels: Levels, counts: Iterable[int]) -> float:
        """How far it misses the brief, with room to spare, once these counts have scouts."""
        search = self.search
        search.runner.stage = Message("stage.scouting")
        self._practise(levels, counts)
        search.forecast.age(quick_too=False)
        (played,) = search.look([levels])
        search.note(levels, {at: x for at, x in played.items() if at.has_experts}, _DOUBT)
        return search.goals.miss(played, room=True)

    def settled(self, levels: Levels, *, is_last_hope: bool = True) -> Levels:
        """With rules that suit the scouts too. The largest table breaks most often."""
        space = self.search.space
        for _ in range(_SCOUTINGS if is_last_hope else 2):
            if not is_last_hope and self._scouted(levels, space.counts[-1:]) > HOPELESS:
                break
            scouted = set(space.used(levels))
            if (miss := self._scouted(levels, [space.counts[0], space.counts[-1]])) > NO_MISS:
                levels = self.improved(levels, miss)
            if set(space.used(levels)) == scouted:
                break
        return levels

    def mended(self, levels: Levels) -> Levels:
        """Mends the cards afresh for these rules, and then fits the rules' numbers to the cards."""
        search, mender, players = self.search, self.mender, self.search.match.players
        if mender is None:
            return levels
        search.runner.stage = Message("stage.repricing")
        mender.start_again()
        for _ in range(_MENDING_STEPS):
            self._practise(levels, [players])
            table = search.fresh().but(scenario=search.space.build(levels)).for_cards()
            # Short trials are scored by the scouts' own chances to win, so all must be scouts.
            is_short = all(bot.learns for bot in table.bots)
            table = table.but(experts=search.lent.get(players, ()), short_trials=is_short)
            games = search.games(_SHORT_CARD_GAMES if is_short else CARD_GAMES // 2)
            if not mender.step(levels, measure_edges(search.runner, table, games), _ALLOWANCE):
                break
        if not search.space.mended:
            return levels
        search.forecast.age(quick_too=True)
        miss = self.miss(levels, room=True)
        new = self.improved(levels, miss) if miss > NO_MISS else levels
        # The scouts that judged other levers had not practised them.
        return new if search.space.used(new) == search.space.used(levels) else self.settled(new)
