"""The arguments and options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from wcsim.cli.help import OUTPUT, PLAYING


class Format(StrEnum):
    TABLE = "table"
    CSV = "csv"
    CSV_DE = "csv-de"
    JSON = "json"
    MARKDOWN = "markdown"


def _whole_number(text: str | int) -> int:
    """As in a scenario's cells. Typer would read the German 20.000 as 20."""
    from wcsim.scenario.text.cells import read_whole

    try:
        return read_whole(str(text))
    except ValueError as error:
        raise typer.BadParameter(str(error)) from None


def number_option(help_line: str, metavar: str = "N", panel: str | None = None) -> Any:
    return typer.Option(
        metavar=metavar, help=help_line, parser=_whole_number, rich_help_panel=panel
    )


def _option(name: str, metavar: str, help_line: str, panel: str) -> Any:
    return typer.Option(name, metavar=metavar, help=help_line, rich_help_panel=panel)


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
    Format,
    _option("--format", "FORMAT", "table, csv, csv-de (German Excel), json or markdown.", OUTPUT),
]
TableOption = Annotated[str | None, _option("--table", "NAME", "Print this table alone.", OUTPUT)]
ForceOption = Annotated[bool, _option("--force", "", "Overwrite existing files.", OUTPUT)]
XlsxOption = Annotated[
    Path | None, _option("--xlsx", "FILE", "Also save every table as a workbook.", OUTPUT)
]
LangOption = Annotated[
    str, _option("--lang", "en|de", "The language of the tables and the report.", OUTPUT)
]
ReportOption = Annotated[
    Path | None, _option("--report", "DIR", "Also write a report, with charts.", OUTPUT)
]
PlayersOption = Annotated[
    int | None, number_option("2 to 6. By default 4, or one per bot.", panel=PLAYING)
]
_BOTS_HELP = (
    "Names, profile.toml or file.py:name. One fills the table. By default balanced; for cards and "
    "mechanics, learned."
)
BotsOption = Annotated[str | None, _option("--bots", "A,B,...", _BOTS_HELP, PLAYING)]
SeedOption = Annotated[
    int | None, number_option("The same seed gives the same games. By default 1.", panel=PLAYING)
]
JobsOption = Annotated[
    int | None, number_option("Threads. By default one per core.", panel=PLAYING)
]
ClusterOption = Annotated[
    str | None, _option("--cluster", "ADDRESS", "Play on this Dask scheduler.", PLAYING)
]
