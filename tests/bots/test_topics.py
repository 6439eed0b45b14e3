"""A new question cannot be answered by accident."""

import pytest

from tests.playing import match
from wcsim.engine.state.choices import Topic
from wcsim.native.primitives import FAILED, call_address
from wcsim.native.unit import Mode
from wcsim.runner.simulator import Simulator


def answer(topic, *, is_range, mode):
    """`balanced` is offered the answers 1 and 2, or yes and no, about the city on field 1."""
    simulator = Simulator(match().but(mode=mode))
    game = next(simulator.turns(1))
    table = game.table
    table.board[1].owner, table.board[1].active, table.board[1].corpz = 1, True, 1
    table.war.attacks_left, table.war.source, table.border_roll.dice = 1, -1, 1
    question = table.question
    question.topic, question.field, question.is_range, question.count = topic, 1, is_range, 2
    question.options[:2] = 1, 2
    return call_address(game.minds[0].address, table, game.minds[0])


@pytest.mark.parametrize("mode", [Mode.COMPILED, Mode.INTERPRETED])
@pytest.mark.parametrize("is_range", [True, False], ids=["yes or no", "list"])
def test_an_unknown_question_gets_no_answer(is_range, mode):
    assert answer(len(Topic), is_range=is_range, mode=mode) == FAILED


@pytest.mark.parametrize("topic", list(Topic), ids=lambda topic: topic.name)
def test_every_known_question_gets_one(topic):
    assert answer(topic, is_range=False, mode=Mode.COMPILED) != FAILED
