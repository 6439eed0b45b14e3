"""All that the page shows. A state never changes: each step makes a new one."""

import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from wcsim.api.editing import Edited
from wcsim.api.loaded import Scenario
from wcsim.errors import Cancelled, Problem
from wcsim.result import Result
from wcsim.studies.comparing.narrowing import Look
from wcsim.studies.playtests.log import RealGame
from wcsim.workbench.following import Content


class Work(NamedTuple):
    """One step of the history."""

    edited: Edited
    opened: str = ""  # the name of the version that it started from; "" for the user's file


class Baseline(NamedTuple):
    scenario: Scenario
    label: str
    version: str = ""  # the folder's name, if it is a pinned one


class Slip(NamedTuple):
    """What was typed and refused. `key` is a value's key, or the name of a form."""

    key: str
    typed: str
    causes: tuple[str, ...]


class Version(NamedTuple):
    folder: Path
    content: Content[Scenario]

    @property
    def name(self) -> str:
        return self.content.value.name if self.content.value else self.folder.name


class Score(NamedTuple):
    """The latest figures of a scenario against a baseline."""

    baseline: Scenario
    scenario: Scenario
    look: Look | None
    error: str = ""
    warnings: tuple[Problem, ...] = ()

    def is_of(self, baseline: Scenario, scenario: Scenario | None) -> bool:
        return (self.baseline, self.scenario) == (baseline, scenario)

    @property
    def is_settled(self) -> bool:
        return bool(self.error or (self.look and self.look.is_last))


class Activity(NamedTuple):
    stage: str = ""
    percent: int | None = None


@dataclass(frozen=True, eq=False)
class Finding:
    """What a study gave, and for which step."""

    work: Work
    baseline: Scenario
    result: Result
    warnings: tuple[Problem, ...]
    number: int = field(default_factory=count().__next__)  # tells a new file from its namesake


class Study(NamedTuple):
    activity: Activity | None = None  # None unless it runs
    finding: Finding | None = None
    remark: str = ""  # why the last run gave nothing


@dataclass(frozen=True)
class State:
    file: Content[Scenario]
    keys: Mapping[str, str]  # of the values at the places that the file's problems name
    work: Work
    baseline: Baseline
    steps: int = 0  # counts what the user did, since even a step without effect needs an answer
    can_undo: bool = False
    can_redo: bool = False
    slip: Slip | None = None
    notice: str = ""
    versions: tuple[Version, ...] = ()
    score: Score | None = None
    version_scores: Mapping[str, Score] = field(default_factory=dict)  # by folder name
    activity: Activity | None = None  # of the scorecard
    is_compiling: bool = False
    studies: Mapping[str, Study] = field(default_factory=dict)
    playtests: Content[list[RealGame]] | None = None

    @property
    def scenario(self) -> Scenario:
        return self.work.edited.scenario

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
