"""Five circles unless a test says otherwise: N, then circles 1 to 5 of meridians a to g, then S."""

from tests.globe_chess.paper import points, targets
from wcsim.globe_chess.position import Side


def test_a_head_steps_once_along_a_line_or_diagonally():
    assert targets("Hd3 hS", "d3") == points("c2 d2 e2 c3 e3 c4 d4 e4")


def test_a_runner_slides_along_its_meridian_and_its_circle():
    assert targets("HN Rd3 hS", "d3") == points("d1 d2 d4 d5 a3 b3 c3 e3 f3 g3")


def test_a_backer_slides_diagonally():
    assert targets("HN Bd3 hS", "d3") == points("c2 b1 e2 f1 c4 b5 e4 f5")


def test_a_runner_stops_before_a_friend_and_on_an_enemy():
    assert targets("HN Rd3 Bd2 Bb3 bd4 bf3 hS", "d3") == points("c3 e3 f3 d4")


def test_a_backer_stops_before_a_friend_and_on_an_enemy():
    assert targets("HN Bd3 Rc2 re4 hS", "d3") == points("e2 f1 c4 b5 e4")


def test_a_head_wraps_round():
    assert targets("Ha3 hS", "a3") == points("g2 a2 b2 g3 b3 g4 a4 b4")


def test_a_runner_goes_round_the_back_when_the_short_way_is_blocked():
    assert targets("HN Ra3 Bb3 hS", "a3") == points("a1 a2 a4 a5 g3 f3 e3 d3 c3")


def test_a_backer_wraps_round():
    assert targets("HN Bg2 hS", "g2") == points("f1 a1 f3 e4 d5 a3 b4 c5")


def test_two_diagonals_that_meet_behind_the_globe_are_one_move():
    assert targets("HN Ba1 hS", "a1", circles=8).count("a8") == 1
    assert "a8" in targets("HN Ba1 Rb2 hS", "a1", circles=8)
    assert "a8" not in targets("HN Ba1 Rb2 Rg2 hS", "a1", circles=8)


def test_no_piece_reaches_a_pole_from_beyond_the_polar_circle():
    for piece in ("Hb2", "Hf3 Rb2", "Hf3 Bb2"):
        assert "N" not in targets(f"{piece} hS", "b2")


def test_every_piece_may_go_from_the_polar_circle_to_the_pole():
    for piece in ("Hb1", "Hf3 Rb1", "Hf3 Bb1"):
        assert "N" in targets(f"{piece} hS", "b1")
    assert "S" in targets("HN rb5 hf3", "b5", mover=Side.BLUE)


def test_a_runner_does_not_cross_a_pole_or_reach_the_far_one():
    assert targets("Hf2 Rb1 Ba1 Bc1 hf4", "b1") == points("N b2 b3 b4 b5")


def test_a_head_on_a_polar_circle_has_six_moves():
    assert targets("Ha1 hS", "a1") == points("N g1 b1 g2 a2 b2")


def test_a_head_on_a_pole_steps_to_any_point_of_the_polar_circle():
    assert targets("HN hS", "N") == points("a1 b1 c1 d1 e1 f1 g1")


def test_a_runner_on_a_pole_slides_as_far_as_the_opposite_polar_circle():
    free = [f"{meridian}{circle}" for meridian in "bcdefg" for circle in range(1, 6)]
    assert targets("RN Ha3 hS", "N") == sorted(["a1", "a2", *free])


def test_a_backer_on_a_pole_returns_to_the_near_polar_circle():
    assert targets("BN Ha3 hS", "N") == points("a1 b1 c1 d1 e1 f1 g1")
    assert targets("HN bS ha3", "S", mover=Side.BLUE) == points("a5 b5 c5 d5 e5 f5 g5")


def test_a_backer_on_a_polar_circle_may_step_once_sideways():
    assert targets("HN Ba1 hS", "a1") == points("g1 b1 b2 c3 d4 e5 g2 f3 e4 d5")
    assert targets("HN Bd5 hg3", "d5") == points("S c5 e5 c4 b3 a2 g1 e4 f3 g2 a1")


def test_a_backer_captures_with_its_sideways_step():
    assert "b1" in targets("Hd3 Ba1 rb1 hS", "a1")
