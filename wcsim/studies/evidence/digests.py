"""The evidence's figures, pooled or set side by side as a reader wants them."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from wcsim.analysis.dice import influence_cells
from wcsim.analysis.measure import level
from wcsim.analysis.metrics import FEWEST_GAMES
from wcsim.engine.state.choices import Crossing
from wcsim.odds import border as border_odds
from wcsim.odds.influence import conversion_chance
from wcsim.odds.movement import rolled_moves
from wcsim.result import titled
from wcsim.runner.run import Run
from wcsim.scenario.model.targets import SHARES, Metric
from wcsim.scenario.model.words import Kind
from wcsim.stats.estimates import Array, Interval, mean, ratio, share
from wcsim.studies.core.judging import Standing, add_targets, standing_of
from wcsim.studies.core.playing import Played
from wcsim.studies.evidence.box import needed_table
from wcsim.studies.evidence.details import trusted
from wcsim.studies.evidence.model import Evidence

MOST_WAR_ROWS = 24


def over_tables(evidence: Evidence, metric: Metric) -> list[Interval]:
    """With each kind of bot, the lowest first. Empty unless several have measured it."""
    tables = [each for each in evidence.tables_of_bots.values() if each.has(metric)]
    return sorted((x.interval(metric) for x in tables), key=level) if len(tables) > 1 else []


def doubt_of(evidence: Evidence, metric: Metric) -> float:
    """How far a figure depends on who plays."""
    found = over_tables(evidence, metric)
    return level(found[-1]) - level(found[0]) if found else 0


def scorecard_table(evidence: Evidence) -> pd.DataFrame:
    main, rows = evidence.main, []
    for metric in evidence.targets:
        row: dict[str, Any] = {"metric": metric.value} | main.interval(metric).columns("value")
        if (at := evidence.worst_table(metric)) is not None:
            row |= {"worst_players": at.players, "worst_bot": at.bots}
            row |= evidence.played[at].interval(metric).columns("worst")
            row |= {"worst_target": evidence.standing_at(at, metric).value}
        if found := over_tables(evidence, metric):
            row |= {"tables_min": found[0].value, "tables_max": found[-1].value}
        rows.append(row)
    columns = ["metric", "value", "value_low", "value_high", "target_min", "target_max", "target"]
    columns += ["missed_with", "worst_players", "worst_bot", "worst", "worst_low", "worst_high"]
    columns += ["worst_target", "tables_min", "tables_max"]
    kinds: Any = {"worst_players": "Int64", "missed_with": object}
    table = titled(pd.DataFrame(rows, columns=columns).astype(kinds), "scorecard")
    return add_targets(table, list(map(evidence.judged.columns, evidence.targets)))


def box_table(evidence: Evidence) -> pd.DataFrame:
    return needed_table(evidence.judged.played)


def metrics_by(key: str, tables: Mapping[Any, Played]) -> pd.DataFrame:
    """A row for each table, and a column for each metric."""
    rows = []
    for label, played in tables.items():
        row = {key: label, "games": played.games}
        for metric in Metric:
            row |= played.interval(metric).columns(metric.value)
        standings = [standing_of(played, each) for each in played.match.scenario.all_targets]
        rows.append(row | {"targets_missed": standings.count(Standing.MISSED)})
    return titled(pd.DataFrame(rows), "metrics_by", shares=tuple(each.value for each in SHARES))


def placed_by_border(run: Run) -> pd.DataFrame:
    """The mean Corpz placed with all the dice and no card, for each border on the board."""
    rules, board = run.match.played.rules, run.match.scenario.board
    borders = sorted({field.border for field in board if field.kind == Kind.CITY})
    counts = run.blocks["borders"]["plain"][:, 0, borders, rules.border_dice]
    placed = mean(counts @ np.arange(counts.shape[-1]), counts.sum(axis=-1))
    odds = (
        border_odds.placed_distribution(b, rules.border_dice, rules.border_die) for b in borders
    )
    exact = [float(border_odds.mean(each)) for each in odds]
    table = pd.DataFrame({"border": borders, **placed.columns("placed"), "exact": exact})
    table.loc[counts.sum(axis=(0, 2)) < FEWEST_GAMES, list(placed.columns("placed"))] = np.nan
    return trusted(table, run.games)


def _placements(run: Run) -> tuple[list[int], Array, Array]:
    """The borders on the board; and by block and border, the rolls and all placements."""
    cities = [field for field in run.match.scenario.board if field.kind == Kind.CITY]
    borders = sorted({city.border for city in cities})
    cells = run.blocks["fields"][:, [city.position for city in cities]]
    at_border = np.array([[city.border == each for each in borders] for city in cities], dtype=int)
    rolls = cells["crossings"]["rolls"][..., Crossing.PLACEMENT] @ at_border
    return borders, rolls, rolls + cells["placed_one"] @ at_border


def rolled_by_border(run: Run) -> pd.DataFrame:
    """How often the bots roll, rather than place one Corpz."""
    borders, rolls, placements = _placements(run)
    table = pd.DataFrame({"border": borders, **share(rolls, placements).columns("rolled")})
    return trusted(table, run.games)


def rolled_share(run: Run) -> Interval:
    _, rolls, placements = _placements(run)
    return share(rolls.sum(axis=1), placements.sum(axis=1))


def usual_placements(border: pd.DataFrame) -> pd.DataFrame:
    """For each border, the number of dice that was rolled most, without and with cards."""
    placements = border[border["action"] == "placement"]
    rolled = placements.groupby(["border", "dice"], as_index=False)[["count"]].sum()
    usual = rolled.sort_values("count").drop_duplicates("border", keep="last")
    chosen = placements.merge(usual[["border", "dice"]]).drop(columns="action")
    return _cards_beside(chosen, ["border", "dice", "placed"], ("probability", "exact"))


def usual_wars(combat: pd.DataFrame) -> pd.DataFrame:
    """The pairings with dice that were fought most often."""
    shares = ("capture", "exact", "best_play")
    table = _cards_beside(combat[combat["garrison"] > 0], ["army", "garrison"], shares)
    most = (table["wars"] + table["wars_cards"]).nlargest(MOST_WAR_ROWS)
    return table.loc[most.index].sort_index()


def _cards_beside(table: pd.DataFrame, keys: list[str], shares: tuple[str, ...]) -> pd.DataFrame:
    def part(cards: bool) -> pd.DataFrame:
        return table[table["cards"] == cards].drop(columns="cards").set_index(keys)

    def marked(name: str) -> str:
        stem, _, end = name.rpartition("_")
        return f"{stem}_cards_{end}" if end in ("low", "high") else f"{name}_cards"

    joined = part(False).join(part(True).rename(columns=marked), how="outer")
    for name in {"rolls", "count", "wars"} & set(table):
        joined[[name, marked(name)]] = joined[[name, marked(name)]].fillna(0).astype(int)
    joined = joined.sort_index().reset_index()
    joined.attrs = {"shares": (*shares, *map(marked, shares))}
    return joined


def conversions_by_arrival(run: Run) -> pd.DataFrame:
    cells, arrivals = influence_cells(run), list(rolled_moves(run.match.played))
    visits, lost = (cells[name].sum(axis=1)[:, arrivals] for name in ("visits", "conversions"))
    dice = run.match.played.rules.move_die, run.match.played.house.move_dice
    exact = [float(conversion_chance(arrival, *dice)) for arrival in arrivals]
    table = {"arrival": arrivals, **share(lost, visits).columns("probability"), "exact": exact}
    return trusted(pd.DataFrame(table), run.games)


def bank_balance(run: Run) -> dict[str, Any]:
    """What the bank pays out in a game, less what it takes in."""
    net = (run.blocks["from_bank"] - run.blocks["to_bank"]).sum(axis=1)
    return ratio(net, run.blocks["games"]).interval().columns("net")
