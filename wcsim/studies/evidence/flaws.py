"""What is wrong with a scenario. Each flaw is both beyond noise and large enough to matter."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np
import pandas as pd

from wcsim.analysis.measure import level
from wcsim.analysis.metrics import FEWEST_GAMES, Standing
from wcsim.result import Result
from wcsim.scenario.model.targets import CARD_METRICS, LENGTH, SHARES, Metric
from wcsim.studies.evidence.snapshot import Snapshot
from wcsim.studies.measuring import counts_of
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


@dataclass(frozen=True)
class Flaw:
    """`subjects` are a metric, properties, mechanics or Stoxx, the worst first."""

    topic: FlawTopic
    subjects: tuple[str, ...]
    players: int
    weight: float
    too_high: bool = True
    counts: tuple[int, ...] = ()  # every player count that has it; `players` is the worst
    cards: tuple[str, ...] = ()  # the properties that the experiment on prices blames
    signs: tuple[int, ...] = ()  # of their buy edges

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

    def holds_in(self, other: Snapshot) -> bool | None:
        """Whether another run has the same flaw. None if it cannot tell."""
        if self.topic == FlawTopic.TARGET:
            standing = other.standing(self.metric)
            if standing == Standing.MISSED:
                return _is_too_high(other, self.metric) == self.too_high
            return False if standing == Standing.MET else None
        if self.topic == FlawTopic.SHUNNED:
            _, low, high = other.purchases[self.subjects[0]]
            return True if high < SHUNNED else False if low > SHUNNED else None
        _, low, high = other.shortages[self.subjects[0]]
        return True if low > SHORTAGE else False if high < SHORTAGE else None


def find_flaws(
    main: Snapshot,
    by_players: Mapping[int, Snapshot],
    prices: Result | None,
    mechanics: pd.DataFrame | None,
) -> list[Flaw]:
    """The gravest first."""
    if main.games < FEWEST_GAMES:
        return []
    flaws = list(_missed_targets(main, by_players))
    named = {name for flaw in flaws for name in flaw.cards}
    flaws += [*_shunned(main, prices, named), *_shortages(main)]
    if prices is not None:
        flaws += price_flaws(prices, named)
    if mechanics is not None:
        flaws += _mechanic_flaws(mechanics, main.match.players)
    return sorted(flaws, key=lambda flaw: -flaw.weight)


def _is_too_high(snapshot: Snapshot, metric: Metric) -> bool:
    return snapshot.targets[metric].miss(level(snapshot.interval(metric))) > 0


def among(by_players: Mapping[int, Snapshot], main: Snapshot, players: int) -> int:
    """How many player counts are searched for a miss along with this one."""
    brief = counts_of(main.match)
    return len(brief) if players in brief else len(by_players)


def _gravity(snapshot: Snapshot, metric: Metric, in_brief: bool) -> float:
    """The designer's own targets come first, and other player counts than theirs come last."""
    scenario, value = snapshot.match.scenario, level(snapshot.interval(metric))
    size = snapshot.excess(metric) / (0.3 if metric in SHARES else max(abs(value), 1))
    rank = 7 if scenario.is_own_target(metric) else 5 if scenario.only_suggests(metric) else 6
    if metric == Metric.FINISHED_SHARE and snapshot.lacks:
        rank = 8
    # A wrong length lies behind many other misses.
    return (rank if in_brief else 3) + (size / (1 + size) + (metric.story == LENGTH)) / 2


def _missed_target(snapshot: Snapshot, metric: Metric, in_brief: bool) -> Flaw:
    players, weight = snapshot.match.players, _gravity(snapshot, metric, in_brief)
    flaw = Flaw(FlawTopic.TARGET, (metric.value,), players, weight, _is_too_high(snapshot, metric))
    if metric in CARD_METRICS and snapshot.edges and flaw.too_high:
        cards, sign = snapshot.edges.cards(metric), -1 if metric == Metric.DEAD_CARDS else 1
        return replace(flaw, cards=cards, signs=(sign,) * len(cards))
    return flaw


