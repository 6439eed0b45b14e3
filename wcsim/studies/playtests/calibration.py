"""Which reading of the rulebook the real games favour, and which habits of `family` they show.

Who plays moves a game as much as the reading does. So a reading is weighed over three kinds of
table: the given bots, `family` with any habits, and players somewhere between the two.
The bots get quirks, so that no small difference from them is put down to the rules.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from scipy.special import logsumexp, softmax

from wcsim.bots.catalogue import find_bot
from wcsim.bots.habits import Habits
from wcsim.bots.profiles import FAMILY
from wcsim.bots.spec import Bot
from wcsim.message import Judgement
from wcsim.runner.match import Match, fresh_seed
from wcsim.runner.runner import Runner
from wcsim.stats.estimates import ALPHA, Array, Interval
from wcsim.studies.comparing.variations import Varied, variations
from wcsim.studies.playtests.columns import Noted
from wcsim.studies.playtests.emulator import FIGURES, Emulator, Observed, scaled
from wcsim.studies.playtests.pace import FEWEST_TO_LEAVE_OUT, Pace
from wcsim.studies.playtests.simulated import Pair, Simulated

# Assumed: before the log is read, any value between these is as likely as another.
RANGES = {
    "buys": (0.3, 1.0),
    "fights_from": (0.1, 1.0),
    "builds": (0.3, 1.0),
    "short_below": (0.1, 1.2),
    "remembers_cards": (0.1, 1.0),
    "slips": (0.0, 0.2),
}
# A habit can be fitted only from the figure that shows it. The others vary, to keep the doubt.
SHOWN_BY = {"buys": Noted.UNSOLD_CITIES, "fights_from": Noted.WARS}
# A war has only a few possible chances, so thresholds about this far apart play alike.
_COARSENESS = {"fights_from": 0.08}
CLEAR_ODDS = 20
# A habit is identified if the games shrink its interval to this share of its range.
_IDENTIFIED, _FEWEST_FOR_HABIT = 0.6, 6
# Bots are not people, so however many games there are, they count as no more than these.
_MOST_GAMES = 50
# An explanation fails if it misses a figure by so many standard deviations, and by more than luck.
_GROSS = 0.5
# Assumed: people's figures are off any bots' by about so many standard deviations of one game.
_QUIRKS = 0.5
# The kinds of table. The first two come again with quirks, and readings are weighed on the rest.
_GIVEN, _FAMILY, _BETWEEN, _PEOPLE = 0, 1, 2, slice(2, None)
_POINTS, _DRAWS = 72, 3_000
_LOW, _HIGH = np.transpose(list(RANGES.values()))


class ReadingVerdict(Judgement):
    FAVOURED = "favoured"
    UNLIKELY = "unlikely"
    UNCLEAR = "cannot tell"


@dataclass(frozen=True)
class Reading:
    label: str
    odds: float  # against the scenario's own reading
    verdict: ReadingVerdict
    gains: Array  # for each game left out, in log likelihood


@dataclass(frozen=True)
class Calibration:
    family: Bot  # with the habits that were fitted
    readings: Sequence[Reading] = ()
    is_explained: bool = True  # by any habits and reading
    is_like_family: bool = True  # with any habits
    family_odds: float = 1  # against the given bots
    habits: Mapping[str, Interval] = field(default_factory=dict)  # those that the log identifies
    gains: Array = field(default_factory=lambda: np.zeros(0))  # of the habits, as for a reading

    @property
    def favoured(self) -> Reading | None:
        return next((x for x in self.readings if x.verdict == ReadingVerdict.FAVOURED), None)

    @property
    def fitted(self) -> Mapping[str, Interval]:
        """The habits count only if they forecast the games left out better than before."""
        return self.habits if self.gains.sum() > 0 else {}


@dataclass(frozen=True)
class Emulators:
    readings: Sequence[str]  # the first is the scenario's own
    tables: Mapping[Simulated, tuple[Emulator, Emulator]]  # of the given bots, and of `family`


def family_of(match: Match) -> Bot:
    """The given bot if it has habits."""
    return next((x for x in match.bots if x.kind == FAMILY and not x.plugin), find_bot(FAMILY))


def _with_habits(bot: Bot, habits: Mapping[str, float]) -> Bot:
    return bot.model_copy(update={"habits": Habits(**bot.habits.model_dump() | dict(habits))})


def _spread_out(count: int, seed: int) -> Array:
    """A Latin hypercube of habits."""
    lots = np.random.default_rng(seed)
    parts = np.transpose([lots.permutation(count) for _ in RANGES])
    return np.asarray(_LOW + (_HIGH - _LOW) * (parts + 0.5) / count)


def _terms(habits: Array, readings: Array | int, count: int) -> Array:
    """The regression's: curves for the habits that are fitted, and a step for each reading."""
    x = 2 * (habits - _LOW) / (_HIGH - _LOW) - 1
    steps = np.broadcast_to(np.eye(count)[readings], (len(x), count))
    return np.column_stack([steps, x, x[:, :2] ** 2, x[:, :2] ** 3])


