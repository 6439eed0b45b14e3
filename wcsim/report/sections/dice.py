"""Border crossings, combat and influence: a page each, and their check against the exact odds."""

from dataclasses import replace

import pandas as pd

from wcsim.errors import InputError
from wcsim.odds.tables import combat_odds
from wcsim.report.charts import Dots, Line, Lines, Reference, Scatter
from wcsim.report.document import Block, Chart, Folded, Section, TableBlock
from wcsim.report.sections.grids import border_grid, influence_grid, spread, war_grid
from wcsim.report.sections.writer import Writer, estimates_in, interval_in, line_in
from wcsim.scenario.model.targets import Metric
from wcsim.scenario.model.words import Kind
from wcsim.studies.evidence import digests
from wcsim.studies.evidence.model import Evidence

# Of one army against one garrison, for its dot to be drawn.
_FEWEST_WARS = 30
_MOST_INFLUENCES = 8


def _agreement(table: pd.DataFrame, name: str) -> dict[str, int]:
    """In how many rows the exact value lies within the simulated interval."""
    rows = table.dropna(subset=["exact", f"{name}_low"])
    inside = rows["exact"].between(rows[f"{name}_low"] - 1e-6, rows[f"{name}_high"] + 1e-6)
    return {"inside": int(inside.sum()), "rows": len(rows)}


def _plain_wars(evidence: Evidence) -> pd.DataFrame:
    every = evidence.tables["combat"]
    return every[~every["cards"] & (every["garrison"] > 0) & (every["wars"] >= _FEWEST_WARS)]


def dice_check(say: Writer, evidence: Evidence) -> list[Block]:
    """All checks against the exact odds, in one sentence."""
    checks = [_agreement(evidence.tables[x], "probability") for x in ("border", "influence")]
    checks.append(_agreement(_plain_wars(evidence), "capture"))
    inside, rows = (sum(each[part] for each in checks) for part in ("inside", "rows"))
    return [say.paragraph("text.dice_check", inside=str(inside), rows=str(rows))] if rows else []


def _checked(say: Writer, table: TableBlock, name: str) -> TableBlock:
    agreement = _agreement(table.frame, name)
    if not agreement["rows"]:
        return table
    return replace(table, caption=f"{say('text.agreement', **agreement)} {table.caption}".strip())


def _beside_exact(say: Writer, table: pd.DataFrame, x: str, name: str) -> list[Line]:
    exact = Line(say("column.exact"), table[x], table["exact"], marked=False)
    return [line_in(table, x, name, say("column.probability")), exact]


def border_section(say: Writer, evidence: Evidence) -> Section:
    scenario, rolled = evidence.match.played, digests.rolled_by_border(evidence.run)
    dice, sides = str(scenario.rules.border_dice), str(scenario.rules.border_die)
    x, y = say.axis("border", whole=True), say.axis("rolled", share=True, limits=(0, 1.03))
    value = say.whole_percent(digests.rolled_share(evidence.run))
    claim = "share" if rolled["rolled"].notna().any() else ""
    return say.page(
        "border",
        say.paragraph("text.border", dice=dice, sides=sides),
        *border_grid(say, scenario),
        say.chart("rolled", Lines([line_in(rolled, "border", "rolled")], x, y), claim, value=value),
        Folded(_border_checks(say, evidence)),
    )


def _border_checks(say: Writer, evidence: Evidence) -> list[Block]:
    plot = Lines(
        _beside_exact(say, digests.placed_by_border(evidence.run), "border", "placed"),
        say.axis("border", whole=True),
        say.axis("placed", limits=(0, None)),
        reference=Reference(1, say("axis.place_one")),
    )
    usual = digests.usual_placements(evidence.tables["border"])
    shown = ["border", "dice", "placed", "rolls", "probability", "exact"]
    shown += ["rolls_cards", "probability_cards", "exact_cards"]
    cities = evidence.tables["border_cities"]
    cities = cities[cities["action"] == "placement"]
    by_city = ["name", "border", "placed_one", "rolls", "dice", "crossed", "exact"]
    return [
        say.chart("border", plot, dice=evidence.match.played.rules.border_dice),
        _checked(say, say.table("border_brief", usual, shown), "probability"),
        say.table("border_cities_brief", cities, by_city),
    ]


