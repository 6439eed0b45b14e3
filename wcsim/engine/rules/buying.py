"""Buying a free property, and taking over a bankrupt city."""

from wcsim.engine.asking import ask_yes_no
from wcsim.engine.measuring.recording import count_use, grant, tell
from wcsim.engine.measuring.trials import join_trial
from wcsim.engine.rules.bank import spend, transfer
from wcsim.engine.rules.borders import place_corpz
from wcsim.engine.rules.debt import offer_reactivation
from wcsim.engine.rules.holdings import set_owner
from wcsim.engine.state.agenda import set_off
from wcsim.engine.state.choices import Mechanic, Topic
from wcsim.engine.state.events import Event
from wcsim.engine.state.game import Game
from wcsim.engine.state.table import Field
from wcsim.engine.state.tally import Flow
from wcsim.scenario.model.house_rules import Trigger
from wcsim.scenario.model.words import Kind


def buying_mechanic(field: Field) -> int:
    """`Mechanic` lists cities, oceans and influences in the order of `Kind`."""
    return Mechanic.CITIES + field.kind


def offer_property(game: Game, seat: int, field: Field) -> None:
    """Only cash in hand counts. What stays unsold is auctioned, under that house rule."""
    position, buys = field.position, False
    if game.trials[position].is_open and join_trial(game, seat, field):
        buys = game.trials[position].buys
        if not buys:
            # Or both arms of the trial could end up with the property.
            game.agenda.barred = seat
            set_off(game, Trigger.DECLINES, seat, position)
    elif game.table.players[seat].cash < field.price:
        tell(game, Event.CANNOT_AFFORD, seat, position, field.price, 0)
    elif grant(game, seat, buying_mechanic(field)):
        game.tally.fields[position].offers += 1
        buys = ask_yes_no(game, seat, Topic.BUY, position, field.price)
        if buys:
            count_use(game, seat, buying_mechanic(field))
        else:
            tell(game, Event.DECLINE, seat, position, field.price, 0)
            set_off(game, Trigger.DECLINES, seat, position)
    if buys:
        game.tally.fields[position].purchases += 1
        buy(game, seat, field, field.price, Event.BUY)
    elif game.table.house.auction:
        game.agenda.unsold = position


def buy(game: Game, seat: int, field: Field, price: int, event: int) -> None:
    acquire(game, seat, field, price, event)
    if field.kind == Kind.CITY:
        place_corpz(game, seat, field)
    set_off(game, Trigger.BUYS, seat, field.position)


def acquire(game: Game, seat: int, field: Field, price: int, event: int) -> None:
    """From the bank. Whatever it cost, it has paid back once it has earned its printed price."""
    set_owner(game, field, seat, True)
    spend(game, seat, price, Flow.PURCHASES)
    tell(game, event, seat, field.position, price, 0)
    game.course.bought_in_round[field.position] = game.table.round
    game.course.still_to_earn[field.position] = max(field.price, 1)


def offer_takeover(game: Game, seat: int, city: Field) -> None:
    """The price goes to the old owner, and Corpz must wait for a return or an airlift."""
    price, owner = game.table.debt.takeover, city.owner
    if game.table.players[seat].cash < price:
        tell(game, Event.CANNOT_AFFORD, seat, city.position, price, 0)
    elif ask_yes_no(game, seat, Topic.TAKE_OVER, city.position, price):
        transfer(game, seat, owner, price)
        set_owner(game, city, seat, False)
        tell(game, Event.TAKE_OVER, seat, city.position, price, owner)
        offer_reactivation(game, seat, city, Topic.REACTIVATE_ON_TAKEOVER)
        set_off(game, Trigger.LOSES_CITY, owner, city.position)
    else:
        tell(game, Event.DECLINE_TAKEOVER, seat, city.position, price, 0)
