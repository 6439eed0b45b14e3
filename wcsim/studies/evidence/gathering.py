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
from wcsim.scenario.model.targets import Metric
from wcsim.studies import comparison
from wcsim.studies.changes import changes_table
from wcsim.studies.differences import Versions, differences_table
from wcsim.studies.evidence.flaws import FlawTopic, find_flaws
from wcsim.studies.evidence.model import Baseline, Depth, Evidence
from wcsim.studies.evidence.remedies import find_remedies
from wcsim.studies.evidence.snapshot import (
    Snapshot,
    play_snapshot,
    snapshot_of,
    trusted,
)
from wcsim.studies.measuring import (
    PLAYER_COUNTS,
    Variation,
    Varied,
    measure_each,
    parse_metrics,
    variations,
)
from wcsim.studies.mechanics import mechanics
from wcsim.studies.prices import prices
from wcsim.studies.sensitivity import sensitivity
from wcsim.studies.tournament import play_styles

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
    sensitivity: float = 0
    yardstick: float = 0


PLANS = {
    Depth.QUICK: Plan(0.2, 0.05, 0.02),
    Depth.USUAL: Plan(1, 0.3, 0.075, 0.1, 0.3, 11),
    Depth.THOROUGH: Plan(2, 1, 0.25, 0.5, 1.5, 50, 0.15, 0.01),
}
# About how many runs each part of a plan takes, for the progress bar.
_RUNS = Plan(1, 8, 36, 20, 17, 1, 110, 1)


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
    runner: Runner, match: Match, games: int, depth: Depth, baseline: Match | None = None
) -> Evidence:
    plan = PLANS[depth]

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
    if cards.learns and round(games * plan.mechanics) >= FEWEST_GAMES:
        match = match.but(judge=LEARNED)
    runner.stage = Message("stage.main_run")
    run = runner.play(match, games)
    main = main_snapshot(run)
    by_players = _player_counts(runner, main, part("player_counts", plan.player_counts))
    evidence = Evidence(depth, run, _tables(run), main, by_players)
    evidence.card_match = cards
    if each := part("mechanics", plan.mechanics):
        evidence.mechanics = mechanics(runner, cards, each)["mechanics"]
    if (each := part("prices", plan.prices)) >= FEWEST_FOR_PRICES:
        evidence.prices = prices(runner, cards, each)
    evidence.flaws = find_flaws(main, by_players, evidence.prices, evidence.mechanics)
    if each := part("remedies", plan.remedies):
        _try_remedies(runner, evidence, each)
    if each := part("rechecks", plan.variations):
        _vary(runner, evidence, each)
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


def _player_counts(runner: Runner, main: Snapshot, games: int) -> dict[int, Snapshot]:
    snapshots = {}
    for count in PLAYER_COUNTS:
        if count == main.match.players:
            snapshots[count] = main
        elif games:
            match = Variation(Varied.PLAYERS, str(count)).of(main.match)
            snapshots[count] = play_snapshot(runner, match, games, styles=True)
    return snapshots


def _against(runner: Runner, old: Snapshot, new: Snapshot, varied_games: int) -> Baseline:
    a, b, robustness = old.match, new.match, None
    if varied_games:
        robustness = comparison.robustness_table(runner, a, b, variations([a, b]), varied_games)
    before, after = old.measures, new.measures
    # Each has its own learned bot, and those differ by luck too.
    if a.learns:
        before, after = measure_each(runner, [a, b], new.games, styles=True, baseline=a)
    differences = differences_table(before, after, Versions(a.scenario, b.scenario, new.games))
    return Baseline(old, changes_table(a.scenario, b.scenario), differences, robustness)


def _try_remedies(runner: Runner, evidence: Evidence, games: int) -> None:
    missed = [flaw for flaw in evidence.flaws if flaw.topic == FlawTopic.TARGET]
    # Each remedy would need a win-chance model of its own.
    missed = [flaw for flaw in missed if flaw.metric != Metric.DECIDED_SHARE]
    for players, snapshot in evidence.by_players.items():
        flaws = [flaw for flaw in missed if flaw.players == players]
        evidence.remedies |= find_remedies(runner, snapshot.match, flaws, games)


def _vary(runner: Runner, evidence: Evidence, games: int) -> None:
    """At the report's player count, and at any other that has a flaw."""
    for players in sorted({evidence.match.players, *(flaw.players for flaw in evidence.flaws)}):
        match = evidence.by_players[players].match
        styles = any(flaw.needs_styles and flaw.players == players for flaw in evidence.flaws)
        evidence.varied[players] = {
            each: play_snapshot(
                runner, each.of(match), games, styles=styles and each.kind == Varied.READING
            )
            for each in variations([match], (Varied.BOTS, Varied.READING))
        }


def _yardstick(runner: Runner, match: Match, games: int) -> pd.DataFrame:
    """One searching bot against the line-up: how much better the game can be played."""
    searcher = line_up("lookahead", match.players)[0]
    return bots_table(runner.play(match.but(bots=(searcher, *match.bots[1:])), games))
