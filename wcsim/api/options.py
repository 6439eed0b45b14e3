"""The options that many functions share, and the scenario, match and runner that they describe."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from numbers import Integral
from pathlib import Path
from typing import TYPE_CHECKING, TypedDict

from wcsim.errors import InputError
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


def whole(value: object, option: str) -> int | None:
    """A notebook's 1e5 or NumPy integer is as good as an int."""
    if value is None:
        return None
    if isinstance(value, Integral) or (isinstance(value, float) and value.is_integer()):
        return int(value)
    raise InputError.at(option, f"needs a whole number, not {value!r}")


def check_new_file(path: Path, force: bool) -> None:
    """Before any game, so that a slip in a path does not cost the run."""
    nearest = next(each for each in path.absolute().parents if each.exists())
    if not nearest.is_dir():
        raise InputError.at(str(nearest), "is a file, but a folder is needed")
    if path.is_dir():
        raise InputError.at(str(path), "is a folder, but a file is needed")
    if path.exists() and not force:
        raise InputError.at(str(path), "exists already; use --force to overwrite it")


def scenario_of(source: Source, settings: Settings) -> Scenario:
    return load_scenario(source, overrides_of(settings), FEEDBACK.get().warn)


def match_of(source: Source, options: PlayOptions) -> "Match":
    from wcsim.bots.catalogue import DEFAULT_BOT, line_up
    from wcsim.runner.match import DEFAULT_SEED, Match, check_seed

    if unknown := set(options) - set(PlayOptions.__annotations__):
        raise TypeError(f"unexpected keyword argument '{min(unknown)}'")
    overrides, seed, bots = (
        overrides_of(options.get("set")),
        whole(options.get("seed"), "--seed"),
        options.get("bots"),
    )
    players = whole(options.get("players"), "--players")
    return Match(
        scenario=scenario_of(source, overrides),
        bots=line_up(DEFAULT_BOT if bots is None else bots, players),
        seed=check_seed(DEFAULT_SEED if seed is None else seed),
        source=(str(source), *(word for each in overrides for word in ("--set", each))),
    )


def games_of(options: PlayOptions, default: int) -> int:
    from wcsim.runner.match import check_games

    games = whole(options.get("games"), "--games")
    return check_games(default if games is None else games)


@contextmanager
def runner_of(options: PlayOptions) -> Iterator["Runner"]:
    from wcsim.runner.pool import Pool
    from wcsim.runner.runner import Runner, no_progress

    with Pool(whole(options.get("jobs"), "--jobs"), options.get("cluster")) as pool:
        yield Runner(pool, FEEDBACK.get().progress or no_progress)
