"""The list of commands."""

import typer

from wcsim.cli import odds_commands, scenario_commands


def add_commands(app: typer.Typer) -> None:
    app.add_typer(scenario_commands.app)
    app.add_typer(odds_commands.app, name="odds")
