"""Border crossings, combat and influence: simulated beside exact."""

from dataclasses import replace

import numpy as np
import pandas as pd

from wcsim.errors import InputError
from wcsim.odds.tables import combat_odds
from wcsim.report.charts import Dots, HeatMap, Line, Lines, Reference, Scatter
from wcsim.report.document import Block, Chart, Section, TableBlock
from wcsim.report.sections.writer import Writer, estimates_in, interval_in, line_in
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.model.targets import Metric
from wcsim.scenario.model.words import Kind
from wcsim.studies.evidence import digests
from wcsim.studies.evidence.model import Evidence

# Of one army against one garrison, for its dot to be drawn.
_FEWEST_WARS = 30


def _agreement(table: pd.DataFrame, name: str) -> dict[str, int]:
    """In how many rows the exact value lies within the simulated interval."""
    rows = table.dropna(subset=["exact", f"{name}_low"])
    inside = rows["exact"].between(rows[f"{name}_low"] - 1e-6, rows[f"{name}_high"] + 1e-6)
    return {"inside": int(inside.sum()), "rows": len(rows)}


def _checked(say: Writer, table: TableBlock, name: str) -> TableBlock:
    agreement = _agreement(table.frame, name)
    if not agreement["rows"]:
        return table
    return replace(table, caption=f"{say('text.agreement', **agreement)} {table.caption}".strip())


def _beside_exact(say: Writer, table: pd.DataFrame, x: str, name: str) -> list[Line]:
    exact = Line(say("column.exact"), table[x], table["exact"], marked=False)
    return [line_in(table, x, name, say("column.probability")), exact]


def border_section(say: Writer, evidence: Evidence) -> Section:
    rules, placed = evidence.match.played.rules, digests.placed_by_border(evidence.run)
    plot = Lines(
        _beside_exact(say, placed, "border", "placed"),
        say.axis("border", whole=True),
        say.axis("placed", limits=(0, None)),
        reference=Reference(1, say("axis.place_one")),
    )
    worth_rolling = placed["border"][placed["exact"] > 1]
    claim = {0: "never", len(placed): "always"}.get(len(worth_rolling), "up_to")
    usual = digests.usual_placements(evidence.tables["border"])
    shown = ["border", "dice", "placed", "rolls", "probability", "exact"]
    shown += ["rolls_cards", "probability_cards", "exact_cards"]
    cities = evidence.tables["border_cities"]
    cities = cities[cities["action"] == "placement"]
    by_city = ["name", "border", "placed_one", "rolls", "dice", "crossed", "exact"]
    return say.section(
        "border",
        say.paragraph("text.border", dice=str(rules.border_dice), sides=str(rules.border_die)),
        say.chart("border", plot, claim, border=worth_rolling.max(), dice=rules.border_dice),
        _checked(say, say.table("border_brief", usual, shown), "probability"),
        say.table("border_cities_brief", cities, by_city),
    )


def combat_section(say: Writer, evidence: Evidence) -> Section:
    scenario, wars = evidence.match.played, digests.usual_wars(evidence.tables["combat"])
    per_game = say.estimate(evidence.main.interval(Metric.WARS_PER_GAME))
    blocks: list[Block] = [
        say.paragraph("text.combat", wars=per_game, garrison=say.term("garrison"))
    ]
    try:
        break_even = combat_odds(scenario)["break_even"]
    except InputError:
        blocks.append(say.paragraph("text.combat_too_large"))
    else:
        fees = break_even.assign(fee=break_even["fee"].round())
        table = say.table("break_even", fees, ["army", "garrison", "fee"])
        blocks.append(replace(table, caption=say.language.worded(break_even.attrs["caption"])))
        blocks.append(_odds_chart(say, scenario, break_even))
    if len(fights := evidence.tables["fights"]):
        blocks.append(_fights_chart(say, fights))
    shown = ["army", "garrison", "wars", "capture", "exact", "attacker_losses"]
    shown += ["wars_cards", "capture_cards"]
    every = evidence.tables["combat"]
    plain = every[~every["cards"] & (every["garrison"] > 0) & (every["wars"] >= _FEWEST_WARS)]
    agreement = _agreement(plain, "capture")
    if agreement["rows"]:
        x, y = say.axis("exact_capture", share=True), say.axis("capture", share=True)
        points = estimates_in(plain, "capture")
        plot = Scatter([""] * len(plain), plain["exact"], points, x, y, say("axis.equal"))
        blocks.append(say.chart("wars", plot, "agree", **agreement))
    blocks.append(say.table("combat_brief", wars, shown))
    return say.section("combat", *blocks)


def _odds_chart(say: Writer, scenario: Scenario, break_even: pd.DataFrame) -> Chart:
    capture, fee = (
        break_even.pivot(index="army", columns="garrison", values=name).astype(float)
        for name in ("capture", "fee")
    )
    cities = [field for field in scenario.board if field.kind == Kind.CITY]
    usual_fees = [
        np.median([city.fees[size] for city in cities if size <= city.slots])
        for size in map(int, fee.columns)
    ]
    pays = fee.to_numpy() < usual_fees
    plot = HeatMap(
        [str(army) for army in capture.index],
        [str(size) for size in capture.columns],
        capture.to_numpy(),
        say("column.army"),
        say("column.garrison"),
        say.axis("exact_capture", share=True),
        inside=pays if pays.any() and not pays.all() else None,
        boundary=say("axis.pay_or_fight"),
    )
    claim = "always" if (pays | fee.isna().to_numpy()).all() else "some" if pays.any() else "never"
    return say.chart("odds", plot, claim, count=int(pays.sum()), total=pays.size)


def _fights_chart(say: Writer, fights: pd.DataFrame) -> Chart:
    labels = [say("axis.garrison_of", count=size) for size in fights["garrison"]]
    x = say.axis("fought", share=True, limits=(0, 1))
    plot = Dots(labels, [estimates_in(fights, "fought")], x, bars=True)
    usual = fights.sort_values("visits").iloc[-1]
    value = say.estimate(interval_in(usual, "fought"), share=True)
    return say.chart("fights", plot, "usual", garrison=int(usual["garrison"]), value=value)


def influence_section(say: Writer, evidence: Evidence) -> Section:
    table = evidence.tables["influence"].sort_values(["owned", "arrival"])
    if not any(field.kind == Kind.INFLUENCE for field in evidence.match.scenario.board):
        return say.section("influence", say.paragraph("text.no_influence"))
    by_arrival = digests.conversions_by_arrival(evidence.run)
    plot = Lines(
        _beside_exact(say, by_arrival, "arrival", "probability"),
        say.axis("arrival", whole=True),
        say.axis("converted", share=True, limits=(0, 1.03)),
    )
    totals = evidence.tables["conversions"].set_index("count_of")
    visits, corpz = (
        say.estimate(interval_in(totals.loc[name], "per_game"))
        for name in ("visits", "corpz_converted")
    )
    step = say.language.percent(by_arrival["exact"].iloc[0], 0)
    least, most = by_arrival["arrival"].iloc[[0, -1]].tolist()
    return say.section(
        "influence",
        say.paragraph("text.influence", visits=visits, corpz=corpz),
        say.chart("influence", plot, "rises", first=step, least=least, sides=most),
        _checked(say, say.table("influence", table), "probability"),
    )
