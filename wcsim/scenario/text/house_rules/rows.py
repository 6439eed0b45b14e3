"""A whole rule as its three cells, or as one line with `|` between them."""

import re
from collections.abc import Sequence

from wcsim.message import Message
from wcsim.scenario.model.board import BoardField
from wcsim.scenario.model.house_rules import Condition, HouseRule
from wcsim.scenario.model.news import Step
from wcsim.scenario.text.house_rules.condition_words import describe_conditions
from wcsim.scenario.text.house_rules.conditions import read_conditions
from wcsim.scenario.text.house_rules.triggers import When, describe_when, read_when
from wcsim.scenario.text.names import quoted
from wcsim.scenario.text.news.board_names import names_on
from wcsim.scenario.text.news.describe import describe_steps
from wcsim.scenario.text.news.effects import Use
from wcsim.scenario.text.news.parse import read_card

EXAMPLE = "passes start | is poorest | +100b"
# A name in quotes may hold the bar.
_LINE = re.compile(r'((?:"[^"]*"|[^|])*+)\|(?:([^|"]*)\|)?(.*)', re.DOTALL)


def read_effect(text: str, board: Sequence[BoardField], use: Use = Use.CARD) -> tuple[Step, ...]:
    """Of a rule or a field. Raises ValueError with the cause."""
    if not text.strip():
        raise ValueError(Message("cause.rule.no_effect"))
    return read_card(text, names_on(board), use=use)


def describe_effect(steps: Sequence[Step], board: Sequence[BoardField]) -> str:
    return describe_steps(steps, board, drawer="player")


def rule_of(
    when: When, conditions: tuple[Condition, ...], effect: str, board: Sequence[BoardField]
) -> HouseRule:
    if not (steps := read_effect(effect, board, Use.RULE)):
        raise ValueError(Message("cause.rule.does_nothing"))
    conditions = when.conditions + conditions
    rule = HouseRule(when=when.trigger, place=when.place, conditions=conditions, steps=steps)
    if not rule.needs_span:
        return rule
    use = Use.FROM_THEN_ON if all(each.stays_true for each in conditions) else Use.AT_TIMES
    return rule.model_copy(update={"steps": read_effect(effect, board, use)})


def rule_cells(rule: HouseRule, board: Sequence[BoardField]) -> dict[str, str]:
    return {
        "when": describe_when(rule.when, rule.place, names_on(board).places),
        "if": describe_conditions(rule.conditions),
        "effect": describe_steps(rule.steps, board, drawer="player", says_span=rule.needs_span),
    }


def read_rule(line: str, board: Sequence[BoardField]) -> HouseRule:
    """`WHEN | IF | EFFECT`, or `WHEN | EFFECT`. Raises ValueError with the cause."""
    parts = _LINE.fullmatch(line)
    if not parts:
        raise ValueError(Message("cause.rule.form", line=quoted(line), example=EXAMPLE))
    when = read_when(parts[1], names_on(board).places)
    conditions = read_conditions(parts[2] or "", after_move=when.is_after_move)
    return rule_of(when, conditions, parts[3], board)


def rule_line(rule: HouseRule, board: Sequence[BoardField]) -> str:
    cells = rule_cells(rule, board)
    if not rule.conditions and "|" not in cells["effect"]:
        del cells["if"]
    return " | ".join(cells.values())
