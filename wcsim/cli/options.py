"""The arguments and options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer


class Format(StrEnum):
    TABLE = "table"
    CSV = "csv"
    CSV_DE = "csv-de"
    JSON = "json"
    MARKDOWN = "markdown"


def _whole_number(text: str | int) -> int:
    """As in a scenario's cells. Typer would read the German 20.000 as 20."""
    from wcsim.scenario.cells import read_whole

    try:
        return read_whole(str(text))
    except ValueError as error:
        raise typer.BadParameter(str(error)) from None


def number_option(help_line: str, metavar: str = "N") -> Any:
    return typer.Option(metavar=metavar, help=help_line, parser=_whole_number)


def flag_option(name: str, help_line: str) -> Any:
    """Without the empty metavar, --help suggests that a flag takes a value."""
    return typer.Option(name, metavar="", help=help_line)


ScenarioArgument = Annotated[
    str,
    typer.Argument(
        metavar="SCENARIO",
        help="A shipped name, a folder, a TOML file, a workbook or a board table.",
    ),
]
SetOption = Annotated[
    list[str] | None,
    typer.Option(
        "--set",
        metavar="KEY=VALUE",
        help="Change a setting, such as start.cash=2000 or cities.all.fees=120%. Repeatable.",
    ),
]
FormatOption = Annotated[
    Format, typer.Option("--format", help="How to print. csv-de is CSV for German Excel.")
]
TableOption = Annotated[
    str | None, typer.Option("--table", metavar="NAME", help="Print this table alone.")
]
ForceOption = Annotated[bool, flag_option("--force", "Overwrite existing files.")]
XlsxOption = Annotated[
    Path | None, typer.Option("--xlsx", metavar="FILE", help="Also save every table as a workbook.")
]
PlayersOption = Annotated[int | None, number_option("2 to 6. By default 4, or one per bot.")]
BotsOption = Annotated[
    str | None,
    typer.Option(
        "--bots",
        metavar="A,B,...",
        help="Names, profile.toml or file.py:name. One fills the table. By default balanced.",
    ),
]
SeedOption = Annotated[
    int | None,
    number_option("The same seed gives the same games. By default 1."),
]
JobsOption = Annotated[int | None, number_option("Threads. By default one per core.")]
ClusterOption = Annotated[
    str | None, typer.Option("--cluster", metavar="ADDRESS", help="Play on this Dask scheduler.")
]
LangOption = Annotated[str, typer.Option("--lang", metavar="en|de", help="The report's language.")]
ReportOption = Annotated[
    Path | None,
    typer.Option("--report", metavar="DIR", help="Also write the result as a report, with charts."),
]
