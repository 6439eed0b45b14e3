"""Charts in one style. Each kind is a frozen description of its data that can draw itself."""

import wcsim.plotting  # noqa: F401 - before Matplotlib
from wcsim.report.charts.canvas import Axis, Plot, Reference, Target, render_svg
from wcsim.report.charts.heatmap import HeatMap
from wcsim.report.charts.intervals import Dots, Estimates, Scatter
from wcsim.report.charts.lines import Band, Fan, Line, Lines
from wcsim.report.charts.loop import Loop
from wcsim.report.charts.stacks import StackedAreas, StackedBars
from wcsim.report.charts.strips import Strip, Strips

__all__ = [
    "Axis",
    "Band",
    "Dots",
    "Estimates",
    "Fan",
    "HeatMap",
    "Line",
    "Lines",
    "Loop",
    "Plot",
    "Reference",
    "Scatter",
    "StackedAreas",
    "StackedBars",
    "Strip",
    "Strips",
    "Target",
    "render_svg",
]
