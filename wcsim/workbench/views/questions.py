"""What waits for her: conflicts, edits that no longer fit the file, and refused entries."""

from typing import Any

from wcsim.report.sections.writer import Writer
from wcsim.workbench.draft.parts import thing_of
from wcsim.workbench.draft.work import Work
from wcsim.workbench.state import State
from wcsim.workbench.views.naming import label, part_name, value_words


def _conflicts(say: Writer, work: Work) -> list[dict[str, str]]:
    shown = {**work.played.values, **work.draft.changes}
    return [
        {
            "address": address,
            "label": label(say, work, address),
            "mine": value_words(say, work, address, shown.get(address)),
            "theirs": value_words(say, work, address, conflict.theirs),
            "source": conflict.source,
        }
        for address, conflict in work.conflicts.items()
    ]


def _aside(say: Writer, work: Work) -> list[dict[str, str]]:
    """A line for each thing."""
    groups: dict[str, list[str]] = {}
    for address in work.aside:
        groups.setdefault(thing_of(address) or address, []).append(address)

    def edit(thing: str, address: str) -> str:
        value = value_words(say, work, address, work.draft.changes[address])
        return value if address == thing else f"{part_name(say, address)} {value}"

    return [
        {
            "thing": thing,
            "label": label(say, work, thing),
            "edits": "; ".join(edit(thing, address) for address in addresses),
            "why": say.language.worded(work.aside[addresses[0]]),
        }
        for thing, addresses in groups.items()
    ]


def questions(say: Writer, state: State) -> dict[str, Any]:
    work = state.work
    return {
        "conflicts": _conflicts(say, work),
        "aside": _aside(say, work),
        "slips": [
            (address, label(say, work, address), slip.typed)
            for address, slip in work.draft.slips.items()
            if work.has_cell(address)
        ],
    }
