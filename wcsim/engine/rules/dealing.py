"""Cities that are dealt at the start."""

from wcsim.engine.measuring.recording import tell
from wcsim.engine.rules.borders import place_corpz
from wcsim.engine.rules.buying import acquire
from wcsim.engine.state.choices import NOBODY
from wcsim.engine.state.dice import roll
from wcsim.engine.state.events import Event
from wcsim.engine.state.game import Game
from wcsim.engine.state.table import Field
from wcsim.native.primitives import seldom
from wcsim.scenario.model.words import Kind


def is_free_city(field: Field) -> bool:
    return field.kind == Kind.CITY and field.owner == NOBODY


@seldom
def deal_cities(game: Game) -> None:
    """One at a time, and equally many to each. A city that cannot be paid for goes back."""
    table, free = game.table, 0
    for position in range(table.size):
        free += is_free_city(table.board[position])
    for card in range(min(table.house.dealt_cities, free // table.seats) * table.seats):
        seat, position, skipped = card % table.seats, -1, roll(game.shuffling, free)
        while skipped > 0:
            position += 1
            skipped -= is_free_city(table.board[position])
        city = table.board[position]
        price = city.price * table.house.dealt_cities_cost
        if table.players[seat].cash < price:
            tell(game, Event.CANNOT_AFFORD, seat, position, price, 0)
        else:
            free -= 1
            # Should it come up for sale again, that is no first offer.
            game.trials[position].is_open = False
            game.tally.house.allotted[position] += 1
            acquire(game, seat, city, price, Event.DEALT)


def garrison_dealt_cities(game: Game) -> None:
    """As after a purchase, since an empty city falls without a roll."""
    for seat in range(game.table.seats):
        player = game.table.players[seat]
        for index in range(player.property_count):
            place_corpz(game, seat, game.table.board[player.properties[index]])
