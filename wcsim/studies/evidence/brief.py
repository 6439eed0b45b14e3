"""The designer's own targets, with each kind of player and each player count of the brief."""

from dataclasses import replace

from wcsim.runner.runner import Runner
from wcsim.scenario.model.targets import CARD_METRICS
from wcsim.studies.evidence.effects import Seating
from wcsim.studies.evidence.model import Evidence
from wcsim.studies.evidence.snapshot import Snapshot, play_snapshot
from wcsim.studies.learning_luck import of_one_bot
from wcsim.studies.measuring import TABLES, Variation, Varied
from wcsim.studies.worth.buy_edge import measure_edges


def play_brief(
    runner: Runner, evidence: Evidence, games: int, card_games: int
) -> dict[Seating, Snapshot]:
    """Plays only what the evidence lacks."""
    judges_cards = any(each in CARD_METRICS for each in evidence.own_targets)
    found = {}
    for players in evidence.brief:
        usual = evidence.by_players[players]
        for bots in TABLES:
            snapshot = _plain(runner, evidence, Seating(players, bots), games)
            if usual.edges and usual.edges.match.lineup == bots:
                snapshot = snapshot.with_edges(usual.edges)
            elif judges_cards and card_games:
                table = snapshot.match.but(judge=None)
                snapshot = snapshot.with_edges(measure_edges(runner, table, card_games))
            found[Seating(players, bots)] = snapshot
    return found


def _plain(runner: Runner, evidence: Evidence, at: Seating, games: int) -> Snapshot:
    """Without the cards, which other bots may have judged."""
    snapshot, variation = evidence.by_players[at.players], Variation(Varied.BOTS, at.bots)
    if snapshot.match.lineup != at.bots:
        known = evidence.varied.get(at.players, {}).get(variation)
        snapshot = known or play_snapshot(runner, variation.of(snapshot.match), games)
    measures = {metric: x for metric, x in snapshot.measures.items() if metric not in CARD_METRICS}
    is_learned = snapshot.match.bots[0].learns
    return replace(snapshot, measures=of_one_bot(measures) if is_learned else measures, edges=None)
