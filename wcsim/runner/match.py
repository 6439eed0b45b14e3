"""Everything that decides how game number i is played."""

import zlib
from typing import Any

import numpy as np
from pydantic import Field

from wcsim.bots.spec import DEFAULT_BOT, LEARNED, Bot, Learned
from wcsim.command_line import command_line, option_words
from wcsim.engine.state.probes import Choice, Probe
from wcsim.errors import InputError
from wcsim.native.unit import Mode, usual_mode
from wcsim.option_names import option_name
from wcsim.runner.experts import expert_of
from wcsim.runner.limits import MAX_GAMES, MAX_SEED
from wcsim.runner.one_game.position import Position
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.model.settings import Model

DEFAULT_SEED = 1
# More trials in one game give more evidence, but in a game less like the real one.
TRIAL_CHANCE = 1 / 3


class PaceDoubt(Model):
    """The interval of a pace that was fitted to real games."""

    low: float  # times the scenario's pace
    high: float
    long_waits: dict[int, tuple[float, float]]  # by players: how far it moves that share, each way


class Habit(Model):
    """An option that a bot takes whenever it is open."""

    choice: Choice
    option: int
    # If given, only from the first to the last of these, and in the others the opposite option.
    situations: tuple[int, int] | None = None


class Match(Model):
    scenario: Scenario  # whole, with its values for every player count
    bots: tuple[Bot, ...]  # the line-up; they change seats from game to game
    seed: int = DEFAULT_SEED
    source: tuple[str, ...] = ()  # the scenario and its overrides, as words of a command
    forbidden: tuple[int, ...] = ()  # the mechanics that the line-up's first bot may not use
    forbidden_to_all: bool = False  # nor may the others
    probe: Probe = Probe.OFF
    habit: Habit | None = None  # of the first bot, under its probe
    trials: dict[int, tuple[int, ...]] = Field(default_factory=dict)  # prices to try, by position
    trial_chance: float = TRIAL_CHANCE
    short_trials: bool = False  # scored by a learned bot's win-chance model, and not by who wins
    bots_named: bool = True  # if not, the game is for the bots of `analysis.bots`
    judge: Bot | None = None  # sits by, and says by its win-chance model when a game is decided
    # What the bots that learn go by, in turns. They belong to one scenario and player count.
    experts: tuple[Learned, ...] = ()
    learning_seed: int = DEFAULT_SEED  # apart from `seed`, so that all runs share their experts
    position: Position | None = None  # played on in place of a new game, with bots in fixed seats
    mode: Mode = Field(default_factory=usual_mode)
    pace_doubt: PaceDoubt | None = Field(default=None, exclude=True)  # for the figures in minutes

    @property
    def players(self) -> int:
        return len(self.bots)

    @property
    def played(self) -> Scenario:
        """The scenario as this many players play it. Read every setting from here."""
        return self.scenario.for_players(self.players)

    @property
    def lineup(self) -> str:
        """As the option `bots` takes it."""
        bots = [bot.argument for bot in self.bots]
        return bots[0] if len(set(bots)) == 1 else ",".join(bots)

    @property
    def meta(self) -> dict[str, Any]:
        names = [bot.name for bot in self.bots]
        return self.scenario.meta | {"seed": self.seed, "players": self.players, "bots": names}

    def but(self, **changes: Any) -> "Match":
        """Another scenario or player count needs other experts, unless they are passed on."""
        is_other = changes.get("scenario", self.scenario) is not self.scenario
        if is_other or len(changes.get("bots", self.bots)) != self.players:
            changes = {"experts": ()} | changes
        return self.model_copy(update=changes)

    @property
    def everybody(self) -> tuple[Bot, ...]:
        return self.bots if self.judge is None else (*self.bots, self.judge)

    def with_learned(self, learned: Learned) -> "Match":
        """All bots that learn go by this one alone."""
        everybody = tuple(
            bot.model_copy(update={"learned": learned}) if bot.learns else bot
            for bot in self.everybody
        )
        bots, judge = everybody[: self.players], self.judge and everybody[-1]
        return self.but(bots=bots, judge=judge, experts=())

    def for_game(self, number: int) -> "Match":
        """With the one expert that plays this game."""
        return self.with_learned(self.experts[expert_of(number)]) if self.experts else self

    def for_cards(self) -> "Match":
        """The table at which cards and mechanics are judged: the best that the game is for."""
        keeps = self.bots_named or LEARNED.name not in self.scenario.analysis.bots
        return self.but(judge=None, bots=self.bots if keeps else (LEARNED,) * self.players)

    @property
    def is_experiment(self) -> bool:
        """Its games may differ from those that the rules and the bots would give."""
        return bool(self.trials or self.forbidden or self.probe not in (Probe.OFF, Probe.WATCH))

    @property
    def learns(self) -> bool:
        return any(bot.learns for bot in self.everybody)

    @property
    def has_equal_bots(self) -> bool:
        return all(bot.plays_like(self.bots[0]) for bot in self.bots)

    def command(self, name: str, *words: str, **options: object) -> str:
        """The command line that plays this match."""
        is_usual = not self.bots_named and self.lineup == usual_bot(self.scenario)
        bots = None if is_usual else self.lineup
        table = option_words(players=self.players, bots=bots, seed=self.seed)
        return command_line(name, *self.source, *table, *words, **options)


def usual_bot(scenario: Scenario) -> str:
    """Who plays where a command takes one kind of bot, and none is named."""
    kinds = scenario.analysis.bots
    return DEFAULT_BOT if DEFAULT_BOT in kinds else kinds[0]


def check_seed(seed: int) -> int:
    if not 0 <= seed <= MAX_SEED:
        raise InputError.at(option_name("seed"), f"must be from 0 to {MAX_SEED:,}, not {seed}")
    return seed


def check_games(games: int, name: str = "games") -> int:
    if not 1 <= games <= MAX_GAMES:
        raise InputError.at(option_name(name), f"must be from 1 to {MAX_GAMES:,}, not {games}")
    return games


def fresh_seed(seed: int, *stream: str | int) -> int:
    """The seed of a named stream of games. No other stream, of any seed, plays those."""
    key = [zlib.crc32(each.encode()) if isinstance(each, str) else each for each in stream]
    return int(np.random.SeedSequence(seed, spawn_key=key).generate_state(1, "u8")[0]) % MAX_SEED
