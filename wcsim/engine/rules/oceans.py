"""Ocean fees and cruises."""

from wcsim.engine.asking import allow, allow_if, ask, pose
from wcsim.engine.measuring.ledger import book_cruise
from wcsim.engine.measuring.recording import count_use, grant, tell
from wcsim.engine.rules.debt import pay_fee
from wcsim.engine.state.choices import NONE, Mechanic, Topic
from wcsim.engine.state.events import Event
from wcsim.engine.state.game import Game
from wcsim.engine.state.table import Field
from wcsim.scenario.model.words import Kind


def is_active_ocean(field: Field) -> bool:
    return (field.kind == Kind.OCEAN) & field.active


def cruise(game: Game, seat: int) -> bool:
    """True if the player spends the turn cruising. The turn after a cruise is an ordinary move."""
    table, player = game.table, game.table.players[seat]
    here = table.board[player.position]
    rested, player.just_cruised = not player.just_cruised, False
    if not (is_active_ocean(here) & (here.owner == seat) & rested):
        return False
    question = pose(game, Topic.CRUISE, here.position, 0)
    allow(question, NONE)
    for index in range(table.reference.holding_count):
        position = table.reference.holdings[index]
        is_open = is_active_ocean(table.board[position])
        allow_if(question, position, is_open & (position != here.position))
    if question.count == 1 or not grant(game, seat, Mechanic.CRUISES):
        return False
    target = ask(game, seat)
    if target == NONE:
        return False
    book_cruise(game, here, table.board[target])
    player.position, player.just_cruised, game.agenda.rolled = target, True, 0
    count_use(game, seat, Mechanic.CRUISES)
    tell(game, Event.CRUISE, seat, target, 0, 0)
    game.tally.fields[target].landings += 1
    ocean = table.board[target]
    if ocean.owner != seat:
        pay_fee(game, seat, ocean, table.cruise_factor * ocean.fee)
    return True
