"""The simulated games of one version and player count, in the terms of a log."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from wcsim.engine.state.tally import WHOLE_WIN
from wcsim.runner.match import Match
from wcsim.stats.estimates import Array
from wcsim.studies.playtests.columns import Noted
from wcsim.studies.playtests.log import RealGame

# Games of about the same number of rounds: this share of all, and at least so many.
_NEAR_SHARE, _FEWEST_NEAR = 0.05, 30


@dataclass(frozen=True, eq=False)
class Simulated:
    match: Match
    notes: Array  # `game_notes.NOTES`

    @property
    def is_finished(self) -> Array:
        return self.notes["is_finished"]

    @property
    def cap(self) -> int:
        return self.match.played.rules.round_cap

    @cached_property
    def luck(self) -> Array:
        """A standard normal number for each game, for the pace of its table."""
        return np.random.default_rng(self.match.seed).standard_normal(len(self.notes))

    @cached_property
    def whole_rounds(self) -> Array:
        """A game cut at the round cap goes on, and ends as readily as games did just before it."""
        rounds, late = self.notes["rounds"], 2 * self.cap / 3
        endings = np.sum(self.is_finished & (rounds > late))
        further = min(np.maximum(rounds - late, 0).sum() / max(endings, 1), 10 * self.cap)
        more = np.random.default_rng([self.match.seed, 1]).exponential(further, len(rounds))
        return np.where(self.is_finished, rounds, rounds + 1 + more)

    @cached_property
    def whole_turns(self) -> Array:
        left = self.match.players - np.count_nonzero(self.notes["out_rounds"], axis=1)
        more = (self.whole_rounds - self.notes["rounds"]) * left
        return np.asarray(np.maximum(self.notes["turns"] + more, 1))

    def turns_of(self, game: RealGame, stretch: float = 1, longest: float = 1) -> Array:
        """What a real game's turns may have been. With its rounds, the usual length is left out.

        If it was broken off, it is taken to be among that share of the games that run `longest`.
        """
        if game.rounds is None:
            return self.whole_turns
        rounds, count = self.notes["rounds"], max(int(_NEAR_SHARE * len(self.notes)), _FEWEST_NEAR)
        # A game is broken off somewhere within its last round.
        played = game.rounds - 0.5 * game.is_broken_off
        alike = played / stretch
        if game.is_broken_off:
            longer = min(np.count_nonzero(rounds >= alike), round(longest * len(rounds)))
            chosen = np.argsort(-rounds)[: max(longer, count)]
            until = np.minimum(rounds[chosen], alike)
        else:
            distance = np.abs(np.log(self.whole_rounds / alike))
            chosen = np.argsort(distance, kind="stable")[:count]
            until = rounds[chosen]
        part = self._seat_rounds(chosen, until) / self._seat_rounds(chosen, rounds[chosen])
        return np.asarray(np.maximum(self.notes["turns"][chosen] * part * played / until, 1))

    def _seat_rounds(self, chosen: Array, until: Array) -> Array:
        """The rounds that all players together were in the game."""
        out = self.notes["out_rounds"][chosen, : self.match.players]
        return np.asarray(np.minimum(np.where(out > 0, out, np.inf), until[:, None]).sum(axis=1))

    def values(self, noted: Noted) -> Array:
        """NaN where a game has none. Not for minutes. FIRST_OUT_AFTER is a share of the game."""
        notes = self.notes
        if noted == Noted.ROUNDS:
            return np.asarray(notes["rounds"] + 0.5 * ~self.is_finished)
        first_out = np.where(notes["out_rounds"][:, 0] > 0, notes["out_rounds"][:, 0], np.nan)
        if self.match.players == 2 or self.match.played.house.end_after_out == 1:
            # It is the game's end, which the length says already.
            first_out = first_out * np.nan
        found = {
            Noted.WARS: notes["wars"],
            Noted.WINNER_SEAT: self._winners,
            Noted.FIRST_OUT_ROUND: first_out,
            Noted.FIRST_OUT_AFTER: 0 * first_out + 1 - notes["first_out_wait"] / self.whole_turns,
            Noted.UNSOLD_CITIES: notes["unsold_cities"],
            Noted.SCORES: notes["top_score"],
        }
        return np.where(self.is_finished, found[noted], np.nan)

    @cached_property
    def _winners(self) -> Array:
        """Lots settle a shared win."""
        lots = np.random.default_rng([self.match.seed, 2]).integers(WHOLE_WIN, size=len(self.notes))
        return np.asarray(1 + (self.notes["win_share"].cumsum(axis=1) <= lots[:, None]).sum(axis=1))


@dataclass(frozen=True)
class Pair:
    """A real game, and the simulated ones of its version and player count."""

    game: RealGame
    simulated: Simulated


def broken_share(pairs: Sequence[Pair]) -> float:
    return sum(each.game.is_broken_off for each in pairs) / len(pairs)
