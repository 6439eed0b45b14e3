"""Levers on the printed cards, and on the numbers that the designer names."""

import math
from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from wcsim.option_names import option_name
from wcsim.runner.match import Match
from wcsim.scenario.model.board import BoardField
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.model.words import Kind
from wcsim.scenario.overrides.override import Override
from wcsim.scenario.overrides.property_keys import field_key
from wcsim.studies.core.describing import cards_showing
from wcsim.studies.core.effects import Changes
from wcsim.studies.design.lever import Dial, Lever, for_all
from wcsim.studies.design.limits import Limits, Values, numbers_of
from wcsim.studies.design.printable import keeps_order, like_cards
from wcsim.studies.keys import Bound, blamed_on

# The largest factors, up or down. A target out of reach would else pull the cards into nonsense.
REACH, PRICE_REACH, _BOUNDED_REACH = 3, 2, 10
_STEPS_EACH_WAY = 12


def _factors(reach: float) -> dict[float, float]:
    """With their places."""
    factors = np.geomspace(1 / reach, reach, 2 * _STEPS_EACH_WAY + 1).round(3).tolist()
    return {each: math.log(each) / math.log(REACH) for each in factors}


def _reach(limits: Limits, keys: Sequence[str], usual: int) -> int:
    """The designer's own bounds replace the usual reach."""
    return _BOUNDED_REACH if all(key in limits.ranges for key in keys) else usual


def fees_of(city: BoardField) -> Values:
    return {f"{field_key(city)}.fee_{corpz}": fee for corpz, fee in enumerate(city.fees)}


def rewritten(old: BoardField, new: BoardField) -> Iterator[Override]:
    key = field_key(old)
    if new.price != old.price:
        yield Override(f"{key}.price", f"{new.price}b")
    if new.fees != old.fees:
        yield Override(f"{key}.fees", ";".join(map(str, new.fees)))
    if new.border != old.border:
        yield Override(f"{key}.border", new.border)


def room_for(city: BoardField, others: Sequence[BoardField]) -> dict[str, tuple[float, float]]:
    """How far its price, or else its highest fee, can move without passing another city's."""
    price, fee = city.price, city.fees[-1]
    below = [x for x in others if x.price <= price and x.fees[-1] <= fee]
    above = [x for x in others if x.price >= price and x.fees[-1] >= fee]
    return {
        "price": (
            max((x.price for x in below if x.fees[-1] < fee), default=0),
            min((x.price for x in above if x.fees[-1] > fee), default=math.inf),
        ),
        "fee": (
            max((x.fees[-1] for x in below if x.price < price), default=0),
            min((x.fees[-1] for x in above if x.price > price), default=math.inf),
        ),
    }


def _eased(now: float, factor: float, room: tuple[float, float]) -> float:
    """The factor, held back so that it only nears the end of the room. Order is then kept."""
    low, high = room
    if not now:
        return 1
    if factor > 1:
        return min(factor, (high - (high - now) / factor) / now) if high < math.inf else factor
    return (low + (now - low) * factor) / now


class _Scaling:
    """Some cities, which a search asks for at hundreds of pairs of factors."""

    def __init__(self, scenario: Scenario, limits: Limits, cities: Sequence[BoardField]) -> None:
        names = {each.name for each in cities}
        others = [x for x in scenario.board if x.kind == Kind.CITY and x.name not in names]
        self._board, self._limits, self._cities = scenario.board, limits, cities
        self._rooms = [room_for(city, others) for city in cities]
        self._fees, self._prices = cache(self._fees_at), cache(self._prices_at)
        self.pairs = cache(self._pairs)

    def _fees_at(self, factor: float) -> list[tuple[int, ...]]:
        found = []
        for city, room in zip(self._cities, self._rooms, strict=True):
            eased = _eased(city.fees[-1], factor, room["fee"])
            ladder = fees_of(city) if eased == 1 else self._limits.fit_ladder(fees_of(city), eased)
            found.append(tuple(ladder.values()))
        return found

    def _prices_at(self, factor: float) -> list[int]:
        found = []
        for city, room in zip(self._cities, self._rooms, strict=True):
            wanted = city.price * _eased(city.price, factor, room["price"])
            found.append(self._limits.fit(f"{field_key(city)}.price", city.price, wanted))
        return found

    def _pairs(self, fee: float, price: float) -> list[tuple[BoardField, BoardField]]:
        """The cities that change, old and new. None if a better one would become the cheaper."""
        numbers = zip(self._cities, self._fees(fee), self._prices(price), strict=True)
        pairs = [
            (city, city.model_copy(update={"fees": fees, "price": cost}))
            for city, fees, cost in numbers
            if (fees, cost) != (city.fees, city.price)
        ]
        new = {city.position: city for _, city in pairs}
        board = [new.get(each.position, each) for each in self._board]
        return pairs if keeps_order(self._board, board) else []


