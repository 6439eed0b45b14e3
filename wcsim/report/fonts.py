"""Finds fonts on this computer for characters that our own lack, such as those of Chinese."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

from fontTools.ttLib import TTFont

from wcsim.report.lettering import FONT_FOLDER

# Such a font has a box for every character.
_BOXES = re.compile("last ?resort", re.IGNORECASE)


def own_fonts() -> list[Path]:
    return [path for path in sorted(FONT_FOLDER.glob("*.ttf")) if not _BOXES.search(path.name)]


def lacking(text: str) -> set[str]:
    """The visible characters that none of our fonts has."""
    missing = {each for each in set(text) if _is_visible(each)}
    for name in ("DejaVuSans.ttf", "STIXGeneral.ttf"):
        missing = missing and missing - _own_characters(name)
    return missing


def system_fonts_for(characters: set[str]) -> tuple[list[Path], set[str]]:
    """As few files as will do, and the characters that no font has."""
    offers: dict[Path, set[str]] = {}
    for path, index in _system_fonts():
        offers.setdefault(path, set()).update(characters & _characters(path, index))
        if offers[path] == characters:
            break
    chosen, left = [], set(characters)
    for path in sorted(offers, key=lambda path: -len(offers[path])):
        if left & offers[path]:
            chosen.append(path)
            left -= offers[path]
    return chosen, left


def words_with(characters: Iterable[str], text: str) -> list[str]:
    wanted = re.escape("".join(characters))
    words = re.findall(rf"[\w{wanted}]+", text)
    return list(dict.fromkeys(word for word in words if re.search(f"[{wanted}]", word)))


def _is_visible(character: str) -> bool:
    is_selector = unicodedata.name(character, "").startswith("VARIATION SELECTOR")
    kind = unicodedata.category(character)
    return not is_selector and kind not in ("Cc", "Cf") and not character.isspace()


def _system_fonts() -> Iterator[tuple[Path, int]]:
    """Upright ones of the usual weight first, and among those the ones without serifs."""
    import typst

    def rank(font: Any) -> tuple[object, ...]:
        return (
            font.style != "normal",
            abs(font.weight - 400),
            "Sans" not in font.family,
            font.family,
        )

    for font in sorted(typst.Fonts(include_embedded_fonts=False).fonts(), key=rank):
        if font.path and not _BOXES.search(font.family):
            yield Path(font.path), font.index


@cache
def _own_characters(name: str) -> set[str]:
    return _characters(FONT_FOLDER / name, 0)


def _characters(path: Path, index: int) -> set[str]:
    try:
        with TTFont(path, fontNumber=index, lazy=True) as font:
            return set(map(chr, font.getBestCmap() or ()))
    except Exception:
        # A damaged font fails in any way, and must not cost the report.
        return set()
