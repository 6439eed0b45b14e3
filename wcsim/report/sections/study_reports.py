"""The results of sweep, prices, tune and design as reports."""

from collections.abc import Sequence

from wcsim.analysis.metrics import FEWEST_GAMES
from wcsim.command_line import option_words
from wcsim.report.document import (
    Block,
    Bullets,
    Document,
    Findings,
    Lead,
    Scorecard,
    ScorecardRow,
    Section,
    Status,
    TableBlock,
    TrustBox,
    Verdict,
)
from wcsim.report.language import Language
from wcsim.report.sections import proposal, provenance
from wcsim.report.sections.board import edge_chart, price_details, price_method
from wcsim.report.sections.change_words import effort
from wcsim.report.sections.edition import change_sentences, what_to_print, why_section
from wcsim.report.sections.explanation import explanation_parts
from wcsim.report.sections.findings import price_finding
from wcsim.report.sections.house_rules import house_rules_sections
from wcsim.report.sections.page_one import at_table, tally_of
from wcsim.report.sections.reprint import reprint_section
from wcsim.report.sections.scorecard import status_of
from wcsim.report.sections.sweep_report import sweep_parts, typed_value
from wcsim.report.sections.trust import basic_cautions
from wcsim.report.sections.writer import Writer, interval_in
from wcsim.result import Result, alarms_and_notes
from wcsim.runner.match import Match
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.model.targets import Metric
from wcsim.studies.comparing.chosen_metrics import parse_metrics
from wcsim.studies.core.describing import describe
from wcsim.studies.core.judging import Standing, brief_targets, worst
from wcsim.studies.core.panel import Table, kinds_of, panel_of
from wcsim.studies.design.edition import EditionVerdict
from wcsim.studies.design.job import Design
from wcsim.studies.design.outcome import costs_in_words
from wcsim.studies.evidence.flaws import price_flaws
from wcsim.studies.worth.prices import PriceVerdict, shunned_bargains

Parts = tuple[list[Block], list[Section], list[TableBlock]]


def study_report(
    language: Language,
    study: str,
    result: Result,
    match: Match,
    options: Sequence[str],
    proposed: Scenario | Design | None = None,
) -> Document:
    """`options` are those of the study's command that its result does not show."""
    say = Writer(language, _games_per_run(study, result) >= FEWEST_GAMES)
    if proposed is None:
        parts = {"sweep": _sweep, "prices": _prices, "explain": _explain}[study]
        summary, sections, data = parts(say, result, match)
    elif isinstance(proposed, Design):
        summary, sections, data = _design(say, result, proposed)
        proposed = proposed.editions[0].scenario
    else:
        summary, sections, data = _tune(say, result, match, proposed)
    summary = [say.alarmed(x, result.notes) if isinstance(x, Verdict) else x for x in summary]
    cautions = [*basic_cautions(say, match), say(f"trust.{study}"), say("trust.not_modelled")]
    if mispriced := result.meta.get("left_out_of_line"):
        cautions.insert(0, say("trust.tune_mispriced", names=say.listed(mispriced)))
    if shunned := result.meta.get("seldom_bought"):
        cautions.insert(0, say("trust.tune_shunned", names=say.listed(shunned)))
    known = provenance.facts(say, match, result.meta["games"])
    words = (*_options(study, result), *options)
    command = match.command(study, *words, report="reports", lang=say.language.option)
    sections += house_rules_sections(say, proposed or match.scenario, proposed and match.scenario)
    sections.append(provenance.assumptions_section(say, match.scenario))
    sections.append(provenance.reproduction(say, known, [command]))
    played = (
        "World Control",
        say.games(result.meta["games"]),
        provenance.table_of_bots(say, match),
    )
    return Document(
        say(f"title.{study}", name=match.scenario.name),
        " · ".join(played),
        language,
        [*summary, TrustBox(cautions)],
        sections,
        known | {say("made.command"): command},
        data=[*data, provenance.settings_table(say, match.scenario)],
        workbook_notes=cautions,
    )


def _games_per_run(study: str, result: Result) -> int:
    if study == "explain":
        return int(result.meta["scale"])
    if study in ("prices", "design"):
        return int(result.meta["games"])
    return int(result["sweep" if study == "sweep" else "robustness"]["games"].min())


def _options(study: str, result: Result) -> list[str]:
    if study in ("tune", "design"):
        return option_words(out="tuned" if study == "tune" else "edition")
    words = option_words(games=_games_per_run(study, result))
    if study == "sweep":
        for key in result.meta["vary"]:
            values = dict.fromkeys(map(typed_value, result["sweep"][key]))
            words += option_words(vary=f"{key}={','.join(values)}")
        if result.meta["metrics"] != parse_metrics(None):
            words += option_words(metrics=",".join(result.meta["metrics"]))
    return words