def _cities_lever(
    match: Match, limits: Limits, most: int, least: float, *, dearest: bool
) -> Iterator[Lever]:
    """One factor on the fees and one on the prices of so many cities, from one end of the board."""
    scenario = match.scenario
    cities = [each for each in scenario.board if each.kind == Kind.CITY]
    cities.sort(key=lambda each: (each.price, each.fees[-1]), reverse=dearest)
    keys = {x.name: [*fees_of(x), f"{field_key(x)}.price"] for x in cities}
    free = [x for x in cities if any(len(set(limits.range_of(key))) > 1 for key in keys[x.name])]
    ends = [x for x in np.cumsum([len(each) for each in like_cards(free)]).tolist() if x <= most]
    ends = [each for each in ends if each >= least * len(free)]
    if not ends:
        return
    counts = {x: x / len(free) for x in ends[:: -math.ceil(len(ends) / 8)]}
    fees = _factors(_reach(limits, [key for x in free for key in keys[x.name][:-1]], REACH))
    prices = _factors(_reach(limits, [keys[x.name][-1] for x in free], PRICE_REACH))
    ordered = [each for group in like_cards(free) for each in group]
    scalings = {count: _Scaling(scenario, limits, ordered[:count]) for count in counts}

    def pairs(fee: float, price: float, count: int) -> list[tuple[BoardField, BoardField]]:
        return scalings[count].pairs(fee, price)

    def changes(fee: float, price: float, count: int) -> Changes:
        return tuple(each for pair in pairs(fee, price, count) for each in rewritten(*pair))

    yield Lever(
        "dearest cities" if dearest else "cheapest cities",
        (Dial.of(fees), Dial.of(dict(list(prices.items())[::2])), Dial.of(counts, strain=0)),
        for_all(changes),
        reach=1,
        rules=0,
        keys=frozenset(["cities"]),
        has_breadth=True,
        cards=lambda values: frozenset(old.name for old, _ in pairs(*values)),
    )


def _numbers_lever(
    match: Match, limits: Limits, key: str, reach: float, only: Sequence[float] = ()
) -> Iterator[Lever]:
    """One factor on all the numbers that the key covers."""
    scenario = match.scenario
    now = numbers_of(scenario, key)
    places: dict[tuple[tuple[str, int], ...], float] = {}
    factors = _factors(REACH) | _factors(_reach(limits, list(now), REACH))
    factors = {each: math.log(each) / math.log(REACH) for each in only} or factors
    for factor in sorted(factors, key=lambda each: abs(factors[each])):
        if values := limits.scaled(scenario, now, factor):
            places.setdefault(tuple(values.items()), factors[factor])
    cards = frozenset(card for each in now for card in cards_showing(scenario, each))

    def changes(values: tuple[tuple[str, int], ...]) -> Changes:
        return tuple(Override(*each) for each in values)

    if places:
        dials, rules = (Dial.of(places),), int(not cards)
        yield Lever(key, dials, for_all(changes), reach, 1, rules, frozenset(now), lambda _: cards)


def card_levers(match: Match, limits: Limits, most: int, least: float = 0) -> Iterator[Lever]:
    """They change at `most` so many cities, and at `least` this part of them."""
    for dearest in True, False:
        yield from _cities_lever(match, limits, most, least, dearest=dearest)


def ocean_fees(match: Match, limits: Limits) -> Iterator[Lever]:
    if any(each.kind == Kind.OCEAN for each in match.scenario.board):
        yield from _numbers_lever(match, limits, "oceans.fees", 0.3, (1 / 3, 1 / 2, 2, 3))


def varied(match: Match, limits: Limits, vary: Sequence[Bound], most: int) -> Iterator[Lever]:
    for each in vary:
        with blamed_on("vary", each):
            for lever in _numbers_lever(match, limits, each.key, 1):
                if lever.cards and len(lever.cards(())) > most:
                    raise ValueError(f"covers more cards than {option_name('max_cards')} allows")
                yield lever
