"""How many games each part of an explanation gets."""

from typing import NamedTuple

DEFAULT_GAMES = 10_000


class Plan(NamedTuple):
    """The games of each single run, unless it says otherwise."""

    causes: int
    practice: float  # without a cause, as a part of the experts' usual courses
    practised: int  # the causes that get it
    edges: int
    books: int
    tested: int
    news: int
    choices: int
    decisions: int
    skill: int

    @classmethod
    def of(cls, games: int = DEFAULT_GAMES) -> "Plan":
        # The buy edges have the first quarter of a default report's games, and the News `compare`'s.
        parts = (0.1, 1.95, 0.5, 0.2, 1, 0.12, 0.4, 0.2)
        causes, *others = (max(round(games * part), 1) for part in parts)
        scale = games / DEFAULT_GAMES
        return cls(causes, min(0.07 * scale, 1), round(7 * max(scale, 1)), *others)

    @property
    def total(self) -> int:
        """About, for the progress bar."""
        runs = Plan(20, 0, 0, 1, 1, 3, 1, 25, 1, 4)
        return round(sum(games * count for games, count in zip(self, runs, strict=True)))
