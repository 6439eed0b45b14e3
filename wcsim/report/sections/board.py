"""The board as its loop, and its prices against fair prices."""

import numpy as np
import pandas as pd

from wcsim.report.board_view import field_name
from wcsim.report.charts import Dots, Estimates, Loop, Reference, Scatter, Target
from wcsim.report.document import Block, Chart, Paragraph, Section
from wcsim.report.sections.provenance import card_table_paragraph, not_run
from wcsim.report.sections.writer import Writer, interval_in
from wcsim.result import Result
from wcsim.scenario.model.scenario import Scenario
from wcsim.studies.evidence.model import Evidence
from wcsim.studies.worth.buy_edge import NEGLIGIBLE_EDGE
from wcsim.studies.worth.prices import PriceVerdict, open_verdicts, shunned_bargains
from wcsim.studies.worth.repricing import out_of_line


def field_names(say: Writer, scenario: Scenario) -> list[str]:
    return [say.language.worded(field_name(field)) for field in scenario.board]


def board_section(say: Writer, evidence: Evidence) -> Section:
    names = field_names(say, evidence.match.scenario)
    labels = [f"{position} {name}" for position, name in enumerate(names)]
    landings = evidence.tables["landings"].assign(name=names)
    properties = evidence.tables["properties"]
    returns = properties.set_index("position")["return"].reindex(range(len(names)))
    visited = Loop(labels, landings["share"], say.axis("landings", share=True), 1, 1 / len(names))
    earning = Loop(labels, returns, say.axis("return"), 1)
    shown = ["name", "price", "landings", "bought", "return", "paid_back"]
    return say.section(
        "board",
        say.paragraph("text.board"),
        _loop_chart(say, "returns", earning, properties, "return"),
        say.table("properties_brief", properties, shown),
        _loop_chart(say, "landings", visited, landings, "share"),
    )


def _loop_chart(say: Writer, key: str, loop: Loop, frame: pd.DataFrame, name: str) -> Chart:
    share = loop.value.share
    reach = (frame[f"{name}_high"] - frame[name]).max() * (100 if share else 1)
    margin = ""
    if np.isfinite(reach):
        most = say.language.number(np.ceil(reach * 100) / 100, 2)
        margin = say(f"charts.{key}.margin", most=most)
    if not margin:
        return say.chart(key, loop, margin=margin)
    return say.ranking(key, loop, frame, "name", name, margin=margin)


def _bounded(prices: Result) -> pd.DataFrame:
    """A fair price whose interval is open at both ends says nothing, so it is left blank."""
    table = prices["prices"].copy()
    unknown = table["fair_price_low"].isna() & table["fair_price_high"].isna()
    table.loc[unknown, ["fair_price", "flag"]] = None
    return table


def price_chart(say: Writer, prices: Result) -> Chart:
    table, outliers = _bounded(prices), set(out_of_line(prices)["name"])
    marks = [name in outliers for name in table["name"]]
    value, low, high = interval_in(table, "fair_price")
    # An open end runs to the edge of the chart, or it would look like no uncertainty at all.
    low = low.fillna(value * 0)
    high = high.fillna(value * 0 + 1.1 * pd.concat([value, high, table["price"]]).max())
    estimates = Estimates("", value, low, high, marks, say("axis.out_of_line"))
    names = [name if name in outliers or not outliers else "" for name in table["name"]]
    ratio = prices.meta["typical_ratio"]
    typical = Reference(ratio, say("axis.typical")) if ratio and outliers else None
    x, y = say.axis("price"), say.axis("fair_price")
    plot = Scatter(names, table["price"], estimates, x, y, say("axis.fair"), typical)
    return say.chart("prices", plot)


def edge_chart(say: Writer, prices: Result) -> Chart:
    table = _by_edge(prices["prices"])
    points = Estimates("", *interval_in(table, "buy_edge").times(100))
    band = Target(-100 * NEGLIGIBLE_EDGE, 100 * NEGLIGIBLE_EDGE, say("axis.leave_it"), "x")
    plot = Dots(list(table["name"]), [points], say.axis("buy_edge"), target=band)
    counts = table["verdict"].value_counts()
    under, over, fair = (
        int(counts.get(each, 0))
        for each in (PriceVerdict.UNDERPRICED, PriceVerdict.OVERPRICED, PriceVerdict.FAIR)
    )
    claim = "" if open_verdicts(table) and not under + over else "counts"
    return say.chart("edges", plot, claim, under=under, over=over, fair=fair, total=len(table))


def _by_edge(table: pd.DataFrame) -> pd.DataFrame:
    return table.sort_values("buy_edge", ascending=False, kind="stable", ignore_index=True)


def price_method(say: Writer) -> Block:
    return say.paragraph("text.prices", edge=say.term("buy_edge"), fair=say.term("fair_price"))


def price_details(say: Writer, prices: Result, *, proposes: bool = True) -> list[Block]:
    table, outliers = _by_edge(_bounded(prices)), out_of_line(prices)
    shown = ["name", "price", "buy_edge", "verdict", "bought", "fair_price"]
    blocks: list[Block] = [say.table("prices_brief", table, shown)]
    for flag, names in table.groupby("flag")["name"]:
        caution = say.language.word("verdict", flag)
        blocks.append(say.paragraph("text.flagged", caution=caution, names=", ".join(names)))
    if len(outliers) and proposes:
        blocks.insert(0, say.table("reprice", outliers, ["name", "price", "proposed", "ratio"]))
    return blocks + ([price_chart(say, prices)] if table["fair_price"].notna().any() else [])


def _disagreements(evidence: Evidence, prices: Result) -> list[str]:
    """The main run may have other bots than the experiment, and either table may shun a bargain."""
    table = prices["prices"]
    in_main_run = table["position"].map(
        evidence.tables["properties"].set_index("position")["bought_high"]
    )
    return shunned_bargains(table.assign(bought_high=np.fmin(table["bought_high"], in_main_run)))


def prices_section(say: Writer, evidence: Evidence) -> Section:
    prices, blocks = evidence.prices, [price_method(say)]
    if prices is None:
        return say.section("prices", *blocks, not_run(say, evidence, "prices"))
    blocks.append(card_table_paragraph(say, evidence))
    blocks += [Paragraph(say.language.worded(each)) for each in _disagreements(evidence, prices)]
    if prices["prices"]["buy_edge"].notna().any():
        blocks.append(edge_chart(say, prices))
    # The findings have new prices that were played.
    return say.section("prices", *blocks, *price_details(say, prices, proposes=False))
