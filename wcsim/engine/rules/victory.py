"""Portfolios, blocks, and who has won."""

from typing import Annotated

from wcsim.engine.measuring.recording import tell
from wcsim.engine.state.choices import NONE
from wcsim.engine.state.events import Event
from wcsim.engine.state.game import Game
from wcsim.engine.state.seats import includes
from wcsim.engine.state.table import Player, Table
from wcsim.engine.state.tally import PARTS, WHOLE_WIN, Ending, Part
from wcsim.native.records import Big
from wcsim.scenario.model.words import Victory


def portfolio(table: Table, player: Player) -> int:
    pieces = player.army * table.score.corpz + player.stoxx_count * table.score.stoxx
    return player.city_value + player.cash + pieces + player.holding_value - player.mortgage_debt


def itemise_portfolio(table: Table, player: Player, parts: Annotated[list[Big], PARTS]) -> None:
    parts[Part.CITIES] = player.city_value
    parts[Part.CASH] = player.cash
    parts[Part.ARMY] = player.army * table.score.corpz
    parts[Part.STOXX] = player.stoxx_count * table.score.stoxx
    parts[Part.BANKRUPT] = -player.mortgage_debt
    parts[Part.OCEANS_INFLUENCES] = player.holding_value


def cities_in_region(table: Table, player: Player, region: int) -> int:
    """The player's active ones."""
    count = 0
    for index in range(player.property_count):
        field = table.board[player.properties[index]]
        count += (field.region == region) & field.active
    return count


def party_cash(table: Table) -> int:
    goal = table.block_party
    return goal.small_table_cash if table.seats <= goal.small_table else goal.cash


def party_blocks(table: Table) -> int:
    goal = table.block_party
    return goal.small_table_blocks if table.seats <= goal.small_table else goal.blocks


def holds_block_party(table: Table, player: Player) -> bool:
    """A block is all the cities of a region, none bankrupt."""
    return player.blocks >= party_blocks(table) and player.cash >= party_cash(table)


def is_over(game: Game) -> bool:
    """Also ends the game, if somebody now holds a block party."""
    table = game.table
    if table.rules.victory == Victory.BLOCK_PARTY and not game.over:
        for seat in range(table.seats):
            if holds_block_party(table, table.players[seat]):
                game.over, game.outcome.ending = True, Ending.BLOCK_PARTY
    return game.over


def seconds_left(game: Game) -> int:
    """Under a time limit. A missed turn takes no time."""
    table = game.table
    used = game.outcome.turns * table.analysis.seconds_per_turn
    return 60 * table.house.time_limit_minutes - used


def end_on_time(game: Game) -> None:
    """After a whole round. The round cap is wcsim's own stop, and no ending of the rules."""
    table, rules = game.table, game.table.rules
    if rules.victory == Victory.PORTFOLIO and table.round >= rules.portfolio_rounds:
        game.over, game.outcome.ending = True, Ending.PORTFOLIO
    elif table.house.time_limit_minutes > 0 and seconds_left(game) <= 0:
        game.over, game.outcome.ending = True, Ending.PORTFOLIO
        tell(game, Event.TIME_UP, table.mover, NONE, 0, 0)
    elif table.round >= rules.round_cap:
        game.over, game.outcome.ending = True, Ending.UNFINISHED
    game.course.ruin.ended_by_clock = game.over


def standing(game: Game, seat: int) -> int:
    """Orders the players who are still in. A block party, or being named, beats any portfolio."""
    table, player = game.table, game.table.players[seat]
    if game.outcome.ending == Ending.BLOCK_PARTY and holds_block_party(table, player):
        return 1 << 60
    return portfolio(table, player) + (int(includes(game.named, seat)) << 60)


def rank_players(game: Game) -> None:
    """Tied players share the win. Those who went out have their place already."""
    table, outcome, winners = game.table, game.outcome, 0
    for seat in range(table.seats):
        outcome.portfolio[seat] = portfolio(table, table.players[seat])
        if table.players[seat].alive:
            own, ahead, tied_before = standing(game, seat), 0, 0
            for other in range(table.seats):
                if table.players[other].alive:
                    ahead += standing(game, other) > own
                    tied_before += standing(game, other) == own and other < seat
            outcome.place[seat] = 1 + ahead + tied_before
            outcome.win_share[seat] = int(ahead == 0)
            winners += ahead == 0
    for seat in range(table.seats):
        outcome.win_share[seat] *= WHOLE_WIN // winners
        if outcome.win_share[seat] > 0:
            tell(game, Event.WIN, seat, NONE, outcome.ending, outcome.portfolio[seat])
