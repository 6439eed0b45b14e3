"""Where a player lands in the long run, with every move that a field, News or a house rule orders.

The player makes no choice: they roll, stay on Vacation, sit out a crisis, and nobody censors.
A Leader's state is its field, plus the board's size if it is in crisis. All else is a matrix of
the chances to get from one state to another.
"""

from collections.abc import Iterable, Sequence
from functools import reduce

import numpy as np
from numpy.typing import NDArray

from wcsim.errors import InputError
from wcsim.odds.movement import move_ways, sum_ways
from wcsim.option_names import option_name
from wcsim.scenario.model.board import BoardField
from wcsim.scenario.model.house_rules import Condition, HouseRule, Measure, Trigger
from wcsim.scenario.model.news import Effect, NewsCard, Step, Who
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.model.words import Kind

Chances = NDArray[np.float64]

_MOVES = (Effect.MOVE_BY, Effect.MOVE_TO, Effect.CRISIS)
_BY_DICE = (Measure.ROUND, Measure.ROLL, Measure.MOVE_ROLL)
_FOLLOWED = (Trigger.EACH_ROUND, Trigger.TURN_STARTS, Trigger.PASSES_START, Trigger.LANDS_ON)
# These happen too seldom to count in the long run.
_ONCE = (Trigger.SETUP, Trigger.GOES_OUT)


def long_run_landings(scenario: Scenario) -> Chances:
    """Each field's share of the landings. Raises InputError if dice alone do not decide them."""
    turn, lands = _Loop(scenario).turn()
    # Resting half of the time changes no share, but lets a loop that goes in step settle too.
    settled = (turn + np.eye(len(turn))) / 2
    for _ in range(50):
        settled = settled @ settled
        settled /= settled.sum(axis=1, keepdims=True)
    landings: Chances = settled[0] @ lands
    landings[landings < 1e-15] = 0
    if not landings.any():
        raise InputError.at(scenario.name, "under these rules, no move ends with a landing")
    landings /= landings.sum()
    return landings


def news_left_out(scenario: Scenario) -> list[NewsCard]:
    """Those whose moves depend on the other players."""
    is_drawn = any(field.kind == Kind.NEWS for field in scenario.board)
    return [card for card in scenario.news if is_drawn and card.count and _moves_others(card.steps)]


def _moves(steps: Iterable[Step]) -> list[Step]:
    return [step for step in steps if step.effect in _MOVES]


def _moves_others(steps: Iterable[Step]) -> bool:
    return any(step.target.who != Who.DRAWER for step in _moves(steps))


def _not_exact(place: str, reason: str) -> InputError:
    table = option_name("table", "landings")
    return InputError.at(
        place,
        f"moves a Leader {reason}, so the landings have no exact odds; simulate measures them in "
        f"{table}",
    )


