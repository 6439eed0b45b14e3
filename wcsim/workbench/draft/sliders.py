"""Factors on the prices or fees of a region, or of all cards of a kind.

A factor stands among a draft's changes, as a fraction in text. It scales the numbers of the file,
and none that was typed.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache

from wcsim.api.editing import steps_of
from wcsim.scenario.overrides.property_keys import GROUP_OF
from wcsim.scenario.text.changes import scaled
from wcsim.workbench.draft.parts import Parts, Values

_FACTOR = ".factor_of_"
_PROPERTIES = {kind.word for kind in GROUP_OF}


def slider(group: str, what: str) -> str:
    """`group` is a region's id or `all:KIND`, and `what` is `price` or `fees`."""
    return f"{group}{_FACTOR}{what}"


def is_slider(address: str) -> bool:
    return _FACTOR in address


def scaled_by(address: str) -> str:
    return address.partition(_FACTOR)[2]


def sliders_over(address: str, values: Values) -> list[str]:
    """Whether they are set or not, in the order in which they apply."""
    thing, _, part = address.partition(".")
    what = "fees" if part.startswith("fee_") else part
    if what not in ("fees", "price") or (kind := values.get(f"{thing}.kind")) not in _PROPERTIES:
        return []
    region = values.get(f"{thing}.region")
    return [slider(each, what) for each in (f"all:{kind}", *([region["id"]] if region else []))]


def reach_of_sliders(values: Values) -> dict[str, list[str]]:
    """Every slider that the board has, with the addresses under it."""
    found: dict[str, list[str]] = {}
    for address in values:
        for each in sliders_over(address, values):
            found.setdefault(each, []).append(address)
    return found


_steps = lru_cache(maxsize=4)(lambda base: steps_of(base.model))


def scaled_numbers(base: Parts, changes: Values) -> Iterator[tuple[str, int]]:
    """Each number of the file that is under a slider which is set, as the sliders make it."""
    factors = {each: Fraction(x) for each, x in changes.items() if is_slider(each) and x}
    values = {**base.values, **changes}
    for address, number in base.values.items() if factors else ():
        if over := [each for each in sliders_over(address, values) if each in factors]:
            step = _steps(base).price if address.endswith(".price") else _steps(base).fee
            for each in over:
                number = scaled(number, factors[each], step)
            yield address, number
