"""How many games each part of an explanation gets."""

from typing import NamedTuple

DEFAULT_GAMES = 10_000


class Plan(NamedTuple):
    """The games of each single run."""

    causes: int
    edges: int
    books: int
    tested: int
    news: int
    choices: int
    decisions: int
    skill: int

    @classmethod
    def of(cls, games: int = DEFAULT_GAMES) -> "Plan":
        # The buy edges have the first half of a default report's games, and the News `compare`'s.
        parts = (0.1, 3.9, 0.5, 0.25, 1, 0.16, 0.5, 0.2)
        return cls(*(max(round(games * part), 1) for part in parts))

    @property
    def total(self) -> int:
        """About, for the progress bar."""
        runs = Plan(21, 1, 1, 3, 1, 25, 1, 4)
        return sum(games * count for games, count in zip(self, runs, strict=True))
