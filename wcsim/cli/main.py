"""The `wcsim` program: its exit statuses and error messages."""

import errno
import io
import os
import sys
from typing import Annotated

import typer

from wcsim.cli.commands import Program, add_commands
from wcsim.cli.output import say
from wcsim.command_line import as_flag
from wcsim.errors import InputError, WcsimError
from wcsim.option_names import options_named
from wcsim.version import __version__

FAILED = 1
BAD_INPUT = 2
INTERRUPTED = 130

app = typer.Typer(
    cls=Program,
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
add_commands(app)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"wcsim {__version__}")
        raise typer.Exit


@app.callback()
def _program(
    context: typer.Context,
    version: Annotated[
        bool,
        typer.Option(
            "--version",
            metavar="",
            callback=_print_version,
            is_eager=True,
            help="Show the version.",
        ),
    ] = False,
) -> None:
    """Balance analysis for the board game World Control.

    Begin with 'wcsim init my-board --xlsx', and type your cards into that workbook.

    Then give my-board to serve, report or design. 'wcsim COMMAND --help' lists a command's options.
    """
    context.with_resource(options_named(as_flag))


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        try:
            # Typer would else expand `$name`, `%name%` and `*` on Windows, even in quotes.
            app(prog_name="wcsim", windows_expand_args=False)
        finally:
            # A full disk or a closed pipe shows here, while it can still be explained.
            sys.stdout.flush()
    except InputError as error:
        for problem in error.problems:
            say(f"error: {problem}")
        sys.exit(BAD_INPUT)
    except WcsimError as error:
        say(f"error: {error}")
        sys.exit(FAILED)
    except OSError as error:
        if not _is_closed_pipe(error):
            place = f"{error.filename}: " if error.filename else ""
            say(f"error: {place}{error.strerror or error}")
        _drop_unwritable_output()
        sys.exit(FAILED)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)


def _is_closed_pipe(error: OSError) -> bool:
    """Windows reports a closed pipe as an invalid argument."""
    windows_pipe = os.name == "nt" and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or windows_pipe


def _drop_unwritable_output() -> None:
    """Otherwise Python tries again at exit, and complains."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
