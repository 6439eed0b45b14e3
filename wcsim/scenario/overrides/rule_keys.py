"""The keys whose value is a rule in words: `house_rules.add`, `fields.7.effect`."""

import re
from collections.abc import Callable

from wcsim.message import Message
from wcsim.scenario.model.board import BoardField
from wcsim.scenario.model.limits import MAX_HOUSE_RULES
from wcsim.scenario.model.words import Kind
from wcsim.scenario.overrides.draft import Draft
from wcsim.scenario.text.catalog import SETTINGS
from wcsim.scenario.text.cells import Cell, is_blank, lines_of, text_of
from wcsim.scenario.text.house_rules.rows import EXAMPLE, read_effect, read_rule
from wcsim.scenario.text.names import fold

FIELD_EFFECT = re.compile(r"\s*fields\.([0-9]{1,3})\.effect\s*", re.IGNORECASE)
FIELD_NAME = re.compile(r"\s*fields\.([0-9]{1,3})\.name\s*", re.IGNORECASE)
NO_NUMBER = Message("cause.key.rule_whole", example=EXAMPLE)


def assign_rule(draft: Draft, path: str, cell: Cell) -> list[str]:
    """`path` is what follows `house_rules`. Returns the canonical keys that now hold a rule."""
    rules, path = draft.house_rules, path.strip()
    if f"house.{path}" in SETTINGS:
        raise ValueError(Message("cause.key.is_setting", path=path))
    numbers = {str(number + 1): number for number in range(len(rules) + 1)} | {"add": len(rules)}
    if path and fold(path) not in numbers:
        raise ValueError(Message("cause.key.rule_number", count=len(rules)))
    start = numbers[fold(path)] if path else 0
    end = start + 1 if path else len(rules)
    if is_blank(cell):
        if path and start == len(rules):
            raise ValueError(Message("cause.key.no_rule"))
        del rules[start:end]
        return []
    if isinstance(cell, tuple):
        raise ValueError(Message("cause.key.one_rule"))
    if start == MAX_HOUSE_RULES:
        raise ValueError(Message("cause.key.many_rules", most=MAX_HOUSE_RULES))
    rules[start:end] = [read_rule(lines_of(cell), draft.board)]
    return [f"house_rules.{start + 1}"]


def assign_effect(
    draft: Draft, position: int, cell: Cell, doubt: Callable[[str], None]
) -> list[str]:
    """A field of another kind becomes one with an effect, and loses its own action and name."""
    row = next((n for n, each in enumerate(draft.board) if each.position == position), None)
    if row is None:
        raise ValueError(Message("cause.key.no_field", position=position))
    field = draft.board[row]
    if field.is_property or field.kind == Kind.FISCAL_YEAR:
        raise ValueError(
            Message("cause.key.must_stay", name=field.name, position=position, effect=text_of(cell))
        )
    effect = read_effect(lines_of(cell), draft.board)
    name = field.name if field.kind == Kind.EFFECT else "Effect"
    if field.kind != Kind.EFFECT:
        doubt(
            Message("cause.key.replaces", name=field.name, position=position, effect=text_of(cell))
        )
    draft.board[row] = BoardField.model_validate(
        dict(field) | {"kind": Kind.EFFECT, "name": name, "effect": effect}
    )
    return [f"fields.{position}.effect"]


def assign_name(draft: Draft, position: int, cell: Cell) -> list[str]:
    """Of a field with an effect. Cards and rules may name any other, so it keeps its name."""
    for row, field in enumerate(draft.board):
        if field.position == position and field.kind == Kind.EFFECT:
            draft.board[row] = BoardField.model_validate(dict(field) | {"name": text_of(cell)})
            return [f"fields.{position}.name"]
    raise ValueError(Message("cause.key.needs_effect", position=position))
