"""Settings that a study varies, named by their keys."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from fractions import Fraction

from wcsim.errors import InputError, Problem
from wcsim.option_names import option_name
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.overrides.apply import (
    apply_overrides,
    find_editables,
    is_relative,
    rounding_step,
    setting_values,
)
from wcsim.scenario.overrides.doubts import Author
from wcsim.scenario.overrides.draft import Draft
from wcsim.scenario.overrides.override import range_text, value_text
from wcsim.scenario.text import cells
from wcsim.scenario.text.catalog import MONEY, SETTINGS
from wcsim.scenario.text.cells import Cell
from wcsim.scenario.text.changes import Change, read_change
from wcsim.scenario.text.ranges import Range, find_range

MOST_POINTS = 400
_STEPS_IN_RANGE = 6
_PERCENT_STEP = 5
_THOUSANDS = re.compile(r"(?<![0-9.])(?=([1-9][0-9]{0,2}),([0-9]{3})(?![0-9]))")
# 0,05 and 1,000; 102,5% and 80,120%; x1,5.
_ONE_FIGURE = re.compile(
    r",0[0-9]|(?:^|[, ])[+-]?[0-9]{1,3}, ?[0-9]+ ?(?:%|x|h|std)|[x*][0-9]+,[0-9]", re.IGNORECASE
)


def _key_and_rest(text: str) -> tuple[str, str]:
    """The second sign in `KEY=<=150%` belongs to the range."""
    found = re.fullmatch(r"(.+)(?<![<>])=(.*)", text)
    return (found[1].strip(), found[2].strip()) if found else ("", "")


@dataclass(frozen=True)
class Axis:
    """A key, and the values to try. A text among them may be a range, `LOW..HIGH:STEP`."""

    key: str
    values: tuple[Cell, ...]
    typed: str = ""  # all values as one text, which only `spelt_out` can part for certain

    @classmethod
    def parse(cls, text: str) -> "Axis":
        key, listed = _key_and_rest(text)
        if not key or not listed:
            raise ValueError("needs the form KEY=V1,V2,... or KEY=LOW..HIGH:STEP")
        return cls(key, (), listed)

    def __str__(self) -> str:
        return f"{self.key}={self.typed or ','.join(map(value_text, self.values))}"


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
        key, rest = _key_and_rest(text)
        if not key or (ends := find_range(rest)) is None:
            raise ValueError(cls.FORM)
        if ends.is_strict:
            raise ValueError("a bound includes its end; write at least or at most, or LOW..HIGH")
        low, high, _ = ends.with_units
        return cls(key, (low or None, high or None))

    def __str__(self) -> str:
        return self.key if self.ends is None else f"{self.key}={range_text(self.ends)}"


def read_value(key: str, cell: Cell) -> Change:
    """A number for this canonical key, as `set` reads it: as a factor and an amount to add."""
    setting = SETTINGS.get(key.split(".", 2)[2] if key.startswith("players.") else key)
    kind = setting.type if setting else MONEY
    change = read_change(cell, kind.read_amount, counts_percent=kind.counts_percent)
    return change or Change(Fraction(0), kind.read_amount(cell))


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
        items = _parted(scenario, axis) if axis.typed else axis.values
        values = tuple(value for item in items for value in _expanded(scenario, axis.key, item))
        for value in values:
            apply_overrides(scenario, [(axis.key, value)])
    return Axis(axis.key, values)


def _parted(scenario: Scenario, axis: Axis) -> tuple[str, ...]:
    """At semicolons, or else at commas. In a list of fees, semicolons part the amounts."""
    text, present = cells.text_of(axis.typed), setting_values(scenario, axis.key).values()
    is_list = any(each.parts for each in find_editables(Draft.of(scenario), axis.key))
    if ";" in text and (not is_list or ("%" in text and not re.search("%,|[0-9];", text))):
        return tuple(each.strip() for each in text.strip("; ").split(";"))
    numbers = [each for each in present if type(each) is int]
    for first, rest in _THOUSANDS.findall(text) if numbers else ():
        # 50,100 are two fees, but 1,200 may be one sum. The present value tells which.
        if len(first) == 1 or int(first) * int(first + rest) <= max(numbers) ** 2:
            raise ValueError(
                f"commas part the values here; write {first}{rest} for one value, "
                f"or {first};{rest} for two"
            )
    if _ONE_FIGURE.search(text) and numbers:
        raise ValueError(
            "commas part the values here, but could also belong to a figure; put semicolons "
            "between the values, and give each its unit: 90%;102,5% or 1000;1500"
        )
    return tuple(each.strip() for each in text.strip(", ").split(","))


def _expanded(scenario: Scenario, key: str, item: Cell) -> list[Cell]:
    present, ends, stride = setting_values(scenario, key), None, ""
    if isinstance(item, str) and all(type(each) is int for each in present.values()):
        span, _, stride = item.rpartition(":")
        if (ends := find_range(span)) is None:
            ends, stride = find_range(item), ""
    if ends is None:
        apply_overrides(scenario, [(key, item)], Author.OPTION)
        return [item]
    if not ends.low or not ends.high:
        raise ValueError("a range to try needs both ends, as in 1000..2000")
    ends, step = ends.with_units, rounding_step(scenario, key)
    values = _steps(next(iter(present)), ends, stride.strip(), step)
    # The values between two clear ends are clear too.
    for end in ends.low, ends.high:
        apply_overrides(scenario, [(key, end)], Author.OPTION)
    return values


def _steps(key: str, ends: Range, stride: str, money_step: int) -> list[Cell]:
    """Both ends are values, or both percentages, or both amounts to add."""
    texts = ends.low, ends.high
    first, last = (read_value(key, each) for each in texts)
    are_changes = [is_relative(key, each) for each in texts]
    low: Fraction | int
    high: Fraction | int
    if not any(are_changes):
        low, high, grain, form = first.amount, last.amount, money_step, ""
    elif all(are_changes) and first.amount == last.amount == 0:
        low, high, grain, form = 100 * first.factor, 100 * last.factor, _PERCENT_STEP, "{:.10g}%"
    elif all(are_changes) and first.factor == last.factor == 1:
        low, high, grain, form = first.amount, last.amount, money_step, "{:+.0f}"
    else:
        raise ValueError("give both ends alike: 1000..2000, 80%..120% or -100..+100")
    step: Fraction | int = max(round((high - low) / _STEPS_IN_RANGE / grain), 1) * grain
    if stride and form.endswith("%"):
        step = cells.read_decimal(cells.without_percent(stride))
    elif stride and is_relative(key, stride):
        raise ValueError("the step must be a plain number, as in 1000..2000:250")
    elif stride:
        step = read_value(key, stride).amount
    if high < low or step <= 0:
        raise ValueError("a range runs from low to high, in steps above 0")
    if (count := -((low - high) // step)) > MOST_POINTS:
        raise ValueError(f"has more than {MOST_POINTS} values; take larger steps")
    values = [*(low + number * step for number in range(count)), high]
    return [form.format(float(value)) if form else int(value) for value in values]
