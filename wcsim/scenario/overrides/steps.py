"""What a game's amounts are multiples of. Percentages round to that, so that they can be paid."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from wcsim.scenario.model.limits import MONEY_STEP
from wcsim.scenario.overrides.draft import Draft
from wcsim.scenario.text.catalog import SETTINGS

_STEPS = (1000, 500, 100, 50, 10, 5, 2, 1)
# One odd price does not make a board's step.
_NEARLY_ALL = 0.9
_MONEY_KEYS = [key for key, setting in SETTINGS.items() if setting.type.is_money]


class MoneySteps(NamedTuple):
    price: int
    mortgage: int
    fee: int  # also of cities' values
    setting: int


def money_steps(draft: Draft) -> MoneySteps:
    prices = [field.price for field in draft.board]
    mortgages = [field.mortgage or 0 for field in draft.board]
    fees = [amount for field in draft.board for amount in (*field.fees, *field.values)]
    values = [draft.settings[key] for key in _MONEY_KEYS]
    settings = [x for each in values for x in (each if isinstance(each, tuple) else (each,))]
    # Round prices alone may be chance. A step above the usual one must hold on every card.
    shared = math.gcd(*prices, *mortgages, *fees) or MONEY_STEP
    largest = max(MONEY_STEP, *(step for step in _STEPS if shared % step == 0))

    def step(amounts: Iterable[int]) -> int:
        paid = [amount for amount in amounts if amount]
        return next(
            step
            for step in _STEPS
            if step <= largest and sum(x % step == 0 for x in paid) >= _NEARLY_ALL * len(paid)
        )

    return MoneySteps(step(prices), step(prices + mortgages), step(fees), step(settings))
