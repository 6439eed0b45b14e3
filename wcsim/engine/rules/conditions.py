"""Whether the conditions of a designer's rule hold."""

from wcsim.engine.measuring.recording import tell
from wcsim.engine.rules.victory import portfolio
from wcsim.engine.state.choices import NONE
from wcsim.engine.state.dice import roll
from wcsim.engine.state.events import Event
from wcsim.engine.state.game import Game
from wcsim.engine.state.table import Check, Player, Table
from wcsim.native.primitives import seldom
from wcsim.scenario.model.house_rules import Measure, Relation
from wcsim.scenario.model.words import Kind

# The relations that hold, as bits, if the value is equal to the number, above it or below it.
IF_EQUAL = 1 << Relation.EQUAL | 1 << Relation.AT_LEAST | 1 << Relation.AT_MOST
IF_ABOVE = 1 << Relation.UNEQUAL | 1 << Relation.AT_LEAST | 1 << Relation.ABOVE
IF_BELOW = 1 << Relation.UNEQUAL | 1 << Relation.AT_MOST | 1 << Relation.BELOW


@seldom
def conditions_hold(game: Game, number: int, seat: int) -> bool:
    """No die is rolled after one of them has failed."""
    table, rule = game.table, game.table.reference.rules[number]
    for index in range(rule.check_count):
        check = rule.checks[index]
        if check.measure == Measure.ROLL:
            value = roll(game.lots, check.sides)
            tell(game, Event.RULE_ROLL, seat, NONE, value, number)
        elif check.measure == Measure.MOVE_ROLL:
            value = game.agenda.rolled
            if value == 0 or seat != table.mover:
                return False
        else:
            value = measured(table, check.measure, table.players[seat])
        if not is_met(check, value):
            return False
    return True


def measured(table: Table, measure: int, player: Player) -> int:
    if measure == Measure.ROUND:
        return table.round
    if measure == Measure.PLAYERS_LEFT:
        return table.alive
    if measure == Measure.PLAYERS_OUT:
        return table.seats - table.alive
    if measure == Measure.PORTFOLIO:
        return portfolio(table, player)
    if measure == Measure.IN_CRISIS:
        return int(player.turns_to_miss > 0)
    if measure == Measure.CASH:
        return player.cash
    if measure == Measure.ARMY:
        return player.army
    if measure != Measure.CITIES:
        return rank_of(table, measure, player)
    cities = 0
    for index in range(player.property_count):
        cities += table.board[player.properties[index]].kind == Kind.CITY
    return cities


def rank_of(table: Table, measure: int, player: Player) -> int:
    """Players who tie share a rank."""
    from_top, rank = measure == Measure.CASH_RANK or measure == Measure.PORTFOLIO_RANK, 1
    for seat in range(table.seats):
        other = table.players[seat]
        lead = other.cash - player.cash
        if measure >= Measure.PORTFOLIO_RANK:
            lead = portfolio(table, other) - portfolio(table, player)
        rank += other.alive & (lead > 0 if from_top else lead < 0)
    return rank


def is_met(check: Check, value: int) -> bool:
    if check.relation == Relation.MULTIPLE_OF:
        return value % check.number == 0
    if value == check.number:
        return (IF_EQUAL >> check.relation) & 1 == 1
    return ((IF_ABOVE if value > check.number else IF_BELOW) >> check.relation) & 1 == 1
