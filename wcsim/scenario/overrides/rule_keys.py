"""The keys whose value is a rule in words: `house_rules.add`, `news.add`, `fields.7.effect`."""

import re
from collections.abc import Callable
from contextlib import suppress

from wcsim.message import Message
from wcsim.scenario.model.board import BoardField
from wcsim.scenario.model.house_rules import LABELS, HouseRule
from wcsim.scenario.model.limits import MAX_HOUSE_RULES, MAX_NEWS_CARDS
from wcsim.scenario.model.news import NewsCard
from wcsim.scenario.model.words import Kind
from wcsim.scenario.overrides.draft import Draft
from wcsim.scenario.text.catalog import PIECES, SETTINGS
from wcsim.scenario.text.cells import Cell, is_blank, lines_of, text_of
from wcsim.scenario.text.house_rules.rows import EXAMPLE, read_effect, read_rule
from wcsim.scenario.text.names import fold, quoted
from wcsim.scenario.text.news.parse import parse_steps

FIELD_EFFECT = re.compile(r"\s*fields\.([0-9]{1,3})\.effect\s*", re.IGNORECASE)
FIELD_NAME = re.compile(r"\s*fields\.([0-9]{1,3})\.name\s*", re.IGNORECASE)
NEWS_ADD = re.compile(r"\s*news\s*\.\s*add\s*", re.IGNORECASE)
# A name in quotes may hold the bar.
_BAR = re.compile(r'\|(?=(?:[^"]*"[^"]*")*[^"]*$)')
NO_NUMBER = Message("cause.key.rule_whole", example=EXAMPLE)


def assign_rule(draft: Draft, path: str, cell: Cell) -> list[str]:
    """`path` is what follows `house_rules`. Returns the canonical keys that now hold a rule."""
    rules, path = draft.house_rules, path.strip()
    if f"house.{path}" in SETTINGS:
        raise ValueError(Message("cause.key.is_setting", path=path))
    number, _, part = path.partition(".")
    if fold(part) in LABELS:
        return _label_rule(rules, fold(number), fold(part), cell)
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


def _label_rule(rules: list[HouseRule], number: str, part: str, cell: Cell) -> list[str]:
    rows = {str(row + 1): row for row in range(len(rules))} | {"last": len(rules) - 1}
    if not rules or number not in rows:
        raise ValueError(Message("cause.key.rule_to_name", count=len(rules), part=part))
    row, text = rows[number], "" if is_blank(cell) else text_of(cell)
    rules[row] = HouseRule.model_validate(dict(rules[row]) | {part: text})
    return [f"house_rules.{row + 1}"]


def add_news(draft: Draft, cell: Cell) -> list[str]:
    """`TITLE | EFFECT | COUNT`. The title and the count may be left out."""
    parts = [each.strip() for each in _BAR.split(lines_of(cell))]
    count = PIECES.read(parts.pop()) if len(parts) > 1 and parts[-1].isdigit() else 1
    if len(parts) > 2 or not parts[-1] or isinstance(cell, tuple):
        raise ValueError(Message("cause.key.news_form"))
    if len(parts) == 2 and _has_sum(parts[0], draft):
        raise ValueError(Message("cause.key.title_or_effect", text=quoted(parts[0])))
    if len(draft.news) == MAX_NEWS_CARDS:
        raise ValueError(
            Message("cause.card.many_rows", count=MAX_NEWS_CARDS + 1, most=MAX_NEWS_CARDS)
        )
    steps = parse_steps(parts[-1], draft.board)
    draft.news.append(NewsCard(title=parts[0] or parts[-1], steps=steps, count=count))
    return [f"news.{len(draft.news)}.{part}" for part in ("effect", "count")]


def _has_sum(title: str, draft: Draft) -> bool:
    """On a card, a bar may also stand between two steps."""
    with suppress(ValueError):
        return any(map(str.isdigit, title)) and bool(parse_steps(title, draft.board))
    return False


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
