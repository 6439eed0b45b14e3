"""Questions about what to print."""

from pathlib import Path
from typing import Unpack

from wcsim.api.arguments import checked
from wcsim.api.options import (
    FEEDBACK,
    PlayOptions,
    games_of,
    match_of,
    pair_of,
    runner_of,
    warn_if_unsold,
)
from wcsim.api.sources import File, Source, origin_of
from wcsim.api.study_report import StudyReport
from wcsim.api.values import Keyed, Texts, axes_of, bounds_of, texts_of
from wcsim.api.varying import warn_of_axes
from wcsim.command_line import option_words
from wcsim.errors import InputError
from wcsim.message import Message
from wcsim.option_names import option_name
from wcsim.result import Result
from wcsim.scenario.files.locate import name_from
from wcsim.scenario.files.write import check_writable, write_scenario
from wcsim.studies.comparing import comparison
from wcsim.studies.comparing import sensitivity as screening
from wcsim.studies.comparing import sweep as sweeping
from wcsim.studies.comparing.chosen_metrics import parse_metrics
from wcsim.studies.ideas import ranking
from wcsim.studies.ideas.idea import read_ideas
from wcsim.studies.keys import Axis
from wcsim.studies.tuning import tuner
from wcsim.studies.tuning.choices import Size
from wcsim.studies.tuning.limits import Wishes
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


@checked
def ideas(
    scenario: Source = "standard", *, file: File | None = None, **options: Unpack[PlayOptions]
) -> Result:
    """What to try: the well-known house rules, alone and in pairs, ranked against the targets.

    Tables: `ideas`, the best first, and `best`, the confirmed ones in short.

    file: a table of your own ideas, with the columns idea and set, or idea, when, if and effect.
    options: `set`, `games`, `players`, `bots`, `seed`, `jobs`, `cluster`, `progress`, `cancel`;
        see `help(wcsim)`. `games` is per table at which an idea is confirmed, by default 3,000.
    """
    match = match_of(scenario, options)
    warn_if_unsold(match)
    if not match.scenario.all_targets:
        example = option_name("set", "targets.median_minutes=60..90")
        raise InputError.at("targets", Message("cause.study.no_targets_for_ideas", example=example))
    own = [] if file is None else read_ideas(Path(file), match.scenario, FEEDBACK.get().warn)
    with runner_of(options) as runner:
        return ranking.rank_ideas(runner, match, own, games_of(options, ranking.DEFAULT_GAMES))


@checked
def tune(
    scenario: Source = "standard",
    *,
    out: File,
    vary: Keyed = (),
    lock: Texts = (),
    bound: Keyed = (),
    max_cards: int | None = None,
    report: File | None = None,
    lang: str = "en",
    force: bool = False,
    **options: Unpack[PlayOptions],
) -> Result:
    """Search prices and fees that meet the scenario's targets, and confirm them on fresh dice.

    Tables: `cards`, `changes`, `targets`, `differences`, `conclusions`, `robustness`, `prices`,
    `choices`.

    out: the folder for the tuned scenario. Choices that reprint less go into folders inside it.
    vary: further settings to search, such as `"start.cash"` or `{"start.cash": (1000, 2000)}`.
    lock: values, cards or groups to keep, such as `["cities.moscow", "oceans.all.price"]`.
    bound: such as `{"cities.all.fees": (None, "150%")}`.
    max_cards: change at most this many property cards.
    report, lang, force: also write a report into this folder, in `en` or `de`; `force` overwrites.
    options: `set`, `games`, `players`, `bots`, `seed`, `jobs`, `cluster`, `progress`, `cancel`;
        see `help(wcsim)`. `games` is the whole budget, by default 1,500,000.
    """
    match = match_of(scenario, options)
    budget = games_of(options, tuner.DEFAULT_GAMES)
    wishes = Wishes(bounds_of("vary", vary), texts_of(lock), bounds_of("bound", bound), max_cards)
    origin = origin_of(scenario)
    warn_if_unsold(match)
    warn_of_axes(match.scenario, [Axis(each.key, ()) for each in wishes.vary])
    for folder in Path(out), Path(out) / Size.NO_REPRINT, Path(out) / Size.FEW_CARDS:
        check_writable(folder, force=force, like=origin)
    document = StudyReport(report, lang, force)
    with runner_of(options) as runner:
        result, choices = tuner.tune(runner, match, wishes, budget)
    folders, files = [*(Path(out) / each.size for each in choices[:-1]), Path(out)], list[str]()
    for choice, folder in reversed(list(zip(choices, folders, strict=True))):
        named = choice.scenario.model_copy(update={"name": name_from(folder.resolve().name)})
        files += map(str, write_scenario(named, folder, force=force, like=origin))
    result["choices"]["folder"] = list(map(str, folders))
    meta = result.meta | {"scenario_b": name_from(Path(out).resolve().name), "files": files}
    words, tuned = option_words(games=budget, **wishes.options), choices[-1].scenario
    return document.write("tune", Result(meta, result.tables, result.notes), match, words, tuned)
