"""The balance report of one scenario, or of a proposal against its baseline."""

from collections.abc import Sequence

from wcsim.command_line import flag
from wcsim.report.document import (
    Beside,
    Block,
    Command,
    Document,
    Finding,
    Findings,
    Paragraph,
    Section,
    Status,
    TableBlock,
    Verdict,
)
from wcsim.report.language import Language
from wcsim.report.sections import (
    board,
    box,
    change_words,
    dice,
    page_one,
    players,
    proposal,
    provenance,
    wealth,
)
from wcsim.report.sections.brief import brief_sections, with_other_players
from wcsim.report.sections.edition import command_for, why_section
from wcsim.report.sections.findings import finding_of
from wcsim.report.sections.house_rules import house_rules_sections
from wcsim.report.sections.playtest import playtest_section
from wcsim.report.sections.questions import questions_box
from wcsim.report.sections.reprint import reprint_section
from wcsim.report.sections.scorecard import scorecard
from wcsim.report.sections.trust import first_cautions, robustness_section, trust_box
from wcsim.report.sections.writer import Writer
from wcsim.studies.evidence.digests import metrics_by, scorecard_table
from wcsim.studies.evidence.model import Depth, Evidence

# A designer's questions in their order: after the game's length, and before the four tables.
_QUESTIONS = (players.fairness_section, board.prices_section, players.styles_section)
_FOUR_TABLES = (
    dice.border_section,
    dice.combat_section,
    dice.influence_section,
    wealth.portfolio_section,
)
_LAST = (box.box_section, box.bank_section, playtest_section, robustness_section)
# The main run's tables that the sections show only in part, or not at all.
_LONG_TABLES = ["border", "border_cities", "combat", "attacks", "fights", "conversions"]
_LONG_TABLES += ["portfolio", "properties", "landings", "length", "habits"]


def all_findings(language: Language, evidence: Evidence) -> list[Finding]:
    return [finding_of(Writer(language), evidence, flaw) for flaw in evidence.flaws]


def verdict_of(language: Language, evidence: Evidence) -> Verdict:
    """Without the alarms, which come before it."""
    say, baseline = Writer(language), evidence.baseline
    verdict = page_one.verdict(say, evidence)
    sentences = [str(verdict.text)]
    if baseline and evidence.can_judge:
        sentences = [
            proposal.effect(say, baseline.differences, evidence.run.games),
            page_one.tally_of(say, page_one.standings_of(evidence), evidence.judged.played),
            *proposal.setbacks(say, baseline.differences, baseline.robustness),
        ]
    effort = [change_words.effort(say, baseline.described)] if baseline else []
    text = " ".join([*effort, *sentences, *with_other_players(say, evidence)])
    is_doubtful = verdict.status == Status.MET and (
        evidence.judged.unplayed or evidence.judged.breakdowns
    )
    return Verdict(text, Status.UNCLEAR if is_doubtful else verdict.status)


