"""Drawing a News card, and playing the steps of a card, a house rule or a field."""

from wcsim.engine.asking import allow_if, ask, pose
from wcsim.engine.measuring.recording import tell
from wcsim.engine.rules.bank import receive, recruit, spend
from wcsim.engine.rules.borders import garrison
from wcsim.engine.rules.cards import draw_cards, return_cards
from wcsim.engine.rules.censorship import is_censored
from wcsim.engine.rules.corners import enter_crisis
from wcsim.engine.rules.craps import play_craps
from wcsim.engine.rules.debt import pay
from wcsim.engine.rules.fees import change_fees, update_fees
from wcsim.engine.rules.holdings import force_at, remove_corpz
from wcsim.engine.rules.news_amounts import amount_due, is_payment
from wcsim.engine.rules.news_targets import (
    are_opposites,
    as_set,
    best_city,
    forget_picks,
    is_named,
    names_properties,
    payee,
    players_meant,
    roll_city,
)
from wcsim.engine.rules.stoxx import return_stoxx, take_stoxx
from wcsim.engine.state.choices import ARMY, NOBODY, NONE, Topic
from wcsim.engine.state.events import Event
from wcsim.engine.state.game import Game
from wcsim.engine.state.seats import includes, seat_after
from wcsim.engine.state.table import ON_SEAT, ON_TABLE, NewsItem, NewsStep, has_field
from wcsim.engine.state.tally import Ending, Flow
from wcsim.native.primitives import seldom
from wcsim.scenario.model.news import Effect, Thing, Who
from wcsim.scenario.model.words import Kind

# From each event of a change of fees to that of a factor.
AS_FACTOR = Event.ALL_FEES_TIMES - Event.ALL_FEES


def read_news(game: Game, seat: int) -> bool:
    """The pile is shuffled once, and a drawn card goes under it. True if one is played."""
    table = game.table
    if table.reference.news_count == 0:
        return False
    table.news_card, table.drawer = game.news_order[game.news_top], seat
    game.news_top = (game.news_top + 1) % table.reference.news_count
    tell(game, Event.NEWS, seat, NONE, table.news_card, 0)
    if is_censored(game):
        return False
    play_steps(game, table.reference.news[table.news_card], seat, False)
    return True


@seldom
def play_steps(game: Game, card: NewsItem, drawer: int, is_repeat: bool) -> None:
    """A repeat for one more player has only the personal steps, and the same rolled city."""
    game.table.drawer, has_rolled = drawer, is_repeat
    forget_picks(game)
    for index in range(card.step_count):
        step = card.steps[index]
        if is_repeat and not step.is_personal:
            continue
        if step.who == Who.ROLLED_CITY and not has_rolled:
            game.rolled_city, has_rolled = roll_city(game), True
        rolled = game.rolled_city
        if step.effect != Effect.CHANGE or not names_properties(step.who):
            settle_debts(game)
        if not game.over and not (step.otherwise and rolled != NONE):
            play_step(game, step, rolled if step.who == Who.ROLLED_CITY else step.index)
    settle_debts(game)


def settle_debts(game: Game) -> None:
    """What a card's named properties owe the bank is paid in turn order from the drawer."""
    table = game.table
    for offset in range(table.seats):
        seat = seat_after(table, table.drawer, offset)
        owed, game.news_debts[seat] = game.news_debts[seat], 0
        if owed > 0 and not game.over:
            charge(game, seat, NOBODY, owed)


@seldom
def charge(game: Game, seat: int, creditor: int, amount: int) -> None:
    pay(game, seat, creditor, amount, Flow.NEWS)


