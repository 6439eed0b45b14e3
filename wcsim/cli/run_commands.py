"""The commands that play a scenario as it is: simulate, show, replay and batch."""

from pathlib import Path
from typing import Annotated, Any

import typer

import wcsim
from wcsim.cli.command import PLAY, command
from wcsim.cli.options import ScenarioArgument, flag_option, number_option
from wcsim.errors import InputError, Problem
from wcsim.result import Result

app = typer.Typer()
_BRIEF = ("outcomes", "seats", "bots", "metrics")


@command(app, (*PLAY, "force"), brief=_BRIEF)
def simulate(
    scenario: ScenarioArgument = "standard",
    games: Annotated[
        int | None, number_option("By default 20,000. With --precision, the most to play.")
    ] = None,
    precision: Annotated[
        float | None,
        typer.Option(metavar="P", help="Play until each win rate is known to ± P, such as 0.005."),
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="RUN", help="Save the run to this file.")
    ] = None,
    resume: Annotated[
        bool, flag_option("--resume", "Continue or extend the run in --out.")
    ] = False,
    games_csv: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write one CSV row per game.")
    ] = None,
    **options: Any,
) -> Result:
    """Play many games, and print what happened in them."""
    options |= {"out": out, "resume": resume, "games_csv": games_csv}
    return wcsim.simulate(scenario, games=games, precision=precision, **options)


@command(app, brief=_BRIEF)
def show(
    run: Annotated[Path, typer.Argument(metavar="RUN", help="From simulate --out.")],
) -> Result:
    """Print the tables of a saved run."""
    return wcsim.show(run)


def _told(given: dict[str, Any]) -> tuple[str, ...]:
    """Whoever asks for the page does not want to read the game as well."""
    return ("summary",) if given["html"] else ("summary", "events")


@command(app, (*PLAY, "lang", "force"), brief=_told)
def replay(
    scenario: ScenarioArgument = "standard",
    game: Annotated[int | None, number_option("The game's number in a run. By default 1.")] = None,
    pick: Annotated[
        str | None,
        typer.Option(metavar="KIND", help="Find the game: typical, longest, shortest or comeback."),
    ] = None,
    games: Annotated[int | None, number_option("To pick from. By default 1,000.")] = None,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a page to watch the game on.")
    ] = None,
    **options: Any,
) -> Result:
    """Tell one game move by move, or write a page to watch it on."""
    options |= {} if game is None else {"game": game}
    return wcsim.replay(scenario, pick=pick, games=games, html=html, **options)


def _fail_if_any_did(result: Result) -> None:
    failed = result["batch"].dropna(subset="error").to_dict("records")
    if failed:
        raise InputError(
            *(
                Problem(row["scenario"], row["error"].removeprefix(f"{row['scenario']}: "))
                for row in failed
            )
        )


@command(app, PLAY, verdict=_fail_if_any_did)
def batch(
    scenarios: Annotated[
        list[str],
        typer.Argument(metavar="SCENARIO...", help="Also patterns, such as drafts/*.xlsx."),
    ],
    games: Annotated[int | None, number_option("Per scenario. By default 10,000.")] = None,
    **options: Any,
) -> Result:
    """Play several scenarios into one table. A bad one is skipped, and fails the run at the end."""
    return wcsim.batch(scenarios, games=games, **options)
