"""Two scenarios on paired seeds: what changes, and whether for the better."""

import math
from typing import Any

import numpy as np
import pandas as pd

from wcsim.analysis.metrics import Measure, Measures, Standing, judge, target_of
from wcsim.result import Result, titled
from wcsim.runner.match import Match
from wcsim.runner.runner import Runner
from wcsim.scenario.catalog import as_text
from wcsim.scenario.diff import list_changes
from wcsim.scenario.model import STAND_IN_NOTE, Scenario
from wcsim.scenario.targets import LENGTH, SHARES, Metric
from wcsim.stats.estimates import divide
from wcsim.studies.measuring import Variation, measure_each, variations

DEFAULT_GAMES = 10_000
BETTER, WORSE, TOO_SMALL, UNCLEAR = "better", "worse", "too small to matter", "cannot tell"

# What a table would not notice: 2 points of a share, or 3% of anything else.
SMALL_SHARE, SMALL_PART = 0.02, 0.03

_LENGTHS = tuple(metric for metric in Metric if metric.story == LENGTH)


def _level(measured: Measure) -> float:
    """A length beyond the round cap counts as its lower bound."""
    interval = measured.interval
    return float(interval.low if np.isnan(interval.value) else interval.value)


def wants_more(metric: Metric, a: Measures, b: Measures, scenario: Scenario) -> bool | None:
    """Towards the target, and within a band towards its middle. Lengths share a target.

    None if A and B lie on either side of the middle, about equally far from it.
    """
    for each in (metric, *(_LENGTHS if metric in _LENGTHS else ())):
        band = target_of(scenario, each)
        if band is None:
            continue
        if band.low is None or band.high is None:
            return band.high is None
        old, new, middle = _level(a[each]), _level(b[each]), (band.low + band.high) / 2
        noise = np.nansum([x[each].interval.high - x[each].interval.low for x in (a, b)]) / 2
        excess = old + new - 2 * middle
        if min(old, new) < middle < max(old, new) and abs(excess) < max(noise, SMALL_PART * middle):
            return None
        return excess < 0
    return metric.traits.more_is_better


def _difference_row(
    metric: Metric, a: Measures, b: Measures, scenario: Scenario, games: int
) -> dict[str, Any]:
    old, new = a[metric], b[metric]
    difference = new.sample - old.sample
    value, low, high = difference.interval(comparisons=len(a))
    small = SMALL_SHARE if metric in SHARES else SMALL_PART * abs(_level(old))
    rose = low > 0 or (np.isnan(value) and new.interval.low > old.interval.high)
    fell = high < 0 or (np.isnan(value) and old.interval.low > new.interval.high)
    needed = None
    if -small <= low and high <= small:
        verdict = TOO_SMALL
    elif rose or fell:
        more = wants_more(metric, a, b, scenario)
        verdict = UNCLEAR if more is None else BETTER if rose == more else WORSE
    else:
        verdict, reach = UNCLEAR, max(abs(value), small - abs(value))
        if reach > 0 and np.isfinite(high):
            # With half as many again, since the estimate itself will move.
            needed = int(float(f"{math.ceil(1.5 * games * ((high - value) / reach) ** 2):.2g}"))
    band = target_of(scenario, metric)
    row = {"metric": metric.value, "a": old.interval.value, "b": new.interval.value}
    row |= {"difference": value, "verdict": verdict} | difference.interval().columns("difference")
    row |= old.interval.columns("a") | new.interval.columns("b") | {"games_needed": needed}
    row |= {"b_target": judge(new.interval, band).value if band else None}
    return row | {
        "pairing_gain": divide(old.sample.error**2 + new.sample.error**2, difference.error**2)
    }


def differences_table(a: Measures, b: Measures, scenario: Scenario, games: int) -> pd.DataFrame:
    """Judged by this scenario's targets."""
    table = pd.DataFrame([_difference_row(metric, a, b, scenario, games) for metric in a])
    table["games_needed"] = table["games_needed"].astype("Int64")
    caption = (
        "Better: nearer the target, or further inside it. "
        "Too small to matter: surely under 2 points, or 3%. Verdicts "
        "allow for the number of metrics, so an interval that just misses 0 is not enough."
    )
    titled(table, "Differences, B minus A", caption=caption)
    table.attrs["hidden"] = ("pairing_gain", "a_low", "a_high", "b_low", "b_high")
    return table


def worse_but_on_target(differences: pd.DataFrame) -> list[str]:
    """The metrics that lose some of their margin, and nothing else."""
    on_target = differences["b_target"] == Standing.MET
    return list(differences["metric"][on_target & (differences["verdict"] == WORSE)])


