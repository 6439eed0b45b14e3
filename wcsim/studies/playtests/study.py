"""Plays the games that a log is compared with, and gathers what the comparison shows."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from wcsim.command_line import option_words
from wcsim.message import Message
from wcsim.runner.match import Match, PaceDoubt, fresh_seed
from wcsim.runner.runner import Runner
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.overrides.apply import apply_overrides
from wcsim.studies.core.panel import PLAYER_COUNTS, with_players
from wcsim.studies.playtests.calibration import (
    Calibration,
    calibrate,
    can_calibrate,
    emulate,
    family_of,
)
from wcsim.studies.playtests.fit import Fit, FitVerdict, assess
from wcsim.studies.playtests.pace import Pace
from wcsim.studies.playtests.simulated import Pair, Simulated
from wcsim.studies.playtests.versions import Played, everywhere

DEFAULT_GAMES = 3_000
# Fewer would leave the ranks and the regression on habits mostly noise.
FEWEST_GAMES = 100
PACE = "analysis.seconds_per_turn"
# A log made with `simulate` must not meet its own games again.
_STAGE = 1_000


@dataclass(frozen=True)
class Findings:
    match: Match  # the scenario that is calibrated, and the bots
    played: Sequence[Played]
    pairs: Sequence[Pair]
    fits: Sequence[Fit]
    pace: Pace | None
    calibration: Calibration

    def with_verdict(self, verdict: FitVerdict) -> list[Fit]:
        return [each for each in self.fits if each.verdict == verdict]

    @property
    def board_notes(self) -> list[str]:
        """Those of all versions, each once."""
        return list(dict.fromkeys(note for each in self.played for note in each.version.notes))

    @property
    def calibrated(self) -> Scenario:
        scenario = self.match.scenario
        changes = everywhere(scenario, PACE, self.pace.setting) if self.pace else []
        return apply_overrides(scenario, changes)


def _pair_up(runner: Runner, played: Sequence[Played], games: int) -> list[Pair]:
    matches, simulated = {id(each.match): each.match for each in played}, {}
    runner.expect(games * len(matches))
    for stage, (key, match) in enumerate(matches.items(), 1):
        match = runner.teacher.taught(match).but(seed=fresh_seed(match.seed, _STAGE * stage))
        simulated[key] = Simulated(match, *runner.note_each([match], range(1, games + 1)))
    return [Pair(each.game, simulated[id(each.match)]) for each in played]


def compare_with_log(
    runner: Runner, match: Match, played: Sequence[Played], games: int
) -> Findings:
    """The verdicts and the pace. `games` is for each version and player count."""
    runner.stage = Message("stage.playtests")
    pairs = _pair_up(runner, played, games)
    return Findings(match, played, pairs, *assess(pairs), Calibration(family_of(match)))


def calibrate_on_log(runner: Runner, found: Findings, games: int) -> Findings:
    """Adds the readings and habits."""
    if not can_calibrate(found.pairs):
        return found
    runner.stage = Message("stage.habits")
    emulators = emulate(runner, found.pairs, games)
    return replace(found, calibration=calibrate(found.pairs, emulators, found.pace))


def for_report(
    runner: Runner, played: Sequence[Played], match: Match, baseline: Match | None, games: int
) -> tuple[Findings | None, Match, Match | None]:
    """What the real games show, if there are any, and the report's matches at their pace."""
    if not played:
        return None, match, baseline
    games = min(max(games, FEWEST_GAMES), DEFAULT_GAMES)
    found = compare_with_log(runner, baseline or match, played, games)
    if found.pace is None:
        return found, match, baseline
    old = baseline and _at_pace(runner, baseline, found.pace, games // 3)
    return found, _at_pace(runner, match, found.pace, games // 3), old


def _at_pace(runner: Runner, match: Match, pace: Pace, games: int) -> Match:
    """The match at the fitted pace, with the doubt that its figures in minutes then carry."""
    changes, waits = everywhere(match.scenario, PACE, pace.setting), {}
    match = match.but(
        scenario=apply_overrides(match.scenario, changes),
        source=(*match.source, *option_words(set=changes)),
    )
    _, low, high = pace.seconds
    low, high = min(low, pace.setting), max(high, pace.setting)
    for players in PLAYER_COUNTS[1:]:
        table = with_players(match, players)
        (notes,) = runner.note_each([table], range(1, games + 1))
        limit = 60 * table.played.analysis.long_wait_minutes
        least, usual, most = (
            float((notes["first_out_wait"] * each > limit).mean())
            for each in (low, pace.setting, high)
        )
        waits[players] = usual - least, most - usual
    doubt = PaceDoubt(low=low / pace.setting, high=high / pace.setting, long_waits=waits)
    return match.but(pace_doubt=doubt)
