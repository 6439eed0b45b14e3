"""A proposal against what it would replace: the cards to reprint, and what that changes."""

from collections.abc import Iterator, Mapping
from typing import Any

import pandas as pd

from wcsim.report.charts import Dots, Estimates, Reference
from wcsim.report.document import Block, Bullets, Chart, Paragraph, Section, TableBlock
from wcsim.report.prose import Strong
from wcsim.report.sections.change_words import card_lines
from wcsim.report.sections.rule_changes import rule_sentences
from wcsim.report.sections.trust import variation_name
from wcsim.report.sections.writer import Writer, interval_in
from wcsim.studies.comparing.comparison import exceptions
from wcsim.studies.comparing.differences import ChangeVerdict, worse_but_on_target
from wcsim.studies.comparing.variations import Variation
from wcsim.studies.core.describing import Description
from wcsim.studies.core.judging import Standing

MOST_ON_PAGE_ONE = 4
MOST_NAMED = 12
_MOST_RULES = 5
_CLEAR = (ChangeVerdict.BETTER, ChangeVerdict.WORSE)


def effect(say: Writer, differences: pd.DataFrame, games: int) -> str:
    better, worse = (int((differences["verdict"] == each).sum()) for each in _CLEAR)
    if not better and not worse:
        return say("proposal.no_effect", games=say.games(games))
    return say("proposal.effect", better=better, worse=worse, total=len(differences))


def setbacks(say: Writer, differences: pd.DataFrame, robustness: pd.DataFrame | None) -> list[str]:
    """For page one: the variations in which a gain turns into a move away from its target."""
    if robustness is None:
        return []
    gains = differences["metric"][differences["verdict"] == ChangeVerdict.BETTER]
    worse = robustness[
        robustness["metric"].isin(gains) & (robustness["verdict"] == ChangeVerdict.WORSE)
    ]
    rows = worse[worse["b_target"].isin([Standing.MISSED, Standing.UNCLEAR])].to_dict("records")
    cases = dict.fromkeys(_name(say, row) for row in rows)
    return [say("proposal.setback", cases=say.listed(cases))] if cases else []


def reprint_summary(say: Writer, described: Description) -> list[Block]:
    """For page one: a few cards in full, or else their names."""
    cards = card_lines(say, described)
    lead = Strong(say("proposal.reprint"))
    blocks: list[Block]
    if not cards:
        blocks = [Paragraph((lead, " " + say("proposal.no_cards")))]
    elif len(cards) <= MOST_ON_PAGE_ONE:
        blocks = [Paragraph(lead), Bullets([(Strong(f"{c}: "), text) for c, text in cards])]
    else:
        names = say(
            "proposal.many_cards", names=say.listed((name for name, _ in cards), MOST_NAMED)
        )
        blocks = [Paragraph((lead, " " + names))]
    if taken_out := [f"{n} × {say.news_title(card)}" for card, n in described.taken_out.items()]:
        names = say.listed(taken_out, MOST_NAMED)
        blocks.append(Paragraph((Strong(say("proposal.take_out")), f" {names}.")))
    if rules := rule_sentences(say, described):
        shown = (
            rules
            if len(rules) <= _MOST_RULES
            else [
                *rules[: _MOST_RULES - 1],
                say("proposal.more_rules", count=len(rules) - _MOST_RULES + 1),
            ]
        )
        blocks.append(Bullets(shown))
    return blocks


def comparison_section(
    say: Writer, differences: pd.DataFrame, robustness: pd.DataFrame | None, *more: Block
) -> Section:
    shown = ["metric", "a", "b", "difference", "verdict"]
    # The intervals before and after would not fit. A length beyond the round cap needs its bound.
    complete = [side for side in "ab" if differences[side].notna().all()]
    brief = differences.drop(columns=[f"{x}_{end}" for x in complete for end in ("low", "high")])
    blocks: list[Block] = [say.paragraph("text.comparison", interval=say.term("interval"))]
    blocks += [_change_chart(say, differences), say.table("differences_brief", brief, shown)]
    if harmless := [say.metric(each) for each in worse_but_on_target(differences)]:
        blocks.append(say.paragraph("proposal.on_target", measures="; ".join(harmless)))
    if robustness is not None:
        count = str(robustness["variation"].nunique())
        flips = list(_exceptions(say, differences, robustness))
        key, games = "flips" if flips else "no_flips", say.games(robustness["games"].min())
        blocks.append(say.paragraph(f"proposal.{key}", count=count, games=games))
        blocks += [Bullets(flips)] if flips else []
    return say.section("comparison", *blocks, *more)


def workbook_tables(
    say: Writer, changes: pd.DataFrame, differences: pd.DataFrame
) -> list[TableBlock]:
    shown = ["metric", "a", "b", "difference", "verdict"]
    return [say.table("changes", changes), say.table("differences", differences, shown)]


def _change_chart(say: Writer, differences: pd.DataFrame) -> Chart:
    # A change in percent of next to nothing says nothing.
    table = differences[differences["a_low"] > differences["a"] / 2]
    relative = interval_in(table, "difference").times(1 / table["a"])
    worse = list(table["verdict"] == ChangeVerdict.WORSE)
    points = Estimates("", *relative, worse, say.word("verdict", ChangeVerdict.WORSE))
    labels = [say.metric(metric) for metric in table["metric"]]
    plot = Dots(labels, [points], say.axis("change", share=True), reference=Reference(0))
    clear = relative.value[table["verdict"].isin(_CLEAR)].abs()
    if clear.empty:
        return say.chart("changes", plot, "none")
    return say.chart("changes", plot, "most", measure=say.metric(table["metric"][clear.idxmax()]))


def _name(say: Writer, row: Mapping[Any, Any]) -> str:
    return variation_name(say, Variation.named(row["variation"]))


def _exceptions(say: Writer, differences: pd.DataFrame, robustness: pd.DataFrame) -> Iterator[str]:
    for main in differences.to_dict("records"):
        contrary, weaker, missing = exceptions(main, robustness)
        measure = say.metric(main["metric"])
        if main["verdict"] in _CLEAR and contrary:
            cases = [f"{_name(say, x)} ({say.word('verdict', x['verdict'])})" for x in contrary]
            verdict, listed = say.word("verdict", main["verdict"]), say.listed(cases, len(cases))
            yield say("proposal.flip", measure=measure, verdict=verdict, cases=listed)
        for key, rows in ("weaker_with", weaker), ("missed_with", missing):
            if rows:
                listed = say.listed((_name(say, row) for row in rows), len(rows))
                yield say(f"proposal.{key}", measure=measure, cases=listed)
