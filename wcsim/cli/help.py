"""The layout of --help: its panels, and flags that show no type."""

from typing import Any

from typer.core import TyperCommand, TyperGroup

PLAYING, OUTPUT = "Playing", "Output"


def _as_flag(option: Any) -> Any:
    """Typer would print `--help <bool>`, as if it took a value."""
    if option is not None:
        option.metavar = ""
    return option


class Command(TyperCommand):
    def get_help_option(self, ctx: Any) -> Any:
        return _as_flag(super().get_help_option(ctx))


class Group(TyperGroup):
    def get_help_option(self, ctx: Any) -> Any:
        return _as_flag(super().get_help_option(ctx))
