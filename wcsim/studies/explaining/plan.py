"""How many games each part of an explanation gets."""

from typing import NamedTuple

DEFAULT_GAMES = 10_000


class Plan(NamedTuple):
    """The games of each single run, unless it says otherwise."""

    causes: int
    practised: int  # the causes without which new experts practise
    edges: int
    books: int
    tested: int
    news: int
    choices: int
    decisions: int
    skill: int

    @classmethod
    def of(cls, games: int = DEFAULT_GAMES) -> "Plan":
        # The buy edges have the first quarter of a default report's games.
        parts = (0.07, 1.95, 0.4, 0.15, 0.6, 0.07, 0.3, 0.1)
        causes, *others = (max(round(games * part), 1) for part in parts)
        return cls(causes, max(round(3 * games / DEFAULT_GAMES), 1), *others)

    @property
    def total(self) -> int:
        """About, for the progress bar."""
        runs = Plan(24, 0, 1, 1, 3, 1, 25, 1, 4)
        return round(sum(games * count for games, count in zip(self, runs, strict=True)))
