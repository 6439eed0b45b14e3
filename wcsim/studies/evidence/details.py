"""What a report reads from a table's games beyond the metrics."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from wcsim.analysis.metrics import FEWEST_GAMES
from wcsim.runner.run import Run
from wcsim.scenario.model.words import Stoxx
from wcsim.stats.estimates import Interval, mean, share
from wcsim.studies.core.playing import Played


def trusted(table: pd.DataFrame, games: int) -> pd.DataFrame:
    """Without its intervals, if there were too few games for them to hold."""
    ends = [name for name in table.columns if name.endswith(("_low", "_high"))]
    return table if games >= FEWEST_GAMES else table.assign(**dict.fromkeys(ends, np.nan))


def table_from(played: Played, build: Callable[[Run], pd.DataFrame]) -> pd.DataFrame:
    return trusted(build(played.run), played.games)


def purchases(played: Played) -> dict[str, Interval]:
    """Per game. The intervals hold for all properties at once."""
    run, properties = played.run, played.match.scenario.properties
    bought, games = run.acquired[:, [each.position for each in properties]], run.blocks["games"]
    value, low, high = mean(bought, games, len(properties))
    # A jackknife on a handful of events is too sure, so the bound for none is added on top.
    high = np.maximum(high, value + mean(bought * 0, games, len(properties)).high)
    return {each.name: Interval(*x) for each, *x in zip(properties, value, low, high, strict=True)}


def shortages(played: Played) -> dict[str, Interval]:
    """The share of each Stoxx due that the bank could not give. They hold for all at once."""
    missed, due = (played.run.blocks[name] for name in ("stoxx_missed", "stoxx_due"))
    return {each.word: share(missed[:, each], due[:, each], len(Stoxx)) for each in Stoxx}
