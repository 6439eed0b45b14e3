"""Brings must-buy and dead cards into line, in steps that are each measured again.

A fair price holds only while nothing else changes. An ocean is worth less once all oceans are
dear, so one jump to it overshoots.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.overrides.apply import apply_overrides
from wcsim.stats.estimates import Interval
from wcsim.studies.design.printable import keeps_order, like_cards
from wcsim.studies.design.shifting import shifted
from wcsim.studies.design.space import Levels, Part, Space
from wcsim.studies.worth.buy_edge import GLARING_EDGE, NEARLY_ALWAYS, NEGLIGIBLE_EDGE, Edges

Names = tuple[str, ...]

# Other experts find edges that differ by a point, so the mending stays that far from a glaring one.
AIM = GLARING_EDGE - 0.01
# For the first step only: the win chance that a player's whole starting cash is guessed to buy.
_PURSE = 1.2
# No card is printed anew to move its edge by less.
_LEAST = 0.015


class Attempt(NamedTuple):
    shift: float  # how much worse a buy the cards were made, in b
    edge: float


def out_of_line(edges: Edges, names: Names, allowance: float = 0, *, is_new: bool = False) -> float:
    """The buy edge of like cards, if they are must-buy or dead. Otherwise 0.

    One card must be so by the `allowance`, and several by less. If their card `is_new` anyway,
    any edge that a table would notice counts.
    """
    indices = [edges.names.index(each) for each in names]
    gains, bought = edges.gains.value[indices], edges.bought.value[indices]
    if np.isnan(gains).any():
        return 0
    edge, agreeing = gains.mean(), bought.mean() if gains.mean() > 0 else 1 - bought.mean()
    limit = NEGLIGIBLE_EDGE if is_new or agreeing >= NEARLY_ALWAYS else AIM
    allowance *= not is_new
    is_out = (
        abs(edge) > limit + allowance / len(names)
        or np.abs(gains).max() > GLARING_EDGE + allowance / 3
    )
    _, low, high = edges.mean_gain(names)
    return float(edge) if is_out and (low > 0 or high < 0) else 0


@dataclass
class Mender:
    """Like cards move together, and the worst go first while cards remain."""

    space: Space
    is_free: bool  # whether it may change borders and the oceans' fees too
    shifts: dict[Names, float] = field(default_factory=dict)
    left: list[str] = field(
        default_factory=list
    )  # out of line, with no card or no way to mend them
    # The edge that each had before, with bots who had practised it so.
    unmended: dict[Names, Interval] = field(default_factory=dict)
    _attempts: dict[Names, list[Attempt]] = field(default_factory=dict)

    def start_again(self) -> None:
        """Other rules make other edges."""
        self._attempts, self.shifts, self.space.mended = {}, {}, ()

    def step(self, levels: Levels, edges: Edges, allowance: float) -> bool:
        """From the edges of the edition as it is mended so far. Whether any card has changed."""
        plain, before = self.space.unmended(levels), self.space.mended
        groups = [tuple(x.name for x in each) for each in like_cards(plain.properties)]
        found = {x: out_of_line(edges, x, allowance, is_new=x in self.shifts) for x in groups}
        worst = sorted(filter(found.__getitem__, groups), key=lambda each: -abs(found[each]))
        for names in worst:
            if names not in self.shifts:
                self.unmended[names] = edges.mean_gain(names)
            self.shifts[names] = self._next(plain, names, found[names])
        least = _LEAST * self._purse(plain) / _PURSE
        self.shifts = {names: shift for names, shift in self.shifts.items() if abs(shift) >= least}
        self.apply(levels)
        self.left = [x for names in worst if names not in self.shifts for x in names]
        return self.space.mended != before

    def _purse(self, scenario: Scenario) -> int:
        return scenario.for_players(self.space.match.players).start.cash

    def _next(self, plain: Scenario, names: Names, edge: float) -> float:
        """Between the nearest two attempts on either side of fair, if there are such."""
        attempts = self._attempts.setdefault(names, [])
        attempts.append(now := Attempt(self.shifts.get(names, 0), edge))
        if across := [
            x for x in attempts if x.edge * edge < 0 and (x.shift - now.shift) * edge > 0
        ]:
            other = min(across, key=lambda each: abs(each.shift - now.shift))
            part = np.clip(edge / (edge - other.edge), 0.3, 0.7)
            return now.shift + (other.shift - now.shift) * float(part)
        price = next(each.price for each in plain.properties if each.name == names[0])
        purse = max(self._purse(plain), price)
        step = edge * purse / _PURSE
        if len(attempts) > 1 and (gain := attempts[-2].edge - edge) * edge > 0:
            # Along the line through the last two, which may be flatter than was guessed.
            step *= np.clip(edge / gain * (now.shift - attempts[-2].shift) / step, 0.5, 2)
        most = max(price + now.shift, purse / 20)
        return now.shift + float(np.clip(step, -most / 2, most))

    def drop(self, levels: Levels, names: Names) -> None:
        del self.shifts[names]
        self.apply(levels)

    def apply(self, levels: Levels) -> None:
        self.space.mended = tuple(self._parts(levels))
        self.shifts = {each.cards: self.shifts[each.cards] for each in self.space.mended}

    def _parts(self, levels: Levels) -> Iterator[Part]:
        space, plain = self.space, self.space.unmended(levels)
        mended, cards = plain, space.cards(levels)
        for names, shift in self.shifts.items():
            old = [each for each in plain.properties if each.name in names]
            changes = shifted(mended, old, shift, space.limits, is_free=self.is_free)
            new = apply_overrides(mended, changes)
            is_printable = len(like_cards([new.board[each.position] for each in old])) == 1
            is_printable &= keeps_order(plain.board, new.board) and space.limits.allows(new)
            if changes and is_printable and len(cards.union(names)) <= space.most_cards:
                mended, cards = new, cards.union(names)
                yield Part(", ".join(names), changes, names)
