"""The commands that read and write scenarios: init, check, scenarios and portfolio."""

from pathlib import Path
from typing import Annotated, Any

import typer

import wcsim
from wcsim.cli.command import SET, command, feedback
from wcsim.cli.options import ForceOption, ScenarioArgument, SetOption, flag_option, number_option
from wcsim.cli.output import say
from wcsim.command_line import command_line
from wcsim.message import Message
from wcsim.paths import user_path
from wcsim.result import Result, alarms_and_notes

app = typer.Typer()


@app.command()
def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where to write the files.")],
    xlsx: Annotated[bool, flag_option("--xlsx", "Write one Excel workbook.")] = False,
    german: Annotated[
        bool, flag_option("--csv-de", "Write the CSV files for German Excel.")
    ] = False,
    source: Annotated[
        str, typer.Option("--from", metavar="SCENARIO", help="The scenario to copy.")
    ] = "standard",
    overrides: SetOption = None,
    force: ForceOption = False,
) -> None:
    """Write an editable copy of a scenario, to type your own board into."""
    from wcsim.api.sources import scenario_word
    from wcsim.studies.playtests.columns import find_log

    folder = user_path(folder)
    had_log = find_log(folder)
    with feedback():
        files = wcsim.init(folder, source, set=overrides, xlsx=xlsx, csv_de=german, force=force)
    for path in files if had_log else [*files, find_log(folder)]:
        say(Message("terminal.wrote", file=path))
    with feedback(held=[]):
        for note in alarms_and_notes(wcsim.check(folder))[1]:
            say(Message("terminal.note", note=note))
    say(f"After editing, run: {command_line('check', scenario_word(folder))}")


def _sum_up(result: Result) -> None:
    count = result.meta["warnings"]
    say(f"No errors, and {count or 'no'} warning{'s' * (count != 1)}.")


@command(app, SET, brief=("board", "news", "changed", "house_rules"), verdict=_sum_up)
def check(scenario: ScenarioArgument = "standard", **options: Any) -> Result:
    """List a scenario's errors and likely mistakes, and show it as wcsim understands it."""
    return wcsim.check(scenario, **options)


@command(app)
def scenarios() -> Result:
    """List the shipped scenarios."""
    return wcsim.list_scenarios()


@command(app, (*SET, "bots", "seed", "jobs", "cluster", "lang"))
def portfolio(
    file: Annotated[
        Path,
        typer.Argument(
            metavar="FILE", help="CSV or xlsx with the columns player, item, amount and bankrupt."
        ),
    ],
    source: Annotated[
        str, typer.Option("--scenario", metavar="SCENARIO", help="The board that was played on.")
    ] = "standard",
    play_on: Annotated[
        bool, flag_option("--play-on", "Also play it to the end: the chances, and the time left.")
    ] = False,
    games: Annotated[int | None, number_option("With --play-on. By default 10,000.")] = None,
    **options: Any,
) -> Result:
    """Score the position at a real table, or play it on.

    Each row of FILE is one thing that a player has, such as 'Anna,cash,880', 'Anna,army,5',
    'Anna,stoxx,1', 'Anna,Cairo,3' for a city with 3 Corpz, or 'Anna,Pacific,,yes' if bankrupt.
    To play on, it may add 'Anna,position,24', 'Anna,turn,yes' and ',round,18'.
    """
    del options["lang"]  # only the printing has one
    return wcsim.portfolio(file, source, play_on=play_on, games=games, **options)
