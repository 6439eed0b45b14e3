"""The page that stands alone: verdict, scorecard, findings, and the games still running."""

from collections.abc import Sequence

import pandas as pd

from wcsim.analysis.metrics import FEWEST_GAMES, Standing, judge
from wcsim.message import MISSING
from wcsim.report.charts import Lines
from wcsim.report.document import Chart, Score, Scorecard, Status, Verdict
from wcsim.report.sections.findings import target_claim
from wcsim.report.sections.writer import Writer, line_in
from wcsim.scenario.model.targets import Metric
from wcsim.studies.evidence.flaws import FlawTopic
from wcsim.studies.evidence.model import Evidence

MOST_FINDINGS = 5
# The curve stops once no more than this share of the games is running.
_TAIL = 0.005


def status_of(standings: Sequence[Standing]) -> Status:
    """The worst of them. What was not measured is not met."""
    if Standing.MISSED in standings:
        return Status.MISSED
    return Status.MET if set(standings) == {Standing.MET} else Status.UNCLEAR


def tally_of(say: Writer, standings: Sequence[Standing], players: int) -> str:
    """Such as: With 4 players the game meets 6 of its 8 targets; 2 are missed."""
    if not standings:
        return say("verdict.no_targets")
    rest = [
        say.language.counted(f"verdict.count.{each.name.lower()}", standings.count(each))
        for each in Standing
        if each in standings and each != Standing.MET
    ]
    if not rest:
        return say("verdict.all_met", players=players)
    met = standings.count(Standing.MET)
    return say.language.counted(
        "verdict.tally", len(standings), players=players, met=met, rest=say.listed(rest)
    )


def has_near_miss(evidence: Evidence) -> bool:
    """Whether an interval lies outside its target, yet not far enough to count as a miss."""
    main = evidence.main
    return evidence.can_judge and any(
        judge(main.interval(metric), main.targets[metric]) == Standing.MISSED
        for metric in main.with_standing(Standing.UNCLEAR)
    )


def verdict(say: Writer, evidence: Evidence) -> Verdict:
    main, players = evidence.main, evidence.match.players
    if not evidence.can_judge:
        text = say("verdict.too_few", games=say.games(main.games), fewest=FEWEST_GAMES)
        return Verdict(text, Status.UNCLEAR)
    standings = [main.standing(metric) for metric in main.targets]
    sentences = [tally_of(say, standings, players)]
    missed = [flaw for flaw in evidence.flaws if flaw.topic == FlawTopic.TARGET]
    if missed and missed[0].players == players:
        sentences.append(say("claim.here", claim=target_claim(say, missed[0])))
    elif Standing.UNCLEAR in standings:
        sentences.append(say("verdict.more_games", games=say.games(main.games)))
    others = [
        count
        for count in evidence.by_players
        for metric in main.targets
        if evidence.standing_with(count, metric) == Standing.MISSED
        and main.standing(metric) != Standing.MISSED
    ]
    if others:
        counts = say.listed(dict.fromkeys(others), 4, "or")
        sentences.append(
            say("verdict.further" if Standing.MISSED in standings else "verdict.but", counts=counts)
        )
    return Verdict(" ".join(sentences), status_of(standings))


def scorecard(say: Writer, evidence: Evidence) -> Scorecard:
    """Beside each result, the worst player count; or, for a proposal, the result before."""
    main, rows = evidence.main, []
    for metric, band in main.targets.items():
        standing = main.standing(metric)
        result = say.measured(metric, main.interval(metric))
        if standing == Standing.NOT_MEASURED:
            result = say("chart.not_measured")
        if evidence.baseline:
            note = say.measured(metric, evidence.baseline.snapshot.interval(metric))
        else:
            note = _worst_case(say, evidence, metric)
        target = say.band(metric, band)
        rows.append(Score(say.explained(metric), result, target, status_of([standing]), note))
    if all(row.note == MISSING for row in rows):
        return Scorecard([Score(r.measure, r.result, r.target, r.status) for r in rows])
    return Scorecard(rows, say("column.before" if evidence.baseline else "column.worst_players"))


def _worst_case(say: Writer, evidence: Evidence, metric: Metric) -> str:
    players = evidence.worst_players(metric)
    if players is None:
        return MISSING
    value = say.measured(metric, evidence.by_players[players].interval(metric))
    missed = evidence.standing_with(players, metric) == Standing.MISSED
    return say("verdict.worst", players=players, value=value) + "\u00a0✗" * missed


def running_chart(say: Writer, evidence: Evidence) -> Chart:
    main = evidence.main
    curves = {"": main.length}
    if evidence.baseline:
        curves = {say("column.after"): main.length}
        curves[say("column.before")] = evidence.baseline.snapshot.length
    lines = [line_in(_shown(each), "round", "still_running", key) for key, each in curves.items()]
    y = say.axis("running", share=True, limits=(0, 1.02))
    plot = Lines(lines, say.axis("round", whole=True, limits=(0, None)), y, steps=True)
    median = main.interval(Metric.MEDIAN_ROUNDS)
    claim = "unfinished" if pd.isna(median.value) else "median"
    cap = evidence.match.played.rules.round_cap
    rounds = say.estimate(median)
    if not pd.isna(median.high):
        rounds = (
            f"{say.language.number(median.value)} ({say.language.span(median.low, median.high, 0)})"
        )
    return say.chart("running", plot, claim, rounds=rounds, cap=cap)


def _shown(length: pd.DataFrame) -> pd.DataFrame:
    start = {"round": 0} | {name: 1.0 for name in length if str(name).startswith("still_running")}
    shown = length.head(int((length["still_running"] > _TAIL).sum()) + 1)
    return pd.concat([pd.DataFrame([start]), shown], ignore_index=True)
