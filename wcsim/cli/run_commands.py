"""The commands that play a scenario as it is: simulate, show, replay and batch."""

from collections.abc import Collection
from pathlib import Path
from typing import Annotated, Any

import typer

import wcsim
from wcsim.cli.command import PLAY, TABLE, command
from wcsim.cli.options import ScenarioArgument, games_option
from wcsim.errors import InputError, Problem
from wcsim.result import Result
from wcsim.scenario.names import advice

app = typer.Typer()
_BRIEF = ("outcomes", "seats", "bots", "metrics")


def _check_table(table: str | None, names: Collection[str]) -> None:
    """Before playing: afterwards, a slip of the keyboard would cost the whole run."""
    if table is not None and table.casefold() not in names:
        raise InputError.at("--table", f"there is no table {table!r}; {advice(table, [*names])}")


@command(app, (*PLAY, "force", "table"), brief=_BRIEF)
def simulate(
    scenario: ScenarioArgument = "standard",
    games: Annotated[
        int | None, games_option("By default 20,000. With --precision, the most to play.")
    ] = None,
    precision: Annotated[
        float | None,
        typer.Option(metavar="P", help="Play until each win rate is known to ± P, such as 0.005."),
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="RUN", help="Save the run to this file.")
    ] = None,
    resume: Annotated[
        bool, typer.Option("--resume", help="Continue or extend the run in --out.")
    ] = False,
    games_csv: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write one CSV row per game.")
    ] = None,
    **options: Any,
) -> Result:
    """Play many games, and print what happened in them."""
    from wcsim.analysis.summary import TABLES

    _check_table(options.pop("table"), TABLES)
    options |= {"out": out, "resume": resume, "games_csv": games_csv}
    return wcsim.simulate(scenario, games=games, precision=precision, **options)


@command(app, brief=_BRIEF)
def show(
    run: Annotated[Path, typer.Argument(metavar="RUN", help="From simulate --out.")],
) -> Result:
    """Print the tables of a saved run."""
    return wcsim.show(run)


@command(app, TABLE)
def replay(
    scenario: ScenarioArgument = "standard",
    game: Annotated[int, typer.Option(metavar="N", help="The game's number in a run, from 1.")] = 1,
    **options: Any,
) -> Result:
    """Tell one game, move by move."""
    return wcsim.replay(scenario, game=game, **options)


def _fail_if_any_did(result: Result) -> None:
    failed = result["batch"].dropna(subset="error").to_dict("records")
    if failed:
        raise InputError(
            *(
                Problem(row["scenario"], row["error"].removeprefix(f"{row['scenario']}: "))
                for row in failed
            )
        )


@command(app, (*PLAY, "table"), verdict=_fail_if_any_did)
def batch(
    scenarios: Annotated[
        list[str],
        typer.Argument(metavar="SCENARIO...", help="Also patterns, such as drafts/*.xlsx."),
    ],
    games: Annotated[int | None, games_option("Per scenario. By default 10,000.")] = None,
    **options: Any,
) -> Result:
    """Play several scenarios into one table. A bad one is skipped, and fails the run at the end."""
    _check_table(options.pop("table"), ["batch"])
    return wcsim.batch(scenarios, games=games, **options)
