"""Replacing several files as one: afterwards they are all new, or all as they were."""

import errno
import os
import secrets
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from pathlib import Path

from wcsim.errors import WcsimError


def replace_files(folder: Path, contents: Mapping[str, bytes]) -> None:
    token = secrets.token_hex(4)
    new = {name: folder / f".{name}.{token}.new" for name in contents}
    old = {name: folder / f".{name}.{token}.old" for name in contents}
    target = folder
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with ExitStack() as undo:
            for name, data in contents.items():
                target = folder / name
                if target.is_dir():
                    raise IsADirectoryError(errno.EISDIR, "it is a folder")
                undo.callback(new[name].unlink, missing_ok=True)
                new[name].write_bytes(data)
            for name in contents:
                target = folder / name
                if os.path.lexists(target):
                    target.replace(old[name])
                    undo.callback(old[name].replace, target)
                else:
                    undo.callback(target.unlink, missing_ok=True)
                new[name].replace(target)
            undo.pop_all()
    except OSError as error:
        raise write_error(target, error) from error
    for path in old.values():
        with suppress(OSError):
            path.unlink()


def write_error(path: Path, error: OSError) -> WcsimError:
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        cause = "the disk is full. Free some space, or choose another folder."
    elif isinstance(error, PermissionError) or error.errno == errno.EBUSY:
        cause = (
            "it is open in another program, such as Excel or a PDF viewer, or is write-protected."
            " Close it, or choose another folder."
        )
    else:
        cause = error.strerror or str(error)
    return WcsimError(f"{path} cannot be written: {cause}")
