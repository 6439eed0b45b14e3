"""What the designer lets a search change, and how a wish becomes printable numbers."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from wcsim.errors import InputError
from wcsim.message import Message
from wcsim.option_names import option_name
from wcsim.scenario.model.limits import MAX_AMOUNT, MAX_BORDER, MAX_PIECES
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.overrides.apply import is_by_players, rounding_step, setting_values, table_of
from wcsim.scenario.text.catalog import SECTIONS, SETTINGS
from wcsim.scenario.text.cells import Cell
from wcsim.studies.keys import Bound, blamed_on, read_value

Values = dict[str, int]


@dataclass(frozen=True)
class Wishes:
    """The options that limit a search."""

    vary: Sequence[Bound] = ()
    lock: Sequence[str] = ()
    bound: Sequence[Bound] = ()
    max_cards: int | None = None
    max_rules: int | None = None

    def __post_init__(self) -> None:
        for name in "max_cards", "max_rules":
            if (getattr(self, name) or 0) < 0:
                raise InputError.at(option_name(name), Message("cause.study.negative"))

    @property
    def options(self) -> dict[str, object]:
        """For a command line."""
        texts = {"vary": list(self.vary), "lock": list(self.lock), "bound": list(self.bound)}
        return {**texts, "max_cards": self.max_cards, "max_rules": self.max_rules}


def numbers_of(scenario: Scenario, key: str) -> Values:
    values = setting_values(scenario, key)
    numbers = {name: value for name, value in values.items() if type(value) is int}
    if len(numbers) < len(values):
        raise ValueError("is not a number; try its values with wcsim sweep")
    return numbers


@dataclass
class Limits:
    """The lowest and highest value of each key. A locked key has one value for both."""

    ranges: dict[str, tuple[int, int]] = field(default_factory=dict)
    steps: dict[str, int] = field(default_factory=dict)  # what each key's values are multiples of
    # The scenario as it is, the keys as they were given, and the parts that are locked whole.
    _start: Scenario | None = None
    _keys: list[str] = field(default_factory=list)
    _parts: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, scenario: Scenario, wishes: Wishes) -> "Limits":
        limits = cls(_start=scenario)
        printed = "properties.all.price", "cities.all.fees", "cities.all.border", "oceans.fees"
        for key in (*printed, *(x.key for x in wishes.vary)):
            with blamed_on("vary", key):
                limits.steps |= dict.fromkeys(
                    numbers_of(scenario, key), rounding_step(scenario, key)
                )
        varied = [each for each in wishes.vary if each.ends]
        for name, bounds in ("vary", varied), ("bound", wishes.bound):
            for bound in bounds:
                with blamed_on(name, bound):
                    limits._bound(scenario, bound)
        for key in wishes.lock:
            with blamed_on("lock", key):
                limits._lock(scenario, key)
        return limits

    @property
    def are_set(self) -> bool:
        return bool(self._keys or self._parts)

    def allows(self, new: Scenario) -> bool:
        """With every player count, each value is as it was or within its range."""
        if self._start is None or not self.are_set:
            return True
        whole = self._start, new
        by_count = [(whole[0].for_players(n), new.for_players(n)) for n in new.players]
        if any(getattr(a, x) != getattr(b, x) for a, b in (whole, *by_count) for x in self._parts):
            return False
        for key in self._keys:
            is_one = table_of(key) == "board" or is_by_players(key)
            for old, changed in [whole] if is_one else [whole, *by_count]:
                before = setting_values(old, key)
                for name, value in setting_values(changed, key).items():
                    low, high = self.ranges.get(name, (1, 0))
                    if value != before.get(name) and not (
                        type(value) is int and low <= value <= high
                    ):
                        return False
        return True

    def _lock(self, scenario: Scenario, key: str) -> None:
        """A key may name whole cards, as `cities.moscow` does, or a whole section or table."""
        if key in (*SECTIONS, "news", "house_rules"):
            self._parts.append(key)
            if key != "oceans":
                return
            key = "oceans.all"
        for each in _parts_of_cards(scenario, key) or [key]:
            values = setting_values(scenario, each).items()
            self.ranges |= {name: (now, now) for name, now in values if type(now) is int}
            self._keys.append(each)

    def _bound(self, scenario: Scenario, bound: Bound) -> None:
        if bound.ends is None:
            raise ValueError(Bound.FORM)
        low, high = bound.ends
        self._keys.append(bound.key)
        for name, now in numbers_of(scenario, bound.key).items():
            widest = self.range_of(name)
            least, most = _end(name, low, now, widest[0]), _end(name, high, now, widest[1])
            if not least <= now <= most:
                advice = f"change it with {option_name('set')}"
                raise ValueError(f"{name} is {now} now, outside these bounds; {advice}")
            self.ranges[name] = max(least, widest[0]), min(most, widest[1])

    def range_of(self, key: str) -> tuple[int, int]:
        if key in self.ranges:
            return self.ranges[key]
        general = key.split(".", 2)[2] if key.startswith("players.") else key
        if general in SETTINGS:
            return SETTINGS[general].type.bounds or (0, MAX_AMOUNT)
        if general.startswith(("piles.", "news.")):
            return 0, MAX_PIECES
        return 0, MAX_BORDER if key.endswith(".border") else MAX_AMOUNT

    def _printable(self, key: str, now: int) -> tuple[int, int]:
        """The range, narrowed to multiples of the step."""
        (least, most), step = self.range_of(key), self.steps[key]
        least, most = -(-least // step) * step, most // step * step
        return (least, most) if least <= most else (now, now)

    def fit(self, key: str, now: int, wanted: float) -> int:
        """Never the wrong way, and never to nothing."""
        (least, most), step = self._printable(key, now), self.steps[key]
        fitted = min(max(round(wanted / step) * step, least, step * (now > 0)), most)
        return fitted if (fitted - now) * (wanted - now) > 0 else now

    def scaled(self, scenario: Scenario, values: Values, factor: float) -> Values:
        """Those that change. Fees that are not among them stay, and the others rise in between."""
        found: Values = {}
        for key, now in values.items():
            owner, _, name = key.rpartition(".")
            if not name.startswith("fee_") or "fee_growth" in name:
                # A setting that is 0 could never be scaled away from it.
                wanted = now * factor if now else (factor - 1) * 5 * self.steps[key]
                found[key] = self.fit(key, now, wanted)
            elif key not in found:
                whole = numbers_of(scenario, f"{owner}.fees")
                held = {x: (fee, fee) for x, fee in whole.items() if x not in values}
                steps = dict.fromkeys(whole, self.steps[key])
                found |= Limits(self.ranges | held, steps).fit_ladder(whole, factor)
        return {key: found[key] for key, now in values.items() if found[key] != now}

    def fit_ladder(self, ladder: Values, factor: float) -> Values:
        """The scaled fees, each above the one before. Unchanged if the limits forbid that."""
        keys, step = list(ladder), self.steps[next(iter(ladder))]
        ceilings: list[int] = []
        for key in reversed(keys):
            most = self._printable(key, ladder[key])[1]
            ceilings.append(min(most, (ceilings[-1] - 1) // step * step) if ceilings else most)
        fitted, floor = {}, 0
        for key, ceiling in zip(keys, reversed(ceilings), strict=True):
            fitted[key] = min(max(self.fit(key, ladder[key], ladder[key] * factor), floor), ceiling)
            if fitted[key] < max(floor, self._printable(key, ladder[key])[0]):
                return ladder
            floor = (fitted[key] // step + 1) * step
        goes_back = any((fitted[key] - ladder[key]) * (factor - 1) < 0 for key in keys)
        return ladder if goes_back else fitted


def _end(key: str, end: Cell, now: int, open_end: int) -> int:
    if end is None or end == "":
        return open_end
    factor, amount = read_value(key, end)
    return round(now * factor) + amount


def _parts_of_cards(scenario: Scenario, key: str) -> list[str]:
    found = []
    for suffix in (".price", ".fees", ".border", ".mortgage"):
        with suppress(InputError):
            setting_values(scenario, key + suffix)
            found.append(key + suffix)
    return found
