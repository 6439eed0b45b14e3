"""Whether the model fits the real games, measure by measure. See docs/reference/methods.md."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np
from scipy.special import chdtr, ndtr, ndtri

from wcsim.message import Judgement
from wcsim.stats.estimates import ALPHA, Array, Interval
from wcsim.studies.playtests.columns import Noted
from wcsim.studies.playtests.pace import Pace, fit_pace
from wcsim.studies.playtests.ranks import MATTERS, Placed, place, scores_if_finished
from wcsim.studies.playtests.simulated import Pair, broken_share

# Seconds a turn. Beyond these, the minutes speak against the model rather than for a pace.
HUMAN_PACES = (5, 180)
# Of each measure's chance of a false alarm, this share goes to the test of its level.
_ON_LEVEL = 0.8
_FEWEST_FOR_SPREAD, _FEWEST_OF_EACH = 5, 3
# Further games are advised that give a verdict with this chance, if the model is right.
_POWER, _MOST_GAMES = 0.8, 2_000


class FitVerdict(Judgement):
    FITS = "fits"
    DOES_NOT_FIT = "does not fit"
    UNCLEAR = "cannot tell"


class Reason(StrEnum):
    """For a misfit: how the real games differ. Otherwise: why nothing can be tested."""

    HIGHER = "higher"
    LOWER = "lower"
    WIDER = "wider"
    NARROWER = "narrower"
    SEAT = "seat"
    INHUMAN = "inhuman"
    SETS_PACE = "sets_pace"
    NOTHING_TO_COMPARE = "nothing_to_compare"


@dataclass(frozen=True)
class Fit:
    noted: Noted
    placed: Sequence[Placed]  # for drawing; minutes that set the pace are not tested
    verdict: FitVerdict = FitVerdict.UNCLEAR
    reason: Reason | None = None
    rank: Interval = Interval(np.nan, np.nan, np.nan)  # noqa: RUF009 - a tuple
    more_games: int | None = None
    chance: float = np.nan  # of so large a difference, if the model is right


def assess(pairs: Sequence[Pair], tables: int = 1) -> tuple[list[Fit], Pace | None]:
    """A verdict for each measure that the log has, and the pace.

    If the best of several `tables` of bots is shown, one may fit by luck. So intervals are wider.
    """
    z = float(ndtri(1 - ALPHA / 2 / tables))
    pace = fit_pace(pairs)
    with_rounds = [each for each in pairs if None not in (each.game.rounds, each.game.minutes)]
    # It does not rest on the simulated length, so the other games' minutes can test that.
    direct = pace if pace and pace.games == len(with_rounds) else fit_pace(with_rounds)
    fits = [
        _minutes(pairs, pace, direct, z) if noted == Noted.MINUTES else _test(pairs, noted, pace, z)
        for noted in Noted
        if any(noted in each.game.values for each in pairs)
    ]
    fits = _with_misfits(fits)
    wrong = {each.noted for each in fits if each.verdict == FitVerdict.DOES_NOT_FIT}
    if direct is not None and wrong & {Noted.MINUTES, Noted.ROUNDS}:
        # The simulated length is wrong, so the pace must not rest on it.
        pace = fit_pace(with_rounds, _stretch(_placed(pairs, Noted.ROUNDS, None)))
        fits[0] = replace(fits[0], placed=_placed(pairs, Noted.MINUTES, pace))
    return fits, pace


def _stretch(rounds: Sequence[Placed]) -> float:
    finished = [each for each in rounds if not each.pair.game.is_broken_off]
    return float(np.median([each.value / np.median(each.among) for each in finished] or [1]))


def _placed(pairs: Sequence[Pair], noted: Noted, pace: Pace | None) -> list[Placed]:
    return [placed for each in pairs if (placed := place(each, noted, pace))]


def _minutes(pairs: Sequence[Pair], pace: Pace | None, direct: Pace | None, z: float) -> Fit:
    placed = _placed(pairs, Noted.MINUTES, pace)
    if pace is None or not placed:
        return Fit(Noted.MINUTES, placed, reason=Reason.NOTHING_TO_COMPARE)
    if direct and min(direct.games, pace.games - direct.games) >= _FEWEST_OF_EACH:
        others = [each for each in pairs if each.game.rounds is None]
        return replace(_test(others, Noted.MINUTES, direct, z), placed=placed, more_games=None)
    is_inhuman = pace.seconds.high < HUMAN_PACES[0] or pace.seconds.low > HUMAN_PACES[1]
    if direct is None and is_inhuman:
        return Fit(Noted.MINUTES, placed, FitVerdict.DOES_NOT_FIT, Reason.INHUMAN)
    return Fit(Noted.MINUTES, placed, reason=Reason.SETS_PACE)


def _test(pairs: Sequence[Pair], noted: Noted, pace: Pace | None, z: float) -> Fit:
    """It fits if the whole interval of the shift in scores lies within what matters."""
    placed = _placed(pairs, noted, pace)
    information = sum(each.information for each in placed)
    if information < 0.05:
        return Fit(noted, placed, reason=Reason.NOTHING_TO_COMPARE)
    scores = np.array([each.score for each in placed])
    lost, weight = _lost(pairs, placed)
    # A game that was broken off may have been any that ran so long. But people break off those that
    # drag, so it may also have been among the longest of all. A verdict must hold either way.
    shares = 1, broken_share(pairs) or 1
    ways = [[each.among_longest(share) for each in placed] for share in shares]
    totals = [
        sum(x.score for x in way) + weight * scores_if_finished(lost, noted, pace, share).sum()
        for way, share in zip(ways, shares, strict=True)
    ]
    total = float(np.clip(0, min(totals), max(totals)))
    shared = _shared_variance(placed, noted, pace)
    # No score varies more than an exact one, so this errs on the side of the model.
    count = len(placed) + weight * len(lost)
    on_level = 2 * ndtr(-abs(total) / np.sqrt(count + shared * count**2))
    on_shape, shape = max(_shape(way, noted, is_selected=weight > 0) for way in ways)
    chance = min(on_level / _ON_LEVEL, on_shape / (1 - _ON_LEVEL))
    level = Reason.HIGHER if total > 0 else Reason.LOWER
    reason = level if on_level <= on_shape or on_level < ALPHA / len(Noted) else shape

    shifts = np.array(totals) / information
    scatter = max(scores.std(ddof=1) if len(scores) > 2 else 1, 1)
    reach = z * np.sqrt(scatter**2 / information + shared)
    low, high = shifts.min() - reach, shifts.max() + reach
    down, up = np.mean([each.margins for each in placed], axis=0)
    fits = -down < low and high < up
    rank = Interval(*map(float, ndtr([shifts[0], low, high])))
    if fits:
        # With many games, a difference can be certain and still too small to matter.
        return Fit(noted, placed, FitVerdict.FITS, shape, rank, None, on_shape / (1 - _ON_LEVEL))
    left = down - shifts[0] + shifts.min(), up - shifts.max() + shifts[0]
    more = _more_games(totals[0], information, information / count, left, z)
    return Fit(noted, placed, FitVerdict.UNCLEAR, reason, rank, more, float(chance))


def _lost(pairs: Sequence[Pair], placed: Sequence[Placed]) -> tuple[list[Pair], float]:
    """Games that were broken off before they had this figure, and how many of them would have.

    They are the long ones, so leaving them out would make the real games look short.
    """
    known = {id(each.pair) for each in placed}
    broken = [each for each in pairs if each.game.is_broken_off]
    lost, finished = [each for each in broken if id(each) not in known], len(pairs) - len(broken)
    if not lost or not finished:
        return [], 0
    noted_share = sum(not each.pair.game.is_broken_off for each in placed) / finished
    return lost, max(noted_share * len(broken) - len(broken) + len(lost), 0) / len(lost)


def _shared_variance(placed: Sequence[Placed], noted: Noted, pace: Pace | None) -> float:
    """Of the errors that scores share: the simulated games', the pace's and an evening's."""
    variance = np.mean([1 / len(each.among) for each in placed])
    if noted == Noted.MINUTES and pace is not None:
        evenings = Counter(each.pair.game.evening for each in placed if each.pair.game.evening)
        together = sum(games * (games - 1) for games in evenings.values()) / len(placed) ** 2
        scatter = np.mean([np.log(each.among).std() for each in placed])
        variance += (pace.error**2 + together * pace.spread**2) / scatter**2
    return float(variance)


