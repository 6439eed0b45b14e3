"""Makes like cards a worse or a better buy by some amount, in numbers that can be printed."""

import math
from collections.abc import Sequence

import numpy as np

from wcsim.scenario.model.board import BoardField
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.model.words import Kind
from wcsim.scenario.overrides.override import Override
from wcsim.scenario.overrides.property_keys import field_key
from wcsim.studies.core.effects import Changes
from wcsim.studies.design.card_levers import fees_of, rewritten, room_for
from wcsim.studies.design.limits import Limits, numbers_of

_FURTHEST = 4  # as a factor on a price or a fee
# A number of a city is not changed by a smaller part.
_PETTY = 0.08
# A guess for the first step: one point of border makes a city so much worse.
_BORDER, _MOST_BORDER = 0.15, 3
# Oceans with high fees are bought always or never, with no fair price in between. So their fees
# take this part of a change.
_OCEAN_FEES = 2 / 3
# Below this part of their fees, oceans are worth their cruises, and only the price helps.
_LEAST_OCEAN_FEES = 1 / 3


def _priced(card: BoardField, factor: float, limits: Limits) -> BoardField:
    key = f"{field_key(card)}.price"
    wanted = max(card.price, limits.steps[key]) * np.clip(factor, 1 / _FURTHEST, _FURTHEST)
    return card.model_copy(update={"price": limits.fit(key, card.price, wanted)})


def _is_petty(old: float, new: float) -> bool:
    return abs(new - old) <= _PETTY * old


def _city(
    scenario: Scenario, card: BoardField, factor: float, limits: Limits, borders: bool
) -> BoardField:
    """By its price. Where another city's is in the way, by its fees, and last by its border."""
    cities = [
        x
        for x in scenario.board
        if x.kind == Kind.CITY and (x.price, x.fees) != (card.price, card.fees)
    ]
    price, fee = max(card.price, 1), card.fees[-1]
    new = _priced(card, np.clip(price * factor, *room_for(card, cities)["price"]) / price, limits)
    new = card if _is_petty(card.price, new.price) else new
    left = factor * price / max(new.price, 1)
    if abs(math.log(left)) < _BORDER / 2:
        return new
    top = np.clip(fee / np.clip(left, 1 / _FURTHEST, _FURTHEST), *room_for(new, cities)["fee"])
    if fee and not _is_petty(fee, top):
        fees = tuple(limits.fit_ladder(fees_of(card), top / fee).values())
        new, left = new.model_copy(update={"fees": fees}), left * fees[-1] / fee
    if borders:
        higher = card.border + np.clip(math.log(left) / _BORDER, -_MOST_BORDER, _MOST_BORDER)
        most = max(each.border for each in (card, *cities))
        border = limits.fit(f"{field_key(card)}.border", card.border, min(higher, most))
        new = new.model_copy(update={"border": border})
    return new


def shifted(
    scenario: Scenario, cards: Sequence[BoardField], shift: float, limits: Limits, *, is_free: bool
) -> Changes:
    """As if they cost `shift` more. Unless it `is_free`, borders and the oceans' fees stay."""
    first, changes = cards[0], list[Override]()
    price = max(first.price, limits.steps[f"{field_key(first)}.price"])
    factor = max(1 + shift / price, 1 / _FURTHEST**2)
    oceans = [each for each in scenario.board if each.kind == Kind.OCEAN]
    if is_free and list(cards) == oceans:
        old = numbers_of(scenario, "oceans.fees")
        is_locked = _priced(first, factor, limits) == first
        part, least = (1, 1 / _FURTHEST) if is_locked else (_OCEAN_FEES, _LEAST_OCEAN_FEES)
        new = limits.fit_ladder(old, float(np.clip(factor**-part, least, _FURTHEST)))
        if new != old:
            changes.append(Override("oceans.fees", ";".join(map(str, new.values()))))
            # What the fees can take no more of goes onto the price in full.
            covered = min(factor, least ** (-1 / part))
            factor += covered * (max(new.values()) / max(*old.values(), 1) - 1)
    for card in cards:
        is_city = card.kind == Kind.CITY
        new_card = (
            _city(scenario, card, factor, limits, is_free)
            if is_city
            else _priced(card, factor, limits)
        )
        changes += rewritten(card, new_card)
    return tuple(changes)
