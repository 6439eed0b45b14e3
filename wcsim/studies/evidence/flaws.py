"""What is wrong with a scenario. Each flaw is both beyond noise and large enough to matter."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np
import pandas as pd

from wcsim.analysis.measure import level
from wcsim.analysis.metrics import FEWEST_GAMES
from wcsim.analysis.two_ways import two_ways
from wcsim.result import Result
from wcsim.scenario.model.targets import CARD_METRICS, LENGTH, SHARES, Metric
from wcsim.studies.core.judging import Assessment, Standing, standing_of
from wcsim.studies.core.panel import Table, own_tables, table_of
from wcsim.studies.core.playing import Played
from wcsim.studies.evidence.details import purchases, shortages
from wcsim.studies.worth.buy_edge import NEGLIGIBLE_EDGE, Edges
from wcsim.studies.worth.mechanics import NEGLIGIBLE, MechanicVerdict, Restriction
from wcsim.studies.worth.prices import PriceVerdict
from wcsim.studies.worth.repricing import SHUNNED, out_of_line

# Purchases per game of the median property, for a shunned one to stand out.
USUALLY_BOUGHT = 0.5
# The share of the Stoxx due that the bank cannot give.
SHORTAGE = 0.1
# The share of the properties that must be mispriced one way for the whole board to be.
MOST_OF_THE_BOARD = 0.75


class FlawTopic(StrEnum):
    TARGET = "target"
    PRICES = "prices"
    PRICE_LEVEL = "price_level"
    SHUNNED = "shunned"
    REWARD = "reward"
    IDLE = "idle"
    SHORTAGE = "shortage"
    TWO_WAYS = "two_ways"


@dataclass(frozen=True)
class Flaw:
    """`subjects` are a metric, properties, mechanics or Stoxx, the worst first."""

    topic: FlawTopic
    subjects: tuple[str, ...]
    table: Table  # where it is shown, and mended
    weight: float
    too_high: bool = True
    tables: tuple[Table, ...] = ()  # all that miss the target
    cards: tuple[str, ...] = ()  # the properties that the experiment on prices blames
    signs: tuple[int, ...] = ()  # of their buy edges

    @property
    def players(self) -> int:
        return self.table.players

    @property
    def metric(self) -> Metric:
        return Metric(self.subjects[0])

    @property
    def needs_styles(self) -> bool:
        return self.topic == FlawTopic.TARGET and self.metric == Metric.STYLE_DOMINANCE

    @property
    def is_about_mechanics(self) -> bool:
        return self.topic in (FlawTopic.REWARD, FlawTopic.IDLE)

    def holds_with(self, mechanics: pd.DataFrame) -> bool | None:
        """For a flaw of mechanics: whether other bots can do without them too."""
        rows = mechanics[mechanics["mechanic"].isin(self.subjects)]
        small = NEGLIGIBLE / self.players
        if (rows["cost_low"] > small).any():
            return False
        # A bot that never uses a mechanic does without it.
        return True if not (rows["cost_high"] > small).any() else None

    def holds_for(self, edges: Edges) -> bool | None:
        """For a flaw of cards: whether their mean edge is beyond 2 points for other bots too."""
        _, low, high = edges.mean_gain(self.cards, self.signs)
        return True if low > NEGLIGIBLE_EDGE else False if high < NEGLIGIBLE_EDGE else None

    def holds_in(self, other: Played) -> bool | None:
        """Whether another run has the same flaw. None if it cannot tell."""
        if self.topic == FlawTopic.TARGET:
            standing = standing_of(other, self.metric)
            if standing == Standing.MISSED:
                return _is_too_high(other, self.metric) == self.too_high
            return False if standing == Standing.MET else None
        if self.topic == FlawTopic.SHUNNED:
            _, low, high = purchases(other)[self.subjects[0]]
            return True if high < SHUNNED else False if low > SHUNNED else None
        _, low, high = shortages(other)[self.subjects[0]]
        return True if low > SHORTAGE else False if high < SHORTAGE else None


def find_flaws(
    main: Played,
    judged: Assessment,
    beyond: Assessment,
    prices: Result | None,
    mechanics: pd.DataFrame | None,
) -> list[Flaw]:
    """The gravest first. `beyond` has the player counts that are no part of the brief."""
    if main.games < FEWEST_GAMES:
        return []
    flaws = [*_missed_targets(main, judged, beyond), *_two_ways(judged)]
    named = {name for flaw in flaws for name in flaw.cards}
    flaws += [*_shunned(main, prices, named), *_shortages(main)]
    if prices is not None:
        flaws += price_flaws(prices, named)
    if mechanics is not None:
        flaws += _mechanic_flaws(mechanics, table_of(main.match.for_cards()))
    return sorted(flaws, key=lambda flaw: -flaw.weight)


def _is_too_high(played: Played, metric: Metric) -> bool:
    return played.match.scenario.all_targets[metric].miss(level(played.interval(metric))) > 0


def _gravity(played: Played, metric: Metric, in_brief: bool) -> float:
    """The designer's own targets come first, and other player counts than theirs come last."""
    scenario, value = played.match.scenario, level(played.interval(metric))
    size = played.excess(metric) / (0.3 if metric in SHARES else max(abs(value), 1))
    rank = 7 if scenario.is_own_target(metric) else 5 if scenario.only_suggests(metric) else 6
    if metric == Metric.FINISHED_SHARE and played.breakdowns:
        rank = 8
    # A wrong length lies behind many other misses.
    return (rank if in_brief else 3) + (size / (1 + size) + (metric.story == LENGTH)) / 2


