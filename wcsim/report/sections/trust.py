"""How far to trust a report: the box on page one, and the section behind it."""

from collections.abc import Iterator, Sequence

from wcsim.engine import RULES_VERSION
from wcsim.report.document import Block, Bullets, Section, TrustBox
from wcsim.report.sections.provenance import beyond_the_rulebook, not_run
from wcsim.report.sections.voice import Voice
from wcsim.runner.match import Match
from wcsim.scenario.targets import Metric
from wcsim.scenario.words import Source
from wcsim.studies.dossier.digests import metrics_by
from wcsim.studies.dossier.faults import Fault
from wcsim.studies.dossier.model import Depth, Dossier
from wcsim.studies.measuring import Variation

# Below this, most differences that matter are still hidden by noise.
FEW_GAMES = 2_000
_STRONGEST = 3


def variation_name(say: Voice, variation: Variation) -> str:
    if variation.kind == "reading":
        return say("list.quoted", text=say.word("reading", variation.value))
    return say(f"variation.{variation.kind}", value=say.word("style", variation.value))


def basic_cautions(say: Voice, match: Match) -> list[str]:
    """What every report must say: whose board it is, and how much is assumed."""
    scenario = match.scenario
    stand_ins = sum(field.is_stand_in for field in scenario.board)
    total = len(scenario.properties)
    board = "own_board" if not stand_ins else "stand_in" if stand_ins == total else "part_stand_in"
    assumed = (beyond_the_rulebook(say, scenario)["source"] != Source.DESIGNER.word).sum()
    seconds = scenario.analysis.seconds_per_turn
    return [
        say(f"trust.{board}", count=stand_ins, total=total),
        say("trust.assumed", count=assumed, seconds=seconds),
    ]


def trust_box(say: Voice, dossier: Dossier, shown: Sequence[Fault]) -> TrustBox:
    run, items = dossier.run, basic_cautions(say, dossier.match)
    if run.is_partial:
        items.insert(0, say("trust.partial", games=say.games(run.games)))
    old = dossier.baseline.snapshot.match.scenario if dossier.baseline else None
    if old and old.is_stand_in and not run.match.scenario.is_stand_in:
        items.append(say("trust.stand_in_baseline"))
    if run.rules_version != RULES_VERSION:
        items.append(say("trust.old_rules"))
    outcomes = dossier.tables["outcomes"]
    unfinished = say.language.number(outcomes["games"][outcomes["ending"] == "unfinished"].sum())
    cap, games = run.match.scenario.rules.round_cap, say.games(run.games)
    played = say("trust.unfinished", count=unfinished, games=games, cap=cap)
    items.append(f"{played} {say('trust.few_games')}" if run.games < FEW_GAMES else played)
    if not dossier.main.match.has_equal_bots:
        items.append(say("trust.mixed_bots"))
    items += [" ".join(_dependence(say, dossier, shown)), say("trust.not_modelled")]
    return TrustBox(items)


def _dependence(say: Voice, dossier: Dossier, shown: Sequence[Fault]) -> Iterator[str]:
    if not dossier.varied:
        yield say("trust.not_varied")
        return
    yield say("trust.varied")
    groups: dict[str, list[int]] = {}
    for number, fault in enumerate(shown, start=1):
        checks = dossier.rechecks(fault)
        if gone := [variation_name(say, each) for each, holds in checks.items() if holds is False]:
            yield say("trust.goes", number=number, variations=say.listed(gone, 2, "or"))
        else:
            group = "unchecked" if not checks else "holds" if all(checks.values()) else "unsure"
            groups.setdefault(group, []).append(number)
    for group, numbers in groups.items():
        yield say.language.counted(f"trust.{group}", len(numbers), numbers=say.listed(numbers, 5))
    if fragile := [variation_name(say, each) for each in dossier.fragile_targets()]:
        yield say("trust.fragile", variations=say.listed(fragile, 2, "or"))
    else:
        yield say("trust.sturdy")


def robustness_section(say: Voice, dossier: Dossier) -> Section:
    blocks: list[Block] = [say.paragraph("text.robustness")]
    if varied := dossier.varied.get(dossier.match.players):
        if changes := list(_changes(say, dossier)):
            blocks.append(Bullets(changes))
        rows = {say("variation.none"): dossier.main}
        rows |= {variation_name(say, each): snapshot for each, snapshot in varied.items()}
        metrics = [m.value for m in dossier.main.targets if m != Metric.STYLE_DOMINANCE]
        shown = ["variation", "games", *(metrics or [Metric.MEDIAN_ROUNDS.value])]
        blocks.append(say.table("variations", metrics_by("variation", rows), shown))
    else:
        blocks.append(not_run(say, dossier, "variations"))
    if dossier.sensitivity is None:
        blocks.append(not_run(say, dossier, "sensitivity", Depth.THOROUGH))
    else:
        strongest = dossier.sensitivity["strongest"].groupby("metric", sort=False).head(_STRONGEST)
        shown = ["metric", "setting", "from", "to", "effect", "source"]
        blocks.append(say.table("strongest", strongest, shown))
    return say.section("robustness", *blocks)


def _changes(say: Voice, dossier: Dossier) -> Iterator[str]:
    for number, fault in enumerate(dossier.faults, start=1):
        checks = dossier.rechecks(fault)
        if gone := [variation_name(say, each) for each, holds in checks.items() if holds is False]:
            yield say("trust.goes", number=number, variations=say.listed(gone, len(gone), "or"))
    for variation, metrics in dossier.fragile_targets().items():
        names = [say("list.quoted", text=say.metric(metric)) for metric in metrics]
        yield say(
            "trust.missed_with",
            variation=variation_name(say, variation),
            measures=say.listed(names, len(names)),
        )
