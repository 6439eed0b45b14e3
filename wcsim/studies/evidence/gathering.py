"""Plays the runs of a report."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass

import pandas as pd

from wcsim.analysis.metrics import FEWEST_GAMES
from wcsim.analysis.outcomes import bots_table
from wcsim.analysis.summary import summarise
from wcsim.bots.catalogue import line_up
from wcsim.message import Message
from wcsim.runner.match import Match
from wcsim.runner.run import Run
from wcsim.runner.runner import Runner
from wcsim.scenario.model.targets import CARD_METRICS, Metric
from wcsim.studies.comparing.chosen_metrics import parse_metrics
from wcsim.studies.comparing.comparison import pairs_of, play_variations, robustness_table
from wcsim.studies.comparing.differences import differences_table
from wcsim.studies.comparing.sensitivity import sensitivity
from wcsim.studies.comparing.variations import Variation, Varied, variations
from wcsim.studies.core.describing import describe
from wcsim.studies.core.effects import Tried
from wcsim.studies.core.judging import Assessment, assess
from wcsim.studies.core.panel import (
    PLAYER_COUNTS,
    kinds_of,
    panel_of,
    quick_tables,
    seated,
    table_of,
    with_players,
)
from wcsim.studies.core.playing import (
    BY_EXPERTS,
    ByTable,
    Played,
    asked_for,
    play,
    play_each,
    with_costly,
)
from wcsim.studies.evidence.details import trusted
from wcsim.studies.evidence.flaws import Flaw, FlawTopic, find_flaws
from wcsim.studies.evidence.model import Baseline, Depth, Evidence
from wcsim.studies.evidence.proposing import FEWEST_FOR_PROPOSAL, propose
from wcsim.studies.explaining.reasons import Card, Miss, reason_for
from wcsim.studies.players.tournament import play_styles
from wcsim.studies.worth.buy_edge import Edges, measure_edges
from wcsim.studies.worth.mechanics import mechanics
from wcsim.studies.worth.prices import prices_and_edges

DEFAULT_GAMES = 20_000
# The games are shared among all properties, prices and choices.
FEWEST_FOR_PRICES = 5_000


@dataclass(frozen=True)
class Plan:
    """The games of each single run in a part, as a multiple of the main run's. 0: not run."""

    styles: float
    tables: float  # the brief's other ones
    player_counts: float
    proposal: float
    variations: float = 0
    mechanics: float = 0
    prices: float = 0
    other_cards: float = 0
    sensitivity: float = 0
    yardstick: float = 0
    reasons: float = 0  # as `explain` takes its games


PLANS = {
    Depth.QUICK: Plan(0.2, 0.15, 0.05, 0.025),
    # The brief's tables have the games of `compare` and the workbench, which then share them.
    Depth.USUAL: Plan(0.5, 0.5, 0.2, 0.125, 0.08, 0.2, 6, 0.6, reasons=0.5),
    Depth.THOROUGH: Plan(2, 2, 1, 0.3, 0.5, 1.5, 50, 4, 0.15, 0.01, 1),
}
# About how many runs each part of a plan takes, for the progress bar.
_RUNS = Plan(1, 4, 8, 100, 24, 17, 1, 2, 110, 1, 5)
# A target of the designer's for the cards gets so many times the games at each table.
_ASKED = 3


def _tables(run: Run) -> dict[str, pd.DataFrame]:
    tables = {name: trusted(table, run.games) for name, table in summarise(run).tables.items()}
    # The scorecard judges the targets.
    del tables["metrics"]
    return tables


def from_saved(run: Run) -> Evidence:
    """Plays nothing, so no plug-in that the run carries is ever loaded."""
    main = Played.of(run)
    evidence = Evidence(
        Depth.SAVED, run, _tables(run), main, assess(run.match, [main]), _beyond(run.match)
    )
    evidence.flaws = find_flaws(main, evidence.judged, evidence.beyond, None, None)
    return evidence


