"""Whom a News card means."""

from wcsim.engine.measuring.recording import tell
from wcsim.engine.rules.victory import portfolio
from wcsim.engine.state.choices import NOBODY, NONE
from wcsim.engine.state.dice import below, roll, roll_move
from wcsim.engine.state.events import Event
from wcsim.engine.state.game import PICKS, Game
from wcsim.engine.state.seats import includes
from wcsim.engine.state.table import Field, NewsStep, Table
from wcsim.scenario.model.news import Who
from wcsim.scenario.model.words import Kind


def names_properties(who: int) -> bool:
    return who <= Who.ROLLED_CITY


def goes_by_cash(who: int) -> bool:
    return Who.RICHEST <= who <= Who.TWO_POOREST


def goes_by_portfolio(who: int) -> bool:
    return who == Who.LEADING or who == Who.LAST


def is_named(field: Field, who: int, index: int) -> bool:
    """`index` is the region for REGION; for any other single property, its position."""
    if who == Who.REGION:
        return field.region == index
    if who == Who.OCEANS:
        return field.kind == Kind.OCEAN
    return field.position == index


def roll_city(game: Game) -> int:
    """The position that all the border dice add up to, or NONE if no city stands there."""
    table, total = game.table, 0
    for _ in range(table.rules.border_dice):
        total += roll(game.lots, table.rules.border_die)
    tell(game, Event.ROLLED_FIELD, table.drawer, total if total < table.size else NONE, total, 0)
    return total if total < table.size and table.board[total].kind == Kind.CITY else NONE


def best_city(game: Game, seat: int) -> int:
    """The position of the player's most valuable city, or NONE. Ties go by lot."""
    player = game.table.players[seat]
    best, most, tied = NONE, -1, 0
    for index in range(player.property_count):
        city = game.table.board[player.properties[index]]
        value = city.values[city.corpz] if city.active else 0
        if city.kind == Kind.CITY and value >= most:
            tied = tied + 1 if value == most else 1
            most = value
            if tied == 1 or below(game.lots, tied) == 0:
                best = city.position
    return best


def roll_all_dice(game: Game) -> int:
    rules = game.table.rules
    total = roll_move(game.table, game.lots)
    for _ in range(rules.border_dice):
        total += roll(game.lots, rules.border_die) + roll(game.lots, rules.combat_die)
    return total


def rank(game: Game, who: int, seat: int) -> int:
    """The player whom `who` means ranks highest."""
    if who == Who.LOWEST_ROLL or who == Who.HIGHEST_ROLL:
        lowest = who == Who.LOWEST_ROLL
        total = roll_move(game.table, game.lots) if lowest else roll_all_dice(game)
        tell(game, Event.NEWS_ROLL, seat, NONE, total, 0)
        return -total if lowest else total
    if goes_by_portfolio(who):
        value = portfolio(game.table, game.table.players[seat])
        return value if who == Who.LEADING else -value
    cash = game.table.players[seat].cash
    return cash if who == Who.RICHEST else -cash


def single_out(game: Game, who: int, excluded: int) -> int:
    """The seat that ranks highest, but for the excluded seats, or NOBODY. Ties go by lot."""
    best, highest, tied = NOBODY, 0, 0
    for seat in range(game.table.seats):
        if game.table.players[seat].alive and not includes(excluded, seat):
            score = rank(game, who, seat)
            if best == NOBODY or score > highest:
                best, highest, tied = seat, score, 1
            elif score == highest:
                tied += 1
                best = seat if below(game.lots, tied) == 0 else best
    return best


def as_set(seat: int) -> int:
    return 0 if seat == NOBODY else 1 << seat


def is_in_group(table: Table, who: int, seat: int) -> bool:
    """For the targets that need no comparison between players."""
    if who == Who.DRAWER:
        return seat == table.drawer
    if who == Who.OTHERS:
        return seat != table.drawer
    return who == Who.EVERYONE or who == Who.GROUP_A + table.players[seat].group


def forget_picks(game: Game) -> None:
    for index in range(PICKS):
        game.picked[index] = 0


def pick(game: Game, who: int, excluded: int) -> int:
    """The seats, as bits, that wealth or dice single out. Later steps of a card keep to them."""
    index = who - Who.RICHEST
    if game.picked[index] == 0:
        seats = as_set(single_out(game, who, excluded))
        if who == Who.TWO_POOREST:
            seats |= as_set(single_out(game, who, excluded | seats))
        game.picked[index] = seats
    return game.picked[index]


def are_opposites(who: int, to: int) -> bool:
    """On equal cash, the richest is not one of the poorest as well. Nor is the leader last."""
    if goes_by_portfolio(who):
        return goes_by_portfolio(to) and who != to
    return goes_by_cash(who) and goes_by_cash(to) and (who == Who.RICHEST) != (to == Who.RICHEST)


def players_meant(game: Game, who: int, excluded: int) -> int:
    """The seats that a target of players means, as bits."""
    if Who.RICHEST <= who <= Who.HIGHEST_ROLL:
        return pick(game, who, excluded)
    seats = 0
    for seat in range(game.table.seats):
        seats |= int(is_in_group(game.table, who, seat)) << seat
    return seats


def payee(game: Game, step: NewsStep) -> int:
    """The one player who receives a payment, or NOBODY."""
    table = game.table
    if step.to == Who.PROPERTY:
        return table.board[step.to_index].owner
    payers = game.picked[step.who - Who.RICHEST] if are_opposites(step.who, step.to) else 0
    seats = players_meant(game, step.to, payers)
    for seat in range(table.seats):
        if includes(seats, seat) and table.players[seat].alive:
            return seat
    return NOBODY
