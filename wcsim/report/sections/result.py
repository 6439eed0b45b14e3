"""A report as the tables that a terminal shows and a script reads."""

from typing import Any

import pandas as pd

from wcsim.analysis.summary import run_notes
from wcsim.message import joined
from wcsim.report.document import Bullets, Paragraph
from wcsim.report.language import Language
from wcsim.report.prose import literal
from wcsim.report.sections.balance_report import all_findings, verdict_of
from wcsim.report.sections.edition import command_for
from wcsim.report.sections.page_one import breakdown_alarms, what_to_do
from wcsim.report.sections.writer import Writer
from wcsim.result import Result, titled
from wcsim.studies.core.judging import brief_table
from wcsim.studies.evidence.digests import (
    box_table,
    metrics_by,
    scorecard_table,
)
from wcsim.studies.evidence.model import Evidence
from wcsim.studies.evidence.proposing import remedies_table
from wcsim.studies.playtests.sentences import about_fit, about_pace
from wcsim.studies.playtests.tables import calibration_table, fit_table


def _as_lines(table: pd.DataFrame, key: str) -> pd.DataFrame:
    titled(table, key).attrs["lines"] = "text"
    return table


def _findings(language: Language, evidence: Evidence) -> pd.DataFrame:
    rows: list[tuple[str, str, int, str]] = []
    for flaw, finding in zip(evidence.flaws, all_findings(language, evidence), strict=True):
        change = f"{language.text('label.change')} {literal(finding.change)}"
        text = f"{len(rows) + 1}. {finding.claim} {literal(finding.evidence)}"
        text += f"\n   {language.text('label.why')} {finding.reason}" * bool(finding.reason)
        text += f"\n   {change}"
        rows.append((flaw.topic.value, flaw.subjects[0], flaw.players, text))
    table = pd.DataFrame(rows, columns=["topic", "subject", "players", "text"])
    return _as_lines(table, "findings")


def _proposal(language: Language, evidence: Evidence) -> pd.DataFrame:
    """Page one's words, and the command that plays it."""
    say, lines = Writer(language), []
    for block in what_to_do(say, evidence):
        if isinstance(block, Paragraph):
            lines.append(literal(block.text))
        elif isinstance(block, Bullets):
            lines += [f"- {literal(each)}" for each in block.items]
    lines += [command_for(say, evidence, evidence.edition)] if evidence.edition else []
    return _as_lines(pd.DataFrame({"text": lines}, dtype=object), "proposal")


def report_result(language: Language, evidence: Evidence, meta: dict[str, Any]) -> Result:
    verdict, scorecard = verdict_of(language, evidence), scorecard_table(evidence)
    scorecard.attrs["hidden"] = (
        "worst",
        "worst_players",
        "worst_bot",
        "worst_target",
        "tables_min",
        "tables_max",
    )
    verdicts = pd.DataFrame([{"status": verdict.status.value, "text": literal(verdict.text)}])
    tables = {
        "scorecard": scorecard,
        "verdict": _as_lines(verdicts, "verdict"),
        "findings": _findings(language, evidence),
        "proposal": _proposal(language, evidence),
        "remedies": remedies_table(evidence),
        "player_counts": metrics_by("players", evidence.by_players),
        "brief": brief_table(evidence.judged),
        "box": box_table(evidence),
    }
    if evidence.baseline:
        tables |= {
            "changes": evidence.baseline.described.changes_table(),
            "differences": evidence.baseline.differences,
        }
    if evidence.prices:
        tables["prices"] = evidence.prices["prices"]
    if evidence.mechanics is not None:
        tables["mechanics"] = evidence.mechanics
    if evidence.sensitivity:
        tables["sensitivity"] = evidence.sensitivity["sensitivity"]
    if evidence.yardstick is not None:
        tables["yardstick"] = evidence.yardstick
    if found := evidence.playtests:
        tables |= {"fit": fit_table(found.fits), "calibration": calibration_table(found)}
    meta = meta | {
        "main_games": evidence.run.games,
        "depth": evidence.depth.value,
        "missed": [each.value for each in evidence.judged.missed],
    }
    notes = list(dict.fromkeys([*breakdown_alarms(evidence), *run_notes(evidence.run)]))
    notes += [joined([*about_fit(found), *about_pace(found)])] if found else []
    return Result(meta, tables | evidence.tables, notes)
