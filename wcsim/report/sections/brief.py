"""Whether the designer's own targets hold for every kind of player."""

from wcsim.report.document import Section
from wcsim.report.sections.writer import Writer
from wcsim.studies.evidence.digests import brief_table
from wcsim.studies.evidence.effects import Seating
from wcsim.studies.evidence.model import Evidence


def with_other_players(say: Writer, evidence: Evidence) -> list[str]:
    """For the verdict."""
    if evidence.holds_for_all:
        return [say("verdict.holds_for_all")]

    def where(tables: list[Seating]) -> str:
        return say.tables(tables, evidence.by_table) or say("remedy.somewhere")

    misses = [
        say("verdict.others_miss", measure=say.quoted_metrics([metric]), where=where(tables))
        for metric, tables in evidence.missed_by_others().items()
    ]
    lacks = evidence.lacked_by_others().items()
    return misses + [say(f"verdict.others_lack.{lack}", where=where(at)) for lack, at in lacks]


def brief_sections(say: Writer, evidence: Evidence) -> list[Section]:
    if not evidence.by_table:
        return []
    table = say.table("brief", brief_table(evidence))
    return [say.section("brief", say.paragraph("text.brief"), table)]
