from xml.etree import ElementTree

import matplotlib
import numpy as np
import pytest

from tests.report import sample
from wcsim.report import charts
from wcsim.report.charts.canvas import TALLEST, Canvas
from wcsim.report.charts.heatmap import boundary_segments
from wcsim.report.language import load_language
from wcsim.report.lettering import text_width, wrapped

pytestmark = pytest.mark.filterwarnings("error")
X, GAPS = charts.Axis("x"), [np.nan, np.nan]


def words(plot, code="en"):
    svg = ElementTree.fromstring(charts.render_svg(plot, load_language(code)).svg)
    assert not svg.findall(".//{*}image"), "a chart is a vector drawing"
    return [text.text for text in svg.iterfind(".//{*}text")]


def drawn(plot):
    canvas = Canvas(load_language())
    plot.draw(canvas)
    return canvas


def test_a_chart_is_the_same_whatever_the_users_settings_and_leaves_them_alone():
    first = charts.render_svg(sample.survival(), load_language())
    with matplotlib.rc_context({"font.size": 30, "axes.facecolor": "black"}):
        assert charts.render_svg(sample.survival(), load_language()) == first
        assert matplotlib.rcParams["font.size"] == 30


def test_names_stay_text():
    names = [*sample.HOSTILE, "東京"]
    series = charts.Estimates("_$y$", range(len(names)))
    assert {*names, "_$y$"} <= set(words(charts.Dots(names, [series], X)))


def test_ticks_are_in_the_readers_format():
    line = charts.Line("", [0, 4000], [0, 0.01])
    shown = words(charts.Lines([line], X, charts.Axis("y", share=True)), "de")
    assert {"2.000", "0,50\u00a0%"} <= set(shown)


@pytest.mark.parametrize(
    "plot",
    [
        charts.Lines([charts.Line("a", [1, 2], GAPS, GAPS, GAPS)], X, X),
        charts.Lines([], X, X, target=charts.Target(1, None, "target")),
        charts.Fan(charts.Line("", [], []), [charts.Band("b", [], [])], X, X),
        charts.Dots(["a", "b"], [charts.Estimates("", GAPS, GAPS, GAPS)], X, bars=True),
        charts.Dots([], [charts.Estimates("", [])], X),
        charts.Scatter(["a", "b"], [1, 1], charts.Estimates("", GAPS), X, X),
        charts.StackedBars([], {"a": []}, X),
        charts.StackedAreas([1, 2], {"a": GAPS}, X, X),
        charts.HeatMap([], [], [], "", "", X),
    ],
)
def test_a_chart_without_data_says_so(plot):
    shown = words(plot)
    assert "not measured" in shown
    assert "nan" not in " ".join(shown)


def test_negative_parts_stack_away_from_the_positive_ones():
    plot = charts.StackedBars(["a"], {"in": [5], "out": [-2], "more": [3], "less": [-1]}, X)
    bars = drawn(plot).figure.axes[0].patches
    assert [(bar.get_x(), bar.get_width()) for bar in bars] == [(0, 5), (0, -2), (5, 3), (-2, -1)]


def test_a_target_beyond_the_data_stays_in_view():
    plot = charts.Lines(
        [charts.Line("", [0, 10], [0, 1])], X, X, target=charts.Target(50, None, "")
    )
    assert drawn(plot).figure.axes[0].get_xlim()[1] > 50


def test_the_boundary_runs_between_cells_that_differ():
    assert boundary_segments([[True, False], [True, True]]) == [
        [(0.5, -0.5), (0.5, 0.5)],
        [(0.5, 0.5), (1.5, 0.5)],
    ]


def test_a_heat_map_too_fine_for_its_values_gets_a_colour_bar():
    values = np.linspace(0, 1, 40).reshape(1, 40)
    plot = charts.HeatMap(["a"], ["b"] * 40, values, "", "", charts.Axis("", share=True))
    assert 2 <= sum(word.endswith("%") for word in words(plot)) <= 6


@pytest.mark.parametrize("count", [12, 41, 120])
def test_the_loop_runs_clockwise_and_fits_a_page_with_no_name_clipped_or_overlapping(count):
    canvas = drawn(sample.loop(count))
    names = canvas.figure.axes[0].texts[1::2]
    right, left = (
        [name.get_position()[1] for name in names if name.get_position()[0] * side > 0]
        for side in (1, -1)
    )
    assert (len(names), right, left) == (count, sorted(right, reverse=True), sorted(left))
    assert canvas.height <= TALLEST + 20
    boxes = [name.get_window_extent() for name in names]
    assert all(box.x0 >= 0 and box.x1 <= canvas.figure.bbox.x1 for box in boxes)
    assert all(box.count_overlaps(boxes) == 1 for box in boxes)


@pytest.mark.parametrize("name", sample.LONG)
def test_wrapping_keeps_every_letter_or_shows_an_ellipsis(name):
    lines = wrapped(name, 60, 8, most_lines=9)
    assert text_width(lines, 8) <= 60
    assert "".join(lines.split()) == "".join(name.split())
    assert wrapped(name, 60, 8, most_lines=1).endswith("…")
