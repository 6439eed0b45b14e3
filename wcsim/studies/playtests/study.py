"""Plays the games that a log is compared with, and gathers what the comparison shows."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from wcsim.bots.spec import LEARNED
from wcsim.command_line import option_words
from wcsim.message import Message
from wcsim.runner.learning.teacher import LearningError
from wcsim.runner.match import Match, PaceDoubt, fresh_seed
from wcsim.runner.runner import Runner
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.overrides.apply import apply_overrides
from wcsim.studies.core.panel import PLAYER_COUNTS, Table, kinds_of, seated, with_players
from wcsim.studies.playtests.calibration import (
    Calibration,
    calibrate,
    can_calibrate,
    emulate,
    family_of,
)
from wcsim.studies.playtests.choosing import Choice, choose_table
from wcsim.studies.playtests.fit import Fit, FitVerdict
from wcsim.studies.playtests.pace import Pace
from wcsim.studies.playtests.simulated import Pair, Simulated
from wcsim.studies.playtests.versions import Played, everywhere

DEFAULT_GAMES = 3_000
# Fewer would leave the ranks and the regression on habits mostly noise.
FEWEST_GAMES = 100
PACE = "analysis.seconds_per_turn"
# With more versions and player counts to practise, `learned` plays only if no other bots fit.
MOST_COURSES = 3


@dataclass(frozen=True)
class Findings:
    match: Match  # the scenario that is calibrated, and the bots that fit best
    played: Sequence[Played]
    pairs: Sequence[Pair]
    choice: Choice
    calibration: Calibration
    left_out: Sequence[str] = ()  # a sentence for each kind of bot that was not tried

    @property
    def fits(self) -> Sequence[Fit]:
        return self.choice.fits

    @property
    def pace(self) -> Pace | None:
        return self.choice.pace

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


def _seated(match: Match, kind: str) -> Match:
    return match if match.bots_named else seated(match, Table(match.players, kind))


def _pair_up(runner: Runner, played: Sequence[Played], kind: str, games: int) -> list[Pair]:
    matches, simulated = {id(each.match): each.match for each in played}, {}
    runner.expect(games * len(matches))
    for number, (key, match) in enumerate(matches.items()):
        match = runner.teacher.taught(_seated(match, kind))
        # A log made with `simulate` must not meet its own games again.
        match = match.but(seed=fresh_seed(match.seed, "playtests", number))
        simulated[key] = Simulated(match, *runner.note_each([match], range(1, games + 1)))
    return [Pair(each.game, simulated[id(each.match)]) for each in played]


def compare_with_log(
    runner: Runner, match: Match, played: Sequence[Played], games: int
) -> Findings:
    """The verdicts and the pace, at the table of bots that fits best.

    `games` is for each kind of bot, version and player count.
    """
    runner.stage = Message("stage.playtests")
    courses = len({id(each.match) for each in played})
    tables, left_out = dict[str, list[Pair]](), list[str]()
    # The usual bots come first, and so are taken if the log cannot tell. Those that learn are last.
    for kind in sorted(kinds_of(match), key=lambda x: (x == LEARNED.name, x != match.lineup)):
        is_slow = kind == LEARNED.name and courses > MOST_COURSES
        if is_slow and tables and not choose_table(tables).is_rejected:
            left_out.append(Message("real.table.slow", bots=[kind], count=courses))
            continue
        try:
            tables[kind] = _pair_up(runner, played, kind, games)
        except LearningError:
            if not tables:
                raise
            left_out.append(Message("real.table.untaught", bots=[kind]))
    choice = choose_table(tables)
    match = _seated(match, choice.best)
    calibration = Calibration(family_of(match))
    return Findings(match, played, tables[choice.best], choice, calibration, left_out)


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
