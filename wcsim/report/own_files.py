"""Files that wcsim writes to one place again and again. Those that were there are kept.

A receipt beside them has their title, and their checksums as they were written.
"""

import re
import shutil
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from wcsim.errors import InputError, Problem
from wcsim.files import check_folder, finish_writing, replace_files, unused_path, write_error
from wcsim.inputs import note_kept, refuse_if_input
from wcsim.message import Message
from wcsim.option_names import option_name
from wcsim.report.pdf import can_set_pdf
from wcsim.scenario.text.problems import Warn

EARLIER = "earlier"
_TITLE = "# "
_LONGEST_TITLE, _LARGEST_RECEIPT = 50, 100_000


@dataclass(frozen=True)
class OwnFiles:
    """The files of a report, or of a playtest set."""

    what: str
    names: tuple[str, ...]
    receipt: str
    without_pdf: str  # what to do instead

    @property
    def writable(self) -> list[str]:
        """Without Typst, there are no PDFs."""
        return [name for name in self.names if not name.endswith(".pdf") or can_set_pdf()]

    def check(self, folder: Path, force: bool) -> None:
        """Raises if the files may not be written, and changes nothing."""
        if folder.suffix.lower() in {Path(x).suffix for x in self.names} and not folder.is_dir():
            cause = f"names a file, but {self.what} is a folder of several"
            raise InputError.at(str(folder), f"{cause}; try '{folder.with_suffix('')}'")
        check_folder(folder)
        check_folder(folder / EARLIER)
        finish_writing(folder)
        for name in (*self.writable, self.receipt):
            refuse_if_input(folder / name, "another folder")
        if problems := list(self._in_the_way(folder, force)):
            raise InputError(*problems)

    def _receipt_in(self, folder: Path) -> list[str]:
        """Without one that can be read, no file counts as wcsim's own."""
        path = folder / self.receipt
        with suppress(OSError):
            if path.is_file() and path.stat().st_size < _LARGEST_RECEIPT:
                return path.read_text("utf-8", "replace").splitlines()
        return []

    def _in_the_way(self, folder: Path, force: bool) -> Iterator[Problem]:
        ours, elsewhere = self._receipt_in(folder), "choose another folder"
        for path in (folder / name for name in self.writable):
            if path.is_dir():
                yield Problem(str(path), f"is a folder; move it, or {elsewhere}")
            elif path.exists() and _receipt_line(path.name, _read(path)) not in ours and not force:
                edited = _is_listed(path, ours)
                cause = "was changed since wcsim wrote it" if edited else "was not written by wcsim"
                advice = f"use {option_name('force', True)} to replace it, or {elsewhere}"
                yield Problem(str(path), f"{cause}; {advice}")

    def write(self, folder: Path, title: str, contents: Mapping[str, bytes], warn: Warn) -> None:
        """All of them or none. The `title` names their folder, should others take their place."""
        lines = [_TITLE + re.sub(r"[\W_]+", "-", title)]
        lines += [_receipt_line(name, data) for name, data in contents.items()]
        earlier = self._outdated(folder, contents)
        with ExitStack() as undo:
            kept = self._keep(earlier, folder, undo) if earlier else None
            replace_files(folder, {**contents, self.receipt: "\n".join([*lines, ""]).encode()})
            undo.pop_all()
        if kept:
            note_kept(kept)
        for path in (folder / name for name in self.names if name not in contents):
            cause = Message("cause.study.no_typst", instead=self.without_pdf)
            warn(
                Problem(
                    str(path),
                    Message("cause.study.older_pdf", cause=cause) if path.exists() else cause,
                )
            )

    def _outdated(self, folder: Path, contents: Mapping[str, bytes]) -> list[Path]:
        """The files that are there, unless the new ones only repeat them."""
        ours, paths = self._receipt_in(folder), (folder / name for name in self.names)
        there = [x for x in paths if x.is_file() and (x.name in contents or _is_listed(x, ours))]

        def is_repeated(path: Path) -> bool:
            # A workbook holds the time of its writing, so the others tell whether it is the same.
            if path.suffix == ".xlsx":
                return len(there) > 1 and _receipt_line(path.name, _read(path)) in ours
            return path.name not in contents or _read(path) == contents[path.name]

        return [] if all(map(is_repeated, there)) else there

    def _keep(self, files: list[Path], folder: Path, undo: ExitStack) -> Path:
        """Copies them into a new folder that is named by their time and title."""
        titles = (x for x in self._receipt_in(folder) if x.startswith(_TITLE))
        title = "-".join(re.findall(r"[^\W_]+", next(titles, "")))[:_LONGEST_TITLE]
        home = kept = folder / EARLIER
        try:
            written = time.localtime(min(each.stat().st_mtime for each in files))
            kept = unused_path(
                home, f"{time.strftime('%Y-%m-%d-%H%M', written)}-{title}".strip("-")
            )
            made = kept if home.exists() else home
            kept.mkdir(parents=True)
            undo.callback(shutil.rmtree, made, ignore_errors=True)
            for path in filter(Path.is_file, (*files, folder / self.receipt)):
                shutil.copy2(path, kept)
        except OSError as error:
            raise write_error(kept, error, "Nothing was changed.") from error
        return kept


def _is_listed(path: Path, receipt: list[str]) -> bool:
    return any(line.endswith(f"  {path.name}") for line in receipt)


def _read(path: Path) -> bytes:
    """Opened for writing too, which fails if another program holds the file."""
    try:
        with path.open("r+b") as file:
            return file.read()
    except OSError as error:
        raise write_error(path, error) from error


def _receipt_line(name: str, data: bytes) -> str:
    return f"{sha256(data).hexdigest()}  {name}"
