"""The list of commands, under the headings that --help shows."""

from typing import Any

import typer

from wcsim.cli import (
    balance_commands,
    bot_commands,
    explain_commands,
    globe_commands,
    odds_commands,
    report_commands,
    run_commands,
    scenario_commands,
    workbench_commands,
)
from wcsim.cli.help import Command, Group

HEADINGS = {
    "Start here": ("init", "serve", "report", "design"),
    "Try a change": ("compare", "ideas", "prices", "tune", "sweep", "sensitivity"),
    "Playtest": ("cards", "playtests", "portfolio"),
    "Look at games": ("explain", "replay", "simulate", "show", "batch"),
    "Look things up": ("check", "scenarios", "odds"),
    "Study the bots": ("bots", "tournament", "mechanics", "train"),
    "The side game": ("globe",),
}
_MODULES = (
    balance_commands,
    bot_commands,
    explain_commands,
    globe_commands,
    report_commands,
    run_commands,
    scenario_commands,
    workbench_commands,
)


class Program(Group):
    """Lists the commands in the order of `HEADINGS`."""

    def __init__(self, **given: Any) -> None:
        super().__init__(**given)
        for heading, names in HEADINGS.items():
            for name in names:
                self.commands[name] = self.commands.pop(name)
                vars(self.commands[name])["rich_help_panel"] = heading


def add_commands(app: typer.Typer) -> None:
    for module in (*_MODULES, odds_commands):
        for command in module.app.registered_commands:
            command.cls = Command
    for module in _MODULES:
        app.add_typer(module.app)
    app.add_typer(odds_commands.app, name="odds")
