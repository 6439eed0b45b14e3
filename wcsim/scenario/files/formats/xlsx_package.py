"""The zip file of a workbook, made fit for openpyxl."""

import io
import re
import zipfile
from pathlib import Path
from typing import NamedTuple

from wcsim.errors import InputError
from wcsim.message import Message
from wcsim.scenario.files.formats.text import read_bytes

MAX_WORKBOOK_BYTES = 20_000_000
MAX_UNPACKED_BYTES = 50_000_000
_START_OF_SHEET = 200_000
_SHEET = re.compile(r"xl/worksheets/[^/]+\.xml")
# "Strict Open XML" is the usual format under other names.
_STRICT = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/")
_USUAL = rb"http://schemas.openxmlformats.org/\1/2006/"


class Package(NamedTuple):
    data: bytes
    cut_off: set[str]  # the sheets of which only the start is left
    asks_to_calculate: bool  # as files do that a program wrote, and no spreadsheet saved
    is_stale: bool  # its formulas are not even calculated when it is saved


def open_package(path: Path) -> Package:
    data = read_bytes(path, MAX_WORKBOOK_BYTES)
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        sizes = {entry.filename: entry.file_size for entry in archive.infolist()}
        cut_off = _too_large(sizes)
        if sum(size for name, size in sizes.items() if name not in cut_off) > MAX_UNPACKED_BYTES:
            cause = Message("cause.sheet.unpacks", megabytes=MAX_UNPACKED_BYTES // 10**6)
            raise InputError.at(str(path), cause)
        main = archive.read("xl/workbook.xml") if "xl/workbook.xml" in sizes else b""
        if cut_off or _STRICT.search(main):
            data = _repacked(archive, cut_off)
    options = b"".join(re.findall(rb"calcPr[^<>]*", main))
    asks = re.search(rb'fullCalcOnLoad="(1|true)"', options)
    stale = b'calcMode="manual"' in options and re.search(rb'calcOnSave="(0|false)"', options)
    return Package(data, cut_off, bool(asks), bool(stale))


def _too_large(sizes: dict[str, int]) -> set[str]:
    """The largest sheets, until the rest is within the limit. They may well be of no concern."""
    left, cut_off = sum(sizes.values()), set()
    for name in sorted(filter(_SHEET.fullmatch, sizes), key=sizes.__getitem__, reverse=True):
        if left > MAX_UNPACKED_BYTES and sizes[name] > 10 * _START_OF_SHEET:
            left -= sizes[name]
            cut_off.add(name)
    return cut_off


def _repacked(archive: zipfile.ZipFile, cut_off: set[str]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as copy:
        for name in dict.fromkeys(archive.namelist()):
            with archive.open(name) as part:
                xml = part.read(_START_OF_SHEET if name in cut_off else -1)
            if name in cut_off:
                rows = xml.rpartition(b"</row>")[0]
                xml = rows + b"</row></sheetData></worksheet>" if rows else b"<worksheet/>"
            copy.writestr(name, _STRICT.sub(_USUAL, xml))
    return buffer.getvalue()
