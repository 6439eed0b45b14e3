"""The board as its loop, and its prices against fair prices."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np
import pandas as pd

from wcsim.report.board_view import field_name
from wcsim.report.charts import Dots, Estimates, Loop, Reference, Scatter, Target
from wcsim.report.document import Block, Chart, Folded, Paragraph, Section
from wcsim.report.sections.provenance import card_table_paragraph, not_run
from wcsim.report.sections.writer import Writer, interval_in
from wcsim.result import Result
from wcsim.scenario.model.scenario import Scenario
from wcsim.studies.core.panel import Table, table_of
from wcsim.studies.evidence.flaws import FlawTopic
from wcsim.studies.evidence.model import Evidence
from wcsim.studies.worth.buy_edge import NEGLIGIBLE_EDGE
from wcsim.studies.worth.prices import PriceVerdict, open_verdicts, shunned_bargains
from wcsim.studies.worth.repricing import out_of_line

# A larger board's chart leaves out the cards whose edge is smallest.
_MOST_EDGES = 40
_MOST_NAMED = 8


def field_names(say: Writer, scenario: Scenario) -> list[str]:
    return [say.language.worded(field_name(field)) for field in scenario.board]


def _returns_and_landings(say: Writer, evidence: Evidence) -> list[Block]:
    names = field_names(say, evidence.match.scenario)
    labels = [f"{position} {name}" for position, name in enumerate(names)]
    landings = evidence.tables["landings"].assign(name=names)
    properties = evidence.tables["properties"]
    returns = properties.set_index("position")["return"].reindex(range(len(names)))
    visited = Loop(labels, landings["share"], say.axis("landings", share=True), 1, 1 / len(names))
    earning = Loop(labels, returns, say.axis("return"), 1)
    shown = ["name", "price", "landings", "bought", "return", "paid_back"]
    return [
        _loop_chart(say, "returns", earning, properties, "return"),
        _loop_chart(say, "landings", visited, landings, "share"),
        say.table("properties_brief", properties, shown),
    ]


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


def _price_chart(say: Writer, prices: Result, outliers: Collection[str]) -> Chart:
    table = _bounded(prices)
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


def edge_chart(say: Writer, prices: Result, named: Collection[str] | None = None) -> Chart:
    """Beside findings, it marks and counts the cards that those have `named`."""
    table = _by_edge(prices["prices"])
    is_named = table["name"].isin(named or ())
    size = table["buy_edge"].abs().fillna(0) + is_named
    shown = table.loc[size.nlargest(_MOST_EDGES).index].sort_index()
    marks, edges = list(is_named[shown.index]), interval_in(shown, "buy_edge").times(100)
    points = Estimates("", *edges, marks, say("axis.in_findings"))
    band = Target(-100 * NEGLIGIBLE_EDGE, 100 * NEGLIGIBLE_EDGE, say("axis.leave_it"), "x")
    plot = Dots(list(shown["name"]), [points], say.axis("buy_edge"), target=band)
    rest = say("charts.edges.rest", count=len(table) - len(shown)) * (len(shown) < len(table))
    if named is not None:
        claim = "named" if named else "none_named"
        return say.chart("edges", plot, claim, count=len(named), total=len(table), rest=rest)
    counts = table["verdict"].value_counts()
    under, over, fair = (
        int(counts.get(each, 0))
        for each in (PriceVerdict.UNDERPRICED, PriceVerdict.OVERPRICED, PriceVerdict.FAIR)
    )
    claim = "" if open_verdicts(table) and not under + over else "counts"
    values = {"under": under, "over": over, "fair": fair, "total": len(table), "rest": rest}
    return say.chart("edges", plot, claim, **values)


def _by_edge(table: pd.DataFrame) -> pd.DataFrame:
    return table.sort_values("buy_edge", ascending=False, kind="stable", ignore_index=True)


def price_method(say: Writer) -> Block:
    return say.paragraph("text.prices", edge=say.term("buy_edge"), fair=say.term("fair_price"))


def price_details(
    say: Writer, prices: Result, outliers: Collection[str] | None = None
) -> list[Block]:
    """Unless the findings name the `outliers`, it finds them itself, and proposes their prices."""
    table, own = _by_edge(_bounded(prices)), out_of_line(prices)
    blocks: list[Block] = []
    if table["fair_price"].notna().any():
        blocks.append(_price_chart(say, prices, set(own["name"]) if outliers is None else outliers))
    if len(own) and outliers is None:
        blocks.append(say.table("reprice", own, ["name", "price", "proposed", "ratio"]))
    shown = ["name", "price", "buy_edge", "verdict", "bought", "fair_price"]
    blocks.append(say.table("prices_brief", table, shown))
    for flag, names in table.groupby("flag")["name"]:
        caution = say.language.word("verdict", flag)
        blocks.append(say.paragraph("text.flagged", caution=caution, names=", ".join(names)))
    return blocks


def _disagreements(say: Writer, evidence: Evidence, table: pd.DataFrame) -> list[Block]:
    """The main run may have other bots than the experiment, and either table may shun a bargain."""
    in_main_run = table["position"].map(
        evidence.tables["properties"].set_index("position")["bought_high"]
    )
    notes = shunned_bargains(table.assign(bought_high=np.fmin(table["bought_high"], in_main_run)))
    return [Paragraph(say.language.worded(each)) for each in notes]


def card_table(evidence: Evidence) -> Table:
    """Where prices and mechanics are judged."""
    return table_of(evidence.card_match or evidence.match)


def prices_section(say: Writer, evidence: Evidence) -> Section:
    """Its marks follow the findings, so that the two cannot disagree."""
    prices, (returns, *rest) = evidence.prices, _returns_and_landings(say, evidence)
    if prices is None:
        opening, missing = say.paragraph("text.board"), not_run(say, evidence, "prices")
        return say.section("prices", opening, returns, missing, Folded(rest))
    table, judges = _by_edge(_bounded(prices)), say.at([card_table(evidence)])
    flaws = [x for x in evidence.flaws if x.cards and x.table == card_table(evidence)]
    named = {name for x in flaws if x.topic != FlawTopic.PRICE_LEVEL for name in x.cards}
    outliers = {name for x in flaws if x.topic == FlawTopic.PRICES for name in x.cards}
    blocks: list[Block] = [price_method(say)]
    if table["buy_edge"].notna().any():
        blocks.append(edge_chart(judges, prices, named))
    if named:
        rows = table[table["name"].isin(named)]
        rows = rows.loc[rows["buy_edge"].abs().nlargest(_MOST_NAMED).index].sort_index()
        shown = ["name", "price", "buy_edge", "verdict", "bought", "fair_price"]
        more = say("tables.prices_named.more", count=len(named) - len(rows))
        block = judges.table("prices_named", rows, shown)
        blocks.append(
            replace(block, caption=f"{block.caption} {more}") if len(named) > len(rows) else block
        )
    is_named = table["name"].isin(named)
    blocks += _disagreements(say, evidence, table[is_named])
    folded = [card_table_paragraph(say, evidence), *price_details(judges, prices, outliers)]
    folded += _disagreements(say, evidence, table[~is_named])
    folded += [say.paragraph("text.board"), returns, *rest]
    return say.section("prices", *blocks, Folded(folded))
