"""Noting that a trigger has happened. `rules.own_rules` plays its rules once the deed is done."""

from wcsim.engine.state.game import Game


def set_off(game: Game, trigger: int, seat: int, position: int) -> None:
    if (game.table.triggers >> trigger) & 1:
        due = game.agenda.due[game.agenda.count]
        due.trigger, due.seat, due.position = trigger, seat, position
        game.agenda.count += 1
