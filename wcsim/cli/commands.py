"""The list of commands."""

import typer

from wcsim.cli import (
    balance_commands,
    bot_commands,
    globe_commands,
    odds_commands,
    report_commands,
    run_commands,
    scenario_commands,
)


def add_commands(app: typer.Typer) -> None:
    for group in (
        report_commands,
        scenario_commands,
        run_commands,
        balance_commands,
        bot_commands,
        globe_commands,
    ):
        app.add_typer(group.app)
    app.add_typer(odds_commands.app, name="odds")