def changes_table(a: Scenario, b: Scenario) -> pd.DataFrame:
    rows = [
        (
            each.card,
            each.key,
            *(
                None if x is None else x if type(x) is int else as_text(x)
                for x in (each.old, each.new)
            ),
        )
        for each in list_changes(a, b)
    ]
    table = pd.DataFrame(rows, columns=["card", "setting", "old", "new"], dtype=object)
    return titled(table, "What differs" if rows else "The two scenarios are the same")


def _card_line(parts: dict[str, tuple[str, str]]) -> str:
    """Several fees are one row of numbers, as on the card."""
    fees = [name for name in parts if name.startswith("fee_")]
    if len(fees) > 1:
        sizes = [int(name.removeprefix("fee_")) for name in fees]
        unbroken = sizes == list(range(sizes[0], sizes[-1] + 1))
        label = f"{sizes[0]}-{sizes[-1]}" if unbroken else "/".join(map(str, sizes))
        old, new = ("/".join(parts[name][side] for name in fees) for side in (0, 1))
        parts = {name: x for name, x in parts.items() if name not in fees}
        parts[f"fees {label}:"] = old, new
    return ", ".join(f"{name} {old} -> {new}".strip() for name, (old, new) in parts.items())


def cards_table(changes: pd.DataFrame) -> pd.DataFrame:
    """The same changes, with one line per card."""
    cards: dict[str, dict[str, tuple[str, str]]] = {}
    for change in changes.to_dict("records"):
        part = change["setting"].rpartition(".")[2] if change["card"] else ""
        old, new = ("none" if change[x] is None else as_text(change[x]) for x in ("old", "new"))
        cards.setdefault(change["card"] or change["setting"], {})[part] = old, new
    rows = [(card, _card_line(parts)) for card, parts in cards.items()]
    return titled(pd.DataFrame(rows, columns=["card_or_rule", "changes"]), changes.attrs["title"])


def robustness_table(
    runner: Runner, a: Match, b: Match, tried: list[Variation], games: int
) -> pd.DataFrame:
    matches = [variation.of(match) for variation in tried for match in (a, b)]
    measured, frames = measure_each(runner, matches, games), []
    for variation, old, new in zip(tried, measured[::2], measured[1::2], strict=True):
        frame = differences_table(old, new, b.scenario, games).drop(
            columns=["games_needed", "pairing_gain"]
        )
        frame.insert(0, "variation", str(variation))
        frames.append(frame)
    table = pd.concat(frames, ignore_index=True).assign(games=games)
    return titled(table, "The same comparison with other bots, player counts and rule readings")


def conclusions_table(differences: pd.DataFrame, robustness: pd.DataFrame) -> pd.DataFrame:
    rows = []
    for metric, verdict in zip(differences["metric"], differences["verdict"], strict=True):
        others = robustness[robustness["metric"] == metric]
        if others.empty:
            continue
        contrary = (
            (others["verdict"] != verdict) & (others["verdict"] != UNCLEAR) & (verdict != UNCLEAR)
        )
        flips = [
            f"{row['variation']} ({row['verdict']})" for row in others[contrary].to_dict("records")
        ]
        counts = {
            "agree": (others["verdict"] == verdict).sum(),
            "unclear": (others["verdict"] == UNCLEAR).sum(),
        }
        rows.append(
            {"metric": metric, "verdict": verdict, **counts, "flips_with": ", ".join(flips) or None}
        )
    caption = (
        f"Out of {robustness['variation'].nunique()} variations. Worse means further from the "
        "target, so also shorter where the game was short already. --table robustness has the "
        "figures."
    )
    return titled(pd.DataFrame(rows), "Which conclusions hold", caption=caption)


def compare(runner: Runner, a: Match, b: Match, games: int, *, robust: bool = False) -> Result:
    tried, fewer = variations([a, b]) if robust else [], max(games // 2, 1)
    runner.expect(4 * games + 2 * fewer * len(tried))
    old, new = measure_each(runner, [a, b], games, styles=True)
    differences = differences_table(old, new, b.scenario, games)
    tables = {"differences": differences, "changes": changes_table(a.scenario, b.scenario)}
    tables["cards"] = cards_table(tables["changes"])
    if robust:
        runner.stage = "variations"
        robustness = robustness_table(runner, a, b, tried, fewer)
        tables |= {
            "conclusions": conclusions_table(differences, robustness),
            "robustness": robustness,
        }
    stand_in = a.scenario.is_stand_in or b.scenario.is_stand_in
    meta = runner.meta(a) | {"scenario_b": b.scenario.name, "fingerprint_b": b.scenario.fingerprint}
    meta |= {"stand_in": stand_in, "games_per_scenario": games}
    notes = ["A and B are the same scenario."] if tables["changes"].empty else []
    if harmless := worse_but_on_target(differences):
        notes.append(f"Worse, but still on target: {', '.join(harmless)}.")
    return Result(meta, tables, notes + [STAND_IN_NOTE] * stand_in)
