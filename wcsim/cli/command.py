"""Gives a command the shared options, a progress bar, and the printing of its result."""

import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial, wraps
from pathlib import Path
from typing import Any

import typer

from wcsim.cli import options
from wcsim.cli.options import Format
from wcsim.cli.output import emit, progress_bar, say_written, warn
from wcsim.cli.table_names import check_table
from wcsim.errors import InputError, Problem, WcsimError, result_so_far
from wcsim.files import check_file
from wcsim.inputs import exporting, guarding_inputs, inputs_are_read
from wcsim.paths import user_path
from wcsim.report.language import load_language
from wcsim.result import Result

Command = Callable[..., Result]

_SHARED: dict[str, tuple[Any, Any]] = {
    "set": (options.SetOption, None),
    "players": (options.PlayersOption, None),
    "bots": (options.BotsOption, None),
    "seed": (options.SeedOption, None),
    "jobs": (options.JobsOption, None),
    "cluster": (options.ClusterOption, None),
    "report": (options.ReportOption, None),
    "lang": (options.LangOption, "en"),
    "form": (options.FormatOption, Format.TABLE),
    "table": (options.TableOption, None),
    "xlsx": (options.XlsxOption, None),
    "force": (options.ForceOption, False),
}
SET = ("set",)
TABLE = (*SET, "players", "bots", "seed")
PLAY = (*TABLE, "jobs", "cluster")


def command(
    app: typer.Typer,
    shared: tuple[str, ...] = (),
    *,
    brief: tuple[str, ...] | Callable[[dict[str, Any]], tuple[str, ...]] = (),
    verdict: Callable[[Result], None] = lambda result: None,
) -> Callable[[Command], Command]:
    """The command gets the `shared` options as keywords.

    A terminal shows only the `brief` tables, which may depend on the options given. After printing,
    `verdict` has the last word.
    """

    def register(function: Command) -> Command:
        @wraps(function)
        def run(
            form: Format, table: str | None, xlsx: Path | None, force: bool, **given: Any
        ) -> None:
            lang = given.get("lang", "en")
            xlsx = None if xlsx is None else _export_path(xlsx)

            def call() -> Result:
                if xlsx is None:
                    return function(**given)
                with exporting(xlsx, partial(check_file, xlsx, force)):
                    result = function(**given)
                    inputs_are_read()
                return result

            def show(result: Result) -> None:
                names = brief(given) if callable(brief) else brief
                filled = tuple(name for name in names if len(result.tables.get(name, ())))
                try:
                    emit(result, form, table, brief=filled, lang=lang)
                finally:
                    for file in result.meta.get("files", ()):
                        say_written(file, lang)
                    # Last, so that a workbook which is open in Excel does not cost the result.
                    if xlsx is not None:
                        _export(result, xlsx, force, lang)

            load_language(lang)
            check_table(function.__name__, table, given)
            given |= {name: x for name, x in (("force", force), ("table", table)) if name in shared}
            if "report" in given and given["report"] is None:
                # The function takes a language only for the report that it writes.
                del given["lang"]
            with guarding_inputs():
                verdict(_call(call, show, lang, plays=given.get("play_on", "seed" in given)))

        own = [
            each
            for each in inspect.signature(function).parameters.values()
            if each.kind != each.VAR_KEYWORD
        ]
        names = dict.fromkeys([*shared, "form", "table", "xlsx", "force"])
        added = [
            inspect.Parameter(
                name,
                inspect.Parameter.KEYWORD_ONLY,
                annotation=_SHARED[name][0],
                default=_SHARED[name][1],
            )
            for name in names
        ]
        vars(run)["__signature__"] = inspect.Signature([*own, *added])
        run.__annotations__ = {each.name: each.annotation for each in (*own, *added)}
        app.command()(run)
        return function

    return register


@contextmanager
def feedback(held: list[Problem] | None = None, lang: str = "en") -> Iterator[None]:
    """Draws progress, and prints each warning once. With `held`, collects them there instead."""
    from wcsim.api.options import FEEDBACK, Feedback

    seen: list[Problem] = [] if held is None else held

    def note(problem: Problem) -> None:
        if problem not in seen:
            seen.append(problem)
            if held is None:
                warn(problem)

    with progress_bar(lang) as progress:
        token = FEEDBACK.set(Feedback(note, progress))
        try:
            yield
        finally:
            FEEDBACK.reset(token)


def _call(
    call: Callable[[], Result], show: Callable[[Result], None], lang: str, *, plays: bool
) -> Result:
    """A result that an error cut short is still shown.

    Before long play, warnings come at once. Otherwise they follow the tables, where they cannot
    scroll out of sight.
    """
    held: list[Problem] = []
    try:
        with feedback(None if plays else held, lang):
            result = call()
        show(result)
    except (WcsimError, KeyboardInterrupt) as error:
        if so_far := result_so_far(error):
            show(so_far)
        raise
    finally:
        for problem in held:
            warn(problem)
    return result


def _export_path(path: Path) -> Path:
    if path.suffix.lower() != ".xlsx":
        raise InputError.at("--xlsx", f"needs a file name that ends in .xlsx, not '{path}'")
    return user_path(path)


def _export(result: Result, path: Path, force: bool, lang: str) -> None:
    from wcsim.report.workbook import write_workbook

    write_workbook(result, path, force=force)
    say_written(path, lang)
