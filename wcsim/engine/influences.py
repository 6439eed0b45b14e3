"""An enemy influence converts Corpz."""

from wcsim.engine.bank import recruit
from wcsim.engine.choices import NONE
from wcsim.engine.dice import roll
from wcsim.engine.events import Event
from wcsim.engine.game import Game
from wcsim.engine.holdings import give_up_corpz
from wcsim.engine.recording import tell
from wcsim.engine.table import Field, Table
from wcsim.engine.tally import OWNED_ROWS


def corpz_at_risk(table: Table, seat: int, influence: Field) -> int:
    player = table.players[seat]
    demanded = table.players[influence.owner].influences * table.rules.influence_corpz
    return min(demanded, player.army + player.city_corpz)


def visit_enemy_influence(game: Game, seat: int, influence: Field, arrival: int) -> None:
    """Roll again and beat the number that you arrived with."""
    table = game.table
    owned = table.players[influence.owner].influences
    tally = game.tally.influence[min(owned, OWNED_ROWS)][arrival]
    tally.visits += 1
    shown = roll(game.influence_dice, table.rules.move_die)
    tell(game, Event.INFLUENCE_ROLL, seat, influence.position, shown, arrival)
    if shown > arrival:
        return
    lost = corpz_at_risk(table, seat, influence)
    for _ in range(lost):
        give_up_corpz(game, seat, True)
    if lost > 0:
        gained = recruit(game, influence.owner, lost)
        tell(game, Event.GAIN_CORPZ, influence.owner, NONE, gained, 0)
    tally.conversions += 1
    tally.corpz += lost
    game.tally.fields[influence.position].converted += lost
