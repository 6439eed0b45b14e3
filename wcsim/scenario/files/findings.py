"""Checks a draft as a whole, and blames each fault on the cell, line or option that made it."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from wcsim.message import Message, joined
from wcsim.scenario.files.formats.sheet import Row
from wcsim.scenario.files.likely_mistakes import board_mistakes
from wcsim.scenario.files.news_mistakes import card_faults, card_mistakes
from wcsim.scenario.files.rule_mistakes import rule_faults, rule_mistakes
from wcsim.scenario.files.setting_mistakes import (
    FAR_OFF,
    NO_NEWS,
    Mistake,
    setting_faults,
    setting_mistakes,
)
from wcsim.scenario.model.consistency import Inconsistency, news_faults, ocean_faults
from wcsim.scenario.model.house_rules import HouseRule
from wcsim.scenario.model.news import NewsCard, Step
from wcsim.scenario.model.scenario import Piles
from wcsim.scenario.overrides.draft import Draft
from wcsim.scenario.overrides.property_keys import field_key
from wcsim.scenario.text.names import listed
from wcsim.scenario.text.problems import Problems, causes
from wcsim.scenario.text.repeats import FEW


@dataclass
class Origins:
    """Where the parts of a draft come from."""

    whole: str
    rows: Sequence[Row] = ()  # of the board's fields, if a table was read
    set_at: list[dict[str, str]] = field(default_factory=list)  # by key: each layer, then `set`
    is_board_shipped: bool = False
    starts_at_1: bool = False  # the positions in the board's table
    news_rows: Sequence[Row] = ()
    rule_places: dict[HouseRule, str] = field(default_factory=dict)

    def of_keys(self, keys: Sequence[str]) -> str | None:
        """The topmost place that sets one of the keys, or a key that starts so."""
        for places in reversed(self.set_at):
            for start in keys:
                parts = re.compile(rf"{re.escape(start)}(?:$|\.|s$|_[0-9])")
                if found := [place for key, place in places.items() if parts.match(key)]:
                    return found[-1]
        return None

    def of_setting(self, keys: Sequence[str]) -> str:
        general = next(key for key in keys if not key.startswith("players.") or key == keys[-1])
        return self.of_keys(keys) or f"{self.whole}, {general}"

    def of_rule(self, draft: Draft, index: int) -> str:
        place = self.rule_places.get(draft.house_rules[index])
        return place or self.of_setting([f"house_rules.{index + 1}"])

    def of_cards(self, draft: Draft) -> Iterator[tuple[NewsCard, str]]:
        """Those that a row or `news.add` has just given, each with the place of its effect."""
        for index, card in enumerate(draft.news):
            if index < len(self.news_rows):
                yield card, self.news_rows[index].place("effect")
            elif place := self.of_keys([f"news.{index + 1}.effect"]):
                yield card, place

    def of_cell(self, draft: Draft, index: int, column: str) -> str:
        """A cell may be right, and its value changed afterwards."""
        card = draft.board[index]
        key = field_key(card)
        place = self.rows[index].place(column) if self.rows else f"{self.whole}, {key}.{column}"
        # A fee is set with its row of fees, and a mortgage is judged by the price.
        series = "price" if column == "mortgage" else column.partition("_")[0] + "s"
        keys = [f"{key}.{name}" for name in (column, series)] if card.is_property else []
        if column == "border" and "rules.border_die" in self.set_at[-1]:
            keys.append("rules.border_die")
        changed = self.of_keys(keys)
        if changed and self.is_board_shipped:
            return changed
        return f"{place}, as changed by {changed}" if changed else place


def report_faults(draft: Draft, origins: Origins, problems: Problems) -> None:
    general = list(_faults(draft))
    for keys, cause in general:
        problems.error(origins.of_keys(keys) or origins.whole, cause)
    for players in draft.players:
        for keys, cause in (x for x in _faults(draft.for_players(players)) if x not in general):
            own = [f"players.{players}.{key}" for key in keys]
            problems.error(
                origins.of_setting([*own, *keys]),
                Message("cause.file.with_players", players=players, cause=cause),
            )
    for card, place in origins.of_cards(draft):
        for cause in card_faults(card, draft):
            problems.error(place, cause)
    for index, cause in rule_faults(draft):
        problems.error(origins.of_rule(draft, index), cause)
    for place in _numbered_fields(draft, origins) if origins.starts_at_1 else ():
        cause = Message("cause.file.by_number")
        problems.error(place, Message("cause.file.name_the_field", cause=cause))


def _numbered_fields(draft: Draft, origins: Origins) -> Iterator[str]:
    """Where an effect or a rule has a place such as `field 12`."""

    def has_number(*parts: Step | HouseRule) -> bool:
        return any(each.place.position is not None for each in parts)

    for card, place in origins.of_cards(draft):
        if has_number(*card.steps):
            yield place
    for index, rule in enumerate(draft.house_rules):
        if has_number(rule, *rule.steps):
            yield origins.of_rule(draft, index)
    for index, each in enumerate(draft.board):
        if has_number(*each.effect):
            yield origins.of_cell(draft, index, "effect")


def _faults(draft: Draft) -> Iterator[Mistake]:
    yield from setting_faults(draft)
    for cause in ocean_faults(draft.board, draft.settings["oceans.fees"]):
        yield Mistake(("oceans.fee",), cause)
    for cause in news_faults(draft.board, draft.news):
        yield Mistake(("news",), cause)
    for pile, counts in draft.piles.items():
        try:
            Piles.model_validate({pile: counts})
        except ValueError as error:
            yield from (Mistake((f"piles.{pile}",), cause) for cause in causes(error))


def mistakes_of(draft: Draft) -> set[object]:
    return {*board_mistakes(draft), *setting_mistakes(draft), *rule_mistakes(draft)}


def report_mistakes(
    draft: Draft, origins: Origins, problems: Problems, known: Collection[object] = ()
) -> None:
    """What could not be read has its error already, and would only look like a mistake."""
    alike: dict[tuple[str, str], list[Inconsistency]] = {}
    for mistake in board_mistakes(draft):
        assert mistake.row is not None
        row = f"{origins.rows[mistake.row].place()}," if origins.rows else "?"
        if mistake not in known and not any(f"{x.place},".startswith(row) for x in problems.errors):
            kind = re.sub("[0-9]+", "", mistake.cause)
            alike.setdefault((mistake.column, kind), []).append(mistake)
    for group in alike.values():
        names = [draft.board[each.row or 0].name for each in group]
        more = Message("cause.file.likewise", names=listed(names[1:])) if len(group) > FEW else ""
        for name, (index, column, cause) in zip(names, group[:1] if more else group, strict=False):
            said = Message("cause.of", name=name, cause=joined([cause, more]))
            problems.warn(origins.of_cell(draft, index or 0, column), said)
    for card, place in origins.of_cards(draft):
        for cause in card_mistakes(card, draft):
            problems.doubt(place, cause)
    for index, cause in (each for each in rule_mistakes(draft) if each not in known):
        problems.doubt(origins.of_rule(draft, index), cause)
    for each in setting_mistakes(draft):
        place = origins.of_setting(each.keys)
        is_said = FAR_OFF in each.cause and problems.doubts_at(place)
        if each not in known and not is_said and not (problems.errors and NO_NEWS in each.cause):
            problems.doubt(place, each.cause)
