"""The workbench without its page: the draft, its history, and the files that it follows."""

import logging
import time
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import wcsim
from wcsim.api.editing import changes_of, file_of
from wcsim.api.loaded import Scenario, model_of
from wcsim.api.options import FEEDBACK, PlayOptions
from wcsim.api.sources import Source
from wcsim.errors import InputError
from wcsim.message import Message, joined
from wcsim.scenario.files.cell_keys import keys_by_place
from wcsim.scenario.overrides.override import Override
from wcsim.studies.playtests.log import RealGame, read_log
from wcsim.workbench.calls import call, causes_of, log
from wcsim.workbench.draft.draft import Draft, differences, without
from wcsim.workbench.draft.history import Chosen, History
from wcsim.workbench.draft.merging import decided, with_idea, with_offer
from wcsim.workbench.draft.parts import Parts, name_of, take_apart, thing_of
from wcsim.workbench.draft.sliders import is_slider
from wcsim.workbench.draft.work import Work, gone
from wcsim.workbench.folder import Folder, scenario_files
from wcsim.workbench.following import Followed
from wcsim.workbench.keeping import Keeper
from wcsim.workbench.pinning import Pins
from wcsim.workbench.scoring import Scorer
from wcsim.workbench.state import Baseline, State, Store
from wcsim.workbench.studies import Studies, table_of
from wcsim.workbench.words import in_every_language

# A compilation cannot be cancelled, and must not hold up the end.
_PATIENCE_SECONDS = 2


def _as_of_now(parts: Parts) -> Chosen:
    now = {name: time.strftime(f"%{name[0]}") for name in ("day", "month", "Year")}
    label = Message("workbench.baseline.as_of", time=time.strftime("%H:%M"), **now)
    return Chosen(values=dict(parts.values), label=in_every_language(label))


