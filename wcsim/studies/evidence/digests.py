"""The evidence's figures, pooled or set side by side as a reader wants them."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from wcsim.analysis.dice import influence_cells
from wcsim.analysis.measure import UNKNOWN, level
from wcsim.analysis.metrics import FEWEST_GAMES, Standing
from wcsim.odds import border as border_odds
from wcsim.odds.influence import conversion_chance
from wcsim.odds.movement import rolled_moves
from wcsim.result import titled
from wcsim.runner.run import Run
from wcsim.scenario.model.targets import CARD_METRICS, SHARES, Metric
from wcsim.scenario.model.words import Kind
from wcsim.stats.estimates import Interval, mean, ratio, share
from wcsim.studies.evidence.model import Evidence
from wcsim.studies.evidence.snapshot import Snapshot, together, trusted

MOST_WAR_ROWS = 24


def over_tables(evidence: Evidence, metric: Metric) -> list[Interval]:
    """At each of the three tables, the lowest first. Empty unless several have measured it."""
    tables = [each for each in evidence.tables_of_bots.values() if each.has(metric)]
    return sorted((x.interval(metric) for x in tables), key=level) if len(tables) > 1 else []


def doubt_of(evidence: Evidence, metric: Metric) -> float:
    """How far a figure depends on who plays."""
    found = over_tables(evidence, metric)
    return level(found[-1]) - level(found[0]) if found else 0


def remedies_table(evidence: Evidence) -> pd.DataFrame:
    """For scripts: a row for each change that is advised, with its figures on fresh seeds."""
    rows = []
    for number, flaw in enumerate(evidence.flaws, start=1):
        if flaw in evidence.advice and (remedy := evidence.advice[flaw].remedy):
            trial, home = remedy.trial, remedy.home
            old, new = remedy.edge or (
                x[home].interval(flaw.metric) for x in (trial.before, trial.after)
            )
            harmed = dict.fromkeys(each.metric.value for each in trial.side_effects)
            row = {"finding": number, "metric": "buy_edge" if remedy.edge else flaw.subjects[0]}
            row |= {"players": home.players, "set": "; ".join(map(str, remedy.changes))}
            row |= old.columns("before") | new.columns("after")
            rows.append(row | {"side_effects": ", ".join(harmed) or None})
    figures = [*UNKNOWN.columns("before"), *UNKNOWN.columns("after")]
    columns = ["finding", "metric", "players", "set", *figures, "side_effects"]
    table = pd.DataFrame(rows, columns=columns).rename(columns={"metric": "subject"})
    return titled(table, "remedies")


def scorecard_table(evidence: Evidence) -> pd.DataFrame:
    main, rows = evidence.main, []
    for metric, band in main.targets.items():
        worst = evidence.worst_players(metric)
        row: dict[str, Any] = {"metric": metric.value} | main.interval(metric).columns("value")
        row |= {"target_min": band.low, "target_max": band.high}
        row |= {"target": evidence.standing(metric).value, "worst_players": worst}
        if worst is not None:
            row |= evidence.by_players[worst].interval(metric).columns("worst")
            row |= {"worst_target": evidence.standing_with(worst, metric).value}
        if found := over_tables(evidence, metric):
            row |= {"tables_min": found[0].value, "tables_max": found[-1].value}
        rows.append(row)
    columns = ["metric", "value", "value_low", "value_high", "target_min", "target_max", "target"]
    columns += ["worst_players", "worst", "worst_low", "worst_high", "worst_target"]
    columns += ["tables_min", "tables_max"]
    kinds: Any = {"target_min": float, "target_max": float, "worst_players": "Int64"}
    return titled(pd.DataFrame(rows, columns=columns).astype(kinds), "scorecard")


def brief_table(evidence: Evidence) -> pd.DataFrame:
    """The designer's own targets, for each player count and kind of player."""
    rows, metrics = [], evidence.own_targets
    for at, snapshot in evidence.by_table.items():
        row: dict[str, Any] = {"players": at.players, "bot": at.bots}
        for metric in metrics:
            row |= snapshot.interval(metric).columns(metric.value)
        judged = [evidence.standing_at(at, x) for x in metrics if x in snapshot.measures]
        row["target"] = together(judged).value
        if edges := snapshot.edges:
            names = [name for x in CARD_METRICS if x in metrics for name in edges.cards(x)]
            row["cards"] = ", ".join(names) or None
        rows.append(row)
    table = pd.DataFrame(rows)
    if not set(CARD_METRICS) & set(metrics):
        table = table.drop(columns="cards", errors="ignore")
    return titled(table, "brief", shares=tuple(each.value for each in SHARES))


def metrics_by(key: str, snapshots: Mapping[Any, Snapshot]) -> pd.DataFrame:
    """A row for each snapshot, and a column for each metric."""
    rows = []
    for label, snapshot in snapshots.items():
        row = {key: label, "games": snapshot.games}
        for metric in Metric:
            row |= snapshot.interval(metric).columns(metric.value)
        missed = snapshot.with_standing(Standing.MISSED, len(snapshots))
        rows.append(row | {"targets_missed": len(missed)})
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
