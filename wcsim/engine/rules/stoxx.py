"""Stoxx: collecting, sets and the bank."""

from wcsim.engine.asking import allow_if, ask, pose
from wcsim.engine.measuring.ledger import book_stoxx
from wcsim.engine.measuring.recording import count_use, tell
from wcsim.engine.rules.bank import receive, recruit, spend
from wcsim.engine.rules.cards import draw_cards
from wcsim.engine.state.choices import NONE, Deck, Mechanic, Topic
from wcsim.engine.state.events import Event
from wcsim.engine.state.game import Game
from wcsim.engine.state.table import Field, PerStoxx, Player
from wcsim.engine.state.tally import Flow
from wcsim.scenario.model.words import STOXX_TYPES, Stoxx


def deck_of(stoxx: int) -> int:
    """Blue types give Leader cards, red types General cards."""
    return Deck.LEADER if stoxx >= Stoxx.TECH else Deck.GENERAL


def change_stoxx(player: Player, stoxx: int, count: int) -> None:
    before = player.stoxx[stoxx]
    player.stoxx[stoxx] = before + count
    player.stoxx_count += count
    player.stoxx_types += int(before + count > 0) - int(before > 0)
    most = max(player.most_of_a_type, before + count)
    if count < 0:
        most = 0
        for each in range(STOXX_TYPES):
            most = max(most, player.stoxx[each])
    player.most_of_a_type = most


def move_stoxx(game: Game, seat: int, stoxx: int, count: int) -> None:
    """From the bank to the player; a negative count goes back."""
    table = game.table
    table.bank_stoxx[stoxx] -= count
    table.bank_stoxx_count -= count
    change_stoxx(table.players[seat], stoxx, count)
    game.course.sold_out |= int(table.bank_stoxx[stoxx] == 0) << stoxx


def take_stoxx(game: Game, seat: int, stoxx: int, due: int) -> None:
    """What a slot or a News card gives, as far as the bank has it."""
    count = min(due, game.table.bank_stoxx[stoxx])
    game.tally.stoxx_due[stoxx] += due
    game.tally.stoxx_missed[stoxx] += due - count
    if count > 0:
        move_stoxx(game, seat, stoxx, count)
        tell(game, Event.GAIN_STOXX, seat, NONE, stoxx, count)
    if count < due:
        tell(game, Event.STOXX_SOLD_OUT, seat, NONE, stoxx, due - count)


def return_stoxx(game: Game, seat: int, stoxx: int, most: int) -> None:
    count = min(most, game.table.players[seat].stoxx[stoxx])
    if count > 0:
        move_stoxx(game, seat, stoxx, -count)
        tell(game, Event.RETURN_STOXX, seat, NONE, stoxx, count)


def collect_stoxx(game: Game, city: Field, first_slot: int) -> None:
    """The owner takes what the covered slots show, from this slot on."""
    book_stoxx(game, city, first_slot)
    for slot in range(first_slot, city.corpz):
        if city.stoxx[slot] != NONE:
            take_stoxx(game, city.owner, city.stoxx[slot], 1)


def choose_stoxx(game: Game, seat: int, topic: int, stock: PerStoxx, least: int) -> int:
    question = pose(game, topic, NONE, 0)
    for stoxx in range(STOXX_TYPES):
        allow_if(question, stoxx, stock[stoxx] >= least)
    return ask(game, seat)


def convert_mixed_set(game: Game, seat: int) -> None:
    for stoxx in range(STOXX_TYPES):
        move_stoxx(game, seat, stoxx, -1)
    gained = recruit(game, seat, game.table.market.mixed_set_corpz)
    tell(game, Event.MIXED_SET, seat, NONE, gained, 0)
    count_use(game, seat, Mechanic.STOXX_SETS)


def convert_set(game: Game, seat: int, topic: int, size: int, cards: int) -> None:
    stoxx = choose_stoxx(game, seat, topic, game.table.players[seat].stoxx, size)
    move_stoxx(game, seat, stoxx, -size)
    tell(game, Event.CONVERT_SET, seat, NONE, stoxx, size)
    draw_cards(game, seat, deck_of(stoxx), cards)
    count_use(game, seat, Mechanic.STOXX_SETS)


def buy_stoxx(game: Game, seat: int) -> None:
    stoxx = choose_stoxx(game, seat, Topic.BUY_STOXX, game.table.bank_stoxx, 1)
    spend(game, seat, game.table.market.bank_charges, Flow.STOXX)
    move_stoxx(game, seat, stoxx, 1)
    tell(game, Event.BUY_STOXX, seat, NONE, stoxx, game.table.market.bank_charges)


def sell_stoxx(game: Game, seat: int) -> None:
    stoxx = choose_stoxx(game, seat, Topic.SELL_STOXX, game.table.players[seat].stoxx, 1)
    move_stoxx(game, seat, stoxx, -1)
    receive(game, seat, game.table.market.bank_pays, Flow.STOXX)
    tell(game, Event.SELL_STOXX, seat, NONE, stoxx, game.table.market.bank_pays)
