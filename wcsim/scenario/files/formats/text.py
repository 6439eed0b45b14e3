"""A file's bytes and text, whichever program saved it."""

import codecs
from contextlib import suppress
from pathlib import Path

from wcsim.errors import InputError
from wcsim.inputs import note_input
from wcsim.scenario.files.formats.encodings import code_page_of

MAX_TEXT_BYTES = 2_000_000

_MARKED = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


def read_bytes(path: Path, limit: int) -> bytes:
    note_input(path)
    try:
        if not path.is_file():
            raise InputError.at(str(path), "is not a file" if path.exists() else "no such file")
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise InputError.at(str(path), f"cannot be read: {error.strerror}") from None
    if len(data) > limit:
        raise InputError.at(str(path), f"is larger than the limit of {limit // 10**6} MB")
    return data


def encoding_of(data: bytes) -> str:
    for mark, encoding in _MARKED.items():
        if data.startswith(mark):
            return encoding
    # In UTF-16 without a mark, every other byte of Latin text is zero.
    for start, encoding in enumerate(("utf-16-be", "utf-16-le")):
        if data[start::2].count(0) > len(data) / 4:
            return encoding
    return "utf-8" if data.decode(errors="replace").encode() == data else code_page_of(data)


def read_text(path: Path) -> tuple[str, str]:
    """The text with plain line ends, and the encoding that it was in."""
    data = read_bytes(path, MAX_TEXT_BYTES)
    encoding = encoding_of(data)
    with suppress(UnicodeDecodeError):
        if "\0" not in (text := data.decode(encoding)):
            text = text.lstrip("\ufeff").rstrip("\x1a")
            return text.replace("\r\n", "\n").replace("\r", "\n"), encoding
    raise InputError.at(
        str(path), "is not text in UTF-8, UTF-16 or Windows-1252; save it again as UTF-8"
    )
