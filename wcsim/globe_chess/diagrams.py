"""The starting position and single games, drawn so that they can be followed on a real globe."""

import time
from typing import Any

import pandas as pd

from wcsim.globe_chess.grid import MERIDIAN_NAMES, MERIDIANS, Grid, PieceKind, point_at, point_name
from wcsim.globe_chess.match import Match, Setup
from wcsim.globe_chess.moves import in_check, list_legal_moves
from wcsim.globe_chess.play import UNIT, Ending, Game, deal
from wcsim.globe_chess.position import (
    ARMY,
    EMPTY,
    Position,
    Side,
    make_move,
    origin_of,
    target_of,
)
from wcsim.globe_chess.series import play_numbers
from wcsim.message import Message
from wcsim.result import Result, titled
from wcsim.version import __version__

Row = dict[str, Any]

_ENDINGS = {
    Ending.RED_MATES: "Mate: Red wins.",
    Ending.BLUE_MATES: "Mate: Blue wins.",
    Ending.STALEMATE: "Stalemate: a draw.",
    Ending.BARE_HEADS: "Only the Heads are left: a draw.",
}


def move_name(grid: Grid, move: int) -> str:
    return f"{point_name(grid, origin_of(move))}-{point_name(grid, target_of(move))}"


def starting_position(match: Match) -> Result:
    game = _dealt(match)
    position = game.position
    list_legal_moves(position, game.legal)
    moves = [_describe(position, move) for move in sorted(game.legal.moves[: game.legal.count])]
    tables = {
        "board": _drawing(_diagram(position), "globe_board"),
        "first_moves": titled(pd.DataFrame(moves), "globe_first_moves"),
    }
    effort = {"games": 0, "turns": 0, "seconds": 0.0}
    return Result({"version": __version__} | match.meta | effort, tables, [match.caveat])


def replay(match: Match, number: int) -> Result:
    """The game of this number under the printed setup."""
    UNIT.function("play_on", match.mode)  # compiles, so that only playing is timed
    started = time.perf_counter()
    (played,) = play_numbers(match, Setup.PRINTED, range(number, number + 1))
    seconds = time.perf_counter() - started

    game = _dealt(match)
    position, ending = game.position, Ending(played.ending)
    moves, drawn = [], [{"move": 0} | row for row in _diagram(position)]
    for count, move in enumerate(played.history[: played.length], start=1):
        row: Row = {"move": count} | _describe(position, move)
        make_move(position, move)
        row["check"] = in_check(position, position.mover)
        row["text"] = _sentence(row)
        if count == played.length:
            row["text"] += " " + _ENDINGS.get(ending, "The move limit is reached: a draw.")
        moves.append(row)
        lines: list[Row] = [{"text": ""}, {"text": row["text"]}, *_diagram(position, move)]
        drawn += [{"move": count} | line for line in lines]
    tables = {
        "moves": titled(pd.DataFrame(moves), "globe_moves", number=number),
        "diagrams": _drawing(drawn, "globe_diagrams", number=number),
    }
    tables["moves"].attrs["lines"] = "text"
    about = {"game": number, "ending": ending.name.lower()}
    effort = {"games": 1, "turns": played.length, "seconds": seconds}
    return Result({"version": __version__} | match.meta | about | effort, tables, [match.caveat])


def _dealt(match: Match) -> Game:
    game = match.new_game(Setup.PRINTED)
    deal(game)
    return game


def _describe(position: Position, move: int) -> Row:
    origin, target = origin_of(move), target_of(move)
    piece, captured = position.piece_at[origin], position.piece_at[target]
    return {
        "side": Side(position.mover).name.lower(),
        "piece": PieceKind(position.kind_of[piece]).name.lower(),
        "from": point_name(position.grid, origin),
        "to": point_name(position.grid, target),
        "captures": None
        if captured == EMPTY
        else PieceKind(position.kind_of[captured]).name.lower(),
    }


def _sentence(row: Row) -> str:
    mover = f"{row['side'].title()}'s {row['piece'].title()} on {row['from']}"
    deed = f"takes the {row['captures'].title()} on" if row["captures"] else "moves to"
    return f"{row['move']}. {mover} {deed} {row['to']}.{' Check.' * row['check']}"


def _diagram(position: Position, move: int | None = None) -> list[Row]:
    """A row for each circle: as cells for a spreadsheet, and as a line for a terminal."""
    grid = position.grid

    def cell(point: int) -> str:
        piece = position.piece_at[point]
        if piece == EMPTY:
            return "*" if move is not None and point == origin_of(move) else "."
        letter = PieceKind(position.kind_of[piece]).name[0]
        letter = letter if piece < ARMY else letter.lower()
        return f"({letter})" if move is not None and point == target_of(move) else letter

    def row(label: str, cells: list[str]) -> Row:
        text = f"{label:>3} " + "".join(each.center(3) for each in cells)
        named = dict(zip(MERIDIAN_NAMES, cells, strict=True))
        return {"circle": label} | named | {"text": text.rstrip()}

    def pole(point: int) -> Row:
        beside = [""] * (MERIDIANS // 2)
        return row(point_name(grid, point), [*beside, cell(point), *beside])

    circles = [
        row(str(circle), [cell(point_at(circle, meridian)) for meridian in range(MERIDIANS)])
        for circle in range(1, grid.circles + 1)
    ]
    return [row("", list(MERIDIAN_NAMES)), pole(0), *circles, pole(grid.points - 1)]


def _drawing(rows: list[Row], key: str, **values: Any) -> pd.DataFrame:
    frame = titled(pd.DataFrame(rows).fillna(""), key, legend=Message("remark.legend"), **values)
    frame.attrs["lines"] = "text"
    return frame