def play_step(game: Game, step: NewsStep, index: int) -> None:
    if step.effect == Effect.SHARE_CASH:
        share_cash(game)
    elif step.effect == Effect.CRAPS:
        play_craps(game, game.table.drawer)
    elif step.effect == Effect.RETURN_STOXX:
        for seat in range(game.table.seats):
            return_stoxx(game, seat, step.thing, game.table.market.supply)
    elif step.effect == Effect.END_GAME:
        game.over, game.outcome.ending = True, Ending.PORTFOLIO
        tell(game, Event.GAME_ENDED, game.table.drawer, NONE, 0, 0)
    elif step.effect == Effect.CHANGE_FEES or step.effect == Effect.SCALE_FEES:
        change_named_fees(game, step)
    else:
        affect_targets(game, step, index)


def change_named_fees(game: Game, step: NewsStep) -> None:
    """A change lies on properties whoever owns them, and on players whatever they own."""
    table = game.table
    if step.who == Who.EVERYONE:
        lay_on_fees(game, step, ON_TABLE, table.drawer, Event.ALL_FEES)
    elif names_properties(step.who):
        for position in range(table.size):
            if is_named(table.board[position], step.who, step.index):
                lay_on_fees(game, step, position, table.drawer, Event.PROPERTY_FEES)
    else:
        seats = players_meant(game, step.who, 0)
        for seat in range(table.seats):
            if includes(seats, seat) and table.players[seat].alive:
                lay_on_fees(game, step, ON_SEAT + seat, seat, Event.PLAYER_FEES)
    update_fees(table)


def lay_on_fees(game: Game, step: NewsStep, on: int, seat: int, event: int) -> None:
    position = on if on < ON_SEAT else NONE
    if step.effect == Effect.SCALE_FEES:
        game.table.fee_changes[on].more_times = step.amount - 1
        tell(game, event + AS_FACTOR, seat, position, step.amount, 0)
    else:
        change_fees(game.table, on, step.amount, step.rounds)
        tell(game, event, seat, position, step.amount, step.rounds)


def affect_targets(game: Game, step: NewsStep, index: int) -> None:
    """Nobody pays themselves, and a payment to an unowned property is not made."""
    table, receiver = game.table, NOBODY
    if is_payment(step.effect):
        receiver = payee(game, step)
        if receiver == NOBODY:
            return
    by_property = names_properties(step.who)
    ranked_out = as_set(receiver) if are_opposites(step.who, step.to) else 0
    seats = 0 if by_property else players_meant(game, step.who, ranked_out)
    for offset in range(table.seats):
        seat = seat_after(table, table.drawer, offset)
        player = table.players[seat]
        if not player.alive or seat == receiver or game.over:
            continue
        if includes(seats, seat):
            affect(game, step, seat, ARMY, receiver)
        elif by_property:
            meant = best_city(game, seat) if step.who == Who.BEST_CITIES else index
            # Going out empties the list, and so ends the loop.
            held = 0
            while held < player.property_count:
                field = table.board[player.properties[held]]
                if is_named(field, step.who, meant):
                    place = field.position if field.kind == Kind.CITY else ARMY
                    affect(game, step, seat, place, receiver)
                held += 1


def affect(game: Game, step: NewsStep, seat: int, place: int, receiver: int) -> None:
    """`place` is where Corpz change."""
    if step.effect == Effect.CRISIS:
        enter_crisis(game, seat)
    elif step.effect == Effect.WIN:
        game.over, game.outcome.ending, game.named = True, Ending.NAMED_WINNER, 1 << seat
        tell(game, Event.NAMED_WINNER, seat, NONE, 0, 0)
    elif step.effect == Effect.RAZE:
        raze_city(game, seat)
    elif step.effect == Effect.MOVE_BY or step.effect == Effect.MOVE_TO:
        put_down_leader(game, step, seat)
    elif step.effect == Effect.CHANGE_PERCENT or step.effect == Effect.PAY_PERCENT:
        move_percent(game, step, seat, place, receiver)
    elif step.effect == Effect.PAY or step.effect == Effect.PAY_HALF:
        charge(game, seat, receiver, amount_due(game.table, step, seat, place))
    elif step.effect == Effect.CHANGE and step.amount > 0:
        gain(game, seat, place, step.thing, step.amount)
    elif step.effect == Effect.CHANGE:
        lose(game, seat, place, step.thing, -step.amount)


