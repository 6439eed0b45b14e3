"""A scenario taken apart into single values, each at an address that outlasts a save.

A setting's address is its key. A field, a News card, a rule or a region has an id, such as
`news:1f0c22ab`, which is the address of its being there; its parts follow after a dot. Wherever one
of them names another, the id stands in place of the name. All values are JSON, and None is absence.
"""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from wcsim.message import Message
from wcsim.scenario.model.scenario import Piles, Scenario
from wcsim.scenario.overrides.keys import face_word, read_face
from wcsim.scenario.overrides.property_keys import field_key
from wcsim.scenario.text.catalog import SECTIONS
from wcsim.workbench.draft.matching import identify, identify_regions

Values = Mapping[str, Any]
# The addresses of the lists of ids whose order matters to the game.
ORDERS = {"news": "order.news", "rule": "order.rules"}
TITLES = ("name", "description")
# The lists on a card, with the word and the number of their first entry.
_SERIES = {"fees": ("fee", 0), "values": ("value", 0), "stoxx": ("stoxx", 1)}
_THING = re.compile(r"(field|news|rule|region):[0-9a-f-]+")
_NEWS_BY_PLAYERS = re.compile(r"players\.([0-9])\.(news\.[0-9]+)\.count")
COUNT_WITH = "count_with_"


def thing_of(address: str) -> str:
    """The id in it, or "" for a setting."""
    first = address.partition(".")[0]
    return first if _THING.fullmatch(first) else ""


def general_of(address: str) -> str:
    """For a player count's own value, the address of the value for all."""
    return re.sub(r"^players\.[0-9]\.|(?<=\.count)_with_[0-9]$", "", address)


def things(values: Values, kind: str) -> dict[str, dict[str, Any]]:
    """The parts of each thing of a kind, by its id and in its order."""
    found = defaultdict[str, dict[str, Any]](dict)
    for address, value in values.items():
        if address.startswith(f"{kind}:"):
            thing, _, part = address.partition(".")
            found[thing] |= {part: value} if part else value if kind == "rule" else {}
    if kind == "field":
        return dict(sorted(found.items(), key=lambda each: each[1].get("position", 0)))
    return {thing: found[thing] for thing in values.get(ORDERS.get(kind, ""), found)}


def name_of(thing: str, values: Values) -> str:
    return str(values.get(f"{thing}.name") or values.get(f"{thing}.title") or "")


def _with_ids(data: Any, properties: Mapping[str, str], regions: Mapping[str, str]) -> Any:
    """For steps and rules."""
    if isinstance(data, list):
        return [_with_ids(each, properties, regions) for each in data]
    if not isinstance(data, dict):
        return data
    found = {part: _with_ids(each, properties, regions) for part, each in data.items()}
    for party in (found[part] for part in ("target", "to", "place") if part in found):
        named = regions if party.get("who") == "region" else properties
        for part, ids in ("name", named), ("region", regions):
            if party.get(part) in ids:
                party[part] = {"id": ids[party[part]]}
    return found


def with_names(data: Any, values: Values) -> Any:
    """Raises ValueError if it names something that is not there."""
    if isinstance(data, list):
        return [with_names(each, values) for each in data]
    if not isinstance(data, dict):
        return data
    if data.keys() != {"id"}:
        return {part: with_names(each, values) for part, each in data.items()}
    if name := name_of(data["id"], values):
        return name
    raise ValueError(Message("workbench.aside.names_gone"))


def _flat(field: dict[str, Any]) -> dict[str, Any]:
    for series, (word, first) in _SERIES.items():
        field |= {f"{word}_{n}": x for n, x in enumerate(field.pop(series, ()), first)}
    return field


def _field(parts: dict[str, Any]) -> dict[str, Any]:
    slots = max(sum(part.startswith("fee_") for part in parts) - 1, 0)
    for series, (word, first) in _SERIES.items():
        count = slots if series == "stoxx" else sum(x.startswith(f"{word}_") for x in parts)
        parts[series] = [parts.pop(f"{word}_{n}", None) for n in range(first, first + count)]
    return parts


def _settings(scenario: Scenario) -> Iterator[tuple[str, Any]]:
    whole = scenario.model_dump(mode="json", include={*TITLES, *SECTIONS, "targets"})
    for name, content in whole.items():
        if name in TITLES:
            yield name, content
        else:
            yield from ((f"{name}.{key}", value) for key, value in content.items())
    for pile, counts in scenario.piles:
        yield from ((f"piles.{pile}.{face_word(pile, face)}", n) for face, n in counts.items())


