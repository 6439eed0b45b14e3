"""Each study's buttons and progress, and what it found."""

from pathlib import PurePosixPath
from typing import Any

from wcsim.report.sections.writer import Writer
from wcsim.workbench.bench import Bench
from wcsim.workbench.state import State
from wcsim.workbench.studies import Wish
from wcsim.workbench.views.header import refused
from wcsim.workbench.views.scorecard import waiting_for

PICKS = ("typical", "comeback", "longest", "shortest")


def study_rests_on(name: str, state: State) -> tuple[object, ...]:
    return state.study(name), state.work, state.baseline, state.is_compiling, state.refusals


def study(name: str, say: Writer, state: State) -> dict[str, Any]:
    activity, _, remark = state.study(name)
    doing = activity and (waiting_for(say, state, activity) or say.language.worded(activity.stage))
    return {
        "name": name,
        "activity": activity,
        "doing": doing,
        "percent": None if state.is_compiling or not activity else activity.percent,
        "remark": say.language.worded(remark),
        "slips": refused(say, state, name),
        "is_edited": state.baseline.scenario.fingerprint != state.scenario.fingerprint,
        "picks": PICKS,
        "usual": Wish(),
    }


def finding_rests_on(name: str, state: State) -> tuple[object, ...]:
    found = state.study(name).finding
    return found, state.is_old(found)


def finding(bench: Bench, name: str, say: Writer, state: State) -> dict[str, Any]:
    found = state.study(name).finding
    if found is None:
        return {"name": ""}
    files = [PurePosixPath(each) for each in found.files]
    return {
        "name": name,
        "shown": found.shown[say.language.code],
        "is_old": state.is_old(found),
        "files": [each.name for each in sorted(files, key=lambda each: each.suffix != ".pdf")],
        "folder": bench.folder.home / files[0].parent if files else None,
        "run": found.run,
    }
