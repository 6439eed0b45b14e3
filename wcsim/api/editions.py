"""Searching for a changed game: `design`, and its presets `tune` and `ideas`."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Unpack

from wcsim.api.arguments import checked
from wcsim.api.options import FEEDBACK, PlayOptions, games_of, match_of, runner_of, warn_if_unsold
from wcsim.api.sources import File, Source, origin_of
from wcsim.api.study_report import StudyReport
from wcsim.api.values import Keyed, Texts, bounds_of, texts_of
from wcsim.api.varying import warn_of_axes
from wcsim.command_line import option_words
from wcsim.errors import Cancelled, InputError, with_result
from wcsim.message import Message
from wcsim.option_names import option_name
from wcsim.result import Result
from wcsim.runner.match import Match
from wcsim.runner.runner import uninterrupted
from wcsim.scenario.files.locate import name_from
from wcsim.scenario.files.write import check_writable, write_scenario
from wcsim.scenario.model.scenario import Scenario
from wcsim.studies.design import ideas as ranking
from wcsim.studies.design import job, tuning
from wcsim.studies.design.edition import Ending
from wcsim.studies.design.idea import Idea, read_ideas
from wcsim.studies.design.limits import Wishes
from wcsim.studies.design.outcome import design_result
from wcsim.studies.keys import Axis


def _match_with_targets(scenario: Source, options: PlayOptions, cause: str) -> Match:
    match = match_of(scenario, options)
    warn_if_unsold(match)
    if not match.scenario.all_targets.keys() & match.scenario.targets.keys():
        example = option_name("set", "targets.median_minutes=60..90")
        raise InputError.at("targets", Message(f"cause.study.{cause}", example=example))
    return match


def _ideas_in(file: File | None, match: Match) -> list[Idea]:
    return [] if file is None else read_ideas(Path(file), match.scenario, FEEDBACK.get().warn)


class _Folders:
    """Made before the search, so that a folder that cannot be written is refused at once."""

    def __init__(self, scenario: Source, out: File, inner: Sequence[str], force: bool) -> None:
        self.out, self._like, self._force = Path(out), origin_of(scenario), force
        for folder in self.out, *(self.out / each for each in inner):
            check_writable(folder, force=force, like=self._like)

    def write(self, result: Result, versions: dict[Path, Scenario]) -> Result:
        files: list[str] = []
        for folder, scenario in versions.items():
            named = scenario.model_copy(update={"name": name_from(folder.resolve().name)})
            files += map(str, write_scenario(named, folder, force=self._force, like=self._like))
        written = {"scenario_b": name_from(self.out.resolve().name), "files": files}
        return replace(result, meta=result.meta | written)


@checked
def design(
    scenario: Source = "standard",
    *,
    out: File,
    max_rules: int = job.MOST_RULES,
    max_cards: int = job.MOST_CARDS,
    file: File | None = None,
    lock: Texts = (),
    bound: Keyed = (),
    report: File | None = None,
    lang: str = "en",
    force: bool = False,
    **options: Unpack[PlayOptions],
) -> Result:
    """Search for a small edition that meets the brief, and have experts confirm it.

    Tables: `editions`, the recommended one first, and its `changes`, `brief`, `cards`, `prices`.
    If it is cancelled, the best so far is written, and the error's `result` describes it.

    out: the folder for the recommended edition. Another one goes into a folder inside it.
    max_rules, max_cards: the most rules to change, and cards to print anew or take out.
    file: a table of your own ideas, as `ideas` takes it.
    lock: what to keep, such as `["cities.moscow", "house.auction", "news"]`.
    bound: such as `{"start.cash": (1000, 2500)}`.
    report, lang, force: also write a report into this folder, in `en` or `de`; `force` overwrites.
    options: `set`, `games`, `players`, `bots`, `seed`, `jobs`, `cluster`, `progress`, `cancel`;
        see `help(wcsim)`. `games` is per table of the confirmation, by default 2,500, and scales
        the search.
    """
    # Imported here, so that other studies load no Matplotlib.
    from wcsim.report.sections.edition import changes_in_every_language as words

    match = _match_with_targets(scenario, options, "no_targets")
    games, ideas = games_of(options, job.DEFAULT_GAMES), _ideas_in(file, match)
    wishes = Wishes((), texts_of(lock), bounds_of("bound", bound), max_cards, max_rules)
    folders, document = (
        _Folders(scenario, out, [Ending.OWN], force),
        StudyReport(report, lang, force),
    )

    def written(found: job.Design) -> Result:
        paths = [folders.out, *(folders.out / each.ending for each in found.editions[1:])]
        result = design_result(runner, match, found, words)
        result["editions"]["folder"] = list(map(str, paths))
        return folders.write(
            result, {x: y.scenario for x, y in zip(paths, found.editions, strict=True)}
        )

    with runner_of(options) as runner:
        work = job.Job(runner, match, wishes, games, ideas)
        try:
            found = work.run()
        except (KeyboardInterrupt, Cancelled) as error:
            with uninterrupted():
                if so_far := work.so_far():
                    with_result(error, written(so_far))
            raise
    given = option_words(games=games, file=file, **wishes.options)
    return document.write("design", written(found), match, given, found)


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
    match = _match_with_targets(scenario, options, "no_targets_for_ideas")
    own = _ideas_in(file, match)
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
    match = _match_with_targets(scenario, options, "no_targets")
    budget = games_of(options, tuning.DEFAULT_GAMES)
    wishes = Wishes(bounds_of("vary", vary), texts_of(lock), bounds_of("bound", bound), max_cards)
    warn_of_axes(match.scenario, [Axis(each.key, ()) for each in wishes.vary])
    folders = _Folders(scenario, out, [tuning.Size.NO_REPRINT, tuning.Size.FEW_CARDS], force)
    document = StudyReport(report, lang, force)
    with runner_of(options) as runner:
        result, choices = tuning.tune(runner, match, wishes, budget)
    paths = [*(folders.out / each.size for each in choices[:-1]), folders.out]
    result["choices"]["folder"] = list(map(str, paths))
    versions = {x: y.edition.scenario for x, y in reversed(list(zip(paths, choices, strict=True)))}
    given, tuned = option_words(games=budget, **wishes.options), choices[-1].edition.scenario
    return document.write("tune", folders.write(result, versions), match, given, tuned)
