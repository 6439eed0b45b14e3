"""Names the plug-in that does not answer when its games are stopped."""

import ctypes
import sys
import threading
import traceback
from dataclasses import dataclass, field

from wcsim.bots.spec import Bot
from wcsim.engine.state.choices import Topic
from wcsim.engine.state.game import Game


@dataclass(frozen=True, eq=False)
class Playing:
    """A thread's game, as the thread that stops it sees it."""

    game: Game
    bots: tuple[Bot, ...]
    thread: int = field(default_factory=threading.get_ident)

    def position(self) -> object:
        """It changes with every question."""
        return self.game.outcome.number, self.game.outcome.turns, bytes(self.game.table.question)  # type: ignore[call-overload]

    def abandon(self) -> str | None:
        """Says which plug-in is being waited for, if any, and ends it if it is plain Python."""
        table = self.game.table
        bot = self.bots[self.game.slot[table.question.seat]]
        if bot.plugin is None:
            return None
        frame = sys._current_frames().get(self.thread)
        stack = traceback.walk_stack(frame) if frame else ()
        origin = bot.plugin.origin
        lines = [
            f"{each.f_code.co_filename}, line {line}"
            for each, line in stack
            if origin in (each.f_code.co_filename, each.f_globals.get("__name__"))
        ]
        if lines:
            # Otherwise it would block every later Python bot of a notebook.
            thread, error = ctypes.c_ulong(self.thread), ctypes.py_object(KeyboardInterrupt)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, error)
        return (
            f"bot '{bot.name}', asked {Topic(table.question.topic).name} in seat "
            f"{table.question.seat + 1}, round {table.round} of game {self.game.outcome.number}, "
            f"had not answered; is it in an endless loop?\n  at {lines[0] if lines else origin}"
        )
