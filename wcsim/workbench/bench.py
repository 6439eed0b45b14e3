"""The workbench without its page: the version at hand, its history, and the files it follows."""

import logging
import time
from collections import deque
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import wcsim
from wcsim.api.editing import Edited, file_of
from wcsim.api.loaded import Scenario, model_of
from wcsim.api.options import FEEDBACK, PlayOptions
from wcsim.api.sources import Source
from wcsim.errors import InputError
from wcsim.message import Message
from wcsim.scenario.files.cell_keys import keys_by_place
from wcsim.scenario.overrides.override import Override
from wcsim.scenario.text.names import fold, printable
from wcsim.studies.playtests.log import RealGame, read_log
from wcsim.workbench.calls import call, log
from wcsim.workbench.folder import Folder, scenario_files
from wcsim.workbench.following import Followed
from wcsim.workbench.scoring import Scorer
from wcsim.workbench.state import Baseline, State, Store, Version, Work
from wcsim.workbench.studies import Studies

MOST_UNDONE = 100
MOST_VERSIONS = 30
LONGEST_NAME = 80
# A compilation cannot be cancelled, and must not hold up the end.
_PATIENCE_SECONDS = 2


class Bench:
    """Its methods raise InputError for what they refuse, and then change nothing."""

    def __init__(
        self,
        source: Source,
        options: PlayOptions,
        baseline: Scenario | None = None,
        edits: Sequence[Override] = (),
        playtests: Path | None = None,
    ) -> None:
        self.source = file_of(source)
        self.folder = Folder.of(self.source)
        self._file = Followed(
            partial(wcsim.load, self.source), scenario_files(self.folder.file.parent)
        )
        if self._file.content.value is None:
            raise InputError(*self._file.content.errors)
        origin = source if isinstance(source, Scenario) else self._file.content.value
        label = Message("workbench.baseline.start") if baseline is None else baseline.name
        self.first_baseline = Baseline(baseline or origin, label)
        work = Work(Edited.as_set(origin, edits))
        self.store = Store(State(self._file.content, self._keys(), work, self.first_baseline))
        self._playtests = None if playtests is None else self._follow_log(playtests)
        self.scorer = Scorer(self.store, options)
        self.studies = Studies(self.store, self.folder, options, playtests)
        self._past, self._future = deque[Work](maxlen=MOST_UNDONE), list[Work]()
        self._versions: dict[Path, Followed[Scenario]] = {}

    @property
    def state(self) -> State:
        return self.store.state

    def _follow_log(self, path: Path) -> Followed[list[RealGame]]:
        """It may be empty or faulty, since it is filled in while the workbench runs."""
        followed = Followed(lambda: read_log(path, FEEDBACK.get().warn), [path])
        if not path.is_file():
            raise InputError(*followed.content.errors)
        self.store.update(playtests=followed.content)
        return followed

    def __enter__(self) -> "Bench":
        log.addFilter(self._hear)
        self.look_at_files()
        self.scorer.refresh()
        return self

    def __exit__(self, *_: object) -> None:
        log.removeFilter(self._hear)
        lanes = [self.scorer.lane, *self.studies.lanes.values()]
        for lane in lanes:
            lane.cancel()
        end = time.monotonic() + _PATIENCE_SECONDS
        for lane in lanes:
            lane.join(max(end - time.monotonic(), 0))

    def _hear(self, record: logging.LogRecord) -> bool:
        if str(record.msg).startswith("Compiling"):
            self.store.update(is_compiling=True)
        return True

    def _move_to(self, work: Work) -> None:
        self.store.update(work=work, can_undo=bool(self._past), can_redo=bool(self._future))
        self.scorer.refresh()

    def _step(self, work: Work) -> None:
        if work != self.state.work:
            self._past.append(self.state.work)
            self._future.clear()
            self._move_to(work)

    def edit(self, key: str, text: str) -> None:
        work = self.state.work
        self._step(work._replace(edited=work.edited.edit(key, text)))

    def undo(self) -> None:
        if self._past:
            self._future.append(self.state.work)
            self._move_to(self._past.pop())

    def redo(self) -> None:
        if self._future:
            self._past.append(self.state.work)
            self._move_to(self._future.pop())

    def reset(self) -> None:
        """Back to the user's file, without edits."""
        assert self.state.file.value is not None
        self._step(Work(Edited.of(self.state.file.value)))

    def try_idea(self, row: int) -> None:
        """On the version that the ideas were ranked for, so that one idea replaces another."""
        found = self.state.study("ideas").finding
        if found is None or not 0 <= row < len(found.result["ideas"]):
            raise InputError.at("ideas", Message("workbench.refusal.gone"))
        lines = found.result["ideas"]["set"].iloc[row].splitlines()
        edited = found.work.edited.with_all([Override.parse(line) for line in lines])
        self._step(found.work._replace(edited=edited))

    def take_proposal(self) -> None:
        found = self.state.study("tune").finding
        if found is None:
            raise InputError.at("tune", Message("workbench.refusal.gone"))
        self._step(found.work._replace(edited=found.work.edited.with_proposal(found.result)))

    def _version(self, folder: str) -> Version:
        for version in self.state.versions:
            if version.folder.name == folder:
                return version
        raise InputError.at(folder, Message("workbench.refusal.gone"))

    def _sound_version(self, folder: str) -> Scenario:
        content = self._version(folder).content
        if content.value is None:
            raise InputError(*content.errors)
        return content.value

    def pin(self, typed: str) -> None:
        name, versions = printable(typed), self.state.versions
        if not 0 < len(name) <= LONGEST_NAME:
            raise InputError.at("name", Message("workbench.refusal.name", most=LONGEST_NAME))
        if any(each.name.casefold() == name.casefold() for each in versions):
            raise InputError.at("name", Message("workbench.refusal.taken", name=name))
        if len(versions) >= MOST_VERSIONS:
            raise InputError.at("name", Message("workbench.refusal.full", most=MOST_VERSIONS))
        folder = self.folder.shown(self.folder.pin(self.state.scenario, name))
        self._look_at_versions()
        self.store.update(notice=Message("workbench.notice.pinned", name=name, folder=folder))

    def unpin(self, folder: str) -> None:
        version = self._version(folder)
        moved = self.folder.shown(self.folder.unpin(version.folder))
        self._look_at_versions()
        notice = Message("workbench.notice.removed", name=version.name, folder=moved)
        self.store.update(notice=notice)

    def open_version(self, folder: str) -> None:
        scenario = self._sound_version(folder)
        self._step(Work(Edited.of(scenario), scenario.name))

    def compare_with(self, baseline: Baseline) -> None:
        self.store.update(baseline=baseline)
        self.scorer.refresh()

    def compare_with_version(self, folder: str) -> None:
        scenario = self._sound_version(folder)
        self.compare_with(Baseline(scenario, scenario.name, folder))

    def compare_with_present(self) -> None:
        label = Message("workbench.baseline.present", time=time.strftime("%H:%M"))
        self.compare_with(Baseline(self.state.scenario, label))

    @property
    def has_unpinned_edits(self) -> bool:
        edited, pinned = self.state.work.edited, (x.content.value for x in self.state.versions)
        fingerprints = {each.fingerprint for each in pinned if each}
        return bool(edited.edits) and edited.scenario.fingerprint not in fingerprints

    def look_at_files(self) -> None:
        """Call it a few times a second, from one thread."""
        if self._file.has_changed():
            keys = self._keys()
            with self.store.lock:
                self._follow_file(keys)
        if self._playtests and self._playtests.has_changed():
            self.store.update(playtests=self._playtests.content)
        with self.store.lock:
            self._look_at_versions()

    def _keys(self) -> dict[str, str]:
        content = self._file.content
        if content.value is None or not (content.errors or content.doubts):
            return {}
        return call(partial(keys_by_place, self.source, model_of(content.value)))

    def _follow_file(self, keys: dict[str, str]) -> None:
        before, work, content = self.state.file.value, self.state.work, self._file.content
        self.store.update(file=content, keys=keys, notice="")
        if content.value is None or content.value == before:
            return
        start = Edited.of(before) if work.opened and before else work.edited
        edited, gone = call(partial(start.on, content.value))
        when = time.strftime("%H:%M:%S")
        notice = Message("workbench.notice.saved", time=when)
        if work.opened:
            notice = Message("workbench.notice.left", time=when, name=work.opened)
        elif gone:
            notice = Message("workbench.notice.replaced", time=when, edits=list(map(str, gone)))
        self.store.update(notice=notice, slip=None)
        self._step(Work(edited))

    def _look_at_versions(self) -> None:
        known, self._versions = self._versions, {}
        for folder in self.folder.versions():
            if folder in known:
                known[folder].has_changed()
            self._versions[folder] = known.get(folder) or Followed(
                partial(wcsim.load, folder), scenario_files(folder)
            )
        found = (Version(folder, each.content) for folder, each in self._versions.items())
        versions = tuple(sorted(found, key=lambda each: fold(each.name)))
        if versions != self.state.versions:
            self.store.update(versions=versions)
            for folder, content in versions:
                if folder.name == self.state.baseline.version and content.value:
                    self.compare_with_version(folder.name)
            self.scorer.refresh()
