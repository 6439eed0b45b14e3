"""Debts, bankrupt properties and elimination."""

from wcsim.engine.asking import allow_if, ask, ask_yes_no, pose
from wcsim.engine.measuring.clocks import note_payment, note_ruin
from wcsim.engine.measuring.recording import tell
from wcsim.engine.rules.bank import receive, spend, transfer
from wcsim.engine.rules.cards import return_cards
from wcsim.engine.rules.holdings import (
    can_mortgage,
    choose_corpz,
    remove_corpz,
    set_active,
    set_owner,
)
from wcsim.engine.rules.stoxx import return_stoxx, sell_stoxx
from wcsim.engine.state.agenda import set_off
from wcsim.engine.state.choices import ARMY, NOBODY, NONE, Deal, Topic
from wcsim.engine.state.events import Event
from wcsim.engine.state.game import Game
from wcsim.engine.state.table import Field, Player, Question, Table
from wcsim.engine.state.tally import Ending, Flow
from wcsim.native.primitives import seldom
from wcsim.scenario.model.house_rules import Trigger
from wcsim.scenario.model.words import STOXX_TYPES, Kind

# For a debt, army Corpz beyond this many are sold in one lot, so that no debt takes long.
SOLD_SINGLY = 200


def pay(game: Game, seat: int, creditor: int, amount: int, flow: int) -> int:
    """Pay in full or go out. NOBODY is the bank. Returns what the creditor got."""
    player = game.table.players[seat]
    if player.cash < amount:
        tell(game, Event.DEBT, seat, NONE, amount, creditor)
        if most_cash(game.table, seat) < amount:
            return eliminate(game, seat, creditor, amount)
        raise_money(game, seat, amount)
    if creditor == NOBODY:
        spend(game, seat, amount, flow)
    else:
        transfer(game, seat, creditor, amount)
        note_payment(game, seat, creditor, amount)
    tell(game, Event.PAY, seat, NONE, amount, creditor)
    return amount


def pay_fee(game: Game, seat: int, field: Field, fee: int) -> None:
    position, course, tally = field.position, game.course, game.tally.fields[field.position]
    paid = pay(game, seat, field.owner, fee, Flow.EVENTS)
    tally.fees += paid
    if fee > 0:
        set_off(game, Trigger.PAYS_FEE, seat, position)
    if 0 < course.still_to_earn[position] <= paid:
        tally.paid_back += 1
        tally.payback_rounds += game.table.round - course.bought_in_round[position]
    course.still_to_earn[position] = max(course.still_to_earn[position] - paid, 0)


def most_cash(table: Table, seat: int) -> int:
    """What the player would have after selling and mortgaging everything and taking the loan."""
    player = table.players[seat]
    total = player.cash + player.stoxx_count * table.market.bank_pays + player.mortgage_credit
    total += (player.army + player.city_corpz) * table.debt.corpz_sale
    return total if player.has_loan else total + table.debt.loan


def allow_sales(question: Question, player: Player) -> None:
    allow_if(question, Deal.SELL_STOXX, player.stoxx_count > 0)
    allow_if(question, Deal.SELL_CORPZ, player.army + player.city_corpz > 0)
    allow_if(question, Deal.MORTGAGE, player.mortgageable > 0)


def raise_money(game: Game, seat: int, amount: int) -> None:
    """Each pass uses up an asset, and `most_cash` has shown that there are enough."""
    player = game.table.players[seat]
    while player.cash < amount:
        question = pose(game, Topic.RAISE_MONEY, NONE, amount - player.cash)
        allow_sales(question, player)
        allow_if(question, Deal.LOAN, not player.has_loan)
        cash_in(game, seat, ask(game, seat), amount - player.cash)


def cash_in(game: Game, seat: int, deal: int, short: int) -> None:
    """`short` is what a debt still lacks, or 0 for a voluntary sale."""
    if deal == Deal.SELL_STOXX:
        sell_stoxx(game, seat)
    elif deal == Deal.SELL_CORPZ:
        sell_corpz(game, seat, short)
    elif deal == Deal.MORTGAGE:
        mortgage(game, seat)
    else:
        game.table.players[seat].has_loan = True
        receive(game, seat, game.table.debt.loan, Flow.LOANS)
        tell(game, Event.LOAN, seat, NONE, game.table.debt.loan, 0)


