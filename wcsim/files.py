"""Writing safely: checked before long work, and afterwards all new or all as it was."""

import errno
import os
import secrets
import shutil
import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path

from wcsim.errors import InputError, WcsimError
from wcsim.inputs import inputs_are_read, refuse_if_input
from wcsim.message import Message, joined
from wcsim.option_names import option_name

# On Windows, a virus scanner or a sync client may hold a file for a moment.
_RETRY_SECONDS = (0.05, 0.1, 0.2, 0.4)
# The endings of the hidden folder of `replace_files`, in their order, and the folders inside it.
_DRAFT, _READY, _DONE = ".draft", ".ready", ".done"
_NEW, _OLD, _RIVAL = "new", "old", "rival"
_LONGEST_DRAFTING = 600  # seconds


def check_folder(folder: Path) -> None:
    """Raises now if files could not be written there. The folder need not exist yet."""
    nearest = next((x for x in (folder, *folder.absolute().parents) if os.path.lexists(x)), None)
    if nearest is None:
        raise InputError.at(str(folder), "is on a drive that does not exist")
    if not nearest.is_dir():
        raise InputError.at(str(nearest), "is a file, but a folder is needed")
    if not os.access(nearest, os.W_OK):
        raise write_error(folder, OSError(errno.EROFS, "the folder is write-protected"))


def check_file(path: Path, force: bool, instead: str = "") -> None:
    """Raises now if the file could not be written, so that a mistake does not cost a run.

    `instead` is what else the user may do about a file that exists.
    """
    refuse_if_input(path)
    if path.is_dir():
        raise InputError.at(str(path), "is a folder, but a file is needed")
    if not path.exists():
        check_folder(path.parent)
    elif not force:
        ways = ", or ".join(filter(None, [instead, option_name("force", True)]))
        raise InputError.at(str(path), f"exists already; use {ways} to overwrite it")
    elif path.is_file():
        try:
            # Fails on Windows while Excel has the file open.
            path.open("r+b").close()
        except OSError as error:
            raise write_error(path, error) from error


