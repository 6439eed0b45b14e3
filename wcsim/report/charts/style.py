"""Colours and type. Colour is never the only cue: series differ in dashes or markers too."""

from typing import Any

import numpy as np
from matplotlib.colors import Colormap, LinearSegmentedColormap, Normalize, to_hex, to_rgb
from matplotlib.typing import ColorType
from numpy.typing import NDArray

# Points. At this width a chart is about life size both on paper and on a phone.
WIDTH = 336
SMALL_WIDTH = 232
FONT_SIZE = 8.5
SMALL_FONT_SIZE = 7.5

INK = "#1d2733"
MUTED = "#5b6673"
RULE = "#c5ccd4"
BLANK = "#eef1f4"
TARGET = "#d9efe7"
# Okabe and Ito's palette, which stays distinct under the common kinds of colour blindness.
PALETTE = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#4d4d4d", "#f0e442")
DASHES: tuple[Any, ...] = ("-", (0, (4, 1.5)), (0, (1, 1.2)), (0, (5, 1.5, 1, 1.5)), (0, (8, 2)))
MARKERS = "osD^vPX"

_SEQUENTIAL = LinearSegmentedColormap.from_list("blues", ["#f3f8fc", "#7db8dc", "#08477a"])
_DIVERGING = LinearSegmentedColormap.from_list(
    "orange_blue", ["#a84300", "#f2b177", "#faf8f5", "#7db8dc", "#08477a"]
)

SETTINGS: dict[str, Any] = {
    "font.family": "sans-serif",
    # Verdana has the same widths, for browsers without DejaVu.
    "font.sans-serif": ["DejaVu Sans", "Verdana"],
    "font.size": FONT_SIZE,
    "text.parse_math": False,
    "text.color": INK,
    "svg.fonttype": "none",
    "svg.hashsalt": "wcsim",
    "axes.edgecolor": RULE,
    "axes.labelcolor": MUTED,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": "#e6eaee",
    "grid.linewidth": 0.6,
    "xtick.color": RULE,
    "ytick.color": RULE,
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
    "lines.linewidth": 1.6,
    "lines.markersize": 4.5,
    "legend.frameon": False,
    "legend.fontsize": SMALL_FONT_SIZE,
    "legend.columnspacing": 1.2,
    "legend.handletextpad": 0.5,
    "legend.borderaxespad": 0.1,
    "hatch.linewidth": 0.6,
}


def colour(index: int) -> str:
    return PALETTE[index % len(PALETTE)]


def colour_scale(values: NDArray[np.float64], centre: float | None) -> tuple[Colormap, Normalize]:
    """Light to dark; or, about a centre, orange below it and blue above."""
    known = values[np.isfinite(values)]
    low, high = (known.min(), known.max()) if known.size else (0.0, 1.0)
    if centre is None:
        return _SEQUENTIAL.with_extremes(bad=BLANK), Normalize(low, high if high > low else low + 1)
    reach = max(high - centre, centre - low) or 1.0
    return _DIVERGING.with_extremes(bad=BLANK), Normalize(centre - reach, centre + reach)


def shade(level: float) -> tuple[str, str]:
    """The fill for a level from 0 to 1, and the ink to write on it."""
    fill = to_hex(_SEQUENTIAL(float(level)))
    return fill, to_hex(ink_on(fill))


def ink_on(background: ColorType) -> str:
    red, green, blue = to_rgb(background)
    return "white" if 0.2126 * red**2.2 + 0.7152 * green**2.2 + 0.0722 * blue**2.2 < 0.28 else INK
