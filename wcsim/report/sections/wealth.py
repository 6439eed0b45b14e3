"""Portfolio values: how they grow, and what a city adds to them."""

from typing import Any

import pandas as pd

from wcsim.engine.state.tally import Part
from wcsim.report.charts import Band, Fan, Line, Lines, StackedAreas
from wcsim.report.document import Beside, Block, Chart, Folded, Section
from wcsim.report.sections.grids import portfolio_grid
from wcsim.report.sections.writer import Writer, clear_top, interval_in, line_in
from wcsim.studies.evidence.model import Evidence

# A round is drawn if this share of the games lasted that long.
_REACHED = 0.1
_MIDWAY = 20
_PARTS = [part.word for part in Part]


def portfolio_section(say: Writer, evidence: Evidence) -> Section:
    table = evidence.tables["portfolio"]
    at_end, rounds = table[table["round"] == "end"], table[table["round"] != "end"]
    rounds = rounds[rounds["games"] >= _REACHED * evidence.run.games]
    rounds = rounds.assign(round=rounds["round"].astype(int))
    everyone = rounds[rounds["place"] == "all"]
    spread = ["games", "mean", "p10", "p50", "p90"]
    blocks: list[Block] = [say.paragraph("text.portfolio", portfolio=say.term("portfolio"))]
    blocks += portfolio_grid(say, evidence.match.played)
    folded: list[Block] = []
    if len(everyone) > 1:
        blocks.append(Beside(_fan(say, everyone), _by_place(say, rounds)))
        blocks.append(_parts(say, everyone))
    if len(everyone):
        folded.append(say.table("portfolio_rounds", everyone, ["round", *spread]))
    # Where the last one standing wins, all others end with nothing.
    midway = rounds[rounds["round"] == _midway(everyone)["round"]] if len(everyone) else rounds
    places = pd.concat([midway.astype({"round": str}), at_end[at_end["p90"] != 0]])
    places = places[places["place"] != "all"].round()
    folded.append(say.table("portfolio_places", places, ["round", "place", *spread[1:]]))
    folded.append(say.table("portfolio_parts", places, ["round", "place", *_PARTS]))
    return say.page("portfolio", *blocks, Folded(folded))


def _midway(everyone: pd.DataFrame) -> Any:
    """The row of round 20, or of the last round before it that enough games reach."""
    return everyone[everyone["round"] <= _MIDWAY].iloc[-1]


def _fan(say: Writer, everyone: pd.DataFrame) -> Chart:
    bands = [
        Band(say("axis.middle_80"), everyone["p10"], everyone["p90"]),
        Band(say("axis.middle_half"), everyone["p25"], everyone["p75"]),
    ]
    median = Line(say("column.p50"), everyone["round"], everyone["p50"])
    plot = Fan(median, bands, say.axis("round", whole=True), say.axis("portfolio"))
    row = _midway(everyone)
    low, high = (say.money(round(row[name], -2)) for name in ("p10", "p90"))
    return say.chart("fan", plot, "spread", round=row["round"], low=low, high=high)


def _by_place(say: Writer, rounds: pd.DataFrame) -> Chart:
    places = {str(place): rows for place, rows in rounds.groupby("place") if place != "all"}
    lines = [
        line_in(rows, "round", "mean", say("axis.place", place=place))
        for place, rows in places.items()
    ]
    plot = Lines(lines, say.axis("round", whole=True), say.axis("mean_portfolio"))
    winner, second = (places[place].set_index("round") for place in "12")
    doubled = winner.index[winner["mean_low"] > 1.5 * second["mean_high"].clip(lower=0)]
    return say.chart("places", plot, "ahead" if len(doubled) else "", round=doubled.min())


def _parts(say: Writer, everyone: pd.DataFrame) -> Chart:
    names = {part: say(f"column.{part}") for part in _PARTS}
    parts = {name: everyone[part] for part, name in names.items()}
    x, y = say.axis("round", whole=True), say.axis("mean_portfolio")
    plot, last = StackedAreas(everyone["round"], parts, x, y), everyone.iloc[-1]
    rows = [{"part": name, **interval_in(last, part).columns("b")} for part, name in names.items()]
    if (top := clear_top(pd.DataFrame(rows), "b")) is None:
        return say.chart("parts", plot)
    return say.chart("parts", plot, "largest", part=top["part"], round=last["round"])
