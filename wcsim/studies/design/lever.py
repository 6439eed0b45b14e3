"""One thing that a search may change, with the levels that it may have."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

from wcsim.runner.match import Match
from wcsim.scenario.overrides.apply import setting_values
from wcsim.scenario.overrides.override import Override
from wcsim.studies.core.effects import Changes

# The reach from which a lever is expected to matter.
STRONG = 0.4

# By player count, a value for each dial. A count that is left out plays as before.
Chosen = Mapping[int, tuple[Any, ...]]


@dataclass(frozen=True)
class Dial:
    """A value's place says how far it lies from no change: 1 or -1 is a large step."""

    values: Sequence[Any]
    places: Sequence[float]
    by_players: bool = False
    strain: float = 1  # how much a table minds a large step

    @classmethod
    def of(
        cls, places: Mapping[Any, float], *, by_players: bool = False, strain: float = 1
    ) -> "Dial":
        values = sorted(places, key=places.__getitem__)
        return cls(values, [places[each] for each in values], by_players, strain)


ON = Dial([True], [1], strain=0)


@dataclass(frozen=True, eq=False)
class Lever:
    """Its numbers only steer the search. No verdict rests on them."""

    name: str
    dials: tuple[Dial, ...]
    changes: Callable[[Chosen], Changes]
    reach: float = 0.25  # a guess at how much it moves a game, from 0 to 1
    bother: float = 1  # for those who must learn and play it; a changed number is 1
    rules: int = 1
    keys: frozenset[str] = frozenset()  # two levers that share one cannot be combined
    cards: Callable[[tuple[Any, ...]], frozenset[str]] | None = None
    ends_early: bool = False
    is_own: bool = False
    has_breadth: bool = False  # its last dial says on what part of the board the others act

    def first_tries(self) -> list[tuple[int, ...]]:
        """The levels at which it is played alone. The more it may do, the more of them."""
        sizes = [len(dial.values) for dial in self.dials]
        if self.has_breadth:
            *factors, widest = sizes
            ends = product(*((1, (size + 1) // 2, size) for size in factors))
            return [(*each, widest) for each in dict.fromkeys(ends)]
        parts = (1, 0.5, 0) if self.reach >= 1 else (1, 0) if self.reach >= STRONG else (1,)
        return list(
            dict.fromkeys(tuple(1 + round(x * (size - 1)) for size in sizes) for x in parts)
        )


def by_settings(
    match: Match, settings: Callable[..., Mapping[str, Any]]
) -> Callable[[Chosen], Changes]:
    """The usual table's values become the general ones, and other counts get their own."""
    scenario = match.scenario

    def changes(chosen: Chosen) -> Changes:
        wanted = {players: settings(*values) for players, values in chosen.items()}
        general = wanted.get(match.players, {})
        found = [Override(*each) for each in general.items()]
        for players in sorted({*wanted, *scenario.sold_for}):
            own, stated = wanted.get(players, {}), scenario.players.get(players, {})
            for key in {**general, **own}:
                if players not in wanted:
                    entries = setting_values(scenario.for_players(players), key).values()
                    found.append(Override(f"players.{players}.{key}", ";".join(map(str, entries))))
                elif own[key] != general.get(key) or key in stated:
                    found.append(Override(f"players.{players}.{key}", own[key]))
        return tuple(found)

    return changes


def for_all(changes: Callable[..., Changes]) -> Callable[[Chosen], Changes]:
    """For a lever that is the same with every player count."""
    return lambda chosen: changes(*next(iter(chosen.values())))
