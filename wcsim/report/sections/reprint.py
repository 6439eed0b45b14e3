"""The cards to reprint, each whole and in its printed order, so that none is misprinted."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import pandas as pd

from wcsim.report.document import Block, Bullets, Folded, Paragraph, Section, TableBlock
from wcsim.report.sections.change_words import card_name, effort, settings_table
from wcsim.report.sections.rule_changes import rule_sentences
from wcsim.report.sections.setting_words import printed_value
from wcsim.report.sections.writer import Writer
from wcsim.report.values import is_number
from wcsim.scenario.diff import paired_fields, printed_on
from wcsim.scenario.files.tables.board_columns import SERIES
from wcsim.scenario.model.board import BoardField
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.model.words import Kind
from wcsim.scenario.text.catalog import as_text
from wcsim.scenario.text.news.describe import describe_steps
from wcsim.studies.core.describing import Description

Card = dict[str, Any]
_ORDER = ("name", "kind", "position", "region", "price", "mortgage", "border", *SERIES["fees"])
_ORDER += (*SERIES["values"], "fees", "stoxx", "censors", "effect", "count")
# They say where a card belongs, and are shown only if that changes.
_IF_CHANGED = ("name", "kind", "position", "region", "censors")


def _property_card(say: Writer, field: BoardField | None, with_values: bool) -> Card:
    if field is None or not field.is_property:
        return {}
    card = printed_on(field, with_values)
    slots = [(number, card.pop(key, None)) for number, key in enumerate(SERIES["stoxx"], start=1)]
    stoxx = [say("printed.slot", number=n, name=printed_value(say, x)) for n, x in slots if x]
    del card["source"]
    return card | ({"stoxx": ", ".join(stoxx)} if stoxx else {})


def _properties(say: Writer, old: Scenario, new: Scenario) -> Iterator[tuple[str, Card, Card]]:
    for pair in paired_fields(old, new):
        with_values = any(each and each.values for each in pair)
        before, after = (_property_card(say, each, with_values) for each in pair)
        for card, scenario in (before, old), (after, new):
            if card.get("kind") == Kind.OCEAN.word:
                card["fees"] = as_text(scenario.oceans.fees)
        yield (after or before).get("name", ""), before, after


def _news(say: Writer, old: Scenario, new: Scenario) -> Iterator[tuple[str, Card, Card]]:
    def cards(scenario: Scenario) -> dict[tuple[str, int], Card]:
        found: dict[tuple[str, int], Card] = {}
        for card in scenario.news:
            copy = sum(title == card.title for title, _ in found)
            found[card.title, copy] = {
                "effect": describe_steps(card.steps, scenario.board),
                "count": card.count,
            }
        return found

    before, after = cards(old), cards(new)
    for key in before | after:
        yield say.news_title(key[0]), before.get(key, {}), after.get(key, {})


def _head(say: Writer, part: str) -> str:
    series, _, number = part.partition("_")
    word = say(f"printed.head.{series}", number=number) if number else say.word("attribute", part)
    return str(word[:1].upper() + word[1:])


def _cell(say: Writer, card: Mapping[str, Any], part: str) -> Any:
    value = card.get(part)
    return value if value is None or is_number(value) else printed_value(say, value)


def _table(say: Writer, name: str, cards: Sequence[tuple[str, Card, Card]]) -> TableBlock:
    """An old and a new row for each card. What differs in the new one is marked."""
    parts = [
        part
        for part in _ORDER
        if any(
            old.get(part) != new.get(part) if part in _IF_CHANGED else part in old | new
            for _, old, new in cards
        )
    ]
    rows, marked = [], set()
    for title, old, new in cards:
        for side, card in ("old", old), ("new", new):
            cells = {_head(say, part): _cell(say, card, part) for part in parts}
            rows.append({"card": title, "version": say(f"column.{side}")} | cells)
        changed = (at for at, part in enumerate(parts, start=2) if old.get(part) != new.get(part))
        marked |= {(len(rows) - 1, place) for place in changed}
    return replace(say.table(name, pd.DataFrame(rows, dtype=object)), marked=frozenset(marked))


def reprint_section(say: Writer, described: Description) -> Section:
    blocks: list[Block] = [Paragraph(effort(say, described))]
    old, new = described.old, described.new
    names = {card_name(say, each) for each in described.swaps}
    for name, cards in (
        ("reprint", _properties(say, old, new)),
        ("reprint_news", _news(say, old, new)),
    ):
        if changed := [card for card in cards if card[0] in names]:
            blocks.append(_table(say, name, changed))
    if sentences := rule_sentences(say, described):
        blocks.append(Bullets(sentences))
    if len(targets := settings_table(say, described.measuring)):
        blocks.append(say.table("target_changes", targets, ["help", "old", "new", "setting"]))
    if len(rules := settings_table(say, described.rule_changes)):
        blocks.append(Folded([say.table("rule_changes", rules, ["help", "old", "new", "setting"])]))
    return say.section("reprint", *blocks)
