"""The `learned` bot. An answer's leaning is its worth by the heuristic, plus a correction."""

from wcsim.bots.heuristic.answers import heuristic_bot
from wcsim.bots.heuristic.outlook import NEVER, assess
from wcsim.bots.heuristic.winning import NO_WIN, winning_answer
from wcsim.bots.learning.bids import kind_of_bid, list_bids
from wcsim.bots.learning.chances import falling_odds
from wcsim.bots.learning.deals import list_deals, looks_at_deals
from wcsim.bots.learning.inputs import describe_field, describe_player
from wcsim.bots.learning.listing import begin_list, keep_best, list_answers, list_leader_moves
from wcsim.bots.learning.network import (
    ANSWER_KINDS,
    LEARNED_TOPICS,
    MARGINS,
    NOTED_ANSWERS,
    NOTED_DECISIONS,
    AboutField,
    AdviceUnits,
    Decision,
    Learner,
    Weighed,
)
from wcsim.engine.rules.moving import has_number_for, position_after
from wcsim.engine.state.choices import NONE, Topic, topics
from wcsim.engine.state.dice import fraction
from wcsim.engine.state.table import Table
from wcsim.native.primitives import apart, copy_record, inlined
from wcsim.native.vectors import add_rows, add_vector, rectified_dot, standardise
from wcsim.scenario.model.words import Victory

ADVISER_OF = tuple(LEARNED_TOPICS.index(x) if x in LEARNED_TOPICS else NONE for x in Topic)
# The topics whose answers are fields, or steps that lead to one.
WHERE = topics(
    *(Topic.SELL_CORPZ, Topic.MORTGAGE, Topic.REACTIVATE, Topic.LOSE_CORPZ, Topic.LEADER_CARD),
    *(Topic.CRUISE, Topic.VACATION, Topic.AIRLIFT_TARGET, Topic.STRIKE_TARGET),
)
# Each field costs a pass through the network, so only the heuristic's best are weighed.
PLACES_WEIGHED = 4
GENERAL_CARDS = topics(Topic.BORDER_CARD, Topic.ATTACK_CARD, Topic.DEFENCE_CARD)
# However sure the heuristic is, the leaning against an answer starts below this, so that practice
# tries it. Half of it is reached at this part of the heuristic's `scale`.
STRONGEST_DISLIKE, HALF_DISLIKE = 6.0, 0.6


def learned_bot(table: Table, me: Learner) -> int:
    topic = table.question.topic
    if ADVISER_OF[topic] == NONE:
        return heuristic_bot(table, me)
    if table.rules.victory == Victory.BLOCK_PARTY and winning_answer(table, me) != NO_WIN:
        return heuristic_bot(table, me)
    return decide_deal(table, me) if topic == Topic.PREPARE else decide_other(table, me)


@apart
def decide_deal(table: Table, me: Learner) -> int:
    advised = heuristic_bot(table, me)
    if not looks_at_deals(table, me, advised):
        return advised
    assess(table, me)
    decision = begin_list(me.notes)
    list_deals(table, me, decision, advised)
    deal = best_listed(table, me, decision, Topic.PREPARE)
    me.deals |= 1 << deal
    return deal


@apart
def decide_other(table: Table, me: Learner) -> int:
    assess(table, me)
    topic, decision = table.question.topic, begin_list(me.notes)
    if topic == Topic.LEADER_CARD:
        list_leader_moves(table, me, decision)
    elif topic == Topic.BID:
        list_bids(table, me, decision)
    else:
        list_answers(table, me, decision)
    return best_listed(table, me, decision, topic)


@inlined
def best_listed(table: Table, me: Learner, decision: Decision, topic: int) -> int:
    if decision.count == 0:
        return heuristic_bot(table, me)
    if decision.count > 1:
        decide(table, me, decision, topic)
    return me.notes.answers[decision.chosen].answer


@inlined
def decide(table: Table, me: Learner, decision: Decision, topic: int) -> None:
    """Where the adviser has settled with the heuristic, `chosen` stays as it is."""
    notes = me.notes
    decision.adviser = adviser = ADVISER_OF[topic]
    kind = kind_of(table, me, topic, notes.answers[decision.chosen].answer)
    margin = min(int(dislike_of(me, notes.best_worth - notes.second_worth) * MARGINS), MARGINS - 1)
    if me.network.settled[adviser][kind][margin] > 0:
        return
    keep_best(notes, decision, PLACES_WEIGHED if (WHERE >> topic) & 1 else ANSWER_KINDS)
    advised = decision.chosen
    weigh_answers(table, me, decision)
    if me.practises & (notes.temperature > 0):
        draw_answer(me, decision)
    elif me.practises:
        notes.asked[adviser][kind][margin] += 1
        notes.overruled[adviser][kind][margin] += decision.chosen != advised


