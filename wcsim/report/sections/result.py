"""A report as the tables that a terminal shows and a script reads."""

from typing import Any

import pandas as pd

from wcsim.analysis.metrics import Standing
from wcsim.analysis.summary import run_notes
from wcsim.report.language import Language
from wcsim.report.prose import literal
from wcsim.report.sections.balance_report import all_findings, verdict_of
from wcsim.result import Result, titled
from wcsim.studies.dossier.digests import metrics_by, scorecard_table
from wcsim.studies.dossier.model import Dossier


def _as_lines(table: pd.DataFrame, title: str) -> pd.DataFrame:
    titled(table, title).attrs["lines"] = "text"
    return table


def _findings(language: Language, dossier: Dossier) -> pd.DataFrame:
    rows: list[tuple[str, str, int, str]] = []
    for fault, finding in zip(dossier.faults, all_findings(language, dossier), strict=True):
        change = f"{language.text('label.change')} {literal(finding.change)}"
        text = f"{len(rows) + 1}. {finding.claim} {literal(finding.evidence)}\n   {change}"
        rows.append((fault.topic.value, fault.subjects[0], fault.players, text))
    table = pd.DataFrame(rows, columns=["topic", "subject", "players", "text"])
    return _as_lines(table, language.text("label.findings"))


def report_result(language: Language, dossier: Dossier, meta: dict[str, Any]) -> Result:
    verdict, scorecard = verdict_of(language, dossier), scorecard_table(dossier)
    scorecard.attrs["hidden"] = ("worst",)
    verdicts = pd.DataFrame([{"status": verdict.status.value, "text": literal(verdict.text)}])
    tables = {
        "scorecard": scorecard,
        "verdict": _as_lines(verdicts, language.text("label.verdict")),
        "findings": _findings(language, dossier),
        "player_counts": metrics_by("players", dossier.by_players),
    }
    if dossier.baseline:
        tables |= {"changes": dossier.baseline.changes, "differences": dossier.baseline.differences}
    if dossier.prices:
        tables["prices"] = dossier.prices["prices"]
    if dossier.mechanics is not None:
        tables["mechanics"] = dossier.mechanics
    if dossier.sensitivity:
        tables["sensitivity"] = dossier.sensitivity["sensitivity"]
    if dossier.yardstick is not None:
        tables["yardstick"] = dossier.yardstick
    missed = [metric.value for metric in dossier.main.with_standing(Standing.MISSED)]
    meta = meta | {"main_games": dossier.run.games, "depth": dossier.depth.value, "missed": missed}
    return Result(meta, tables | dossier.tables, run_notes(dossier.run))