def gather(
    runner: Runner,
    match: Match,
    games: int,
    depth: Depth,
    baseline: Match | None = None,
    plan: Plan | None = None,
) -> Evidence:
    """By the depth's own plan, unless another is given."""
    plan = plan or PLANS[depth]

    def part(stage: str, multiple: float) -> int:
        """The games of each run in a part; 0 where they would be too few to tell anything."""
        runner.stage, each = Message(f"stage.{stage}"), round(games * multiple)
        return each if each >= FEWEST_GAMES else 0

    multiples = (a * b for a, b in zip(astuple(plan), astuple(_RUNS), strict=True))
    runner.expect(round(games * (1 + sum(multiples))))
    match, cards, also = match.but(judge=None), match.for_cards(), {*asked_for(match.scenario)}
    judges_cards = (
        games * plan.mechanics >= FEWEST_GAMES or games * plan.prices >= FEWEST_FOR_PRICES
    )
    # Where experts learn the game anyway, they play at their tables and look on at the others.
    learns = match.learns or (cards.learns and judges_cards)
    also = also & set(BY_EXPERTS) | ({Metric.DECIDED_SHARE} if learns else set())
    runner.stage = Message("stage.main_run")
    run, own = runner.play(match, games), table_of(match)
    others = [x for x in (panel_of(match) if learns else quick_tables(match)) if x != own]
    table_games, prices = part("tables", plan.tables), None
    (played,) = play(runner, [match], others if table_games else [], table_games, also)
    played[own] = with_costly(runner, Played.of(run), also)
    if each := part("styles", plan.styles):
        styles = {
            n: play_styles(runner, with_players(match, n), each)
            for n in {x.players for x in played}
        }
        played = {at: x.with_styles(styles[at.players]) for at, x in played.items()}
    if (each := part("prices", plan.prices)) >= FEWEST_FOR_PRICES:
        prices = prices_and_edges(runner, cards, each)
        played = _with_edges(runner, played, prices[1], round(games * plan.other_cards))
    main, judged = played[own], assess(match, played.values())
    beyond = _beyond(match, _other_counts(runner, match, part("player_counts", plan.player_counts)))
    evidence = Evidence(
        depth, run, _tables(run), main, judged, beyond, cards, prices=prices and prices[0]
    )
    if each := part("mechanics", plan.mechanics):
        evidence.mechanics = mechanics(runner, cards, each)["mechanics"]
    evidence.flaws = find_flaws(main, judged, beyond, evidence.prices, evidence.mechanics)
    if each := part("reasons", plan.reasons):
        found = {x: _reason(runner, match, x, each, depth) for x in evidence.flaws}
        evidence.reasons = {flaw: reason for flaw, reason in found.items() if reason}
    # With a baseline, the scenario is itself the proposal.
    if baseline is None and (each := part("searching", plan.proposal)) >= FEWEST_FOR_PROPOSAL:
        evidence.proposal = propose(runner, evidence, each)
    if each := part("rechecks", plan.variations):
        _vary(runner, evidence, each)
        _recheck_mechanics(runner, evidence, round(games * plan.mechanics))
    if each := part("sensitivity", plan.sensitivity):
        every = parse_metrics(None)
        metrics = [metric for metric in every if metric in match.scenario.targets] or every
        evidence.sensitivity = sensitivity(runner, match, each, metrics)
    if each := part("lookahead", plan.yardstick):
        evidence.yardstick = _yardstick(runner, match, each)
    if baseline is not None:
        runner.stage = Message("stage.baseline")
        evidence.baseline = _against(runner, evidence, baseline, part("baseline", plan.variations))
    return evidence


def _reason(runner: Runner, match: Match, flaw: Flaw, games: int, depth: Depth) -> Message | None:
    subject: Card | Miss
    if flaw.cards:
        subject = Card(flaw.cards[0], flaw.signs[0] > 0, flaw.table)
    elif flaw.topic == FlawTopic.SHUNNED:
        subject = Card(flaw.subjects[0], is_strong=False)
    elif flaw.topic == FlawTopic.TARGET:
        subject = Miss(flaw.metric, flaw.table, flaw.too_high)
    else:
        return None
    return reason_for(runner, match, subject, games, may_practise=depth == Depth.THOROUGH)


