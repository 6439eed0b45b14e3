"""Playing a designer's own rules. `scenario.model.house_rules` says what each trigger means.

No rule is played inside another. An effect can set off nothing but a player's going out, and that
happens once to each, so every chain ends.
"""

from wcsim.engine.measuring.recording import tell
from wcsim.engine.rules.conditions import conditions_hold
from wcsim.engine.rules.debt import most_cash
from wcsim.engine.rules.news import play_steps
from wcsim.engine.rules.victory import is_over
from wcsim.engine.state.choices import NONE
from wcsim.engine.state.events import Event
from wcsim.engine.state.game import Game
from wcsim.engine.state.seats import includes
from wcsim.engine.state.table import OwnRule, has_field
from wcsim.native.primitives import seldom
from wcsim.scenario.model.house_rules import Trigger


@seldom
def play_due_rules(game: Game) -> None:
    """Those of the triggers on the agenda, each followed by those of whoever it puts out."""
    agenda, reference = game.agenda, game.table.reference
    play_departures(game)
    for index in range(agenda.count):
        due = agenda.due[index]
        for number in range(reference.rule_count):
            rule = reference.rules[number]
            is_here = due.position == NONE or has_field(rule.places, due.position)
            if rule.when == due.trigger and is_here:
                play_rule(game, number, due.seat)
                play_departures(game)
    agenda.count = 0


def play_departures(game: Game) -> None:
    table, agenda = game.table, game.agenda
    while agenda.departures < table.seats - table.alive:
        seat = 0
        while game.outcome.place[seat] != table.seats - agenda.departures:
            seat += 1
        agenda.departures += 1
        for number in range(table.reference.rule_count):
            if table.reference.rules[number].when == Trigger.GOES_OUT:
                play_rule(game, number, seat)


@seldom
def play_rule(game: Game, number: int, about: int) -> None:
    """For all who meet its conditions. They are all checked before it is played for the first."""
    table, rule = game.table, game.table.reference.rules[number]
    if is_over(game):
        return
    for_table = rule.when == Trigger.SETUP or rule.when == Trigger.EACH_ROUND
    is_about_player = rule.is_personal or not for_table
    # A rule of the whole table, like one for going out, is played even if `about` is out.
    needs_player = is_about_player and rule.when != Trigger.GOES_OUT
    met, is_repeat = 0, False
    for seat in range(table.seats):
        is_meant = seat == about or (for_table and rule.is_personal)
        if is_meant and (table.players[seat].alive or not needs_player):
            met |= int(conditions_hold(game, number, seat)) << seat
    for seat in range(table.seats):
        if includes(met, seat) and (table.players[seat].alive or not needs_player):
            if game.over or (is_repeat and not rule.repeats):
                return
            tell(game, Event.RULE, seat, NONE, number, int(is_about_player))
            game.tally.house.fired[number] += 1
            game.tally.house.fired_in_games[number] += 1 - ((game.course.fired >> number) & 1)
            game.course.fired |= 1 << number
            play_effect(game, rule, seat, is_repeat)
            is_repeat = True
            if rule.player_wins and game.named != 0:
                game.named = met  # so that the portfolio decides among them, and not the seat


def play_effect(game: Game, rule: OwnRule, seat: int, is_repeat: bool) -> None:
    """Also notes what time has cost each player, by all that they could raise before and after."""
    table, ruin = game.table, game.course.ruin
    is_timed = rule.is_timed or (rule.follows_out and ruin.by_clock)
    if is_timed:
        for each in range(table.seats):
            if ruin.drained[each] <= 0:
                ruin.drained[each] = ruin.to_players[each] = 0
            ruin.drained[each] += most_cash(table, each)
    ruin.in_timed_rule = is_timed
    play_steps(game, rule.effect, seat, is_repeat)
    ruin.in_timed_rule = False
    if is_timed:
        for each in range(table.seats):
            ruin.drained[each] -= most_cash(table, each)
    if game.over and (rule.is_timer or (rule.follows_out and ruin.by_clock)):
        ruin.ended_by_clock = True