def can_calibrate(pairs: Sequence[Pair]) -> bool:
    finished = [each.game for each in pairs if not each.game.is_broken_off]
    return sum(not set(game.values).isdisjoint(FIGURES) for game in finished) >= FEWEST_TO_LEAVE_OUT


def emulate(runner: Runner, pairs: Sequence[Pair], games: int) -> Emulators:
    """About four times `games` are played for a table that has all of the log's games."""
    every = [each.simulated for each in pairs]
    matches = [each.match for each in dict.fromkeys(every)]
    others = variations(matches, [Varied.READING])
    sizes = {x: games * np.sqrt(every.count(x) / len(every)) for x in dict.fromkeys(every)}
    runner.expect(round(4 * sum(sizes.values())))
    habits, tables = _spread_out(_POINTS, 0), {}
    # The scenario's own reading gets three times the games of another.
    chosen = np.maximum(np.arange(_POINTS) % (len(others) + 3) - 2, 0)
    for simulated, size in sizes.items():
        base, family = simulated.match, family_of(simulated.match)
        # Learning each reading anew would take minutes, and bots get quirks here anyway.
        read = [base, *(each.of(base).but(experts=base.experts) for each in others)]
        designed = [
            read[reading].but(
                bots=(_with_habits(family, dict(zip(RANGES, row, strict=True))),) * base.players,
                seed=fresh_seed(base.seed, "habits", point),
                experts=(),
            )
            for point, (row, reading) in enumerate(zip(habits.tolist(), chosen, strict=True))
        ]
        own = [simulated, *_play(runner, read[1:], size / 4)]
        tables[simulated] = (
            Emulator.of(own, np.eye(len(read))),
            Emulator.of(
                _play(runner, designed, 2.5 * size / _POINTS), _terms(habits, chosen, len(read))
            ),
        )
    return Emulators(["", *(each.value for each in others)], tables)


def _play(runner: Runner, matches: Sequence[Match], games: float) -> list[Simulated]:
    notes = runner.note_each(matches, range(1, max(round(games), 2) + 1)) if matches else []
    return list(map(Simulated, matches, notes))


class _Posterior:
    """The log likelihood by kind of table, reading and draw of habits."""

    def __init__(self, pairs: Sequence[Pair], emulators: Emulators, pace: Pace | None) -> None:
        self.count, self.draws = len(emulators.readings), _spread_out(_DRAWS, 1)
        self._tables = emulators.tables
        self._kinds = {at: self._kinds_of(*table) for at, table in self._tables.items()}
        games = [(observed(x, self._tables[x.simulated], pace), x.simulated) for x in pairs]
        self.games = [(game, at) for game, at in games if any(~np.isnan(game.figures))]
        self.weight = worth_of(len(self.games))
        self.total = self.weight * sum(map(self.of_game, range(len(self.games))), np.zeros(1))

    def _kinds_of(self, given: Emulator, family: Emulator) -> list[tuple[Array, Array]]:
        """The means and covariance of each kind of table."""
        lots = np.random.default_rng(2)
        own = given.slopes[:, None]
        habits = np.array([_terms(self.draws, x, self.count) for x in range(self.count)])
        means, middle = habits @ family.slopes, (given.covariance + family.covariance) / 2
        between = own + lots.random((_DRAWS, 1)) * (means - own)
        bots = [(own, given.covariance), (means, family.covariance), (between, middle)]
        quirks = _QUIRKS * lots.standard_normal((_DRAWS, len(FIGURES))) * np.sqrt(np.diag(middle))
        return bots + [(each + quirks, covariance) for each, covariance in bots[:_BETWEEN]]

    def of_game(self, index: int) -> Array:
        game, at = self.games[index]
        return np.array(np.broadcast_arrays(*(game.log_likelihood(*x) for x in self._kinds[at])))

    def explains(self, reading: int, kinds: Sequence[int] = (_GIVEN, _FAMILY, _BETWEEN)) -> bool:
        """Whether the best of these comes near the real games at all."""
        totals = self.total[list(kinds), reading]
        best, draw = divmod(int(totals.argmax()), _DRAWS)
        residuals = []
        for game, at in self.games:
            means, covariance = self._kinds[at][kinds[best]]
            residuals.append(game.residuals(means[reading, draw % means.shape[1]], covariance))
        counts = np.maximum((~np.isnan(residuals)).sum(axis=0), 1)
        misses = np.abs(np.nansum(residuals, axis=0)) / counts
        return bool(np.all(misses < _GROSS + 2.5 / np.sqrt(counts)))

    def habit(self, name: str, log_weights: Array) -> Interval:
        values = self.draws[:, list(RANGES).index(name)]
        order = values.argsort()
        shares = softmax(log_weights)[order].cumsum()
        value, low, high = np.interp([0.5, ALPHA / 2, 1 - ALPHA / 2], shares, values[order])
        below, above = np.hypot([value - low, high - value], _COARSENESS.get(name, 0))
        ends = np.clip([value, value - below, value + above], *RANGES[name])
        return Interval(*(round(float(each), 2) for each in ends))

    def with_habits(self, index: int, habits: Mapping[str, float]) -> float:
        game, at = self.games[index]
        _, family = self._tables[at]
        row = np.clip([[habits[name] for name in RANGES]], _LOW, _HIGH)
        means = _terms(row, 0, self.count) @ family.slopes
        return float(game.log_likelihood(means, family.covariance)[0])


