"""Every change earns its place: what is missed without it?

The experts play as they learned the whole edition, since each change would take a new course.
"""

import numpy as np

from wcsim.runner.runner import Runner
from wcsim.scenario.model.targets import CARD_METRICS
from wcsim.scenario.overrides.apply import apply_overrides
from wcsim.studies.core.effects import Outcome, Tried
from wcsim.studies.core.judging import Standing, assess
from wcsim.studies.core.keeping import lost
from wcsim.studies.core.panel import table_of
from wcsim.studies.core.playing import play
from wcsim.studies.design.edition import Edition, Miss
from wcsim.studies.design.mending import AIM
from wcsim.studies.design.searching import NO_MISS
from wcsim.studies.design.space import Part, Space, changes_of
from wcsim.studies.worth.buy_edge import GLARING_EDGE, PriceVerdict, judge_edge, measure_edges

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


def drop_cards(space: Space, edition: Edition, idle: list[Part]) -> list[Part]:
    """All that can go. One may have to stay, so that better cities still cost more."""

    def drop(parts: list[Part]) -> bool:
        space.mended = tuple(x for x in edition.parts if x.cards and x not in parts)
        return space.build(edition.levels) is not None

    gone = list(idle) if drop(idle) else []
    while part := next((x for x in idle if x not in gone and drop([*gone, x])), None):
        gone.append(part)
    drop(gone)
    edition.for_order = {each for each in idle if each not in gone}
    return gone


def needed_cards(edition: Edition, smaller: Edition) -> dict[Part, list[Miss]]:
    """The dropped ones that are out of line for experts who have learned the game without them."""
    edges, table = smaller.edges, table_of(smaller.match.for_cards())
    dropped = (x for x in edition.parts if x.cards and x not in smaller.parts)
    gains = {x: edges.mean_gain(x.cards) for x in dropped if edges}
    return {
        part: [Miss(None, table, gain, is_sure=True)]
        for part, gain in gains.items()
        if abs(gain.value) > AIM
    }


def needed_parts(edition: Edition, smaller: Edition) -> dict[Part, list[Miss]]:
    """If the game fares worse: a dropped rule is to blame, or else the cards together."""
    if cards := needed_cards(edition, smaller):
        return cards
    loss = edition.goals.miss(smaller.played) - edition.goals.miss(edition.played)
    is_fair = not smaller.is_less_fair_than(edition)
    if is_fair and loss <= NO_MISS and (smaller.holds or not edition.holds):
        return {}
    dropped = [each for each in edition.parts if each not in smaller.parts]
    blamed = [each for each in dropped if not each.cards] or dropped
    misses = smaller.worse_than(edition) or smaller.misses or _worst_card(smaller)
    return {x: [each._replace(is_shared=len(blamed) > 1) for each in misses] for x in blamed}


def _worst_card(edition: Edition) -> list[Miss]:
    edges = edition.edges
    if edges is None or edition.largest_edge <= GLARING_EDGE:
        return []
    index, table = int(np.nanargmax(np.abs(edges.gains.value))), table_of(edges.match)
    return [Miss(None, table, edges.interval(index), is_sure=True, card=edges.names[index])]
