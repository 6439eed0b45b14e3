"""The page that stands alone: its verdict and scorecard."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import pandas as pd

from wcsim.analysis.heart import Lack, lack_alarms
from wcsim.analysis.measure import level
from wcsim.analysis.metrics import FEWEST_GAMES
from wcsim.analysis.pace_doubt import PACED
from wcsim.message import MISSING
from wcsim.report.document import Score, Scorecard, Status, Verdict
from wcsim.report.prose import Term
from wcsim.report.sections.findings import claim_with_counts
from wcsim.report.sections.writer import Writer
from wcsim.scenario.model.targets import SHARES, Metric, by_story
from wcsim.studies.core.judging import Standing, worst
from wcsim.studies.core.panel import Table
from wcsim.studies.evidence.digests import doubt_of, over_tables
from wcsim.studies.evidence.flaws import FlawTopic
from wcsim.studies.evidence.model import Evidence
from wcsim.studies.playtests.fit import FitVerdict

MOST_FINDINGS = 4


def status_of(standings: Sequence[Standing]) -> Status:
    """The worst of them. What was not measured is not met."""
    return {Standing.MISSED: Status.MISSED, Standing.MET: Status.MET}.get(
        worst(standings), Status.UNCLEAR
    )


def tally_of(say: Writer, standings: Sequence[Standing], tables: Collection[Table]) -> str:
    """Such as: With 4 players and family bots the game meets 6 of its 8 targets; 2 are missed."""
    kinds = list(dict.fromkeys(each.bots for each in tables))
    players = say(
        "verdict.tables",
        players=say.counts(sorted({each.players for each in tables})),
        bots=say.bots(kinds),
    )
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


def heart_alarms(evidence: Evidence) -> list[str]:
    """Each lack once, for the first player count that has it."""
    counts, found = (
        sorted(evidence.brief, key=lambda n: n != evidence.match.players),
        dict[Lack, str](),
    )
    for played in (evidence.by_players[count] for count in reversed(counts)):
        found |= lack_alarms(played.match, played.pulse)
    return list(found.values())


def standings_of(evidence: Evidence) -> list[Standing]:
    return list(map(evidence.judged.standing, evidence.targets))


def _is_open_by_pace(evidence: Evidence) -> bool:
    """Then more simulated games would not help."""
    timed = (each for each in evidence.targets if each in PACED)
    return bool(evidence.match.pace_doubt) and Standing.UNCLEAR in map(
        evidence.judged.standing, timed
    )


def verdict(say: Writer, evidence: Evidence) -> Verdict:
    main, brief = evidence.main, evidence.brief
    if not evidence.can_judge:
        text = say("verdict.too_few", games=say.games(main.games), fewest=FEWEST_GAMES)
        return Verdict(text, Status.UNCLEAR)
    standings = standings_of(evidence)
    sentences = [tally_of(say, standings, evidence.judged.played)]
    missed = [flaw for flaw in evidence.flaws if flaw.topic == FlawTopic.TARGET]
    if missed and missed[0].players in brief:
        is_told = missed[0].metric == Metric.FINISHED_SHARE and heart_alarms(evidence)
        sentences += [] if is_told else [claim_with_counts(say, evidence, missed[0])]
    elif _is_open_by_pace(evidence):
        sentences.append(say("verdict.more_real_games"))
    elif unclear := evidence.judged.with_standing(Standing.UNCLEAR):
        is_experts = all(
            evidence.played[evidence.judged.deciding(x)].pulse.by_expert for x in unclear
        )
        key = "experts_differ" if is_experts else "more_games"
        sentences.append(say(f"verdict.{key}", games=say.games(main.games)))
    beyond, known = evidence.beyond, evidence.judged.with_standing(Standing.MISSED)
    others = {at.players for x in beyond.targets if x not in known for at in beyond.missed_with(x)}
    if others:
        counts = say.counts(sorted(others), "or")
        sentences.append(
            say("verdict.further" if Standing.MISSED in standings else "verdict.but", counts=counts)
        )
    if evidence.playtests and evidence.playtests.with_verdict(FitVerdict.DOES_NOT_FIT):
        sentences.append(say("verdict.real_misfit"))
    return Verdict(" ".join(sentences), status_of(standings))


def scorecard(say: Writer, evidence: Evidence) -> Scorecard:
    """Beside each result, the worst player count; or, for a proposal, the result before."""
    main, rows = evidence.main, []
    for metric in by_story(evidence.targets):
        band, doubt = evidence.targets[metric], doubt_of(evidence, metric)
        result = say.measured(metric, main.interval(metric), doubt)
        if not main.has(metric) or not main.measures[metric].describes_game:
            is_never = metric in main.measures and main.measures[metric].never_happens
            result = say("chart.never" if is_never else "chart.not_measured")
        if evidence.baseline:
            note = say.measured(metric, evidence.baseline.played.interval(metric), doubt)
        else:
            note = _worst_case(say, evidence, metric)
        status, spread = (
            status_of([evidence.judged.standing(metric)]),
            _spread(say, evidence, metric),
        )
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
        card, note_label=say("column.before" if evidence.baseline else "column.worst_table")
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
    table = evidence.worst_table(metric)
    if table is None:
        return MISSING
    value = say.measured(
        metric, evidence.played[table].interval(metric), doubt_of(evidence, metric)
    )
    missed = evidence.standing_at(table, metric) == Standing.MISSED
    names_bots = len(evidence.tables_of_bots) > 1 and metric != Metric.STYLE_DOMINANCE
    return at_table(say, table, value, names_bots) + "\u00a0✗" * missed


def at_table(say: Writer, table: Table, value: str, names_bots: bool) -> str:
    bots = say.word("style", table.bots)
    return say(
        "verdict.worst_bots" if names_bots else "verdict.worst",
        players=table.players,
        bots=bots,
        value=value,
    )
