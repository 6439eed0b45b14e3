"""Laying out a given position in place of the deal, by the functions that play a game."""

from wcsim.engine.rules.bank import receive
from wcsim.engine.rules.cards import draw_cards
from wcsim.engine.rules.debt import eliminate
from wcsim.engine.rules.extras import foresee_end
from wcsim.engine.rules.fees import MOMENTS, change_fees, raise_fees, update_fees
from wcsim.engine.rules.holdings import set_corpz, set_owner
from wcsim.engine.rules.stoxx import move_stoxx
from wcsim.engine.state.choices import NOBODY, NONE
from wcsim.engine.state.dice import below
from wcsim.engine.state.game import Game
from wcsim.engine.state.hidden import change_hand, shuffle_deck
from wcsim.engine.state.position import Position
from wcsim.engine.state.table import CARD_FACES, ON_TABLE, Table
from wcsim.engine.state.tally import Flow
from wcsim.native.primitives import seldom
from wcsim.scenario.model.words import STOXX_TYPES, Kind


@seldom
def lay_position(game: Game, given: Position) -> None:
    """On a cleared table. The mover's turn is about to begin, and for seat 0 the round too."""
    table = game.table
    for seat in range(given.alive, table.seats):
        eliminate(game, seat, NOBODY, 0)
    # The rules for going out were played when it happened.
    game.agenda.departures = table.seats - given.alive
    for seat in range(given.alive):
        lay_player(game, given, seat)
    for index in range(given.owned_count):
        owned = given.owned[index]
        set_owner(game, table.board[owned.position], owned.seat, owned.active)
        if owned.corpz > 0:
            set_corpz(table, table.board[owned.position], owned.corpz)
    draw_stoxx(game, given)
    for deck in range(2):
        lay_known_cards(game, given, deck)
        draw_unknown_cards(game, given, deck)
    set_clock(game, given)
    table.pot = given.pot
    if table.fees_vary:
        lay_fee_changes(table, given)


def lay_player(game: Game, given: Position, seat: int) -> None:
    player, seated = game.table.players[seat], given.seats[seat]
    receive(game, seat, seated.cash - player.cash, Flow.BONUS)
    player.army, player.turns_to_miss = seated.army, seated.turns_to_miss
    player.buying, player.has_loan = seated.buying, seated.has_loan
    player.just_cruised = seated.just_cruised
    player.group = below(game.lots, 2) if seated.group == NONE else seated.group
    player.position = draw_field(game) if seated.position == NONE else seated.position
    for stoxx in range(STOXX_TYPES):
        move_stoxx(game, seat, stoxx, seated.stoxx[stoxx])


def draw_field(game: Game) -> int:
    """Any but a Crisis, which sends its visitors on."""
    table = game.table
    position = below(game.lots, table.size)
    while table.board[position].kind == Kind.CRISIS and table.hq != NONE:
        position = below(game.lots, table.size)
    return position


def draw_stoxx(game: Game, given: Position) -> None:
    """Each token that the bank has left is as likely as any other."""
    table = game.table
    for seat in range(given.alive):
        for _ in range(given.seats[seat].unknown_stoxx):
            stoxx, token = 0, below(game.lots, table.bank_stoxx_count)
            while token >= table.bank_stoxx[stoxx]:
                token -= table.bank_stoxx[stoxx]
                stoxx += 1
            move_stoxx(game, seat, stoxx, 1)


def lay_known_cards(game: Game, given: Position, deck: int) -> None:
    """Seat 0 holds them all for a moment, so that the pile is shuffled without them."""
    for seat in range(given.alive):
        for card in range(CARD_FACES):
            change_hand(game.minds[0], deck, card, given.seats[seat].hand[deck][card])
    shuffle_deck(game, deck, 0)
    for seat in range(given.alive):
        for card in range(CARD_FACES):
            count = given.seats[seat].hand[deck][card]
            change_hand(game.minds[0], deck, card, -count)
            change_hand(game.minds[seat], deck, card, count)
            game.table.players[seat].cards[deck] += count


def draw_unknown_cards(game: Game, given: Position, deck: int) -> None:
    """Hands of a known size come first, so that the pile has enough for them."""
    for step in range(2 * given.alive):
        seat = step % given.alive
        count = given.seats[seat].unknown_cards[deck]
        if (count == NONE) == (step >= given.alive):
            if count == NONE:
                count = below(game.lots, given.most_cards[deck] + 1)
            draw_cards(game, seat, deck, count)


def set_clock(game: Game, given: Position) -> None:
    """The setup is over, and fees have risen in every round that has begun."""
    table = game.table
    table.mover = below(game.lots, given.alive) if given.mover == NONE else given.mover
    now = given.first_round + below(game.lots, given.last_round - given.first_round + 1)
    for begun in range(1, now + int(table.mover > 0)):
        table.round = begun
        raise_fees(game)
    table.round, table.moment = now, now * MOMENTS + table.mover
    turns = (now - 1) * table.seats + table.mover if given.turns == NONE else given.turns
    # The end was last foreseen when the round began.
    game.outcome.turns = turns - table.mover
    foresee_end(game)
    game.outcome.turns = turns
    given.rounds_before, given.turns_before = now - 1, turns


def lay_fee_changes(table: Table, given: Position) -> None:
    """The rounds of a timed one count from the mover's turn, which is the next moment."""
    table.moment += 1
    for on in range(ON_TABLE + 1):
        change_fees(table, on, given.fees[on].lasting, 0)
        table.fee_changes[on].more_times = given.fees[on].more_times
        if given.fees[on].rounds > 0:
            change_fees(table, on, given.fees[on].timed, given.fees[on].rounds)
    table.moment -= 1
    update_fees(table)


def count_from_position(game: Game, given: Position) -> None:
    """So that the tallies hold the rounds and turns that were left."""
    game.outcome.rounds -= given.rounds_before
    game.outcome.turns -= given.turns_before
