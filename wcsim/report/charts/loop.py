"""The board as its loop: clockwise from the top, each field coloured by a value.

The loop stands upright, so that every name is level and legible whatever the number of fields.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PatchCollection
from matplotlib.patches import Patch, Rectangle, Wedge
from numpy.typing import ArrayLike

from wcsim.report.charts import style
from wcsim.report.charts.canvas import TALLEST, Axis, Canvas, numbers
from wcsim.report.lettering import text_width, wrapped

# Points: the radius of the bends, the width of the track, and the gap before a name.
RADIUS = 54
TRACK = 40
GAP = 5
SIZE = style.SMALL_FONT_SIZE


@dataclass(frozen=True)
class _Tile:
    """`side` is 1 on the right and -1 on the left. `x` and `y` are where its value goes."""

    shape: Patch
    side: int
    x: float
    y: float


@dataclass(frozen=True)
class Loop:
    """Fields in the order of play. One without a value is grey. Colours diverge from `centre`."""

    names: Sequence[str]
    values: ArrayLike
    value: Axis
    digits: int = 1
    centre: float | None = None

    def draw(self, canvas: Canvas) -> None:
        values = numbers(self.values)
        names, heights = self._names_and_heights(canvas.width / 2 - RADIUS - GAP - 2)
        tiles, straight = _tiles(heights)
        title = wrapped(self.value.label, canvas.width - 10, style.FONT_SIZE)
        top, bottom = RADIUS + 8 + 11 * len(title.split("\n")), -straight - RADIUS - 4
        canvas.resize(top - bottom)
        axes = canvas.figure.add_axes((0, 0, 1, 1), xlim=(-canvas.width / 2, canvas.width / 2))
        axes.set_ylim(bottom, top)
        axes.set_axis_off()
        axes.text(0, RADIUS + 6, title, ha="center", va="bottom", color=style.MUTED)

        colours, scale = style.colour_scale(values, self.centre)
        fills = colours(scale(values))
        shapes = [tile.shape for tile in tiles]
        axes.add_collection(PatchCollection(shapes, facecolors=fills, edgecolors="white", lw=0.8))
        for tile, name, value, fill in zip(tiles, names, values, fills, strict=True):
            axes.text(
                tile.side * (RADIUS + GAP),
                tile.y,
                name,
                ha="left" if tile.side > 0 else "right",
                va="center",
                size=SIZE,
                linespacing=1.0,
                color=style.INK if np.isfinite(value) else style.MUTED,
            )
            text = self.value.written(value, self.digits, canvas.language)
            size, ink = min(SIZE, (TRACK - 4) / text_width(text, 1)), style.ink_on(tuple(fill))
            axes.text(tile.x, tile.y, text, ha="center", va="center_baseline", size=size, c=ink)
        _show_direction(axes)

    def _names_and_heights(self, room: float) -> tuple[list[str], list[float]]:
        """Names get as many lines as the page's height allows."""
        least, leading = (14, 3) if len(self.names) <= 60 else (9, 0.5)
        for most_lines in (3, 2, 1):
            names = [wrapped(name, room, SIZE, most_lines) for name in self.names]
            heights = [max(least, (name.count("\n") + 1) * SIZE * 1.1 + leading) for name in names]
            half = math.ceil(len(names) / 2)
            if max(sum(heights[:half]), sum(heights[half:])) + 2 * RADIUS < TALLEST:
                break
        return names, heights


def _tiles(heights: list[float]) -> tuple[list[_Tile], float]:
    """Each side is a bend, a straight and a bend. Also gives the straights' length."""
    half = math.ceil(len(heights) / 2)
    right, left = heights[:half], heights[half:][::-1]
    straight = max(sum(right[1:-1]), sum(left[1:-1]))
    return _side(right[1:-1], straight, 1) + _side(left[1:-1], straight, -1)[::-1], straight


def _side(heights: list[float], straight: float, side: int) -> list[_Tile]:
    """From the top down."""
    middle = RADIUS - TRACK / 2
    bend = middle * math.sqrt(0.5)
    upper, lower = (0, 270) if side > 0 else (90, 180)
    tiles = [_Tile(Wedge((0, 0), RADIUS, upper, upper + 90, width=TRACK), side, side * bend, bend)]
    stretched = [height * straight / sum(heights) for height in heights]
    for height, depth in zip(stretched, accumulate(stretched), strict=True):
        shape = Rectangle((side * middle - TRACK / 2, -depth), TRACK, height)
        tiles.append(_Tile(shape, side, side * middle, height / 2 - depth))
    last = Wedge((0, -straight), RADIUS, lower, lower + 90, width=TRACK)
    return [*tiles, _Tile(last, side, side * bend, -straight - bend)]


def _show_direction(axes: Axes) -> None:
    radius, angles = RADIUS - TRACK - 6, np.linspace(math.pi, 0, 20)
    x, y = [-radius, *radius * np.cos(angles), radius], [-8, *radius * np.sin(angles), -16]
    axes.plot(x, y, color=style.MUTED, linewidth=0.9, marker="v", markevery=[-1], markersize=4)
