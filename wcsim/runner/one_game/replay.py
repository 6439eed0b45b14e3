"""One game of a match, played again with the log on."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from wcsim.bots.spec import Bot
from wcsim.engine.rules.victory import portfolio
from wcsim.engine.state.events import MAX_EVENTS, Entry, Event, Log
from wcsim.engine.state.game import Game, Outcome
from wcsim.native.primitives import copy_record
from wcsim.runner.match import Match, check_games
from wcsim.runner.simulator import BotError, Simulator
from wcsim.runner.workers.chunk import HaltingSimulator
from wcsim.runner.workers.stopping import current_stop


class Happening(NamedTuple):
    """A copy of one `Entry` of the log."""

    event: Event
    seat: int
    field: int
    first: int
    second: int
    cash: int
    army: int
    owner: int
    corpz: int
    active: bool
    fee: int


class Turn(NamedTuple):
    """Also a missed turn."""

    round: int
    mover: int
    portfolios: dict[int, int]  # of the seats that are still in, as the turn begins
    happenings: list[Happening]
    missing: int  # events at the turn's end that the log had no room for


@dataclass(frozen=True)
class Replay:
    bots: list[Bot]  # by seat
    groups: list[int]  # by seat: 0 is the News cards' group A
    deal: list[Happening]
    turns: list[Turn]
    outcome: Outcome  # after an error, only its `number` and `turns` mean anything
    seconds: float
    error: BotError | None  # if so, the last turn stops at that bot's answer

    @property
    def winners(self) -> list[int]:
        """Seats. In an unfinished game, those with the highest portfolio."""
        return [seat for seat, share in enumerate(self.outcome.win_share) if share > 0]


def replay_game(match: Match, number: int) -> Replay:
    """The same game as this number in any batch of the match."""
    return play_logged(HaltingSimulator(match), number, lambda game: None)


def play_logged(simulator: HaltingSimulator, number: int, look: Callable[[Game], None]) -> Replay:
    """`look` is called after the deal and after each turn."""
    check_games(number, "game")
    with current_stop().halting(simulator.halt):
        return _play(simulator, number, look)


def _play(simulator: Simulator, number: int, look: Callable[[Game], None]) -> Replay:
    match = simulator.match
    log, pauses = simulator.keep_log(), simulator.turns(number)
    started = time.perf_counter()
    game = next(pauses)
    seats = range(match.players)
    bots = [match.bots[game.slot[seat]] for seat in seats]
    groups = [game.table.players[seat].group for seat in seats]
    deal, _ = _empty(log)
    look(game)
    turns, error, before = [], None, _turn_start(game)
    try:
        for _game in pauses:
            turns.append(Turn(*before, *_empty(log)))
            before = _turn_start(game)
            look(game)
    except BotError as fault:
        error = fault
    outcome = Outcome()
    copy_record(outcome, game.outcome)
    return Replay(bots, groups, deal, turns, outcome, time.perf_counter() - started, error)


def _turn_start(game: Game) -> tuple[int, int, dict[int, int]]:
    table = game.table
    players = enumerate(table.players[: table.seats])
    values = {seat: portfolio(table, player) for seat, player in players if player.alive}
    return table.round, table.mover, values


def _empty(log: Log) -> tuple[list[Happening], int]:
    """Takes the entries out, and says how many did not fit."""
    count, log.count = log.count, 0
    happenings = []
    for index in range(min(count, MAX_EVENTS)):
        happenings.append(_copy(log.entries[index]))
        if happenings[-1].event is Event.FAULT:
            # The engine ends that turn with answers of its own, which no bot gave.
            return happenings, 0
    return happenings, count - len(happenings)


def _copy(entry: Entry) -> Happening:
    return Happening(Event(entry.event), *(getattr(entry, name) for name in Happening._fields[1:]))
