"""Boards other than the stand-in, for tests and benchmarks.

Bots are developed on the random boards with seeds below 100. Keep the others for measuring.
"""

import random
from dataclasses import dataclass
from functools import cache

from wcsim.scenario.files.load import load_scenario
from wcsim.scenario.model.board import BoardField
from wcsim.scenario.model.news import NewsCard
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.model.settings import BlockParty, Bonus, Debt, Events, Market, Oceans, Start
from wcsim.scenario.model.words import Kind, Source, Stoxx
from wcsim.scenario.text.news.parse import parse_steps

GENTLE_PRICES = (60, 60, 80, 100, 100, 120, 140, 140, 160, 180, 180, 200)
GENTLE_PRICES += (220, 220, 240, 260, 260, 280, 300, 300, 320, 340, 360, 400)
GENTLE_TENTHS = (1, 2, 4, 6, 8, 10)


@cache
def gentle_board(full_fee: float = 1) -> Scenario:
    """The standard layout with low fees, as in Monopoly: a full city charges its price.

    With another `full_fee`, it charges so many times its price.
    """
    standard, prices = load_scenario("standard", (), lambda problem: None), iter(GENTLE_PRICES)
    board = []
    for field in standard.board:
        changes: dict[str, object] = {"source": Source.DESIGNER}
        if field.kind == Kind.CITY:
            price = next(prices)
            fees = tuple(round(price * n * full_fee) // 10 for n in GENTLE_TENTHS)
            changes |= {"price": price, "fees": fees}
        board.append(field.model_copy(update=changes))
    about = {"name": "gentle", "description": "A full city charges its price."}
    if full_fee != 1:
        about = {"name": f"gentle-{full_fee:g}", "description": ""}
    return Scenario.model_validate(dict(standard) | about | {"board": tuple(board)})


class _Lots:
    """Uses `random()` alone, the one method that gives the same numbers in every Python."""

    def __init__(self, seed: int) -> None:
        self._next = random.Random(seed).random

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * self._next()

    def factor(self, low: float, high: float) -> float:
        """Halving is as likely as doubling."""
        return float(low * (high / low) ** self._next())

    def whole(self, low: int, high: int) -> int:
        return low + int((high - low + 1) * self._next())

    def shuffled(self, items):
        return sorted(items, key=lambda _: self._next())


@dataclass(frozen=True)
class _Economy:
    price: float  # of the middle city
    spread: float  # the dearest city's price over the cheapest's
    full_fee: float  # in prices
    curve: float  # 1 if each Corpz adds the same fee, and more if the last ones add most
    slots: int
    borders: tuple[int, int]  # of the cheapest and the dearest city
    stoxx_share: float  # of the slots


def random_board(seed: int, fields: int | None = None) -> Scenario:
    """A valid scenario with an economy of its own. The same seed gives the same one."""
    lots = _Lots(seed)
    economy = _Economy(
        price=lots.factor(100, 900),
        spread=lots.factor(1.5, 7),
        full_fee=lots.factor(0.8, 9),
        curve=lots.between(1, 2.2),
        slots=lots.whole(3, 7),
        borders=(lots.whole(1, 4), lots.whole(5, 9)),
        stoxx_share=lots.between(0.3, 0.8),
    )
    board = _board(lots, economy, fields or 4 * lots.whole(6, 14))
    cities = [field for field in board if field.kind == Kind.CITY]
    oceans = max(sum(field.kind == Kind.OCEAN for field in board), 1)
    ocean_fee = economy.price * lots.factor(0.05, 0.25)
    # The rulebook's small amounts suit cities of about 300b. A designer keeps them roughly in step.
    level = economy.price / 300 * lots.factor(0.7, 1.4)
    cash = _money(sum(city.price for city in cities) * lots.factor(0.14, 0.45))
    return Scenario(
        name=f"random-{seed}",
        board=board,
        news=_news(lots, board, level),
        start=Start(cash=cash, corpz=max(round(len(cities) * lots.between(0.35, 0.9)), 4)),
        bonus=Bonus(cash=_money(economy.price * lots.factor(0.3, 1.5)), corpz=lots.whole(1, 3)),
        oceans=Oceans(fees=tuple(_money(ocean_fee * n**1.8) for n in range(1, oceans + 1))),
        stoxx=Market(
            supply=lots.whole(5, 9), bank_pays=_money(10 * level), bank_charges=_money(80 * level)
        ),
        events=Events(
            crisis_fee=_money(100 * level),
            nobel_fee=_money(100 * level),
            dealer_pays=_money(50 * level),
            dealer_charges=_money(150 * level),
        ),
        debt=Debt(
            corpz_sale=_money(30 * level), loan=_money(200 * level), takeover=_money(50 * level)
        ),
        block_party=BlockParty(cash=_money(1.2 * cash), small_table_cash=_money(1.8 * cash)),
    )


def _money(amount: float) -> int:
    return max(round(amount / 5), 1) * 5


def _board(lots: _Lots, economy: _Economy, size: int) -> tuple[BoardField, ...]:
    corners = (Kind.FISCAL_YEAR, Kind.HQ, Kind.VACATION, Kind.CRISIS)
    kinds = {side * size // 4: kind for side, kind in enumerate(corners)}
    others = [Kind.NOBEL_PRIZE, Kind.ARMS_DEALER, *[Kind.NEWS] * lots.whole(1, size // 10)]
    others += [Kind.OCEAN] * lots.whole(0, size // 8) + [Kind.INFLUENCE] * lots.whole(1, 3)
    free = [position for position in range(size) if position not in kinds]
    kinds |= dict(zip(lots.shuffled(free), others, strict=False))
    places = [position for position in free if position not in kinds]
    regions = max(len(places) // lots.whole(2, 4), 3)
    board = [
        _city(lots, economy, position, rank / (len(places) - 1), rank * regions // len(places))
        for rank, position in enumerate(places)
    ]
    prices = {kind: economy.price * lots.factor(0.6, 1.6) for kind in (Kind.OCEAN, Kind.INFLUENCE)}
    media = min(position for position, kind in kinds.items() if kind == Kind.INFLUENCE)
    for position, kind in kinds.items():
        name = f"{kind.word.replace('_', ' ').title()} {_letters(position)}"
        price = _money(prices[kind]) if kind in prices else 0
        board.append(
            BoardField(
                position=position, kind=kind, name=name, price=price, censors=position == media
            )
        )
    return tuple(sorted(board, key=lambda field: field.position))


def _letters(number: int) -> str:
    """A digit in a name would read as an amount on a News card."""
    return chr(ord("A") + number // 26) + chr(ord("a") + number % 26)


def _city(lots: _Lots, economy: _Economy, position: int, rank: float, region: int) -> BoardField:
    """`rank` runs from 0 for the first city to 1 for the last."""
    price = _money(economy.price * economy.spread ** (rank - 0.5) * lots.factor(0.9, 1.1))
    slots = economy.slots - (lots.between(0, 1) < 0.2)
    empty, full = 0.08 * price, price * economy.full_fee * lots.factor(0.85, 1.15)
    lowest, highest = economy.borders
    return BoardField(
        position=position,
        kind=Kind.CITY,
        name=f"City {_letters(position)}",
        region=f"Region {_letters(region)}",
        price=price,
        border=round(lowest + (highest - lowest) * rank + lots.between(-1, 1)),
        fees=tuple(
            _money(empty + (full - empty) * (corpz / slots) ** economy.curve)
            for corpz in range(slots + 1)
        ),
        stoxx=tuple(
            Stoxx(lots.whole(0, 5)) if lots.between(0, 1) < economy.stoxx_share else None
            for _ in range(slots)
        ),
    )


def _news(lots: _Lots, board: tuple[BoardField, ...], level: float) -> tuple[NewsCard, ...]:
    cities = lots.shuffled(field for field in board if field.kind == Kind.CITY) * 7
    a, b, c, d, e, f = (city.name for city in cities[:6])
    small, large = _money(80 * level), _money(lots.factor(150, 600) * level)
    effects = [
        *(f"{a} +1 arms", f"{b} {small}b > {c}", f"{d} +1 general", f"{e} +1 leader"),
        *(f"{f} +1 corpz", f"{a} -{small}b", f"{c} -1 corpz; {c} +{small}b"),
        *(f"{cities[6].region} -{small}b", "rolled city -1 corpz", "lowest roll goes into crisis"),
        *("highest roll razes a city", "best cities -1 corpz; everyone +3 corpz"),
        *(f"everyone +{large}b", "share all cash", "two poorest half cash > richest"),
        *("return all tech", "craps", "group A +1 leader", "group B +1 general", "nothing"),
    ]
    return tuple(
        NewsCard(title=f"News {number}", steps=parse_steps(effect, board), count=lots.whole(1, 2))
        for number, effect in enumerate(lots.shuffled(effects)[: lots.whole(10, 20)], 1)
    )
