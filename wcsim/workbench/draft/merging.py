"""Merges three ways. Only a value that both sides have changed, and differently, is a conflict."""

from collections.abc import Mapping
from typing import Any

from wcsim.workbench.draft.draft import (
    Conflict,
    Draft,
    Source,
    Tried,
    assigned,
    differences,
    dropped,
    is_there,
    values_of,
    without,
    without_idle_sliders,
)
from wcsim.workbench.draft.parts import ORDERS, Parts, Values, name_of, thing_of, things
from wcsim.workbench.draft.sliders import is_slider, scaled_numbers
from wcsim.workbench.words import in_every_language

# By address, the value that a study or a command started from, and the one that it gives.
Offer = Mapping[str, tuple[Any, Any]]


def with_saved_file(draft: Draft, old: Parts, new: Parts) -> Draft:
    """`new` has the ids of `old`."""
    saved = differences(old.values, new.values)
    changes = without(draft.changes, _copied_rules(draft, old, saved))
    conflicts = dict(draft.conflicts)
    for address in changes:
        if _is_contested(address, changes, old.values, new.values):
            earlier, theirs = conflicts.get(address), new.values.get(address)
            earlier = earlier if earlier and earlier.source == "file" else None
            before = earlier.before if earlier else old.values.get(address)
            conflicts[address] = Conflict(source="file", theirs=theirs, before=before)
            if earlier and theirs == before and address != thing_of(address):
                del conflicts[address]  # the file has taken its change back
    # A number that she has copied from the page into her file must not be scaled again.
    shown = {**dict(scaled_numbers(old, changes)), **changes}
    agreed = {x: value for x, value in saved.items() if x in shown and shown[x] == value}
    # One that only stays out of a slider follows the file, and still stays out.
    agreed |= {x: saved[x] for x in changes if x in saved and changes[x] == old.values.get(x)}
    labels = {
        thing: in_every_language(name)
        for thing in set(map(thing_of, changes))
        if (name := name_of(thing, old.values))
    }
    merged = draft.but(
        changes=changes,
        conflicts=conflicts,
        slips={x: slip for x, slip in draft.slips.items() if x not in saved},
        labels=draft.labels | labels,
    )
    merged = without_idle_sliders(new, assigned(new, merged, agreed))
    return merged.settled(draft.changes.keys() - merged.changes.keys())


def _is_contested(address: str, changes: Values, old: Values, new: Values) -> bool:
    if address in ORDERS.values():
        before, after = old[address], new[address]
        return [x for x in before if x in after] != [x for x in after if x in before]
    if not is_there(address, new) or not is_there(address, {**old, **changes}):
        return False  # it is set aside, or has come back
    if changes[address] is None and address == thing_of(address) and address in new:
        kind = address.partition(":")[0]
        return things(old, kind).get(address) != things(new, kind)[address]
    return bool(old.get(address) != new.get(address) != changes[address])


def _copied_rules(draft: Draft, old: Parts, saved: Values) -> list[str]:
    """Rules of the page that she has now written into another row of her file."""
    written = [x for address, x in saved.items() if address.startswith("rule:") and x]
    copied = []
    for address, rule in sorted(draft.changes.items(), key=lambda each: each[0] not in saved):
        if rule in written and address not in old.values:
            written.remove(rule)
            copied.append(address)
    return copied


def offer_between(before: Values, after: Values) -> Offer:
    found = without(differences(before, after), ORDERS.values())
    return {address: (before.get(address), value) for address, value in found.items()}


def with_offer(base: Parts, draft: Draft, offer: Offer, source: Source) -> Draft:
    """What has changed since the offer was made stays, on the page or in the file."""
    shown = values_of(base, draft.changes)
    wanted, conflicts = {}, {}
    for address, (before, theirs) in offer.items():
        has_own = is_slider(address) or not is_there(address, shown)
        mine = draft.changes.get(address, before) if has_own else shown.get(address)
        if mine == before or (mine == theirs and address not in draft.changes):
            wanted[address] = theirs
        elif mine != theirs:
            conflicts[address] = Conflict(source=source, theirs=theirs, before=before)
    draft = assigned(base, draft, wanted)
    return draft.but(conflicts=draft.conflicts | conflicts)


def with_idea(base: Parts, draft: Draft, offer: Offer, run: str) -> Draft:
    """It replaces another idea of that run, but for the values that she has changed since."""
    last = draft.idea.offer if draft.idea and draft.idea.run == run else {}
    back = {
        address: before
        for address, (before, value) in last.items()
        if address in draft.changes and draft.changes[address] == value
    }
    asked = without(draft.conflicts, [x for x in last if _is_from_study(draft, x)])
    draft = with_offer(base, assigned(base, draft.but(conflicts=asked), back), offer, "study")
    return draft.but(idea=Tried(run=run, offer=dict(offer)))


def _is_from_study(draft: Draft, address: str) -> bool:
    return address in draft.conflicts and draft.conflicts[address].source == "study"


def decided(base: Parts, draft: Draft, address: str, *, keeps_own: bool) -> Draft:
    conflict = draft.conflicts[address]
    if keeps_own:
        return draft.but(conflicts=without(draft.conflicts, [address]))
    if conflict.source == "file" and address in ORDERS.values():
        return dropped(base, draft, [address])
    return assigned(base, draft, {address: conflict.theirs})
