"""Results to stdout; progress, warnings and errors to stderr.

Whatever needs pandas is imported when it is used, so that `--help` stays fast.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from wcsim.cli.options import Format
from wcsim.errors import InputError
from wcsim.message import Caution
from wcsim.report.console import encodable
from wcsim.report.language import Language, load_language
from wcsim.result import Result, alarms_and_notes
from wcsim.runner.progress import Progress, no_progress

WIDTH_OFF_TERMINAL = 120


def emit(
    result: Result,
    form: Format,
    table: str | None,
    *,
    brief: tuple[str, ...] = (),
    lang: str = "en",
) -> None:
    """Print a result, or its one `table`. A terminal shows only the `brief` tables, if given.

    JSON and CSV are for programs, so `lang` leaves them alone.
    """
    from wcsim.report.exports import result_json
    from wcsim.report.markdown import result_markdown

    language = load_language(lang)
    if table is not None:
        result = _only(result, table)
    if form is Format.TABLE:
        _print_tables(result, brief, language)
    elif form is Format.JSON:
        _write_utf8(result_json(result))
    elif form is Format.MARKDOWN:
        _write_utf8(result_markdown(result, language))
    else:
        _print_csv(result, language, german=form is Format.CSV_DE)


def say(message: object) -> None:
    """A status line on stderr."""
    print(encodable(str(message), getattr(sys.stderr, "encoding", None)), file=sys.stderr)


def say_written(file: object, lang: str) -> None:
    say(load_language(lang).text("terminal.wrote", file=file))


def warn(message: object) -> None:
    say(f"warning: {message}")


@contextmanager
def progress_bar(lang: str = "en") -> Iterator[Progress]:
    """A callback that draws a bar on stderr if that is a terminal. The bar goes when done."""
    if not sys.stderr.isatty():
        yield no_progress
        return

    from rich import progress
    from rich.console import Console

    console, language = Console(stderr=True), load_language(lang)
    label = language.text("terminal.playing")
    bar = progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeRemainingColumn(compact=True),
        console=console,
        transient=True,
        redirect_stdout=False,
    )
    task = bar.add_task(encodable(label, console.encoding), total=None)

    def advance(done: int, total: int, stage: str) -> None:
        stage = language.worded(stage)
        description = encodable(f"{label}: {stage}" if stage else label, console.encoding)
        # A new stage has a pace of its own, so its time left is estimated afresh.
        if description != bar.tasks[0].description or done < bar.tasks[0].completed:
            bar.reset(task, description=description)
        bar.update(task, completed=done, total=total or None)
        # Only now, so that a command which plays nothing draws nothing.
        bar.start()

    try:
        yield advance
    finally:
        if bar.live.is_started:
            bar.stop()


def _only(result: Result, table: str) -> Result:
    name = {name.casefold(): name for name in result.tables}.get(table.casefold())
    if name is None:
        from wcsim.scenario.text.names import advice

        raise InputError.at(
            "--table", f"there is no table {table!r}; {advice(table, result.tables)}"
        )
    return replace(result, tables={name: result[name]})


def _print_tables(result: Result, brief: tuple[str, ...], language: Language) -> None:
    from rich.console import Console

    from wcsim.report.terminal import print_table, print_text

    sized = sys.stdout.isatty() or "COLUMNS" in os.environ
    console = Console(width=None if sized else WIDTH_OFF_TERMINAL, highlight=False)
    shown = [name for name in brief if name in result.tables] or list(result.tables)
    others = [name for name in result.tables if name not in shown]
    alarms, notes = alarms_and_notes(result)
    for alarm in alarms:
        print_text(console, language.worded(alarm), "bold red", wrap=sized)
        console.print()
    for number, name in enumerate(shown):
        if number:
            console.print()
        print_table(console, name, result[name], language)
    if shown and (notes or others):
        console.print()
    for note in notes:
        text = f"{language.text('label.note')} {language.worded(note)}"
        print_text(console, text, "yellow", wrap=sized)
    if others:
        print_text(console, _more_tables(others, language), "dim", wrap=sized)


def _print_csv(result: Result, language: Language, *, german: bool) -> None:
    from wcsim.report.exports import frame_csv

    names = list(result.tables)
    if names:
        _write_utf8(frame_csv(result[names[0]], german=german))
    for note in (each for each in result.notes if not isinstance(each, Caution)):
        say(language.text("terminal.note", note=note))
    if names[1:]:
        more = _more_tables(names[1:], language)
        say(language.text("terminal.this_table", name=names[0], more=more))


def _more_tables(names: list[str], language: Language) -> str:
    return language.text("terminal.more_tables", names=names, option="--table NAME")


def _write_utf8(text: str) -> None:
    """The same bytes on every system, whatever the console's encoding and line ends."""
    sys.stdout.flush()
    if not hasattr(sys.stdout, "buffer"):
        sys.stdout.write(text)
        return
    sys.stdout.buffer.write(text.encode("utf-8", "replace"))
    sys.stdout.buffer.flush()
