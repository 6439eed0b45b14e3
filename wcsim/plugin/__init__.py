"""What a Python bot may import. docs/reference/own-bots.md shows how to write one."""

from wcsim.engine.asking import is_legal
from wcsim.engine.rules.victory import portfolio
from wcsim.engine.state.choices import (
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
from wcsim.engine.state.game import Mind
from wcsim.engine.state.table import Table
from wcsim.plugin.decorators import based_on, compiled
from wcsim.plugin.helpers import below, happens, option
from wcsim.scenario.model.words import WILD, WIN, Kind, Stoxx, Victory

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
