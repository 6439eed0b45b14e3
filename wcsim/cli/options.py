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
ForceOption = Annotated[bool, typer.Option("--force", help="Overwrite existing files.")]
XlsxOption = Annotated[
    Path | None, typer.Option("--xlsx", metavar="FILE", help="Also save every table as a workbook.")
]
PlayersOption = Annotated[
    int | None, typer.Option("--players", metavar="N", help="2 to 6. By default 4, or one per bot.")
]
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
    typer.Option("--seed", metavar="N", help="The same seed gives the same games. By default 1."),
]
JobsOption = Annotated[
    int | None, typer.Option("--jobs", metavar="N", help="Threads. By default one per core.")
]
ClusterOption = Annotated[
    str | None, typer.Option("--cluster", metavar="ADDRESS", help="Play on this Dask scheduler.")
]
LangOption = Annotated[str, typer.Option("--lang", metavar="en|de", help="The report's language.")]
ReportOption = Annotated[
    Path | None,
    typer.Option("--report", metavar="DIR", help="Also write the result as a report, with charts."),
]


def games_option(help_line: str) -> Any:
    return typer.Option("--games", metavar="N", help=help_line)
