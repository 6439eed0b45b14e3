"""The well-known house rules, at the strengths that suit a scenario."""

from collections.abc import Iterator

from wcsim.runner.match import Match
from wcsim.scenario.model.limits import MAX_PLAYERS
from wcsim.scenario.model.targets import DEFAULT_TARGETS, Metric
from wcsim.scenario.model.words import Kind
from wcsim.scenario.overrides.apply import rounding_step
from wcsim.studies.core.panel import counts_of

# What each later seat gets, as parts of the starting cash.
_SEAT_STEPS = (0.03, 0.08)


def _time_limits(match: Match) -> list[int]:
    """Inside the target for the typical game, with room for the last round."""
    band = match.scenario.all_targets.get(Metric.MEDIAN_MINUTES)
    if band is None or band.high is None:
        band = DEFAULT_TARGETS[Metric.MEDIAN_MINUTES]
    high = band.high or 0
    low = band.low or high / 2
    return [max(round((low + (high - low) * part) / 5), 1) * 5 for part in (0.75, 0.25)]


def known_rules(match: Match) -> Iterator[tuple[str, list[str]]]:
    """Each setting's key, and its values from mild to strong."""
    scenario, most = match.played, max(counts_of(match))
    each = sum(field.kind == Kind.CITY for field in scenario.board) // most
    step = rounding_step(scenario, "start.cash")
    bonuses = [max(round(scenario.start.cash * part / step), 1) * step for part in _SEAT_STEPS]
    values: dict[str, list[object]] = {
        "end_after_out": [count for count in (2, 1) if count < most - 1],
        "time_limit_minutes": [*_time_limits(match)],
        "auction": ["yes"],
        "dealt_cities": [
            count for count in (max(each // 3, 1), 2 * each // 3) if 0 < count <= each
        ],
        "seat_cash": [";".join(str(seat * x) for seat in range(MAX_PLAYERS)) for x in bonuses],
        "move_dice": [2],
        "hand_limit": [3],
        "block_fee_percent": [200, 300],
        "fee_growth_percent": [25, 50, 100],
        "jackpot": ["yes"],
    }
    for name, listed in values.items():
        yield f"house.{name}", list(dict.fromkeys(map(str, listed)))
