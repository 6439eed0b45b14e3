import random
from collections import Counter

import pytest
from scipy.stats import chisquare

import wcsim
from tests.globe_chess.paper import game_from, legal_moves, play_out
from tests.globe_chess.slow_rules import SlowRules
from wcsim.globe_chess.evaluation import evaluate
from wcsim.globe_chess.match import Bot, Match, Setup
from wcsim.globe_chess.memory import Memory
from wcsim.globe_chess.moves import Choices, in_check, list_legal_moves
from wcsim.globe_chess.play import Ending, deal
from wcsim.globe_chess.position import EMPTY, Side, make_move, take_back, target_of
from wcsim.globe_chess.search import MATE
from wcsim.globe_chess.series import play_numbers


def first_moves(pieces, games, depth, mover=Side.RED):
    found = Counter()
    for number in range(games):
        game = game_from(pieces, mover, depth, move_limit=1)
        game.counter = 1000 * number
        found.update(play_out(game))
    return found


def test_the_random_bot_picks_evenly():
    match = Match((Bot(0), Bot(0)), move_limit=1)
    found = Counter(game.history[0] for game in play_numbers(match, Setup.PRINTED, range(4400)))
    assert len(found) == 44
    assert chisquare(list(found.values())).pvalue > 0.01


def test_search_picks_evenly_among_equally_good_moves():
    # A Runner mates on c5 or e5, where the Head covers it.
    found = first_moves("Hd4 Rc1 Rd2 Re1 Ra3 hS", 300, depth=2)
    assert set(found) == {"c1-c5", "e1-e5"}
    assert chisquare(list(found.values())).pvalue > 0.01


def test_search_takes_a_free_piece_but_not_a_covered_backer():
    assert set(first_moves("HN Rb2 bb4 hS", 10, depth=1)) == {"b2-b4"}
    assert "b2-b4" not in first_moves("HN Rb2 bb4 hb5", 50, depth=1)


def test_search_mates_with_two_runners_against_a_bare_head():
    for number in range(10):
        game = game_from("HN Ra1 Rb1 hd3", depth=3)
        game.counter = 1000 * number
        play_out(game)
        assert game.ending == Ending.RED_MATES


def minimax(position, depth, level=0):
    """Every line in full: no pruning, no ordering and no memory."""
    legal, checked = Choices(), in_check(position, position.mover)
    list_legal_moves(position, legal)
    moves, values = legal.moves[: legal.count], []
    if level >= depth and not checked:
        moves = [move for move in moves if position.piece_at[target_of(move)] != EMPTY]
        values.append(evaluate(position, 1500))
    for move in moves:
        captured = make_move(position, move)
        values.append(-minimax(position, depth, level + 1))
        take_back(position, move, captured)
    return max(values, default=level - MATE if checked else 0)


@pytest.mark.parametrize(
    ("depth", "army", "count"), [(1, "HhRBrb", 20), (2, "HhRrb", 12), (3, "HhRb", 4)]
)
def test_search_finds_the_value_of_plain_minimax(depth, army, count):
    chance, rules = random.Random(depth), SlowRules(4)
    while count:
        board = dict(zip(chance.sample(rules.points, len(army)), army, strict=True))
        written = " ".join(piece + point for point, piece in board.items())
        game = game_from(written, depth=depth, circles=4, move_limit=1)
        if not rules.in_check(board, red=False) and len(legal_moves(game)) > 1:
            expected = minimax(game.position, depth)
            play_out(game)
            assert game.search.frames[0].alpha == expected, written
            count -= 1


def test_the_memory_of_earlier_games_changes_no_move():
    def last_game(numbers, memory):
        for number in numbers:
            game = Match((Bot(3), Bot(2))).new_game(Setup.FIRST_MOVE)
            game.search.memory, game.number = memory, number
            deal(game)
            moves = play_out(game)
        return moves

    for number in range(7, 10):
        assert last_game([number], Memory()) == last_game(range(1, number + 1), Memory())


def test_search_beats_random_with_either_army_and_either_start():
    swaps = wcsim.globe(games=20, bots="random,search", depth=2, checks=False)["swaps"]
    assert swaps["red"].max() == 0
    assert swaps["blue"].min() >= 0.9


def test_mirrored_setups_give_mirrored_results():
    match = Match((Bot(1), Bot(1)), circles=3, move_limit=30)

    def endings(setup):
        return Counter(game.ending for game in play_numbers(match, setup, range(1, 401)))

    one, other = endings(Setup.FIRST_MOVE), endings(Setup.ARMIES)
    for wins, mirrored in (
        (Ending.RED_MATES, Ending.BLUE_MATES),
        (Ending.BLUE_MATES, Ending.RED_MATES),
    ):
        assert chisquare([one[wins] + 1, other[mirrored] + 1]).pvalue > 0.01


def test_the_evaluation_is_the_same_for_both_colours():
    red = evaluate(game_from("Hc2 Ra1 Rb3 Bf4 he4 bg5").position, 1500)
    blue = evaluate(game_from("hc4 ra5 rb3 bf2 He2 Bg1", Side.BLUE).position, 1500)
    # Two Runners ahead; the prey is one circle off the equator, and two steps from the hunter.
    assert red == blue == 2 * 1500 + 4 * 2 + 3 * (6 - 2)
