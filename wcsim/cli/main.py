"""The `wcsim` program: its exit statuses and error messages."""

import typer

from wcsim.cli.commands import add_commands

app = typer.Typer(no_args_is_help=True, add_completion=False)
add_commands(app)


def main() -> None:
    app()
