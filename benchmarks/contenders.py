"""What `speed` compares on one core."""

import ctypes
import math
import os
from functools import cache, partial
from pathlib import Path
from unittest.mock import patch

from benchmarks import floor, peer
from benchmarks.peer import Speed
from wcsim.bots.catalogue import line_up
from wcsim.native.primitives import PairFunction
from wcsim.native.unit import Mode
from wcsim.runner.match import Match
from wcsim.runner.runner import Runner
from wcsim.runner.simulator import Simulator
from wcsim.runner.workers.pool import Pool
from wcsim.scenario.files.load import load_scenario

PLUGINS = Path(__file__).with_name("bots.py")
COUNTED_GAMES = 200


@cache
def match_of(bots: str) -> Match:
    """The standard scenario. Bots that learn have done so."""
    return Runner().teacher.taught(Match(scenario=load_scenario(), bots=line_up(bots, 4)))


@cache
def decisions_a_turn(bots: str) -> float:
    """No tally has them, so some games are played with a counter in front of the bot."""
    simulator, asked = Simulator(match_of(bots)), 0
    bot = PairFunction(simulator.room.lineup[0].address)

    @PairFunction
    def counting(table: int, mind: int) -> int:
        nonlocal asked
        asked += 1
        return bot(table, mind)

    for chair in simulator.room.lineup:
        chair.address = ctypes.cast(counting, ctypes.c_void_p).value
    turns = simulator.play(range(1, COUNTED_GAMES + 1))["turns"].sum()
    return asked / turns


def wcsim_speed(games: int, bots: str = "balanced", mode: Mode = Mode.COMPILED) -> Speed:
    """On the real path: through the runner, with all tallies on."""
    with patch.dict(os.environ, WCSIM_GAMES_MB="0"):  # kept games would take no time
        runner = Runner(Pool(1))
    runner.play(match_of(bots).but(mode=mode), games)
    turns = runner.turns / runner.seconds
    return Speed(games / runner.seconds, turns, turns * decisions_a_turn(bots))


BASE, INTERPRETED = "wcsim, four balanced bots", "wcsim interpreted"
PEERS = {
    "Catanatron (Catan, random players)": partial(peer.catanatron, 1),
    "OpenSpiel (maedn, random players)": partial(peer.maedn, 0.4),
}
CONTENDERS = {
    BASE: partial(wcsim_speed, 8_000),
    "wcsim, four learned bots": partial(wcsim_speed, 3_000, "learned"),
    **PEERS,
    "wcsim, four random bots": partial(wcsim_speed, 3_000, "random"),
    "wcsim, four compiled plug-ins": partial(wcsim_speed, 4_000, f"{PLUGINS}:thrifty_compiled"),
    "wcsim, four Python plug-ins": partial(wcsim_speed, 100, f"{PLUGINS}:thrifty"),
    INTERPRETED: partial(wcsim_speed, 4, mode=Mode.INTERPRETED),
    "a bare dice-and-move loop": lambda: Speed(math.nan, floor.turns_per_second(0.2), math.nan),
}
