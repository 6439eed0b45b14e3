"""Real games against the model."""

from pathlib import Path
from typing import Unpack

from wcsim.api.arguments import checked
from wcsim.api.options import FEEDBACK, PlayOptions, games_of, match_of, refuse, runner_of
from wcsim.api.sources import File, Source, origin_of, scenario_word
from wcsim.api.values import overrides_of
from wcsim.bots.profiles import profile_text
from wcsim.command_line import command_line, option_words
from wcsim.errors import InputError
from wcsim.files import check_file
from wcsim.message import Message
from wcsim.option_names import option_name
from wcsim.report.language import load_language
from wcsim.result import Result
from wcsim.runner.match import Match
from wcsim.scenario.files.locate import (
    MAIN_FILES,
    STANDARD,
    file_in,
    name_from,
)
from wcsim.scenario.files.write import Origin, check_writable, write_scenario
from wcsim.scenario.model.limits import MAX_TEXT_LENGTH
from wcsim.scenario.text.names import without_controls
from wcsim.studies.playtests import study
from wcsim.studies.playtests.log import RealGame, read_log
from wcsim.studies.playtests.sentences import notes_of
from wcsim.studies.playtests.tables import tables_of
from wcsim.studies.playtests.versions import find_version, match_games

PROFILE_FILE = "profile.toml"


@checked
def playtests(
    file: File,
    scenario: Source | None = None,
    *,
    out: File | None = None,
    lang: str = "en",
    force: bool = False,
    **options: Unpack[PlayOptions],
) -> Result:
    """Whether the model fits a log of real games, and the pace and habits that they show.

    Tables: `fit`, `calibration`, `games`, `readings`, and `forecasts` for the check of the fitting.

    file: CSV or xlsx, one row a game, with `players` and any of `minutes`, `rounds`, `wars` ...
    scenario: for games that name no version. By default that of the log's folder, or the standard.
    out, lang, force: also write the calibrated scenario, a profile and a page with drawings into
        this folder, in `en` or `de`; `force` overwrites.
    options: `set`, `games`, `bots`, `seed`, `jobs`, `cluster`, `progress`, `cancel`; see
        `help(wcsim)`. `games` is per kind of bot, version and player count, by default 3,000.
        `set` changes every version. Without `bots`, the kind that fits best is taken, and
        `meta["bots"]` names it.
    """
    refuse("comes from the log, game by game", players=options.get("players"))
    language, warn, log = load_language(lang), FEEDBACK.get().warn, Path(file)
    if out is None and lang != "en":
        cause = f"is the language of the page, so it needs {option_name('out')}"
        raise InputError.at(option_name("lang"), cause)
    if (games := games_of(options, study.DEFAULT_GAMES)) < study.FEWEST_GAMES:
        cause = f"must be at least {study.FEWEST_GAMES}, not {games}"
        raise InputError.at(option_name("games"), cause)
    real = read_log(log, warn)
    source = _scenario_for(log, real) if scenario is None else scenario
    match = match_of(source, options)
    played = match_games(real, log, match, warn, overrides_of(options.get("set")))
    origin = origin_of(source)
    if out is not None:
        from wcsim.report import folder

        check_writable(out, force=force, like=origin)
        check_file(Path(out) / PROFILE_FILE, force)
        folder.check_report_folder(out, force)
    with runner_of(options) as runner:
        found = study.compare_with_log(runner, match, played, games)
        found = study.calibrate_on_log(runner, found, games)
    meta = runner.meta(found.match) | {"real_games": len(played)}
    result = Result(meta, tables_of(found), notes_of(found))
    if out is not None:
        from wcsim.report.sections.real_games import real_games_report

        command = _command(log, match, games=games, out=out, lang=language.option)
        page = real_games_report(language, found, result, command)
        files = _write_calibrated(found, Path(out), origin, command, force)
        files += folder.write_report(page, out, force, options.get("cancel"), warn)
        meta["files"] = list(map(str, files))
    return result


def _scenario_for(log: Path, real: list[RealGame]) -> Source:
    """That of the log's folder. Or, if every game names its version, the last one's."""
    if any(file_in(log.parent, name) for name in MAIN_FILES):
        return log.parent
    is_named = all(each.version for each in real)
    return (is_named and find_version(real[-1].version, log)) or STANDARD


def _command(log: Path, match: Match, **options: object) -> str:
    bots = match.lineup if match.bots_named else None
    words = (*option_words(scenario=match.source[0]), *match.source[1:])
    return command_line(
        "playtests", scenario_word(log), *words, bots=bots, seed=match.seed, **options
    )


def _write_calibrated(
    found: study.Findings, out: Path, origin: Origin, command: str, force: bool
) -> list[Path]:
    calibration, marks = found.calibration, dict[str, str]()
    if pace := found.pace:
        marks[study.PACE] = Message("real.mark.pace", low=pace.seconds.low, high=pace.seconds.high)
    about = Message("real.mark.about", count=len(found.played), command=command)
    labels = {
        "name": name_from(out.resolve().name),
        "description": without_controls(about)[:MAX_TEXT_LENGTH],
    }
    scenario = found.calibrated.model_copy(update=labels)
    habits = {
        name: Message("real.mark.habit", low=each.low, high=each.high)
        for name, each in calibration.fitted.items()
    }
    bot = calibration.family.model_copy(update=labels | {"name": "calibrated"})
    profile = {PROFILE_FILE: profile_text(bot, habits).encode()}
    return write_scenario(scenario, out, force=force, like=origin, fitted=marks, beside=profile)
