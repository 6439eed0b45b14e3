"""Other tables and other readings of the rulebook, at which a result is checked again."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from wcsim.bots.profiles import FAMILY, STYLES
from wcsim.message import Message
from wcsim.runner.match import Match
from wcsim.scenario.overrides.override import Override
from wcsim.scenario.text.cells import Cell
from wcsim.studies.core.effects import changed
from wcsim.studies.core.panel import PLAYER_COUNTS, Table, seated, table_of, with_players

# The ways in which the rulebook can also be read.
_READINGS: dict[str, tuple[Cell, ...]] = {
    "rules.placement_source": ("army", "bank"),
    "rules.air_strike": ("trade", "fight", "free"),
    "rules.defender_cards": (True, False),
    "rules.combat_dice_cap": (0, 3),
    "rules.bank_pays_creditor": (True, False),
}
# By the label that each has in tables.
READINGS = {
    str(Override(key, value)): Override(key, value)
    for key, values in _READINGS.items()
    for value in values
}


class Varied(StrEnum):
    BOTS = "bots"
    PLAYERS = "players"
    TABLE = "table"  # both of those
    READING = "reading"


@dataclass(frozen=True)
class Variation:
    kind: Varied
    value: str
    players: int = 0  # of a table

    def __str__(self) -> str:
        return str(self.name)

    @property
    def name(self) -> Message:
        """As tables hold it."""
        return Message(f"cell.variation.{self.kind}", value=self.value, players=self.players)

    @classmethod
    def named(cls, name: str) -> "Variation":
        kind, _, value = name.partition("=")
        if kind not in (Varied.BOTS, Varied.PLAYERS):
            return cls(Varied.READING, name)
        bots, _, players = value.partition(" players=")
        return cls(Varied.TABLE, bots, int(players)) if players else cls(Varied(kind), value)

    @classmethod
    def to(cls, table: Table, match: Match) -> "Variation":
        """From the match's own table to another."""
        if table_of(with_players(match, table.players)) == table:
            return cls(Varied.PLAYERS, str(table.players))
        if table.players == match.players:
            return cls(Varied.BOTS, table.bots)
        return cls(Varied.TABLE, table.bots, table.players)

    def of(self, match: Match) -> Match:
        if self.kind == Varied.READING:
            return changed(match, (READINGS[self.value],))
        if self.kind == Varied.PLAYERS:
            return with_players(match, int(self.value))
        return seated(match, Table(self.players or match.players, self.value))


def variations(
    matches: Sequence[Match], kinds: Sequence[Varied] = tuple(Varied)
) -> list[Variation]:
    """Those that change every one of the matches, and so leave what differs between them."""
    first, sold_for = matches[0], matches[-1].scenario.sold_for
    compared = {
        f"rules.{name}"
        for name, value in first.played.rules
        if any(getattr(match.played.rules, name) != value for match in matches)
    }
    every = [
        *(Variation(Varied.BOTS, x) for x in (FAMILY, *STYLES) if x != first.lineup),
        *(
            Variation(Varied.PLAYERS, str(n))
            for n in sold_for or PLAYER_COUNTS
            if n != first.players
        ),
        *(
            Variation(Varied.READING, name)
            for name, reading in READINGS.items()
            if reading.key not in compared and changed(first, (reading,)).played != first.played
        ),
    ]
    return [each for each in every if each.kind in kinds]
