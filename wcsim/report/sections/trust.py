"""How far to trust a report: a few words for page one, a box, and the section behind it."""

from collections.abc import Iterator, Sequence

from wcsim.analysis.house_rules import house_rule_notes
from wcsim.analysis.metrics import has_early_round
from wcsim.engine import RULES_VERSION
from wcsim.report.document import Block, Bullets, Folded, Section, TrustBox
from wcsim.report.sections.dice import dice_check
from wcsim.report.sections.provenance import assumptions_table, beyond_the_rulebook, not_run
from wcsim.report.sections.writer import Writer
from wcsim.runner.match import Match
from wcsim.scenario.files.load import load_scenario
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.model.targets import Metric
from wcsim.scenario.model.words import Source
from wcsim.scenario.overrides.apply import apply_overrides
from wcsim.studies.comparing.variations import Variation, Varied
from wcsim.studies.core.playing import COSTLY
from wcsim.studies.evidence.digests import metrics_by
from wcsim.studies.evidence.flaws import Flaw
from wcsim.studies.evidence.model import Depth, Evidence
from wcsim.studies.playtests.sentences import verdicts
from wcsim.studies.playtests.study import PACE, Findings
from wcsim.studies.playtests.versions import everywhere

# Below this, most differences that matter are still hidden by noise.
FEW_GAMES = 2_000
_STRONGEST, _MOST_OPEN = 3, 2


def variation_name(say: Writer, variation: Variation) -> str:
    if variation.kind == Varied.READING:
        return say("list.quoted", text=say.word("reading", variation.value))
    return say(
        f"variation.{variation.kind}",
        value=say.word("style", variation.value),
        players=variation.players,
    )


def basic_cautions(say: Writer, match: Match) -> list[str]:
    """What every report must say: whose board it is, and how much is assumed."""
    scenario = match.played
    stand_ins = sum(field.is_stand_in for field in scenario.board)
    total = len(scenario.properties)
    board = "own_board" if not stand_ins else "stand_in" if stand_ins == total else "part_stand_in"
    assumed = (beyond_the_rulebook(say, scenario)["source"] != Source.DESIGNER.word).sum()
    seconds = scenario.analysis.seconds_per_turn
    cautions = [
        say(f"trust.{board}", count=stand_ins, total=total),
        say("trust.assumed_but_pace", count=assumed)
        if match.pace_doubt
        else say("trust.assumed", count=assumed, seconds=seconds),
    ]
    if titles := [say.news_title(each) for each in news_left_out(match.played)]:
        cautions.append(say("trust.news_left_out", titles=say.listed(titles, len(titles))))
    return cautions


def news_left_out(scenario: Scenario) -> list[str]:
    """Cards with no copies; and, where the standard pile is used, those that it has lost."""
    titles = {card.title for card in scenario.news}
    left = [card.title for card in scenario.news if not card.count]
    if any(card.source != Source.DESIGNER for card in scenario.news):
        left += [card.title for card in load_scenario().news if card.title not in titles]
    return left


def first_cautions(say: Writer, evidence: Evidence) -> Iterator[str]:
    """What even a reader of page one alone must know."""
    run = evidence.run
    if run.is_partial:
        yield say("trust.partial", games=say.games(run.games))
    if run.match.scenario.is_stand_in:
        yield basic_cautions(say, run.match)[0]
    if run.games < FEW_GAMES:
        yield say("trust.few_games")
    if not run.match.pace_doubt:
        yield say("page_one.pace", seconds=run.match.played.analysis.seconds_per_turn)


def trust_box(say: Writer, evidence: Evidence, shown: Sequence[Flaw]) -> TrustBox:
    run, items = evidence.run, basic_cautions(say, evidence.match)
    if evidence.playtests:
        items.insert(1, " ".join(_real_games(say, evidence.playtests, evidence.match)))
    if run.is_partial:
        items.insert(0, say("trust.partial", games=say.games(run.games)))
    old = evidence.baseline.described.old if evidence.baseline else None
    if old and old.is_stand_in and not run.match.scenario.is_stand_in:
        items.append(say("trust.stand_in_baseline"))
    if run.rules_version != RULES_VERSION:
        items.append(say("trust.old_rules"))
    outcomes = evidence.tables["outcomes"]
    unfinished = say.language.number(outcomes["games"][outcomes["ending"] == "unfinished"].sum())
    cap, games = run.match.played.rules.round_cap, say.games(run.games)
    played = say("trust.unfinished", count=unfinished, games=games, cap=cap)
    items.append(f"{played} {say('trust.few_games')}" if run.games < FEW_GAMES else played)
    items += map(say.language.worded, house_rule_notes(run))
    if not has_early_round(run):
        items.append(say("trust.no_early_round", round=run.match.played.analysis.early_round))
    if not evidence.main.match.has_equal_bots:
        items.append(say("trust.mixed_bots"))
    items += [" ".join(_dependence(say, evidence, shown)), say("trust.not_modelled")]
    return TrustBox(items)


