"""Which card, rule or region of a scenario is which of an earlier one. Files have no ids."""

import hashlib
import json
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Mapping, Sequence
from typing import Any, NamedTuple

from wcsim.scenario.model.words import PROPERTY_KINDS
from wcsim.scenario.text.names import fold

Thing = Mapping[str, Any]
_PROPERTIES = {kind.word for kind in PROPERTY_KINDS}


class Clue(NamedTuple):
    """Things with the same `key` are paired in their order, if `fits` their numbers."""

    key: Callable[[Thing], object]
    fits: Callable[[int, int], bool] = lambda old, new: True


def _alone(old: int, new: int) -> bool:
    return old == new == 1


def _as_many(old: int, new: int) -> bool:
    return old == new


def _parts(*names: str) -> Callable[[Thing], object]:
    return lambda thing: [thing.get(name) for name in names]


def _field_name(field: Thing) -> object:
    return field["kind"], fold(field["name"])


def _printed(field: Thing) -> object:
    return field["kind"], [x for part, x in field.items() if part.startswith(("price", "fee_"))]


def _place(field: Thing) -> object:
    """Any field that is no property can be given an effect, and stays the same field."""
    return field["kind"] in _PROPERTIES and field["kind"], field["position"]


# The surest clue first. The first also names a thing that is new.
CLUES = {
    "field": (
        Clue(_field_name, _as_many),
        Clue(lambda field: (_printed(field), field["position"])),
        Clue(_printed, _alone),
        Clue(_place),
    ),
    "news": (
        Clue(lambda card: (fold(card["title"]), card["steps"]), _as_many),
        Clue(_parts("title", "steps", "count")),
        Clue(_parts("title", "steps")),
        Clue(lambda card: fold(card["title"])),
        Clue(_parts("steps"), _alone),
    ),
    "rule": (
        Clue(_parts("when", "place", "conditions", "steps")),
        Clue(_parts("when", "place", "conditions"), _alone),
        Clue(_parts("steps"), _alone),
    ),
}


def _text(key: object) -> str:
    return json.dumps(key, sort_keys=True)


def _new_id(kind: str, key: object, taken: Container[str]) -> str:
    """From its name, so that a row which is cut, saved and pasted is the same thing again."""
    first = found = f"{kind}:{hashlib.sha256(_text(key).encode()).hexdigest()[:8]}"
    copy = 1
    while found in taken:
        found = f"{first}-{(copy := copy + 1)}"
    return found


def identify(kind: str, old: Mapping[str, Thing], new: Sequence[Thing]) -> list[str]:
    """The id of each new thing."""
    ids, left = [""] * len(new), dict(old)
    for key, fits in CLUES[kind]:
        before, after = defaultdict[str, list[str]](list), defaultdict[str, list[int]](list)
        for known, thing in left.items():
            before[_text(key(thing))].append(known)
        for row in (row for row, found in enumerate(ids) if not found):
            after[_text(key(new[row]))].append(row)
        for text, rows in after.items():
            if fits(len(before[text]), len(rows)):
                for row, known in zip(rows, before[text], strict=False):
                    ids[row] = known
                    del left[known]
    for row, thing in enumerate(new):
        ids[row] = ids[row] or _new_id(kind, CLUES[kind][0].key(thing), {*old, *ids})
    return ids


def identify_regions(
    old: Mapping[str, str], old_homes: Mapping[str, str], homes: Mapping[str, str]
) -> dict[str, str]:
    """Ids by name. A renamed region is known by its cities.

    `old` has names by id. By each city's id, `old_homes` has its region's id, and `homes` its name.
    """
    by_name = {fold(name): known for known, name in old.items()}
    ids = {name: by_name.get(fold(name), "") for name in homes.values()}
    moves = Counter((old_homes[city], name) for city, name in homes.items() if city in old_homes)
    for (known, name), _ in moves.most_common():
        if not ids[name] and known not in ids.values():
            ids[name] = known
    for name in ids:
        ids[name] = ids[name] or _new_id("region", fold(name), {*old, *ids.values()})
    return ids
