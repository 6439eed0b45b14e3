"""The size of text in DejaVu Sans, which comes with Matplotlib and sets our charts and tables."""

import re
from functools import cache
from pathlib import Path

from wcsim.plotting import DATA_FOLDER

# isort: split
from matplotlib.ft2font import FT2Font, LoadFlags

from wcsim.report.values import controls_blanked

FONT_FOLDER = Path(DATA_FOLDER) / "fonts" / "ttf"


@cache
def _font() -> FT2Font:
    return FT2Font(str(FONT_FOLDER / "DejaVuSans.ttf"))


@cache
def _advance(character: str) -> float:
    """In ems. A character that the font lacks is taken to be square."""
    font = _font()
    if not font.get_char_index(ord(character)):
        return 1.0
    return font.load_char(ord(character), LoadFlags.NO_SCALE).horiAdvance / font.units_per_EM


def text_width(text: str, size: float) -> float:
    """The width of the longest line, in points."""
    return size * max(sum(map(_advance, line)) for line in text.split("\n"))


def wrapped(text: str, width: float, size: float, most_lines: int = 3) -> str:
    """Lines that fit the width. What does not fit in `most_lines` ends in an ellipsis."""
    rest = re.sub(r"[ \t\n]+", " ", controls_blanked(text)).strip()
    lines: list[str] = []
    while len(rest) > 1 and text_width(rest, size) > width:
        if len(lines) == most_lines - 1:
            rest = rest[: _fitting(rest, width - size, size)].rstrip() + "…"
            break
        most = _fitting(rest, width, size)
        cut = max(rest.rfind(" ", 0, most + 1), rest.rfind("-", 0, most) + 1)
        cut = cut if cut > most // 3 else most
        lines.append(rest[:cut])
        rest = rest[cut:].lstrip()
    return "\n".join([*lines, rest])


def _fitting(text: str, width: float, size: float) -> int:
    """How many leading characters fit: at least one."""
    for count, character in enumerate(text):
        width -= _advance(character) * size
        if width < 0:
            return max(count, 1)
    return len(text)