def move_percent(game: Game, step: NewsStep, seat: int, place: int, receiver: int) -> None:
    """A share of cash is always in hand, so it is paid at once."""
    amount = amount_due(game.table, step, seat, place)
    if amount == 0:
        return
    if step.thing == Thing.MONEY:
        tell(game, Event.NEWS_PERCENT, seat, NONE, abs(step.amount), amount)
    if step.effect == Effect.CHANGE_PERCENT and step.amount > 0:
        gain(game, seat, place, step.thing, amount)
    elif step.thing == Thing.MONEY:
        charge(game, seat, receiver, amount)
    else:
        lose(game, seat, place, step.thing, amount)


def gain(game: Game, seat: int, place: int, thing: int, amount: int) -> None:
    """Corpz for a full or bankrupt city go to the army."""
    if thing == Thing.MONEY:
        receive(game, seat, amount, Flow.NEWS)
        tell(game, Event.RECEIVE, seat, NONE, amount, 0)
    elif thing == Thing.CORPZ:
        tell(game, Event.GAIN_CORPZ, seat, NONE, recruit(game, seat, amount), 0)
        if place != ARMY:
            city = game.table.board[place]
            if city.active and city.corpz < city.slots:
                garrison(game, city, min(amount, city.slots - city.corpz))
    elif thing >= Thing.LEADER:
        draw_cards(game, seat, thing - Thing.LEADER, amount)
    else:
        take_stoxx(game, seat, thing, amount)


def lose(game: Game, seat: int, place: int, thing: int, amount: int) -> None:
    """Money is a debt. Anything else is lost only as far as the player has it."""
    if thing == Thing.MONEY:
        game.news_debts[seat] += amount
    elif thing == Thing.CORPZ:
        lost = min(amount, force_at(game.table, seat, place))
        if lost > 0:
            remove_corpz(game.table, seat, place, lost)
            tell(game, Event.LOSE_CORPZ, seat, place, lost, 0)
    elif thing >= Thing.LEADER:
        return_cards(game, seat, thing - Thing.LEADER, amount)
    else:
        return_stoxx(game, seat, thing, amount)


def put_down_leader(game: Game, step: NewsStep, seat: int) -> None:
    """Nothing happens on the way or on the field. A Leader in crisis stays."""
    player, size = game.table.players[seat], game.table.size
    if player.turns_to_miss > 0:
        return
    steps = step.amount
    if step.effect == Effect.MOVE_TO:
        steps = 1
        while steps < size and not has_field(step.places, (player.position + steps) % size):
            steps += 1
    player.position = (player.position + steps) % size
    tell(game, Event.MOVED, seat, player.position, 0, 0)


def raze_city(game: Game, seat: int) -> None:
    table = game.table
    question = pose(game, Topic.RAZE, NONE, 0)
    for position in range(table.size):
        allow_if(question, position, table.board[position].kind == Kind.CITY)
    city = table.board[ask(game, seat)]
    tell(game, Event.RAZE, seat, city.position, 0, 0)
    lose(game, city.owner, city.position, Thing.CORPZ, city.corpz)


def share_cash(game: Game) -> None:
    """Only the remainder goes to the bank; the rest stays among the players."""
    table, pool = game.table, 0
    for seat in range(table.seats):
        pool += table.players[seat].cash
    share, remainder = pool // table.alive, pool % table.alive
    for seat in range(table.seats):
        player = table.players[seat]
        if player.alive:
            change, player.cash = share - player.cash, share + remainder
            spend(game, seat, remainder, Flow.NEWS)
            remainder = 0
            tell(game, Event.SHARE_CASH, seat, NONE, change, 0)
