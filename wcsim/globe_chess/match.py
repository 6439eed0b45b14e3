"""Everything that decides how game number i is played."""

import threading
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from wcsim.command_line import command_line
from wcsim.globe_chess.evaluation import BACKER_WORTH
from wcsim.globe_chess.grid import MERIDIANS, grid_of
from wcsim.globe_chess.memory import Memory
from wcsim.globe_chess.play import RANDOM, Game
from wcsim.globe_chess.position import Side
from wcsim.message import Message
from wcsim.native.unit import Mode, usual_mode

# All assumed. Five circles are those of a school globe: polar circles, tropics and equator.
DEFAULT_CIRCLES = 5
DEFAULT_MOVE_LIMIT = 200
DEFAULT_DEPTH = 3
# Of the values that docs/reference/globe-chess.md compares, none beats this one in direct play.
DEFAULT_RUNNER_VALUE = 1.5


class _PerThread(threading.local):
    def __init__(self) -> None:
        self.memory = Memory()


_this_thread = _PerThread()


class Setup(StrEnum):
    """Named by what is swapped."""

    PRINTED = "nothing"
    FIRST_MOVE = "first_move"
    ARMIES = "armies"
    BOTH = "both"

    @property
    def starter(self) -> Side:
        return Side.BLUE if self in (Setup.FIRST_MOVE, Setup.BOTH) else Side.RED

    @property
    def armies_swapped(self) -> bool:
        return self in (Setup.ARMIES, Setup.BOTH)


# With equal bots, each of these is another setup upside down, with the colours changed.
MIRRORS = {Setup.ARMIES: Setup.FIRST_MOVE, Setup.BOTH: Setup.PRINTED}


@dataclass(frozen=True)
class Bot:
    depth: int = DEFAULT_DEPTH
    runner_value: float = DEFAULT_RUNNER_VALUE  # in Backers

    @property
    def searches(self) -> bool:
        return self.depth != RANDOM

    @property
    def name(self) -> str:
        return "search" if self.searches else "random"


@dataclass(frozen=True)
class Match:
    bots: tuple[Bot, Bot] = (Bot(), Bot())  # Red's and Blue's
    seed: int = 1
    circles: int = DEFAULT_CIRCLES
    twist: int = 0
    move_limit: int = DEFAULT_MOVE_LIMIT
    head_must_move: bool = False
    mode: Mode = field(default_factory=usual_mode)

    @property
    def equal_bots(self) -> bool:
        return self.bots[0] == self.bots[1]

    @property
    def distinct_setups(self) -> list[Setup]:
        return [setup for setup in Setup if not (self.equal_bots and setup in MIRRORS)]

    @property
    def meta(self) -> dict[str, Any]:
        return {
            "scenario": "globe-chess",
            "seed": self.seed,
            "bots": [bot.name for bot in self.bots],
            "depth": [bot.depth if bot.searches else None for bot in self.bots],
            "runner_value": [bot.runner_value if bot.searches else None for bot in self.bots],
            "geometry": "reconstruction",
            "meridians": MERIDIANS,
            "circles": self.circles,
            "twist": self.twist,
            "move_limit": self.move_limit,
            "head_must_move": self.head_must_move,
        }

    @property
    def caveat(self) -> str:
        return Message(
            "note.globe.geometry",
            meridians=MERIDIANS,
            circles=self.circles,
            twist=Message("note.globe.twist", twist=self.twist) if self.twist else "",
            command=command_line("globe", board=True),
        )

    def new_game(self, setup: Setup) -> Game:
        """Ready to be given its number, and dealt. Only this thread may play it."""
        game = Game()
        game.seed, game.twist, game.move_limit = self.seed, self.twist, self.move_limit
        game.starter, game.armies_swapped = setup.starter, setup.armies_swapped
        game.search.memory = _this_thread.memory
        game.position.grid = grid_of(self.circles)
        game.position.head_must_move = self.head_must_move
        for side, bot in enumerate(self.bots):
            game.depth[side] = bot.depth
            game.runner_worth[side] = round(bot.runner_value * BACKER_WORTH)
        return game
