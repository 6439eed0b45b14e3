"""The commands that read and write scenarios: init, check, scenarios and portfolio."""

from pathlib import Path
from typing import Annotated

import typer

from wcsim.cli.options import (
    ForceOption,
    Format,
    FormatOption,
    ScenarioArgument,
    SetOption,
    TableOption,
)
from wcsim.cli.output import emit, say, warn
from wcsim.errors import InputError, Problem

app = typer.Typer()


@app.command()
def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where to write the files.")],
    xlsx: Annotated[bool, typer.Option("--xlsx", help="Write one Excel workbook.")] = False,
    german: Annotated[
        bool, typer.Option("--csv-de", help="Write the CSV files for German Excel.")
    ] = False,
    source: Annotated[
        str, typer.Option("--from", metavar="SCENARIO", help="The scenario to copy.")
    ] = "standard",
    overrides: SetOption = None,
    force: ForceOption = False,
) -> None:
    """Write an editable copy of a scenario, to type your own board into."""
    from wcsim.scenario.files.csv_file import GERMAN_EXCEL
    from wcsim.scenario.load import load_scenario
    from wcsim.scenario.locate import name_from
    from wcsim.scenario.write import write_scenario

    if xlsx and german:
        raise InputError.at("--csv-de", "is for CSV files, but --xlsx writes a workbook")
    scenario = load_scenario(source, overrides or (), warn)
    scenario = scenario.model_copy(update={"name": name_from(folder.resolve().name)})
    dialect = GERMAN_EXCEL if german else None
    for path in write_scenario(scenario, folder, xlsx=xlsx, force=force, dialect=dialect):
        say(f"Wrote {path}")
    for note in scenario.notes:
        say(f"note: {note}")
    say(f'After editing, run: wcsim check "{folder}"')


@app.command()
def check(
    source: ScenarioArgument = "standard",
    overrides: SetOption = None,
    form: FormatOption = Format.TABLE,
    table: TableOption = None,
) -> None:
    """List a scenario's errors and likely slips, and show it as wcsim understands it."""
    from wcsim.scenario.load import load_scenario
    from wcsim.scenario.overview import describe_scenario

    warnings: list[Problem] = []
    try:
        result = describe_scenario(
            load_scenario(source, overrides or (), warnings.append), warnings
        )
        brief = [name for name in ("board", "news", "changed") if len(result[name])]
        emit(result, form, table, brief=tuple(brief))
    finally:
        # After the tables, where they cannot scroll out of sight.
        for warning in warnings:
            warn(warning)


@app.command()
def scenarios(form: FormatOption = Format.TABLE, table: TableOption = None) -> None:
    """List the shipped scenarios."""
    from wcsim.scenario.overview import list_scenarios

    emit(list_scenarios(), form, table)


@app.command()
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
    overrides: SetOption = None,
    form: FormatOption = Format.TABLE,
    table: TableOption = None,
) -> None:
    """Score the position at a real table.

    Each row of FILE is one thing that a player has, such as 'Anna,cash,880', 'Anna,army,5',
    'Anna,stoxx,1', 'Anna,Cairo,3' for a city with 3 Corpz, or 'Anna,Pacific,,yes' if bankrupt.
    """
    from wcsim.analysis.position import score_position
    from wcsim.analysis.position_file import read_position
    from wcsim.scenario.load import load_scenario

    scenario = load_scenario(source, overrides or (), warn)
    emit(score_position(read_position(file, scenario, warn), scenario), form, table)
