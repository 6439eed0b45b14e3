"""Shuffling what the players cannot see."""

from wcsim.engine.state.choices import NOBODY
from wcsim.engine.state.dice import below, seed_streams
from wcsim.engine.state.game import Game, Mind, Pile
from wcsim.native.primitives import clear_record
from wcsim.scenario.model.limits import MAX_PILE


def take_top(pile: Pile) -> int:
    card = pile.cards[pile.top]
    pile.top = pile.top + 1 if pile.top + 1 < MAX_PILE else 0
    pile.count -= 1
    return card


def put_under(pile: Pile, card: int) -> None:
    end = pile.top + pile.count
    pile.cards[end if end < MAX_PILE else end - MAX_PILE] = card
    pile.count += 1


def change_hand(mind: Mind, deck: int, card: int, change: int) -> None:
    mind.hand[deck][card] += change
    mind.holds[deck] = mind.holds[deck] & ~(1 << card) | int(mind.hand[deck][card] > 0) << card


def shuffle_deck(game: Game, deck: int, viewer: int) -> None:
    """Make a shuffled pile of every card that is not in the viewer's hand."""
    reference, pile = game.table.reference, game.piles[deck]
    pile.top, pile.count = 0, 0
    for face in range(reference.face_count[deck]):
        card = reference.faces[deck][face]
        seen = 0 if viewer == NOBODY else game.minds[viewer].hand[deck][card]
        for _ in range(reference.box[deck][card] - seen):
            spot = below(game.shuffling, pile.count + 1)
            pile.cards[pile.count] = pile.cards[spot]
            pile.cards[spot] = card
            pile.count += 1


def shuffle_news(game: Game) -> None:
    game.news_top = 0
    for card in range(game.table.reference.news_count):
        spot = below(game.shuffling, card + 1)
        game.news_order[card] = game.news_order[spot]
        game.news_order[spot] = card


def resample_hidden(game: Game, viewer: int, key: int) -> None:
    """Deal anew all that the viewer cannot know: other hands, the piles and future dice."""
    seed_streams(game, key)
    shuffle_news(game)
    for deck in range(2):
        shuffle_deck(game, deck, viewer)
        for seat in range(game.table.seats):
            if seat != viewer:
                mind = game.minds[seat]
                clear_record(mind.hand[deck])
                mind.holds[deck] = 0
                for _ in range(game.table.players[seat].cards[deck]):
                    change_hand(mind, deck, take_top(game.piles[deck]), 1)
