"""The exact odds as tables. Unlike the rest of wcsim.odds, this package imports pandas."""

from wcsim.odds.tables.air import air_odds
from wcsim.odds.tables.border import border_odds
from wcsim.odds.tables.combat import attack_odds, combat_odds
from wcsim.odds.tables.craps import craps_odds
from wcsim.odds.tables.influence import influence_odds
from wcsim.odds.tables.landing import landing_odds

__all__ = [
    "air_odds",
    "attack_odds",
    "border_odds",
    "combat_odds",
    "craps_odds",
    "influence_odds",
    "landing_odds",
]
