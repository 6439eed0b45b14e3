import pytest

from tests.globe_chess.paper import game_from, legal_moves, play_out, points, targets
from wcsim.globe_chess.moves import in_check
from wcsim.globe_chess.play import Ending, judge
from wcsim.globe_chess.position import Side

START = "HN Ba1 Rb1 Bc1 Rd1 Be1 Rf1 Bg1 hS ra5 bb5 rc5 bd5 re5 bf5 rg5"


def ending(pieces, mover=Side.RED, length=0):
    game = game_from(pieces, mover)
    game.length = length
    legal_moves(game)
    judge(game)
    return game.ending


@pytest.mark.parametrize(
    ("pieces", "checked"),
    [
        ("HN rc1 hS", True),
        ("HN bc1 hS", True),
        ("HN rc2 hS", False),  # it would have to stop on the polar circle first
        ("HN rS hd3", False),
        ("Hc1 rS hf4", True),
        ("Hc1 bS hf4", False),
        ("Ha3 Bb3 rc3 hS", True),  # round the back
        ("Ha3 Bb3 Bg3 rc3 hS", False),
        ("Ha2 bf4 hS", True),
        ("Ha1 bb1 hS", True),
        ("Ha2 bb2 hS", False),
    ],
)
def test_check(pieces, checked):
    assert in_check(game_from(pieces).position, Side.RED) == checked


def test_a_head_may_not_move_into_attack():
    assert targets("Hd3 ra2 re5 hS", "d3") == points("c3 c4 d4")


def test_heads_keep_apart():
    assert targets("HN hd2", "N") == points("a1 b1 f1 g1")


def test_a_pinned_piece_stays_on_its_line():
    assert targets("Hd1 Rd2 rd4 hS", "d2") == points("d3 d4")


def test_check_is_answered_by_fleeing_blocking_or_capturing():
    flights = "d1-N d1-c1 d1-e1 d1-c2 d1-e2"
    position = "Hd1 Ra3 Bb2 rd4 hS"
    assert legal_moves(game_from(position)) == points(f"{flights} a3-d3 b2-d4")
    assert legal_moves(game_from(position, head_must_move=True)) == points(flights)


def test_mate_on_the_pole_needs_the_runner_to_be_covered():
    assert ending("Hd4 Rd5 hS", Side.BLUE) == Ending.RED_MATES
    assert ending("HN rd1 hd2") == Ending.BLUE_MATES
    assert legal_moves(game_from("Hd3 Rd5 hS", Side.BLUE)) == ["S-d5"]


def test_three_runners_mate_on_the_equator():
    assert ending("HN Ra2 Ra3 Ra4 hd3", Side.BLUE) == Ending.RED_MATES


def test_a_head_with_no_move_and_no_check_is_stalemate():
    # The Head on d2 covers c1, d1 and e1; the Runners cover a1, b1, f1 and g1.
    assert ending("HN hd2 ra3 rb3 rf3 rg3") == Ending.STALEMATE


def test_two_bare_heads_are_a_draw():
    assert ending("HN hS") == Ending.BARE_HEADS


def test_the_move_limit_is_a_draw_whoever_is_ahead():
    assert ending("HN Ra2 hS", length=199) == Ending.NONE
    assert ending("HN Ra2 hS", length=200) == Ending.LIMIT_RED_AHEAD
    assert ending("HN ba3 hS", length=200) == Ending.LIMIT_BLUE_AHEAD
    assert ending("HN Ra2 ba3 hS", length=200) == Ending.LIMIT_LEVEL


def test_mate_with_the_last_move_wins():
    assert ending("HN rd1 hd2", length=200) == Ending.BLUE_MATES


def test_red_has_44_first_moves():
    # Three Runners have 4 points each, and four Backers 8.
    assert len(legal_moves(game_from(START))) == 3 * 4 + 4 * 8


def test_red_mates_at_once_if_only_the_head_may_answer_check():
    # After d1 takes d5, its own pieces hem the Head in, and the Backer on a1 covers the Runner.
    taken = START.replace("Rd1", "Rd5").replace("bd5", "")
    assert legal_moves(game_from(taken, Side.BLUE)) == ["c5-d5", "e5-d5"]
    assert legal_moves(game_from(taken, Side.BLUE, head_must_move=True)) == []
    game = game_from(START, depth=1, head_must_move=True)
    assert (len(play_out(game)), game.ending) == (1, Ending.RED_MATES)