def sell_corpz(game: Game, seat: int, short: int) -> None:
    table, price = game.table, game.table.debt.corpz_sale
    source, count = choose_corpz(game, seat, Topic.SELL_CORPZ, False), 1
    surplus = table.players[seat].army - SOLD_SINGLY
    if source == ARMY and short > 0 and surplus > 0:
        count = surplus if price == 0 else min(surplus, (short + price - 1) // price)
    remove_corpz(table, seat, source, count)
    receive(game, seat, count * price, Flow.CORPZ_SALES)
    tell(game, Event.SELL_CORPZ, seat, source, count, count * price)


def mortgage(game: Game, seat: int) -> None:
    table, player = game.table, game.table.players[seat]
    question = pose(game, Topic.MORTGAGE, NONE, 0)
    for index in range(player.property_count):
        position = player.properties[index]
        allow_if(question, position, can_mortgage(table.board[position]))
    field = table.board[ask(game, seat)]
    set_active(table, field, False)
    receive(game, seat, field.mortgage, Flow.MORTGAGES)
    tell(game, Event.MORTGAGE, seat, field.position, field.mortgage, 0)


def can_reactivate(player: Player, field: Field) -> bool:
    return (not field.active) & (field.mortgage <= player.cash)


def can_reactivate_any(player: Player) -> bool:
    return (player.bankrupt > 0) & (player.least_debt <= player.cash)


def reactivate(game: Game, seat: int) -> None:
    table, player = game.table, game.table.players[seat]
    question = pose(game, Topic.REACTIVATE, NONE, 0)
    for index in range(player.property_count):
        position = player.properties[index]
        allow_if(question, position, can_reactivate(player, table.board[position]))
    repay_mortgage(game, seat, table.board[ask(game, seat)])


def offer_reactivation(game: Game, seat: int, city: Field, topic: int) -> None:
    """Of the bankrupt city on which its owner stands, from cash in hand."""
    can_pay = can_reactivate(game.table.players[seat], city)
    if can_pay and ask_yes_no(game, seat, topic, city.position, city.mortgage):
        repay_mortgage(game, seat, city)


def repay_mortgage(game: Game, seat: int, field: Field) -> None:
    set_active(game.table, field, True)
    spend(game, seat, field.mortgage, Flow.MORTGAGES)
    tell(game, Event.REACTIVATE, seat, field.position, field.mortgage, 0)


@seldom
def eliminate(game: Game, seat: int, creditor: int, debt: int) -> int:
    """Everything is sold and still falls short. Returns the creditor's share."""
    table, player = game.table, game.table.players[seat]
    paid = most_cash(table, seat)
    receive(game, seat, paid - player.cash, Flow.ELIMINATIONS)
    player.army = 0
    if creditor == NOBODY:
        spend(game, seat, paid, Flow.ELIMINATIONS)
    else:
        transfer(game, seat, creditor, paid)
        note_payment(game, seat, creditor, debt)
    note_ruin(game, seat, creditor, debt - paid)
    tell(game, Event.OUT, seat, NONE, paid, creditor)
    if creditor != NOBODY and table.rules.bank_pays_creditor:
        receive(game, creditor, debt - paid, Flow.ELIMINATIONS)
        tell(game, Event.BANK_COVERS, creditor, NONE, debt - paid, 0)
        paid = debt
    hand_over_estate(game, seat, creditor)
    game.outcome.place[seat] = table.alive
    game.tally.eliminations[table.seats - table.alive] += 1
    game.tally.elimination_rounds[table.seats - table.alive] += table.round
    if table.alive == table.seats:
        game.outcome.first_out_round, game.course.first_out_turn = table.round, game.outcome.turns
    player.alive = False
    table.alive -= 1
    if table.alive == 1:
        game.over, game.outcome.ending = True, Ending.LAST_STANDING
    elif table.seats - table.alive == table.house.end_after_out:
        game.over, game.outcome.ending = True, Ending.PORTFOLIO
        tell(game, Event.ENOUGH_OUT, seat, NONE, table.house.end_after_out, 0)
    game.course.ruin.ended_by_clock = game.over and game.course.ruin.by_clock
    return paid


def hand_over_estate(game: Game, seat: int, creditor: int) -> None:
    """Oceans and influences go to the creditor, inactive; all else goes back to the bank."""
    table, player = game.table, game.table.players[seat]
    while player.property_count > 0:
        field = table.board[player.properties[0]]
        heir = NOBODY if field.kind == Kind.CITY else creditor
        set_owner(game, field, heir, False)
        if heir == NOBODY:
            tell(game, Event.BACK_ON_SALE, seat, field.position, 0, 0)
        else:
            tell(game, Event.INHERIT, heir, field.position, 0, 0)
    for stoxx in range(STOXX_TYPES):
        return_stoxx(game, seat, stoxx, player.stoxx[stoxx])
    for deck in range(2):
        return_cards(game, seat, deck, player.cards[deck])
