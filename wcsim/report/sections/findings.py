"""Flaws in words: the claim, the evidence, and what to change."""

from dataclasses import replace

import pandas as pd

from wcsim.analysis.outcomes import seats_table
from wcsim.analysis.two_ways import two_ways
from wcsim.report.document import Finding
from wcsim.report.sections.edition import advice_in_words
from wcsim.report.sections.writer import MOST_LISTED, Writer, clear_top, interval_in
from wcsim.result import Result
from wcsim.scenario.model.targets import Metric
from wcsim.studies.core.playing import Played
from wcsim.studies.evidence.details import purchases, shortages, table_from
from wcsim.studies.evidence.flaws import Flaw, FlawTopic
from wcsim.studies.evidence.model import Evidence
from wcsim.studies.worth.prices import PriceVerdict
from wcsim.studies.worth.repricing import repriced


def finding_of(say: Writer, evidence: Evidence, flaw: Flaw) -> Finding:
    finding = _in_words(say, evidence, flaw)
    grounds = str(finding.evidence)
    if flaw.topic not in (FlawTopic.TARGET, FlawTopic.TWO_WAYS):
        where = say.at([flaw.table]).basis
        grounds = say("finding.measured_with", evidence=grounds.removesuffix("."), where=where)
    finding = replace(finding, evidence=grounds)
    if reason := evidence.reasons.get(flaw):
        finding = replace(finding, reason=say.language.worded(reason))
    if flaw.topic == FlawTopic.TARGET or not evidence.is_theirs(flaw):
        return finding
    claim = str(finding.claim).removesuffix(".")
    return replace(finding, claim=say("claim.only", claim=claim, bots=say.bots([flaw.table.bots])))


def _in_words(say: Writer, evidence: Evidence, flaw: Flaw) -> Finding:
    advice = advice_in_words(say, evidence, flaw)
    if flaw.topic == FlawTopic.TARGET:
        return _missed_target(say, evidence, flaw, advice)
    if flaw.topic in (FlawTopic.PRICES, FlawTopic.PRICE_LEVEL):
        assert evidence.prices is not None
        is_further = any(each.cards and each.topic == FlawTopic.TARGET for each in evidence.flaws)
        return price_finding(say, evidence.prices, flaw, advice, is_further=is_further)
    if ways := flaw.topic == FlawTopic.TWO_WAYS and two_ways(evidence.played[flaw.table].basics):
        values = {"players": str(flaw.players), "ways": say.language.worded(ways.in_words)}
        return _finding(say, "two_ways", **values)
    first, main = flaw.subjects[0], evidence.main
    if flaw.topic == FlawTopic.SHUNNED:
        values = {"names": say.listed(flaw.subjects), "first": first}
        count = say.language.number(purchases(main)[first].value * main.games)
        values |= {"count": count, "games": say.games(main.games)}
        verdict = evidence.prices and evidence.prices["prices"].set_index("name")["verdict"][first]
        form = "measured" if verdict == PriceVerdict.OVERPRICED else "seen"
        return _finding(say, f"finding.shunned.{form}", **values)
    if flaw.topic == FlawTopic.SHORTAGE:
        names = [say.word("stoxx", each) for each in flaw.subjects]
        value = say.estimate(shortages(main)[first], share=True)
    else:
        assert evidence.mechanics is not None
        names = [say.word("mechanic", each) for each in flaw.subjects]
        cost = interval_in(evidence.mechanics.set_index("mechanic").loc[first], "cost")
        value = say.estimate(cost.times(100))
    values = {"names": say.listed(names), "first": names[0], "value": value}
    return _finding(say, f"finding.{flaw.topic}", **values)


def _finding(say: Writer, key: str, /, **values: object) -> Finding:
    return Finding(*(say(f"{key}.{part}", **values) for part in ("claim", "evidence", "change")))


