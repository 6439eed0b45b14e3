"""Files that wcsim writes again and again. It replaces its own freely, and a user's when forced.

A receipt beside them has their checksums as they were written.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from wcsim.errors import InputError, Problem
from wcsim.files import check_folder, replace_files, write_error
from wcsim.inputs import refuse_if_input
from wcsim.option_names import option_name
from wcsim.report.pdf import can_set_pdf
from wcsim.scenario.text.problems import Warn


@dataclass(frozen=True)
class OwnFiles:
    """The three files of a report, or of a playtest set."""

    what: str
    names: tuple[str, str, str]
    receipt: str
    without_pdf: str  # what to do instead

    @property
    def writable(self) -> list[str]:
        """Without Typst, there are no PDFs."""
        return [name for name in self.names if not name.endswith(".pdf") or can_set_pdf()]

    def check(self, folder: Path, force: bool) -> None:
        """Raises if the files may not be written, and changes nothing."""
        if folder.suffix.lower() in {Path(x).suffix for x in self.names} and not folder.is_dir():
            cause = f"names a file, but {self.what} is a folder of three"
            raise InputError.at(str(folder), f"{cause}; try '{folder.with_suffix('')}'")
        check_folder(folder)
        for name in (*self.writable, self.receipt):
            refuse_if_input(folder / name, "another folder")
        if problems := list(self._in_the_way(folder, force)):
            raise InputError(*problems)

    def _in_the_way(self, folder: Path, force: bool) -> Iterator[Problem]:
        kept, elsewhere = folder / self.receipt, "choose another folder"
        ours = kept.read_text("utf-8", "replace").splitlines() if kept.is_file() else []
        for path in (folder / name for name in self.writable):
            if path.is_dir():
                yield Problem(str(path), f"is a folder; move it, or {elsewhere}")
            elif path.exists() and _receipt_line(path.name, _read(path)) not in ours and not force:
                edited = any(line.endswith(path.name) for line in ours)
                cause = "was changed since wcsim wrote it" if edited else "was not written by wcsim"
                advice = f"use {option_name('force', True)} to overwrite it, or {elsewhere}"
                yield Problem(str(path), f"{cause}; {advice}")

    def write(self, folder: Path, contents: Mapping[str, bytes], warn: Warn) -> None:
        """All of them or none."""
        lines = "".join(f"{_receipt_line(name, data)}\n" for name, data in contents.items())
        replace_files(folder, {**contents, self.receipt: lines.encode()})
        for path in (folder / name for name in self.names if name not in contents):
            cause = (
                "was not written, because the Python package typst is not installed; there is "
                f"none for Windows on ARM. {self.without_pdf}"
            )
            warn(
                Problem(
                    str(path), cause + ". The PDF that is there is an older one" * path.exists()
                )
            )


def _read(path: Path) -> bytes:
    """Opened for writing too, which fails if another program holds the file."""
    try:
        with path.open("r+b") as file:
            return file.read()
    except OSError as error:
        raise write_error(path, error) from error


def _receipt_line(name: str, data: bytes) -> str:
    return f"{sha256(data).hexdigest()}  {name}"