def _missed_targets(main: Snapshot, by_players: Mapping[int, Snapshot]) -> Iterator[Flaw]:
    brief = counts_of(main.match)
    flaws = [
        _missed_target(snapshot, metric, players in brief)
        for players, snapshot in by_players.items()
        for metric in snapshot.with_standing(Standing.MISSED, among(by_players, main, players))
        if players in brief or not main.match.scenario.only_suggests(metric)
    ]
    told = set()
    for flaw in sorted(flaws, key=lambda flaw: -flaw.weight):
        story, side = flaw.metric.story, flaw.too_high
        # That the longest games are long is no news if the typical one is.
        if (key := (LENGTH if story == "tail" else story, side)) not in told:
            told.add(key)
            alike = [x.players for x in flaws if (x.metric, x.too_high) == (flaw.metric, side)]
            counts = [each for each in alike if (each in brief) == (flaw.players in brief)]
            yield replace(flaw, counts=tuple(sorted(counts)))


def seldom_bought(main: Snapshot) -> list[str]:
    """The least bought first. None stand out where most properties are seldom bought."""
    bought = main.purchases
    if np.median([each.value for each in bought.values()]) < USUALLY_BOUGHT:
        return []
    names = [name for name, each in bought.items() if each.high < SHUNNED]
    return sorted(names, key=lambda name: bought[name].value)


def _shunned(main: Snapshot, prices: Result | None, named: Collection[str]) -> Iterator[Flaw]:
    names = [name for name in seldom_bought(main) if name not in named]
    if prices is not None:
        # Where the experiment finds the price about right, the flaw is the bots'.
        rows = prices["prices"].set_index("name").loc[names]
        proven = rows["verdict"] == PriceVerdict.OVERPRICED
        possible = ~(rows["fair_price_low"] >= rows["price"] / 2)
        possible &= ~rows["verdict"].isin([PriceVerdict.FAIR, PriceVerdict.UNDERPRICED])
        names = list(rows.index[proven if proven.any() else possible])
    if names:
        yield Flaw(FlawTopic.SHUNNED, tuple(names), main.match.players, 4.5)


def _shortages(main: Snapshot) -> Iterator[Flaw]:
    short = [name for name, each in main.shortages.items() if each.low > SHORTAGE]
    if short:
        short.sort(key=lambda name: -main.shortages[name].value)
        yield Flaw(FlawTopic.SHORTAGE, tuple(short), main.match.players, 4)


def price_flaws(prices: Result, named: Collection[str] = ()) -> list[Flaw]:
    """Without the properties that another flaw has `named`."""
    table, players, flaws = prices["prices"], prices.meta["players"], []

    def flaw(topic: FlawTopic, rows: pd.DataFrame, weight: float) -> Flaw:
        names, signs = tuple(rows["name"]), tuple(1 if x > 0 else -1 for x in rows["buy_edge"])
        return Flaw(topic, names, players, weight, signs[0] < 0, cards=names, signs=signs)

    outliers = out_of_line(prices)
    if len(rest := outliers[~outliers["name"].isin(named)]):
        flaws.append(flaw(FlawTopic.PRICES, rest, 4.8))
    for verdict in PriceVerdict.UNDERPRICED, PriceVerdict.OVERPRICED:
        rows = table[table["verdict"] == verdict]
        if (~rows["name"].isin(named)).sum() >= MOST_OF_THE_BOARD * len(table):
            flaws.append(flaw(FlawTopic.PRICE_LEVEL, rows, 2.8))
    return flaws


def _mechanic_flaws(mechanics: pd.DataFrame, players: int) -> Iterator[Flaw]:
    forced = mechanics[mechanics["restriction"] == Restriction.FORCED].sort_values("cost")
    enough = forced["verdict"].isin([MechanicVerdict.NO_DIFFERENCE, MechanicVerdict.BETTER_FORCED])
    if enough.any() and (forced["verdict"] == MechanicVerdict.CHOICE_MATTERS).any():
        yield Flaw(FlawTopic.REWARD, (forced["mechanic"][enough].iloc[0],), players, 2.5)
    forbidden = mechanics[mechanics["restriction"] == Restriction.FORBIDDEN]
    idle = tuple(forbidden["mechanic"][forbidden["verdict"] == MechanicVerdict.NO_DIFFERENCE])
    if idle:
        yield Flaw(FlawTopic.IDLE, idle, players, 2)
