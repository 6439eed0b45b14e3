"""A file's bytes and text, whichever program saved it."""

import re
from pathlib import Path

import chardet

from wcsim.errors import InputError
from wcsim.inputs import note_input
from wcsim.message import Message

MAX_TEXT_BYTES = 2_000_000
SAVE_AS_UTF8 = Message("cause.file.save_as_utf8")

# A board has too few accents to tell more code pages apart.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
# What Windows-1252 makes of their letters: `ZŸrich`, `K”ln`, `Kšln`, `€gypten`, `£ódŸ`, `Ìîñêâà`.
_OTHER_CODE_PAGE = re.compile(
    r"[A-Za-z][Ÿ§†‡ˆ˜”„‚³¹¿][a-z]|[a-zà-ÿ][ŠŽŸ]|[A-Z]Š[a-z]|(?<![0-9])[€†™£][a-zà-ÿ]{2}"
    r"|[B-DF-HJ-NP-TV-Zb-df-hj-np-tv-z]š(?![aeiouáéí])|[À-ÿ]{4}"
)


def read_bytes(path: Path, limit: int) -> bytes:
    note_input(path)
    try:
        if not path.is_file():
            raise InputError.at(
                str(path),
                Message("cause.file.not_a_file")
                if path.exists()
                else Message("cause.file.no_such"),
            )
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise InputError.at(
            str(path), Message("cause.file.unreadable", why=error.strerror)
        ) from None
    if len(data) > limit:
        raise InputError.at(str(path), Message("cause.file.too_large", megabytes=limit // 10**6))
    return data


def decoded(data: bytes) -> tuple[str, str]:
    """The text, and the encoding that it was in. Raises UnicodeError if it is in none of ours."""
    encoding = chardet.detect(
        data, max_bytes=MAX_TEXT_BYTES, compat_names=False, include_encodings=_ENCODINGS
    )["encoding"]
    if not encoding or "\0" in (text := data.decode(encoding)):
        raise UnicodeError
    if encoding == "cp1252" and _OTHER_CODE_PAGE.search(text):
        raise UnicodeError
    return text, encoding


def read_text(path: Path) -> tuple[str, str]:
    """The text with plain line ends, and the encoding that it was in."""
    try:
        text, encoding = decoded(read_bytes(path, MAX_TEXT_BYTES))
    except UnicodeError:
        cause = Message("cause.file.not_text", advice=SAVE_AS_UTF8)
        raise InputError.at(str(path), cause) from None
    text = text.lstrip("\ufeff").rstrip("\x1a")
    return text.replace("\r\n", "\n").replace("\r", "\n"), encoding
