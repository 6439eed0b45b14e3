"""The arguments and options that several commands share."""

from enum import StrEnum
from typing import Annotated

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
