"""Stoxx: collecting, sets and the bank."""

from wcsim.engine.asking import allow_if, ask, pose
from wcsim.engine.bank import receive, recruit, spend
from wcsim.engine.cards import draw_cards
from wcsim.engine.choices import NONE, Deck, Mechanic, Topic
from wcsim.engine.events import Event
from wcsim.engine.game import Game
from wcsim.engine.recording import count_use, tell
from wcsim.engine.table import Field, PerStoxx
from wcsim.engine.tally import Flow
from wcsim.scenario.words import STOXX_TYPES, Stoxx


def deck_of(stoxx: int) -> int:
    """Blue types give Leader cards, red types General cards."""
    return Deck.LEADER if stoxx >= Stoxx.TECH else Deck.GENERAL


def take_stoxx(game: Game, seat: int, stoxx: int) -> None:
    """One from the bank, if it has one."""
    table = game.table
    game.tally.stoxx_due[stoxx] += 1
    if table.bank_stoxx[stoxx] == 0:
        game.tally.stoxx_missed[stoxx] += 1
        tell(game, Event.STOXX_SOLD_OUT, seat, NONE, stoxx, 0)
        return
    table.bank_stoxx[stoxx] -= 1
    table.players[seat].stoxx[stoxx] += 1
    table.players[seat].stoxx_count += 1
    game.course.sold_out |= int(table.bank_stoxx[stoxx] == 0) << stoxx
    tell(game, Event.GAIN_STOXX, seat, NONE, stoxx, 0)


def return_stoxx(game: Game, seat: int, stoxx: int, most: int) -> None:
    player = game.table.players[seat]
    count = min(most, player.stoxx[stoxx])
    if count > 0:
        player.stoxx[stoxx] -= count
        player.stoxx_count -= count
        game.table.bank_stoxx[stoxx] += count
        tell(game, Event.RETURN_STOXX, seat, NONE, stoxx, count)


def collect_stoxx(game: Game, city: Field, first_slot: int) -> None:
    """The owner takes what the covered slots show, from this slot on."""
    for slot in range(first_slot, city.corpz):
        if city.stoxx[slot] != NONE:
            take_stoxx(game, city.owner, city.stoxx[slot])


def choose_stoxx(game: Game, seat: int, topic: int, stock: PerStoxx, least: int) -> int:
    question = pose(game, topic, NONE, 0)
    for stoxx in range(STOXX_TYPES):
        allow_if(question, stoxx, stock[stoxx] >= least)
    return ask(game, seat)


def convert_mixed_set(game: Game, seat: int) -> None:
    for stoxx in range(STOXX_TYPES):
        return_stoxx(game, seat, stoxx, 1)
    recruit(game, seat, game.table.market.mixed_set_corpz)
    count_use(game, seat, Mechanic.STOXX_SETS)


def convert_set(game: Game, seat: int, topic: int, size: int, cards: int) -> None:
    stoxx = choose_stoxx(game, seat, topic, game.table.players[seat].stoxx, size)
    return_stoxx(game, seat, stoxx, size)
    draw_cards(game, seat, deck_of(stoxx), cards)
    count_use(game, seat, Mechanic.STOXX_SETS)


def buy_stoxx(game: Game, seat: int) -> None:
    stoxx = choose_stoxx(game, seat, Topic.BUY_STOXX, game.table.bank_stoxx, 1)
    spend(game, seat, game.table.market.bank_charges, Flow.STOXX)
    take_stoxx(game, seat, stoxx)


def sell_stoxx(game: Game, seat: int) -> None:
    stoxx = choose_stoxx(game, seat, Topic.SELL_STOXX, game.table.players[seat].stoxx, 1)
    return_stoxx(game, seat, stoxx, 1)
    receive(game, seat, game.table.market.bank_pays, Flow.STOXX)
