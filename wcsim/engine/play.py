"""Whole games. These are the functions that Python calls."""

from wcsim.engine.measuring.emptying import empty_tally  # noqa: F401 (Python calls it from here)
from wcsim.engine.measuring.habits import probed_bot  # noqa: F401 (as above)
from wcsim.engine.measuring.probing import end_probe, follow_probe, start_probe
from wcsim.engine.measuring.short_trials import (
    end_short_trials,
    follow_short_trials,
    start_short_trials,
)
from wcsim.engine.measuring.standings import count_game
from wcsim.engine.measuring.trials import count_trials, draw_trials
from wcsim.engine.resuming import count_from_position, lay_position
from wcsim.engine.rules.cards import draw_cards
from wcsim.engine.rules.dealing import deal_cities
from wcsim.engine.rules.fees import update_fees
from wcsim.engine.rules.holdings import count_for_sale
from wcsim.engine.rules.turn import play_turn
from wcsim.engine.rules.victory import rank_players
from wcsim.engine.state.choices import NOBODY, NONE, Deck
from wcsim.engine.state.dice import below, seed_streams
from wcsim.engine.state.game import Game, Room
from wcsim.engine.state.hidden import shuffle_deck, shuffle_news
from wcsim.engine.state.table import ENDLESS, Table, show_on_track
from wcsim.native.primitives import clear_record, copy_record, scramble
from wcsim.scenario.model.words import STOXX_TYPES, Kind


def play_games(room: Room) -> None:
    """Play the batch, of at most OUTCOMES_KEPT games. A fault stops it."""
    game, batch, is_short = room.game, room.game.batch, room.short_trials.rounds > 0
    for index in range(batch.count):
        deal_game(room, batch.first + index * batch.stride)
        if is_short:
            start_short_trials(room)
        if game.probe:
            start_probe(game)
        while not game.over and not game.fault.happened:
            play_turn(game)
            if is_short:
                follow_short_trials(room)
            if game.probe:
                follow_probe(game)
        if game.fault.happened:
            return
        finish_game(room)
        if game.probe:
            end_probe(game)
        copy_record(room.outcomes[index], game.outcome)


def start_game(room: Room) -> None:
    """Set up the batch's first game, to be played turn by turn."""
    deal_game(room, room.game.batch.first)


def next_turn(room: Room) -> None:
    play_turn(room.game)
    if room.game.over and not room.game.fault.happened:
        finish_game(room)


def deal_game(room: Room, number: int) -> None:
    """A game depends on the seed and its number alone."""
    game, table = room.game, room.game.table
    clear_table(game)
    game.outcome.number = number
    # In a given position, each bot keeps its seat.
    seat_players(room, 1 if room.position.is_given else number)
    seed_streams(game, scramble(scramble(game.batch.seed + 1) + number))
    shuffle_news(game)
    if room.position.is_given:
        lay_position(game, room.position)
        return
    shuffle_deck(game, Deck.LEADER, NOBODY)
    shuffle_deck(game, Deck.GENERAL, NOBODY)
    if room.has_trials:
        draw_trials(room)
        put_on_sale(table)
    for seat in range(table.seats):
        table.players[seat].group = below(game.lots, 2)
        draw_cards(game, seat, Deck.LEADER, table.start.leader_cards)
        draw_cards(game, seat, Deck.GENERAL, table.start.general_cards)
    if table.house.dealt_cities > 0:
        deal_cities(game)


def clear_table(game: Game) -> None:
    table, course = game.table, game.course
    clear_record(game.outcome)
    clear_record(course)
    clear_record(table.players)
    clear_last_moment(table)
    game.over, game.named = False, 0
    course.leader = course.early_leader = course.early_last = course.certain_winner = NOBODY
    course.peak_corpz = table.seats * table.start.corpz
    table.alive, table.round, table.mover = table.seats, 1, 0
    table.city_fees = table.city_corpz = table.forbidden = 0
    clear_record(table.garrisoned)
    table.bank_stoxx_count = STOXX_TYPES * table.market.supply
    for stoxx in range(STOXX_TYPES):
        table.bank_stoxx[stoxx] = table.market.supply
        course.sold_out |= int(table.market.supply == 0) << stoxx
    for position in range(table.size):
        field = table.board[position]
        field.owner, field.active = NOBODY, False
        field.corpz = field.fee = field.converts = 0
    clear_house_rules(game)
    put_on_sale(table)


def put_on_sale(table: Table) -> None:
    """At the prices that the fields have now."""
    table.for_sale = table.holdings_price = 0
    for position in range(table.size):
        field = table.board[position]
        count_for_sale(table, field, int(field.kind <= Kind.INFLUENCE))
        show_on_track(table, field)


def clear_house_rules(game: Game) -> None:
    table = game.table
    clear_record(game.agenda)
    game.agenda.unsold, game.agenda.barred = NONE, NOBODY
    table.moment = table.fee_rise = table.pot = table.drawer = 0
    table.next_expiry, table.last_round = ENDLESS, table.reference.last_round
    if table.fees_vary:
        clear_record(table.fee_changes)
        update_fees(table)


def clear_last_moment(table: Table) -> None:
    """A bot that could see the game before would play this one differently in a replay."""
    clear_record(table.question)
    clear_record(table.border_roll)
    clear_record(table.war)
    clear_record(table.trade)
    clear_record(table.bribes)
    clear_record(table.craps_stakes)
    table.news_card = table.craps_point = 0


def seat_players(room: Room, number: int) -> None:
    """The bots run through every seating in turn, moving on by one seat with each game."""
    game, table = room.game, room.game.table
    game.slot[0], order = 0, (number - 1) // table.seats
    for slot in range(1, table.seats):
        spot = slot - order % slot
        order //= slot
        game.slot[slot] = game.slot[spot]
        game.slot[spot] = slot
    for _ in range((number - 1) % table.seats):
        for seat in range(table.seats - 1, 0, -1):
            game.slot[seat], game.slot[seat - 1] = game.slot[seat - 1], game.slot[seat]
    for seat in range(table.seats):
        copy_record(game.minds[seat], room.lineup[game.slot[seat]])
        game.minds[seat].seat = seat
        player = table.players[seat]
        player.alive, player.buying = True, True
        player.cash = table.start.cash + table.reference.seat_cash[seat]
        player.army = table.start.corpz
        player.forbidden = room.forbidden[game.slot[seat]]
        table.forbidden |= player.forbidden
        game.course.cash_in_play += player.cash
    game.course.peak_cash = game.course.cash_in_play


def finish_game(room: Room) -> None:
    game = room.game
    copy_record(game.outcome.slot, game.slot)
    game.outcome.rounds = game.table.round
    if room.position.is_given:
        count_from_position(game, room.position)
    rank_players(game)
    count_game(game)
    if room.short_trials.rounds > 0:
        end_short_trials(room)
    elif room.has_trials:
        count_trials(game)
