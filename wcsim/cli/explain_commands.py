"""The command explain."""

from typing import Annotated, Any

import typer

import wcsim
from wcsim.cli.command import PLAY, command
from wcsim.cli.options import ScenarioArgument, number_option
from wcsim.result import Result

app = typer.Typer()
_SHOWN = ("length", "phases", "cards", "tested", "news", "choices", "thumb", "skill")


@command(app, (*PLAY, "report", "lang", "force"), brief=_SHOWN)
def explain(
    scenario: ScenarioArgument = "standard",
    games: Annotated[
        int | None,
        number_option("Scales the experiments: about 8 times so many. By default 10,000."),
    ] = None,
    **options: Any,
) -> Result:
    """Say why: the length, strong cards, swingy News, dead choices, and luck or skill."""
    return wcsim.explain(scenario, games=games, **options)
