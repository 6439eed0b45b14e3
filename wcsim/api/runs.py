"""Playing one scenario, and reading what was played."""

import os
from collections.abc import Sequence
from contextlib import suppress
from glob import glob
from pathlib import Path
from typing import Unpack

from wcsim.api.arguments import checked
from wcsim.api.loaded import Scenario
from wcsim.api.options import FEEDBACK, PlayOptions, games_of, match_of, runner_of
from wcsim.api.sources import File, Source, read
from wcsim.api.values import overrides_of
from wcsim.errors import InputError, Problem
from wcsim.inputs import awaits_inputs
from wcsim.result import Result
from wcsim.runner.storing.saved import load_run
from wcsim.runner.storing.storage import Storage
from wcsim.scenario.files.locate import STANDARD, shipped_scenarios
from wcsim.studies.comparing import batch as batches
from wcsim.studies.one_run import simulation


@checked
def simulate(
    scenario: Source = "standard",
    *,
    precision: float | None = None,
    out: File | None = None,
    resume: bool = False,
    games_csv: File | None = None,
    force: bool = False,
    **options: Unpack[PlayOptions],
) -> Result:
    """Play many games, and return what happened in them.

    Tables: `outcomes`, `seats`, `bots`, `metrics`, `length`, `properties` and more.

    precision: play until each win rate is known to this, such as 0.005. `games` is then the most.
    out, resume: save the run to this file as it goes; continue or extend the run that is there.
    games_csv: write one row per game to this file.
    force: overwrite these files.
    options: `set`, `games`, `players`, `bots`, `seed`, `jobs`, `cluster`, `progress`, `cancel`;
        see `help(wcsim)`. `games` is 20,000 by default.
    """
    match = match_of(scenario, options)
    storage = Storage(_path(out), resume, _path(games_csv), force)
    with runner_of(options) as runner:
        return simulation.simulate(runner, match, options.get("games"), precision, storage)


@checked
def show(run: File) -> Result:
    """The tables of a run that `simulate(out=...)` saved. Nothing is played."""
    return simulation.result_of(load_run(Path(run)))


@checked
def batch(scenarios: Source | Sequence[Source], **options: Unpack[PlayOptions]) -> Result:
    """The table `batch`, with one row of metrics per scenario.

    scenarios: also patterns, such as `"drafts/*.xlsx"`. A bad one raises nothing: its row has the
        `status` failed, and its `error`.
    options: `set`, `games`, `players`, `bots`, `seed`, `jobs`, `cluster`, `progress`, `cancel`;
        see `help(wcsim)`. `games` is per scenario, by default 10,000.
    """
    base = match_of(shipped_scenarios()[STANDARD], options | {"set": None})
    sources = _expand([scenarios] if isinstance(scenarios, str | Path | Scenario) else scenarios)
    names = [_row_name(each, sources) for each in sources]
    named = dict(zip(names, sources, strict=True))
    # A `set` that no scenario could take is the call's fault, and not each row's.
    overrides_of(options.get("set"))
    games = games_of(options, batches.DEFAULT_GAMES)
    # Each is read when its turn comes, which is too late to refuse an output that would replace it.
    for source in sources if awaits_inputs() else ():
        with suppress(InputError):
            read(source, (), lambda problem: None)
    with runner_of(options) as runner:
        return batches.batch(
            runner, base, names, lambda name: match_of(named[name], options), games
        )


def _row_name(source: Source, sources: Sequence[Source]) -> str:
    """Variants that were loaded from one scenario share its name, so they are numbered."""
    alike = list(dict.fromkeys(each for each in sources if str(each) == str(source)))
    is_variant = len(alike) > 1 and isinstance(source, Scenario)
    return f"{source} ({alike.index(source) + 1})" if is_variant else str(source)


def _path(name: File | None) -> Path | None:
    return None if name is None else Path(name)


def _expand(scenarios: Sequence[Source]) -> list[Source]:
    """The Windows command prompt leaves patterns to the program."""
    sources: list[Source] = []
    for scenario in scenarios:
        if isinstance(scenario, Scenario):
            sources.append(scenario)
            continue
        name = str(scenario)
        # A file may well be called draft[1].xlsx.
        matches = [] if os.path.lexists(name) else sorted(glob(name))  # noqa: PTH207
        for source in matches or [name]:
            if Path(source).name.startswith("~$"):
                FEEDBACK.get().warn(Problem(source, "is Excel's lock file, and is left out"))
            else:
                sources.append(source)
    if not sources:
        raise InputError.at("scenarios", "name at least one scenario")
    return sources
