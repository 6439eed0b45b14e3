"""The commands about bots: bots, tournament, train and mechanics."""

from pathlib import Path
from typing import Annotated, Any

import typer

import wcsim
from wcsim.cli.command import PLAY, command
from wcsim.cli.options import ScenarioArgument, flag_option, number_option
from wcsim.result import Result

app = typer.Typer()


@command(app, brief=("bots", "habits"))
def bots() -> Result:
    """List the bots."""
    return wcsim.list_bots()


@command(app, PLAY)
def tournament(
    scenario: ScenarioArgument = "standard",
    games: Annotated[int | None, number_option("Per table. By default 2,000.")] = None,
    **options: Any,
) -> Result:
    """Find who beats whom among --bots, by default the five styles."""
    return wcsim.tournament(scenario, games=games, **options)


@command(app, (*PLAY, "force"), brief=("confirmation", "weights"))
def train(
    out: Annotated[
        Path, typer.Option(metavar="FILE", help="The file to write; for a profile, .toml.")
    ],
    scenario: ScenarioArgument = "standard",
    games: Annotated[int | None, number_option("The whole budget. By default 600,000.")] = None,
    learn: Annotated[
        bool, flag_option("--learn", "Save a bot that learns the scenario by self-play instead.")
    ] = False,
    **options: Any,
) -> Result:
    """Search for a bot that exploits this scenario, in the place of the first of --bots."""
    return wcsim.train(scenario, out=out, learn=learn, games=games, **options)


@command(app, PLAY)
def mechanics(
    scenario: ScenarioArgument = "standard",
    games: Annotated[int | None, number_option("Per mechanic. By default 10,000.")] = None,
    **options: Any,
) -> Result:
    """Measure what each mechanic is worth, by forbidding it to one learned player."""
    return wcsim.mechanics(scenario, games=games, **options)