class _Loop:
    def __init__(self, scenario: Scenario) -> None:
        self.scenario, self.size = scenario, len(scenario.board)
        self.still = np.eye(2 * self.size)
        self.rules = [
            (rule, self._effect(rule.steps))
            for number, rule in enumerate(scenario.house_rules, 1)
            if self._counts(rule, f"house rule {number}")
        ]
        self.news = self._news()
        self.visited = [self._visited(field) for field in scenario.board]

    def turn(self) -> tuple[Chances, Chances]:
        """By the field on which a turn begins: where the next begins, and where this one lands."""
        size, ways = self.size, move_ways(self.scenario)
        after, lands = np.zeros((size, 2 * size)), np.zeros((size, size))
        for roll in filter(ways.__getitem__, range(len(ways))):
            for start in range(size):
                stands, landed = self._rolled(start, roll)
                after[start] += stands * ways[roll] / sum(ways)
                lands[start, (start + roll) % size] += landed * ways[roll] / sum(ways)
        before = self._ruled(
            self._ruled(self.still[:size], Trigger.EACH_ROUND), Trigger.TURN_STARTS
        )
        free = before[:, :size]
        # The turns that a crisis costs have no landing, so they need no states.
        return free @ (after[:, :size] + after[:, size:]) + before[:, size:], free @ lands

    def _rolled(self, start: int, roll: int) -> tuple[Chances, float]:
        """Where the Leader stands afterwards, and the chance that it landed."""
        laps, goal = divmod(start + roll, self.size)
        stopped, goes_on = np.zeros(2 * self.size), 1.0
        for _ in range(laps):
            passed = goes_on * self._ruled(self.still[goal], Trigger.PASSES_START, roll)
            goes_on, passed[goal] = passed[goal], 0
            stopped += passed
        landed = self._ruled(self.visited[goal], Trigger.LANDS_ON, roll, self.scenario.board[goal])
        return stopped + goes_on * landed, goes_on

    def _ruled(
        self, states: Chances, when: Trigger, roll: int = 0, at: BoardField | None = None
    ) -> Chances:
        for rule, effect in self.rules:
            if rule.when == when and (at is None or at.is_at(rule.place)):
                chance = float(np.prod([self._chance(each, roll) for each in rule.conditions]))
                states = chance * states @ effect + (1 - chance) * states
        return states

    def _counts(self, rule: HouseRule, place: str) -> bool:
        """False if it changes no landing. Raises if it does so in a way that no dice decide."""
        rounds = [each for each in rule.conditions if each.measure == Measure.ROUND]
        cap = self.scenario.rules.round_cap
        if not _moves(rule.steps) or rule.when in _ONCE:
            return False
        applies = sum(all(each.holds_for(n) for each in rounds) for n in range(1, cap + 1))
        if applies <= 1 < cap:
            return False
        if applies < cap:
            raise _not_exact(place, "in some rounds only")
        is_dice = all(each.measure in _BY_DICE for each in rule.conditions)
        if rule.when not in _FOLLOWED or not is_dice:
            raise _not_exact(place, "according to how the game stands")
        for_all_alike = rule.when == Trigger.EACH_ROUND and not rule.is_personal
        moved = {step.target.who for step in _moves(rule.steps)}
        if moved != {Who.EVERYONE if for_all_alike else Who.DRAWER}:
            raise _not_exact(place, "according to what the other players do")
        return True

    def _chance(self, condition: Condition, roll: int) -> float:
        if condition.measure == Measure.MOVE_ROLL:
            return condition.holds_for(roll)
        if condition.measure == Measure.ROUND:
            return 1
        sides = condition.sides or self.scenario.rules.move_die
        return sum(map(condition.holds_for, range(1, sides + 1))) / sides

    def _visited(self, field: BoardField) -> Chances:
        """The state after the field's own action."""
        if _moves_others(field.effect):
            place = f"field {field.position} ({field.name})"
            raise _not_exact(place, "according to what the other players do")
        steps = (
            [Step(effect=Effect.CRISIS, amount=0)] if field.kind == Kind.CRISIS else field.effect
        )
        action = self.news if field.kind == Kind.NEWS else self._effect(steps)
        return np.array(action[field.position])

    def _news(self) -> Chances:
        """Each copy is drawn equally often."""
        left_out, cards = news_left_out(self.scenario), [x for x in self.scenario.news if x.count]
        effects = [x.count * self._effect(() if x in left_out else x.steps) for x in cards]
        return np.sum(effects, axis=0) / sum(x.count for x in cards) if cards else self.still

    def _effect(self, steps: Sequence[Step]) -> Chances:
        def of(chosen: Iterable[Step]) -> Chances:
            return reduce(np.matmul, map(self._step, _moves(chosen)), self.still)

        if not any(step.otherwise for step in steps):
            return of(steps)
        rules, board = self.scenario.rules, self.scenario.board
        ways = sum_ways(rules.border_dice, rules.border_die)
        city = sum(n for n, x in zip(ways, board, strict=False) if x.kind == Kind.CITY) / sum(ways)
        return city * of(step for step in steps if not step.otherwise) + (1 - city) * of(steps)

    def _step(self, step: Step) -> Chances:
        size, board = self.size, self.scenario.board
        if step.effect == Effect.CRISIS:
            hq = next((field.position for field in board if field.kind == Kind.HQ), None)
            held = size * (self.scenario.events.crisis_turns > 0)
            return self.still[[(n % size if hq is None else hq) + held for n in range(2 * size)]]
        ends = [self._end_of(step, start) for start in range(size)]
        return self.still[[*ends, *range(size, 2 * size)]]

    def _end_of(self, step: Step, start: int) -> int:
        if step.effect == Effect.MOVE_BY:
            return (start + step.amount) % self.size
        ahead = ((start + n) % self.size for n in range(1, self.size))
        return next((n for n in ahead if self.scenario.board[n].is_at(step.place)), start)
