"""Plays page one's advice again, on fresh seeds and with a far higher round cap."""

from typing import NamedTuple

from wcsim.report.sections.page_one import MOST_FINDINGS
from wcsim.scenario.model.limits import MAX_ROUNDS
from wcsim.scenario.model.targets import Metric
from wcsim.scenario.overrides.apply import apply_overrides
from wcsim.studies.core.judging import Standing, standing_of
from wcsim.studies.core.playing import play_each
from wcsim.studies.worth.buy_edge import measure_edges

SEED = 987_654


class Replayed(NamedTuple):
    subject: str
    changes: str
    said: list[str]  # the side effects that page one names
    faults: list[str]


def _worsens(before, after, metric):
    """Surely further beyond the end of the target than before."""
    band = before.match.scenario.all_targets[metric]
    (_, old_low, old_high), (_, low, high) = before.interval(metric), after.interval(metric)
    return (band.miss(low) > 0 and low > old_high) or (band.miss(high) < 0 and high < old_low)


def _with(standing, played):
    checks = len(played.match.scenario.all_targets) if standing == Standing.MISSED else 1
    return {
        x for x in played.match.scenario.all_targets if standing_of(played, x, checks) == standing
    }


def _faults(evidence, flaw, remedy, before, after):
    said = {each.metric for each in remedy.trial.side_effects}
    on_page_one = evidence.played.get(before.table)
    if not flaw.cards and flaw.metric not in said and _worsens(before, after, flaw.metric):
        yield f"worsens {flaw.metric}"
    met = _with(Standing.MET, before)
    if on_page_one:
        met |= _with(Standing.MET, on_page_one)
        # What the higher cap alone reveals is not the remedy's doing.
        met -= _with(Standing.MISSED, before)
    for metric in met.intersection(_with(Standing.MISSED, after)) - said:
        yield f"misses {metric}"


def replay(runner, evidence, games):
    """One `Replayed` for each remedy, over every table at which the report tried it."""
    played = {}

    def play(changes, seating, remedy):
        if (changes, seating) not in played:
            scenario = apply_overrides(
                evidence.match.scenario, [*changes, ("rules.round_cap", MAX_ROUNDS)]
            )
            source = remedy.trial.after if changes else remedy.trial.before
            table = source[seating].match
            match = table.but(scenario=scenario, seed=SEED, experts=table.experts)
            # A board on which games never end would take hours otherwise.
            turns = runner.play(match, 20).meta["turns"] / 20
            count = max(min(games, round(games * 400 / turns)), 60)
            also = [Metric.STYLE_DOMINANCE] * source[seating].has(Metric.STYLE_DOMINANCE)
            (played[changes, seating],) = play_each(runner, [match], count, also)
        return played[changes, seating]

    for flaw in evidence.flaws[:MOST_FINDINGS]:
        if flaw not in evidence.advice or not (remedy := evidence.advice[flaw].remedy):
            continue
        faults = []
        for seating in remedy.trial.after:
            before, after = play((), seating, remedy), play(remedy.changes, seating, remedy)
            where = f" ({seating.players} {seating.bots})"
            faults += [each + where for each in _faults(evidence, flaw, remedy, before, after)]
        if remedy.edge:
            edges = measure_edges(
                runner, play(remedy.changes, remedy.home, remedy).match, 3 * games
            )
            _, low, high = edges.mean_gain(flaw.cards, flaw.signs)
            faults += ["worsens the edge"] * bool(max(low, -high) > remedy.edge[0].high)
        said = sorted({each.metric.value for each in remedy.trial.side_effects})
        yield Replayed(flaw.subjects[0], "; ".join(map(str, remedy.changes)), said, faults)
