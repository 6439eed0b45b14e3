"""Plays the runs of a report."""

from dataclasses import astuple, dataclass

import pandas as pd

from wcsim.analysis.metrics import FEWEST_GAMES
from wcsim.analysis.outcomes import bots_table
from wcsim.analysis.summary import summarise
from wcsim.bots.catalogue import line_up
from wcsim.bots.spec import LEARNED
from wcsim.message import Message
from wcsim.runner.match import Match
from wcsim.runner.run import Run
from wcsim.runner.runner import Runner
from wcsim.studies.changes import changes_table
from wcsim.studies.comparing import comparison
from wcsim.studies.comparing.sensitivity import sensitivity
from wcsim.studies.differences import Versions, differences_table
from wcsim.studies.evidence.brief import play_brief
from wcsim.studies.evidence.effects import Seating
from wcsim.studies.evidence.flaws import find_flaws
from wcsim.studies.evidence.model import Baseline, Depth, Evidence
from wcsim.studies.evidence.remedies import Adviser
from wcsim.studies.evidence.snapshot import (
    Snapshot,
    play_snapshot,
    snapshot_of,
    trusted,
)
from wcsim.studies.measuring import (
    LEARNERS,
    PLAYER_COUNTS,
    TABLES,
    Variation,
    Varied,
    compared_metrics,
    counts_of,
    measure_each,
    parse_metrics,
    variations,
    with_players,
)
from wcsim.studies.players.tournament import play_styles
from wcsim.studies.worth.buy_edge import measure_edges
from wcsim.studies.worth.mechanics import mechanics
from wcsim.studies.worth.prices import prices_and_edges

DEFAULT_GAMES = 20_000
# The games are shared among all properties, prices and choices.
FEWEST_FOR_PRICES = 5_000


@dataclass(frozen=True)
class Plan:
    """The games of each single run in a part, as a multiple of the main run's. 0: not run."""

    styles: float
    player_counts: float
    remedies: float
    variations: float = 0
    mechanics: float = 0
    prices: float = 0
    other_cards: float = 0
    sensitivity: float = 0
    yardstick: float = 0


PLANS = {
    Depth.QUICK: Plan(0.2, 0.05, 0.01),
    Depth.USUAL: Plan(0.6, 0.2, 0.03, 0.08, 0.2, 8, 0.6),
    Depth.THOROUGH: Plan(2, 1, 0.15, 0.5, 1.5, 50, 4, 0.15, 0.01),
}
# About how many runs each part of a plan takes, for the progress bar.
_RUNS = Plan(1, 8, 200, 24, 17, 1, 2, 110, 1)
# A player count that the game is sold for gets so many times the games of another.
_SOLD = 3


def _tables(run: Run) -> dict[str, pd.DataFrame]:
    tables = {name: trusted(table, run.games) for name, table in summarise(run).tables.items()}
    # The scorecard judges the targets.
    del tables["metrics"]
    return tables


def from_saved(run: Run) -> Evidence:
    """Plays nothing, so no plug-in that the run carries is ever loaded."""
    main = snapshot_of(run)
    evidence = Evidence(Depth.SAVED, run, _tables(run), main, {run.match.players: main})
    evidence.flaws = find_flaws(main, evidence.by_players, None, None)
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

    def main_snapshot(run: Run) -> Snapshot:
        each = part("styles", plan.styles)
        return snapshot_of(run, play_styles(runner, run.match, each) if each else None)

    multiples = (a * b for a, b in zip(astuple(plan), astuple(_RUNS), strict=True))
    runner.expect(round(games * (1 + sum(multiples))))
    cards = match.for_cards()
    # Where the cards' bot is learned anyway, its win-chance model looks on.
    judges_cards = (
        games * plan.mechanics >= FEWEST_GAMES or games * plan.prices >= FEWEST_FOR_PRICES
    )
    learns = match.learns or (cards.learns and judges_cards)
    if learns:
        match = match.but(judge=LEARNED)
    runner.stage = Message("stage.main_run")
    run = runner.play(match, games)
    main, prices = main_snapshot(run), None
    if (each := part("prices", plan.prices)) >= FEWEST_FOR_PRICES:
        prices, edges = prices_and_edges(runner, cards, each)
        main = main.with_edges(edges)
    card_games = round(games * plan.other_cards) if prices else 0
    by_players = _player_counts(runner, main, part("player_counts", plan.player_counts), card_games)
    evidence = Evidence(depth, run, _tables(run), main, by_players, cards, prices=prices)
    if each := part("mechanics", plan.mechanics):
        evidence.mechanics = mechanics(runner, cards, each)["mechanics"]
    evidence.flaws = find_flaws(main, by_players, prices, evidence.mechanics)
    if each := part("remedies", plan.remedies):
        evidence.advice = Adviser(runner, main, each, learns, prices).advise(evidence.flaws)
    if each := part("rechecks", plan.variations):
        _vary(runner, evidence, each, learns)
        if learns and evidence.own_targets and not match.bots_named:
            evidence.by_table = play_brief(runner, evidence, each, _SOLD * card_games)
        _recheck_cards(runner, evidence, card_games)
        _recheck_mechanics(runner, evidence, round(games * plan.mechanics))
    if each := part("sensitivity", plan.sensitivity):
        every = parse_metrics(None)
        metrics = [metric for metric in every if metric in match.scenario.targets] or every
        evidence.sensitivity = sensitivity(runner, match, each, metrics)
    if each := part("lookahead", plan.yardstick):
        evidence.yardstick = _yardstick(runner, match, each)
    if baseline is not None:
        runner.stage = Message("stage.baseline")
        old = main_snapshot(runner.play(baseline, games))
        evidence.baseline = _against(runner, old, main, part("baseline", plan.variations))
    return evidence


