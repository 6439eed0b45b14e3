"""From a point of the search space to a scenario.

Noise would drown a search over every number on every card. So one dimension scales the fees, one
says on how many cities, one scales those cities' prices, and each further setting has its own.
"""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import product

import numpy as np

from wcsim.errors import InputError
from wcsim.option_names import option_name
from wcsim.scenario.model.board import BoardField
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.overrides.apply import apply_overrides
from wcsim.scenario.overrides.property_keys import field_key
from wcsim.stats.estimates import Array
from wcsim.studies.keys import blamed_on, step_of
from wcsim.studies.repricing import LARGEST_REPRICING
from wcsim.studies.tuning.limits import Limits, Values, Wishes, card_of, numbers_of

FEES, BREADTH, PRICES, FIRST_SETTING = 0, 1, 2, 3
# Within this distance of 0, a dimension changes nothing, so leaving a number alone is easy to find.
_DEAD_ZONE = 0.1
# The largest factors, up or down. A target out of reach would else pull the cards into nonsense.
_REACH, _PRICE_REACH, _BOUNDED_REACH = 3, LARGEST_REPRICING, 10


def _factor(coordinate: float) -> float:
    return math.exp(math.copysign(max(abs(coordinate) - _DEAD_ZONE, 0), coordinate))


def gentler(point: Array) -> list[Array]:
    """The point, and versions with smaller factors, no change of prices, or all the cards allowed.

    Once the targets are met, noise hides from the search that less would do.
    """
    points = []
    for scale, prices, breadth in product((1, 0.85, 0.7, 0.55), (1, 0), (point[BREADTH], 1)):
        version = point * scale
        version[PRICES] *= prices
        version[BREADTH] = breadth
        points.append(version)
    return points


