"""The list of commands, under the headings that --help shows."""

import typer

from wcsim.cli import (
    balance_commands,
    bot_commands,
    globe_commands,
    odds_commands,
    report_commands,
    run_commands,
    scenario_commands,
    workbench_commands,
)
from wcsim.cli.help import Command

_HEADINGS = {
    report_commands: "The whole picture",
    workbench_commands: "The whole picture",
    scenario_commands: "Your board",
    balance_commands: "What to print",
    run_commands: "Games",
    bot_commands: "Bots",
    globe_commands: "Also",
}


def add_commands(app: typer.Typer) -> None:
    for group, heading in _HEADINGS.items():
        for command in group.app.registered_commands:
            command.rich_help_panel, command.cls = heading, Command
        app.add_typer(group.app)
    for command in odds_commands.app.registered_commands:
        command.cls = Command
    app.add_typer(odds_commands.app, name="odds", rich_help_panel=_HEADINGS[globe_commands])
