"""The books of the players who had to buy a property in a price trial: what it brings them.

The rules call the `book_` functions, which do nothing in an ordinary run.
"""

from wcsim.engine.rules.fees import is_in_block
from wcsim.engine.rules.news_targets import is_named
from wcsim.engine.state.choices import NOBODY, NONE
from wcsim.engine.state.game import Game
from wcsim.engine.state.probes import Probe
from wcsim.engine.state.table import Field, NewsItem, Table
from wcsim.native.primitives import seldom
from wcsim.scenario.model.news import Who
from wcsim.scenario.model.words import Kind


def buyer_of(game: Game, field: Field) -> int:
    trial = game.trials[field.position]
    return trial.seat if trial.buys else NOBODY


def is_booked(game: Game, field: Field) -> bool:
    """Its buyer owns it."""
    return (
        game.probe == Probe.LEDGER
        and field.owner != NOBODY
        and field.owner == buyer_of(game, field)
    )


def book_landing(game: Game, seat: int, field: Field) -> None:
    if game.probe == Probe.LEDGER:
        count_landing(game, seat, field)


@seldom
def count_landing(game: Game, seat: int, field: Field) -> None:
    buyer, ledger = buyer_of(game, field), game.tally.probes.ledger[field.position]
    if buyer != NOBODY and buyer != seat and game.table.players[buyer].alive:
        ledger.landings += game.agenda.rolled > 0
        ledger.charged += field.kind == Kind.INFLUENCE and field.active and field.owner == buyer


def book_conquest(game: Game, city: Field) -> None:
    if is_booked(game, city):
        game.tally.probes.ledger[city.position].conquered += 1


def book_garrisons(game: Game) -> None:
    """After a turn."""
    for position in range(game.table.size):
        city, probing = game.table.board[position], game.probing
        if city.corpz > probing.garrisons[position] and is_booked(game, city):
            added = city.corpz - probing.garrisons[position]
            game.tally.probes.ledger[position].garrison += added * probing.rates.corpz
        probing.garrisons[position] = city.corpz


def book_stoxx(game: Game, city: Field, first_slot: int) -> None:
    if is_booked(game, city):
        count = city.stoxx_covered[city.corpz] - city.stoxx_covered[first_slot]
        game.tally.probes.ledger[city.position].stoxx += count * game.probing.rates.stoxx


def book_fee(game: Game, payer: int, field: Field, paid: int) -> None:
    if game.probe == Probe.LEDGER:
        split_fee(game, payer, field, paid)


@seldom
def split_fee(game: Game, payer: int, field: Field, paid: int) -> None:
    table, ledger = game.table, game.tally.probes.ledger[field.position]
    if table.players[payer].just_cruised:
        ledger.cruises += paid * is_booked(game, field)
        return
    ledger.charged += is_booked(game, field)
    if field.kind == Kind.OCEAN:
        fees, count = table.ocean_fees, table.players[field.owner].oceans
        split_by_set(game, field, paid, fees[count], fees[1], fees[max(count - 1, 0)])
    else:
        percent = table.house.block_fee_percent if is_in_block(table, field) else 100
        split_by_set(game, field, paid, percent, 100, 100)


def book_converts(game: Game, influence: Field, corpz: int) -> None:
    if game.probe == Probe.LEDGER:
        count = game.table.players[influence.owner].influences
        split_by_set(game, influence, corpz * game.probing.rates.corpz, count, 1, count - 1)


@seldom
def split_by_set(game: Game, field: Field, amount: int, now: int, alone: int, less: int) -> None:
    """The field charges in the ratio `now`; `alone` without its set, and `less` with one fewer."""
    table, owner = game.table, game.table.players[field.owner]
    for index in range(owner.property_count * (now > 0)):
        held = table.board[owner.properties[index]]
        ledger = game.tally.probes.ledger[held.position]
        if is_booked(game, held) and held.position == field.position:
            ledger.fees += amount * alone // now
            ledger.set += amount - amount * alone // now
        elif is_booked(game, held) and held.active and held.kind == field.kind:
            ledger.set += (amount - amount * less // now) * (held.region == field.region)


def book_cruise(game: Game, start: Field, end: Field) -> None:
    if game.probe == Probe.LEDGER:
        count_cruise(game, start, end)


@seldom
def count_cruise(game: Game, start: Field, end: Field) -> None:
    """Against a roll: the way gained towards the bonus, and the fees saved. It needs both ends."""
    table, seat = game.table, start.owner
    fees, steps = 0, 0
    for moved in range(1, table.longest_move + 1):
        ahead = table.board[(start.position + moved) % table.size]
        fees += table.reference.ways[moved] * ahead.fee * (ahead.owner != seat)
        steps += table.reference.ways[moved] * moved
    way = (end.position - start.position) * table.throws - steps
    gain = (fees + way * best_reward(game) // table.size) // table.throws
    gain -= table.cruise_factor * end.fee * (end.owner != seat)
    game.tally.probes.ledger[start.position].cruises += gain * is_booked(game, start)
    is_own = end.owner == seat and is_booked(game, end)
    game.tally.probes.ledger[end.position].cruises += gain * is_own


def best_reward(game: Game) -> int:
    bonus, rates = game.table.bonus, game.probing.rates
    cards = max(bonus.leader_cards, bonus.general_cards) * rates.card
    return max(max(bonus.cash, bonus.corpz * rates.corpz), cards)


def wealth_of(game: Game, seat: int) -> int:
    player, rates = game.table.players[seat], game.probing.rates
    pieces = (player.army + player.city_corpz) * rates.corpz + player.stoxx_count * rates.stoxx
    cards = (player.cards[0] + player.cards[1]) * rates.card
    return player.cash - player.mortgage_debt + pieces + cards


def note_wealth(game: Game) -> None:
    for seat in range(game.table.seats):
        game.probing.wealth[seat] = wealth_of(game, seat)


def gain_of(game: Game, seat: int) -> int:
    """Since `note_wealth`."""
    return wealth_of(game, seat) - game.probing.wealth[seat]


def is_on_card(card: NewsItem, field: Field) -> bool:
    for index in range(card.step_count):
        step = card.steps[index]
        if step.who <= Who.OCEANS and is_named(field, step.who, step.index):
            return True
        if step.to == Who.PROPERTY and step.to_index == field.position:
            return True
    return False


def named_holdings(table: Table, card: NewsItem, seat: int) -> int:
    player, count = table.players[seat], 0
    for index in range(player.property_count):
        count += is_on_card(card, table.board[player.properties[index]])
    return count


def book_news(game: Game, card: NewsItem) -> None:
    """What a card brings a player is shared among those of their properties that it names."""
    table = game.table
    for position in range(table.size):
        field = table.board[position]
        if is_booked(game, field) and is_on_card(card, field):
            share = gain_of(game, field.owner) // named_holdings(table, card, field.owner)
            game.tally.probes.ledger[position].news += share


def censor_on_trial(game: Game) -> int:
    """The position of an active Media that is booked, or NONE."""
    for index in range(game.table.reference.holding_count):
        field = game.table.board[game.table.reference.holdings[index]]
        if field.censors and field.active and is_booked(game, field):
            return field.position
    return NONE


def book_censorship(game: Game, media: int, gain: int) -> None:
    game.tally.probes.ledger[media].censorship += gain
