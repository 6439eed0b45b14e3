"""Writing safely: checked before long work, and afterwards all new or all as it was."""

import errno
import os
import secrets
import time
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from pathlib import Path

from wcsim.errors import InputError, WcsimError
from wcsim.inputs import inputs_are_read, refuse_if_input
from wcsim.option_names import option_name

# On Windows, a virus scanner or a sync client may hold a file for a moment.
_RETRY_SECONDS = (0.05, 0.1, 0.2, 0.4)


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
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with ExitStack() as undo:
            _move(_draft(target, data, undo), target)
    except OSError as error:
        raise write_error(path, error) from error


def replace_files(
    folder: Path, contents: Mapping[str, bytes], renames: Mapping[str, str] | None = None
) -> None:
    """Write some files and rename others, by their names in the folder.

    If a step fails, as it does on Windows while Excel has a file open, the earlier ones are undone.
    """
    inputs_are_read()
    for name in (*contents, *(renames or ())):
        refuse_if_input(folder / name, "a new folder")
    target, drafts, replaced = folder, {}, []
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with ExitStack() as undo:
            for name, data in contents.items():
                target = folder / name
                drafts[target] = _draft(target, data, undo)
            for name, new_name in (renames or {}).items():
                target = folder / name
                _move(target, folder / new_name)
                undo.callback(_move, folder / new_name, target)
            for target, draft in drafts.items():
                if os.path.lexists(target):
                    replaced.append(draft.with_suffix(".old"))
                    _move(target, replaced[-1])
                    undo.callback(_move, replaced[-1], target)
                else:
                    undo.callback(target.unlink, missing_ok=True)
                _move(draft, target)
            undo.pop_all()
    except OSError as error:
        raise write_error(target, error, "Nothing was changed.") from error
    for path in replaced:
        with suppress(OSError):
            path.unlink()


def write_error(path: Path, error: OSError, outcome: str = "") -> WcsimError:
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        cause = "the disk is full. Free some space, or choose another folder."
    elif isinstance(error, PermissionError) or error.errno == errno.EBUSY:
        cause = (
            "it is open in another program, such as Excel or a PDF viewer, or is write-protected."
            " Close it, or choose another folder."
        )
    elif isinstance(error, FileExistsError | NotADirectoryError):
        cause = "its path leads through a file, where a folder is needed."
    else:
        cause = f"{error.strerror or error}."
    return WcsimError(f"{path} cannot be written: {cause} {outcome}".rstrip())


def _draft(target: Path, data: bytes, undo: ExitStack) -> Path:
    """Beside its place: on Windows, a private temporary folder would pass on its rights."""
    if target.is_dir():
        raise IsADirectoryError(errno.EISDIR, "it is a folder")
    draft = target.with_name(f".{target.name}.{secrets.token_hex(4)}.new")
    undo.callback(draft.unlink, missing_ok=True)
    draft.write_bytes(data)
    # Otherwise a power cut could leave the new name on a file that has no content yet.
    with draft.open("r+b") as file:
        os.fsync(file.fileno())
    return draft


def _move(origin: Path, target: Path) -> None:
    for pause in _RETRY_SECONDS:
        with suppress(PermissionError):
            origin.replace(target)
            return
        time.sleep(pause)
    origin.replace(target)
