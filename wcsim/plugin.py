"""What a Python bot may import. docs/own-bots.md shows how to write one."""

from wcsim.bots.plugins import based_on, compiled
from wcsim.engine.asking import is_legal, option
from wcsim.engine.choices import (
    ARMY,
    NO,
    NOBODY,
    NONE,
    PLACE_ONE,
    STOP,
    YES,
    Action,
    Bet,
    Bribe,
    Deal,
    Deck,
    Reward,
    Topic,
)
from wcsim.engine.dice import below, happens
from wcsim.engine.game import Mind
from wcsim.engine.table import Table
from wcsim.engine.victory import portfolio
from wcsim.scenario.words import WILD, WIN, Kind, Stoxx

__all__ = [
    "ARMY",
    "NO",
    "NOBODY",
    "NONE",
    "PLACE_ONE",
    "STOP",
    "WILD",
    "WIN",
    "YES",
    "Action",
    "Bet",
    "Bribe",
    "Deal",
    "Deck",
    "Kind",
    "Mind",
    "Reward",
    "Stoxx",
    "Table",
    "Topic",
    "based_on",
    "below",
    "compiled",
    "happens",
    "is_legal",
    "option",
    "portfolio",
]
