"""Every change earns its place: what is missed without it?

The experts play as they learned the whole edition, since each change would take a new course.
"""

from wcsim.runner.runner import Runner
from wcsim.scenario.model.targets import CARD_METRICS
from wcsim.scenario.overrides.apply import apply_overrides
from wcsim.studies.core.effects import Outcome, Tried
from wcsim.studies.core.judging import Standing, assess
from wcsim.studies.core.keeping import lost
from wcsim.studies.core.panel import table_of
from wcsim.studies.core.playing import play
from wcsim.studies.design.edition import Edition, Miss
from wcsim.studies.design.space import Part, changes_of
from wcsim.studies.worth.buy_edge import PriceVerdict, judge_edge, measure_edges

# A change that earns its place shows in this part of the games.
_PART, _FEWEST = 0.4, 300
# A few cards on trial need so many times the games of a table.
_CARD_GAMES = 3
_MISPRICED = PriceVerdict.UNDERPRICED, PriceVerdict.OVERPRICED


def missed_without(runner: Runner, edition: Edition, part: Part) -> list[Miss]:
    """The brief's targets first."""
    goals, before = edition.goals, edition.played
    others = changes_of(each for each in edition.parts if each != part)
    match = edition.match.but(scenario=apply_overrides(goals.scenario, others))
    lent = {at.players: x.match.experts for at, x in before.items() if at.has_experts}
    games = min(each.games for each in before.values())
    if part.cards:
        cards = match.for_cards().but(experts=lent.get(match.players, ()))
        edges = measure_edges(runner, cards, _CARD_GAMES * games, part.cards)
        miss = Miss(None, table_of(cards), edges.mean_gain(part.cards), is_sure=True)
        is_mispriced = judge_edge(miss.figure, miss.figure) in _MISPRICED
        return [miss] if is_mispriced else []
    (after,) = play(
        runner,
        [match],
        list(before),
        max(round(games * _PART), min(games, _FEWEST)),
        goals.costly,
        lent,
    )
    judged, found = assess(match, after.values()), {}
    harms = [x for x in Tried(before, after).side_effects if x.metric not in CARD_METRICS]
    for metric in sorted({x.metric for x in harms}, key=lambda x: (x not in goals.pursued, x)):
        outcomes = {x.table: x.outcome for x in harms if x.metric == metric}
        table = judged.only(outcomes).deciding(metric)
        is_sure = outcomes[table] != Outcome.AT_RISK and judged.at(table, metric) == Standing.MISSED
        if metric in goals.pursued or (is_sure and not goals.scenario.only_suggests(metric)):
            found[metric] = Miss(metric, table, after[table].interval(metric), is_sure)
    for metric, (table, *_) in lost(goals.scenario, goals.start, after).items():
        found.setdefault(metric, Miss(metric, table, after[table].interval(metric), is_sure=True))
    return list(found.values())
