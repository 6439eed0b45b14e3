"""Which version is at hand, how it differs from the baseline, and what its file has to say."""

import os
from collections.abc import Iterable
from typing import Any

from wcsim.errors import Problem
from wcsim.report.sections.writer import Writer
from wcsim.workbench.actions import BUTTONS
from wcsim.workbench.bench import Bench
from wcsim.workbench.state import State
from wcsim.workbench.views.cells import address_at
from wcsim.workbench.views.changes import change_lines
from wcsim.workbench.words import problem_words


def refused(say: Writer, state: State, form: str) -> list[str]:
    return list(map(say.language.worded, state.refusals.get(form, ())))


def header(bench: Bench, say: Writer, state: State) -> dict[str, Any]:
    near = bench.folder.file.parent
    folders = f"{near.absolute()}{os.sep}", f"{near}{os.sep}"

    def listed(problems: Iterable[Problem]) -> list[tuple[str, str]]:
        said = ((problem_words(say.language, each), address_at(state, each)) for each in problems)
        return [(text.removeprefix(folders[0]).removeprefix(folders[1]), x) for text, x in said]

    draft, log, file = state.work.draft, state.playtests, bench.folder.file.name
    source = say(f"workbench.file.{'shipped' if bench.folder.is_shipped else 'own'}", file=file)
    if draft.version and state.named is state.scenario:
        source = say("workbench.file.since", name=draft.version, source=source)
    return {
        "name": state.named.name,
        "source": source,
        "state": state,
        "can_reset": bool(draft.changes or draft.slips or draft.conflicts),
        "pin_slips": refused(say, state, "pin"),
        "slips": refused(say, state, BUTTONS),
        "errors": listed(state.file.errors),
        # A log that is still empty, or faulty, holds nothing up.
        "doubts": listed([*state.file.doubts, *(log.errors + log.doubts if log else ())]),
    }


def baseline_label(say: Writer, state: State) -> str:
    chosen, parts, _ = state.baseline
    name = chosen.label[say.language.code]
    is_gone = chosen.is_version and name not in [each.name for each in state.pinned_as(parts)]
    return say("workbench.baseline.earlier", name=name) if is_gone else name


def changes(say: Writer, state: State) -> dict[str, Any]:
    amount, lines = change_lines(say, state.baseline.parts.model, state.work.played.model)
    return {"amount": amount, "lines": lines, "baseline": baseline_label(say, state)}
