"""Settings that a study varies, named by their keys."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from wcsim.errors import InputError, Problem
from wcsim.option_names import option_name
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.overrides.apply import apply_overrides, rounding_step
from wcsim.scenario.overrides.override import range_text, value_text
from wcsim.scenario.text.cells import Cell, read_whole

MOST_POINTS = 400
_STEPS_IN_RANGE = 6
_RANGE = 6


@dataclass(frozen=True)
class Axis:
    """A key, and the values to try. A text among them may be a range, `LOW..HIGH:STEP`."""

    key: str
    values: tuple[Cell, ...]

    @classmethod
    def parse(cls, text: str) -> "Axis":
        key, _, listed = (part.strip() for part in text.rpartition("="))
        if not key or not listed:
            raise ValueError("needs the form KEY=V1,V2,... or KEY=LOW..HIGH:STEP")
        values = tuple(item.strip() for item in listed.split(","))
        if any(re.fullmatch(r"0\d+\D*", value) for value in values):
            raise ValueError("commas part the values here, so write 1500, not 1,500")
        return cls(key, values)

    def __str__(self) -> str:
        return f"{self.key}={','.join(map(value_text, self.values))}"


@dataclass(frozen=True)
class Bound:
    """A key, and perhaps its lowest and highest value. An end may be a percentage, or None."""

    key: str
    ends: tuple[Cell, Cell] | None = None

    FORM = "needs the form KEY=LOW..HIGH, such as cities.all.price=50%..150%"

    @classmethod
    def parse(cls, text: str) -> "Bound":
        if "=" not in text:
            return cls(text)
        key, _, ends = text.rpartition("=")
        low, dots, high = ends.partition("..")
        if not key or not dots:
            raise ValueError(cls.FORM)
        return cls(key, (low.strip() or None, high.strip() or None))

    def __str__(self) -> str:
        return self.key if self.ends is None else f"{self.key}={range_text(self.ends)}"


@contextmanager
def blamed_on(name: str, given: object) -> Iterator[None]:
    """Errors name the option that the user gave, not the override that stands behind it."""
    try:
        yield
    except InputError as error:
        raise InputError(
            *(Problem(f"{option_name(name)} {given}", each.cause) for each in error.problems)
        ) from None
    except ValueError as error:
        raise InputError.at(f"{option_name(name)} {given}", str(error)) from None


def spelt_out(scenario: Scenario, axis: Axis) -> Axis:
    """With its ranges as single values, each of which the scenario takes."""
    with blamed_on("vary", axis):
        step = rounding_step(scenario, axis.key)
        values = tuple(value for item in axis.values for value in _expand(item, step))
        for value in values:
            apply_overrides(scenario, [(axis.key, value)])
    return Axis(axis.key, values)


def _expand(item: Cell, money_step: int) -> list[Cell]:
    found = _RANGE.fullmatch(item.strip()) if isinstance(item, str) else None
    if not found:
        return [item]
    if found[2] and not found[4]:
        raise ValueError("give both ends in percent, or neither")
    unit, low, high = found[4], read_whole(found[1], money=True), read_whole(found[3], money=True)
    grain = 5 if unit else money_step
    step = (
        read_whole(found[5], money=True)
        if found[5]
        else max(round((high - low) / _STEPS_IN_RANGE / grain), 1) * grain
    )
    if high < low or step <= 0:
        raise ValueError("a range runs from low to high, in steps above 0")
    if (high - low) // step >= MOST_POINTS:
        raise ValueError(f"has more than {MOST_POINTS} values; take larger steps")
    return [f"{value}%" if unit else value for value in (*range(low, high, step), high)]
