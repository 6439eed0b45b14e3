"""The command for globe chess."""

from typing import Annotated, Any

import typer

import wcsim
from wcsim.cli.command import command
from wcsim.cli.options import flag_option, number_option
from wcsim.result import Result

app = typer.Typer()
_BRIEF = ("outcomes", "swaps", "effects", "checks", "length", "draws", "board", "diagrams")


def _option(metavar: str, help_line: str) -> Any:
    return typer.Option(metavar=metavar, help=help_line)


@command(app, ("seed", "jobs", "cluster"), brief=_BRIEF)
def globe(
    games: Annotated[int | None, number_option("Per setup. By default 1,000.")] = None,
    bots: Annotated[
        str | None, _option("RED,BLUE", "search (default) or random. One name plays both sides.")
    ] = None,
    depth: Annotated[
        str | None, _option("N[,N]", "Moves that the search looks ahead, 1 to 8. By default 3.")
    ] = None,
    runner_value: Annotated[
        str | None, _option("X[,X]", "A Runner's worth to the search, in Backers. By default 1.5.")
    ] = None,
    circles: Annotated[
        int | None, number_option("Circles of latitude with the polar ones, 3 to 12. By default 5.")
    ] = None,
    twist: Annotated[
        int | None, number_option("Turn Blue's army by 0 to 6 meridians. By default 0.")
    ] = None,
    move_limit: Annotated[
        int | None, number_option("A draw after so many moves of both sides. By default 200.")
    ] = None,
    head_must_move: Annotated[
        bool, flag_option("--head-must-move", "Only the Head itself may answer a check.")
    ] = False,
    checks: Annotated[
        bool,
        typer.Option(
            metavar="", help="Also play a tenth of the games with each assumption changed."
        ),
    ] = True,
    board: Annotated[bool, flag_option("--board", "Only draw the starting position.")] = False,
    game: Annotated[int | None, number_option("Only replay this game, with diagrams.")] = None,
    **options: Any,
) -> Result:
    """Is globe chess, the rulebook's side game, fair? Its geometry is a reconstruction."""
    options |= {"bots": bots, "depth": depth, "runner_value": runner_value}
    options |= {"circles": circles, "twist": twist, "move_limit": move_limit}
    options |= {"head_must_move": head_must_move, "checks": checks}
    return wcsim.globe(games=games, board=board, game=game, **options)
