"""Whatever validates is safe for the engine."""

import pytest
from pydantic import ValidationError

from wcsim.scenario.model.scenario import Scenario

CHANGE = {"effect": "change", "amount": 1}


def card(*steps, count=1):
    return [{"title": "x", "steps": steps, "count": count}]


@pytest.mark.parametrize(
    ("position", "change", "cause"),
    [
        (19, {"position": 21}, "no field has position 19, 20"),
        (19, {"position": 18}, "already that of"),
        (0, {"kind": "hq"}, "field 0 must be"),
        (5, {"kind": "fiscal_year"}, "only Fiscal Year"),
        (2, {"name": "ARMELBUTTEL"}, "also the name"),
        (2, {"region": "NEBELKÜSTE"}, "is spelt"),
        (1, {"name": "a\x1b[31m"}, "control character"),
        (1, {"name": "  "}, "at least 1"),
        (1, {"fees": [10], "stoxx": []}, "a city needs"),
        (1, {"fees": [10] * 10, "stoxx": [None] * 9}, "at most 9"),
        (1, {"stoxx": [None]}, "1 Stoxx entries for 3 slots"),
        (1, {"values": [1, 2]}, "2 values for 4 fees"),
        (4, {"fees": [1, 2]}, "has no fees"),
        (1, {"censors": True}, "has no censors"),
        (3, {"price": 10}, "has no price"),
    ],
)
def test_unsafe_fields_are_refused(twenty, position, change, cause):
    parts = twenty.model_dump()
    parts["board"][position].update(change)
    with pytest.raises(ValidationError, match=cause):
        Scenario.model_validate(parts)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"oceans": {"fees": [30]}}, "2 oceans"),
        ({"piles": {"leader": {0: 1}}}, "a card shows"),
        ({"piles": {"general": {32: 1}}}, "a card shows"),
        ({"piles": {"general": {3: 200, 4: 1}}}, "201 cards"),
        ({"targets": {"seat_gap": {"high": 5}}}, "is a share"),
        ({"news": card(count=101) * 2}, "202 News cards"),
        ({"news": card(CHANGE | {"target": {"who": "property", "name": "Oz"}})}, "no property"),
        ({"news": card(CHANGE | {"target": {"who": "region"}})}, "has a name"),
        ({"news": card(CHANGE | {"thing": "corpz", "amount": -201})}, "200 pieces"),
        ({"news": card(CHANGE | {"otherwise": True})}, "earlier step"),
        ({"news": card({"effect": "pay", "to": {"who": "everyone"}})}, "can be paid"),
        ({"news": card({"effect": "pay", "amount": -1})}, "negative"),
        ({"news": card({"effect": "raze", "target": {"who": "oceans"}})}, "for players"),
        ({"news": card({"effect": "return_stoxx"})}, "type of Stoxx"),
        ({"news": card({"effect": "craps", "amount": 5})}, "takes no 'amount'"),
    ],
)
def test_unsafe_scenarios_are_refused(twenty, change, cause):
    with pytest.raises(ValidationError, match=cause):
        Scenario.model_validate(twenty.model_dump() | change)


def test_a_board_needs_a_city():
    board = [{"position": n, "kind": "hq" if n else "fiscal_year", "name": "x"} for n in range(12)]
    with pytest.raises(ValidationError, match="no city"):
        Scenario(name="x", board=board)


def test_the_order_of_fields_and_pile_cards_makes_no_difference(twenty):
    parts = twenty.model_dump()
    parts["board"] = parts["board"][::-1]
    parts["piles"]["general"] = {1: 0, **dict(reversed(parts["piles"]["general"].items()))}
    assert Scenario.model_validate(parts).fingerprint == twenty.fingerprint