def _beyond(match: Match, played: Sequence[Played] = ()) -> Assessment:
    """A miss must hold for all these counts at once, since nobody asked for any of them."""
    by_table = {each.table: each for each in played}
    return Assessment(match.scenario, by_table, list(by_table), max(len(played), 1))


def _other_counts(runner: Runner, match: Match, games: int) -> list[Played]:
    """A look at all, unless the scenario says which the game is sold for."""
    counts = [] if match.scenario.sold_for or not games else PLAYER_COUNTS
    others = [with_players(match, count) for count in counts if count != match.players]
    return play_each(runner, others, games, [Metric.STYLE_DOMINANCE])


def _with_edges(runner: Runner, played: ByTable, known: Edges, games: int) -> ByTable:
    """Each table judges the cards itself, since bots do not value the same ones."""
    found, is_asked = {}, any(map(known.match.scenario.is_own_target, CARD_METRICS))
    for table, each in played.items():
        if table == table_of(known.match):
            found[table] = each.with_edges(known)
        elif games:
            more = _ASKED if is_asked else 1
            found[table] = each.with_edges(measure_edges(runner, each.match, more * games))
    return played | found


def _against(runner: Runner, evidence: Evidence, a: Match, varied_games: int) -> Baseline:
    """The baseline gets the same games as the proposal, table by table."""
    b, after, before = evidence.match, evidence.judged.played, ByTable()
    for table, new in after.items():
        if table == evidence.main.table or varied_games:
            also = [metric for metric in BY_EXPERTS if new.has(metric)]
            before |= play(runner, [a], [table], new.games, also)[0]
    old, new, robustness = before[evidence.main.table], evidence.main, None
    if new.styles:
        old = old.with_styles(play_styles(runner, old.match, new.styles.games))
    if varied_games:
        known = pairs_of(Tried(before, after), b)
        pairs = play_variations(runner, a, b, variations([a, b]), varied_games, known)
        robustness = robustness_table(pairs, evidence.judged.panel)
    differences = differences_table(old, new, evidence.judged)
    return Baseline(
        old, before | {old.table: old}, describe(a.scenario, b.scenario), differences, robustness
    )


def _vary(runner: Runner, evidence: Evidence, games: int) -> None:
    """At the report's table, and at any other with a flaw. Experts would have to learn each."""
    own, kinds = evidence.main.table, kinds_of(evidence.match)
    for table in dict.fromkeys([own, *(flaw.table for flaw in evidence.flaws if not flaw.cards)]):
        match = seated(evidence.match, table)
        if match.learns and table != own:
            continue
        tried = [
            x for x in variations([match], (Varied.BOTS, Varied.READING)) if x.value not in kinds
        ]
        each = games if table in evidence.judged.played else max(games // 2, FEWEST_GAMES)
        played = play_each(runner, [x.of(match) for x in tried], each)
        if any(flaw.needs_styles and flaw.table == table for flaw in evidence.flaws):
            played = [
                with_costly(runner, x, [Metric.STYLE_DOMINANCE]) if at.kind == Varied.READING else x
                for at, x in zip(tried, played, strict=True)
            ]
        evidence.varied[table] = dict(zip(tried, played, strict=True))


def _recheck_mechanics(runner: Runner, evidence: Evidence, games: int) -> None:
    names = [name for flaw in evidence.flaws if flaw.is_about_mechanics for name in flaw.subjects]
    judged_by = (evidence.card_match or evidence.match).lineup
    for bots, played in evidence.tables_of_bots.items() if names else ():
        if bots != judged_by:
            table = mechanics(runner, played.match, games, names)["mechanics"]
            evidence.other_mechanics[Variation(Varied.BOTS, bots)] = table


def _yardstick(runner: Runner, match: Match, games: int) -> pd.DataFrame:
    """One searching bot against the line-up: how much better the game can be played."""
    searcher = line_up("lookahead", match.players)[0]
    return bots_table(runner.play(match.but(bots=(searcher, *match.bots[1:])), games))
