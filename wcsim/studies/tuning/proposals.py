"""From a point of the search space to a scenario.

Noise would drown a search over every number on every card. So one dimension scales the fees, one
says on how many cities, one scales those cities' prices, and each further setting has its own.
"""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import product

import numpy as np

from wcsim.errors import InputError
from wcsim.message import Message
from wcsim.option_names import option_name
from wcsim.scenario.model.board import BoardField
from wcsim.scenario.model.limits import MAX_AMOUNT
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.overrides.apply import apply_overrides
from wcsim.scenario.overrides.property_keys import field_key
from wcsim.stats.estimates import Array
from wcsim.studies.core.describing import cards_showing
from wcsim.studies.keys import blamed_on
from wcsim.studies.tuning.limits import Limits, Values, Wishes, card_of, numbers_of

FEES, BREADTH, PRICES, FIRST_SETTING = 0, 1, 2, 3
# Within this distance of 0, a dimension changes nothing, so leaving a number alone is easy to find.
_DEAD_ZONE = 0.1
# The largest factors, up or down. A target out of reach would else pull the cards into nonsense.
_REACH, _PRICE_REACH, _BOUNDED_REACH = 3, 2, 10
# A value this near to the furthest factor has reached it.
_AT_REACH = 0.97


def _factor(coordinate: float) -> float:
    return math.exp(math.copysign(max(abs(coordinate) - _DEAD_ZONE, 0), coordinate))


def variants(point: Array) -> list[Array]:
    """The point, two bolder versions, and many that change less.

    Noise hides from the search that it stopped short, or that less would do.
    """
    points = [1.25 * point, 2 * point]
    for scale, prices, breadth in product((1, 0.85, 0.7, 0.55), (1, 0), (point[BREADTH], 1)):
        version = point * scale
        version[PRICES] *= prices
        version[BREADTH] = breadth
        points.append(version)
    for index in range(len(point)):
        for cut in (0.25, 0.5, 0.8, 1.2) if index == BREADTH else (point[index],):
            points.append(point.copy())
            points[-1][index] -= cut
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
    _cards: dict[str, set[str]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if self.wishes.max_cards is not None and self.wishes.max_cards < 0:
            raise InputError.at(option_name("max_cards"), Message("cause.study.negative"))
        self.limits = Limits.of(self.scenario, self.wishes)
        for varied in self.wishes.vary:
            with blamed_on("vary", varied):
                self._settings.append(numbers_of(self.scenario, varied.key))
                if len(self.cards_in(self._settings[-1])) > self.most_cards:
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

    @property
    def free(self) -> list[int]:
        """The dimensions that can change anything."""
        first = FEES if self.most_cards and self._cities else FIRST_SETTING
        return list(range(first, self.dimensions))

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

    def reprice(self, wanted: Mapping[int, float], changes: Values) -> list[str]:
        """Sets the price at each position while cards remain, and returns the names left."""
        board, cards, left = self.scenario.board, self.cards_in(changes), list[str]()
        for position, fair in wanted.items():
            key = f"{field_key(board[position])}.price"
            moved = self._different({key: self.limits.fit(key, self.original[key], fair)})
            if len(cards | self.cards_in(moved)) <= self.most_cards:
                self.repriced |= moved
                cards |= self.cards_in(moved)
            else:
                left.append(board[position].name)
        return left

    def on_bounds(self, changes: Values) -> list[str]:
        """The keys that could not have moved any further."""
        found = []
        for key, value in changes.items():
            now = self.original[key]
            is_setting = any(key in values for values in self._settings)
            usual = _PRICE_REACH if key.endswith(".price") and not is_setting else _REACH
            reach = math.inf if key in self.repriced else self._reach([key], usual) * _AT_REACH
            further = self.limits.fit(key, value, math.copysign(MAX_AMOUNT, value - now))
            if further == value or (now and not now / reach < value < now * reach):
                found.append(key)
        return found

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
            if len(self.cards_in(more)) <= self.most_cards:
                wanted = more
        return wanted if len(self.cards_in(wanted)) <= self.most_cards else {}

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
                wanted = now * factor if now else (factor - 1) * 5 * self.limits.steps[key]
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
        return Limits(self.limits.ranges | held, self.limits.steps).fit_ladder(whole, factor)

    def build(self, changes: Values) -> Scenario:
        """Prices and fees are put in directly, as hundreds of overrides would slow the search."""
        rest, board = dict(changes), []
        for card in self.scenario.board:
            key = field_key(card)
            fees = tuple(rest.pop(f"{key}.fee_{n}", fee) for n, fee in enumerate(card.fees))
            price = rest.pop(f"{key}.price", card.price)
            board.append(card.model_copy(update={"price": price, "fees": fees}))
        scenario = self.scenario.model_copy(update={"board": tuple(board)})
        return apply_overrides(scenario, list(rest.items()))

    def effort(self, changes: Values) -> float:
        """About 1 for doubling the fees of every card. One large step costs more than two small."""
        sizes = defaultdict(list)
        for key, value in changes.items():
            step = self.limits.steps[key]
            size = math.log((value + step) / (self.original[key] + step)) ** 2
            sizes[key.partition(".fee_")[0]].append(size)  # a card's fees count as one number
        touched = {card_of(key) or key for key in changes}
        total = 0.5 * len(touched) + sum(sum(each) / len(each) for each in sizes.values())
        return total / len(self.scenario.properties)

    def cards_in(self, keys: Collection[str]) -> set[str]:
        """The cards that a change of these numbers touches, by their names."""
        for key in keys:
            if key not in self._cards:
                self._cards[key] = cards_showing(self.scenario, key)
        return set().union(*(self._cards[key] for key in keys))
