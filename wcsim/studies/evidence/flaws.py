"""What is wrong with a scenario. Each flaw is both beyond noise and large enough to matter."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum

import numpy as np
import pandas as pd

from wcsim.analysis.metrics import FEWEST_GAMES, Standing, level
from wcsim.result import Result
from wcsim.scenario.model.targets import LENGTH, SHARES, Metric
from wcsim.studies.evidence.snapshot import Snapshot
from wcsim.studies.mechanics import MechanicVerdict, Restriction
from wcsim.studies.prices import PriceVerdict
from wcsim.studies.repricing import LARGEST_REPRICING, SHUNNED, out_of_line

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

    @property
    def metric(self) -> Metric:
        return Metric(self.subjects[0])

    @property
    def needs_styles(self) -> bool:
        return self.topic == FlawTopic.TARGET and self.metric == Metric.STYLE_DOMINANCE

    @property
    def shows_in_one_run(self) -> bool:
        return self.topic in (FlawTopic.TARGET, FlawTopic.SHUNNED, FlawTopic.SHORTAGE)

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
    flaws = [*_missed_targets(main, by_players), *_shunned(main, prices), *_shortages(main)]
    if prices is not None:
        flaws += price_flaws(prices)
    if mechanics is not None:
        flaws += _mechanic_flaws(mechanics, main.match.players)
    return sorted(flaws, key=lambda flaw: -flaw.weight)


def _is_too_high(snapshot: Snapshot, metric: Metric) -> bool:
    return snapshot.targets[metric].miss(level(snapshot.interval(metric))) > 0


def _missed_targets(main: Snapshot, by_players: Mapping[int, Snapshot]) -> Iterator[Flaw]:
    """A miss at the report's own player count outweighs any at another."""
    flaws = []
    for players, snapshot in by_players.items():
        is_main = snapshot is main
        for metric in snapshot.with_standing(Standing.MISSED, 1 if is_main else len(by_players)):
            excess, value = snapshot.excess(metric), level(snapshot.interval(metric))
            size = excess / (0.3 if metric in SHARES else max(abs(value), 1))
            weight = (6 if is_main else 3) + size / (1 + size)
            too_high = _is_too_high(snapshot, metric)
            flaws.append(Flaw(FlawTopic.TARGET, (metric.value,), players, weight, too_high))
    told = set()
    for flaw in sorted(flaws, key=lambda flaw: -flaw.weight):
        story = flaw.metric.story
        # That the longest games are long is no news if the typical one is.
        key = (LENGTH if story == "tail" else story, flaw.too_high)
        if key not in told:
            told.add(key)
            yield flaw


def seldom_bought(main: Snapshot) -> list[str]:
    """The least bought first. None stand out where most properties are seldom bought."""
    bought = main.purchases
    if np.median([each.value for each in bought.values()]) < USUALLY_BOUGHT:
        return []
    names = [name for name, each in bought.items() if each.high < SHUNNED]
    return sorted(names, key=lambda name: bought[name].value)


def _shunned(main: Snapshot, prices: Result | None) -> Iterator[Flaw]:
    names = seldom_bought(main)
    if prices is not None:
        # Where the experiment finds the price about right, the flaw is the bots'.
        rows = prices["prices"].set_index("name").loc[names]
        proven = rows["verdict"] == PriceVerdict.OVERPRICED
        possible = ~(rows["fair_price_low"] >= rows["price"] / LARGEST_REPRICING)
        possible &= ~rows["verdict"].isin([PriceVerdict.FAIR, PriceVerdict.UNDERPRICED])
        names = list(rows.index[proven if proven.any() else possible])
    if names:
        yield Flaw(FlawTopic.SHUNNED, tuple(names), main.match.players, 4.5)


def _shortages(main: Snapshot) -> Iterator[Flaw]:
    short = [name for name, each in main.shortages.items() if each.low > SHORTAGE]
    if short:
        short.sort(key=lambda name: -main.shortages[name].value)
        yield Flaw(FlawTopic.SHORTAGE, tuple(short), main.match.players, 4)


def price_flaws(prices: Result) -> list[Flaw]:
    table, players, flaws = prices["prices"], prices.meta["players"], []
    if names := tuple(out_of_line(prices)["name"]):
        flaws.append(Flaw(FlawTopic.PRICES, names, players, 5))
    for verdict in PriceVerdict.UNDERPRICED, PriceVerdict.OVERPRICED:
        names = tuple(table["name"][table["verdict"] == verdict])
        if len(names) >= MOST_OF_THE_BOARD * len(table):
            flaws.append(
                Flaw(FlawTopic.PRICE_LEVEL, names, players, 2.8, verdict == PriceVerdict.OVERPRICED)
            )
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
