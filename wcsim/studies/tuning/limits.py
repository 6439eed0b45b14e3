"""What the designer lets the tuner change, and how a wish becomes printable numbers."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from wcsim.errors import InputError
from wcsim.option_names import option_name
from wcsim.scenario.model.limits import MAX_AMOUNT, MAX_BORDER, MAX_PIECES
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.overrides.apply import rounding_step, setting_values
from wcsim.scenario.text.catalog import SETTINGS
from wcsim.scenario.text.cells import Cell
from wcsim.studies.keys import Bound, blamed_on, read_value

Values = dict[str, int]


@dataclass(frozen=True)
class Wishes:
    """The options of `tune` that limit its search."""

    vary: Sequence[Bound] = ()
    lock: Sequence[str] = ()
    bound: Sequence[Bound] = ()
    max_cards: int | None = None

    @property
    def options(self) -> dict[str, object]:
        """For a command line."""
        texts = {"vary": list(self.vary), "lock": list(self.lock), "bound": list(self.bound)}
        return {**texts, "max_cards": self.max_cards}


def numbers_of(scenario: Scenario, key: str) -> Values:
    values = setting_values(scenario, key)
    numbers = {name: value for name, value in values.items() if type(value) is int}
    if len(numbers) < len(values):
        raise ValueError("is not a number; try its values with wcsim sweep")
    return numbers


def card_of(key: str) -> str | None:
    """The property that a canonical key belongs to."""
    owner = key.rpartition(".")[0]
    return owner if "." in owner and not key.startswith(("piles.", "news.", "players.")) else None


@dataclass
class Limits:
    """The lowest and highest value of each key. A locked key has one value for both."""

    ranges: dict[str, tuple[int, int]] = field(default_factory=dict)
    steps: dict[str, int] = field(default_factory=dict)  # what each key's values are multiples of

    @classmethod
    def of(cls, scenario: Scenario, wishes: Wishes) -> "Limits":
        limits = cls()
        for key in ("properties.all.price", "cities.all.fees", *(x.key for x in wishes.vary)):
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
                limits.ranges |= {
                    name: (now, now) for name, now in _lockable(scenario, key).items()
                }
        return limits

    def _bound(self, scenario: Scenario, bound: Bound) -> None:
        if bound.ends is None:
            raise ValueError(Bound.FORM)
        low, high = bound.ends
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


def _lockable(scenario: Scenario, key: str) -> Values:
    """A key may also name whole cards, as `cities.moscow` or `oceans.all` do."""
    found: Values = {}
    for suffix in (".price", ".fees", ".border", ".mortgage"):
        try:
            found |= numbers_of(scenario, key + suffix)
        except InputError:
            continue
    return found or numbers_of(scenario, key)
