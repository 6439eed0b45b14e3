"""No shipped bot's answer depends on what its player cannot see.

At real questions a bot answers twice: in the true game, and in one with other secrets.
"""

import ctypes
import random
from collections import Counter

import pytest

from tests.bots.playing import EVERY_RULE, match_of
from wcsim.bots.catalogue import SHIPPED
from wcsim.bots.lookahead import MAIN_TOPICS
from wcsim.engine.asking import option
from wcsim.engine.state.choices import Deck
from wcsim.engine.state.game import Game, Recall
from wcsim.engine.state.hidden import change_hand
from wcsim.native.primitives import PairFunction, call_address, copy_record
from wcsim.runner.runner import Runner
from wcsim.runner.simulator import Simulator


def pile_spots(pile):
    return {(pile.top + index) % len(pile.cards) for index in range(pile.count)}


def hand(game, seat, deck):
    return [card for card, count in enumerate(game.minds[seat].hand[deck]) for _ in range(count)]


def streams(game, viewer):
    others = [mind.stream for seat, mind in enumerate(game.minds) if seat != viewer]
    shared = [game.combat_dice, game.influence_dice, game.lots, game.shuffling]
    return [*game.move_dice, *game.border_dice, *shared, *others]


def redeal(games, viewer, deck, chance):
    """Mixes the pile with the other hands, as far as they are the same in all these games."""
    game = games[0]
    spots = sorted(set.intersection(*(pile_spots(each.piles[deck]) for each in games)))
    seats = [
        seat
        for seat in range(game.table.seats)
        if seat != viewer and hand(game, seat, deck) == hand(games[-1], seat, deck)
    ]
    hands = {seat: hand(game, seat, deck) for seat in seats}
    cards = [game.piles[deck].cards[spot] for spot in spots]
    cards += [card for held in hands.values() for card in held]
    chance.shuffle(cards)
    for each in games:
        dealt = iter(cards)
        for spot in spots:
            each.piles[deck].cards[spot] = next(dealt)
        for seat, held in hands.items():
            for card in held:
                change_hand(each.minds[seat], deck, card, -1)
            for _ in held:
                change_hand(each.minds[seat], deck, next(dealt), 1)


def change_secrets(games, viewer, chance):
    """Of the game, or of it and its snapshot. What this turn has shown is no secret any more."""
    game, start = games[0], games[-1]
    for deck in Deck:
        redeal(games, viewer, deck, chance)
    if list(game.news_order) == list(start.news_order) and start.news_top <= game.news_top:
        drawn = range(start.news_top, game.news_top)
        spots = [spot for spot in range(game.table.reference.news_count) if spot not in drawn]
        cards = chance.sample([game.news_order[spot] for spot in spots], len(spots))
        for each in games:
            for spot, card in zip(spots, cards, strict=True):
                each.news_order[spot] = card
    for now, before in zip(streams(game, viewer), streams(start, viewer), strict=True):
        if now.counter == before.counter:
            now.counter = before.counter = chance.getrandbits(60)
    game.batch.seed = start.batch.seed = chance.getrandbits(60)
    # Past the legal answers lie older ones, which may be another player's cards.
    question = game.table.question
    for index in range(0 if question.is_range else question.count, 40):
        question.options[index] = chance.randrange(12)


def examine(bots, questions, peek=None):
    """The topics asked, and at how many questions other secrets changed the bot's mind."""
    simulator = Simulator(Runner().teacher.taught(match_of(bots, *EVERY_RULE)))
    game, chance, topics, tells, errors = simulator.game, random.Random(1), Counter(), [], []
    games = [game, game.snapshot] if game.history.mode == Recall.RECORDING else [game]
    saved, real = [Game() for _ in games], simulator.room.lineup[0].address

    def answer():
        me = game.minds[game.table.question.seat]
        if peek is not None:
            return option(game.table, peek(game, me.seat) % game.table.question.count), 0
        # How much chance it drew tells how many rollouts it ran: a finer trace than the answer.
        return call_address(real, game.table, me), me.stream.counter

    def answer_twice(_table, _mind):
        try:
            for copy, each in zip(saved, games, strict=True):
                copy_record(copy, each)
            change_secrets(games, game.table.question.seat, chance)
            change_secrets([game], game.table.question.seat, chance)
            misled = answer()
            for copy, each in zip(saved, games, strict=True):
                copy_record(each, copy)
            true = answer()
            topics[game.table.question.topic] += 1
            tells.append(true != misled)
            return true[0]
        except Exception as error:  # ctypes would swallow it
            errors.append(error)
            return option(game.table, 0)

    callback = PairFunction(answer_twice)
    for chair in simulator.room.lineup:
        chair.address = ctypes.cast(callback, ctypes.c_void_p).value
    number = 0
    while len(tells) < questions:
        number += 1
        for _ in simulator.turns(number):
            assert not errors
            if len(tells) >= questions or game.table.round > 40:
                break
    return topics, sum(tells)


@pytest.mark.parametrize("bot", SHIPPED)
def test_no_shipped_bot_answers_by_hidden_information(bot):
    topics, tells = examine(bot, 1500)
    assert tells == 0
    assert len(topics) >= 20
    assert sum(count for topic, count in topics.items() if MAIN_TOPICS >> topic & 1) > 200


PEEKS = {
    "hand": lambda game, seat: sum(hand(game, (seat + 1) % 4, Deck.GENERAL)),
    "pile": lambda game, seat: game.piles[Deck.LEADER].cards[game.piles[Deck.LEADER].top],
    "news": lambda game, seat: game.news_order[0],
    "own_dice": lambda game, seat: game.move_dice[seat].counter,
    "combat_dice": lambda game, seat: game.combat_dice.counter,
}


@pytest.mark.parametrize("place", ["game", "snapshot"])
@pytest.mark.parametrize("secret", PEEKS)
def test_a_peeking_bot_is_caught(secret, place):
    def peek(game, seat):
        return PEEKS[secret](game.snapshot if place == "snapshot" else game, seat)

    assert examine("lookahead", 60, peek)[1] > 0
