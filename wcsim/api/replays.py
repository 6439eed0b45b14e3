"""One game, told or as a page to watch."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Unpack

from wcsim.api.arguments import checked
from wcsim.api.options import FEEDBACK, PlayOptions, match_of, one_game, refuse, runner_of
from wcsim.api.sources import File, Source
from wcsim.bots.spec import LEARNED
from wcsim.errors import InputError, Problem, with_result
from wcsim.files import check_file, replace_file
from wcsim.message import Message
from wcsim.option_names import option_name
from wcsim.report.language import load_language
from wcsim.report.replay.narration import narrate
from wcsim.report.replay.tables import replay_result
from wcsim.result import Result
from wcsim.runner.learning.teacher import LearningError
from wcsim.runner.match import Match, check_games
from wcsim.runner.one_game.replay import replay_game
from wcsim.runner.one_game.watching import Step, watch_game
from wcsim.runner.runner import Runner
from wcsim.runner.simulator import judge_of
from wcsim.runner.workers.cancelling import check_cancel
from wcsim.studies.one_run.picking import Picked, games_to_pick_from, pick_game, read_pick


class _Unnamed(int):
    """A default that can be told from the same number given."""


_FIRST = _Unnamed(1)


@checked
def replay(
    scenario: Source = "standard",
    *,
    game: int = _FIRST,
    pick: str | None = None,
    html: File | None = None,
    lang: str = "en",
    force: bool = False,
    **options: Unpack[PlayOptions],
) -> Result:
    """One game: move by move in the table `events`, and in five lines in `summary`.

    game: its number, from 1, in a run with the same options.
    pick: instead, the `typical`, `longest`, `shortest` or `comeback` game of the first `games`,
        by default 1,000. `meta["game"]` is its number, and `meta["command"]` replays it.
    html, force: also write a page to watch it on; `force` overwrites that file.
    lang: `de` makes the page and both tables' `text` German.
    options: `set`, `players`, `bots`, `seed`, `progress`, `cancel`, and with `pick` also `games`,
        `jobs` and `cluster`; see `help(wcsim)`.
    """
    language, wanted = load_language(lang), None if pick is None else read_pick(pick)
    if wanted is None:
        cause = f"has no effect on a replay without {option_name('pick')}"
        refuse(cause, **{x: options.get(x) for x in ("games", "jobs", "cluster")})
    elif game is not _FIRST:
        refuse(f"cannot go with {option_name('pick')}, which finds the game", game=game)
    match, number = match_of(scenario, options).but(judge=None), check_games(int(game), "game")
    games, picked = games_to_pick_from(match, options.get("games")), None
    page = None if html is None else _page_path(Path(html), force)
    if match.learns or wanted or page:
        with runner_of(options) as runner:
            if wanted:
                picked = pick_game(runner, match, wanted, games)
                number = picked.number
            match = runner.teacher.taught_for(match, number)
            match = _with_judge(runner, match) if page else match

    steps: list[Step] = []
    if page is None:
        played = one_game(partial(replay_game, match), number, options)
    else:
        played, steps = one_game(partial(watch_game, match), number, options)
    lines = narrate(match.played, played, language)
    command = match.command("replay", game=number, lang=language.option)
    result = _with_pick(replay_result(match, played, lines, language), picked, command)
    if page is not None:
        # Imported here, so that a replay in the terminal loads nothing of the report.
        from wcsim.report.replay.page import Watched, replay_page

        # The page has a place of its own for the command.
        notes = result.notes[:-1] if picked else result.notes
        data = replay_page(Watched(match, played, steps, lines), language, notes, command)
        check_cancel(options.get("cancel"))
        replace_file(page, data)
        result.meta["files"] = [str(page)]
    if played.error is not None:
        raise with_result(played.error, result)
    return result


def _page_path(path: Path, force: bool) -> Path:
    if path.suffix.lower() not in (".html", ".htm"):
        cause = f"needs a file name that ends in .html, not '{path}'"
        raise InputError.at(option_name("html"), cause)
    check_file(path, force)
    return path


def _with_judge(runner: Runner, match: Match) -> Match:
    """The page's chances need a model of this game. Without one, it still shows all else."""
    if judge_of(match) is not None:
        return match
    try:
        return runner.teacher.taught_for(match.but(judge=LEARNED))
    except LearningError:
        cause = Message("cause.study.no_chances")
        FEEDBACK.get().warn(Problem(option_name("html"), cause))
        return match


def _with_pick(result: Result, picked: Picked | None, command: str) -> Result:
    if picked is None:
        return result
    meta = {"pick": picked.pick.value, "picked_from": picked.games, "command": command}
    notes = [*result.notes, picked.reason, Message("pick.command", command=command)]
    return replace(result, meta=result.meta | meta, notes=notes)
