"""Which settings move which metrics: each is turned down and up, one at a time."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from wcsim.analysis.breakdowns import alarms_of
from wcsim.analysis.measure import UNKNOWN
from wcsim.errors import InputError
from wcsim.message import Judgement
from wcsim.option_names import option_name
from wcsim.result import Result, titled
from wcsim.runner.match import Match
from wcsim.runner.runner import Runner
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.model.targets import CARD_METRICS, Metric
from wcsim.scenario.model.words import Kind, Source, Victory
from wcsim.scenario.overrides.apply import apply_overrides, rounding_step, setting_values
from wcsim.scenario.text.catalog import SETTINGS, Setting, as_text
from wcsim.stats.estimates import Interval
from wcsim.studies.core.contrast import contrast
from wcsim.studies.core.playing import BY_EXPERTS, Played, play_each

DEFAULT_GAMES = 3_000
CHANGE = 0.25
LEADERS_SHOWN = 5

_PROPERTY_KEYS = {
    "cities.all.price": Kind.CITY,
    "cities.all.fees": Kind.CITY,
    "cities.all.border": Kind.CITY,
    "oceans.all.price": Kind.OCEAN,
    "influences.all.price": Kind.INFLUENCE,
}


class EffectVerdict(Judgement):
    RAISES = "raises"
    LOWERS = "lowers"
    WITHIN_NOISE = "within noise"
    NOT_MEASURED = "not measured"


@dataclass(frozen=True)
class Factor:
    key: str
    source: Source
    labels: tuple[str, str]
    scenarios: tuple[Scenario, Scenario]


def _nudged(scenario: Scenario, key: str, direction: int) -> Scenario:
    """By a quarter, and at least one step. Where that is not allowed, the scenario stays."""
    overrides, step = [], rounding_step(scenario, key)
    for name, value in setting_values(scenario, key).items():
        assert isinstance(value, int)

        move = max(round(value * CHANGE / step), value > 0 or key == name) * step
        overrides.append(f"{name}={max(value + direction * move, 0)}")
    try:
        return apply_overrides(scenario, overrides)
    except InputError:
        return scenario


def _numeric(scenario: Scenario, key: str, source: Source) -> Factor:
    low, high = (_nudged(scenario, key, direction) for direction in (-1, 1))

    def label(changed: Scenario, percent: float) -> str:
        values = set(setting_values(changed, key).values())
        return (
            str(values.pop())
            if len(values) == 1
            else f"{1 if changed is scenario else percent:.0%}"
        )

    return Factor(key, source, (label(low, 1 - CHANGE), label(high, 1 + CHANGE)), (low, high))


def _is_in_play(setting: Setting, scenario: Scenario) -> bool:
    """Leaves out wcsim's own measuring, the choice of game, and numbers of rules that are off."""
    victory = scenario.rules.victory
    if setting.section == "house":
        return bool(setting.value_in(scenario) != setting.default)
    if setting.section == "block_party":
        return victory == Victory.BLOCK_PARTY
    if setting.section == "score" or setting.name == "portfolio_rounds":
        return victory == Victory.PORTFOLIO
    return setting.section != "analysis" and setting.name not in ("round_cap", "victory")


def factors(scenario: Scenario) -> Iterator[Factor]:
    for key, kind in _PROPERTY_KEYS.items():
        if sources := {field.source for field in scenario.board if field.kind == kind}:
            yield _numeric(scenario, key, max(sources - {Source.DESIGNER}, default=Source.DESIGNER))
    for key, setting in SETTINGS.items():
        if not _is_in_play(setting, scenario):
            continue
        source, now = setting.source_in(scenario), as_text(setting.value_in(scenario))
        others = ["3"] if key == "rules.combat_dice_cap" and now == "0" else setting.type.choices
        for other in others:
            if other != now:
                changed = apply_overrides(scenario, [f"{key}={other}"])
                yield Factor(key, source, (now, other), (scenario, changed))
        if not others:
            yield _numeric(scenario, key, source)
    for name in "leader", "general":
        pile = getattr(scenario.piles, name)
        own = pile != getattr(type(scenario.piles)(), name)
        yield _numeric(scenario, f"piles.{name}.all", Source.DESIGNER if own else Source.ASSUMED)


def _effect(low: Played, high: Played, metric: Metric, comparisons: int) -> tuple[Interval, str]:
    if metric not in low.measures:
        return UNKNOWN, EffectVerdict.NOT_MEASURED.value
    found = contrast(low, high, metric, comparisons)
    unmoved = (
        EffectVerdict.NOT_MEASURED if np.isnan(found.shown.value) else EffectVerdict.WITHIN_NOISE
    )
    verdicts = {1: EffectVerdict.RAISES, -1: EffectVerdict.LOWERS, 0: unmoved}
    return found.shown, verdicts[found.sign].value


def sensitivity(runner: Runner, match: Match, games: int, metrics: list[Metric]) -> Result:
    for metric in {*BY_EXPERTS, *CARD_METRICS}.intersection(metrics):
        cause = f"{metric} takes a bot that has learned each value; use sweep for it"
        raise InputError.at(option_name("metrics"), cause)
    tried = [each for each in factors(match.played) if each.scenarios[0] != each.scenarios[1]]
    scenarios = {scenario.fingerprint: scenario for each in tried for scenario in each.scenarios}
    matches = [match.but(scenario=scenario) for scenario in scenarios.values()]
    measured = play_each(runner, matches, games, metrics)
    by_scenario, frames = dict(zip(scenarios, measured, strict=True)), []
    ends = [[by_scenario[scenario.fingerprint] for scenario in each.scenarios] for each in tried]
    for metric in metrics:
        rows = []
        for factor, (first, second) in zip(tried, ends, strict=True):
            effect, verdict = _effect(first, second, metric, len(tried) * len(metrics))
            row = {
                "metric": metric.value,
                "setting": factor.key,
                "from": factor.labels[0],
                "to": factor.labels[1],
            }
            row |= effect.columns("effect")
            row |= {"source": factor.source.word}
            rows.append(row | {"verdict": verdict})
        frame = pd.DataFrame(rows).sort_values("effect", key=abs, ascending=False, kind="stable")
        frames.append(frame.assign(rank=range(1, len(frame) + 1), games=games))
    table = titled(pd.concat(frames, ignore_index=True), "sensitivity_result")
    tables = {"sensitivity": table} | _summaries(table)
    return Result(runner.meta(match), tables, [*alarms_of(runner, match), *match.scenario.notes])


def _summaries(table: pd.DataFrame) -> dict[str, pd.DataFrame]:
    moves = table["verdict"].isin([EffectVerdict.RAISES, EffectVerdict.LOWERS])
    clear = table[moves].drop(columns=["verdict", "games"])
    guessed = clear[clear["source"].isin([Source.ASSUMED.word, Source.INFERRED.word])]
    leaders = clear.groupby("metric", sort=False).head(LEADERS_SHOWN).reset_index(drop=True)
    guesses = guessed.groupby(["setting", "source"], sort=False)["metric"].unique().map(", ".join)
    return {
        "strongest": titled(
            leaders, "strongest_result", option=option_name("table", "sensitivity")
        ),
        "guesses": titled(guesses.reset_index(name="moves"), "guesses"),
    }
