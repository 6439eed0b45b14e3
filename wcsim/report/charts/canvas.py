"""What all charts share: axes in the reader's number format, legends, targets and SVG output."""

import io
import math
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

import matplotlib.style
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.colors import Colormap, Normalize
from matplotlib.figure import Figure
from matplotlib.ticker import Formatter, MaxNLocator
from numpy.typing import ArrayLike, NDArray

from wcsim.report.charts import style
from wcsim.report.language import MOST_DIGITS, Language
from wcsim.report.lettering import text_width, wrapped

Direction = Literal["x", "y"]
POINTS_PER_INCH = 72
# Points. Taller than this, a chart would have to shrink to fit a page.
TALLEST = 640


@dataclass(frozen=True)
class Axis:
    """A `share` runs from 0 to 1 and is shown in percent. A `whole` axis has no fractions."""

    label: str
    share: bool = False
    whole: bool = False
    limits: tuple[float | None, float | None] = (None, None)

    def written(self, value: float, digits: int, language: Language) -> str:
        return language.percent(value, digits) if self.share else language.number(value, digits)


@dataclass(frozen=True)
class Reference:
    """A line to compare with, such as an even share."""

    value: float
    label: str = ""


@dataclass(frozen=True)
class Target:
    """A shaded band. An end that is None is open."""

    low: float | None
    high: float | None
    label: str
    along: Direction = "x"


class Plot(Protocol):
    def draw(self, canvas: "Canvas") -> None: ...


def numbers(values: ArrayLike) -> NDArray[np.float64]:
    """Floats, with NaN for whatever cannot be drawn."""
    array = np.asarray(values, dtype=np.float64)
    return np.where(np.isfinite(array), array, np.nan)


class _Ticks(Formatter):
    """As few decimals as tell the ticks apart."""

    def __init__(self, scale: Axis, language: Language) -> None:
        self.scale, self.language = scale, language

    def __call__(self, x: float, pos: int | None = None) -> str:
        return self.format_ticks([x])[0]

    def format_ticks(self, values: list[float]) -> list[str]:
        shown = np.asarray(values) * (100 if self.scale.share else 1)
        exact = (n for n in range(MOST_DIGITS) if np.allclose(shown.round(n), shown, rtol=0))
        digits = next(exact, MOST_DIGITS)
        return [self.scale.written(value, digits, self.language) for value in values]


