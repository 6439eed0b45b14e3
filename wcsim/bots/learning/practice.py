"""Plays turns, and adds up in which direction the weights should move.

The win-chance model learns by TD(lambda): each position's chances move towards a blend of the
later ones. An adviser learns by policy gradient: an answer gains where that blend turned out
higher than the player's chance at the turn's start.
"""

from typing import Annotated

from wcsim.bots.learning.adam import climb  # noqa: F401 (Python calls it from here)
from wcsim.bots.learning.chances import rate_position
from wcsim.bots.learning.network import (
    NOTED_ANSWERS,
    NOTED_DECISIONS,
    AboutField,
    AdviceUnits,
    Chances,
    Decision,
    Network,
    Notes,
    Position,
    Scored,
    ScoreUnits,
    Weights,
)
from wcsim.engine.state.choices import NONE
from wcsim.engine.state.game import Room
from wcsim.engine.state.tally import WHOLE_WIN
from wcsim.native.primitives import call_address, clear_record, copy_record
from wcsim.native.records import REF, Big, record
from wcsim.native.vectors import add_to_rows, add_vector, undo_rectified_dot
from wcsim.scenario.model.limits import MAX_PLAYERS

# The notes of so many turns stay in the processor's cache.
NOTED_TURNS = 96
# One position in so many teaches the win-chance model, since neighbours teach much the same.
SCORED_EVERY = 3
# An answer that was at least so likely teaches little. One in so many stands for the others.
ROUTINE, ROUTINE_EVERY = 0.9, 4


@record
class Practice:
    positions: Annotated[list[Position], NOTED_TURNS + 1]
    score_slopes: ScoreUnits
    answer_slopes: AdviceUnits
    slopes: AdviceUnits
    room: Annotated[Room, REF]
    network: Annotated[Network, REF]
    notes: Annotated[Notes, REF]
    gradient: Annotated[Weights, REF]
    start_game: Big  # the engine's C functions
    next_turn: Big
    turns: int  # to play in one call; a game goes on in the next
    # The lambdas: how much of the blend comes from beyond the next turn.
    chance_memory: float
    advice_memory: float
    # A pull towards even chances. Without it, an early mistake is never tried again and stays.
    curiosity: float
    routine_answers: Big
    surprises: Annotated[list[list[float]], NOTED_TURNS, MAX_PLAYERS]
    blend: Chances
    advice_blend: Chances


def practise(practice: Practice) -> None:
    game, left = practice.room.game, practice.turns
    while left > 0 and not game.fault.happened:
        if game.over:
            game.batch.first += 1
            call_address(practice.start_game, practice.room, practice.room)
        play_stretch(practice, min(left, NOTED_TURNS))
        left -= practice.notes.turn
        learn_chances(practice)
        for index in range(practice.notes.decision_count):
            decision = practice.notes.decisions[index]
            is_routine = practice.notes.answers[decision.chosen].chance >= ROUTINE
            practice.routine_answers += is_routine
            if (not is_routine) | (practice.routine_answers % ROUTINE_EVERY == 0):
                learn_decision(practice, decision, ROUTINE_EVERY if is_routine else 1)


def play_stretch(practice: Practice, most: int) -> None:
    """Ends with the chances of the last position, or with the result, in `blend`."""
    game, notes = practice.room.game, practice.notes
    notes.turn = notes.decision_count = notes.answer_count = 0
    while notes.turn < most and not game.over and not game.fault.happened and has_room(notes):
        rate_position(game.table, practice.network, notes, practice.positions[notes.turn])
        call_address(practice.next_turn, practice.room, practice.room)
        notes.turn += 1
    last = practice.positions[notes.turn]
    if game.over:
        for seat in range(game.table.seats):
            last.chances[seat] = game.outcome.win_share[seat] / WHOLE_WIN
    else:
        rate_position(game.table, practice.network, notes, last)
    copy_record(practice.blend, last.chances)
    copy_record(practice.advice_blend, last.chances)


def has_room(notes: Notes) -> bool:
    return notes.decision_count < NOTED_DECISIONS - 64 and notes.answer_count < NOTED_ANSWERS - 512


def learn_chances(practice: Practice) -> None:
    blend, advice_blend = practice.blend, practice.advice_blend
    for turn in range(practice.notes.turn - 1, -1, -1):
        position = practice.positions[turn]
        teaches = (turn + practice.room.game.batch.first) % SCORED_EVERY == 0
        for seat in range(practice.room.game.table.seats):
            chance = position.chances[seat]
            error, surprise = blend[seat] - chance, advice_blend[seat] - chance
            if teaches & position.players[seat].alive:
                learn_score(practice, position.players[seat], error)
            practice.surprises[turn][seat] = surprise
            blend[seat] = chance + practice.chance_memory * error
            advice_blend[seat] = chance + practice.advice_memory * surprise


def learn_score(practice: Practice, scored: Scored, error: float) -> None:
    gradient, slopes = practice.gradient, practice.score_slopes
    output = practice.network.weights.scorer.output
    undo_rectified_dot(slopes, gradient.scorer.output, scored.units, output, error)
    add_vector(gradient.scorer.bias, slopes)
    add_to_rows(gradient.scorer.player, scored.inputs, slopes)
    add_vector(gradient.fields[scored.position].standing_on, slopes)
    for index in range(scored.property_count):
        add_vector(gradient.fields[scored.properties[index]].owning[scored.sizes[index]], slopes)


def learn_decision(practice: Practice, decision: Decision, weight: int) -> None:
    adviser = practice.network.weights.advisers[decision.adviser]
    gradient, slopes = practice.gradient.advisers[decision.adviser], practice.answer_slopes
    surprise = weight * practice.surprises[decision.turn][decision.seat]
    pull, even = practice.curiosity * abs(surprise), 1 / decision.count
    clear_record(practice.slopes)
    for index in range(decision.first, decision.first + decision.count):
        weighed = practice.notes.answers[index]
        error = surprise * ((index == decision.chosen) - weighed.chance)
        error += pull * (even - weighed.chance)
        output = adviser.output[weighed.kind]
        undo_rectified_dot(slopes, gradient.output[weighed.kind], weighed.units, output, error)
        add_to_rows(gradient.answer, weighed.about_answer, slopes)
        learn_field(practice, decision.adviser, weighed.field, weighed.about_field, slopes)
        add_vector(practice.slopes, slopes)
    add_vector(gradient.bias, practice.slopes)
    add_to_rows(gradient.player, decision.about_player, practice.slopes)
    learn_field(practice, decision.adviser, decision.field, decision.about_field, practice.slopes)


def learn_field(
    practice: Practice, adviser: int, field: int, inputs: AboutField, slopes: AdviceUnits
) -> None:
    if field != NONE:
        add_to_rows(practice.gradient.advisers[adviser].field, inputs, slopes)
        add_vector(practice.gradient.fields[field].asked_about[adviser], slopes)
