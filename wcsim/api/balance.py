"""Questions about what to print."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Unpack

from wcsim.api.options import PlayOptions, Source, games_of, match_of, runner_of, whole
from wcsim.api.reports import StudyReport
from wcsim.result import Result
from wcsim.scenario.locate import name_from
from wcsim.scenario.write import check_writable, write_scenario
from wcsim.studies import comparison
from wcsim.studies import prices as pricing
from wcsim.studies import sensitivity as screening
from wcsim.studies import sweep as sweeping
from wcsim.studies.measuring import parse_metrics
from wcsim.studies.tuning import tuner
from wcsim.studies.tuning.limits import Wishes

Texts = str | Sequence[str]
Keyed = Texts | Mapping[str, object]


def _joined(values: object) -> str:
    if isinstance(values, Iterable) and not isinstance(values, str):
        return ",".join(map(str, values))
    return str(values)


def _listed(texts: Keyed) -> list[str]:
    if isinstance(texts, Mapping):
        return [f"{key}={_joined(values)}" for key, values in texts.items()]
    return [texts] if isinstance(texts, str) else list(texts)


def compare(
    a: Source = "standard",
    b: Source | None = None,
    *,
    robust: bool = False,
    **options: Unpack[PlayOptions],
) -> Result:
    """B minus A for each metric, on paired seeds. `set` changes B, which defaults to A."""
    old, new = match_of(a, options | {"set": None}), match_of(a if b is None else b, options)
    with runner_of(options) as runner:
        return comparison.compare(
            runner, old, new, games_of(options, comparison.DEFAULT_GAMES), robust=robust
        )


def sweep(
    scenario: Source = "standard",
    *,
    vary: Keyed,
    metrics: Texts | None = None,
    report: Source | None = None,
    lang: str = "en",
    force: bool = False,
    **options: Unpack[PlayOptions],
) -> Result:
    """Metrics against one or two settings, as `KEY=V1,V2`, `KEY=LOW..HIGH:STEP` or a dict."""
    match, games = match_of(scenario, options), games_of(options, sweeping.DEFAULT_GAMES)
    document = StudyReport(report, lang, force)
    with runner_of(options) as runner:
        result = sweeping.sweep(runner, match, _listed(vary), games, parse_metrics(metrics))
    return document.write("sweep", result, match)


def sensitivity(
    scenario: Source = "standard", *, metrics: Texts | None = None, **options: Unpack[PlayOptions]
) -> Result:
    """Which settings move which metrics. `games` is per value tried."""
    match, games = match_of(scenario, options), games_of(options, screening.DEFAULT_GAMES)
    with runner_of(options) as runner:
        return screening.sensitivity(runner, match, games, parse_metrics(metrics))


def prices(
    scenario: Source = "standard",
    *,
    report: Source | None = None,
    lang: str = "en",
    force: bool = False,
    **options: Unpack[PlayOptions],
) -> Result:
    """The price at which buying each property and declining it win equally often."""
    match, games = match_of(scenario, options), games_of(options, pricing.DEFAULT_GAMES)
    document = StudyReport(report, lang, force)
    with runner_of(options) as runner:
        result = pricing.prices(runner, match, games)
    return document.write("prices", result, match)


def tune(
    scenario: Source = "standard",
    *,
    out: Source,
    vary: Keyed = (),
    lock: Texts = (),
    bound: Keyed = (),
    max_cards: int | None = None,
    report: Source | None = None,
    lang: str = "en",
    force: bool = False,
    **options: Unpack[PlayOptions],
) -> Result:
    """Search numbers that meet the targets, and write them to `out`. `games` is the budget."""
    match, budget = match_of(scenario, options), games_of(options, tuner.DEFAULT_GAMES)
    max_cards = whole(max_cards, "--max-cards")
    wishes = Wishes(_listed(vary), _listed(lock), _listed(bound), max_cards)
    check_writable(out, force=force, like=scenario)
    document = StudyReport(report, lang, force)
    with runner_of(options) as runner:
        result, tuned = tuner.tune(runner, match, wishes, budget)
    named = tuned.model_copy(update={"name": name_from(Path(out).resolve().name)})
    files = [str(path) for path in write_scenario(named, out, force=force, like=scenario)]
    meta = result.meta | {"scenario_b": named.name, "files": files}
    words = ["--games", str(budget)]
    for option, texts in ("--vary", vary), ("--lock", lock), ("--bound", bound):
        words += [word for text in _listed(texts) for word in (option, text)]
    words += [] if max_cards is None else ["--max-cards", str(max_cards)]
    return document.write("tune", Result(meta, result.tables, result.notes), match, words)
