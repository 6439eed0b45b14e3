"""One table at which a network practises."""

from typing import Any

from wcsim.bots.binding import PRACTICE
from wcsim.bots.learning.network import Learner, Network, Notes, Weights
from wcsim.bots.learning.practice import Practice
from wcsim.engine.setup import ENGINE
from wcsim.native.records import address_of, aligned, as_record, record_at
from wcsim.runner.match import Match
from wcsim.runner.simulator import Simulator

# `bots.learning.practice` explains these.
ADVICE_MEMORY, CURIOSITY = 0.9, 0.004


class PracticeTable(Simulator):
    """The bots that have learned nothing yet play by the network, and add to `gradient`."""

    def __init__(self, match: Match, network: Network) -> None:
        super().__init__(match)
        self.notes, self.gradient = aligned(Notes), aligned(Weights)
        self._learners = []
        for chair, bot in zip(self.room.lineup, match.bots, strict=False):
            if bot.kind == "learned" and bot.learned is None:
                learner = record_at(Learner, address_of(chair))
                learner.network, learner.notes, learner.practises = network, self.notes, True
                self._learners.append(learner)
        self._practice = practice = aligned(Practice)
        practice.room, practice.network, practice.notes = self.room, network, self.notes
        practice.gradient = self.gradient
        practice.start_game = ENGINE.address("start_game", match.mode)
        practice.next_turn = ENGINE.address("next_turn", match.mode)
        practice.advice_memory, practice.curiosity = ADVICE_MEMORY, CURIOSITY
        self.game.over = True
        self._practise = PRACTICE.function("practise", match.mode)

    def practise(self, turns: int, temperature: float = 1, chance_memory: float = 1) -> None:
        """`notes` then has the decisions of the last stretch of turns."""
        self._practice.turns, self.notes.temperature = turns, temperature
        self._practice.chance_memory = chance_memory

        def entry(_room: Any) -> None:
            self._practise(self._practice)

        self._run(entry)
        self._raise_fault()

    def spar(self, sparring: bool) -> None:
        """From the next game on, every second learner plays as the heuristic, or learns again."""
        for learner in self._learners[1::2]:
            learner.address = learner.policy if sparring else self._learners[0].address

    def players_seen(self) -> Any:
        """The inputs about each player in each position of the last stretch."""
        scored = as_record(self._practice)["positions"]["players"][: self.notes.turn]
        return scored["inputs"][scored["alive"]]
