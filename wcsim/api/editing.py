"""A scenario that is edited value by value, while its files may change beneath the edits."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import cast

from wcsim.api.loaded import Scenario, hold, model_of
from wcsim.api.options import match_of
from wcsim.api.sources import Source, as_named, origin_of, read
from wcsim.errors import InputError, Problem
from wcsim.result import Result
from wcsim.scenario.files.write import write_scenario
from wcsim.scenario.model.scenario import Scenario as Model
from wcsim.scenario.overrides.apply import (
    apply_overrides,
    is_relative,
    is_single,
    setting_values,
    table_of,
)
from wcsim.scenario.overrides.override import Override
from wcsim.scenario.text.cells import Cell
from wcsim.scenario.text.names import quoted
from wcsim.studies.ideas.known_rules import known_rules

MOST_EDITS = 1000


@dataclass(frozen=True)
class Edited:
    """`scenario` is `origin` with the edits. Groups come first, so a number stays as typed."""

    origin: Scenario
    edits: tuple[Override, ...]
    scenario: Scenario
    doubts: tuple[Problem, ...] = ()

    @classmethod
    def of(cls, origin: Scenario, edits: Sequence[Override] = ()) -> "Edited":
        if not edits:
            return cls(origin, (), origin)
        if len(edits) > MOST_EDITS:
            cause = f"the limit is {MOST_EDITS:,} edits; pin this version, and open it"
            raise InputError.at(edits[-1].key, cause)
        ordered, doubts = tuple(sorted(edits, key=_turn)), list[Problem]()
        model = read(origin, ordered, doubts.append)
        scenario = hold(model, as_named(origin, ordered), origin_of(origin), origin._files)
        return cls(origin, ordered, scenario, tuple(doubts))

    @classmethod
    def as_set(cls, origin: Scenario, overrides: Sequence[Override]) -> "Edited":
        """As the option `set` applies them: each to the result of those before it."""
        keys = [each.key for each in overrides if not _is_rule(each)]
        if sorted(overrides, key=_turn) == list(overrides) and len(set(keys)) == len(keys):
            return cls.of(origin, overrides)
        model, edits = model_of(origin), list[Override]()
        for each in overrides:
            model = apply_overrides(model, [each])
            edits += (
                [each] if is_single(each.key) and not _is_percent(each) else _resolved(each, model)
            )
        return cls.of(origin, edits)

    def edit(self, key: str, text: str) -> "Edited":
        """A group's percentage is of the origin, and a single value's of what it is now."""
        change = Override(key.strip(), text.strip())
        if is_single(change.key) and _is_percent(change):
            scaled = apply_overrides(model_of(self.scenario), [change])
            return self.with_all(_resolved(change, scaled))
        return self.with_all([change])

    def with_all(self, changes: Sequence[Override]) -> "Edited":
        """Each replaces an earlier edit of its key. Changes that do nothing are not kept."""
        keys = {each.key for each in changes if not _is_rule(each)}
        others = [each for each in self.edits if each.key not in keys]
        edited = Edited.of(self.origin, [*others, *changes])
        if any(map(_is_rule, changes)):
            others = [each for each in others if not _is_rule(each)]
        try:
            without = self if len(others) == len(self.edits) else Edited.of(self.origin, others)
        except InputError:
            return edited
        return without if without.scenario == edited.scenario else edited

    def with_proposal(self, tuned: Result) -> "Edited":
        """With what `tune` changed. A mortgage in its list has only followed its price."""
        rows = zip(tuned["changes"]["setting"], tuned["changes"]["new"], strict=True)
        return self.with_all([Override(*row) for row in rows if not row[0].endswith(".mortgage")])

    def on(self, origin: Scenario) -> tuple["Edited", list[Override]]:
        """The edits on a newer state of the files, and those that had to go.

        Where the files have changed a value, theirs counts.
        """
        models = model_of(self.origin), model_of(origin), model_of(self.scenario)
        kept = [each for edit in self.edits for each in _untouched(edit, *models)]
        try:
            edited = Edited.of(origin, kept)
        except InputError:
            edited = Edited.of(origin)
            for each in kept:
                try:
                    edited = Edited.of(origin, [*edited.edits, each])
                except InputError:
                    continue
        return edited, [each for each in self.edits if each not in edited.edits]

    def key_of(self, doubt: Problem) -> str:
        """Of the edit that caused it, or ""."""
        return next((x.key for x in self.edits[::-1] if doubt.place.endswith(quoted(x))), "")


def _is_rule(edit: Override) -> bool:
    """Rules go by their numbers, so their edits must all stay, and in their order."""
    return table_of(edit.key) == "house_rules"


def _is_percent(edit: Override) -> bool:
    """Or any other change of the present value, such as +100."""
    return is_relative(*edit)


def _resolved(edit: Override, result: Model) -> list[Override]:
    """The single values that it led to."""
    try:
        return _as_edits(setting_values(result, edit.key))
    except InputError:
        return [edit]  # a rule or an effect in words


def _turn(edit: Override) -> int:
    if edit.key.endswith((".region", ".effect")):  # other keys may build on these
        return 0
    if is_single(edit.key) or _is_rule(edit):
        return 3
    return 2 if edit.key.startswith("regions.") else 1


def _as_edits(values: dict[str, object]) -> list[Override]:
    return [Override(key, cast(Cell, value)) for key, value in values.items()]


def _untouched(edit: Override, old: Model, new: Model, edited: Model) -> Iterator[Override]:
    """The edit, or what is left of it beside the values that the files have changed."""
    if _is_rule(edit):
        yield from [edit] if old.house_rules == new.house_rules else []
        return
    try:
        before, after, shown = (setting_values(each, edit.key) for each in (old, new, edited))
    except InputError:
        yield edit  # it has no single values, or will fail anyway
        return
    if before == after:
        yield edit
    else:
        left = (key for key in shown if before.get(key) == after.get(key) != shown[key])
        yield from _as_edits({key: shown[key] for key in left})


def file_of(source: Source) -> str | Path:
    """What a loaded scenario was read from."""
    return source._source[0] if isinstance(source, Scenario) else source


def save_as(scenario: Scenario, name: str, folder: Path) -> None:
    """In the form of the files that it came from. Nothing is overwritten."""
    named = Model.model_validate(dict(model_of(scenario)) | {"name": name})
    write_scenario(named, folder, like=origin_of(scenario))


def usual_house_rules(scenario: Scenario) -> dict[str, str]:
    """A value that switches each well-known rule on, at a strength that suits the scenario."""
    match = match_of(scenario, {}, rereads=False)
    return {key: values[0] for key, values in known_rules(match) if values}
