"""The report's one proposal, and what it does for each flaw."""

from typing import NamedTuple

import pandas as pd

from wcsim.analysis.measure import UNKNOWN
from wcsim.result import put_messages, titled
from wcsim.runner.runner import Runner
from wcsim.stats.estimates import Interval
from wcsim.studies.core.judging import Standing, brief_targets
from wcsim.studies.core.panel import tables_in_words
from wcsim.studies.design.edition import Edition
from wcsim.studies.design.job import Design, Job
from wcsim.studies.design.limits import Wishes
from wcsim.studies.evidence.flaws import Flaw, FlawTopic
from wcsim.studies.evidence.model import Evidence

# At each table. With fewer, a search would only follow the dice.
FEWEST_FOR_PROPOSAL = 100


class Remedied(NamedTuple):
    """A flaw's figure at its table. For cards, it is how far their buy edges lie from 0."""

    before: Interval
    after: Interval
    standing: Standing | None  # of its target, at all tables


def needs_proposal(evidence: Evidence) -> bool:
    """Whether the brief is missed, or cards are out of line."""
    judged = evidence.judged
    misses = any(map(judged.missed_with, brief_targets(judged.scenario)))
    return misses or any(flaw.cards for flaw in evidence.flaws)


def propose(runner: Runner, evidence: Evidence, games: int) -> Design | None:
    """A short run of `design`, if it is needed."""
    if not needs_proposal(evidence):
        return None
    return Job(runner, evidence.match, Wishes(), games, start=evidence.judged.played).run()


def remedied(evidence: Evidence, flaw: Flaw) -> Remedied | None:
    """None where the proposal was not measured for it."""
    edition = evidence.edition
    if edition is None or flaw.table not in edition.played:
        return None
    before, after = evidence.played[flaw.table], edition.played[flaw.table]
    if flaw.cards and before.edges and after.edges:
        old, new = (x.mean_gain(flaw.cards, flaw.signs) for x in (before.edges, after.edges))
        return Remedied(old, new, None)
    if flaw.cards or flaw.topic != FlawTopic.TARGET or not after.has(flaw.metric):
        return None
    metric = flaw.metric
    return Remedied(
        before.interval(metric), after.interval(metric), edition.judged.standing(metric)
    )


def _side_effects(edition: Edition) -> str | None:
    return ", ".join(each.metric.value for each in edition.harms if each.metric) or None


def remedies_table(evidence: Evidence) -> pd.DataFrame:
    """For scripts: a row for each finding, with the proposal's figures on fresh seeds."""
    rows, edition = [], evidence.edition
    for number, flaw in enumerate(evidence.flaws, start=1):
        if edition and (found := remedied(evidence, flaw)):
            row = {"finding": number, "subject": "buy_edge" if flaw.cards else flaw.subjects[0]}
            row |= {"players": flaw.players, "set": "; ".join(map(str, edition.changes))}
            row |= found.before.columns("before") | found.after.columns("after")
            rows.append(row | {"side_effects": _side_effects(edition), "bot": flaw.table.bots})
    figures = [*UNKNOWN.columns("before"), *UNKNOWN.columns("after")]
    columns = ["finding", "subject", "players", "set", *figures, "side_effects", "bot"]
    table = pd.DataFrame(rows, columns=columns)
    unplayed = tables_in_words(edition.judged.unplayed) if edition else ""
    put_messages(table, "not_played", [unplayed or None] * len(rows))
    return titled(table, "remedies")