def price_finding(
    say: Writer, prices: Result, flaw: Flaw, advice: str | None = None, *, is_further: bool = False
) -> Finding:
    """Without `advice` that was played, it gives the fair prices.

    It `is_further` if another finding has named cards already.
    """
    count, total = str(len(flaw.subjects)), str(len(prices["prices"]))
    if flaw.topic == FlawTopic.PRICE_LEVEL:
        key = f"finding.price_level.{'high' if flaw.too_high else 'low'}"
        finding = _finding(say, key, count=count, total=total)
        return Finding(finding.claim, finding.evidence, advice or finding.change)
    rows = repriced(prices, flaw.subjects).head(MOST_LISTED).to_dict("records")
    worst, language = rows[0], say.language
    ratio = interval_in(worst, "ratio")
    worth = say.estimate(ratio)
    # Outside the prices tried, only the inner end of the interval is known.
    if pd.isna(ratio.low) or pd.isna(ratio.high):
        ends = {"low": language.number(ratio.low, 1), "high": language.number(ratio.high, 1)}
        worth = say("number.at_most" if pd.isna(ratio.low) else "number.at_least", **ends)
    typical = language.number(prices.meta["typical_ratio"], 1)
    moves = [
        f"{row['name']} {say.language.number(row['price'])} → {say.money(row['proposed'])}"
        for row in rows
    ]
    if more := len(flaw.subjects) - len(rows):
        moves[-1] = say("list.and", first=moves[-1], last=say("list.more", count=more))
    return Finding(
        say.language.counted(
            f"finding.prices.{'further' if is_further else 'claim'}",
            len(flaw.subjects),
            total=total,
        ),
        say("finding.prices.evidence", name=worst["name"], worth=worth, typical=typical),
        advice or say("finding.prices.change", moves=", ".join(moves)),
    )


def target_claim(say: Writer, flaw: Flaw) -> str:
    """Without its full stop, and for any player count."""
    side = "high" if flaw.too_high else "low"
    key = f"claim.{flaw.metric.story}.{side}"
    if key not in say.language.wording:
        key = f"claim.any.{side}"
    return say(key, measure=say.metric(flaw.metric))


def claim_with_counts(say: Writer, evidence: Evidence, flaw: Flaw) -> str:
    """It names the bots and player counts, unless it holds at every table."""
    tables, every = (
        list(flaw.tables),
        list(evidence.played if flaw.table in evidence.beyond.played else evidence.judged.played),
    )
    if flaw.needs_styles or flaw.table in evidence.beyond.played:
        # Only the player count matters.
        tables, every = (
            [x for x in each if x == evidence.by_players[x.players].table]
            for each in (tables, every)
        )
    where = say.tables(tables, every)
    return say(
        "claim.elsewhere" if where else "claim.here", claim=target_claim(say, flaw), where=where
    )


def _missed_target(say: Writer, evidence: Evidence, flaw: Flaw, advice: str | None) -> Finding:
    metric, played = flaw.metric, evidence.played[flaw.table]
    value = say.measured(metric, played.interval(metric), 0)
    if len(flaw.tables) > 1 and not (flaw.needs_styles and len(evidence.brief) == 1):
        every = (
            [x.table for x in evidence.by_players.values()]
            if flaw.needs_styles
            else evidence.played
        )
        value = say("finding.target.with", value=value, where=say.tables([flaw.table], every))
    target = say.band(metric, evidence.match.scenario.all_targets[metric])
    grounds = say("finding.target.evidence", measure=say.metric(metric), value=value, target=target)
    if flaw.cards and played.edges:
        gain = played.edges.mean_gain(flaw.cards, flaw.signs).times(100)
        names = say.listed(flaw.cards, MOST_LISTED + 1)
        grounds = say(f"finding.target.{metric}", names=names, gain=say.estimate(gain))
    if metric == Metric.SEAT_GAP and flaw.too_high and not advice:
        advice = say("remedy.seats")
    return Finding(
        claim_with_counts(say, evidence, flaw),
        grounds + _culprit(say, played, metric),
        advice or say("remedy.untried"),
    )


def _culprit(say: Writer, played: Played, metric: Metric) -> str:
    if (
        metric == Metric.SEAT_GAP
        and (top := clear_top(table_from(played, seats_table), "win_rate")) is not None
    ):
        return " " + say("finding.target.seat", seat=int(top["seat"]))
    styles = played.styles if metric == Metric.STYLE_DOMINANCE else None
    if styles and (top := clear_top(styles.ratings(), "win_rate")) is not None:
        return " " + say("finding.target.style", style=say.word("style", top["bot"]))
    return ""