def kind_of(table: Table, me: Learner, topic: int, answer: int) -> int:
    """All fields are one kind, and so are all General cards. A wild Leader card is its own."""
    if topic == Topic.BID:
        return kind_of_bid(table, answer)
    if ((WHERE | GENERAL_CARDS) >> topic) & 1 == 0:
        return min(answer + 1, ANSWER_KINDS - 1)
    is_wild = topic == Topic.LEADER_CARD and not has_number_for(me, max(answer, 0))
    return (1 + is_wild) * (answer != NONE)


def dislike_of(me: Learner, behind: float) -> float:
    """From 0 to 1, for an answer that is worth so much less than the best."""
    return behind / (behind + HALF_DISLIKE * me.scale + 1)


@apart
def weigh_answers(table: Table, me: Learner, decision: Decision) -> None:
    """Afterwards `chosen` is the answer with the highest leaning."""
    question, notes, scales = table.question, me.notes, me.network.scales
    decision.seat, decision.turn = me.seat, notes.turn
    adviser = me.network.weights.advisers[decision.adviser]
    describe_player(table, me.seat, notes, decision.about_player)
    decision.field = NONE if (WHERE >> question.topic) & 1 else question.field
    if decision.field != NONE:
        describe_field(table, me, table.board[decision.field], decision.about_field)
    # All inputs come first: a processor waits if it reads as a vector what it has just written.
    if (WHERE >> question.topic) & 1:
        describe_places(table, me, decision)
    else:
        describe_answers(table, me, decision)
    highest = NEVER
    standardise(decision.about_player, scales.player_centres, scales.player_factors)
    copy_record(decision.units, adviser.bias)
    add_rows(decision.units, adviser.player, decision.about_player)
    add_field(me, decision.adviser, decision.field, decision.about_field, decision.units)
    for index in range(decision.first, decision.first + decision.count):
        weighed = notes.answers[index]
        copy_record(weighed.units, decision.units)
        add_field(me, decision.adviser, weighed.field, weighed.about_field, weighed.units)
        add_rows(weighed.units, adviser.answer, weighed.about_answer)
        weighed.leaning += rectified_dot(weighed.units, adviser.output[weighed.kind])
        decision.chosen += (index - decision.chosen) * (weighed.leaning > highest)
        highest = max(highest, weighed.leaning)


def add_field(
    me: Learner, adviser: int, field: int, inputs: AboutField, units: AdviceUnits
) -> None:
    if field != NONE:
        weights, scales = me.network.weights, me.network.scales
        standardise(inputs, scales.field_centres[adviser], scales.field_factors[adviser])
        add_rows(units, weights.advisers[adviser].field, inputs)
        add_vector(units, weights.fields[field].asked_about[adviser])


def describe_answers(table: Table, me: Learner, decision: Decision) -> None:
    topic = table.question.topic
    for index in range(decision.first, decision.first + decision.count):
        weighed, number = me.notes.answers[index], 0.0
        weighed.field, weighed.kind = NONE, kind_of(table, me, topic, weighed.answer)
        if (GENERAL_CARDS >> topic) & 1:
            number = min(2 * max(weighed.answer, 0) / table.rules.combat_die, 3.0)
        describe_worth(me, weighed, number)


def describe_places(table: Table, me: Learner, decision: Decision) -> None:
    question = table.question
    for index in range(decision.first, decision.first + decision.count):
        weighed, number = me.notes.answers[index], 0.0
        answer = weighed.field = weighed.answer
        weighed.kind = kind_of(table, me, question.topic, answer)
        if answer != NONE:
            if question.topic == Topic.LEADER_CARD:
                weighed.field = position_after(table, question.field, answer)
                number = 2 * answer / table.rules.move_die
            describe_field(table, me, table.board[weighed.field], weighed.about_field)
        describe_worth(me, weighed, number)


def describe_worth(me: Learner, weighed: Weighed, number: float) -> None:
    """`number` is that on the card, from 0 to about 2."""
    dislike = dislike_of(me, me.notes.best_worth - weighed.worth)
    weighed.leaning = -STRONGEST_DISLIKE * dislike
    inputs = weighed.about_answer
    inputs[0] = 3 * dislike
    inputs[1] = 3 * weighed.worth / (abs(weighed.worth) + me.scale + 1)
    inputs[2] = number
    inputs[3] = weighed.worth == me.notes.best_worth


@apart
def draw_answer(me: Learner, decision: Decision) -> None:
    """By lot, and noted for learning while there is room."""
    notes, total = me.notes, 0.0
    highest, end = notes.answers[decision.chosen].leaning, decision.first + decision.count
    for index in range(decision.first, end):
        weighed = notes.answers[index]
        weighed.chance = falling_odds((highest - weighed.leaning) / notes.temperature)
        total += weighed.chance
    left = fraction(me.stream)
    for index in range(decision.first, end):
        weighed = notes.answers[index]
        weighed.chance /= total
        if 0 <= left < weighed.chance:
            decision.chosen = index
        left -= weighed.chance
    if notes.decision_count + 1 < NOTED_DECISIONS and end + ANSWER_KINDS < NOTED_ANSWERS:
        notes.decision_count += 1
        notes.answer_count = end