def combat_section(say: Writer, evidence: Evidence) -> Section:
    scenario, folded = evidence.match.played, _war_checks(say, evidence)
    wars = Metric.WARS_PER_GAME
    per_game = say.measured(wars, evidence.main.interval(wars), digests.doubt_of(evidence, wars))
    opening = say.paragraph(
        "text.combat", wars=per_game, bots=say.basis, garrison=say.term("garrison")
    )
    fights = [_fights_chart(say, table)] if len(table := evidence.tables["fights"]) else []
    try:
        odds = combat_odds(scenario)
    except InputError:
        too_large = say.paragraph("text.combat_too_large")
        return say.section("combat", opening, too_large, *fights, Folded(folded))
    break_even = odds["break_even"]
    fees = break_even.assign(fee=break_even["fee"].round())
    exact = replace(
        say.table("break_even", fees, ["army", "garrison", "fee"]),
        caption=say.language.worded(break_even.attrs["caption"]),
        basis=say("basis.exact"),
    )
    grid = war_grid(say, scenario, odds["war"])
    return say.page("combat", opening, *grid, *fights, Folded([*folded, exact]))


def _war_checks(say: Writer, evidence: Evidence) -> list[Block]:
    plain, blocks = _plain_wars(evidence), list[Block]()
    agreement = _agreement(plain, "capture")
    if agreement["rows"]:
        x, y = say.axis("exact_capture", share=True), say.axis("capture", share=True)
        points = estimates_in(plain, "capture")
        plot = Scatter([""] * len(plain), plain["exact"], points, x, y, say("axis.equal"))
        blocks.append(say.chart("wars", plot, "agree", **agreement))
    shown = ["army", "garrison", "wars", "capture", "exact", "attacker_losses"]
    shown += ["wars_cards", "capture_cards"]
    wars = digests.usual_wars(evidence.tables["combat"])
    return [*blocks, say.table("combat_brief", wars, shown)]


def _fights_chart(say: Writer, fights: pd.DataFrame) -> Chart:
    labels = [say("axis.garrison_of", count=size) for size in fights["garrison"]]
    x = say.axis("fought", share=True, limits=(0, 1))
    plot = Dots(labels, [estimates_in(fights, "fought")], x, bars=True)
    usual = fights.sort_values("visits").iloc[-1]
    value = say.whole_percent(interval_in(usual, "fought"))
    return say.chart("fights", plot, "usual", garrison=int(usual["garrison"]), value=value)


def influence_section(say: Writer, evidence: Evidence) -> Section:
    properties = evidence.tables["properties"]
    influences = properties[properties["kind"] == Kind.INFLUENCE.word]
    if influences.empty:
        return say.section("influence", say.paragraph("text.no_influence"))
    totals = evidence.tables["conversions"].set_index("count_of")
    visits, corpz = (
        say.estimate(interval_in(totals.loc[name], "per_game"))
        for name in ("visits", "corpz_converted")
    )
    ranked = influences.sort_values("converted", ascending=False)
    shown = ranked.loc[spread(list(ranked.index), _MOST_INFLUENCES)]
    series = [estimates_in(shown, "converted")]
    plot = Dots(list(shown["name"]), series, say.axis("corpz_converted"), bars=True)
    return say.page(
        "influence",
        say.paragraph("text.influence", visits=visits, corpz=corpz, bots=say.basis),
        *influence_grid(say, evidence.match.played),
        say.ranking("converted", plot, ranked, "name", "converted"),
        Folded(_influence_checks(say, evidence)),
    )


def _influence_checks(say: Writer, evidence: Evidence) -> list[Block]:
    plot = Lines(
        _beside_exact(say, digests.conversions_by_arrival(evidence.run), "arrival", "probability"),
        say.axis("arrival", whole=True),
        say.axis("converted", share=True, limits=(0, 1.03)),
    )
    table = evidence.tables["influence"].sort_values(["owned", "arrival"])
    return [
        say.chart("influence", plot),
        _checked(say, say.table("influence", table), "probability"),
    ]
