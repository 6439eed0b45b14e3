"""Leader and General cards."""

from wcsim.engine.asking import allow, allow_each, ask, pose
from wcsim.engine.measuring.recording import count_use, grant, tell
from wcsim.engine.state.choices import NONE, Deck, Mechanic
from wcsim.engine.state.events import Event
from wcsim.engine.state.game import Game
from wcsim.engine.state.hidden import change_hand, put_under, take_top


def draw_cards(game: Game, seat: int, deck: int, count: int) -> None:
    """An empty pile gives nothing, and a full hand takes nothing."""
    for _ in range(count):
        if game.table.players[seat].cards[deck] >= game.table.hand_limit:
            tell(game, Event.HAND_FULL, seat, NONE, deck, game.table.hand_limit)
            return
        if game.piles[deck].count == 0:
            tell(game, Event.EMPTY_PILE, seat, NONE, deck, 0)
            return
        card = take_top(game.piles[deck])
        change_hand(game.minds[seat], deck, card, 1)
        game.table.players[seat].cards[deck] += 1
        tell(game, Event.DRAW_CARD, seat, NONE, deck, card)


def discard(game: Game, seat: int, deck: int, card: int) -> None:
    change_hand(game.minds[seat], deck, card, -1)
    game.table.players[seat].cards[deck] -= 1
    put_under(game.piles[deck], card)


def return_cards(game: Game, seat: int, deck: int, count: int) -> None:
    """Give up to `count` cards back to the bank, the lowest first."""
    reference = game.table.reference
    for face in range(reference.face_count[deck]):
        card = reference.faces[deck][face]
        while count > 0 and game.minds[seat].hand[deck][card] > 0:
            discard(game, seat, deck, card)
            tell(game, Event.RETURN_CARD, seat, NONE, deck, card)
            count -= 1


def offer_general_card(game: Game, seat: int, topic: int, field: int) -> int:
    """The General card that the player plays on the next die, or NONE."""
    if game.table.players[seat].cards[Deck.GENERAL] == 0:
        return NONE
    if not grant(game, seat, Mechanic.GENERAL_CARDS):
        return NONE
    question = pose(game, topic, field, 0)
    allow(question, NONE)
    allow_each(question, game.minds[seat].holds[Deck.GENERAL])
    card = ask(game, seat)
    if card != NONE:
        discard(game, seat, Deck.GENERAL, card)
        count_use(game, seat, Mechanic.GENERAL_CARDS)
        tell(game, Event.GENERAL_CARD, seat, field, card, 0)
    return card
