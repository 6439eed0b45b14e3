"""Editions as levels of the levers, and the scenarios that they stand for."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate, pairwise, product
from typing import Any, NamedTuple

import numpy as np

from wcsim.errors import InputError
from wcsim.message import Message
from wcsim.runner.match import Match
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.overrides.apply import apply_overrides
from wcsim.stats.estimates import Array
from wcsim.studies.core.effects import Changes
from wcsim.studies.core.panel import counts_of
from wcsim.studies.design.lever import Dial, Lever
from wcsim.studies.design.limits import Limits
from wcsim.studies.design.printable import keeps_order

# By player count and dial: 0 for no change, or else the number of a value, from 1.
Levels = Array

# What a change costs, on the scale of `Goals.loss`: a rule or card, its size, and its values by
# player count.
RULE, _CARD, _SIZE, BY_PLAYERS = 0.03, 0.02, 0.05, 0.012
# How far the player counts lie apart, as a dial's places do.
_PLAYER = 0.3


class Part(NamedTuple):
    """One change of an edition, which can be taken out."""

    name: str
    changes: Changes
    cards: tuple[str, ...] = ()  # those that it mends


@dataclass
class Space:
    match: Match
    levers: Sequence[Lever]
    limits: Limits
    most_rules: int
    most_cards: int
    may_end_early: bool = True
    mended: tuple[Part, ...] = ()  # every edition has these too
    _built: dict[tuple[bytes, tuple[Part, ...]], Scenario | None] = field(default_factory=dict)

    @cached_property
    def counts(self) -> tuple[int, ...]:
        return counts_of(self.match)

    @cached_property
    def dials(self) -> list[Dial]:
        return [dial for lever in self.levers for dial in lever.dials]

    @cached_property
    def columns(self) -> dict[Lever, range]:
        ends = accumulate((len(each.dials) for each in self.levers), initial=0)
        return {x: range(*span) for x, span in zip(self.levers, pairwise(ends), strict=True)}

    @cached_property
    def _owners(self) -> list[Lever]:
        return [lever for lever in self.levers for _ in lever.dials]

    @cached_property
    def places(self) -> Array:
        """By dial and level."""
        places = np.zeros(
            (len(self.dials), 1 + max((len(x.places) for x in self.dials), default=0))
        )
        for row, dial in zip(places, self.dials, strict=True):
            row[1 : 1 + len(dial.places)] = dial.places
        return places

    @cached_property
    def _reaches(self) -> Array:
        return np.array([each.reach for each in self._owners])

    @cached_property
    def _sized(self) -> Array:
        return np.array([each.strain for each in self.dials])

    def unchanged(self) -> Levels:
        return np.zeros((len(self.counts), len(self.dials)), int)

    def points(self, levels: Levels) -> Array:
        """For a forecast: games that lie near each other play alike. Levels may be stacked."""
        places = self.places[np.arange(len(self.dials)), levels] * self._reaches
        for *factors, last in (self.columns[x] for x in self.levers if x.has_breadth):
            places[..., factors] *= self.places[last, levels[..., last, None]]
            places[..., last] = 0
        players = _PLAYER * (np.array(self.counts) - np.mean(self.counts))[:, None]
        return np.concatenate([places, np.broadcast_to(players, (*levels.shape[:-1], 1))], axis=-1)

    def used(self, levels: Levels) -> tuple[Lever, ...]:
        return tuple(dict.fromkeys(self._owners[x] for x in np.flatnonzero(levels.any(axis=0))))

    def with_lever(self, levels: Levels, lever: Lever, at: Sequence[int] | int) -> Levels:
        new = levels.copy()
        new[:, self.columns[lever]] = at
        return new

    def _values(self, row: Array, lever: Lever) -> tuple[Any, ...]:
        return tuple(self.dials[x].values[row[x] - 1] for x in self.columns[lever])

    def cards(self, levels: Levels) -> set[str]:
        """Those that the levers change."""
        shown = (x.cards(self._values(levels[0], x)) for x in self.used(levels) if x.cards)
        return set().union(*shown)

    def effort(self, levels: Levels) -> float:
        """Infinite beyond the limits."""
        used, cards = self.used(levels), self.cards(levels)
        keys = [key for lever in used for key in lever.keys]
        if (
            sum(each.rules for each in used) > self.most_rules
            or len(cards.union(*(each.cards for each in self.mended))) > self.most_cards
            or len(set(keys)) < len(keys)
            or (not self.may_end_early and any(each.ends_early for each in used))
        ):
            return np.inf
        places = self.places[np.arange(len(self.dials)), levels]
        sizes = (places**2).mean(axis=0) @ self._sized
        rules = sum(each.rules * each.bother for each in used)
        spreads = np.ptp(places, axis=0)
        by_players = (spreads > 0).sum() + 3 * spreads @ self._sized
        return float(RULE * rules + _CARD * len(cards) + _SIZE * sizes + BY_PLAYERS * by_players)

    def parts(self, levels: Levels) -> Iterator[Part]:
        for lever in self.used(levels):
            chosen = {
                players: self._values(row, lever)
                for players, row in zip(self.counts, levels, strict=True)
                if row[self.columns[lever][0]]
            }
            yield Part(lever.name, lever.changes(chosen))
        yield from self.mended

    def at_their_ends(self, levels: Levels) -> list[str]:
        """The levers that could not have moved any further. A better value may lie beyond."""
        names = []
        for lever in self.used(levels):
            column = self.columns[lever][0]
            places, at = self.places[column], levels[:, column].max()
            if abs(places[at]) >= (np.sign(places[at]) * places).max() > 0:
                changes = next(x.changes for x in self.parts(levels) if x.name == lever.name)
                is_one = len(changes) == 1
                count = len(self.cards(levels))
                names.append(
                    str(changes[0]) if is_one else Message("note.bound_cards", count=count)
                )
        return names

    def build(self, levels: Levels) -> Scenario | None:
        """None if the scenario cannot take it, or the designer's limits forbid it."""
        if (key := (levels.tobytes(), self.mended)) not in self._built:
            self._built[key] = None
            with suppress(InputError):
                plain = self.unmended(levels)
                scenario = apply_overrides(plain, changes_of(self.mended))
                if self.limits.allows(scenario) and keeps_order(plain.board, scenario.board):
                    self._built[key] = scenario
        return self._built[key]

    def unmended(self, levels: Levels) -> Scenario:
        parts = (each for each in self.parts(levels) if not each.cards)
        return apply_overrides(self.match.scenario, changes_of(parts))