def balance_report(
    language: Language, evidence: Evidence, games: int, commands: Sequence[str]
) -> Document:
    """`games`: all that were played for it. `commands` make it again."""
    say, match, baseline = Writer(language, evidence.can_judge), evidence.match, evidence.baseline
    findings, most = all_findings(language, evidence), page_one.shown_findings(evidence)
    summary: list[Block] = [
        say.alarmed(verdict_of(language, evidence), page_one.breakdown_alarms(evidence))
    ]
    if baseline:
        summary += proposal.reprint_summary(say, baseline.described)
    if evidence.can_judge:
        summary += [page_one.what_is_wrong(say, evidence), *page_one.what_to_do(say, evidence)]
    summary += [scorecard(say, evidence)] if evidence.targets else []
    sections = _proposal_sections(say, evidence)
    if len(findings) > most:
        sections.append(say.section("findings", Findings(findings[most:], first=most + 1)))
    trust = trust_box(say, evidence, evidence.flaws[:most])
    questions = questions_box(say, evidence)
    sections.append(say.section("trust", Beside(questions, trust) if questions else trust))
    more = say(
        "page_one.more_findings" if len(findings) > most else "page_one.more",
        section=len(sections),
        findings=len(sections) - 1,
    )
    summary.append(Paragraph(" ".join([*first_cautions(say, evidence), more])))
    sections += house_rules_sections(
        say, match.scenario, baseline.described.old if baseline else None
    )
    sections += _evidence_sections(say, evidence)
    known = provenance.facts(say, match, games)
    title = say("title.balance", name=match.scenario.name)
    if baseline:
        old = baseline.described.old
        known[say("made.baseline")] = f"{old.name} ({old.fingerprint})"
        form = "changed" if old.name == match.scenario.name else "proposal"
        title = say(f"title.{form}", name=match.scenario.name, baseline=old.name)
    sections.append(provenance.reproduction(say, known, commands, say.paragraph("text.more")))
    return Document(
        title,
        _subtitle(say, evidence),
        language,
        summary,
        sections,
        known | {say("made.command"): "\n".join(commands)},
        data=_workbook_tables(say, evidence),
        workbook_notes=[str(item) for item in trust.items],
    )


def _evidence_sections(say: Writer, evidence: Evidence) -> list[Section]:
    """A section names the report's own bots, unless it says that others played."""
    own = say.at([evidence.main.table])
    # One that has little to say, as on a board without influences, joins the sections that follow.
    four = sorted((each(own, evidence) for each in _FOUR_TABLES), key=lambda x: not x.is_page)
    return [
        players.length_section(own, evidence),
        *brief_sections(say.at(evidence.judged.played), evidence),
        *(each(own, evidence) for each in _QUESTIONS),
        *four,
        *(each(own, evidence) for each in _LAST),
    ]


def _subtitle(say: Writer, evidence: Evidence) -> str:
    parts = ["World Control", say.games(evidence.run.games)]
    parts.append(provenance.table_of_bots(say, evidence.match))
    if evidence.depth != Depth.USUAL:
        parts.append(say(f"title.{'partial' if evidence.run.is_partial else evidence.depth}"))
    return " · ".join(parts)


def _proposal_sections(say: Writer, evidence: Evidence) -> list[Section]:
    baseline = evidence.baseline
    if edition := evidence.edition:
        command = Command(command_for(say, evidence, edition))
        again: list[Block] = [say.paragraph("design.report.apply"), command]
        return [why_section(say.at(edition.played), edition, folded=again)]
    if baseline is None:
        return []
    not_run = say.paragraph("not_run.robustness", quick=flag("quick"))
    missing = [] if baseline.robustness is not None else [not_run]
    own = say.at([evidence.main.table])
    return [
        reprint_section(say.based_on("scenario"), baseline.described),
        proposal.comparison_section(own, baseline.differences, baseline.robustness, *missing),
    ]


def _workbook_tables(say: Writer, evidence: Evidence) -> list[TableBlock]:
    scenario = evidence.match.scenario
    frames = {name: evidence.tables[name] for name in _LONG_TABLES}
    frames["landings"] = frames["landings"].assign(name=board.field_names(say, scenario))
    own, counts = say.at([evidence.main.table]), [x.table for x in evidence.by_players.values()]
    tables = [own.table(name, frame) for name, frame in frames.items()]
    tables.append(own.table("scorecard", scorecard_table(evidence)))
    tables.append(say.at(counts).table("all_metrics", metrics_by("players", evidence.by_players)))
    if evidence.prices:
        judges = say.at([board.card_table(evidence)])
        tables.append(judges.table("prices", evidence.prices["prices"]))
    if evidence.sensitivity:
        tables.append(own.table("sensitivity", evidence.sensitivity["sensitivity"]))
    if baseline := evidence.baseline:
        tables += proposal.workbook_tables(
            own, baseline.described.changes_table(), baseline.differences
        )
    return [*tables, provenance.settings_table(say, scenario, bool(evidence.match.pace_doubt))]
