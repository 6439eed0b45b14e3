"""One thread's copy of a match, ready to play."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from wcsim.bots.binding import Binder
from wcsim.bots.plugins import describe_error, place_of
from wcsim.engine.choices import Topic
from wcsim.engine.events import Log
from wcsim.engine.game import OUTCOMES_KEPT, Game, Outcome, Recall, Room
from wcsim.engine.setup import CHECKPOINT_ROUNDS, ENGINE, lay_table, make_reference, money_unit
from wcsim.engine.tally import Tally
from wcsim.errors import WcsimError
from wcsim.native.primitives import FAILED
from wcsim.native.records import dtype_of
from wcsim.runner.match import Match


class BotError(WcsimError):
    """A bot raised an exception or gave an illegal answer."""


class Dealer:
    """Owns every record that the game points to."""

    def __init__(self, match: Match) -> None:
        self.match, self.room, self.tally = match, Room(), Tally()
        self.game = game = self.room.game
        self._reference = make_reference(match.scenario)
        game.table.reference, game.tally = self._reference, self.tally
        lay_table(game.table, match.scenario, match.players)
        game.batch.seed, game.batch.money_unit = match.seed, money_unit(match.scenario)
        game.batch.checkpoint_rounds[:] = CHECKPOINT_ROUNDS
        self._list_prices()
        self.room.forbidden[0] = sum(1 << mechanic for mechanic in set(match.forbidden))
        self._binder = Binder(match.mode)
        for slot, bot in enumerate(match.bots):
            self._binder.seat(bot, self.room.lineup[slot])
        if any(bot.kind == "lookahead" for bot in match.bots):
            self._spares = Game(), Game(), Tally()
            game.snapshot, game.scratch, game.scratch_tally = self._spares
            game.history.mode = Recall.RECORDING
        self._play_games = ENGINE.function("play_games", match.mode)

    def _list_prices(self) -> None:
        self.room.has_trials = bool(self.match.trials)
        for position, prices in self.match.trials.items():
            printed, listed = self.match.scenario.board[position], self.room.price_lists[position]
            listed.is_tried, listed.mortgage_follows = True, printed.mortgage is None
            listed.printed, listed.prices[:] = printed.price, prices

    def play(self, numbers: range) -> NDArray[np.void]:
        """Adds these games to the tally, and returns their outcomes."""
        batch, outcomes = self.game.batch, np.empty(len(numbers), dtype_of(Outcome))
        played = np.frombuffer(self.room.outcomes, outcomes.dtype)  # type: ignore[call-overload]
        for start in range(0, len(numbers), OUTCOMES_KEPT):
            piece = numbers[start : start + OUTCOMES_KEPT]
            batch.first, batch.stride, batch.count = piece.start, piece.step, len(piece)
            self._play_games(self.room)
            self._raise_fault()
            outcomes[start : start + len(piece)] = played[: len(piece)]
        return outcomes

    def keep_log(self) -> Log:
        self._log = Log()
        self.game.log, self.game.logging = self._log, True
        return self._log

    def turns(self, number: int) -> Iterator[Game]:
        """Plays one game, pausing after the deal and after each turn."""
        self.game.batch.first = number
        ENGINE.function("start_game", self.match.mode)(self.room)
        next_turn = ENGINE.function("next_turn", self.match.mode)
        yield self.game
        while not self.game.over:
            next_turn(self.room)
            yield self.game
            self._raise_fault()

    def _raise_fault(self) -> None:
        fault, error = self.game.fault, self._binder.error
        if not fault.happened and error is None:
            return
        if isinstance(error, KeyboardInterrupt):
            raise error
        bot = self.match.bots[self.game.slot[fault.seat]]
        if error is not None:
            place = f" at {place_of(error, bot.plugin.origin)}" if bot.plugin else ""
            deed = f"raised {describe_error(error)}{place}"
        elif fault.answer == FAILED:
            deed = "raised an error (without @compiled, you see which)"
        else:
            deed = f"gave the illegal answer {fault.answer}"
        number = self.game.outcome.number
        raise BotError(
            f"bot '{bot.name}' {deed}, when asked {Topic(fault.topic).name} in seat "
            f"{fault.seat + 1}, round {fault.round} of game {number}. To see that game:\n"
            f"  {self.match.command('replay', '--game', str(number))}"
        ) from error
