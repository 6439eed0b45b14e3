"""The portfolio score of a position at a real table. It shares no code with the engine."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import pandas as pd

from wcsim.message import Message
from wcsim.result import Result, put_messages, titled
from wcsim.scenario.model.board import BoardField
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.model.words import Kind
from wcsim.version import __version__

# The six columns of the rulebook's score table.
PARTS = ("cities", "cash", "army", "stoxx", "bankrupt", "oceans_influences")
PILES = ("leader", "general")


@dataclass(frozen=True)
class Holding:
    card: BoardField
    corpz: int = 0
    bankrupt: bool = False


@dataclass(kw_only=True)
class Stated:
    """By item, the amount of each row that is no property, and where the file has it."""

    details: dict[str, Any] = field(default_factory=dict)
    places: dict[str, str] = field(default_factory=dict)


@dataclass
class PlayerPosition(Stated):
    name: str
    cash: int = 0
    army: int = 0
    stoxx: int = 0
    holdings: list[Holding] = field(default_factory=list)
    # By part, in b, for properties that were added up by hand. Mortgages are negative.
    sums: dict[str, int] = field(default_factory=dict)

    def hand(self, pile: str) -> tuple[int, ...]:
        """The cards whose faces are known."""
        return tuple(self.details.get(f"{pile} hand", ()))

    def cards(self, pile: str) -> int | None:
        """How many, if that is known."""
        count: int | None = self.details.get(pile)
        return len(self.hand(pile)) if count is None and f"{pile} hand" in self.details else count


@dataclass
class RealTable(Stated):
    place: str  # of the file
    players: list[PlayerPosition] = field(default_factory=list)  # who are still in, in turn order

    @property
    def seats(self) -> int:
        """How many began."""
        return int(self.details.get("players", len(self.players)))


class Item(NamedTuple):
    part: str
    item: str
    pieces: int | None
    value: int


def portfolio_items(player: PlayerPosition, scenario: Scenario) -> Iterator[Item]:
    score = scenario.score
    yield Item("cash", Message("cell.item.cash"), None, player.cash)
    yield Item("army", Message("cell.item.army"), player.army, player.army * score.corpz)
    yield Item("stoxx", Message("cell.item.stoxx"), player.stoxx, player.stoxx * score.stoxx)
    for holding in player.holdings:
        card = holding.card
        if holding.bankrupt:
            # The card is turned over, and shows only its mortgage sum.
            yield Item("bankrupt", card.name, None, -card.mortgage_sum)
        elif card.kind == Kind.CITY:
            yield Item("cities", card.name, holding.corpz, card.city_values[holding.corpz])
        else:
            value = card.price * score.holding_percent // 100
            yield Item("oceans_influences", card.name, None, value)
    for part, amount in player.sums.items():
        yield Item(part, Message("cell.item.typed_sum"), None, amount)


def portfolio_parts(player: PlayerPosition, scenario: Scenario) -> dict[str, int]:
    """The six parts, which add up to the player's score."""
    items = list(portfolio_items(player, scenario))
    return {part: sum(item.value for item in items if item.part == part) for part in PARTS}


def score_position(table: RealTable, scenario: Scenario) -> Result:
    """The tables `portfolio`, in the players' order, and `items`. Tied players share a place."""
    players, played = table.players, scenario.for_players(table.seats)
    portfolio = pd.DataFrame([portfolio_parts(player, played) for player in players])
    portfolio.insert(0, "total", portfolio.sum(axis="columns"))
    portfolio.insert(0, "player", [player.name for player in players])
    portfolio["place"] = portfolio["total"].rank(method="min", ascending=False).astype(int)
    rows = [
        (player.name, *item)
        for player in players
        for item in sorted(portfolio_items(player, played), key=lambda i: PARTS.index(i.part))
    ]
    items = pd.DataFrame(rows, columns=["player", "part", "item", "count", "value"])
    items = items.astype({"count": "Int64"})
    put_messages(items, "item", [row[2] for row in rows])
    tables = {
        "portfolio": titled(portfolio, "position"),
        "items": titled(items, "position_items"),
    }
    uses_board = any(player.holdings for player in players)
    notes = scenario.notes if uses_board else []
    return Result({"version": __version__, **scenario.meta}, tables, notes)
