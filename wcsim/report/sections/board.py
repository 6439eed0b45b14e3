"""The board as its loop, and its prices against fair prices."""

import numpy as np
import pandas as pd

from wcsim.report.charts import Estimates, Loop, Reference, Scatter
from wcsim.report.document import Block, Chart, Section, TableBlock
from wcsim.report.sections.provenance import not_run
from wcsim.report.sections.writer import Writer, interval_in
from wcsim.result import Result
from wcsim.scenario.model.scenario import Scenario
from wcsim.studies.evidence.model import Evidence
from wcsim.studies.prices import PriceVerdict, open_verdicts
from wcsim.studies.repricing import out_of_line


def field_names(say: Writer, scenario: Scenario) -> list[str]:
    """A property keeps the name that settings know it by."""
    return [
        field.name if field.is_property else say.translated(f"field.{field.name}", field.name)
        for field in scenario.board
    ]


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
        say.paragraph("text.board", interval=say.term("interval")),
        _loop_chart(say, "landings", visited, landings, "share"),
        _loop_chart(say, "returns", earning, properties, "return"),
        say.table("properties_brief", properties, shown),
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
    counts = table["verdict"].value_counts()
    under = int(counts.get(PriceVerdict.UNDERPRICED, 0))
    over = int(counts.get(PriceVerdict.OVERPRICED, 0))
    claim = "mispriced" if under or over else "" if open_verdicts(table) else "none"
    return say.chart("prices", plot, claim, under=under, over=over, total=len(table))


def price_tables(say: Writer, prices: Result) -> list[TableBlock]:
    table, outliers = _bounded(prices), out_of_line(prices)
    shown = ["name", "price", "fair_price", "verdict", "against_board"]
    shown += ["flag"] if table["flag"].notna().any() else []
    tables = [say.table("prices_brief", table, shown)]
    if len(outliers):
        tables.insert(0, say.table("reprice", outliers, ["name", "price", "proposed", "ratio"]))
    return tables


def prices_section(say: Writer, evidence: Evidence) -> Section:
    blocks: list[Block] = [say.paragraph("text.prices", fair=say.term("fair_price"))]
    if evidence.prices is None:
        blocks.append(not_run(say, evidence, "prices"))
    else:
        blocks += [price_chart(say, evidence.prices), *price_tables(say, evidence.prices)]
    return say.section("prices", *blocks)
