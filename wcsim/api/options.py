"""The options that many functions share, and the scenario, match and runner that they describe."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, TypedDict

from wcsim.scenario.catalog import as_text
from wcsim.scenario.load import load_scenario
from wcsim.scenario.model import Scenario
from wcsim.scenario.problems import Warn, python_warning

if TYPE_CHECKING:
    from wcsim.runner.match import Match
    from wcsim.runner.runner import Progress, Runner

Source = str | Path
Settings = Mapping[str, object] | Sequence[str] | None


class PlayOptions(TypedDict, total=False):
    """As the command line's options of the same names. None means the default."""

    set: Settings
    games: int | None
    players: int | None
    bots: str | Sequence[str] | None
    seed: int | None
    jobs: int | None
    cluster: str | None


@dataclass(frozen=True)
class Feedback:
    """Where warnings and progress go. The command line sets its own."""

    warn: Warn = python_warning
    progress: "Progress | None" = None


FEEDBACK = ContextVar("feedback", default=Feedback())  # noqa: B039 - frozen


def overrides_of(settings: Settings) -> list[str]:
    if isinstance(settings, Mapping):
        values = {key: tuple(x) if isinstance(x, list) else x for key, x in settings.items()}
        return [f"{key}={as_text(value)}" for key, value in values.items()]
    return [settings] if isinstance(settings, str) else list(settings or ())


def scenario_of(source: Source, settings: Settings) -> Scenario:
    return load_scenario(source, overrides_of(settings), FEEDBACK.get().warn)


def match_of(source: Source, options: PlayOptions) -> "Match":
    from wcsim.bots.catalogue import DEFAULT_BOT, line_up
    from wcsim.runner.match import DEFAULT_SEED, Match, check_seed

    if unknown := set(options) - set(PlayOptions.__annotations__):
        raise TypeError(f"unexpected keyword argument '{min(unknown)}'")
    overrides, seed, bots = (
        overrides_of(options.get("set")),
        options.get("seed"),
        options.get("bots"),
    )
    return Match(
        scenario=scenario_of(source, overrides),
        bots=line_up(DEFAULT_BOT if bots is None else bots, options.get("players")),
        seed=check_seed(DEFAULT_SEED if seed is None else seed),
        source=(str(source), *(word for each in overrides for word in ("--set", each))),
    )


def games_of(options: PlayOptions, default: int) -> int:
    from wcsim.runner.match import check_games

    games = options.get("games")
    return check_games(default if games is None else games)


@contextmanager
def runner_of(options: PlayOptions) -> Iterator["Runner"]:
    from wcsim.runner.pool import Pool
    from wcsim.runner.runner import Runner, no_progress

    with Pool(options.get("jobs"), options.get("cluster")) as pool:
        yield Runner(pool, FEEDBACK.get().progress or no_progress)
