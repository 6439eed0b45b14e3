"""The page that stands alone: what is wrong, why, and what to print."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from wcsim.analysis.breakdowns import Breakdown, alarms_by_breakdown
from wcsim.analysis.metrics import FEWEST_GAMES
from wcsim.analysis.pace_doubt import PACED
from wcsim.report.document import Block, Findings, Lead, Paragraph, Status, Verdict
from wcsim.report.sections.edition import what_to_print
from wcsim.report.sections.findings import claim_with_counts, finding_of
from wcsim.report.sections.scorecard import concerns, status_of
from wcsim.report.sections.writer import Writer
from wcsim.scenario.model.targets import Metric
from wcsim.studies.core.judging import Standing
from wcsim.studies.core.panel import Table
from wcsim.studies.design.job import MOST_CARDS, MOST_RULES
from wcsim.studies.evidence.flaws import FlawTopic
from wcsim.studies.evidence.model import Evidence
from wcsim.studies.evidence.proposing import needs_proposal
from wcsim.studies.playtests.fit import FitVerdict

_MOST_FINDINGS = 3


def tally_of(
    say: Writer, standings: Sequence[Standing], tables: Collection[Table], *, of_brief: bool = False
) -> str:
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
        return say("verdict.brief_met" if of_brief else "verdict.all_met", players=players)
    met = standings.count(Standing.MET)
    return say.language.counted(
        "verdict.tally", len(standings), players=players, met=met, rest=say.listed(rest)
    )


def breakdown_alarms(evidence: Evidence) -> list[str]:
    """Each lack once, for the first player count that has it."""
    counts, found = (
        sorted(evidence.brief, key=lambda n: n != evidence.match.players),
        dict[Breakdown, str](),
    )
    for played in (evidence.by_players[count] for count in reversed(counts)):
        found |= alarms_by_breakdown(played.match, played.basics)
    return list(found.values())


def standings_of(evidence: Evidence) -> list[Standing]:
    return list(map(evidence.judged.standing, concerns(evidence)))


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
        is_told = missed[0].metric == Metric.FINISHED_SHARE and breakdown_alarms(evidence)
        sentences += [] if is_told else [claim_with_counts(say, evidence, missed[0])]
    elif _is_open_by_pace(evidence):
        sentences.append(say("verdict.more_real_games"))
    elif unclear := evidence.judged.with_standing(Standing.UNCLEAR):
        is_experts = all(
            evidence.played[evidence.judged.deciding(x)].basics.by_expert for x in unclear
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


def what_is_wrong(say: Writer, evidence: Evidence) -> Findings:
    """The gravest findings with their reasons. The proposal says what to do about them."""
    findings = [
        finding_of(say, evidence, flaw) for flaw in evidence.flaws[: shown_findings(evidence)]
    ]
    is_told = evidence.edition is not None
    return Findings([replace(each, change="") if is_told else each for each in findings])


def shown_findings(evidence: Evidence) -> int:
    """A proposal against its baseline needs room for the cards to reprint."""
    return _MOST_FINDINGS - bool(evidence.baseline)


def what_to_do(say: Writer, evidence: Evidence) -> list[Block]:
    if evidence.edition:
        return [Lead(say("design.report.proposal")), *what_to_print(say, evidence.edition)]
    if evidence.baseline or not needs_proposal(evidence):
        return []
    none = say("design.report.none", rules=MOST_RULES, cards=MOST_CARDS)
    text = (
        f"{none} {say('design.report.longer')}"
        if evidence.proposal
        else say("design.report.not_run")
    )
    return [Lead(say("design.report.proposal")), Paragraph(text)]


def at_table(say: Writer, table: Table, value: str, names_bots: bool) -> str:
    bots = say.word("style", table.bots)
    return say(
        "verdict.worst_bots" if names_bots else "verdict.worst",
        players=table.players,
        bots=bots,
        value=value,
    )
