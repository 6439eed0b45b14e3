"""News: what a card would do, and whether to censor it or pay for that."""

from wcsim.bots.heuristic.fighting import fee_cost
from wcsim.bots.heuristic.outlook import Brain, spare_cash
from wcsim.bots.heuristic.winning import has_blocks
from wcsim.engine.rules.news_amounts import amount_due, holding, is_payment, percent_of
from wcsim.engine.rules.news_targets import (
    goes_by_portfolio,
    is_in_group,
    is_named,
    names_properties,
)
from wcsim.engine.rules.victory import portfolio
from wcsim.engine.state.choices import ARMY, NOBODY, NONE, Bribe
from wcsim.engine.state.table import ON_SEAT, ON_TABLE, NewsStep, Table
from wcsim.native.primitives import apart
from wcsim.scenario.model.news import Effect, Thing, Who
from wcsim.scenario.model.words import Kind


def chance_of_rank(table: Table, seat: int, sign: int) -> float:
    """Of being picked for the highest portfolio or, with a sign of -1, the lowest."""
    own, tied = portfolio(table, table.players[seat]), 0
    for other in range(table.seats):
        if table.players[other].alive:
            lead = sign * (portfolio(table, table.players[other]) - own)
            if lead > 0:
                return 0.0
            tied += lead == 0
    return table.players[seat].alive / max(tied, 1)


@apart
def times_meant(table: Table, who: int, index: int, seat: int) -> float:
    """How often the target means this player, on average where dice decide."""
    player, count = table.players[seat], 0
    if who == Who.PROPERTY:
        return 1.0 * (table.board[index].owner == seat)
    if who == Who.BEST_CITIES:
        return 1.0 * (player.city_corpz > 0)
    if who == Who.ROLLED_CITY:
        return player.property_count / table.size
    if names_properties(who):
        for held in range(player.property_count):
            count += is_named(table.board[player.properties[held]], who, index)
        return 1.0 * count
    if who == Who.LOWEST_ROLL or who == Who.HIGHEST_ROLL:
        return 1 / table.alive
    if goes_by_portfolio(who):
        return chance_of_rank(table, seat, 1 if who == Who.LEADING else -1)
    if not Who.RICHEST <= who <= Who.TWO_POOREST:
        return 1.0 * is_in_group(table, who, seat)
    for other in range(table.seats):
        count += table.players[other].alive and table.players[other].cash < player.cash
    if who == Who.RICHEST:
        return 1.0 * (count == table.alive - 1)
    return 1.0 * (count < min(1 + (who == Who.TWO_POOREST), table.alive - 1))


def unit_worth(table: Table, me: Brain, thing: int) -> float:
    """Bribes are cash, so nothing counts for more than the bank or the Arms Dealer charges."""
    market = table.market
    if thing == Thing.MONEY:
        return 1.0
    if thing == Thing.CORPZ:
        return min(me.corpz, table.events.dealer_charges * 1.0)
    if thing >= Thing.LEADER:
        card = me.leader_card if thing == Thing.LEADER else me.general_card
        return min(card, market.small_set * market.bank_charges / max(market.small_set_cards, 1))
    return min(me.stoxx, market.bank_charges * 1.0)


def percent_moved(table: Table, step: NewsStep, seat: int) -> float:
    """How much a share gives or takes. A player who is meant twice has it applied twice."""
    times = times_meant(table, step.who, step.index, seat)
    sign = 1 if step.effect == Effect.CHANGE_PERCENT and step.amount > 0 else -1
    held, total = holding(table, seat, ARMY, step.thing), 0
    for _ in range(max(int(times), 1)):
        total += percent_of(step, held + sign * total)
    return total * min(times, 1.0)


def percent_of_garrisons(table: Table, step: NewsStep, seat: int) -> float:
    """How many Corpz a share gives to or takes from the player's cities that it names."""
    player, total, most = table.players[seat], 0.0, -1
    for held in range(player.property_count):
        city = table.board[player.properties[held]]
        if city.kind != Kind.CITY:
            continue
        corpz = 1.0 * percent_of(step, city.corpz)
        if step.who == Who.ROLLED_CITY:
            total += corpz / table.size
        elif step.who != Who.BEST_CITIES:
            total += corpz * is_named(city, step.who, step.index)
        elif city.active and city.values[city.corpz] > most:
            total, most = corpz, city.values[city.corpz]
    return total


def percent_change(table: Table, step: NewsStep, seat: int) -> float:
    names_cities = names_properties(step.who) and step.who != Who.OCEANS
    if step.who == Who.PROPERTY:
        names_cities = table.board[step.index].kind == Kind.CITY
    if step.thing == Thing.CORPZ and names_cities:
        moved = percent_of_garrisons(table, step, seat)
    else:
        moved = percent_moved(table, step, seat)
    return moved if step.amount > 0 else -moved


