"""The boards that other tests and the benchmarks play on."""

from tests.boards import gentle_board, random_board
from wcsim.scenario.model.words import Kind


def cities(scenario):
    return [field for field in scenario.board if field.kind == Kind.CITY]


def test_a_full_gentle_city_charges_its_price():
    assert [city.fees[-1] for city in cities(gentle_board())] == [
        city.price for city in cities(gentle_board())
    ]
    assert not gentle_board().is_stand_in


def test_a_seed_gives_one_board():
    assert random_board(7) == random_board(7) != random_board(8)


def test_random_boards_are_valid_and_differ_widely():
    boards = [random_board(seed) for seed in range(100)]
    for measure, factor in (
        (lambda each: len(each.board), 2),
        (lambda each: len(each.regions), 3),
        (lambda each: each.start.cash, 10),
        (lambda each: cities(each)[0].price, 10),
        (lambda each: cities(each)[0].slots, 3),
        (lambda each: cities(each)[0].fees[-1] / cities(each)[0].price, 8),
    ):
        values = [measure(each) for each in boards]
        assert max(values) >= factor * min(values)