def replace_file(path: Path, data: bytes) -> None:
    """In one step: even a process that is killed leaves the old file or the new."""
    refuse_if_input(path)
    target = Path(os.path.realpath(path))
    # Beside its place: on Windows, a private temporary folder would pass on its rights.
    draft = target.with_name(f".{target.name}.{secrets.token_hex(4)}.new")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            _write(draft, data, target)
            _move(draft, target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise write_error(path, error) from error


def replace_files(folder: Path, contents: Mapping[str, bytes], rival: str = "") -> None:
    """Write these files by their names, and rename the file `rival` to `NAME-old`: all or none.

    They are drafted in a hidden folder, and renaming that one decides. If the process is killed
    after that, `finish_writing` does the rest. If a step fails, as it does on Windows while Excel
    has a file open, the earlier ones are undone.
    """
    inputs_are_read()
    for name in filter(None, (*contents, rival)):
        refuse_if_input(folder / name, "a new folder")
    finish_writing(folder)
    _remove_abandoned_drafts(folder)
    draft = folder / f".wcsim-{secrets.token_hex(4)}{_DRAFT}"
    ready, target = draft.with_suffix(_READY), folder
    try:
        for part in _NEW, _OLD, _RIVAL:
            (draft / part).mkdir(parents=True)
        for name, data in contents.items():
            target = folder / name
            _write(draft / _NEW / name, data, target)
            if os.path.lexists(target):
                shutil.copy2(target, draft / _OLD / name, follow_symlinks=False)
        if rival:
            (draft / _RIVAL / rival).touch()
        target = folder
        _move(draft, ready)
        try:
            for target in _steps(ready):
                _take_step(ready, target.name)
        except OSError:
            _undo(ready, contents)
            raise
        except KeyboardInterrupt:
            finish_writing(folder)
            raise
        _discard(ready)
    except OSError as error:
        outcome = "The next command finishes it." if ready.exists() else "Nothing was changed."
        raise write_error(target, error, outcome) from error
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def finish_writing(folder: Path) -> None:
    """Completes a killed `replace_files`. Call it before reading files that belong together.

    It does no harm while that one is still running, since each step can be taken only once.
    """
    for ready in _hidden_in(folder, _READY):
        target = folder
        try:
            for target in _steps(ready):
                _refuse_if_edited(ready, target)
            for target in _steps(ready):
                _take_step(ready, target.name)
        except OSError as error:
            outcome = "An earlier command was stopped while it wrote there, and must be finished."
            raise write_error(target, error, outcome) from error
        _discard(ready)


def unused_path(folder: Path, stem: str, suffix: str = "") -> Path:
    """With a number behind the stem if that name is taken."""
    paths = (folder / f"{stem}{f'-{n}' if n > 1 else ''}{suffix}" for n in count(1))
    return next(each for each in paths if not os.path.lexists(each))


def write_error(path: Path, error: OSError, outcome: str = "") -> WcsimError:
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        cause = Message("cause.write.disk_full")
    elif isinstance(error, PermissionError) or error.errno == errno.EBUSY:
        cause = Message("cause.write.held")
    elif isinstance(error, FileExistsError | NotADirectoryError):
        cause = Message("cause.write.through_file")
    else:
        cause = Message("cause.write.other", why=error.strerror or str(error))
    failed = Message("cause.write.failed", path=path, cause=cause)
    return WcsimError(joined([failed, outcome and Message("cause.write.outcome", text=outcome)]))


def _write(draft: Path, data: bytes, target: Path) -> None:
    if target.is_dir():
        raise IsADirectoryError(errno.EISDIR, "it is a folder")
    draft.write_bytes(data)
    # Otherwise a power cut could leave the new name on a file that has no content yet.
    with draft.open("r+b") as file:
        os.fsync(file.fileno())


def _hidden_in(folder: Path, suffix: str) -> list[Path]:
    """No links: they would lead to files that are not drafts."""
    with suppress(OSError, ValueError):
        found = sorted(folder.glob(f".wcsim-*{suffix}"))
        return [x for x in found if not any(y.is_symlink() for y in (x, x / _NEW, x / _RIVAL))]
    return []


def _steps(ready: Path) -> list[Path]:
    """The files that are still to be replaced. The rival comes last, so it never needs undoing."""
    with suppress(FileNotFoundError):
        left = [*sorted((ready / _NEW).iterdir()), *(ready / _RIVAL).iterdir()]
        return [ready.parent / each.name for each in left]
    return []


def _take_step(ready: Path, name: str) -> None:
    target = ready.parent / name
    with suppress(FileNotFoundError):  # another process has taken it
        if (ready / _RIVAL / name).exists():
            _move(target, unused_path(ready.parent, f"{target.stem}-old", target.suffix))
        else:
            _move(ready / _NEW / name, target)


def _refuse_if_edited(ready: Path, target: Path) -> None:
    """Since the kill: that work is in no other file."""
    old, new = ready / _OLD / target.name, ready / _NEW / target.name
    with suppress(FileNotFoundError):
        now = target.read_bytes()
        if not (old.exists() and old.read_bytes() == now) and new.exists():
            cause = "was changed after a command that was replacing it had been stopped"
            advice = "rename it, and the next command puts the new one there"
            raise InputError.at(str(target), f"{cause}; {advice}")


def _undo(ready: Path, names: Iterable[str]) -> None:
    """Each new file becomes a draft again, so that a kill in between can still be finished."""
    for name in names:
        new, old, target = ready / _NEW / name, ready / _OLD / name, ready.parent / name
        if not new.exists():
            _move(target, new)
            if os.path.lexists(old):
                shutil.copy2(old, ready / "copy", follow_symlinks=False)
                _move(ready / "copy", target)
    _move(ready, ready.with_suffix(_DRAFT))


def _discard(hidden: Path) -> None:
    """Renamed first, so that half of it is never taken for a whole."""
    with suppress(OSError):
        shutil.rmtree(hidden.replace(hidden.with_suffix(_DONE)))


def _remove_abandoned_drafts(folder: Path) -> None:
    for hidden in (*_hidden_in(folder, _DRAFT), *_hidden_in(folder, _DONE)):
        with suppress(OSError):
            if hidden.suffix == _DONE or time.time() - hidden.stat().st_mtime > _LONGEST_DRAFTING:
                _discard(hidden)


def _move(origin: Path, target: Path) -> None:
    for pause in _RETRY_SECONDS:
        with suppress(PermissionError):
            origin.replace(target)
            return
        time.sleep(pause)
    origin.replace(target)
