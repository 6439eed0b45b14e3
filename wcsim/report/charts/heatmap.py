"""A matrix of coloured cells, each with its value written in it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from matplotlib.collections import LineCollection
from numpy.typing import ArrayLike

from wcsim.report.charts import style
from wcsim.report.charts.canvas import Axis, Canvas, numbers
from wcsim.report.lettering import text_width, wrapped

Segment = list[tuple[float, float]]
SMALLEST_TYPE = 5


@dataclass(frozen=True)
class HeatMap:
    """`values[row][column]`, the first row on top.

    `margins` are the half-widths of intervals. A line, labelled `boundary`, parts the cells that
    are `inside` from the rest. With a `centre`, the colours diverge from it.
    """

    rows: Sequence[str]
    columns: Sequence[str]
    values: ArrayLike
    row_label: str
    column_label: str
    value: Axis
    digits: int = 0
    margins: ArrayLike | None = None
    centre: float | None = None
    inside: ArrayLike | None = None
    boundary: str = ""

    def draw(self, canvas: Canvas) -> None:
        values = numbers(self.values).reshape(len(self.rows), len(self.columns))
        axes = canvas.rows(list(self.rows), 18 if self.margins is None else 24)
        canvas.say_if_empty(axes, values)
        if not values.size:
            return
        colours, scale = style.colour_scale(values, self.centre)
        edges = [np.arange(count + 1) - 0.5 for count in reversed(values.shape)]
        axes.pcolormesh(*edges, values, cmap=colours, norm=scale, edgecolors="white", linewidth=0.6)

        labels = max(text_width(row, style.FONT_SIZE) for row in self.rows)
        cell = (canvas.width - min(labels, canvas.width * 0.4) - 26) / len(self.columns)
        texts = self._texts(canvas, values)
        size = min(style.FONT_SIZE, (cell - 3) / max(text_width(t, 1) for t in texts.values()))
        # Type too small to read is left out for a colour bar.
        if size < SMALLEST_TYPE:
            canvas.colour_bar(axes.inset_axes((1.02, 0, 0.03, 1)), colours, scale, self.value)
        else:
            for (row, column), text in texts.items():
                ink = style.ink_on(colours(scale(values[row, column])))
                axes.text(
                    column, row, text, ha="center", va="center", size=size, c=ink, in_layout=False
                )

        heads = [wrapped(head, 80, style.SMALL_FONT_SIZE, 1) for head in self.columns]
        widest = max(text_width(head, style.SMALL_FONT_SIZE) for head in heads)
        upright = widest > cell - 2
        axes.set_xticks(range(len(heads)), heads, size=style.SMALL_FONT_SIZE, rotation=90 * upright)
        canvas.resize(canvas.height + 14 + widest * upright)
        axes.tick_params(length=0)
        axes.spines[:].set_visible(False)
        axes.set_xlabel(wrapped(self.column_label, canvas.width * 0.55, style.FONT_SIZE))
        axes.set_ylabel(wrapped(self.row_label, canvas.height - 30, style.FONT_SIZE))
        title = wrapped(self.value.label, cell * len(heads), style.FONT_SIZE)
        axes.set_title(title, loc="left", size=style.FONT_SIZE, color=style.MUTED)
        if self.inside is not None:
            line = LineCollection(boundary_segments(self.inside), colors=style.colour(1), lw=2)
            line.set_capstyle("projecting")
            canvas.key(axes.add_collection(line, autolim=False), self.boundary)

    def _texts(self, canvas: Canvas, values: ArrayLike) -> dict[tuple[int, ...], str]:
        margins = None if self.margins is None else numbers(self.margins)
        texts = {}
        for place, value in np.ndenumerate(numbers(values)):
            texts[place] = self.value.written(float(value), self.digits, canvas.language)
            if margins is not None and np.isfinite(margins[place] + value):
                margin = float(margins[place]) * (100 if self.value.share else 1)
                texts[place] += f"\n±{canvas.language.number(margin, self.digits)}"
        return texts


def boundary_segments(inside: ArrayLike) -> list[Segment]:
    """The cell edges, in (column, row), that have a cell inside on one side only."""
    mask = np.asarray(inside, dtype=bool)
    upright = np.argwhere(mask[:, 1:] != mask[:, :-1]).tolist()
    level = np.argwhere(mask[1:] != mask[:-1]).tolist()
    return [[(x + 0.5, y - 0.5), (x + 0.5, y + 0.5)] for y, x in upright] + [
        [(x - 0.5, y + 0.5), (x + 0.5, y + 0.5)] for y, x in level
    ]
