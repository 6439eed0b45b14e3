"""Questions about what to print."""

from typing import Unpack

from wcsim.api.arguments import checked
from wcsim.api.options import (
    PlayOptions,
    games_of,
    match_of,
    pair_of,
    runner_of,
)
from wcsim.api.sources import File, Source
from wcsim.api.study_report import StudyReport
from wcsim.api.values import Keyed, Texts, axes_of
from wcsim.api.varying import warn_of_axes
from wcsim.result import Result
from wcsim.studies.comparing import comparison
from wcsim.studies.comparing import sensitivity as screening
from wcsim.studies.comparing import sweep as sweeping
from wcsim.studies.comparing.chosen_metrics import parse_metrics
from wcsim.studies.worth import prices as pricing


@checked
def compare(
    a: Source = "standard",
    b: Source | None = None,
    *,
    robust: bool = False,
    **options: Unpack[PlayOptions],
) -> Result:
    """Play two scenarios on the same dice, and judge each metric's difference, B minus A.

    Tables: `differences`, `changes`, `cards`; if robust, `conclusions` and `robustness`.
    It plays one table of the brief, and `learned` too if house rules differ or cards have a target.
    If the News differ, it also measures `news_swing`.

    b: the proposal, by default A. `set` changes B alone.
    robust: play every table of the brief, and other bots, player counts and rule readings.
    options: `set`, `games`, `players`, `bots`, `seed`, `jobs`, `cluster`, `progress`, `cancel`;
        see `help(wcsim)`. `games` is per scenario, by default 10,000.
    """
    old, new = pair_of(a, a if b is None else b, options)
    with runner_of(options) as runner:
        return comparison.compare(
            runner, old, new, games_of(options, comparison.DEFAULT_GAMES), robust=robust
        )


@checked
def sweep(
    scenario: Source = "standard",
    *,
    vary: Keyed,
    metrics: Texts | None = None,
    report: File | None = None,
    lang: str = "en",
    force: bool = False,
    **options: Unpack[PlayOptions],
) -> Result:
    """The metrics against one or two settings, in the table `sweep`.

    vary: such as `{"start.cash": [1200, 1700]}` or `"cities.all.fees=60%..140%:20%"`.
    metrics: their names. By default all that take no games or learning of their own.
    report, lang, force: also write a report into this folder, in `en` or `de`; `force` overwrites.
    options: `set`, `games`, `players`, `bots`, `seed`, `jobs`, `cluster`, `progress`, `cancel`;
        see `help(wcsim)`. `games` is per point, by default 4,000.
    """
    match = match_of(scenario, options)
    games = games_of(options, sweeping.DEFAULT_GAMES)
    document = StudyReport(report, lang, force)
    warn_of_axes(match.scenario, axes_of(vary))
    with runner_of(options) as runner:
        result = sweeping.sweep(runner, match, axes_of(vary), games, parse_metrics(metrics))
    return document.write("sweep", result, match)


@checked
def sensitivity(
    scenario: Source = "standard", *, metrics: Texts | None = None, **options: Unpack[PlayOptions]
) -> Result:
    """Turn each setting down and up, and rank them by how far they move each metric.

    Tables: `sensitivity`, `strongest`, and `guesses` for the assumed values that matter.

    metrics: their names. By default all that take no games or learning of their own.
    options: `set`, `games`, `players`, `bots`, `seed`, `jobs`, `cluster`, `progress`, `cancel`;
        see `help(wcsim)`. `games` is per value tried, by default 3,000.
    """
    match, games = match_of(scenario, options), games_of(options, screening.DEFAULT_GAMES)
    with runner_of(options) as runner:
        return screening.sensitivity(runner, match, games, parse_metrics(metrics))


@checked
def prices(
    scenario: Source = "standard",
    *,
    report: File | None = None,
    lang: str = "en",
    force: bool = False,
    **options: Unpack[PlayOptions],
) -> Result:
    """What buying each property gains over declining it, and the price at which both are even.

    Tables: `prices`, and `out_of_line`, which ranks each property against its own kind.

    report, lang, force: also write a report into this folder, in `en` or `de`; `force` overwrites.
    options: `set`, `games`, `players`, `bots`, `seed`, `jobs`, `cluster`, `progress`, `cancel`;
        see `help(wcsim)`. `games` is the total, by default 600,000. `bots` is `learned` by default.
    """
    match = match_of(scenario, options).for_cards()
    games = games_of(options, pricing.DEFAULT_GAMES)
    document = StudyReport(report, lang, force)
    with runner_of(options) as runner:
        result = pricing.prices(runner, match, games)
    return document.write("prices", result, match)