class Bench:
    """Its methods raise InputError or ValueError for what they refuse. Call them with the lock."""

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
        self.keeper, self.pins = Keeper(self.folder), Pins(self.folder)
        stored, beside = self.keeper.read(), self.folder.file.parent.absolute()
        needed = [beside / name for name in stored.files] if stored else []
        self._file = Followed(partial(wcsim.load, self.source), scenario_files(beside), needed)
        if (file := self._file.content.value) is None:
            raise InputError(*self._file.content.errors)
        history = self._first_history(stored, file, baseline)
        work = Work.of(file, Parts(history.base), history.present)
        # A loaded scenario may have changes of its own.
        edits = [*changes_of(source), *edits]
        if edits:
            history = history.step(work.with_option(edits))
            work = Work.of(file, work.base, history.present)
        chosen = Baseline.of(file, history.baseline)
        self.store = Store(State(self._file.content, history, work, chosen, table_of(options)))
        self._is_kept = history == stored or not (stored or edits or baseline)
        self.store.update(places=self._places(), notice=self._welcome(stored))
        self._playtests = None if playtests is None else self._follow_log(playtests)
        self.scorer = Scorer(self.store, options)
        self.studies = Studies(self.store, self.folder, options, playtests)

    def _first_history(
        self, stored: History | None, file: Scenario, baseline: Scenario | None
    ) -> History:
        base = take_apart(model_of(file), stored.base if stored else {})
        if stored is None:
            values, first = dict(base.values), _as_of_now(base)
            history = History(base=values, files=self._files(), baseline=first, sliders={})
        elif self._file.content.errors or base.values == stored.base:
            history = stored
        else:
            history = stored.on(Parts(stored.base), base).but(files=self._files())
        return history.but(baseline=_copy_of(baseline, base)) if baseline else history

    def _welcome(self, stored: History | None) -> str:
        is_back = stored is not None and (stored.present.changes or stored.past)
        return Message("workbench.notice.restored") if is_back else ""

    def _files(self) -> tuple[str, ...]:
        beside = self.folder.file.parent.absolute()
        own = (x.relative_to(beside) for x in self._file.needed if x.is_relative_to(beside))
        return tuple(sorted(each.as_posix() for each in own))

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
        self.begin()
        return self

    def begin(self) -> None:
        """Until she changes something, nothing is written."""
        if not self._is_kept:
            self.write()
        self.look_at_files()
        self.scorer.refresh()

    def __exit__(self, *_: object) -> None:
        log.removeFilter(self._hear)
        lanes = [self.scorer.lane, self.scorer.experts_lane, *self.studies.lanes.values()]
        for lane in lanes:
            lane.cancel()
        if self.keeper.trouble:
            self.write()
        end = time.monotonic() + _PATIENCE_SECONDS
        for lane in lanes:
            lane.join(max(end - time.monotonic(), 0))

    def _hear(self, record: logging.LogRecord) -> bool:
        if str(record.msg).startswith("Compiling"):
            self.store.update(is_compiling=True)
        return True

    def _show(self, history: History) -> None:
        state, file = self.state, self._file.content.value
        assert file is not None
        work, baseline = state.work, state.baseline
        base = work.base if history.base is state.history.base else Parts(history.base)
        if base is not work.base or history.present != work.draft:
            work = Work.of(file, base, history.present)
        if history.baseline != state.history.baseline:
            baseline = Baseline.of(file, history.baseline)
        self.store.update(history=history, work=work, baseline=baseline)
        self.scorer.refresh()

    def write(self) -> None:
        self.keeper.write(self.state.history)
        if self.keeper.trouble != self.state.unwritten:
            self.store.update(unwritten=self.keeper.trouble)

    def _keep(self, history: History) -> None:
        if history is not self.state.history:
            self._show(history)
            self.write()

    def _step(self, draft: Draft) -> None:
        self._keep(self.state.history.step(draft))

    def catch_up(self) -> None:
        """With a second workbench on the same folder. Call it before each step."""
        if history := self.keeper.from_elsewhere():
            self._show(history)

    def edit(self, address: str, text: str) -> None:
        """What is refused stays in its cell, as a step that can be undone."""
        work = self.state.work
        try:
            self._step(work.edit(address, text))
        except (InputError, ValueError) as error:
            if work.has_cell(address):
                self._step(work.with_slip(address, text, causes_of(error)))
            raise

    def set(self, change: Override) -> None:
        self._step(self.state.work.set(change))

    def set_for_players(self, players: str, address: str, text: str) -> None:
        self._step(self.state.work.for_players(players, address, text))

    def remove_rule(self, rule: str) -> None:
        self._step(self.state.work.without_rule(rule))

    def dismiss(self, address: str) -> None:
        draft = self.state.work.draft
        self._step(draft.but(slips=without(draft.slips, [address])))

    def release(self, address: str) -> None:
        self._step(self.state.work.release(address))

    def drop_aside(self, thing: str) -> None:
        self._step(self.state.work.drop_aside(thing))

    def decide(self, address: str, *, keeps_own: bool) -> None:
        """Without an address, all the conflicts."""
        work = self.state.work
        draft = work.draft
        for each in work.conflicts:
            if address in ("", each) and each in draft.conflicts:
                draft = decided(work.base, draft, each, keeps_own=keeps_own)
        self._step(draft)

    def undo(self) -> None:
        self._keep(self.state.history.undo())

    def redo(self) -> None:
        self._keep(self.state.history.redo())

    def reset(self) -> None:
        """Back to the user's file, without edits."""
        self._step(Draft())

    def take_over(self, study: str, run: str, number: int) -> None:
        """An idea or an edition, beside all that has changed since its study began."""
        found, work = self.state.study(study).finding, self.state.work
        if found is None or found.run != run or not 0 <= number < len(found.offers):
            raise gone()
        if study == "ideas" or len(found.offers) > 1:
            self._step(with_idea(work.base, work.draft, found.offers[number], run))
        else:
            self._step(with_offer(work.base, work.draft, found.offers[number], "study"))

    def pin(self, typed: str) -> None:
        history, draft = self.state.history, self.state.work.draft
        name, folder = self.pins.pin(self.state.scenario, typed)
        factors = {each: value for each, value in draft.changes.items() if is_slider(each)}
        sliders = history.sliders | {folder.name: factors}
        self._look_at_versions()
        self._keep(history.but(present=draft.but(version=name), sliders=sliders))
        notice = Message("workbench.notice.pinned", name=name, folder=self.folder.shown(folder))
        self.store.update(notice=notice)

    def unpin(self, folder: str) -> None:
        version = self.pins.find(folder)
        moved = self.folder.shown(self.folder.unpin(version.folder))
        self._look_at_versions()
        notice = Message("workbench.notice.removed", name=version.name, folder=moved)
        self.store.update(notice=notice)

    def open_version(self, folder: str) -> None:
        """All in which it differs from the file becomes the draft."""
        scenario, state = self.pins.scenario(folder), self.state
        draft = state.work.giving(model_of(scenario), state.history.sliders.get(folder, {}))
        self._step(draft.but(version=scenario.name))
        self.store.update(notice=Message("workbench.notice.opened", name=scenario.name))

    def compare_with_version(self, folder: str) -> None:
        chosen = _copy_of(self.pins.scenario(folder), self.state.work.base).but(is_version=True)
        self._keep(self.state.history.but(baseline=chosen))

    def compare_with(self, parts: Parts) -> None:
        self._keep(self.state.history.but(baseline=_as_of_now(parts)))

    def do_without_files(self) -> None:
        self._file.do_without()

    def look_at_files(self) -> None:
        """Call it a few times a second, from one thread."""
        is_saved = self._file.has_changed()
        places = self._places() if is_saved else {}
        if self._playtests and self._playtests.has_changed():
            self.store.update(playtests=self._playtests.content)
        with self.store.lock:
            self.catch_up()
            if is_saved:
                self.store.update(file=self._file.content, places=places, notice="")
                self._follow_file()
            if self.keeper.is_due:
                self.write()
            self._look_at_versions()

    def _places(self) -> dict[str, str]:
        content, base = self._file.content, self.state.work.base
        if content.value is None or not (content.errors or content.doubts):
            return {}
        base = base if content.errors else take_apart(model_of(content.value), base.values)
        keys = call(partial(keys_by_place, self.source, base.model))
        return {place: base.address(key) for place, key in keys.items()}

    def _follow_file(self) -> None:
        content, before = self._file.content, self.state.work
        if content.value is None or content.errors:
            return
        history, base = self.state.history, take_apart(model_of(content.value), before.base.values)
        if base.values != history.base or self._files() != history.files:
            self._keep(history.on(before.base, base).but(files=self._files()))
            self.store.update(notice=_what_was_saved(before, self.state.work))

    def _look_at_versions(self) -> None:
        if (versions := self.pins.look()) is not self.state.versions:
            self.store.update(versions=versions)
            self.scorer.refresh()


def _copy_of(scenario: Scenario, base: Parts) -> Chosen:
    values = take_apart(model_of(scenario), base.values).values
    return Chosen(values=dict(values), label=in_every_language(scenario.name))


def _what_was_saved(old: Work, new: Work) -> str:
    """It names what she might not expect: edits that follow a new name, and scaled numbers."""
    said = [Message("workbench.notice.saved", time=time.strftime("%H:%M:%S"))]
    for thing in filter(None, dict.fromkeys(map(thing_of, new.draft.changes))):
        before, after = name_of(thing, old.base.values), name_of(thing, new.base.values)
        if before and after and before != after:
            said.append(Message("workbench.notice.renamed", old=before, new=after))
    saved = without(differences(old.base.values, new.base.values), new.draft.changes)
    if any(type(x) is int and new.played.values.get(each, x) != x for each, x in saved.items()):
        said.append(Message("workbench.notice.scaled"))
    return joined(said)
