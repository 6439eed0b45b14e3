"""What the box must hold, for the report and for the playtest set."""

import math
from collections.abc import Mapping
from typing import Any

import pandas as pd

from wcsim.message import MISSING
from wcsim.report.charts import Dots
from wcsim.report.document import Block, Folded, Paragraph, Section, Tile, TileRow, Tiles
from wcsim.report.sections.writer import Writer, estimates_in, interval_in
from wcsim.scenario.model.scenario import Scenario
from wcsim.studies.core.playing import ByTable
from wcsim.studies.evidence import box
from wcsim.studies.evidence.digests import bank_balance
from wcsim.studies.evidence.model import Evidence


def box_advice(say: Writer, played: ByTable) -> str:
    needed = box.needed_table(played)
    if needed["needed"].isna().any():
        return say("text.box_unknown", fewest=box.FEWEST_FOR_BOX)
    most = needed.groupby("piece")["needed"].max()
    advice = say(
        "text.box",
        players=say.counts(sorted({each.players for each in played}), "or"),
        bots=say.bots(list(dict.fromkeys(each.bots for each in played)), "or"),
        cash=say.money(_rounded_up(most["cash"])),
        corpz=say.language.number(most["corpz"]),
    )
    return f"{advice} {say('text.box_cut_off')}" if box.is_cut_off(played) else advice


def _rounded_up(cash: int) -> int:
    return math.ceil(cash / 100) * 100


def box_grid(say: Writer, scenario: Scenario, played: ByTable) -> Tiles | None:
    """A row for each player count. None if nothing is known."""
    needed = box.needed_table(played)
    if needed["needed"].isna().all():
        return None
    notes, rows = box.banknotes_table(scenario, needed), []
    values = sorted(set(notes["banknote"]))
    for players, pieces in needed.groupby("players"):
        own = notes[notes["players"] == players]
        counts = dict(zip(own["banknote"], own["needed"], strict=True))
        tiles = [_needed(say, row) for row in pieces.iloc[::-1].to_dict("records")]
        tiles += [Tile(say.language.number(counts.get(value))) for value in values]
        rows.append(TileRow(str(players), tiles))
    heads = [Tile(say("grid.box.corpz")), Tile(say("grid.box.cash"))]
    heads += [Tile(say.money(value), say("grid.box.notes")) for value in values]
    return Tiles(
        say("grid.box.title"),
        say("column.players"),
        heads,
        rows,
        caption=say("grid.box.caption"),
        basis=say.at(played).basis,
    )


def _needed(say: Writer, row: Mapping[Any, Any]) -> Tile:
    if pd.isna(amount := row["needed"]):
        return Tile(MISSING)
    text = say.money(_rounded_up(amount)) if row["piece"] == "cash" else say.language.number(amount)
    return Tile(text, say.word("style", row["bot"]), 0.2, is_strong=True)


def box_section(say: Writer, evidence: Evidence) -> Section:
    played, scenario, stoxx = (
        evidence.judged.played,
        evidence.match.scenario,
        evidence.tables["stoxx"],
    )
    labels = [say.word("stoxx", each) for each in stoxx["stoxx"]]
    x = say.axis("sold_out", share=True, limits=(0, 1))
    plot = Dots(labels, [estimates_in(stoxx, "sold_out")], x, bars=True)
    blocks: list[Block] = [Paragraph(box_advice(say, played))]
    blocks += filter(None, [box_grid(say, scenario, played)])
    blocks.append(say.ranking("stoxx", plot, stoxx.assign(stoxx=labels), "stoxx", "sold_out"))
    needed, brief = box.needed_table(played), say.at(played)
    shown = ["piece", "players", "bot", "games", "median", "p99"]
    tables = [
        brief.table("box", needed),
        brief.table("banknotes", box.banknotes_table(scenario, needed)),
        say.at(evidence.played).table("pieces", box.pieces_by_table(evidence.played), shown),
        say.table("stoxx", stoxx),
    ]
    return say.section("box", *blocks, Folded(tables))


def bank_section(say: Writer, evidence: Evidence) -> Section:
    table = evidence.tables["bank"]
    flowing = table[(table["from_bank"] > 0) | (table["to_bank"] > 0)]
    series = [estimates_in(flowing, x, say(f"column.{x}")) for x in ("from_bank", "to_bank")]
    labels = [say.word("flow", flow) for flow in flowing["flow"]]
    plot = Dots(labels, series, say.axis("per_game"), bars=True)
    net = interval_in(bank_balance(evidence.run), "net")
    claim = "adds" if net.low > 0 else "drains" if net.high < 0 else "even"
    if claim == "drains":
        net = -net
    chart = say.chart("bank", plot, claim, value=say.estimate(net))
    return say.section("bank", chart, Folded([say.table("bank", table)]))