def changes_of(parts: Iterable[Part]) -> Changes:
    return tuple(each for part in parts for each in part.changes)


def within(match: Match, limits: Limits, levers: Iterable[Lever]) -> list[Lever]:
    """Without the values, and the levers, that the designer's limits forbid."""

    def is_allowed(lever: Lever, values: tuple[Any, ...]) -> bool:
        # A lock on one player count leaves the others free.
        each = [[x] for x in counts_of(match)] * any(x.by_players for x in lever.dials)
        for counts in (counts_of(match), *each):
            with suppress(InputError, KeyError):
                changes = lever.changes(dict.fromkeys(counts, values))
                if limits.allows(apply_overrides(match.scenario, changes)):
                    return True
        return False

    def narrowed(lever: Lever, index: int) -> Dial:
        ends = [dict.fromkeys([x.values[0], x.values[-1]]) for x in lever.dials]
        dial, before, after = lever.dials[index], ends[:index], ends[index + 1 :]
        places = {
            value: place
            for value, place in zip(dial.values, dial.places, strict=True)
            if any(is_allowed(lever, each) for each in product(*before, [value], *after))
        }
        return Dial.of(places, by_players=dial.by_players, strain=dial.strain)

    if limits.are_set:
        levers = (
            replace(x, dials=tuple(narrowed(x, n) for n in range(len(x.dials)))) for x in levers
        )
    return [each for each in levers if all(dial.values for dial in each.dials)]
