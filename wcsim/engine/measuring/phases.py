"""Shares a game's turns and money out among its opening, its build-up and its endgame."""

from wcsim.engine.state.game import Game
from wcsim.engine.state.probes import FLOWS, Phase


def count_phase(game: Game, sign: int) -> None:
    """The running totals are taken off as a phase begins (-1), and added as it ends (1)."""
    tally = game.tally
    phase = tally.probes.phases[game.probing.phase]
    phase.turns += sign * game.outcome.turns
    for flow in range(FLOWS):
        phase.from_bank[flow] += sign * tally.from_bank[flow]
        phase.to_bank[flow] += sign * tally.to_bank[flow]
    for position in range(game.table.size):
        phase.fees += sign * tally.fields[position].fees


def follow_phases(game: Game) -> None:
    """After a turn."""
    table, buying = game.table, 0
    for seat in range(table.seats):
        buying += table.players[seat].buying
    before_out = Phase.OPENING if buying > 0 else Phase.BUILD_UP
    phase = Phase.ENDGAME if table.alive < table.seats else before_out
    if phase != game.probing.phase:
        count_phase(game, 1)
        game.probing.phase = phase
        count_phase(game, -1)
