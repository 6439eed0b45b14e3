"""Positions as they are written on paper: "HN Rd3 hS" has Red's pieces in capitals."""

from wcsim.globe_chess.diagrams import move_name
from wcsim.globe_chess.grid import PieceKind, grid_of, point_name
from wcsim.globe_chess.match import Bot, Match, Setup
from wcsim.globe_chess.moves import list_legal_moves
from wcsim.globe_chess.play import UNIT
from wcsim.globe_chess.position import Side, add_piece, clear
from wcsim.native.unit import Mode

KINDS = {kind.name[0]: kind for kind in PieceKind}


def game_from(pieces, mover=Side.RED, depth=0, **rules):
    game = Match((Bot(depth), Bot(depth)), **rules).new_game(Setup.PRINTED)
    grid = grid_of(game.position.grid.circles)
    points = {point_name(grid, point): point for point in range(grid.points)}
    clear(game.position)
    game.position.mover = mover
    for word in pieces.split():
        add_piece(game.position, int(word[0].islower()), KINDS[word[0].upper()], points[word[1:]])
    return game


def legal_moves(game):
    list_legal_moves(game.position, game.legal)
    moves = game.legal.moves[: game.legal.count]
    return sorted(move_name(game.position.grid, move) for move in moves)


def targets(pieces, origin, **rules):
    """Sorted, with a target that is listed twice showing twice."""
    moves = (move.split("-") for move in legal_moves(game_from(pieces, **rules)))
    return [target for start, target in moves if start == origin]


def points(names):
    return sorted(names.split())


def play_out(game):
    play_on = UNIT.function("play_on", Mode.COMPILED)
    while not game.ending:
        play_on(game)
    return [move_name(game.position.grid, move) for move in game.history[: game.length]]
