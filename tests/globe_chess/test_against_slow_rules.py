import random

import pytest

from tests.globe_chess.paper import game_from, legal_moves
from tests.globe_chess.slow_rules import SlowRules
from wcsim.globe_chess.diagrams import move_name
from wcsim.globe_chess.match import Bot, Match, Setup
from wcsim.globe_chess.play import Ending
from wcsim.globe_chess.series import play_numbers
from wcsim.native.unit import Mode


@pytest.mark.parametrize("circles", [3, 4, 5, 8, 12])
def test_random_positions_have_the_same_moves(circles):
    chance, compared = random.Random(circles), 0
    while compared < 120:
        strict, red = chance.random() < 0.3, chance.random() < 0.5
        rules = SlowRules(circles, strict)
        pieces = ["H", "h", *chance.sample("RRRBBBBrrrrbbb", chance.randint(0, 14))]
        places = chance.sample(rules.points, len(pieces))
        board = dict(zip(places, pieces, strict=True))
        if not rules.in_check(board, not red):
            written = " ".join(piece + point for point, piece in board.items())
            game = game_from(written, int(not red), circles=circles, head_must_move=strict)
            assert legal_moves(game) == rules.legal_moves(board, red), written
            compared += 1


@pytest.mark.parametrize(("depth", "circles"), [(0, 4), (0, 9), (2, 6)])
def test_compiled_games_are_legal_and_end_as_they_say(depth, circles):
    rules, match = SlowRules(circles), Match((Bot(depth),) * 2, circles=circles, move_limit=80)
    for game in play_numbers(match, Setup.PRINTED, range(1, 7)):
        board, red = rules.start(), True
        for move in game.history[: game.length]:
            name = move_name(game.position.grid, move)
            assert name in rules.legal_moves(board, red)
            board, red = rules.after(board, name), not red
        if rules.legal_moves(board, red):
            assert game.ending >= Ending.BARE_HEADS
            assert len(board) == 2 if game.ending == Ending.BARE_HEADS else game.length == 80
        else:
            mate = Ending.BLUE_MATES if red else Ending.RED_MATES
            assert game.ending == (mate if rules.in_check(board, red) else Ending.STALEMATE)


def histories(match, setup, games):
    played = play_numbers(match, setup, range(1, games + 1))
    return [(game.ending, game.history[: game.length]) for game in played]


@pytest.mark.parametrize("setup", [Setup.PRINTED, Setup.BOTH])
def test_compiled_games_equal_interpreted_ones(setup):
    modes = (Mode.INTERPRETED, Mode.COMPILED)
    bots = (Bot(0), Bot(0)), (Bot(1), Bot(0))
    for lineup in bots:
        slow, fast = (histories(Match(lineup, move_limit=40, mode=x), setup, 1) for x in modes)
        assert slow == fast


@pytest.mark.parametrize("circles", [3, 12])
def test_no_index_leaves_its_array(circles):
    for bots, games in (((Bot(0), Bot(0)), 200), ((Bot(2), Bot(1)), 2)):
        checked, fast = (
            histories(Match(bots, circles=circles, move_limit=2000, mode=x), Setup.ARMIES, games)
            for x in (Mode.CHECKED, Mode.COMPILED)
        )
        assert checked == fast