class Canvas:
    """One figure. Lengths are in points."""

    def __init__(self, language: Language, *, small: bool = False) -> None:
        self.language = language
        self.width = style.SMALL_WIDTH if small else style.WIDTH
        self.usual_height = 125 if small else 190
        self.figure = Figure()
        FigureCanvasSVG(self.figure)
        self._keys: list[tuple[Artist, str]] = []

    @property
    def height(self) -> float:
        return self.figure.get_figheight() * POINTS_PER_INCH

    def resize(self, height: float) -> None:
        self.figure.set_size_inches(self.width / POINTS_PER_INCH, height / POINTS_PER_INCH)

    def axes(self, height: float | None = None) -> Axes:
        self.resize(height or self.usual_height)
        self.figure.set_layout_engine("constrained")
        return self.figure.add_subplot()

    def scale(self, axes: Axes, along: Direction, scale: Axis, *, grid: bool = True) -> None:
        """Label an axis and fix its range. Call this once the data is drawn."""
        axis = axes.xaxis if along == "x" else axes.yaxis
        limit = axes.set_xlim if along == "x" else axes.set_ylim
        low, high = limit(*scale.limits)
        widest = max(text_width(scale.written(end, 1, self.language), 8) for end in (low, high))
        bins = min(6, max(2, int(self.width * 0.55 / widest))) if along == "x" else 5
        axis.set_major_locator(MaxNLocator(bins, steps=[1, 2, 2.5, 5, 10], integer=scale.whole))
        axis.set_major_formatter(_Ticks(scale, self.language))
        room = self.width * 0.55 if along == "x" else self.height - 40
        axis.set_label_text(wrapped(scale.label, room, style.FONT_SIZE))
        axis.grid(grid)

    def rows(self, labels: Sequence[str], least: float) -> Axes:
        """Axes with a labelled row at 0, 1, 2 ... from the top, `least` high if a page allows."""
        most_lines = min(max(int((TALLEST - 60) / max(len(labels), 1) / 10), 1), 3)
        size = style.FONT_SIZE if len(labels) <= 12 else style.SMALL_FONT_SIZE
        names = [wrapped(label, self.width * 0.4, size, most_lines) for label in labels]
        lines = max((name.count("\n") + 1 for name in names), default=1)
        count = max(len(names), 2)
        pitch = max(min(least, (TALLEST - 60) / count), lines * size * 1.1 + 1)
        axes = self.axes(pitch * count + 40)
        axes.set_yticks(range(len(names)), names, fontsize=size, linespacing=1.0)
        axes.set_ylim(max(len(names), 1) - 0.5, -0.5)
        axes.tick_params(axis="y", length=0)
        axes.spines["left"].set_visible(False)
        return axes

    def reference(self, axes: Axes, along: Direction, reference: Reference | None) -> None:
        if reference:
            draw = axes.axvline if along == "x" else axes.axhline
            line = draw(reference.value, color=style.MUTED, linewidth=0.9, linestyle=(0, (3, 2)))
            self.key(line, reference.label)

    def target(self, axes: Axes, target: Target | None) -> None:
        """Shade the band, keeping its ends in view. Call this once the data is drawn."""
        if target is None:
            return
        across = target.along == "x"
        for end in (target.low, target.high):
            if end is not None:
                axes.update_datalim([(end, end)], updatex=across, updatey=not across)
        axes.autoscale_view()
        view = axes.get_xlim() if across else axes.get_ylim()
        low = view[0] if target.low is None else target.low
        high = view[1] if target.high is None else target.high
        shade = axes.axvspan if across else axes.axhspan
        self.key(shade(low, high, color=style.TARGET, linewidth=0, zorder=0), target.label)
        (axes.set_xlim if across else axes.set_ylim)(view)

    def colour_bar(self, axes: Axes, colours: Colormap, scale: Normalize, value: Axis) -> None:
        """Fill the axes with the colour scale, in steps so that it stays a vector drawing."""
        edges = np.linspace(scale.vmin or 0, scale.vmax or 0, 25)
        middles = (edges[:-1] + edges[1:])[:, np.newaxis] / 2
        axes.pcolormesh([0, 1], edges, middles, cmap=colours, norm=scale, edgecolors="face")
        axes.set_xticks([])
        axes.yaxis.tick_right()
        axes.tick_params(labelsize=style.SMALL_FONT_SIZE, length=2, pad=2)
        axes.spines[:].set_visible(False)
        self.scale(axes, "y", Axis("", share=value.share), grid=False)

    def say_if_empty(self, axes: Axes, *values: ArrayLike) -> None:
        if not any(np.isfinite(numbers(some)).any() for some in values):
            words = self.language.text("chart.not_measured")
            axes.text(0.5, 0.5, words, transform=axes.transAxes, ha="center", color=style.MUTED)

    def key(self, artist: Artist, label: str) -> None:
        """Enter a labelled artist in the legend."""
        if label:
            self._keys.append((artist, wrapped(label, self.width - 40, style.SMALL_FONT_SIZE, 2)))

    def add_legend(self) -> None:
        """Above the chart, which grows to make room."""
        if not self._keys:
            return
        artists, labels = zip(*self._keys, strict=True)
        widths = [text_width(label, style.SMALL_FONT_SIZE) + 28 for label in labels]
        columns = len(labels) if sum(widths) < self.width else max(self.width // max(widths), 1)
        lines = math.ceil(len(labels) / columns) + "".join(labels).count("\n")
        self.resize(self.height + 12 * lines + 6)
        self.figure.legend(artists, labels, loc="outside upper left", ncols=int(columns))


@dataclass(frozen=True)
class Picture:
    svg: str
    width: float
    height: float


def render_svg(plot: Plot, language: Language, *, small: bool = False) -> Picture:
    """The same bytes for the same plot, whatever the user's own Matplotlib settings."""
    # Text stays text in the SVG, so the viewer finds a font for what DejaVu lacks. The filter
    # stays, since putting the old ones back would undo another thread's.
    warnings.filterwarnings("ignore", message="Glyph .* missing|Matplotlib currently does not")
    with matplotlib.style.context(["default", style.SETTINGS]):
        canvas = Canvas(language, small=small)
        plot.draw(canvas)
        canvas.add_legend()
        text = io.StringIO()
        canvas.figure.savefig(text, format="svg", metadata={"Date": None, "Creator": None})
    svg = text.getvalue()
    return Picture(svg[svg.index("<svg") :], canvas.width, canvas.height)
