"""wcsim serve."""

from pathlib import Path
from typing import Annotated

import typer

import wcsim
from wcsim.cli import options
from wcsim.cli.command import feedback
from wcsim.cli.options import flag_option, number_option

app = typer.Typer()


@app.command()
def serve(
    scenario: options.ScenarioArgument = "standard",
    baseline: Annotated[
        str | None,
        typer.Option(metavar="OTHER", help="Judge against this. By default as the last time."),
    ] = None,
    playtests: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Mark these real games on the length curve.")
    ] = None,
    port: Annotated[int | None, number_option("By default any free one.")] = None,
    no_browser: Annotated[bool, flag_option("--no-browser", "Only print the address.")] = False,
    lang: Annotated[str, typer.Option(metavar="en|de", help="The page's first language.")] = "en",
    games: Annotated[
        int | None,
        number_option("For the scorecard; the studies scale with it. By default 10,000."),
    ] = None,
    set: options.SetOption = None,
    players: options.PlayersOption = None,
    bots: options.BotsOption = None,
    seed: options.SeedOption = None,
    jobs: options.JobsOption = None,
) -> None:
    """Open the workbench in your browser: change a number, and watch what it does."""
    with feedback(lang=lang):
        wcsim.serve(
            scenario,
            baseline=baseline,
            playtests=playtests,
            port=port,
            browser=not no_browser,
            lang=lang,
            games=games,
            set=set,
            players=players,
            bots=bots,
            seed=seed,
            jobs=jobs,
        )
