"""What Typer tells users: the panels of --help, flags without a type, and a hint at quotes."""

from typing import Any

from typer.core import TyperCommand, TyperGroup

PLAYING, OUTPUT = "Playing", "Output"
_EXTRA_ARGUMENT = '. A name with spaces needs "quotes", and an option such as --xlsx its value.'


def _as_flag(option: Any) -> Any:
    """Typer would print `--help <bool>`, as if it took a value."""
    if option is not None:
        option.metavar = ""
    return option


class Command(TyperCommand):
    def get_help_option(self, ctx: Any) -> Any:
        return _as_flag(super().get_help_option(ctx))

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, args)
        except Exception as error:
            # Typer does not export the class of its usage errors.
            if "extra argument" in vars(error).get("message", ""):
                vars(error)["message"] += _EXTRA_ARGUMENT
            raise


class Group(TyperGroup):
    def get_help_option(self, ctx: Any) -> Any:
        return _as_flag(super().get_help_option(ctx))
