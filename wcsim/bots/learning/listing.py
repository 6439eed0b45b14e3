"""The answers that the learner thinks about, each with its worth by the heuristic."""

from wcsim.bots.heuristic.answers import usual_worth
from wcsim.bots.heuristic.blocks import GAME_LOST
from wcsim.bots.heuristic.outlook import NEVER
from wcsim.bots.heuristic.travel import card_move_worth, leader_card_cost, roll_worth
from wcsim.bots.learning.network import Decision, Learner, Notes
from wcsim.engine.asking import option
from wcsim.engine.state.choices import NONE, Topic
from wcsim.engine.state.table import Table
from wcsim.native.primitives import apart, inlined

# Only an answer that gives the game away, or that makes no sense, is worth less.
HOPELESS = -GAME_LOST / 2


@inlined
def begin_list(notes: Notes) -> Decision:
    decision = notes.decisions[notes.decision_count]
    decision.first = decision.chosen = notes.answer_count
    decision.count, notes.best_worth, notes.second_worth = 0, NEVER, NEVER
    return decision


def list_answer(notes: Notes, decision: Decision, answer: int, worth: float) -> None:
    """`chosen` is the first of the best."""
    spot = decision.first + decision.count
    notes.answers[spot].answer, notes.answers[spot].worth = answer, worth
    decision.count += 1
    decision.chosen += (spot - decision.chosen) * (worth > notes.best_worth)
    notes.second_worth = max(notes.second_worth, min(notes.best_worth, worth))
    notes.best_worth = max(notes.best_worth, worth)


@apart
def list_answers(table: Table, me: Learner, decision: Decision) -> None:
    # A reward that is worth nothing is cards that cannot be drawn or played.
    notes, least = me.notes, 0.0 if table.question.topic == Topic.BONUS else HOPELESS
    for index in range(table.question.count):
        answer = option(table, index)
        worth = usual_worth(table, me, table.question.topic, answer)
        if worth > least:
            list_answer(notes, decision, answer, worth)


@apart
def list_leader_moves(table: Table, me: Learner, decision: Decision) -> None:
    """`list_answers`, with the cost of a card worked out once."""
    notes, question, card = me.notes, table.question, leader_card_cost(table, me)
    worth = roll_worth(table, me, question.field)
    if worth > HOPELESS:
        list_answer(notes, decision, NONE, worth)
    for index in range(1, question.count):
        worth = card_move_worth(table, me, question.options[index], card)
        if worth > HOPELESS:
            list_answer(notes, decision, question.options[index], worth)


def keep_best(notes: Notes, decision: Decision, room: int) -> None:
    """Each answer beyond the room takes the place of the weakest, if it is worth more."""
    end = decision.first + room
    for index in range(end, decision.first + decision.count):
        late, spot = notes.answers[index], weakest(notes, decision.first, end)
        if late.worth > notes.answers[spot].worth:
            notes.answers[spot].answer, notes.answers[spot].worth = late.answer, late.worth
            decision.chosen = spot if index == decision.chosen else decision.chosen
    decision.count = min(decision.count, room)


def weakest(notes: Notes, first: int, end: int) -> int:
    """To decline comes first, and is never dropped."""
    spot = first + (notes.answers[first].answer == NONE)
    least = notes.answers[spot].worth
    for index in range(spot + 1, end):
        worth = notes.answers[index].worth
        spot, least = index if worth < least else spot, min(least, worth)
    return spot
