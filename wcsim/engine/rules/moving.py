"""The movement die and Leader cards."""

from wcsim.engine.asking import allow, allow_each, ask, ask_yes_no, pose
from wcsim.engine.measuring.recording import count_use, grant, tell
from wcsim.engine.rules.cards import discard
from wcsim.engine.state.choices import NONE, Deck, Mechanic, Topic
from wcsim.engine.state.dice import roll_move
from wcsim.engine.state.events import Event
from wcsim.engine.state.game import Game, Mind
from wcsim.engine.state.table import Table
from wcsim.native.primitives import seldom
from wcsim.scenario.model.words import WILD

SIX_AND_NINE = 1 << 6 | 1 << 9


def number_card_for(mind: Mind, steps: int) -> int:
    """The numbered Leader card in hand that moves this far, or NONE. A 6 or 9 plays as either."""
    if not has_number_for(mind, steps):
        return NONE
    return steps if mind.hand[Deck.LEADER][steps] > 0 else 15 - steps


def has_number_for(mind: Mind, steps: int) -> bool:
    return (number_moves(mind) >> steps) & 1 == 1


def number_moves(mind: Mind) -> int:
    held = mind.holds[Deck.LEADER]
    return held & ~(1 << WILD) | SIX_AND_NINE * (held & SIX_AND_NINE != 0)


def card_moves(table: Table, mind: Mind) -> int:
    """A bit for each number of steps that a Leader card in hand allows."""
    by_wild = ((2 << table.rules.move_die) - 2) * (mind.holds[Deck.LEADER] >> WILD)
    return number_moves(mind) | by_wild


def choose_leader_move(game: Game, seat: int) -> int:
    """How far the player moves by a Leader card, or NONE to roll."""
    table, mind = game.table, game.minds[seat]
    if table.players[seat].cards[Deck.LEADER] == 0 or not grant(game, seat, Mechanic.LEADER_CARDS):
        return NONE
    question = pose(game, Topic.LEADER_CARD, table.players[seat].position, 0)
    allow(question, NONE)
    allow_each(question, card_moves(table, mind))
    return ask(game, seat)


def play_leader_card(game: Game, seat: int, steps: int) -> int:
    mind = game.minds[seat]
    card = number_card_for(mind, steps)
    wild_fits = mind.hand[Deck.LEADER][WILD] > 0 and steps <= game.table.rules.move_die
    if card == NONE or (wild_fits and ask_yes_no(game, seat, Topic.USE_WILD, NONE, steps)):
        card = WILD
    discard(game, seat, Deck.LEADER, card)
    count_use(game, seat, Mechanic.LEADER_CARDS)
    return card


def position_after(table: Table, position: int, steps: int) -> int:
    """Without a division, or a jump that depends on the dice."""
    position += steps
    position = position - table.size if position >= table.size else position
    return position if position < table.size else far_position(table, position)


@seldom
def far_position(table: Table, position: int) -> int:
    return position % table.size


def move(game: Game, seat: int) -> int:
    """Move the Leader, and return how far."""
    table, player = game.table, game.table.players[seat]
    steps, card = choose_leader_move(game, seat), NONE
    if steps == NONE:
        steps = game.agenda.rolled = roll_move(table, game.move_dice[seat])
    else:
        card, game.agenda.rolled = play_leader_card(game, seat, steps), 0
    position = player.position = position_after(table, player.position, steps)
    tell(game, Event.ROLL if card == NONE else Event.LEADER_CARD, seat, position, steps, card)
    return steps
