"""The page that stands alone: its verdict and scorecard."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from wcsim.analysis.heart import Lack, alarms
from wcsim.analysis.measure import level
from wcsim.analysis.metrics import FEWEST_GAMES, Standing, judge
from wcsim.analysis.pace_doubt import PACED
from wcsim.message import MISSING
from wcsim.report.document import Score, Scorecard, Status, Verdict
from wcsim.report.prose import Term
from wcsim.report.sections.findings import claim_with_counts
from wcsim.report.sections.writer import Writer
from wcsim.scenario.model.targets import SHARES, Metric, by_story
from wcsim.studies.evidence.digests import doubt_of, over_tables
from wcsim.studies.evidence.flaws import FlawTopic
from wcsim.studies.evidence.model import Evidence
from wcsim.studies.playtests.fit import FitVerdict

MOST_FINDINGS = 4


def status_of(standings: Sequence[Standing]) -> Status:
    """The worst of them. What was not measured is not met."""
    if Standing.MISSED in standings:
        return Status.MISSED
    return Status.MET if set(standings) == {Standing.MET} else Status.UNCLEAR


def tally_of(say: Writer, standings: Sequence[Standing], counts: Sequence[int]) -> str:
    """Such as: With 4 players the game meets 6 of its 8 targets; 2 are missed."""
    players = say.counts(counts)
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


def heart_alarms(evidence: Evidence) -> list[str]:
    """Each lack once, for the first player count that has it."""
    counts, found = (
        sorted(evidence.brief, key=lambda n: n != evidence.match.players),
        dict[Lack, str](),
    )
    for snapshot in (evidence.by_players[count] for count in reversed(counts)):
        found |= dict(zip(snapshot.lacks, alarms(snapshot.match, snapshot.pulse), strict=True))
    return list(found.values())


def standings_of(evidence: Evidence) -> list[Standing]:
    return [evidence.standing(metric) for metric in evidence.main.targets]


def _is_open_by_pace(evidence: Evidence) -> bool:
    """Then more simulated games would not help."""
    timed = (each for each in evidence.main.targets if each in PACED)
    return bool(evidence.match.pace_doubt) and Standing.UNCLEAR in map(evidence.standing, timed)


def verdict(say: Writer, evidence: Evidence) -> Verdict:
    main, brief = evidence.main, evidence.brief
    if not evidence.can_judge:
        text = say("verdict.too_few", games=say.games(main.games), fewest=FEWEST_GAMES)
        return Verdict(text, Status.UNCLEAR)
    standings = standings_of(evidence)
    sentences = [tally_of(say, standings, brief)]
    missed = [flaw for flaw in evidence.flaws if flaw.topic == FlawTopic.TARGET]
    if missed and missed[0].players in brief:
        sentences += [] if heart_alarms(evidence) else [claim_with_counts(say, evidence, missed[0])]
    elif _is_open_by_pace(evidence):
        sentences.append(say("verdict.more_real_games"))
    elif Standing.UNCLEAR in standings:
        sentences.append(say("verdict.more_games", games=say.games(main.games)))
    others = {
        count
        for count, snapshot in evidence.by_players.items()
        for metric in snapshot.targets
        if evidence.standing_with(count, metric) == Standing.MISSED
        and evidence.standing(metric) != Standing.MISSED
    }
    if others:
        counts = say.counts(sorted(others), "or")
        sentences.append(
            say("verdict.further" if Standing.MISSED in standings else "verdict.but", counts=counts)
        )
    if unplayed := [count for count in main.match.scenario.sold_for if count not in brief]:
        sentences.append(say("verdict.unplayed", counts=say.counts(unplayed, "or")))
    if evidence.playtests and evidence.playtests.with_verdict(FitVerdict.DOES_NOT_FIT):
        sentences.append(say("verdict.real_misfit"))
    return Verdict(" ".join(sentences), status_of(standings))


def scorecard(say: Writer, evidence: Evidence) -> Scorecard:
    """Beside each result, the worst player count; or, for a proposal, the result before."""
    main, rows = evidence.main, []
    for metric in by_story(main.targets):
        band, doubt = main.targets[metric], doubt_of(evidence, metric)
        result = say.measured(metric, main.interval(metric), doubt)
        if main.standing(metric) == Standing.NOT_MEASURED:
            result = say("chart.not_measured")
        if evidence.baseline:
            note = say.measured(metric, evidence.baseline.snapshot.interval(metric), doubt)
        else:
            note = _worst_case(say, evidence, metric)
        status, spread = status_of([evidence.standing(metric)]), _spread(say, evidence, metric)
        rows.append(
            Score(say.explained(metric), result, say.band(metric, band), status, note, spread)
        )
    card = Scorecard(rows, result_label=say("label.result_with", players=evidence.match.players))
    if any(row.spread != MISSING for row in rows):
        names = [say.word("style", name) for name in evidence.tables_of_bots]
        key = "meaning_with_pace" if evidence.match.pace_doubt else "meaning"
        meaning = say(f"term.tables.{key}", bots=say.listed(names))
        card = replace(card, spread_label=Term(say("term.tables.text"), meaning))
    if all(row.note == MISSING for row in rows):
        return replace(card, rows=[replace(row, note="") for row in rows])
    return replace(
        card, note_label=say("column.before" if evidence.baseline else "column.worst_players")
    )


def _spread(say: Writer, evidence: Evidence, metric: Metric) -> str:
    found = over_tables(evidence, metric)
    if not found:
        return MISSING
    least, most = (level(each) for each in (found[0], found[-1]))
    digits, scale = say.digits(metric, most - least, most), 100 if metric in SHARES else 1
    if pd.isna(found[0].value):
        return say("number.over", low=say.figure(metric, least, digits))
    if any(pd.isna(each.value) for each in found):
        return say("number.from", low=say.figure(metric, least, digits))
    if round(least * scale, digits) == round(most * scale, digits):
        return say.figure(metric, least, digits)
    unit = say("number.percent") * (metric in SHARES)
    return say.language.span(least * scale, most * scale, digits) + unit


def _worst_case(say: Writer, evidence: Evidence, metric: Metric) -> str:
    players = evidence.worst_players(metric)
    if players is None:
        return MISSING
    interval = evidence.by_players[players].interval(metric)
    value = say.measured(metric, interval, doubt_of(evidence, metric))
    missed = evidence.standing_with(players, metric) == Standing.MISSED
    return say("verdict.worst", players=players, value=value) + "\u00a0✗" * missed
