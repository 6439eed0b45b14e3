"""Which version is at hand, how it differs from the baseline, and what its file has to say."""

import os
from collections.abc import Iterable
from typing import Any

from wcsim.errors import Problem
from wcsim.report.sections import change_words
from wcsim.report.sections.writer import Writer
from wcsim.scenario.model.scenario import Scenario
from wcsim.studies.core.describing import describe
from wcsim.workbench.bench import Bench
from wcsim.workbench.state import State
from wcsim.workbench.views.cells import key_at, model


def slips_in(say: Writer, state: State, *forms: str) -> list[str]:
    slip = state.slip
    return list(map(say.language.worded, slip.causes)) if slip and slip.key in forms else []


def header(bench: Bench, say: Writer, state: State) -> dict[str, Any]:
    folder = f"{bench.folder.file.parent}{os.sep}"

    def listed(problems: Iterable[Problem]) -> list[tuple[str, str]]:
        return [(say.problem(x).removeprefix(folder), key_at(state, x)) for x in problems]

    edited, file, log = state.work.edited, bench.folder.file, state.playtests
    if state.work.opened:
        source = say("workbench.file.opened", name=state.work.opened)
    elif edited.origin != state.file.value:
        source = say("workbench.file.earlier", file=file.name)
    else:
        source = say(
            f"workbench.file.{'shipped' if bench.folder.is_shipped else 'own'}", file=file.name
        )
    return {
        "name": state.scenario.name,
        "source": source,
        "state": state,
        "can_reset": state.scenario != state.file.value,
        "pin_slips": slips_in(say, state, "pin"),
        "slips": slips_in(say, state, "unpin", "open", "baseline", "idea", "proposal"),
        "errors": listed(state.file.errors),
        # A log that is still empty, or faulty, holds nothing up.
        "doubts": listed([*state.file.doubts, *(log.errors + log.doubts if log else ())]),
    }


def change_lines(say: Writer, old: Scenario, new: Scenario) -> tuple[str, list[tuple[str, str]]]:
    """How much differs, and then each card and setting."""
    described = describe(old, new)
    return change_words.amount(
        say, len(described.cards), described.rules
    ), change_words.change_lines(say, described)


def changes(say: Writer, state: State) -> dict[str, Any]:
    amount, lines = change_lines(say, model(state.baseline.scenario), model(state.scenario))
    return {"amount": amount, "lines": lines, "baseline": say.language.worded(state.baseline.label)}
