import pytest

from wcsim.scenario.model.board import BoardField
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.model.settings import Rules
from wcsim.scenario.model.words import Kind

CITIES = {
    1: {"name": "Open", "border": 3, "fees": (10, 20, 100, 200, 300, 400)},
    2: {"name": "Walled", "border": 11, "fees": (0, 100, 110, 120)},
    3: {"name": "Hamlet", "border": 6, "fees": (0, 80)},
    4: {"name": "Sealed", "border": 15, "fees": (0, 50, 500)},
}
OTHERS = {0: Kind.FISCAL_YEAR, 5: Kind.HQ, 6: Kind.INFLUENCE, 7: Kind.INFLUENCE, 9: Kind.CRISIS}


def city(position, **card):
    blank_slots = [None] * (len(card["fees"]) - 1)
    return BoardField(position=position, kind=Kind.CITY, region="North", stoxx=blank_slots, **card)


@pytest.fixture
def small():
    """Makes a scenario of 12 fields whose numbers do not follow the shipped board."""

    def make(kinds=OTHERS, **rules):
        board = [
            city(at, **CITIES[at])
            if at in CITIES
            else BoardField(position=at, kind=kinds.get(at, Kind.NEWS), name=f"Field {at}")
            for at in range(12)
        ]
        return Scenario(name="small", board=board, rules=Rules(**rules))

    return make
