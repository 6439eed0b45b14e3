"""Buying a free property, and taking over a bankrupt city."""

from wcsim.engine.asking import ask_yes_no
from wcsim.engine.measuring.recording import count_use, grant, tell
from wcsim.engine.measuring.trials import join_trial
from wcsim.engine.rules.bank import spend, transfer
from wcsim.engine.rules.borders import place_corpz
from wcsim.engine.rules.debt import offer_reactivation
from wcsim.engine.rules.holdings import set_owner
from wcsim.engine.state.choices import Mechanic, Topic
from wcsim.engine.state.events import Event
from wcsim.engine.state.game import Game
from wcsim.engine.state.table import Field
from wcsim.engine.state.tally import Flow
from wcsim.scenario.model.words import Kind


def buying_mechanic(field: Field) -> int:
    """`Mechanic` lists cities, oceans and influences in the order of `Kind`."""
    return Mechanic.CITIES + field.kind


def offer_property(game: Game, seat: int, field: Field) -> None:
    """Only cash in hand counts. There is no auction."""
    position = field.position
    if game.trials[position].is_open and join_trial(game, seat, field):
        if game.trials[position].buys:
            buy(game, seat, field)
    elif game.table.players[seat].cash < field.price:
        tell(game, Event.CANNOT_AFFORD, seat, position, field.price, 0)
    elif grant(game, seat, buying_mechanic(field)):
        game.tally.fields[position].offers += 1
        if ask_yes_no(game, seat, Topic.BUY, position, field.price):
            count_use(game, seat, buying_mechanic(field))
            buy(game, seat, field)
        else:
            tell(game, Event.DECLINE, seat, position, field.price, 0)


def buy(game: Game, seat: int, field: Field) -> None:
    price = field.price
    set_owner(game, field, seat, True)
    spend(game, seat, price, Flow.PURCHASES)
    tell(game, Event.BUY, seat, field.position, price, 0)
    game.tally.fields[field.position].purchases += 1
    game.course.bought_in_round[field.position] = game.table.round
    game.course.still_to_earn[field.position] = max(price, 1)
    if field.kind == Kind.CITY:
        place_corpz(game, seat, field)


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
    else:
        tell(game, Event.DECLINE_TAKEOVER, seat, city.position, price, 0)
