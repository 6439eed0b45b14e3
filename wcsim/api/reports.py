"""The balance report as files."""

from pathlib import Path
from typing import Unpack

from wcsim.api.arguments import checked
from wcsim.api.loaded import Scenario
from wcsim.api.options import (
    FEEDBACK,
    PlayOptions,
    games_of,
    match_of,
    pair_of,
    refuse,
    runner_of,
    warn_if_unsold,
)
from wcsim.api.sources import File, Source, scenario_word
from wcsim.command_line import command_line, option_words
from wcsim.errors import InputError
from wcsim.option_names import option_name
from wcsim.report.language import load_language
from wcsim.result import Result
from wcsim.runner.match import Match
from wcsim.runner.storing.saved import is_saved_run, load_run
from wcsim.runner.workers.cancelling import check_cancel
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
        commands = [simulate, command_line("report", scenario_word(scenario), lang=language.option)]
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
        commands += [match.command("report", *words, lang=language.option)]
    document = balance_report(language, evidence, meta["games"], commands)
    paths = folder.write_report(document, out, force, options.get("cancel"), FEEDBACK.get().warn)
    files = list(map(str, paths))
    return report_result(language, evidence, meta | {"files": files})


def _matches(
    baseline: Source | None, scenario: Source, options: PlayOptions
) -> tuple[Match | None, Match]:
    if baseline is None:
        return None, match_of(scenario, options)
    if not isinstance(baseline, Scenario) and is_saved_run(Path(baseline)):
        cause = "needs a scenario, not a saved run, so that both can be played on the same dice"
        raise InputError.at(option_name("baseline"), cause)
    return pair_of(baseline, scenario, options)
