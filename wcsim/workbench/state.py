"""All that the page shows. A state never changes: each step makes a new one."""

import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from wcsim.api.editing import variant_of
from wcsim.api.loaded import Scenario, model_of
from wcsim.errors import Cancelled, Problem
from wcsim.studies.comparing.narrowing import Look
from wcsim.studies.playtests.log import RealGame
from wcsim.workbench.draft.history import Chosen, History
from wcsim.workbench.draft.parts import Parts, digest_of
from wcsim.workbench.draft.work import Work
from wcsim.workbench.finding import Basis, Finding
from wcsim.workbench.following import Content


class Baseline(NamedTuple):
    chosen: Chosen
    parts: Parts
    scenario: Scenario

    @classmethod
    def of(cls, file: Scenario, chosen: Chosen) -> "Baseline":
        parts = Parts(chosen.values)
        return cls(chosen, parts, variant_of(file, parts.model))


@lru_cache(maxsize=64)
def _digest(scenario: Scenario) -> str:
    return digest_of(model_of(scenario))


class Version(NamedTuple):
    folder: Path
    content: Content[Scenario]

    @property
    def name(self) -> str:
        return self.content.value.name if self.content.value else self.folder.name


class Stage(IntEnum):
    NONE = 0
    QUICK = 1  # the bots that need no practice
    EXPERTS = 2


class Compared(NamedTuple):
    """The latest figures of a scenario against a baseline."""

    baseline: Scenario
    scenario: Scenario
    look: Look | None = None
    done: Stage = Stage.NONE
    error: str = ""  # why it goes no further
    warnings: tuple[Problem, ...] = ()

    def is_of(self, baseline: Scenario, scenario: Scenario | None) -> bool:
        return (self.baseline, self.scenario) == (baseline, scenario)

    @property
    def is_settled(self) -> bool:
        """The figures of the usual bots are."""
        return bool(self.error or (self.look and self.look.is_last))


class Activity(NamedTuple):
    stage: str = ""
    percent: int | None = None


class Study(NamedTuple):
    activity: Activity | None = None  # None unless it runs
    finding: Finding | None = None
    remark: str = ""  # why the last run gave nothing


@dataclass(frozen=True)
class State:
    file: Content[Scenario]
    history: History
    work: Work  # the history's present draft, played
    baseline: Baseline
    table: str  # as in `Basis`
    places: Mapping[str, str] = field(default_factory=dict)  # addresses, by a problem's place
    steps: int = 0  # counts what the user did, since even a step without effect needs an answer
    refusals: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # by form
    unwritten: str = ""  # why the history is not on disk
    notice: str = ""
    versions: tuple[Version, ...] = ()
    score: Compared | None = None
    version_scores: Mapping[str, Compared] = field(default_factory=dict)  # by folder name
    activity: Activity | None = None  # of the scorecard
    checking: Activity | None = None  # of its experts
    is_compiling: bool = False
    studies: Mapping[str, Study] = field(default_factory=dict)
    playtests: Content[list[RealGame]] | None = None

    @property
    def scenario(self) -> Scenario:
        return self.work.scenario

    def pinned_as(self, parts: Parts) -> list[Scenario]:
        """The pinned versions that are just this."""
        sound = (each.content.value for each in self.versions)
        return [each for each in sound if each and _digest(each) == parts.digest]

    @property
    def named(self) -> Scenario:
        """The scenario under the name that it is pinned by, if it is."""
        draft, pinned = self.work.draft, self.pinned_as(self.work.played)
        last = [each for each in pinned if each.name == draft.version]
        return (last or (pinned if draft.changes else []) or [self.scenario])[0]

    @property
    def basis(self) -> Basis:
        game, targets = self.scenario.fingerprint, self.work.played.digest
        baseline = self.baseline.parts.digest
        return Basis(game=game, targets=targets, baseline=baseline, table=self.table)

    def is_old(self, finding: Finding | None) -> bool:
        return finding is not None and not finding.basis.holds_for(self.basis)

    def study(self, name: str) -> Study:
        return self.studies.get(name, _NOT_RUN)


_NOT_RUN = Study()


class Store:
    """Holds the present state. Any thread may read it; a change takes the lock."""

    def __init__(self, state: State) -> None:
        self.state, self.lock = state, threading.RLock()

    def update(self, **changes: Any) -> None:
        with self.lock:
            self.state = replace(self.state, **changes)

    @contextmanager
    def unless(self, cancel: threading.Event) -> Iterator[State]:
        """For a lane's results: cancelled work must not overwrite what came after it."""
        with self.lock:
            if cancel.is_set():
                raise Cancelled("the work was cancelled")
            yield self.state

    def progress(
        self, cancel: threading.Event, show: Callable[[Activity], None]
    ) -> Callable[[int, int, str], None]:
        """Games are played only when all is compiled."""
        shown = None

        def tell(done: int, expected: int, stage: str) -> None:
            nonlocal shown
            activity = Activity(stage, 100 * done // max(expected, done, 1))
            if activity != shown or self.state.is_compiling:
                with self.unless(cancel):
                    self.update(is_compiling=False)
                    show(shown := activity)

        return tell