def _shape(placed: Sequence[Placed], noted: Noted, *, is_selected: bool) -> tuple[float, Reason]:
    """The chance of ranks so far apart or so close together, each drawn by lot from its stretch."""
    if noted == Noted.WINNER_SEAT:
        return _seat_chance(placed), Reason.SEAT
    if noted == Noted.MINUTES or is_selected or len(placed) < _FEWEST_FOR_SPREAD:
        return 1, Reason.WIDER
    lots = np.random.default_rng(placed[0].pair.simulated.match.seed)
    variance = ndtri(lots.uniform(*np.transpose([each.ranks for each in placed]))).var(ddof=1)
    below = chdtr(len(placed) - 1, variance * (len(placed) - 1))
    matters = abs(np.log(variance)) > 2 * np.log(MATTERS)
    chance = 2 * min(below, 1 - below) if matters else 1
    return float(chance), Reason.WIDER if variance > 1 else Reason.NARROWER


def wins_by_seat(placed: Sequence[Placed]) -> list[tuple[int, Array]]:
    """For each seat its real wins, and the model's chance of 0, 1, 2 ... wins in those games."""
    found = []
    for seat in range(1, max(each.pair.game.players for each in placed) + 1):
        chances = np.ones(1)
        for each in (each for each in placed if seat <= each.pair.game.players):
            share = (np.sum(each.among == seat) + 0.5) / (len(each.among) + 1)
            chances = np.convolve(chances, [1 - share, share])
        found.append((sum(each.value == seat for each in placed), chances))
    return found


def _seat_chance(placed: Sequence[Placed]) -> float:
    seats = wins_by_seat(placed)
    return float(min(len(seats) * min(chances[wins:].sum() for wins, chances in seats), 1))


def _more_games(
    total: float, information: float, per_game: float, margins: tuple[float, float], z: float
) -> int | None:
    added = per_game * np.arange(1, _MOST_GAMES + 1)
    known = information + added
    shift, scatter, reach = total / known, np.sqrt(added) / known, z / np.sqrt(known)
    low, high = reach - margins[0], margins[1] - reach
    chances = ndtr((high - shift) / scatter) - ndtr((low - shift) / scatter)
    return int(np.argmax(chances >= _POWER)) + 1 if chances.max() >= _POWER else None


def _with_misfits(fits: list[Fit]) -> list[Fit]:
    """By Holm's rule, so that a true model fails on any measure in at most one log of twenty."""
    tested = sorted((each for each in fits if not np.isnan(each.chance)), key=lambda x: x.chance)
    misfits = set()
    for step, each in enumerate(tested):
        if each.chance >= ALPHA / (len(tested) - step):
            break
        misfits.add(each.noted)
    return [
        replace(each, verdict=FitVerdict.DOES_NOT_FIT, more_games=None)
        if each.noted in misfits
        else each
        if np.isnan(each.chance)
        else replace(each, reason=None)
        for each in fits
    ]