def payment(table: Table, step: NewsStep, seat: int) -> float:
    player = table.players[seat]
    if step.effect == Effect.PAY_PERCENT:
        return percent_moved(table, step, seat)
    amount = amount_due(table, step, seat, ARMY)
    return player.alive * amount * times_meant(table, step.who, step.index, seat)


def fee_change_worth(table: Table, me: Brain, step: NewsStep, seat: int) -> float:
    """The player's income less their outlay, on the fees that change."""
    total = 0.0
    for position in range(table.size):
        field = table.board[position]
        if field.active:
            meant = 1.0 * is_named(field, step.who, step.index)
            if not names_properties(step.who):
                meant = times_meant(table, step.who, step.index, field.owner)
            if step.effect == Effect.SCALE_FEES:
                on = ON_TABLE if step.who == Who.EVERYONE else ON_SEAT + field.owner
                on = position if names_properties(step.who) else on
                meant *= step.amount / (1 + table.fee_changes[on].more_times) - 1
            visits = table.alive - 1 if field.owner == seat else -1
            total += meant * visits * field.fee * field.landing
    rounds = min(step.rounds * 1.0, me.horizon) if step.rounds > 0 else me.horizon
    return (
        total * rounds if step.effect == Effect.SCALE_FEES else total * rounds * step.amount / 100
    )


def ending_worth(table: Table, seat: int) -> float:
    """The leader wins all that the others have, and each of those loses their own."""
    own, others, leads = portfolio(table, table.players[seat]), 0, True
    for other in range(table.seats):
        if other != seat:
            others += portfolio(table, table.players[other])
            leads &= own >= portfolio(table, table.players[other])
    return 1.0 * (others if leads else -own)


def naming_worth(table: Table, step: NewsStep, seat: int) -> float:
    """As for `ending_worth`, with the named player as the winner."""
    total = 0
    for other in range(table.seats):
        total += portfolio(table, table.players[other])
    own = portfolio(table, table.players[seat])
    return times_meant(table, step.who, step.index, seat) * total - own


def step_effect(table: Table, me: Brain, step: NewsStep, seat: int) -> float:
    player, total = table.players[seat], 0.0
    if step.effect == Effect.CHANGE:
        return (
            step.amount
            * unit_worth(table, me, step.thing)
            * times_meant(table, step.who, step.index, seat)
        )
    if step.effect == Effect.CHANGE_PERCENT:
        return percent_change(table, step, seat) * unit_worth(table, me, step.thing)
    if step.effect == Effect.RETURN_STOXX:
        return -player.stoxx[step.thing] * unit_worth(table, me, step.thing)
    if step.effect == Effect.CHANGE_FEES or step.effect == Effect.SCALE_FEES:
        return fee_change_worth(table, me, step, seat)
    if step.effect == Effect.WIN:
        return naming_worth(table, step, seat)
    if step.effect == Effect.END_GAME:
        return ending_worth(table, seat)
    if step.effect == Effect.SHARE_CASH:
        for other in range(table.seats):
            total += table.players[other].cash
        return total / table.alive - player.cash
    if not is_payment(step.effect):
        return 0.0
    if step.to == Who.PROPERTY and table.board[step.to_index].owner == NOBODY:
        return 0.0
    if times_meant(table, step.to, step.to_index, seat) == 0:
        return -payment(table, step, seat)
    for other in range(table.seats):
        total += (other != seat) * payment(table, step, other)
    return total


@apart
def card_effect(table: Table, me: Brain, seat: int) -> float:
    card, total = table.reference.news[table.news_card], 0.0
    for index in range(card.step_count):
        total += step_effect(table, me, card.steps[index], seat)
    return total


def censoring_gain(table: Table, me: Brain) -> float:
    """For Media's owner, with the bribes so far. Reactivating Media costs its mortgage sum."""
    media = table.board[table.question.field]
    gain = -card_effect(table, me, media.owner) - media.mortgage
    for seat in range(table.seats):
        gain += table.bribes[seat]
    return gain


def bribe_needed(table: Table, me: Brain) -> int:
    """Just enough to turn the censor, if that is worth paying: positive to censor, or 0."""
    at_stake = card_effect(table, me, me.seat)
    if at_stake == 0 or has_blocks(table, table.players[table.board[table.question.field].owner]):
        return 0
    leaning = censoring_gain(table, me)
    amount = int(abs(leaning)) + 1
    turns_censor = (leaning > 0) == (at_stake > 0)
    pays = fee_cost(table, me, amount) < abs(at_stake)
    if turns_censor and pays and amount <= spare_cash(table, me):
        return amount if at_stake < 0 else -amount
    return 0


@apart
def choose_bribe(table: Table, me: Brain) -> int:
    return min(max(abs(bribe_needed(table, me)), 1), table.question.count)


@apart
def choose_bribe_side(table: Table, me: Brain) -> int:
    bribe = bribe_needed(table, me)
    if bribe == 0:
        return NONE
    return Bribe.TO_CENSOR if bribe > 0 else Bribe.TO_PRINT
