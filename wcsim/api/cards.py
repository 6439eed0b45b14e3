"""A playtest set as files."""

from collections.abc import Sequence
from pathlib import Path
from threading import Event

from wcsim.api.arguments import checked
from wcsim.api.options import (
    FEEDBACK,
    OnProgress,
    PlayOptions,
    Settings,
    games_of,
    match_of,
    refuse,
    runner_of,
    scenario_of,
)
from wcsim.api.sources import File, Source, as_named
from wcsim.api.values import overrides_of
from wcsim.option_names import option_name
from wcsim.report.language import load_language
from wcsim.result import Result
from wcsim.studies.evidence import box


@checked
def cards(
    scenario: Source = "standard",
    *,
    baseline: Source | None = None,
    out: File = "cards",
    lang: str = "en",
    set: Settings = None,
    force: bool = False,
    quick: bool = False,
    games: int | None = None,
    players: int | None = None,
    bots: File | Sequence[File] | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
    progress: OnProgress | None = None,
    cancel: Event | None = None,
) -> Result:
    """Write a playtest set: cards.pdf, player-aid.pdf, playtest-form.pdf and the cards as tables.

    Tables: `cards` (the rows of cards.csv), `printed` (how many of each kind), `swaps` (what to
    take out of the baseline's set, and to put in), `rules` (the rule card), and `box` and
    `banknotes` (what the box must hold).

    baseline: print only the cards that differ from this scenario's. `set` leaves it alone.
    out, force: the folder. A set that is there is kept in its folder `earlier`; one that was
        edited needs `force`.
    lang: `en` or `de`, which also writes cards.csv for German Excel.
    quick: play no games, and so leave out the Corpz and banknotes that the box must hold.
    players: the count that the player aid is for.
    games, bots, seed, jobs, cluster, progress, cancel: see `help(wcsim)`. The games are those of
        a report, at every table of the brief.
    """
    from wcsim.report.cards.playtest_set import PLAYTEST_SET, Order, write_set

    language, folder = load_language(lang), Path(out)
    if quick:
        cause = f"cannot be combined with {option_name('quick')}, which plays no games"
        refuse(cause, games=games, bots=bots, seed=seed, jobs=jobs, cluster=cluster)
    options: PlayOptions = {"set": set, "games": games, "players": players, "bots": bots}
    options |= {"seed": seed, "jobs": jobs, "cluster": cluster, "progress": progress}
    old = None if baseline is None else scenario_of(baseline, None)
    match, is_saved = match_of(scenario, options), len(as_named(scenario, overrides_of(set))) == 1
    count, played = games_of(options, box.DEFAULT_GAMES), {}
    PLAYTEST_SET.check(folder, force)
    if not quick:
        with runner_of(options | {"cancel": cancel}) as runner:
            played = box.play_for_box(runner, match, count)
        # The games take a while, in which a file may have been edited.
        PLAYTEST_SET.check(folder, force)
    order = Order(match.scenario, old, match.players, played, is_saved)
    return write_set(language, order, folder, FEEDBACK.get().warn)