@dataclass
class Space:
    scenario: Scenario
    wishes: Wishes
    limits: Limits = field(init=False)
    original: Values = field(default_factory=dict)
    repriced: Values = field(default_factory=dict)  # prices that were brought into line
    weakest_first: bool = False  # whose fees rise; falling fees always start with the strongest
    _cities: list[tuple[str, Values]] = field(default_factory=list)
    _settings: list[Values] = field(default_factory=list)

    def __post_init__(self) -> None:
        if self.wishes.max_cards is not None and self.wishes.max_cards < 0:
            raise InputError.at(option_name("max_cards"), "cannot be negative")
        self.limits = Limits.of(self.scenario, self.wishes)
        for varied in self.wishes.vary:
            with blamed_on("vary", varied):
                self._settings.append(numbers_of(self.scenario, varied.key))
                if len(cards_in(self._settings[-1])) > self.most_cards:
                    raise ValueError(f"covers more cards than {option_name('max_cards')} allows")
            self.original |= self._settings[-1]
        self.original |= numbers_of(self.scenario, "properties.all.price")
        self.original |= numbers_of(self.scenario, "cities.all.fees")

    @property
    def most_cards(self) -> int:
        limit = self.wishes.max_cards
        return len(self.scenario.properties) if limit is None else limit

    @property
    def dimensions(self) -> int:
        return FIRST_SETTING + len(self._settings)

    def rank_cities(self, cities: list[BoardField]) -> None:
        """The strongest first. Those with all their fees locked drop out."""
        for city in cities:
            fees = numbers_of(self.scenario, f"{field_key(city)}.fees")
            if any(self.limits.fit_ladder(fees, factor) != fees for factor in (0.1, 10)):
                self._cities.append((f"{field_key(city)}.price", fees))

    def _reach(self, keys: Iterable[str], usual: int) -> int:
        return _BOUNDED_REACH if all(key in self.limits.ranges for key in keys) else usual

    def within_reach(self, point: Array) -> Array:
        """The designer's own bounds replace the usual reach."""
        fees = self._reach((key for _, ladder in self._cities for key in ladder), _REACH)
        prices = self._reach((key for key, _ in self._cities), _PRICE_REACH)
        settings = [self._reach(values, _REACH) for values in self._settings]
        furthest = np.log([fees, _BOUNDED_REACH, prices, *settings]) + _DEAD_ZONE
        furthest[PRICES] *= 2
        return np.clip(point, -furthest, furthest)

    def printable_price(self, key: str, wanted: float) -> int:
        now, reach = self.original[key], self._reach([key], _PRICE_REACH)
        return self.limits.fit(key, now, min(max(wanted, now / reach), now * reach))

    def reprice(self, moves: list[dict[int, float]], changes: Values) -> list[str]:
        """Makes each move for which cards remain, and returns the names of the properties left."""
        board, cards, left = self.build(changes).board, cards_in(changes), list[str]()
        for move in moves:
            moved = {}
            for position, factor in move.items():
                key, now = f"{field_key(board[position])}.price", board[position].price
                if (price := self.printable_price(key, now * factor)) != now:
                    moved[key] = price
            if len(cards | cards_in(moved)) <= self.most_cards:
                self.repriced |= moved
                cards |= cards_in(moved)
            else:
                left += [board[position].name for position in move]
        return left

    def changes(self, point: Array) -> Values:
        point, wanted = self.within_reach(point), dict(self.repriced)
        for values, coordinate in zip(self._settings, point[FIRST_SETTING:], strict=True):
            wanted |= self._scaled(values, _factor(coordinate))
        wanted = self._different(wanted)
        # Breadth starts at 70% of the cards allowed.
        count = math.ceil(
            min(self.most_cards, len(self._cities)) * min(max(0.7 + point[BREADTH] / 2, 0), 1)
        )
        backwards = self.weakest_first and point[FEES] > 0
        for price, fees in (self._cities[::-1] if backwards else self._cities)[:count]:
            city = self._scaled(fees, _factor(point[FEES]))
            city |= self._scaled({price: self.original[price]}, _factor(point[PRICES] / 2))
            more = self._different(city) | wanted
            if len(cards_in(more)) <= self.most_cards:
                wanted = more
        return wanted if len(cards_in(wanted)) <= self.most_cards else {}

    def _different(self, values: Values) -> Values:
        return {key: value for key, value in values.items() if value != self.original[key]}

    def _scaled(self, values: Values, factor: float) -> Values:
        if factor == 1:
            return {}
        ladders: dict[str, Values] = defaultdict(dict)
        scaled = {}
        for key, now in values.items():
            owner, _, name = key.rpartition(".")
            if name.startswith("fee_"):
                ladders[owner][key] = now
            else:
                # A setting that is 0 could never be scaled away from it.
                wanted = now * factor if now else (factor - 1) * 5 * step_of(key)
                scaled[key] = self.limits.fit(key, now, wanted)
        for owner, part in ladders.items():
            scaled |= self._scaled_ladder(owner, part, factor)
        return scaled

    def _scaled_ladder(self, owner: str, part: Values, factor: float) -> Values:
        """Fees of the ladder that are not being varied stay, and the others rise between them."""
        if not any(key.startswith(f"{owner}.fee_") and key not in part for key in self.original):
            return self.limits.fit_ladder(part, factor)
        whole = numbers_of(self.scenario, f"{owner}.fees")
        held = {key: (now, now) for key, now in whole.items() if key not in part}
        return Limits(self.limits.ranges | held).fit_ladder(whole, factor)

    def build(self, changes: Values) -> Scenario:
        return apply_overrides(self.scenario, list(changes.items()))

    def effort(self, changes: Values) -> float:
        """About 1 for doubling the fees of every card. One large step costs more than two small."""
        sizes = defaultdict(list)
        for key, value in changes.items():
            step = step_of(key)
            size = math.log((value + step) / (self.original[key] + step)) ** 2
            sizes[key.partition(".fee_")[0]].append(size)  # a card's fees count as one number
        touched = {card_of(key) or key for key in changes}
        total = 0.5 * len(touched) + sum(sum(each) / len(each) for each in sizes.values())
        return total / len(self.scenario.properties)


def cards_in(values: Values) -> set[str]:
    return {card for key in values if (card := card_of(key))}
