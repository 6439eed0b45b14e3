"""The engine asks, a bot answers, and the engine checks the answer."""

from wcsim.engine.measuring.recording import tell
from wcsim.engine.state.choices import NO, NONE, YES
from wcsim.engine.state.events import Event
from wcsim.engine.state.game import MAX_ANSWERS, Game, Recall
from wcsim.engine.state.hidden import resample_hidden
from wcsim.engine.state.table import Question, Table
from wcsim.native.primitives import apart, call_address, each_bit, seldom

# `allow_each` lists the answers below this without a jump. The rulebook has no higher card.
LOW_CARDS = 11
# A word of 64 bits has room for the answers up to this.
LAST_WITH_BIT = 61


def option(table: Table, index: int) -> int:
    """Legal answer number `index`, from 0 to `table.question.count - 1`."""
    question = table.question
    return question.low + index if question.is_range else question.options[index]


def is_legal(table: Table, answer: int) -> bool:
    question = table.question
    if question.is_range:
        return question.low <= answer < question.low + question.count
    index = 0
    while index < question.count and question.options[index] != answer:
        index += 1
    return index < question.count


def bit_of(answer: int) -> int:
    """Its bit in `option_bits`, where NONE has the lowest. 0 if it has none."""
    return int((answer >= NONE) & (answer <= LAST_WITH_BIT)) << ((answer - NONE) & 63)


def has_option(table: Table, answer: int) -> bool:
    """`is_legal` without a search, but False in a range and above LAST_WITH_BIT."""
    return table.question.option_bits & bit_of(answer) != 0


def option_set(table: Table) -> int:
    """The options from 0 to LAST_WITH_BIT, as bits."""
    return table.question.option_bits >> 1


def pose(game: Game, topic: int, field: int, amount: int) -> Question:
    """Begin a question. `allow` its answers, then `ask`."""
    question = game.table.question
    question.topic, question.field, question.amount = topic, field, amount
    question.is_range = False
    question.count = question.option_bits = 0
    return question


def allow(question: Question, answer: int) -> None:
    allow_if(question, answer, True)


def allow_if(question: Question, answer: int, legal: bool) -> None:
    question.options[question.count] = answer
    question.count += legal
    question.option_bits |= bit_of(answer) * legal


def allow_each(question: Question, answers: int) -> None:
    """The answers are cards or steps, so at least 1, and given as bits."""
    for answer in range(1, LOW_CARDS):
        question.options[question.count] = answer
        question.count += (answers >> answer) & 1
    question.option_bits |= answers * bit_of(0)
    for beyond in each_bit(answers >> LOW_CARDS):
        allow(question, LOW_CARDS + beyond)


def allow_range(question: Question, low: int, high: int) -> None:
    question.is_range = True
    question.low = low
    question.count = high - low + 1


def ask(game: Game, seat: int) -> int:
    """A question with one legal answer is not put to the bot."""
    return option(game.table, 0) if game.table.question.count == 1 else ask_bot(game, seat)


@apart
def ask_bot(game: Game, seat: int) -> int:
    table, history = game.table, game.history
    if game.fault.happened:
        return option(table, 0)
    table.question.seat = seat
    if history.mode == Recall.REPLAYING:
        return replay_answer(game, seat)
    mind = game.minds[seat]
    answer = call_address(mind.address, table, mind)
    if not has_option(table, answer) and not is_legal(table, answer):
        note_fault(game, seat, answer)
        return option(table, 0)
    if history.mode == Recall.RECORDING:
        if history.count < MAX_ANSWERS:
            history.answers[history.count] = answer
        history.count += 1
    return answer


@seldom
def note_fault(game: Game, seat: int, answer: int) -> None:
    fault = game.fault
    fault.happened, fault.seat, fault.answer = True, seat, answer
    fault.topic, fault.round = game.table.question.topic, game.table.round
    tell(game, Event.FAULT, seat, NONE, fault.topic, answer)


@seldom
def replay_answer(game: Game, seat: int) -> int:
    """The last recorded answer is the one on trial: from there on, a rollout plays freely."""
    history = game.history
    history.replayed += 1
    if history.replayed == history.count:
        history.mode = Recall.OFF
        resample_hidden(game, seat, history.seed)
    return history.answers[history.replayed - 1]


def ask_yes_no(game: Game, seat: int, topic: int, field: int, amount: int) -> bool:
    allow_range(pose(game, topic, field, amount), NO, YES)
    return ask(game, seat) == YES


def ask_number(game: Game, seat: int, topic: int, field: int, low: int, high: int) -> int:
    allow_range(pose(game, topic, field, 0), low, high)
    return ask(game, seat)
