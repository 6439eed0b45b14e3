"""Playing one scenario, and reading what was played."""

from collections.abc import Sequence
from glob import glob
from pathlib import Path
from typing import Unpack

from wcsim.analysis.summary import summarise
from wcsim.api.options import PlayOptions, Source, games_of, match_of, runner_of
from wcsim.errors import InputError, with_result
from wcsim.report.narration import narrate
from wcsim.result import Result
from wcsim.runner.saved import load_run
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
    """Play many games, and return their tables. `out` saves the run as it goes."""
    match = match_of(scenario, options)
    storage = simulation.Storage(
        Path(out) if out else None, resume, Path(games_csv) if games_csv else None, force
    )
    with runner_of(options) as runner:
        try:
            run = simulation.simulate(runner, match, options.get("games"), precision, storage)
        except simulation.Interrupted as stop:
            with_result(stop, summarise(stop.run))
            raise
    result = summarise(run)
    if precision is not None and (reached := simulation.half_width(run)) > precision:
        result.notes.append(
            f"Precision not reached: after {run.games:,} games it is {reached:.2g}."
        )
    return result


def show(run: Source) -> Result:
    """The tables of a saved run."""
    return summarise(load_run(Path(run)))


def replay(
    scenario: Source = "standard", *, game: int = 1, **options: Unpack[PlayOptions]
) -> Result:
    """One game, move by move: the game of this number in a run with the same options."""
    if unused := [name for name in ("games", "jobs", "cluster") if options.get(name) is not None]:
        raise InputError.at(f"--{unused[0]}", "has no effect on a replay")
    result, error = narrate(match_of(scenario, options), game)
    if error is not None:
        raise with_result(error, result)
    return result


def batch(scenarios: Sequence[Source], **options: Unpack[PlayOptions]) -> Result:
    """One row of metrics per scenario. A bad scenario's row has `status` failed, and its `error`."""
    match_of("standard", options | {"set": None})
    # The Windows command prompt leaves patterns to the program.
    sources = [file for each in map(str, scenarios) for file in sorted(glob(each)) or [each]]  # noqa: PTH207
    games = games_of(options, batches.DEFAULT_GAMES)
    with runner_of(options) as runner:
        return batches.batch(runner, sources, lambda source: match_of(source, options), games)
