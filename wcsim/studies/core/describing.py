"""What differs between two versions. Every list of changes, and every count, comes from here.

A card is anything that must be printed anew or taken out. A rule is one setting, one row of
`house_rules`, or one well-known house rule with its numbers. Values by player count add nothing.
"""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from wcsim.message import Message, catalogue, joined
from wcsim.result import put_messages, titled
from wcsim.scenario.diff import Change, is_printed, list_changes
from wcsim.scenario.faces import NEWS
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.model.words import Kind
from wcsim.scenario.overrides.property_keys import field_key
from wcsim.scenario.swaps import Swap, list_swaps
from wcsim.scenario.text.catalog import as_text

_SERIES = ("fee", "value", "stoxx")
_BY_PLAYERS = re.compile(r"^players\.\d\.")
_ONLY_MEASURES = re.compile(r"targets\.|analysis\.|rules\.round_cap$")
# Keys that start alike make one rule.
_ONE_RULE = re.compile(r"house\.(?:fee_growth|dealt_cities)|piles\.\w+|fields\.\d+|.*")
# The settings that cards show. The oceans' fees stand nowhere else.
_OCEAN_FEES = "oceans.fees"
_SHOWN_ON = {
    _OCEAN_FEES: Kind.OCEAN.word,
    "oceans.cruise_factor": Kind.OCEAN.word,
    "rules.influence_corpz": Kind.INFLUENCE.word,
}
OldAndNew = tuple[str, str]


def _general(key: str) -> str:
    return _BY_PLAYERS.sub("", key)


@dataclass(frozen=True)
class Description:
    old: Scenario
    new: Scenario

    @cached_property
    def changes(self) -> list[Change]:
        """Every value that differs, by its key."""
        return list_changes(self.old, self.new)

    @cached_property
    def swaps(self) -> list[Swap]:
        return list_swaps(catalogue("en"), self.old, self.new) if self.changes else []

    @property
    def cards(self) -> list[str]:
        return [each.face.name for each in self.swaps]

    @property
    def reprinted(self) -> list[Swap]:
        """All but the News cards that only leave the pile."""
        return [each for each in self.swaps if each.put_in or each.face.kind != NEWS]

    @property
    def taken_out(self) -> dict[str, int]:
        """The copies of each of those."""
        return {x.face.name: x.take_out.total() for x in self.swaps if x not in self.reprinted}

    def shown_on(self, swap: Swap) -> list[Change]:
        """What changes on that card."""
        face = swap.face
        return [
            each
            for each in self._printed
            if (each.card == face.name and each.key.startswith("news.") == (face.kind == NEWS))
            or _SHOWN_ON.get(each.key) == face.kind
        ]

    @property
    def _printed(self) -> list[Change]:
        return [each for each in self.changes if is_printed(each.key, each.old, each.new)]

    @property
    def measuring(self) -> list[Change]:
        """Targets and ways of measuring, which change nothing in the game."""
        return [each for each in self._printed if _ONLY_MEASURES.match(_general(each.key))]

    @property
    def rule_changes(self) -> list[Change]:
        """Those that new cards do not bring to the table."""
        apart = self.measuring
        return [x for x in self._printed if not x.card and x.key != _OCEAN_FEES and x not in apart]

    @cached_property
    def settings(self) -> list[str]:
        """What the keys of each changed rule start with. Rows of `house_rules` are not here."""
        keys = (_general(each.key) for each in self.rule_changes)
        starts = dict.fromkeys(x[0] for key in keys if (x := _ONE_RULE.match(key)))
        return [x for x in starts if x != "news.order" and not x.startswith("house_rules.")]

    @cached_property
    def rules(self) -> int:
        # Rows move up when one goes, so they count by what they say.
        old, new = (Counter(x.unnamed for x in each.house_rules) for each in (self.old, self.new))
        return len(self.settings) + max((new - old).total(), (old - new).total())

    def changes_table(self) -> pd.DataFrame:
        rows = [(each.card, each.key, _cell(each.old), _cell(each.new)) for each in self.changes]
        table = pd.DataFrame(rows, columns=["card", "setting", "old", "new"], dtype=object)
        put_messages(table, "card", [_card(each.card, each.key) for each in self.changes])
        for side in "old", "new":
            put_messages(table, side, [_value(x) if isinstance(x, str) else x for x in table[side]])
        return titled(table, "no_changes" if table.empty else "changes_result")

    def cards_table(self) -> pd.DataFrame:
        """The same changes, with one line for each card and then for each other key."""
        lines: list[tuple[str, dict[str, OldAndNew]]] = []
        for swap in self.swaps:
            parts = {each.key.rpartition(".")[2]: _sides(each) for each in self.shown_on(swap)}
            lines.append((_card(swap.face.name, f"{swap.face.kind}."), parts))
        lines += [(x.key, {"": _sides(x)}) for x in (*self.rule_changes, *self.measuring)]
        table = pd.DataFrame(index=range(len(lines)))
        put_messages(table, "card_or_rule", [name for name, _ in lines])
        put_messages(table, "changes", [_card_line(parts) for _, parts in lines])
        return titled(table, "changes_result" if self.changes else "no_changes")


def describe(old: Scenario, new: Scenario) -> Description:
    return Description(old, new)


def cards_showing(scenario: Scenario, key: str) -> set[str]:
    """Those that show this one number. For a search, which cannot wait for `describe`."""
    owner, _, part = key.rpartition(".")
    if key.startswith("news.") and part == "count":
        return {scenario.news[int(key.split(".")[1]) - 1].title}
    general = _general(key)
    kind = _SHOWN_ON.get(_OCEAN_FEES if general.startswith("oceans.fee_") else general)
    return {x.name for x in scenario.properties if x.kind.word == kind or field_key(x) == owner}


def _sides(change: Change) -> OldAndNew:
    return _value(_cell(change.old)), _value(_cell(change.new))


def _cell(value: object) -> int | str | None:
    return value if value is None or type(value) is int else as_text(value)


def _card(name: str, key: str) -> str:
    return Message("change.news", title=name) if key.startswith("news.") else name


def _value(cell: int | str | None) -> Message:
    if cell is None:
        return Message("change.none")
    return Message("change.number" if isinstance(cell, int) else "change.word", value=cell)


def _attribute(name: str) -> Message:
    series, _, number = name.partition("_")
    if series in _SERIES and number.isdigit():
        return Message(f"change.{series}", number=number)
    return Message("change.attribute", name=name)


def _card_line(parts: dict[str, OldAndNew]) -> str:
    """Several fees are one row of numbers, as on the card."""
    fees = [name for name in parts if name.startswith("fee_")]
    fees = fees if len(fees) > 1 else []
    moves = [(_attribute(name), *sides) for name, sides in parts.items() if name not in fees]
    if fees:
        sizes = [int(name.removeprefix("fee_")) for name in fees]
        unbroken = sizes == list(range(sizes[0], sizes[-1] + 1))
        label = f"{sizes[0]}-{sizes[-1]}" if unbroken else "/".join(map(str, sizes))
        old, new = (joined((parts[name][side] for name in fees), "/") for side in (0, 1))
        moves.append((Message("change.fees", sizes=label), old, new))
    lines = (joined([what, Message("change.move", old=old, new=new)]) for what, old, new in moves)
    return joined(lines, ", ") or Message("change.follows")
