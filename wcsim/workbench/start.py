"""The function behind `wcsim serve`."""

import sys
import webbrowser
from collections.abc import Sequence
from pathlib import Path
from threading import Event, Thread

from wcsim.api.arguments import checked
from wcsim.api.options import PlayOptions, Settings, games_of, match_of
from wcsim.api.scenarios import load
from wcsim.api.sources import File, Source
from wcsim.api.values import overrides_of
from wcsim.report.language import load_language
from wcsim.runner.workers.cancelling import LOOK_SECONDS
from wcsim.runner.workers.pool import Pool
from wcsim.scenario.overrides.override import Override


@checked
def serve(
    scenario: Source = "standard",
    *,
    baseline: Source | None = None,
    playtests: File | None = None,
    port: int | None = None,
    browser: bool = True,
    lang: str = "en",
    set: Settings = None,
    games: int | None = None,
    players: int | None = None,
    bots: File | Sequence[File] | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    cancel: Event | None = None,
) -> None:
    """Print the address of the workbench, and serve it until Ctrl-C, or until `cancel` is set.

    baseline: what the edits are judged against; by default the last baseline, or the scenario now.
    playtests: a log of real games, to mark on the curve of the game's length.
    port, browser: by default any free port, and the page opens in the usual browser.
    lang: `en` or `de`, until the page is switched.
    set: edits, which join those that are kept from the last time.
    games: at which the scorecard ends, by default 10,000. The studies scale with it.
    players, bots, seed, jobs: see `help(wcsim)`. The page cannot change them.
    """
    # Imported here, so that a look at this function's help loads no server.
    from wcsim.workbench.bench import Bench
    from wcsim.workbench.server import serving

    language, cancel = load_language(lang), cancel or Event()
    options = PlayOptions(games=games, players=players, bots=bots, seed=seed, jobs=jobs)
    # Bad options are refused now, and not on the page.
    match_of(scenario, options | {"set": set}, rereads=False)
    games_of(options, 1)
    Pool(jobs)
    edits = [each for each in overrides_of(set) if isinstance(each, Override)]
    against = None if baseline is None else load(baseline)
    bench = Bench(scenario, options, against, edits, None if playtests is None else Path(playtests))
    try:
        with serving(bench, port or 0, lang) as address:
            print(address, flush=True)
            print(language.text("workbench.terminal.running"), file=sys.stderr)
            if browser:
                # Some browsers return only when they are closed.
                Thread(target=webbrowser.open, args=(address,), daemon=True).start()
            while not cancel.wait(LOOK_SECONDS):
                pass  # Windows delivers Ctrl-C only between waits
    finally:
        if bench.keeper.trouble:
            print(language.text("workbench.terminal.unwritten"), file=sys.stderr)
        elif bench.state.work.draft.changes:
            print(language.text("workbench.terminal.kept", file=bench.keeper.path), file=sys.stderr)
