"""The win-chance model: each player's chance in any position."""

from wcsim.bots.learning.inputs import describe_player
from wcsim.bots.learning.network import BANKRUPT, Learner, Network, Notes, Position, Scored
from wcsim.engine.state.choices import NOBODY
from wcsim.engine.state.table import Table
from wcsim.native.primitives import apart, copy_record
from wcsim.native.vectors import add_rows, add_vector, rectified_dot, standardise

PRACTICALLY_CERTAIN = 0.9
_LOWEST = -1e30


def falling_odds(behind: float) -> float:
    """About e to the minus `behind`, from arithmetic alone: the same on every system."""
    step = min(behind, 60.0) * (1 / 16)
    growth = 1 + step * (1 + step * (0.5 + step * (1 / 6)))
    for _ in range(4):
        growth *= growth
    return 1 / growth


def score(table: Table, seat: int, network: Network, scored: Scored) -> float:
    """Of a player who has been described."""
    player, weights, scales = table.players[seat], network.weights, network.scales
    standardise(scored.inputs, scales.player_centres, scales.player_factors)
    scored.position, scored.property_count = player.position, player.property_count
    copy_record(scored.units, weights.scorer.bias)
    add_vector(scored.units, weights.fields[player.position].standing_on)
    for index in range(player.property_count):
        field = table.board[player.properties[index]]
        size = field.corpz if field.active else BANKRUPT
        scored.properties[index], scored.sizes[index] = field.position, size
        add_vector(scored.units, weights.fields[field.position].owning[size])
    add_rows(scored.units, weights.scorer.player, scored.inputs)
    return rectified_dot(scored.units, weights.scorer.output)


@apart
def rate_position(table: Table, network: Network, notes: Notes, position: Position) -> None:
    """Between two turns. Fills in `position.chances`."""
    chances, highest, total = position.chances, _LOWEST, 0.0
    for seat in range(table.seats):
        scored = position.players[seat]
        scored.alive = table.players[seat].alive
        if scored.alive:
            describe_player(table, seat, notes, scored.inputs)
    for seat in range(table.seats):
        scored = position.players[seat]
        chances[seat] = score(table, seat, network, scored) if scored.alive else _LOWEST
        highest = max(highest, chances[seat])
    for seat in range(table.seats):
        chances[seat] = falling_odds(highest - chances[seat]) * table.players[seat].alive
        total += chances[seat]
    for seat in range(table.seats):
        chances[seat] /= total


def win_chance(table: Table, me: Learner, seat: int) -> float:
    rate_position(table, me.network, me.notes, me.notes.position)
    return me.notes.position.chances[seat]


def certain_winner(table: Table, me: Learner) -> int:
    """The seat whose win is practically certain, or NOBODY. Leaves all chances in `memory`."""
    rate_position(table, me.network, me.notes, me.notes.position)
    certain = NOBODY
    for seat in range(table.seats):
        me.memory[seat] = me.notes.position.chances[seat]
        if me.notes.position.chances[seat] >= PRACTICALLY_CERTAIN:
            certain = seat
    return certain
