"""Writes a position into the engine's record."""

from wcsim.engine.state import position as records
from wcsim.engine.state.choices import NONE
from wcsim.runner.one_game.position import Position, Seat


def write_position(target: records.Position, position: Position) -> None:
    """The engine checks nothing, so the position must be a possible one."""
    target.is_given, target.alive, target.pot = True, len(position.seats), position.pot
    target.mover, target.turns = _or_lot(position.mover), _or_lot(position.turns)
    target.first_round, target.last_round = position.rounds
    target.most_cards[:] = position.most_cards
    for number, seat in enumerate(position.seats):
        _write_seat(target.seats[number], seat)
        for field, corpz, active in seat.properties:
            owned = target.owned[target.owned_count]
            owned.position, owned.seat, owned.corpz, owned.active = field, number, corpz, active
            target.owned_count += 1
    for on, percent, rounds in position.fees:
        if rounds:
            target.fees[on].timed, target.fees[on].rounds = percent, rounds
        else:
            target.fees[on].lasting += percent
    for on, factor in position.fee_factors:
        target.fees[on].more_times = factor - 1


def _write_seat(target: records.Seated, seat: Seat) -> None:
    target.cash, target.army, target.turns_to_miss = seat.cash, seat.army, seat.turns_to_miss
    target.position, target.group = _or_lot(seat.position), _or_lot(seat.group)
    target.buying, target.has_loan = seat.buying, seat.has_loan
    target.just_cruised = seat.just_cruised
    target.stoxx[:], target.unknown_stoxx = seat.stoxx, seat.unknown_stoxx
    target.unknown_cards[:] = [_or_lot(each) for each in seat.unknown_cards]
    for deck, hand in enumerate(seat.hands):
        for card in hand:
            target.hand[deck][card] += 1


def _or_lot(value: int | None) -> int:
    return NONE if value is None else value
