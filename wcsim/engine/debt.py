"""Debts, bankrupt properties and elimination."""

from wcsim.engine.asking import allow_if, ask, pose
from wcsim.engine.bank import receive, spend, transfer
from wcsim.engine.cards import return_cards
from wcsim.engine.choices import NOBODY, NONE, Deal, Topic
from wcsim.engine.events import Event
from wcsim.engine.game import Game
from wcsim.engine.holdings import can_mortgage, give_up_corpz, set_active, set_owner
from wcsim.engine.recording import tell
from wcsim.engine.stoxx import return_stoxx, sell_stoxx
from wcsim.engine.table import Field, Player, Question, Table
from wcsim.engine.tally import Ending, Flow
from wcsim.scenario.words import STOXX_TYPES, Kind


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
    return amount


def pay_fee(game: Game, seat: int, field: Field, fee: int) -> None:
    position, course, tally = field.position, game.course, game.tally.fields[field.position]
    paid = pay(game, seat, field.owner, fee, Flow.EVENTS)
    tally.fees += paid
    if 0 < course.still_to_earn[position] <= paid:
        tally.paid_back += 1
        tally.payback_rounds += game.table.round - course.bought_in_round[position]
    course.still_to_earn[position] = max(course.still_to_earn[position] - paid, 0)


def most_cash(table: Table, seat: int) -> int:
    """What the player would have after selling and mortgaging everything and taking the loan."""
    player = table.players[seat]
    total = player.cash + player.stoxx_count * table.market.bank_pays
    total += (player.army + player.city_corpz) * table.debt.corpz_sale
    for index in range(player.property_count):
        field = table.board[player.properties[index]]
        total += field.mortgage if field.active else 0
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
        cash_in(game, seat, ask(game, seat))


def cash_in(game: Game, seat: int, deal: int) -> None:
    if deal == Deal.SELL_STOXX:
        sell_stoxx(game, seat)
    elif deal == Deal.SELL_CORPZ:
        give_up_corpz(game, seat, Topic.SELL_CORPZ, False)
        receive(game, seat, game.table.debt.corpz_sale, Flow.CORPZ_SALES)
    elif deal == Deal.MORTGAGE:
        mortgage(game, seat)
    else:
        game.table.players[seat].has_loan = True
        tell(game, Event.LOAN, seat, NONE, 0, 0)
        receive(game, seat, game.table.debt.loan, Flow.LOANS)


def mortgage(game: Game, seat: int) -> None:
    table, player = game.table, game.table.players[seat]
    question = pose(game, Topic.MORTGAGE, NONE, 0)
    for index in range(player.property_count):
        position = player.properties[index]
        allow_if(question, position, can_mortgage(table.board[position]))
    field = table.board[ask(game, seat)]
    set_active(table, field, False)
    tell(game, Event.MORTGAGE, seat, field.position, 0, 0)
    receive(game, seat, field.mortgage, Flow.MORTGAGES)


def can_reactivate(player: Player, field: Field) -> bool:
    return not field.active and field.mortgage <= player.cash


def can_reactivate_any(table: Table, player: Player) -> bool:
    if player.bankrupt > 0:
        for index in range(player.property_count):
            if can_reactivate(player, table.board[player.properties[index]]):
                return True
    return False


def reactivate(game: Game, seat: int) -> None:
    table, player = game.table, game.table.players[seat]
    question = pose(game, Topic.REACTIVATE, NONE, 0)
    for index in range(player.property_count):
        position = player.properties[index]
        allow_if(question, position, can_reactivate(player, table.board[position]))
    field = table.board[ask(game, seat)]
    set_active(table, field, True)
    tell(game, Event.REACTIVATE, seat, field.position, 0, 0)
    spend(game, seat, field.mortgage, Flow.MORTGAGES)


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
        if table.rules.bank_pays_creditor:
            receive(game, creditor, debt - paid, Flow.ELIMINATIONS)
            paid = debt
    tell(game, Event.OUT, seat, NONE, creditor, 0)
    hand_over_estate(game, seat, creditor)
    game.outcome.place[seat] = table.alive
    game.tally.eliminations[table.seats - table.alive] += 1
    game.tally.elimination_rounds[table.seats - table.alive] += table.round
    if table.alive == table.seats:
        game.outcome.first_out_round = table.round
    player.alive = False
    table.alive -= 1
    if table.alive == 1:
        game.over, game.outcome.ending = True, Ending.LAST_STANDING
    return paid


def hand_over_estate(game: Game, seat: int, creditor: int) -> None:
    """Oceans and influences go to the creditor, inactive; all else goes back to the bank."""
    table, player = game.table, game.table.players[seat]
    while player.property_count > 0:
        field = table.board[player.properties[0]]
        heir = NOBODY if field.kind == Kind.CITY else creditor
        set_owner(game, field, heir, False)
        if heir != NOBODY:
            tell(game, Event.INHERIT, heir, field.position, 0, 0)
    for stoxx in range(STOXX_TYPES):
        return_stoxx(game, seat, stoxx, player.stoxx[stoxx])
    for deck in range(2):
        return_cards(game, seat, deck, player.cards[deck])