def take_apart(scenario: Scenario, like: Values) -> "Parts":
    """Things that are in `like` keep their ids."""
    sparse = scenario.model_dump(
        mode="json", include={"board", "news", "house_rules"}, exclude_defaults=True
    )
    fields, before = [_flat(each) for each in sparse["board"]], things(like, "field")
    board = dict(zip(identify("field", before, fields), scenario.board, strict=True))
    regions = identify_regions(
        {known: parts["name"] for known, parts in things(like, "region").items()},
        {known: parts["region"]["id"] for known, parts in before.items() if "region" in parts},
        {known: field.region for known, field in board.items() if field.region},
    )
    properties = {field.name: known for known, field in board.items() if field.is_property}
    values = dict(_settings(scenario))

    def add(thing: str, parts: Mapping[str, Any]) -> None:
        values.update({thing: True} | {f"{thing}.{x}": value for x, value in parts.items()})

    for name, known in regions.items():
        add(known, {"name": name})
    for (known, field), parts in zip(board.items(), fields, strict=True):
        home = {"region": {"id": regions[field.region]}} if field.region else {}
        add(known, _with_ids(parts, properties, regions) | home | _numbers(field))
    cards, rules = (
        _with_ids(sparse.get(name, []), properties, regions) for name in ("news", "house_rules")
    )
    cards = [x | {"count": card.count} for x, card in zip(cards, scenario.news, strict=True)]
    for kind, found in ("news", cards), ("rule", rules):
        ids = values[ORDERS[kind]] = identify(kind, things(like, kind), found)
        for known, parts in zip(ids, found, strict=True):
            values.update({known: parts}) if kind == "rule" else add(known, parts)
    numbered = {f"news.{n}": known for n, known in enumerate(values[ORDERS["news"]], 1)}
    for count, own in scenario.model_dump(mode="json", include={"players"})["players"].items():
        values |= {_address(f"players.{count}.{key}", numbered): x for key, x in own.items()}
    return Parts({address: value for address, value in values.items() if value is not None})


def _numbers(field: Any) -> dict[str, int]:
    """A price or a border of 0 is a number like any other."""
    return {"price": field.price, "border": field.border} if field.is_property else {}


def _address(key: str, ids: Mapping[str, str]) -> str:
    if own := _NEWS_BY_PLAYERS.fullmatch(key):
        return f"{ids.get(own[2], own[2])}.{COUNT_WITH}{own[1]}"
    start, _, part = key.rpartition(".")
    return ids.get(key) or (f"{ids[start]}.{part}" if start in ids else key)


def _put_together(values: Values) -> Scenario:
    whole: dict[str, Any] = {name: {} for name in (*SECTIONS, "targets")}
    whole |= {"piles": {pile: {} for pile in Piles.model_fields}, "players": defaultdict(dict)}
    for address in (each for each in values if not thing_of(each) and ":" not in each):
        match address.split(".", 2):
            case [name]:
                whole[name] = values[address]
            case ["piles", pile, face]:
                whole["piles"][pile][read_face(pile, face)] = values[address]
            case ["players", count, key]:
                whole["players"][int(count)][key] = values[address]
            case [section, name] if section in whole:
                whole[section][name] = values[address]
    cards = list(things(values, "news").values())
    for number, card in enumerate(cards, 1):
        for part in [each for each in card if each.startswith(COUNT_WITH)]:
            whole["players"][int(part[-1])][f"news.{number}.count"] = card.pop(part)
    lists = {
        "board": [_field(each) for each in things(values, "field").values()],
        "news": cards,
        "house_rules": list(things(values, "rule").values()),
    }
    return Scenario.model_validate(whole | with_names(lists, values))


@dataclass(frozen=True, eq=False)
class Parts:
    values: Values

    @cached_property
    def model(self) -> Scenario:
        """Raises ValueError if they make no sound scenario."""
        return _put_together(self.values)

    @cached_property
    def digest(self) -> str:
        return digest_of(self.model)

    @cached_property
    def fields(self) -> list[str]:
        """Their ids, by position."""
        return list(things(self.values, "field"))

    @cached_property
    def _keys(self) -> dict[str, str]:
        keys = dict(zip(self.fields, map(field_key, self.model.board), strict=True))
        for kind, table in ("news", "news"), ("rule", "house_rules"):
            keys |= {x: f"{table}.{n}" for n, x in enumerate(self.values[ORDERS[kind]], 1)}
        return keys

    @cached_property
    def _ids(self) -> dict[str, str]:
        return {key: thing for thing, key in self._keys.items()}

    def address(self, key: str) -> str:
        """Of a canonical key."""
        return _address(key, self._ids)

    def key(self, address: str) -> str | None:
        """As the option `set` takes it. None if the thing is not there."""
        thing, dot, part = address.partition(".")
        if not thing_of(address):
            return address
        if thing not in self._keys:
            return None
        if part.startswith(COUNT_WITH):
            return f"players.{part[-1]}.{self._keys[thing]}.count"
        return self._keys[thing] + dot + part


def digest_of(scenario: Scenario) -> str:
    """The same for two scenarios that differ in their titles at most."""
    targets = scenario.model_dump_json(include={"targets"})
    targets += "".join(repr((x.name, x.text)) for x in scenario.house_rules if x != x.unnamed)
    return scenario.fingerprint + hashlib.sha256(targets.encode()).hexdigest()[:6]