def worth_of(games: int) -> float:
    """What each of so many real games counts for."""
    return 1 / (1 + games / _MOST_GAMES)


def observed(pair: Pair, emulators: Sequence[Emulator], pace: Pace | None) -> Observed:
    """Without the figures that any of the emulators lacks."""
    game = pair.game
    figures = np.array([game.values.get(each, np.nan) for each in FIGURES], float)
    if game.is_broken_off:
        figures[1:] = np.nan
        if game.rounds is None and game.minutes and pace and pace.with_rounds:
            # Broken off, most players are still in.
            figures[0] = 60 * game.minutes / pace.seconds.value / game.players
    lacking = 0 * sum(each.slopes[0] for each in emulators)
    return Observed(scaled(figures) + lacking, game.is_broken_off)


def calibrate(pairs: Sequence[Pair], emulators: Emulators, pace: Pace | None) -> Calibration:
    """Habits are fitted under the scenario's own reading. Only the players know theirs for sure."""
    posterior, family = _Posterior(pairs, emulators, pace), family_of(pairs[0].simulated.match)
    if len(posterior.games) < FEWEST_TO_LEAVE_OUT:
        return Calibration(family)
    readings = _weigh_readings(posterior, emulators.readings)
    by_kind = logsumexp(posterior.total[:, 0], axis=1)
    odds = float(np.exp(np.clip(by_kind[_FAMILY] - by_kind[_GIVEN], -20, 20)))
    is_explained = any(map(posterior.explains, range(posterior.count)))
    is_like_family = posterior.explains(0, [_FAMILY])
    found = Calibration(family, readings, is_explained, is_like_family, odds)
    if not is_like_family or odds < 1 / CLEAR_ODDS:
        return replace(found, family_odds=min(odds, 1))
    habits, gains = _fit_habits(posterior, family.habits)
    found = replace(found, habits=habits, gains=gains)
    fitted = {name: each.value for name, each in found.fitted.items()}
    return replace(found, family=_with_habits(family, fitted))


def _weigh_readings(posterior: _Posterior, labels: Sequence[str]) -> list[Reading]:
    total, forecasts = posterior.total[_PEOPLE], []
    evidence = logsumexp(total, axis=(0, 2))
    for index in range(len(posterior.games)):
        own = posterior.of_game(index)[_PEOPLE]
        others = total - posterior.weight * own
        forecasts.append(logsumexp(others + own, axis=(0, 2)) - logsumexp(others, axis=(0, 2)))
    gains, readings = np.array(forecasts) - np.array(forecasts)[:, :1], []
    for number in range(1, len(labels)):
        lead = evidence[number] - np.delete(evidence, number).max()
        odds = float(np.exp(np.clip(evidence[number] - evidence[0], -20, 20)))
        verdict = ReadingVerdict.UNCLEAR
        if lead > np.log(CLEAR_ODDS) and gains[:, number].sum() > 0 and posterior.explains(number):
            verdict = ReadingVerdict.FAVOURED
        elif odds < 1 / CLEAR_ODDS and posterior.explains(0):
            verdict = ReadingVerdict.UNLIKELY
        readings.append(Reading(labels[number], odds, verdict, gains[:, number]))
    return readings


def _fit_habits(posterior: _Posterior, before: Habits) -> tuple[dict[str, Interval], Array]:
    total, habits, gains = posterior.total[_FAMILY, 0], {}, []
    counts = sum((~np.isnan(game.figures) for game, _ in posterior.games), np.zeros(len(FIGURES)))
    for name, figure in SHOWN_BY.items():
        interval, (low, high) = posterior.habit(name, total), RANGES[name]
        is_narrow = interval.high - interval.low < _IDENTIFIED * (high - low)
        if is_narrow and counts[FIGURES.index(figure)] >= _FEWEST_FOR_HABIT:
            habits[name] = interval
    for index in range(len(posterior.games) if habits else 0):
        others = total - posterior.weight * posterior.of_game(index)[_FAMILY, 0]
        changed = {name: posterior.habit(name, others).value for name in habits}
        old, new = (
            posterior.with_habits(index, before.model_dump() | each) for each in ({}, changed)
        )
        gains.append(new - old)
    return habits, np.array(gains)
