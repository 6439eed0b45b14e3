"""One thread's copy of a match, ready to play."""

import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wcsim.bots.binding import Binder
from wcsim.bots.learning.network import Learner
from wcsim.bots.learning.stored import shared_network
from wcsim.bots.plugins.loading import describe_error
from wcsim.bots.plugins.printing import prints_diverted
from wcsim.bots.spec import Bot
from wcsim.engine.measuring.emptying import FlatTally, Taken
from wcsim.engine.measuring.short_trials import LAST_OFFER, SHORT_ROUNDS
from wcsim.engine.setup import CHECKPOINT_ROUNDS, ENGINE, lay_table, make_reference, money_unit
from wcsim.engine.state.choices import Topic
from wcsim.engine.state.events import Log
from wcsim.engine.state.game import OUTCOMES_KEPT, Game, Outcome, Recall, Room
from wcsim.engine.state.tally import Tally
from wcsim.errors import WcsimError
from wcsim.native.primitives import FAILED, call_address
from wcsim.native.records import address_of, aligned, as_array, dtype_of, record_at, size_of
from wcsim.native.unit import CheckError
from wcsim.runner.experts import BLOCKS, expert_of
from wcsim.runner.match import Match
from wcsim.runner.one_game.position_record import write_position
from wcsim.runner.one_game.reproducing import replay_advice
from wcsim.runner.probing import fit_probe
from wcsim.runner.workers.stopping import current_stop
from wcsim.runner.workers.stuck import Playing

# Threads that call a Python bot at every question would spend their time passing the GIL around.
_python_turn = threading.Lock()
# NumPy would copy a record field by field.
_OUTCOME_BYTES = np.dtype((np.void, size_of(Outcome)))


class BotError(WcsimError):
    """A bot raised an exception or gave an illegal answer."""


