"""Players trade Stoxx for Stoxx, money or both."""

from wcsim.engine.asking import allow_if, allow_range, ask, ask_number, ask_yes_no, pose
from wcsim.engine.measuring.recording import count_use, may, tell
from wcsim.engine.rules.stoxx import change_stoxx
from wcsim.engine.state.choices import NONE, Mechanic, Topic
from wcsim.engine.state.events import Event
from wcsim.engine.state.game import Game
from wcsim.engine.state.table import Table
from wcsim.scenario.model.words import STOXX_TYPES


def can_trade_with(table: Table, seat: int, other: int) -> bool:
    partner = table.players[other]
    has_stoxx = table.players[seat].stoxx_count + partner.stoxx_count > 0
    return (other != seat) & partner.alive & has_stoxx & may(partner, Mechanic.TRADING)


def can_trade(table: Table, seat: int) -> bool:
    """Unless somebody is forbidden to, any Stoxx outside the bank can be traded."""
    has_partner = table.bank_stoxx_count < STOXX_TYPES * table.market.supply
    if (table.forbidden >> Mechanic.TRADING) & 1:
        has_partner = False
        for other in range(table.seats):
            has_partner |= can_trade_with(table, seat, other)
    return table.rules.trading & has_partner


def ask_count(game: Game, seat: int, topic: int, stoxx: int, most: int) -> int:
    allow_range(pose(game, topic, NONE, stoxx), 0, most)
    return ask(game, seat)


def offer_trade(game: Game, seat: int) -> None:
    """An offer that moves no Stoxx is void: money alone would be a loan, which is forbidden."""
    table, trade = game.table, game.table.trade
    question = pose(game, Topic.TRADE_PARTNER, NONE, 0)
    for other in range(table.seats):
        allow_if(question, other, can_trade_with(table, seat, other))
    trade.proposer, trade.partner = seat, ask(game, seat)
    player, partner = table.players[seat], table.players[trade.partner]
    moved = 0
    for stoxx in range(STOXX_TYPES):
        trade.take[stoxx] = ask_count(game, seat, Topic.TRADE_TAKE, stoxx, partner.stoxx[stoxx])
        spare = player.stoxx[stoxx] if trade.take[stoxx] == 0 else 0
        trade.give[stoxx] = ask_count(game, seat, Topic.TRADE_GIVE, stoxx, spare)
        moved += trade.take[stoxx] + trade.give[stoxx]
    if moved == 0:
        return
    trade.money = ask_number(game, seat, Topic.TRADE_MONEY, NONE, -partner.cash, player.cash)
    for stoxx in range(STOXX_TYPES):
        if trade.take[stoxx] != trade.give[stoxx]:
            tell(game, Event.TRADE_STOXX, seat, NONE, stoxx, trade.take[stoxx] - trade.give[stoxx])
    if ask_yes_no(game, trade.partner, Topic.ACCEPT_TRADE, NONE, trade.money):
        close_trade(game)
    else:
        tell(game, Event.TRADE_REFUSED, seat, NONE, trade.money, trade.partner)


def close_trade(game: Game) -> None:
    trade = game.table.trade
    player, partner = game.table.players[trade.proposer], game.table.players[trade.partner]
    player.cash -= trade.money
    partner.cash += trade.money
    count_use(game, trade.proposer, Mechanic.TRADING)
    tell(game, Event.TRADE, trade.proposer, NONE, trade.money, trade.partner)
    for stoxx in range(STOXX_TYPES):
        gained = trade.take[stoxx] - trade.give[stoxx]
        change_stoxx(player, stoxx, gained)
        change_stoxx(partner, stoxx, -gained)
