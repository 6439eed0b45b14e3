"""All that outlasts a restart, but for the studies: the draft, its past and the baseline."""

from typing import Any

from wcsim.workbench.draft.draft import Draft, Record
from wcsim.workbench.draft.merging import with_saved_file
from wcsim.workbench.draft.parts import Parts
from wcsim.workbench.words import Words

MOST_UNDONE = 200


class Chosen(Record):
    """A baseline is a copy, so that nothing which happens to a file can change it."""

    values: dict[str, Any]
    label: Words
    is_version: bool = False


class History(Record):
    """Every draft in it rests on `base`, so undo takes back a step on the page, and no save."""

    base: dict[str, Any]  # the file's values, when it last was sound
    files: tuple[str, ...]  # that it was read from, within its folder
    baseline: Chosen
    present: Draft = Draft()
    past: tuple[Draft, ...] = ()
    future: tuple[Draft, ...] = ()
    sliders: dict[str, dict[str, str]]  # of each pinned version, by its folder's name

    def step(self, draft: Draft) -> "History":
        if draft == self.present:
            return self
        if draft.but(labels={}, doubts={}) == self.present.but(labels={}, doubts={}):
            return self.but(present=draft)  # there is nothing to undo
        return self.but(present=draft, past=(*self.past, self.present)[-MOST_UNDONE:], future=())

    def undo(self) -> "History":
        if not self.past:
            return self
        future = (*self.future, self.present)
        return self.but(present=self.past[-1], past=self.past[:-1], future=future)

    def redo(self) -> "History":
        if not self.future:
            return self
        past = (*self.past, self.present)
        return self.but(present=self.future[-1], past=past, future=self.future[:-1])

    def on(self, old: Parts, new: Parts) -> "History":
        """After the file was saved."""
        past, (present,), future = (
            tuple(with_saved_file(draft, old, new) for draft in drafts)
            for drafts in (self.past, [self.present], self.future)
        )
        return self.but(base=new.values, past=past, present=present, future=future)