class Simulator:
    """Owns every record that the game points to."""

    def __init__(self, match: Match, *, fresh: bool = False) -> None:
        self.match, self.room, self.tally = match, aligned(Room), Tally()
        self.game = game = self.room.game
        self._reference = make_reference(match.played)
        game.table.reference, game.tally = self._reference, self.tally
        lay_table(game.table, match.played, match.players)
        game.batch.seed, game.batch.money_unit = match.seed, money_unit(match.played)
        game.batch.checkpoint_rounds[:] = CHECKPOINT_ROUNDS
        self._list_prices()
        if match.position is not None:
            write_position(self.room.position, match.position)
        for slot in range(match.players if match.forbidden_to_all else 1):
            self.room.forbidden[slot] = sum(1 << mechanic for mechanic in set(match.forbidden))
        self._binder = Binder(match.mode, fresh=fresh)
        self._seat_bots()
        if any(bot.kind == "lookahead" for bot in match.bots):
            self._spares = Game(), Game(), Tally()
            game.snapshot, game.scratch, game.scratch_tally = self._spares
            game.history.mode = Recall.RECORDING
        self._probing = fit_probe(self.room, match, self._binder) if match.probe else ()
        self._play_games = ENGINE.function("play_games", match.mode)
        self._played = np.frombuffer(self.room.outcomes, _OUTCOME_BYTES)  # type: ignore[call-overload]

    def _seat_bots(self) -> None:
        first = self.match.for_game(1)
        chairs = list(zip(first.bots, self.room.lineup, strict=False))
        for bot, chair in chairs:
            self._binder.seat(bot, chair)
        if judge := judge_of(first):
            self._binder.seat_judge(judge, self.game.judge)
            chairs.append((judge, self.game.judge))
        self._networks = [shared_network(each) for each in self.match.experts]
        self._learning = [record_at(Learner, address_of(x)) for bot, x in chairs if bot.learns]

    def _seat_expert(self, number: int) -> None:
        for learner in self._learning if self._networks else ():
            learner.network = self._networks[expert_of(number)]

    def _list_prices(self) -> None:
        self.room.has_trials = bool(self.match.trials)
        self.room.trial_chance = self.match.trial_chance
        if self.match.trials and self.match.short_trials:
            self.room.short_trials.rounds = SHORT_ROUNDS
            self.room.short_trials.last_offer = LAST_OFFER
        for position, prices in self.match.trials.items():
            printed, listed = self.match.scenario.board[position], self.room.price_lists[position]
            listed.is_tried, listed.mortgage_follows = True, printed.mortgage is None
            listed.printed, listed.prices[:] = printed.price, prices

    def play(self, numbers: range) -> NDArray[np.void]:
        """Adds these games to the tally, and returns their outcomes."""
        batch, outcomes = self.game.batch, np.empty(len(numbers), _OUTCOME_BYTES)
        # Only games of one block are sure to have the same expert.
        size = 1 if self._networks and numbers.step % BLOCKS else OUTCOMES_KEPT
        for start in range(0, len(numbers), size):
            piece = numbers[start : start + size]
            self._seat_expert(piece.start)
            batch.first, batch.stride, batch.count = piece.start, piece.step, len(piece)
            self._run(self._play_games)
            self._raise_fault()
            outcomes[start : start + len(piece)] = self._played[: len(piece)]
        return outcomes.view(dtype_of(Outcome))

    def empty_tally(self) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """Sets the tally to 0. Returns the cells that were not, and their counts."""
        taken, empty, cells, counts = self._emptying
        empty(taken)
        return cells[: taken.count].copy(), counts[: taken.count].copy()

    @cached_property
    def _emptying(self) -> tuple[Taken, Callable[[Taken], None], Any, Any]:
        taken = aligned(Taken)
        taken.tally = record_at(FlatTally, address_of(self.tally))
        empty = ENGINE.function("empty_tally", self.match.mode)
        return taken, empty, as_array(taken.cells), as_array(taken.counts)

    def keep_log(self) -> Log:
        self._log = Log()
        self.game.log, self.game.logging = self._log, True
        return self._log

    def turns(self, number: int) -> Iterator[Game]:
        """Plays one game, pausing after the deal and after each turn."""
        self.game.batch.first = number
        self._seat_expert(number)
        ENGINE.function("start_game", self.match.mode)(self.room)
        next_turn = ENGINE.function("next_turn", self.match.mode)
        yield self.game
        while not self.game.over:
            self._run(next_turn)
            yield self.game
            self._raise_fault()

    def win_chances(self) -> list[float]:
        """By seat, between two turns, from the match's win-chance model."""
        judge = record_at(Learner, address_of(self.game.judge))
        if judge.address == 0:
            raise ValueError("no bot of this match has learned its scenario")
        call_address(judge.address, self.game.table, judge)
        return list(judge.notes.position.chances[: self.match.players])

    def _run(self, entry: Callable[[Any], Any]) -> None:
        plugins = [bot.plugin for bot in self.match.bots if bot.plugin]
        with ExitStack() as stack:
            if plugins:
                stack.enter_context(prints_diverted())
                stack.enter_context(self._binder.interruptible())
            searches = self.game.history.mode == Recall.RECORDING
            if not searches and not all(each.compiled for each in plugins):
                stack.enter_context(_python_turn)
            if plugins:
                stack.enter_context(current_stop().watching(Playing(self.game, self.match.bots)))
            try:
                entry(self.room)
            except CheckError as error:
                number = self.game.outcome.number
                raise WcsimError(
                    f"{error}, in round {self.game.table.round} of game {number}. That is an "
                    f"error in wcsim.\n{replay_advice(self.match, number, is_repeatable=True)}"
                ) from error

    def _raise_fault(self) -> None:
        fault, error, failure = self.game.fault, self._binder.error, self._binder.failure
        if not fault.happened and error is None:
            return
        if isinstance(error, KeyboardInterrupt):
            raise error
        bot, number = self.match.bots[self.game.slot[fault.seat]], self.game.outcome.number
        if failure is None and bot.plugin is not None:
            # Machine code keeps no details, but the same function fails again as plain Python.
            plain = self._fails_again(self.match.but(bots=tuple(map(_plain, self.match.bots))))
            error, failure = (plain.error, plain.failure) if plain else (error, None)
        if failure is not None:
            deed = f"{failure.deed}\n  legal answers: {failure.legal}"
        elif error is not None:
            deed = f"raised {describe_error(error)}"
        elif fault.answer == FAILED:
            deed = "raised an error in machine code"
        else:
            deed = f"gave the illegal answer {fault.answer}"
        is_repeatable = bot.plugin is None or self._fails_again(self.match) is not None
        raise BotError(
            f"bot '{bot.name}', asked {Topic(fault.topic).name} in seat {fault.seat + 1}, "
            f"round {fault.round} of game {number}, {deed}\n"
            + replay_advice(self.match, number, is_repeatable=is_repeatable)
        ) from error

    def _fails_again(self, match: Match) -> Binder | None:
        """Plays the failed game alone. None unless it stops at the same question."""
        with prints_diverted(drop=True):
            other = Simulator(match.for_game(self.game.outcome.number), fresh=True)
            batch = other.game.batch
            batch.first, batch.count = self.game.outcome.number, 1
            other._run(other._play_games)
        if isinstance(other._binder.error, KeyboardInterrupt):
            raise other._binder.error
        first, second = (
            (game.fault.happened, game.fault.seat, game.fault.topic, game.outcome.turns)
            for game in (self.game, other.game)
        )
        return other._binder if first == second else None


def judge_of(match: Match) -> Bot | None:
    """A win-chance model holds only for the game that it was learned from.

    Short trials and probes take a model as it is, since whole games confirm what they find.
    """
    if match.probe:
        return match.judge
    if match.trials or match.forbidden:
        return match.bots[0] if match.short_trials else None
    for bot in reversed(match.everybody):
        if bot.learned and bot.learned.is_about(match.scenario, match.players):
            return bot
    return None


def _plain(bot: Bot) -> Bot:
    if bot.plugin is None:
        return bot
    return bot.model_copy(update={"plugin": bot.plugin.model_copy(update={"compiled": False})})
