"""Flaws in words: the claim, the evidence, and what to change."""

import pandas as pd

from wcsim.analysis.metrics import Standing
from wcsim.command_line import flag
from wcsim.report.document import Finding
from wcsim.report.prose import Code, Prose, Span
from wcsim.report.sections.writer import MOST_LISTED, Writer, clear_top, interval_in
from wcsim.result import Result
from wcsim.scenario.model.targets import Metric
from wcsim.studies.evidence.flaws import Flaw, FlawTopic
from wcsim.studies.evidence.model import Evidence
from wcsim.studies.evidence.remedies import Remedy
from wcsim.studies.evidence.snapshot import Snapshot
from wcsim.studies.prices import PriceVerdict
from wcsim.studies.repricing import out_of_line


def finding_of(say: Writer, evidence: Evidence, flaw: Flaw) -> Finding:
    if flaw.topic == FlawTopic.TARGET:
        return _missed_target(say, evidence, flaw)
    if flaw.topic in (FlawTopic.PRICES, FlawTopic.PRICE_LEVEL):
        assert evidence.prices is not None
        return price_finding(say, evidence.prices, flaw)
    first, main = flaw.subjects[0], evidence.main
    values: dict[str, Prose]
    if flaw.topic == FlawTopic.SHUNNED:
        values = {"names": say.listed(flaw.subjects), "first": first}
        count = say.language.number(main.purchases[first].value * main.games)
        values |= {"count": count, "games": say.games(main.games), "key": Code("wcsim prices")}
        verdict = evidence.prices and evidence.prices["prices"].set_index("name")["verdict"][first]
        form = "measured" if verdict == PriceVerdict.OVERPRICED else "seen"
        return _finding(say, f"finding.shunned.{form}", **values)
    if flaw.topic == FlawTopic.SHORTAGE:
        names = [say.word("stoxx", each) for each in flaw.subjects]
        values = {"names": say.listed(names), "first": names[0], "key": Code("stoxx.supply")}
        values["value"] = say.estimate(main.shortages[first], share=True)
    else:
        assert evidence.mechanics is not None
        names = [say.word("mechanic", each) for each in flaw.subjects]
        cost = interval_in(evidence.mechanics.set_index("mechanic").loc[first], "cost")
        values = {"names": say.listed(names), "first": names[0]}
        values |= {"value": say.estimate(cost.times(100)), "key": Code(first.replace("_", ".", 1))}
    return _finding(say, f"finding.{flaw.topic}", **values)


def _finding(say: Writer, key: str, /, **values: Prose) -> Finding:
    grounds, change = (say.phrase(f"{key}.{part}", **values) for part in ("evidence", "change"))
    return Finding(say(f"{key}.claim", **values), grounds, change)


def price_finding(say: Writer, prices: Result, flaw: Flaw) -> Finding:
    count, total = str(len(flaw.subjects)), str(len(prices["prices"]))
    if flaw.topic == FlawTopic.PRICE_LEVEL:
        key = f"finding.price_level.{'high' if flaw.too_high else 'low'}"
        return _finding(say, key, count=count, total=total, key=Code("properties.all.price"))
    rows = out_of_line(prices).head(MOST_LISTED).to_dict("records")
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
        say.language.counted("finding.prices.claim", len(flaw.subjects), total=total),
        say("finding.prices.evidence", name=worst["name"], worth=worth, typical=typical),
        say("finding.prices.change", moves=", ".join(moves)),
    )


def target_claim(say: Writer, flaw: Flaw) -> str:
    """Without its full stop, and for any player count."""
    side = "high" if flaw.too_high else "low"
    key = f"claim.{flaw.metric.story}.{side}"
    if key not in say.language.wording:
        key = f"claim.any.{side}"
    return say(key, measure=say.metric(flaw.metric))


def _missed_target(say: Writer, evidence: Evidence, flaw: Flaw) -> Finding:
    metric, snapshot = flaw.metric, evidence.by_players[flaw.players]
    claim = target_claim(say, flaw)
    where = "claim.here" if snapshot is evidence.main else "claim.elsewhere"
    grounds = say(
        "finding.target.evidence",
        measure=say.metric(metric),
        value=say.measured(metric, snapshot.interval(metric)),
        target=say.band(metric, snapshot.targets[metric]),
    )
    return Finding(
        say(where, claim=claim, players=flaw.players),
        grounds + _culprit(say, snapshot, metric),
        _advice(say, evidence, flaw),
    )


def _culprit(say: Writer, snapshot: Snapshot, metric: Metric) -> str:
    if metric == Metric.SEAT_GAP and (top := clear_top(snapshot.seats, "win_rate")) is not None:
        return " " + say("finding.target.seat", seat=int(top["seat"]))
    styles = snapshot.styles if metric == Metric.STYLE_DOMINANCE else None
    if styles and (top := clear_top(styles.ratings(), "win_rate")) is not None:
        return " " + say("finding.target.style", style=say.word("style", top["bot"]))
    return ""


def _advice(say: Writer, evidence: Evidence, flaw: Flaw) -> Prose:
    if flaw.metric == Metric.SEAT_GAP and flaw.too_high and not evidence.remedies.get(flaw):
        return say("remedy.seats")
    if remedy := evidence.remedies.get(flaw):
        advice = _remedy(say, remedy, flaw.metric)
        if flaw.players == evidence.match.players:
            return advice
        return (*advice, " " + say("remedy.only_there", players=flaw.players))
    key = "remedy.none" if flaw in evidence.remedies else "remedy.untried"
    return say.phrase(key, tune=Code("wcsim tune"), sensitivity=Code("wcsim sensitivity"))


def _remedy(say: Writer, remedy: Remedy, metric: Metric) -> tuple[Span, ...]:
    key, _, value = remedy.lever.partition("=")
    setting = say.word("ending", value).replace("%", say("number.percent"))
    standing = remedy.after.standing(metric)
    outcome = {Standing.MET: "meets", Standing.MISSED: "nearer"}.get(standing, "borderline")
    advice = say.phrase(
        f"remedy.{outcome}",
        change=say(f"lever.{key}", value=setting),
        option=Code(f"{flag('set')} {remedy.lever}"),
        value=say.measured(metric, remedy.after.interval(metric)),
    )
    if remedy.side_effects:
        missed = say.listed(say("list.quoted", text=say.metric(m)) for m in remedy.side_effects)
        return (*advice, " " + say("remedy.side_effects", measures=missed))
    return advice
