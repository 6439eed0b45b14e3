"""What a Python bot may import. docs/own-bots.md shows how to write one."""

from wcsim.bots.guest.helpers import below, happens, option
from wcsim.bots.plugins import based_on, compiled
from wcsim.engine.asking import is_legal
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
    Crossing,
    Deal,
    Deck,
    Reward,
    Topic,
)
from wcsim.engine.game import Mind
from wcsim.engine.table import Table
from wcsim.engine.victory import portfolio
from wcsim.scenario.words import WILD, WIN, Kind, Stoxx, Victory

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
    "Crossing",
    "Deal",
    "Deck",
    "Kind",
    "Mind",
    "Reward",
    "Stoxx",
    "Table",
    "Topic",
    "Victory",
    "based_on",
    "below",
    "compiled",
    "happens",
    "is_legal",
    "option",
    "portfolio",
]
