"""Faults in words: the claim, the evidence, and what to change."""

import pandas as pd

from wcsim.analysis.metrics import Standing
from wcsim.report.document import Finding
from wcsim.report.prose import Code, Prose, Span
from wcsim.report.sections.voice import MOST_LISTED, Voice, clear_top, interval_in
from wcsim.result import Result
from wcsim.scenario.targets import Metric
from wcsim.studies.dossier.faults import Fault, Topic
from wcsim.studies.dossier.model import Dossier
from wcsim.studies.dossier.remedies import Remedy
from wcsim.studies.dossier.snapshot import Snapshot
from wcsim.studies.prices import OVERPRICED
from wcsim.studies.repricing import out_of_line


def finding_of(say: Voice, dossier: Dossier, fault: Fault) -> Finding:
    if fault.topic == Topic.TARGET:
        return _missed_target(say, dossier, fault)
    if fault.topic in (Topic.PRICES, Topic.PRICE_LEVEL):
        assert dossier.prices is not None
        return price_finding(say, dossier.prices, fault)
    first, main = fault.subjects[0], dossier.main
    values: dict[str, Prose]
    if fault.topic == Topic.SHUNNED:
        values = {"names": say.listed(fault.subjects), "first": first}
        count = say.language.number(main.purchases[first].value * main.games)
        values |= {"count": count, "games": say.games(main.games), "key": Code("wcsim prices")}
        verdict = dossier.prices and dossier.prices["prices"].set_index("name")["verdict"][first]
        form = "measured" if verdict == OVERPRICED else "seen"
        return _finding(say, f"finding.shunned.{form}", **values)
    if fault.topic == Topic.SHORTAGE:
        names = [say.word("stoxx", each) for each in fault.subjects]
        values = {"names": say.listed(names), "first": names[0], "key": Code("stoxx.supply")}
        values["value"] = say.estimate(main.shortages[first], share=True)
    else:
        assert dossier.mechanics is not None
        names = [say.word("mechanic", each) for each in fault.subjects]
        cost = interval_in(dossier.mechanics.set_index("mechanic").loc[first], "cost")
        values = {"names": say.listed(names), "first": names[0]}
        values |= {"value": say.estimate(cost.times(100)), "key": Code(first.replace("_", ".", 1))}
    return _finding(say, f"finding.{fault.topic}", **values)


def _finding(say: Voice, key: str, /, **values: Prose) -> Finding:
    evidence, change = (say.phrase(f"{key}.{part}", **values) for part in ("evidence", "change"))
    return Finding(say(f"{key}.claim", **values), evidence, change)


def price_finding(say: Voice, prices: Result, fault: Fault) -> Finding:
    count, total = str(len(fault.subjects)), str(len(prices["prices"]))
    if fault.topic == Topic.PRICE_LEVEL:
        key = f"finding.price_level.{'high' if fault.too_high else 'low'}"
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
    if more := len(fault.subjects) - len(rows):
        moves[-1] = say("list.and", first=moves[-1], last=say("list.more", count=more))
    return Finding(
        say.language.counted("finding.prices.claim", len(fault.subjects), total=total),
        say("finding.prices.evidence", name=worst["name"], worth=worth, typical=typical),
        say("finding.prices.change", moves=", ".join(moves)),
    )


def target_claim(say: Voice, fault: Fault) -> str:
    """Without its full stop, and for any player count."""
    side = "high" if fault.too_high else "low"
    key = f"claim.{fault.metric.story}.{side}"
    if key not in say.language.wording:
        key = f"claim.any.{side}"
    return say(key, measure=say.metric(fault.metric))


def _missed_target(say: Voice, dossier: Dossier, fault: Fault) -> Finding:
    metric, snapshot = fault.metric, dossier.by_players[fault.players]
    claim = target_claim(say, fault)
    where = "claim.here" if snapshot is dossier.main else "claim.elsewhere"
    evidence = say(
        "finding.target.evidence",
        measure=say.metric(metric),
        value=say.measured(metric, snapshot.interval(metric)),
        target=say.band(metric, snapshot.targets[metric]),
    )
    return Finding(
        say(where, claim=claim, players=fault.players),
        evidence + _culprit(say, snapshot, metric),
        _advice(say, dossier, fault),
    )


def _culprit(say: Voice, snapshot: Snapshot, metric: Metric) -> str:
    if metric == Metric.SEAT_GAP and (top := clear_top(snapshot.seats, "win_rate")) is not None:
        return " " + say("finding.target.seat", seat=int(top["seat"]))
    styles = snapshot.styles if metric == Metric.STYLE_DOMINANCE else None
    if styles and (top := clear_top(styles.ratings(), "win_rate")) is not None:
        return " " + say("finding.target.style", style=say.word("style", top["bot"]))
    return ""


def _advice(say: Voice, dossier: Dossier, fault: Fault) -> Prose:
    if fault.metric == Metric.SEAT_GAP and fault.too_high and not dossier.remedies.get(fault):
        return say("remedy.seats")
    if remedy := dossier.remedies.get(fault):
        advice = _remedy(say, remedy, fault.metric)
        if fault.players == dossier.match.players:
            return advice
        return (*advice, " " + say("remedy.only_there", players=fault.players))
    key = "remedy.none" if fault in dossier.remedies else "remedy.untried"
    return say.phrase(key, tune=Code("wcsim tune"), sensitivity=Code("wcsim sensitivity"))


def _remedy(say: Voice, remedy: Remedy, metric: Metric) -> tuple[Span, ...]:
    key, _, value = remedy.lever.partition("=")
    setting = say.word("ending", value).replace("%", say("number.percent"))
    standing = remedy.after.standing(metric)
    outcome = {Standing.MET: "meets", Standing.MISSED: "nearer"}.get(standing, "borderline")
    advice = say.phrase(
        f"remedy.{outcome}",
        change=say(f"lever.{key}", value=setting),
        option=Code(f"--set {remedy.lever}"),
        value=say.measured(metric, remedy.after.interval(metric)),
    )
    if remedy.side_effects:
        missed = say.listed(say("list.quoted", text=say.metric(m)) for m in remedy.side_effects)
        return (*advice, " " + say("remedy.side_effects", measures=missed))
    return advice
