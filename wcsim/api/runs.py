"""Playing one scenario, and reading what was played."""

import os
from collections.abc import Sequence
from glob import glob
from pathlib import Path
from typing import Unpack

from wcsim.api.options import FEEDBACK, PlayOptions, Source, games_of, match_of, refuse, runner_of
from wcsim.api.values import whole
from wcsim.errors import InputError, Problem, with_result
from wcsim.report.narration import narrate
from wcsim.result import Result
from wcsim.runner.saved import load_run
from wcsim.runner.storage import Storage
from wcsim.studies import batch as batches
from wcsim.studies import simulation


def simulate(
    scenario: Source = "standard",
    *,
    precision: float | None = None,
    out: Source | None = None,
    resume: bool = False,
    games_csv: Source | None = None,
    force: bool = False,
    **options: Unpack[PlayOptions],
) -> Result:
    """Play many games, and return what happened in them.

    Tables: `outcomes`, `seats`, `bots`, `metrics`, `length`, `properties` and more.

    precision: play until each win rate is known to this, such as 0.005. `games` is then the most.
    out, resume: save the run to this file as it goes; continue or extend the run that is there.
    games_csv: write one row per game to this file.
    force: overwrite these files.
    options: `set`, `games`, `players`, `bots`, `seed`, `jobs`, `cluster`; see `help(wcsim)`.
        `games` is 20,000 by default.
    """
    match = match_of(scenario, options)
    games = whole(options.get("games"), "games")
    storage = Storage(_path(out), resume, _path(games_csv), force)
    with runner_of(options) as runner:
        return simulation.simulate(runner, match, games, precision, storage)


def show(run: Source) -> Result:
    """The tables of a run that `simulate(out=...)` saved. Nothing is played."""
    return simulation.result_of(load_run(Path(run)))


def replay(
    scenario: Source = "standard", *, game: int = 1, **options: Unpack[PlayOptions]
) -> Result:
    """One game, move by move, in the table `events`.

    game: its number, from 1, in a run with the same options.
    options: `set`, `players`, `bots`, `seed`; see `help(wcsim)`.
    """
    refuse("has no effect on a replay", **{x: options.get(x) for x in ("games", "jobs", "cluster")})
    result, error = narrate(match_of(scenario, options), whole(game, "game") or 0)
    if error is not None:
        raise with_result(error, result)
    return result


def batch(scenarios: Source | Sequence[Source], **options: Unpack[PlayOptions]) -> Result:
    """The table `batch`, with one row of metrics per scenario.

    scenarios: also patterns, such as `"drafts/*.xlsx"`. A bad one raises nothing: its row has the
        `status` failed, and its `error`.
    options: `set`, `games`, `players`, `bots`, `seed`, `jobs`, `cluster`; see `help(wcsim)`.
        `games` is per scenario, by default 10,000.
    """
    base = match_of("standard", options | {"set": None})
    sources = _expand([scenarios] if isinstance(scenarios, str | Path) else scenarios)
    games = games_of(options, batches.DEFAULT_GAMES)
    with runner_of(options) as runner:
        return batches.batch(runner, base, sources, lambda each: match_of(each, options), games)


def _path(name: Source | None) -> Path | None:
    return None if name is None else Path(name)


def _expand(scenarios: Sequence[Source]) -> list[str]:
    """The Windows command prompt leaves patterns to the program."""
    sources = []
    for name in map(str, scenarios):
        # A file may well be called draft[1].xlsx.
        matches = [] if os.path.lexists(name) else sorted(glob(name))  # noqa: PTH207
        for source in matches or [name]:
            if Path(source).name.startswith("~$"):
                FEEDBACK.get().warn(Problem(source, "is Excel's lock file, and is left out"))
            else:
                sources.append(source)
    if not sources:
        raise InputError.at("batch", "name at least one scenario")
    return sources