def _real_games(say: Writer, found: Findings, match: Match) -> Iterator[str]:
    """How many the figures rest on, how well they fit, and the pace that they give."""
    count, pace = len(found.played), found.pace
    here = _rules_of(match.scenario)
    others = sum(_rules_of(each.version) != here for each in found.played)
    yield say.language.counted("trust.real_games", count)
    if others:
        yield say("trust.real_others" if others < count else "trust.real_all_others", count=others)
    yield say.language.worded(verdicts(found, _MOST_OPEN))
    if pace is not None:
        yield say(
            "trust.real_pace", value=pace.setting, low=pace.seconds.low, high=pace.seconds.high
        )
        if not pace.with_rounds:
            yield say("trust.real_minutes_alone")
        if match.played.house.time_limit_minutes:
            yield say("trust.real_timed")


def _rules_of(scenario: Scenario) -> str:
    """A fingerprint that leaves the pace out, even under a time limit."""
    return apply_overrides(scenario, everywhere(scenario, PACE, 1)).play_fingerprint


def _dependence(say: Writer, evidence: Evidence, shown: Sequence[Flaw]) -> Iterator[str]:
    if not evidence.varied:
        yield say("trust.not_varied")
        return
    yield say("trust.varied")
    groups: dict[str, list[int]] = {}
    for number, flaw in enumerate(shown, start=1):
        checks = evidence.rechecks(flaw)
        if gone := [variation_name(say, each) for each, holds in checks.items() if holds is False]:
            yield say("trust.goes", number=number, variations=say.listed(gone, 2, "or"))
        else:
            group = "unchecked" if not checks else "holds" if all(checks.values()) else "unsure"
            groups.setdefault(group, []).append(number)
    for group, numbers in groups.items():
        yield say.language.counted(f"trust.{group}", len(numbers), numbers=say.listed(numbers, 5))
    if fragile := [variation_name(say, each) for each in evidence.fragile_targets()]:
        yield say("trust.fragile", variations=say.listed(fragile, 2, "or"))
    else:
        yield say("trust.sturdy")


def robustness_section(say: Writer, evidence: Evidence) -> Section:
    blocks: list[Block] = [say.paragraph("text.robustness")]
    folded: list[Block] = []
    if varied := evidence.varied.get(evidence.main.table):
        if changes := list(_changes(say, evidence)):
            blocks.append(Bullets(changes))
        else:
            blocks.append(say.paragraph("text.nothing_goes"))
        rows = {say("variation.none"): evidence.main}
        rows |= {variation_name(say, each): played for each, played in varied.items()}
        scenario = evidence.match.scenario
        chosen = [m for m in evidence.targets if m not in COSTLY]
        firsts = {each.story: each for each in reversed(chosen)}.values()
        metrics = [m.value for m in chosen if m in firsts or scenario.is_own_target(m)]
        shown = ["variation", *(metrics or [Metric.MEDIAN_ROUNDS.value])]
        games = say.games(min(each.games for each in varied.values()))
        others = say.based_on("variations", bots=say.basis)
        folded.append(others.table("variations", metrics_by("variation", rows), shown, games=games))
    else:
        blocks.append(not_run(say, evidence, "variations"))
    if evidence.sensitivity is None:
        folded.append(not_run(say, evidence, "sensitivity", Depth.THOROUGH))
    else:
        strongest = evidence.sensitivity["strongest"].groupby("metric", sort=False).head(_STRONGEST)
        shown = ["metric", "setting", "from", "to", "effect", "source"]
        blocks.append(say.table("strongest", strongest, shown))
    assumed = assumptions_table(say, evidence.match.scenario, bool(evidence.match.pace_doubt))
    blocks += [*dice_check(say, evidence), say.paragraph("text.assumed")]
    return say.section("robustness", *blocks, Folded([*folded, assumed]))


def _changes(say: Writer, evidence: Evidence) -> Iterator[str]:
    for number, flaw in enumerate(evidence.flaws, start=1):
        checks = evidence.rechecks(flaw)
        if gone := [variation_name(say, each) for each, holds in checks.items() if holds is False]:
            yield say("trust.goes", number=number, variations=say.listed(gone, len(gone), "or"))
    for variation, metrics in evidence.fragile_targets().items():
        yield say(
            "trust.missed_with",
            variation=variation_name(say, variation),
            measures=say.quoted_metrics(metrics),
        )
