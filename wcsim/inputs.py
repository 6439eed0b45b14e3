"""No output replaces an input. Whatever reads a user's file notes it, and whatever writes asks.

The notes last for one command or one Python call. They also hold its warnings about the inputs, so
that its result and its report can repeat them, and the folders in which earlier outputs were kept.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from pathlib import Path

from wcsim.errors import InputError, Problem
from wcsim.message import Message
from wcsim.paths import is_same_file
from wcsim.result import Result


@dataclass
class _Notes:
    inputs: set[Path] = field(default_factory=set)
    warnings: dict[Problem, None] = field(default_factory=dict)
    kept: list[Path] = field(default_factory=list)
    # The front end's own output, and its check, which has to wait until the inputs are known.
    export: Path | None = None
    check_export: Callable[[], None] | None = None


_notes = ContextVar[_Notes | None]("notes", default=None)


def _current() -> _Notes:
    return _notes.get() or _Notes()


@contextmanager
def guarding_inputs() -> Iterator[None]:
    """Inside another such block, it shares that one's notes."""
    token = _notes.set(_current())
    try:
        yield
    finally:
        _notes.reset(token)


def note_input(path: Path) -> None:
    _current().inputs.add(path.absolute())


def noted_inputs() -> frozenset[Path]:
    return frozenset(_current().inputs)


def note_warning(warning: Problem) -> None:
    _current().warnings[warning] = None


def noted_warnings() -> tuple[Problem, ...]:
    return tuple(_current().warnings)


def note_kept(folder: Path) -> None:
    _current().kept.append(folder)


def with_kept(result: Result) -> Result:
    """Says where the earlier outputs are that have been noted since the last such call."""
    notes = _current()
    folders, notes.kept = list(map(str, notes.kept)), []
    if not folders:
        return result
    said = [Message("note.kept", folder=each) for each in folders]
    return replace(result, meta=result.meta | {"kept": folders}, notes=[*result.notes, *said])


def allow_replacing(path: Path) -> None:
    """For a file that was read in order to be continued."""
    _current().inputs.discard(path.absolute())


def refuse_if_input(path: Path, instead: str = "another file") -> None:
    notes = _current()
    for read in sorted(noted_inputs()):
        if is_same_file(path, read):
            what = "is" if read == path.absolute() else f"is the same file as {read},"
            cause = f"{what} one of the inputs, which would be lost; name {instead} for the output"
            raise InputError.at(str(path), cause)
    if notes.export is not None and is_same_file(path, notes.export):
        raise InputError.at(str(path), "would be written twice; give each output a name of its own")


@contextmanager
def exporting(path: Path, check: Callable[[], None]) -> Iterator[None]:
    """For a file that is written after the block. `check` runs at `inputs_are_read`."""
    with guarding_inputs():
        notes = _current()
        notes.export, notes.check_export = path, check
        try:
            yield
        finally:
            notes.export = notes.check_export = None


def awaits_inputs() -> bool:
    return _current().check_export is not None


def inputs_are_read() -> None:
    """Call it before the first game is played or the first file is written."""
    notes = _current()
    if notes.check_export is not None:
        export, check = notes.export, notes.check_export
        notes.export = notes.check_export = None
        check()
        notes.export = export
