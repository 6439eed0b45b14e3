"""Results to stdout; warnings and errors to stderr."""

import sys

from wcsim.cli.options import Format
from wcsim.result import Result


def emit(result: Result, form: Format, table: str | None, *, brief: tuple[str, ...] = ()) -> None:
    for name in [table] if table else result.tables:
        print(result[name].to_string())


def warn(message: object) -> None:
    print(f"warning: {message}", file=sys.stderr)