def _player_counts(
    runner: Runner, main: Snapshot, games: int, card_games: int
) -> dict[int, Snapshot]:
    """Those that the game is sold for, measured as the main one is. Or else a look at all."""
    snapshots, is_stated = {}, bool(main.match.scenario.sold_for)
    for count in counts_of(main.match) if is_stated else PLAYER_COUNTS:
        match = with_players(main.match, count)
        if count == main.match.players:
            snapshots[count] = main
        elif games and not is_stated:
            snapshots[count] = play_snapshot(runner, match, games, styles=True)
        elif games:
            match = match.but(judge=main.match.judge and LEARNED)
            snapshots[count] = play_snapshot(runner, match, _SOLD * games, styles=True)
            if card_games:
                edges = measure_edges(runner, match.for_cards(), _SOLD * card_games)
                snapshots[count] = snapshots[count].with_edges(edges)
    return snapshots


def _against(runner: Runner, old: Snapshot, new: Snapshot, varied_games: int) -> Baseline:
    a, b, robustness = old.match, new.match, None
    if varied_games:
        robustness = comparison.robustness_table(runner, a, b, variations([a, b]), varied_games)
    before, after = old.measures, new.measures
    # Each has its own learned bot, and those differ by luck too.
    if a.learns:
        before, after = measure_each(
            runner, [a, b], new.games, compared_metrics(b.scenario), baseline=a
        )
    differences = differences_table(before, after, Versions(a.scenario, b.scenario, new.games))
    return Baseline(old, changes_table(a.scenario, b.scenario), differences, robustness)


def _vary(runner: Runner, evidence: Evidence, games: int, learns: bool) -> None:
    """At the report's player count, and at any other that has a flaw."""
    for players in sorted({evidence.match.players, *(flaw.players for flaw in evidence.flaws)}):
        match = evidence.by_players[players].match
        styles = any(flaw.needs_styles and flaw.players == players for flaw in evidence.flaws)
        tried, in_brief = (
            variations([match], (Varied.BOTS, Varied.READING)),
            players in evidence.brief,
        )
        if learns and in_brief and match.lineup != LEARNED.name:
            tried.insert(0, LEARNERS)
        each = games if in_brief else max(games // 2, FEWEST_GAMES)
        evidence.varied[players] = {
            x: play_snapshot(runner, x.of(match), each, styles=styles and x.kind == Varied.READING)
            for x in tried
        }


def _other_tables(evidence: Evidence) -> list[Variation]:
    """The fast ones among the three, but for the one that judged the cards."""
    judged_by = (evidence.card_match or evidence.match).lineup
    return [Variation(Varied.BOTS, name) for name in TABLES[:-1] if name != judged_by]


def _recheck_cards(runner: Runner, evidence: Evidence, games: int) -> None:
    if not any(flaw.cards for flaw in evidence.flaws):
        return
    for table in _other_tables(evidence):
        known = evidence.by_table.get(Seating(evidence.match.players, table.value))
        match = table.of(evidence.match).but(judge=None)
        evidence.other_edges[table] = (known and known.edges) or measure_edges(runner, match, games)


def _recheck_mechanics(runner: Runner, evidence: Evidence, games: int) -> None:
    names = [name for flaw in evidence.flaws if flaw.is_about_mechanics for name in flaw.subjects]
    for table in _other_tables(evidence) if names else ():
        match = table.of(evidence.match).but(judge=None)
        evidence.other_mechanics[table] = mechanics(runner, match, games, names)["mechanics"]


def _yardstick(runner: Runner, match: Match, games: int) -> pd.DataFrame:
    """One searching bot against the line-up: how much better the game can be played."""
    searcher = line_up("lookahead", match.players)[0]
    return bots_table(runner.play(match.but(bots=(searcher, *match.bots[1:])), games))
