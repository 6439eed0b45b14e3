"""A playtest set as files."""

from pathlib import Path

from wcsim.api.arguments import checked
from wcsim.api.options import (
    FEEDBACK,
    Settings,
    scenario_of,
)
from wcsim.api.sources import File, Source, as_named
from wcsim.api.values import overrides_of
from wcsim.report.language import load_language
from wcsim.result import Result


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
    out, force: the folder. A set that is there is kept in its folder `earlier`; one that was
        edited needs `force`.
    lang: `en` or `de`, which also writes cards.csv for German Excel.
    """
    from wcsim.report.cards.playtest_set import PLAYTEST_SET, write_set

    language, folder = load_language(lang), Path(out)
    old = None if baseline is None else scenario_of(baseline, None)
    new, is_saved = scenario_of(scenario, set), len(as_named(scenario, overrides_of(set))) == 1
    PLAYTEST_SET.check(folder, force)
    return write_set(language, new, old, folder, FEEDBACK.get().warn, is_saved=is_saved)
