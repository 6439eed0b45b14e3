"""What a designer has changed on the page, and which values that gives on top of her file."""

from collections.abc import Collection, Iterable
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict

from wcsim.workbench.draft.parts import ORDERS, Parts, Values, thing_of
from wcsim.workbench.draft.sliders import is_slider, scaled_numbers
from wcsim.workbench.words import Words

Source = Literal["file", "study", "command"]


class Record(BaseModel):
    """Stored on disk, so a change to a subclass needs a new `FORMAT` in `storage.py`."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    def but(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)


class Conflict(Record):
    """The page's value is played until she has chosen."""

    source: Source
    theirs: Any
    before: Any  # what both sides started from


class Slip(Record):
    """What was typed and refused."""

    typed: str
    causes: tuple[Words, ...]


class Tried(Record):
    """The idea that was tried last, with the values before and after it."""

    run: str
    offer: dict[str, tuple[Any, Any]]


class Draft(Record):
    """Every dictionary is by address."""

    changes: dict[str, Any] = {}
    conflicts: dict[str, Conflict] = {}
    slips: dict[str, Slip] = {}
    doubts: dict[str, tuple[Words, ...]] = {}  # about how a typed value was read
    labels: dict[str, Words] = {}  # of the changed things, for when the file drops one
    idea: Tried | None = None
    version: str = ""  # the name of the one that was opened or pinned last

    def settled(self, addresses: Collection[str]) -> "Draft":
        """Without what was asked or said about these values."""
        names = "conflicts", "slips", "doubts"
        return self.but(**{x: without(getattr(self, x), addresses) for x in names})


def without(values: Values, addresses: Collection[str]) -> dict[str, Any]:
    return {address: value for address, value in values.items() if address not in addresses}


def differences(old: Values, new: Values) -> dict[str, Any]:
    """The new values, in their order."""
    return {each: new.get(each) for each in {**new, **old} if old.get(each) != new.get(each)}


def values_of(base: Parts, changes: Values) -> dict[str, Any]:
    """The file's values, under the sliders, under what was typed."""
    values = {**base.values, **dict(scaled_numbers(base, changes)), **changes}
    found = {
        address: value
        for address, value in values.items()
        if value is not None and not is_slider(address) and is_there(address, values)
    }
    for kind, order in ORDERS.items():
        there = [each for each in found if each.startswith(f"{kind}:") and "." not in each]
        found[order] = _arranged(there, base.values[order], changes.get(order))
    return found


def is_there(address: str, values: Values) -> bool:
    """Whether the thing is, that the address is a part of."""
    thing = thing_of(address)
    return thing in ("", address) or values.get(thing) is not None


def _arranged(there: list[str], in_file: list[str], own: list[str] | None) -> list[str]:
    """What the page adds comes last. What the file adds follows the row above it."""
    order = list(own or in_file)
    for row, thing in enumerate(in_file):
        if thing not in order:
            order.insert(order.index(in_file[row - 1]) + 1 if row else 0, thing)
    return [each for each in dict.fromkeys([*order, *there]) if each in there]


def assigned(base: Parts, draft: Draft, wanted: Values) -> Draft:
    """With these values. No change is kept that could not be seen on the page.

    A number that is typed under a slider stays when the slider moves, even to the same number.
    """
    changes = {**draft.changes, **wanted}
    removed = {each for each, value in wanted.items() if value is None and each == thing_of(each)}
    under_sliders = dict(scaled_numbers(base, changes))

    def is_idle(address: str, value: Any) -> bool:
        if thing_of(address) in removed - {address}:
            return True
        if address in under_sliders:
            return address in wanted and bool(value == under_sliders[address])
        if address in ORDERS.values():
            usual = values_of(base, without(changes, [address]))[address]
            return bool(values_of(base, changes)[address] == usual)
        return bool(value == base.values.get(address))

    kept = {address: value for address, value in changes.items() if not is_idle(address, value)}
    mentioned = set(map(thing_of, kept))
    labels = {thing: words for thing, words in draft.labels.items() if thing in mentioned}
    # A doubt about a number may be settled by any other edit. One about a sentence stays.
    doubts = {x: said for x, said in draft.doubts.items() if isinstance(kept.get(x), dict | list)}
    return draft.but(changes=kept, labels=labels, doubts=doubts).settled(wanted)


def dropped(base: Parts, draft: Draft, addresses: Iterable[str]) -> Draft:
    """These follow the file and the sliders again."""
    gone = set(addresses)
    return assigned(base, draft.settled(gone).but(changes=without(draft.changes, gone)), {})


def without_idle_sliders(base: Parts, draft: Draft) -> Draft:
    """Those whose numbers are all in the file by now."""
    for address in filter(is_slider, list(draft.changes)):
        rest = dropped(base, draft, [address])
        is_copied = len(rest.changes) < len(draft.changes) - 1
        if is_copied and values_of(base, rest.changes) == values_of(base, draft.changes):
            draft = rest
    return draft
