"""An enemy influence converts Corpz."""

from wcsim.engine.measuring.ledger import book_converts
from wcsim.engine.measuring.recording import tell
from wcsim.engine.rules.bank import recruit
from wcsim.engine.rules.holdings import give_up_corpz
from wcsim.engine.state.choices import NONE
from wcsim.engine.state.dice import roll_move
from wcsim.engine.state.events import Event
from wcsim.engine.state.game import Game
from wcsim.engine.state.table import Field
from wcsim.engine.state.tally import OWNED_ROWS
from wcsim.scenario.model.limits import MAX_SIDES


def visit_enemy_influence(game: Game, seat: int, influence: Field, arrival: int) -> None:
    """Roll again and beat the number that you arrived with."""
    table = game.table
    owned = min(table.players[influence.owner].influences, OWNED_ROWS)
    if arrival <= MAX_SIDES:
        tally = game.tally.influence[owned][arrival]
    else:
        tally = game.tally.house.far_influence[owned][arrival - MAX_SIDES - 1]
    tally.visits += 1
    shown = roll_move(table, game.influence_dice)
    tell(game, Event.INFLUENCE_ROLL, seat, influence.position, shown, arrival)
    if shown > arrival:
        return
    lost = min(influence.converts, table.players[seat].army + table.players[seat].city_corpz)
    for _ in range(lost):
        give_up_corpz(game, seat, True)
    if lost > 0:
        gained = recruit(game, influence.owner, lost)
        tell(game, Event.GAIN_CORPZ, influence.owner, NONE, gained, 0)
    tally.conversions += 1
    tally.corpz += lost
    book_converts(game, influence, lost)
    game.tally.fields[influence.position].converted += lost
