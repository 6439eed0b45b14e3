"""Moves the weights along their gradient, by Adam (Kingma and Ba, 2015).

Many inputs about a player rise and fall together. Their weights move as if the inputs had been
made less alike first, which teaches more in a step.
"""

from typing import Annotated, Any

from wcsim.bots.learning.network import ADVISERS, PLAYER_INPUTS, Adviser, Scorer, Weights
from wcsim.native.primitives import apart, clear_record, copy_record
from wcsim.native.records import REF, Single, record, size_of
from wcsim.native.vectors import add_rows, add_vector, vectorised

MOMENTUM, MEMORY = 0.9, 0.99
# Keeps a weight that has hardly any gradient from taking full steps.
FLOOR = 1e-3
# Each has a gradient of its own. They are added in a fixed order, so the threads change nothing.
TABLES = 4

ROW = 16
ROWS = size_of(Weights) // (4 * ROW)
Mixing = Annotated[list[list[Single]], PLAYER_INPUTS, PLAYER_INPUTS]


@record
class Rows:
    """`Weights`, seen as rows of numbers."""

    rows: Annotated[list[list[Single]], ROWS, ROW]


@record
class Gradient:
    of: Annotated[Rows, REF]


@record
class Adam:
    step: Weights
    mean: Rows
    square: Rows
    whitening: Mixing
    transposed: Mixing
    spare_scorer: Scorer
    spare_adviser: Adviser
    step_as: Annotated[Rows, REF]
    weights: Annotated[Rows, REF]
    gradients: Annotated[list[Gradient], TABLES]
    row_count: int  # the others are of fields that the board lacks
    rates: Annotated[list[float], 2]  # of the win-chance model, and of the advisers
    advises: Annotated[list[bool], ROWS]


def climb(adam: Adam) -> None:
    """Also clears the gradients."""
    steps = adam.step_as.rows
    for row in range(adam.row_count):
        for table in range(TABLES):
            add_vector(steps[row], adam.gradients[table].of.rows[row])
            clear_record(adam.gradients[table].of.rows[row])
    mix_inputs(adam, adam.whitening)
    for row in range(adam.row_count):
        rate = adam.rates[int(adam.advises[row])]
        make_step(steps[row], adam.mean.rows[row], adam.square.rows[row], rate)
    mix_inputs(adam, adam.transposed)
    for row in range(adam.row_count):
        add_vector(adam.weights.rows[row], steps[row])
        clear_record(steps[row])


@apart
def mix_inputs(adam: Adam, mixing: Mixing) -> None:
    """Multiplies the step's matrices for the inputs about a player by this one."""
    scorer = adam.step.scorer
    copy_record(adam.spare_scorer, scorer)
    clear_record(scorer.player)
    for row in range(PLAYER_INPUTS):
        add_rows(scorer.player[row], adam.spare_scorer.player, mixing[row])
    for index in range(ADVISERS):
        adviser = adam.step.advisers[index]
        copy_record(adam.spare_adviser, adviser)
        clear_record(adviser.player)
        for row in range(PLAYER_INPUTS):
            add_rows(adviser.player[row], adam.spare_adviser.player, mixing[row])


@vectorised
def make_step(gradient: Any, mean: Any, square: Any, rate: float) -> None:
    """The step takes the gradient's place."""
    mean[:] = mean + (gradient - mean) * (1 - MOMENTUM)
    square[:] = square + (gradient * gradient - square) * (1 - MEMORY)
    gradient[:] = mean * rate / (square**0.5 + FLOOR)
