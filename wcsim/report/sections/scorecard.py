"""Page one's scorecard: a row for each concern, at the table that does worst."""

from wcsim.message import MISSING
from wcsim.report.document import Scorecard, ScorecardRow, Status
from wcsim.report.sections.writer import Writer
from wcsim.scenario.model.targets import CARD_METRICS, LENGTH, Metric, by_story
from wcsim.studies.core.judging import Assessment, Standing, worst
from wcsim.studies.core.panel import Table
from wcsim.studies.core.playing import Played
from wcsim.studies.evidence.model import Evidence

_MARKS = {Standing.MET: "\u00a0✓", Standing.MISSED: "\u00a0✗"}


def status_of(standings: list[Standing]) -> Status:
    """The worst of them. What was not measured is not met."""
    statuses = {Standing.MISSED: Status.MISSED, Standing.MET: Status.MET}
    return statuses.get(worst(standings), Status.UNCLEAR)


def _concern(metric: Metric) -> str:
    return "cards" if metric in CARD_METRICS else LENGTH if metric.story == "tail" else metric.story


def concerns(evidence: Evidence) -> list[Metric]:
    """Every target of the designer's own, and the worst of each other concern."""
    judged, scenario, shown = evidence.judged, evidence.match.scenario, evidence.own_targets
    ranks = {each: list(Standing).index(judged.standing(each)) for each in evidence.targets}
    for metric in sorted(ranks, key=lambda each: (ranks[each], scenario.only_suggests(each))):
        is_told = any(
            _concern(x) == _concern(metric) and ranks.get(x, 0) <= ranks[metric] for x in shown
        )
        is_idle = metric == Metric.CLOCK_SHARE and not any(
            x.interval(metric).high for x in judged.played.values()
        )
        if not (is_told or is_idle or metric in shown):
            shown = [*shown, metric]
    return by_story(each for each in evidence.targets if each in shown)


def _worst_table(judged: Assessment, metric: Metric) -> Table | None:
    measured = [table for table, each in judged.played.items() if metric in each.measures]
    return judged.only(measured).deciding(metric) if measured and metric in judged.targets else None


def _figure(say: Writer, played: Played | None, metric: Metric) -> str:
    if played and played.has(metric) and played.measures[metric].describes_game:
        return say.measured(metric, played.interval(metric), 0)
    is_never = played and metric in played.measures and played.measures[metric].never_happens
    return say("chart.never" if is_never else "chart.not_measured")


def _who(say: Writer, judged: Assessment, metric: Metric, table: Table | None) -> str:
    """Those who miss it, and whose figure is shown."""
    if table is None:
        return MISSING
    missed, every = judged.missed_with(metric), list(judged.played)
    if metric == Metric.STYLE_DOMINANCE:
        # The tournament of styles is the same whatever the line-up.
        every = [each for each in every if each.bots == table.bots]
        missed = [each for each in missed if each in every]
    shown = say.tables([table], every)
    if len(missed) < 2:
        return shown or MISSING
    where = say.tables(missed, every) or say("scorecard.every_table")
    return say("scorecard.missed_with", where=where, worst=shown)


def _beside(say: Writer, evidence: Evidence, metric: Metric, table: Table | None) -> str:
    """The figure before, or else that of the proposal at its own worst table."""
    if evidence.baseline:
        before = evidence.baseline.by_table.get(table) if table else None
        return _figure(say, before, metric) if before and metric in before.measures else MISSING
    judged = evidence.edition.judged if evidence.edition else None
    if judged is None or (table := _worst_table(judged, metric)) is None:
        return MISSING
    return _figure(say, judged.played[table], metric) + _MARKS.get(judged.at(table, metric), "")


def scorecard(say: Writer, evidence: Evidence) -> Scorecard:
    judged, rows, is_one = evidence.judged, [], len(evidence.judged.played) == 1
    for metric in concerns(evidence):
        table, status = _worst_table(judged, metric), status_of([judged.standing(metric)])
        result = _figure(say, judged.played[table] if table else None, metric)
        band, who = say.band(metric, evidence.targets[metric]), _who(say, judged, metric, table)
        beside = _beside(say, evidence, metric, table)
        rows.append(
            ScorecardRow(say.explained(metric), result, band, status, "" if is_one else who, beside)
        )
    has_beside = evidence.baseline or evidence.edition
    return Scorecard(
        rows,
        note_label="" if is_one else say("scorecard.who"),
        spread_label=say("column.before" if evidence.baseline else "scorecard.proposal")
        if has_beside
        else "",
        result_label=say("label.result" if is_one else "scorecard.worst"),
    )
