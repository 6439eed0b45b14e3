"""The options that many functions share, and the scenario, match and runner that they describe."""

from collections.abc import Iterator, Sequence, Sized
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, TypedDict

from wcsim.api.notebook import notebook_progress
from wcsim.api.values import Keyed, overrides_of, whole
from wcsim.command_line import option_words
from wcsim.errors import InputError, Problem
from wcsim.option_names import option_name
from wcsim.runner.progress import Progress
from wcsim.scenario.files.load import load_scenario
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.text.problems import Warn, python_warning

if TYPE_CHECKING:
    from wcsim.runner.match import Match
    from wcsim.runner.runner import Runner

Source = str | Path
Settings = Keyed | None


class PlayOptions(TypedDict, total=False):
    """As the command line's options of the same names. None means the default."""

    set: Settings
    games: int | None
    players: int | None
    bots: Source | Sequence[Source] | None
    seed: int | None
    jobs: int | None
    cluster: str | None


@dataclass(frozen=True)
class Feedback:
    """Where warnings and progress go. The command line sets its own."""

    warn: Warn = python_warning
    progress: Progress | None = None


FEEDBACK = ContextVar("feedback", default=Feedback())  # noqa: B039 - frozen


def check_names(options: PlayOptions) -> None:
    if unknown := set(options) - set(PlayOptions.__annotations__):
        raise TypeError(f"unexpected keyword argument '{min(unknown)}'")


def refuse(cause: str, **options: object) -> None:
    """Raises for each of these options that was given, since none is ignored in silence."""
    given = [
        name
        for name, value in options.items()
        if value is not None
        and value is not False
        and not (isinstance(value, Sized) and len(value) == 0)
    ]
    if given:
        raise InputError(*(Problem(option_name(name), cause) for name in given))


def scenario_of(source: Source, settings: Settings) -> Scenario:
    return load_scenario(source, overrides_of(settings), FEEDBACK.get().warn)


def match_of(source: Source, options: PlayOptions) -> "Match":
    from wcsim.bots.catalogue import DEFAULT_BOT, line_up
    from wcsim.runner.match import DEFAULT_SEED, Match, check_seed

    check_names(options)
    overrides, bots = overrides_of(options.get("set")), options.get("bots")
    seed, players = whole(options.get("seed"), "seed"), whole(options.get("players"), "players")
    return Match(
        scenario=scenario_of(source, overrides),
        bots=line_up(DEFAULT_BOT if bots is None else bots, players),
        seed=check_seed(DEFAULT_SEED if seed is None else seed),
        source=(str(source), *option_words(set=overrides)),
    )


def games_of(options: PlayOptions, default: int) -> int:
    from wcsim.runner.match import check_games

    games = whole(options.get("games"), "games")
    return check_games(default if games is None else games)


def progress() -> AbstractContextManager[Progress]:
    shown = FEEDBACK.get().progress
    return nullcontext(shown) if shown else notebook_progress()


@contextmanager
def runner_of(options: PlayOptions) -> Iterator["Runner"]:
    from wcsim.runner.pool import Pool
    from wcsim.runner.runner import Runner

    jobs = whole(options.get("jobs"), "jobs")
    with Pool(jobs, options.get("cluster")) as pool, progress() as show:
        yield Runner(pool, show)
