"""Reports and cards as files."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Unpack

from wcsim.api.arguments import checked
from wcsim.api.loaded import Scenario
from wcsim.api.options import (
    FEEDBACK,
    PlayOptions,
    Settings,
    games_of,
    match_of,
    pair_of,
    refuse,
    runner_of,
    scenario_of,
    warn_if_unsold,
)
from wcsim.api.sources import File, Source, as_named, scenario_word
from wcsim.api.values import overrides_of
from wcsim.command_line import command_line, option_words
from wcsim.errors import InputError
from wcsim.option_names import option_name
from wcsim.report.language import load_language
from wcsim.result import Result
from wcsim.runner.cancelling import check_cancel
from wcsim.runner.match import Match
from wcsim.runner.saved import is_saved_run, load_run
from wcsim.scenario.model import scenario as model
from wcsim.studies.evidence import gathering
from wcsim.studies.evidence.model import Depth
from wcsim.studies.playtests.log import read_log
from wcsim.studies.playtests.study import for_report
from wcsim.studies.playtests.versions import match_games

DEFAULT_FOLDER = "reports"
_SAVED = "cannot apply to a saved run, which is reported as it was played; name a scenario instead"


@checked
def write_report(
    scenario: Source = "standard",
    *,
    out: File = DEFAULT_FOLDER,
    baseline: Source | None = None,
    playtests: File | None = None,
    lang: str = "en",
    quick: bool = False,
    thorough: bool = False,
    force: bool = False,
    **options: Unpack[PlayOptions],
) -> Result:
    """Write the balance report of a scenario or a saved run, as HTML, PDF and workbook.

    Tables: `verdict`, `scorecard`, `findings`, `remedies`, and those behind them.
    `meta["missed"]` lists the missed targets.

    out, force: the folder; `force` overwrites files there that were edited.
    baseline: report the changes from this scenario, card by card. `set` leaves it alone.
    playtests: a log of real games. The report takes its pace from them, and says how they fit.
    lang: `en` or `de`.
    quick, thorough: leave out prices, mechanics and rechecks; or add games and the slow studies.
    options: `set`, `games`, `players`, `bots`, `seed`, `jobs`, `cluster`, `progress`, `cancel`;
        see `help(wcsim)`. `games` is the main run's, by default 20,000, and scales all else.
    """
    # Imported here, so that a study without a report loads no Matplotlib.
    from wcsim.report import folder
    from wcsim.report.sections.balance_report import balance_report
    from wcsim.report.sections.result import report_result

    language = load_language(lang)
    if quick and thorough:
        raise InputError.at(
            option_name("quick"), f"cannot be combined with {option_name('thorough')}"
        )
    in_language = None if lang == "en" else lang
    if not isinstance(scenario, Scenario) and is_saved_run(Path(scenario)):
        playing = {name: x for name, x in options.items() if name not in ("progress", "cancel")}
        refuse(
            _SAVED,
            baseline=baseline,
            quick=quick,
            thorough=thorough,
            playtests=playtests,
            **playing,
        )
        check_cancel(options.get("cancel"))
        run = load_run(Path(scenario))
        folder.check_report_folder(out, force)
        evidence, meta = gathering.from_saved(run), run.meta
        simulate = run.match.command("simulate", games=run.games, out=scenario)
        commands = [simulate, command_line("report", scenario_word(scenario), lang=in_language)]
    else:
        old, match = _matches(baseline, scenario, options)
        warn_if_unsold(match)
        games = games_of(options, gathering.DEFAULT_GAMES)
        depth = Depth.QUICK if quick else Depth.THOROUGH if thorough else Depth.USUAL
        log, warn = Path(playtests or ""), FEEDBACK.get().warn
        # A proposal has not been played yet, unless a row of the log says so.
        played = match_games(read_log(log, warn), log, old or match, warn) if playtests else []
        folder.check_report_folder(out, force)
        with runner_of(options) as runner:
            found, paced, before = for_report(runner, played, match, old, games)
            evidence = gathering.gather(runner, paced, games, depth, before)
        evidence.playtests, meta = found, runner.meta(paced)
        commands, named = [], None if old is None else old.source[0]
        if old is not None and len(old.source) > 1:
            # On the command line, a baseline takes no overrides, so it is saved first.
            commands = [
                command_line("init", "baseline", *option_words(**{"from": named}), *old.source[1:])
            ]
            named = "baseline"
        words = option_words(games=games, quick=quick, thorough=thorough, baseline=named)
        words += option_words(playtests=playtests)
        commands += [match.command("report", *words, lang=in_language)]
    document = balance_report(language, evidence, meta["games"], commands)
    paths = folder.write_report(document, out, force, options.get("cancel"), FEEDBACK.get().warn)
    files = list(map(str, paths))
    return report_result(language, evidence, meta | {"files": files})


def _matches(
    baseline: Source | None, scenario: Source, options: PlayOptions
) -> tuple[Match | None, Match]:
    if baseline is None:
        return None, match_of(scenario, options, chooses_bots=True)
    if not isinstance(baseline, Scenario) and is_saved_run(Path(baseline)):
        cause = "needs a scenario, not a saved run, so that both can be played on the same dice"
        raise InputError.at(option_name("baseline"), cause)
    return pair_of(baseline, scenario, options)


@checked
def cards(
    scenario: Source = "standard",
    *,
    baseline: Source | None = None,
    out: File = "cards",
    lang: str = "en",
    set: Settings = None,
    force: bool = False,
) -> Result:
    """Write a playtest set: cards.pdf, cards.csv for a data merge, and playtest-form.pdf.

    Tables: `cards` (the rows of cards.csv), `printed` (how many of each kind), `swaps` (what to
    take out of the baseline's set, and to put in) and `rules` (what no card carries).

    baseline: print only the cards that differ from this scenario's. `set` leaves it alone.
    out, force: the folder; `force` overwrites files there that were edited.
    lang: `en` or `de`, which also writes cards.csv for German Excel.
    """
    from wcsim.report.cards.playtest_set import check_set_folder, write_set

    language, folder = load_language(lang), Path(out)
    old = None if baseline is None else scenario_of(baseline, None)
    new, is_saved = scenario_of(scenario, set), len(as_named(scenario, overrides_of(set))) == 1
    check_set_folder(folder, force)
    return write_set(language, new, old, folder, FEEDBACK.get().warn, is_saved=is_saved)


@dataclass(frozen=True)
class StudyReport:
    """Made before the study, so that a bad folder or language is refused before any game."""

    folder: File | None
    lang: str
    force: bool

    def __post_init__(self) -> None:
        load_language(self.lang)
        if self.folder is not None:
            from wcsim.report.folder import check_report_folder

            check_report_folder(self.folder, self.force)
        elif self.lang != "en":
            raise InputError.at(
                option_name("lang"),
                f"is the language of a report, so it needs {option_name('report')}",
            )

    def write(
        self,
        study: str,
        result: Result,
        match: Match,
        options: Sequence[str] = (),
        proposed: model.Scenario | None = None,
    ) -> Result:
        """`options`: what it takes to repeat the study, beyond what its result shows."""
        if self.folder is None:
            return result
        from wcsim.report import folder
        from wcsim.report.sections.study_reports import study_report

        document = study_report(load_language(self.lang), study, result, match, options, proposed)
        paths = folder.write_report(document, self.folder, self.force, warn=FEEDBACK.get().warn)
        files = [*result.meta.get("files", ()), *map(str, paths)]
        return replace(result, meta=result.meta | {"files": files})
