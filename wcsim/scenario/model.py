"""A whole scenario: settings, board, News, card piles and targets."""

import hashlib
from typing import Any

from pydantic import Field

from wcsim.scenario.board import BoardField
from wcsim.scenario.limits import MAX_FIELDS, MIN_FIELDS
from wcsim.scenario.news import NewsCard
from wcsim.scenario.settings import (
    Analysis,
    BlockParty,
    Bonus,
    Debt,
    Events,
    Market,
    Model,
    Oceans,
    Pieces,
    Rules,
    Score,
    Start,
)
from wcsim.scenario.targets import DEFAULT_TARGETS, Band, Metric
from wcsim.scenario.words import WILD, WIN

STAND_IN_NOTE = (
    "Stand-in board: the rulebook does not show the printed board, so prices, fees and borders "
    "are assumed. Type in the printed cards before acting on these numbers."
)


class Piles(Model):
    """How many of each card the box holds, by the card's number, WILD or WIN."""

    leader: dict[int, Pieces] = dict.fromkeys([*range(1, 10), WILD], 3)
    general: dict[int, Pieces] = dict.fromkeys([3, 4, 5, 6, WIN], 6)


class Scenario(Model):
    name: str
    description: str = ""
    start: Start = Start()
    rules: Rules = Rules()
    bonus: Bonus = Bonus()
    stoxx: Market = Market()
    oceans: Oceans = Oceans()
    events: Events = Events()
    debt: Debt = Debt()
    score: Score = Score()
    block_party: BlockParty = BlockParty()
    analysis: Analysis = Analysis()
    piles: Piles = Piles()
    targets: dict[Metric, Band] = DEFAULT_TARGETS
    board: tuple[BoardField, ...] = Field(min_length=MIN_FIELDS, max_length=MAX_FIELDS)
    news: tuple[NewsCard, ...] = ()

    @property
    def properties(self) -> list[BoardField]:
        return [field for field in self.board if field.is_property]

    @property
    def regions(self) -> list[str]:
        return list(dict.fromkeys(field.region for field in self.board if field.region))

    @property
    def is_stand_in(self) -> bool:
        return any(field.is_stand_in for field in self.board)

    @property
    def fingerprint(self) -> str:
        """Differs whenever anything but the name, description or targets does."""
        content = self.model_dump_json(exclude={"name", "description", "targets"})
        return hashlib.sha256(content.encode()).hexdigest()[:12]

    @property
    def meta(self) -> dict[str, Any]:
        """What every result made from this scenario says about it."""
        return {
            "scenario": self.name,
            "fingerprint": self.fingerprint,
            "stand_in": self.is_stand_in,
        }

    @property
    def notes(self) -> list[str]:
        return [STAND_IN_NOTE] if self.is_stand_in else []
