"""Whether the targets hold for every kind of player."""

from wcsim.report.document import Section
from wcsim.report.sections.writer import Writer
from wcsim.studies.core.judging import Standing, brief_table, brief_targets
from wcsim.studies.evidence.model import Evidence

_MOST_COLUMNS = 4


def with_other_players(say: Writer, evidence: Evidence) -> list[str]:
    """For the verdict: what only other kinds of bot than the report's own show."""
    judged, own = evidence.judged, [each.table for each in evidence.by_players.values()]
    sentences = []
    for breakdown, tables in judged.breakdowns.items():
        if not set(tables) & set(own):
            where = say.tables(tables, judged.played)
            sentences.append(say(f"verdict.breaks_down_with.{breakdown}", where=where))
    if (
        judged.meets_brief
        and evidence.own_targets
        and judged.with_standing(Standing.MET) != list(judged.targets)
    ):
        sentences.append(say("verdict.own_met"))
    if judged.unplayed:
        sentences.append(say("verdict.unplayed", tables=say.tables(judged.unplayed, judged.panel)))
    return sentences


def brief_sections(say: Writer, evidence: Evidence) -> list[Section]:
    """Of many targets, those that are missed come first."""
    judged = evidence.judged
    if len(evidence.tables_of_bots) < 2 or not brief_targets(judged.scenario):
        return []
    metrics = [each for each in brief_targets(judged.scenario) if each in judged.targets]
    metrics.sort(key=lambda metric: list(Standing).index(judged.standing(metric)))
    table = brief_table(judged)
    shown = [each.value for each in (metrics if evidence.own_targets else metrics[:_MOST_COLUMNS])]
    columns = ["players", "bot", *shown, "target", *["cards"] * ("cards" in table)]
    return [say.section("brief", say.paragraph("text.brief"), say.table("brief", table, columns))]