def _sweep(say: Writer, result: Result, match: Match) -> Parts:
    return *sweep_parts(say, result, match), []


def _explain(say: Writer, result: Result, _: Match) -> Parts:
    return explanation_parts(say, result)


def _prices(say: Writer, result: Result, match: Match) -> Parts:
    table, flaws = result["prices"], price_flaws(result)
    counts = table["verdict"].value_counts()
    under, over, fair = (
        counts.get(each, 0)
        for each in (PriceVerdict.UNDERPRICED, PriceVerdict.OVERPRICED, PriceVerdict.FAIR)
    )
    text = say("verdict.prices", total=len(table), under=under, over=over, fair=fair)
    if rest := len(table) - under - over - fair:
        text += " " + say("verdict.prices_open", count=rest)
    text = " ".join([text, *map(say.language.worded, shunned_bargains(table))])
    status = Status.MET if set(counts.index) == {PriceVerdict.FAIR} else Status.UNCLEAR
    summary: list[Block] = [Verdict(text, Status.MISSED if flaws else status)]
    if flaws:
        summary.append(Findings([price_finding(say, result, flaw) for flaw in flaws]))
    summary += [edge_chart(say, result)] if table["buy_edge"].notna().any() else []
    section = say.section("prices", price_method(say), *price_details(say, result))
    return summary, [section], [say.table("prices", table)]


def _tune(say: Writer, result: Result, match: Match, tuned: Scenario) -> Parts:
    changes, differences, targets = result["changes"], result["differences"], result["targets"]
    panel, described, rows, standings = panel_of(match), describe(match.scenario, tuned), [], []
    for name, group in targets.groupby("metric", sort=False):
        metric = Metric(str(name))
        standing = worst(map(Standing, group["target"])) if say.can_judge else Standing.UNCLEAR
        standings.append(standing)
        # The table that decides it; among several, the furthest off.
        deciding = group[group["target"] == standing] if say.can_judge else group
        row = deciding.sort_values("missed_by", key=abs).iloc[-1]
        before, after = (say.measured(metric, interval_in(row, x)) for x in ("before", "after"))
        if len(panel) > 1:
            names_bots = len(kinds_of(match)) > 1 and metric != Metric.STYLE_DOMINANCE
            after = at_table(say, Table(row["players"], row["bot"]), after, names_bots)
        target = say.band(metric, match.scenario.all_targets[metric])
        rows.append(
            ScorecardRow(say.explained(metric), after, target, status_of([standing]), before)
        )
    tally = tally_of(say, standings, panel)
    summary: list[Block] = [Verdict(f"{effort(say, described)} {tally}", status_of(standings))]
    summary += [
        *proposal.reprint_summary(say, described),
        Scorecard(rows, say("column.before")),
    ]
    robustness = result["robustness"] if say.can_judge else None
    sections = [
        reprint_section(say, described),
        proposal.comparison_section(say, differences, robustness),
    ]
    if len(result["choices"]) > 1:
        sections.append(say.section("choices", say.table("choices", result["choices"])))
    return summary, sections, proposal.workbook_tables(say, changes, differences)


def _design(say: Writer, result: Result, design: Design) -> Parts:
    best, (_, notes) = design.editions[0], alarms_and_notes(result)
    notes = [say.language.worded(x) for x in notes if x not in best.scenario.notes]
    standings = [best.judged.standing(each) for each in brief_targets(best.scenario)]
    status = (
        Status.MET
        if best.verdict == EditionVerdict.MEETS
        else status_of([*standings, Standing.UNCLEAR])
    )
    tally = tally_of(say, standings, best.played, of_brief=True)
    summary: list[Block] = [
        Verdict(say("design.report.changed", tally=tally) if best.parts else tally, status)
    ]
    summary += (
        [Lead(say("design.report.proposal")), *what_to_print(say, best)] if best.parts else []
    )
    metrics = [*brief_targets(best.scenario)[:3], Metric.WARS_PER_GAME]
    columns = [x for x in dict.fromkeys(x.value for x in metrics) if x in result["brief"]]
    summary.append(say.table("brief", result["brief"], ["players", "bot", *columns, "target"]))
    sections = [why_section(say, best, Bullets(notes))] if best.parts else []
    if len(design.editions) > 1:
        shown = ["edition", "rules", "cards", "verdict"]
        second = design.editions[1]
        costs = [say.language.worded(each) for each in costs_in_words(second)]
        other = Bullets([*change_sentences(say, second.described), *costs])
        table = say.table("editions", result["editions"], shown)
        sections.append(say.section("editions", table, say.paragraph("design.report.other"), other))
    return summary, sections, [say.table("design_edges", result["prices"])]