def _missed_target(
    main: Played, judged: Assessment, metric: Metric, in_brief: bool
) -> Iterator[Flaw]:
    """One for each end of the target. It is shown with the report's own bots, if they miss it."""
    cards = table_of(main.match.for_cards())
    usual = [cards] if metric in CARD_METRICS else own_tables(main.match)
    for too_high in True, False:
        missing = [
            x
            for x in judged.missed_with(metric)
            if _is_too_high(judged.played[x], metric) == too_high
        ]
        if not missing:
            continue
        table = judged.only([x for x in missing if x in usual] or missing).deciding(metric)
        played = judged.played[table]
        weight = _gravity(played, metric, in_brief)
        flaw = Flaw(FlawTopic.TARGET, (metric.value,), table, weight, too_high, tuple(missing))
        if metric in CARD_METRICS and played.edges and too_high:
            names, sign = played.edges.cards(metric), -1 if metric == Metric.DEAD_CARDS else 1
            flaw = replace(flaw, cards=names, signs=(sign,) * len(names))
        yield flaw


def _missed_targets(main: Played, judged: Assessment, beyond: Assessment) -> Iterator[Flaw]:
    flaws = [x for metric in judged.targets for x in _missed_target(main, judged, metric, True)]
    flaws += [x for metric in beyond.missed for x in _missed_target(main, beyond, metric, False)]
    told = set()
    for flaw in sorted(flaws, key=lambda flaw: -flaw.weight):
        story = flaw.metric.story
        # That the longest games are long is no news if the typical one is.
        if (key := (LENGTH if story == "tail" else story, flaw.too_high)) not in told:
            told.add(key)
            yield flaw


def _two_ways(judged: Assessment) -> Iterator[Flaw]:
    found = {table: ways for table, x in judged.played.items() if (ways := two_ways(x.basics))}
    for table, ways in list(found.items())[:1]:
        yield Flaw(FlawTopic.TWO_WAYS, (ways.figure,), table, 6.5, tables=tuple(found))


def seldom_bought(main: Played) -> list[str]:
    """The least bought first. None stand out where most properties are seldom bought."""
    bought = purchases(main)
    if np.median([each.value for each in bought.values()]) < USUALLY_BOUGHT:
        return []
    names = [name for name, each in bought.items() if each.high < SHUNNED]
    return sorted(names, key=lambda name: bought[name].value)


def _shunned(main: Played, prices: Result | None, named: Collection[str]) -> Iterator[Flaw]:
    names = [name for name in seldom_bought(main) if name not in named]
    if prices is not None:
        # Where the experiment finds the price about right, the flaw is the bots'.
        rows = prices["prices"].set_index("name").loc[names]
        proven = rows["verdict"] == PriceVerdict.OVERPRICED
        possible = ~(rows["fair_price_low"] >= rows["price"] / 2)
        possible &= ~rows["verdict"].isin([PriceVerdict.FAIR, PriceVerdict.UNDERPRICED])
        names = list(rows.index[proven if proven.any() else possible])
    if names:
        yield Flaw(FlawTopic.SHUNNED, tuple(names), main.table, 4.5)


def _shortages(main: Played) -> Iterator[Flaw]:
    found = shortages(main)
    if short := [name for name, each in found.items() if each.low > SHORTAGE]:
        short.sort(key=lambda name: -found[name].value)
        yield Flaw(FlawTopic.SHORTAGE, tuple(short), main.table, 4)


def price_flaws(prices: Result, named: Collection[str] = ()) -> list[Flaw]:
    """Without the properties that another flaw has `named`."""
    table, at, flaws = prices["prices"], Table(prices.meta["players"], prices.meta["lineup"]), []

    def flaw(topic: FlawTopic, rows: pd.DataFrame, weight: float) -> Flaw:
        names, signs = tuple(rows["name"]), tuple(1 if x > 0 else -1 for x in rows["buy_edge"])
        return Flaw(topic, names, at, weight, signs[0] < 0, cards=names, signs=signs)

    outliers = out_of_line(prices)
    if len(rest := outliers[~outliers["name"].isin(named)]):
        flaws.append(flaw(FlawTopic.PRICES, rest, 4.8))
    for verdict in PriceVerdict.UNDERPRICED, PriceVerdict.OVERPRICED:
        rows = table[table["verdict"] == verdict]
        if (~rows["name"].isin(named)).sum() >= MOST_OF_THE_BOARD * len(table):
            flaws.append(flaw(FlawTopic.PRICE_LEVEL, rows, 2.8))
    return flaws


def _mechanic_flaws(mechanics: pd.DataFrame, table: Table) -> Iterator[Flaw]:
    forced = mechanics[mechanics["restriction"] == Restriction.FORCED].sort_values("cost")
    enough = forced["verdict"].isin([MechanicVerdict.NO_DIFFERENCE, MechanicVerdict.BETTER_FORCED])
    worse = forced["verdict"].isin([MechanicVerdict.CHOICE_MATTERS, MechanicVerdict.DEAD])
    if enough.any() and worse.any():
        yield Flaw(FlawTopic.REWARD, (forced["mechanic"][enough].iloc[0],), table, 2.5)
    forbidden = mechanics[mechanics["restriction"] == Restriction.FORBIDDEN]
    idle = tuple(forbidden["mechanic"][forbidden["verdict"] == MechanicVerdict.NO_DIFFERENCE])
    if idle:
        yield Flaw(FlawTopic.IDLE, idle, table, 2)
