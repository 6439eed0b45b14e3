"""What a player may do before moving: sets, the Stoxx market, sales and reactivations."""

from wcsim.engine.asking import allow, allow_if, ask, pose
from wcsim.engine.measuring.recording import grant
from wcsim.engine.rules.debt import allow_sales, can_reactivate_any, cash_in, reactivate
from wcsim.engine.rules.stoxx import buy_stoxx, convert_mixed_set, convert_set
from wcsim.engine.rules.trading import can_trade, offer_trade
from wcsim.engine.rules.victory import is_over
from wcsim.engine.state.choices import NONE, Deal, Mechanic, Topic
from wcsim.engine.state.game import Game
from wcsim.native.primitives import apart
from wcsim.scenario.model.words import STOXX_TYPES


def prepare(game: Game, seat: int) -> None:
    """A deal that makes a block party ends the game at once."""
    table, offers = game.table, 0
    table.deals_left = table.rules.actions_per_turn
    while table.deals_left > 0:
        deal = choose_deal(game, seat, offers < table.rules.offers_per_turn)
        if deal == Deal.DONE:
            break
        offers += deal == Deal.TRADE
        make_deal(game, seat, deal)
        table.deals_left -= 1
        if is_over(game):
            break
    table.deals_left = 0


@apart
def make_deal(game: Game, seat: int, deal: int) -> None:
    market = game.table.market
    if deal == Deal.MIXED_SET:
        convert_mixed_set(game, seat)
    elif deal == Deal.SMALL_SET:
        convert_set(game, seat, Topic.SMALL_SET, market.small_set, market.small_set_cards)
    elif deal == Deal.LARGE_SET:
        convert_set(game, seat, Topic.LARGE_SET, market.large_set, market.large_set_cards)
    elif deal == Deal.BUY_STOXX:
        buy_stoxx(game, seat)
    elif deal == Deal.REACTIVATE:
        reactivate(game, seat)
    elif deal == Deal.TRADE:
        offer_trade(game, seat)
    else:
        cash_in(game, seat, deal, 0)


def choose_deal(game: Game, seat: int, may_offer: bool) -> int:
    table, player, market = game.table, game.table.players[seat], game.table.market
    has_all, most = player.stoxx_types == STOXX_TYPES, player.most_of_a_type
    question = pose(game, Topic.PREPARE, NONE, 0)
    allow(question, Deal.DONE)
    has_set = has_all | (most >= min(market.small_set, market.large_set))
    if has_set and grant(game, seat, Mechanic.STOXX_SETS):
        allow_if(question, Deal.MIXED_SET, has_all)
        allow_if(question, Deal.SMALL_SET, most >= market.small_set)
        allow_if(question, Deal.LARGE_SET, most >= market.large_set)
    allow_if(
        question,
        Deal.BUY_STOXX,
        market.bank_sells & (table.bank_stoxx_count > 0) & (player.cash >= market.bank_charges),
    )
    allow_if(question, Deal.REACTIVATE, can_reactivate_any(player))
    if may_offer and can_trade(table, seat) and grant(game, seat, Mechanic.TRADING):
        allow(question, Deal.TRADE)
    allow_sales(question, player)
    return ask(game, seat)
