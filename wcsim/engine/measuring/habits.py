"""Sits between the engine and each bot: counts its choices, or makes some in its place."""

from wcsim.engine.asking import allow, is_legal, option, pose
from wcsim.engine.measuring.lots import follow, rate
from wcsim.engine.state.choices import NONE, PLACE_ONE, Topic
from wcsim.engine.state.dice import below, happens
from wcsim.engine.state.game import Game, Mind
from wcsim.engine.state.probes import (
    FIRST_BORDER,
    FIRST_SITUATION,
    MOST_OPTIONS,
    WAR_BANDS,
    Choice,
    Group,
    Placing,
    Probe,
)
from wcsim.engine.state.table import LARGEST_FORCE, Table
from wcsim.native.primitives import call_address

_TOPICS = {
    Topic.BONUS: Choice.BONUS,
    Topic.WAR: Choice.WAR,
    Topic.PLACEMENT: Choice.PLACEMENT,
    Topic.CITY_ACTION: Choice.CITY_ACTION,
    Topic.PAY_CRISIS: Choice.CRISIS,
    Topic.PAY_NOBEL: Choice.NOBEL_PRIZE,
    Topic.BUY_ARMS: Choice.ARMS_DEALER,
    Topic.VACATION: Choice.VACATION,
}
CHOICE_OF = tuple(int(_TOPICS.get(topic, NONE)) for topic in Topic)
# Of the wars and placements. More would leave too little of the bots' own game.
BY_LOT = 0.2


def probed_bot(game: Game, mind: Mind) -> int:
    table, slot = game.table, game.slot[mind.seat]
    answer = call_address(game.probing.bots[slot], table, mind)
    choice = CHOICE_OF[table.question.topic]
    if choice == NONE or not is_legal(table, answer):
        return answer
    if game.probe == Probe.WATCH:
        count_choice(game, choice, answer)
    elif game.probe == Probe.DECISIONS:
        return decide_by_lot(game, mind, choice, answer)
    elif game.probe == Probe.HABIT and slot == 0 and choice == game.probing.choice:
        return keep_habit(game, mind, choice, answer)
    return answer


def option_of(choice: int, answer: int) -> int:
    """The answer itself, but all rolls are one option, and so are all jumps."""
    if choice == Choice.PLACEMENT:
        return Placing.NONE if answer == NONE else int(answer != PLACE_ONE)
    return int(answer != NONE) if choice == Choice.VACATION else answer


def situation_of(table: Table, choice: int) -> int:
    """NONE unless it is a war, or a placement with all the dice."""
    question = table.question
    if choice == Choice.WAR:
        force = min(table.players[question.seat].army, LARGEST_FORCE)
        garrison = table.board[question.field].corpz
        chance = table.reference.capture[table.rules.attacks][force][garrison]
        return min(int(chance * WAR_BANDS), WAR_BANDS - 1)
    if choice == Choice.PLACEMENT and is_legal(table, table.rules.border_dice):
        return FIRST_BORDER + table.board[question.field].border
    return NONE


def count_choice(game: Game, choice: int, answer: int) -> None:
    table, tally, offered = game.table, game.tally.probes, 0
    for index in range(table.question.count):
        offered |= 1 << option_of(choice, option(table, index))
    for each in range(MOST_OPTIONS):
        tally.options[choice][each].open += (offered >> each) & 1
    tally.options[choice][option_of(choice, answer)].taken += 1
    situation = situation_of(table, choice)
    if situation != NONE:
        tally.situations[situation].open += 1
        tally.situations[situation].taken += option_of(choice, answer) == 1


def answer_for(game: Game, mind: Mind, choice: int, wanted: int, answer: int) -> int:
    """The bot's own, if it is the option wanted or that is not open. A roll has all the dice."""
    table = game.table
    if option_of(choice, answer) == wanted:
        return answer
    if choice == Choice.VACATION and wanted == 1:
        return jump_for(game, mind)
    for index in range(table.question.count):
        if option_of(choice, option(table, index)) == wanted:
            answer = option(table, index)
    return answer


def jump_for(game: Game, mind: Mind) -> int:
    """The bot is asked again, and may not stay."""
    player = game.table.players[mind.seat]
    question = pose(game, Topic.VACATION, player.position, 0)
    for index in range(player.property_count):
        allow(question, player.properties[index])
    answer = call_address(game.probing.bots[game.slot[mind.seat]], game.table, mind)
    return option(game.table, 0) if answer == NONE else answer


def keep_habit(game: Game, mind: Mind, choice: int, answer: int) -> int:
    probing, wanted = game.probing, game.probing.option
    if probing.otherwise != NONE:
        situation = situation_of(game.table, choice)
        if situation == NONE:
            return answer
        wanted = wanted if probing.first <= situation <= probing.last else probing.otherwise
    return answer_for(game, mind, choice, wanted, answer)


def decide_by_lot(game: Game, mind: Mind, choice: int, answer: int) -> int:
    """One lot in a turn at most, since the model scores it at the turn's end."""
    probing, situation = game.probing, situation_of(game.table, choice)
    if situation == NONE or probing.subject != NONE or not happens(probing.stream, BY_LOT):
        return answer
    rate(game, probing.before, True)
    probing.subject, probing.seat = FIRST_SITUATION + situation, mind.seat
    probing.arm = below(probing.stream, 2)
    return answer_for(game, mind, choice, probing.arm, answer)


def score_decision(game: Game) -> None:
    """After a turn."""
    probing = game.probing
    if probing.subject != NONE:
        rate(game, probing.after, False)
        game.tally.probes.lots[probing.subject].arms[probing.arm].lots += 1
        follow(game, probing.subject, probing.arm, Group.DRAWER, 1 << probing.seat)
        probing.subject = NONE
