"""Files that wcsim writes again and again. It replaces its own freely, and a user's when forced.

A receipt beside them has their checksums as they were written.
"""

from collections.abc import Mapping, Sequence
from hashlib import sha256
from pathlib import Path

from wcsim.errors import InputError, Problem
from wcsim.files import check_folder, replace_files, write_error
from wcsim.inputs import refuse_if_input
from wcsim.option_names import option_name


def write_own_files(folder: Path, contents: Mapping[str, bytes], receipt: str) -> None:
    lines = "".join(f"{_receipt_line(name, data)}\n" for name, data in contents.items())
    replace_files(folder, {**contents, receipt: lines.encode()})


def check_own_files(folder: Path, names: Sequence[str], receipt: str, force: bool) -> None:
    """Raises if the files may not be written, and changes nothing."""
    check_folder(folder)
    for name in (*names, receipt):
        refuse_if_input(folder / name, "another folder")
    kept = folder / receipt
    ours = kept.read_text("utf-8", "replace").splitlines() if kept.is_file() else []
    problems, elsewhere = [], "choose another folder"
    for path in (folder / name for name in names):
        if path.is_dir():
            problems.append(Problem(str(path), f"is a folder; move it, or {elsewhere}"))
        elif path.exists() and _receipt_line(path.name, _read(path)) not in ours and not force:
            edited = any(line.endswith(path.name) for line in ours)
            cause = "was changed since wcsim wrote it" if edited else "was not written by wcsim"
            advice = f"use {option_name('force', True)} to overwrite it, or {elsewhere}"
            problems.append(Problem(str(path), f"{cause}; {advice}"))
    if problems:
        raise InputError(*problems)


def _read(path: Path) -> bytes:
    """Opened for writing too, which fails if another program holds the file."""
    try:
        with path.open("r+b") as file:
            return file.read()
    except OSError as error:
        raise write_error(path, error) from error


def _receipt_line(name: str, data: bytes) -> str:
    return f"{sha256(data).hexdigest()}  {name}"
