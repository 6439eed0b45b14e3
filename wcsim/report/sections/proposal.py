"""A proposal against what it would replace: the cards to reprint, and what that changes."""

from collections.abc import Iterator, Mapping
from typing import Any

import pandas as pd

from wcsim.analysis.metrics import Standing
from wcsim.message import MISSING
from wcsim.report.charts import Dots, Estimates, Reference
from wcsim.report.document import Block, Bullets, Chart, Paragraph, Section, TableBlock
from wcsim.report.prose import Strong
from wcsim.report.sections.house_rules import new_rules
from wcsim.report.sections.setting_words import printed_part, printed_value, setting_name
from wcsim.report.sections.trust import variation_name
from wcsim.report.sections.writer import Writer, interval_in
from wcsim.scenario.diff import copies_taken_out, is_printed
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.overrides.player_keys import GENERAL
from wcsim.studies.comparing.comparison import exceptions
from wcsim.studies.differences import ChangeVerdict, worse_but_on_target
from wcsim.studies.measuring import Variation

MOST_ON_PAGE_ONE = 4
MOST_NAMED = 12
_MOST_SETTINGS = 6
_CLEAR = (ChangeVerdict.BETTER, ChangeVerdict.WORSE)
_HOUSE_RULES = r"(?:^|\.)house(?:_rules)?\.|^fields\.\d+\.effect$"
_ONLY_MEASURES = r"^(?:players\.\d\.)?(?:targets\.|analysis\.|rules\.round_cap$)"


def _kept(row: Mapping[Any, Any]) -> Any:
    """A player count that only gains or loses a value of its own plays with that as before."""
    if not row["setting"].startswith("players.") or GENERAL not in (row["old"], row["new"]):
        return None
    return row["new"] if row["old"] == GENERAL else row["old"]


def _printed(say: Writer, changes: pd.DataFrame) -> pd.DataFrame:
    rows = [
        {
            "card": say.news_title(row["card"])
            if row["setting"].startswith("news.")
            else row["card"],
            "setting": row["setting"],
            "what": printed_part(say, row["setting"]),
            "old": printed_value(say, row["old"]),
            "new": printed_value(say, row["new"]),
            "taken_out": copies_taken_out(row["setting"], row["old"], row["new"]),
            "stays": printed_value(say, kept) if (kept := _kept(row)) is not None else "",
        }
        for row in changes.to_dict("records")
        if is_printed(row["setting"], row["old"], row["new"])
    ]
    columns = ["card", "setting", "what", "old", "new", "taken_out", "stays"]
    return pd.DataFrame(rows, columns=columns)


def _taken_out(say: Writer, changes: pd.DataFrame) -> dict[str, int]:
    """The copies of each News card that leave the pile."""
    rows = _printed(say, changes).query("taken_out > 0")
    return {str(card): int(x.sum()) for card, x in rows.groupby("card", sort=False)["taken_out"]}


def _cards(say: Writer, changes: pd.DataFrame) -> dict[str, str]:
    """Each card with all that changes on it. Its fees are given as one row of numbers."""
    printed, cards = _printed(say, changes), {}
    is_gone = printed["setting"].astype(str).str.startswith("news.") & (printed["new"] == MISSING)
    printed = printed[(printed["card"] != "") & (printed["taken_out"] == 0) & ~is_gone]
    for card, rows in printed.groupby("card", sort=False):
        is_fee = rows["setting"].str.contains(r"\.fee_\d+$")
        fees = rows[is_fee] if is_fee.sum() > 1 else rows.head(0)
        parts = [f"{r.what} {r.old} → {r.new}" for r in rows.drop(fees.index).itertuples()]
        if len(fees):
            sizes = "/".join(key.rpartition("_")[2] for key in fees["setting"])
            old, new = (" / ".join(fees[side]) for side in ("old", "new"))
            parts.append(f"{say('printed.fee', number=sizes)} {old} → {new}")
        cards[str(card)] = "; ".join(parts)
    return cards


def rule_changes(say: Writer, changes: pd.DataFrame, *, in_game: bool = True) -> pd.DataFrame:
    """Those that are on no card. Targets and ways of measuring change nothing in the game."""
    rules = _printed(say, changes).query("card == ''")
    is_ours = rules["setting"].astype(str).str.contains(_ONLY_MEASURES)
    rules = rules[is_ours != in_game]
    return rules.assign(help=[setting_name(say, key) for key in rules["setting"]])


def plain_settings(rules: pd.DataFrame) -> pd.DataFrame:
    """Without the house rules, which are given as sentences."""
    return rules[~rules["setting"].astype(str).str.contains(_HOUSE_RULES)]


def setting_line(say: Writer, row: Mapping[Any, Any], form: str = "cards.sheet.moved") -> str:
    if row["stays"]:
        return say("cards.sheet.stays", name=row["help"], value=row["stays"])
    return say(form, name=row["help"], old=row["old"], new=row["new"])


def effort(say: Writer, changes: pd.DataFrame) -> str:
    cards, rules = len(_cards(say, changes)), len(rule_changes(say, changes))
    counted, taken_out = say.language.counted, sum(_taken_out(say, changes).values())
    parts = [counted("count.cards", cards)] * bool(cards)
    parts += [counted("count.settings", rules)] * bool(rules)
    if taken_out:
        key, out = "effort_and_out" if parts else "takes_out", counted("count.cards", taken_out)
        return say(f"proposal.{key}", changes=say.listed(parts), cards=out)
    if parts:
        return say("proposal.effort", changes=say.listed(parts))
    only_targets = len(rule_changes(say, changes, in_game=False))
    return say("proposal.only_targets" if only_targets else "proposal.same")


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


def reprint_summary(
    say: Writer, changes: pd.DataFrame, old: Scenario, new: Scenario
) -> list[Block]:
    """For page one: a few cards in full, or else their names."""
    cards, rules = _cards(say, changes), rule_changes(say, changes)
    lead = Strong(say("proposal.reprint"))
    blocks: list[Block]
    if not cards:
        blocks = [Paragraph((lead, " " + say("proposal.no_cards")))]
    elif len(cards) <= MOST_ON_PAGE_ONE:
        blocks = [Paragraph(lead), Bullets([(Strong(f"{c}: "), text) for c, text in cards.items()])]
    else:
        names = say("proposal.many_cards", names=say.listed(cards, MOST_NAMED))
        blocks = [Paragraph((lead, " " + names))]
    if taken_out := [f"{n} × {card}" for card, n in _taken_out(say, changes).items()]:
        names = say.listed(taken_out, MOST_NAMED)
        blocks.append(Paragraph((Strong(say("proposal.take_out")), f" {names}.")))
    added, removed = new_rules(say, old, new), new_rules(say, new, old)
    for key, sentences in ("new_rules", added), ("dropped_rules", removed):
        if sentences:
            blocks.append(Paragraph((Strong(say(f"proposal.{key}")), " " + " ".join(sentences))))
    if len(rules := plain_settings(rules)):
        blocks.append(Paragraph((Strong(say("proposal.settings")), f" {_moves(say, rules)}")))
    return blocks


def _moves(say: Writer, rules: pd.DataFrame) -> str:
    """A long list leaves out the settings for single player counts."""
    general = rules[~rules["setting"].str.startswith("players.")]
    shown = general if len(rules) > _MOST_SETTINGS and len(general) else rules
    text = "; ".join(setting_line(say, row) for row in shown.to_dict("records")) + "."
    return text if len(shown) == len(rules) else f"{text} {say('proposal.by_players')}"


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
