"""Border crossings, combat and influence: simulated beside exact."""

from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from wcsim.engine.state.choices import Crossing
from wcsim.engine.state.tally import ARMY_ROWS, CERTAIN, OWNED_ROWS
from wcsim.message import Message
from wcsim.odds.border import placed_distribution
from wcsim.odds.combat import attack_kills
from wcsim.odds.influence import conversion_chance
from wcsim.result import titled
from wcsim.runner.run import Run
from wcsim.scenario.model.words import Kind
from wcsim.stats.estimates import Array, divide, mean, share


def _seen(trials: Array) -> tuple[Array, ...]:
    """The indices of the cells with any trial, an array per axis."""
    return np.nonzero(trials.sum(axis=0))


def border_table(run: Run) -> pd.DataFrame:
    cells, sides = run.blocks["borders"], run.match.played.rules.border_die
    counts = np.stack([cells["plain"], cells["with_cards"]], axis=2)
    rolls = counts.sum(axis=-1)
    expected = cells["expected_with_cards"].sum(axis=0, dtype=float) / CERTAIN
    keys = [
        (*cell, placed) for cell in zip(*_seen(rolls), strict=True) for placed in range(cell[3] + 1)
    ]
    other, cards, border, dice, placed = np.array(keys, dtype=int).reshape(-1, 5).T
    events, trials = (
        counts[:, other, cards, border, dice, placed],
        rolls[:, other, cards, border, dice],
    )
    plain = [float(placed_distribution(int(key[2]), int(key[3]), sides)[key[4]]) for key in keys]
    as_played = divide(expected[other, border, dice, placed], trials.sum(axis=0))
    table = {"border": border, "dice": dice, "placed": placed}
    table |= {"action": np.where(other, "air", "placement"), "cards": cards == 1}
    table |= {"rolls": trials.sum(axis=0), "count": events.sum(axis=0)}
    table |= share(events, trials).columns("probability") | {
        "exact": np.where(cards, as_played, plain)
    }
    return titled(pd.DataFrame(table), "border_result", shares=("probability", "exact"))


def city_border_table(run: Run) -> pd.DataFrame:
    board, fields = run.match.scenario.board, run.blocks["fields"]
    cities = [field.position for field in board if field.kind == Kind.CITY]
    rolled = fields["crossings"]["rolls"].sum(axis=0)
    keys = [(at, why) for why, at in product(Crossing, cities) if why == 0 or rolled[at, why] > 0]
    position, purpose = np.array(keys).T
    cells = fields["crossings"][:, position, purpose]
    dice = cells["dice"].sum(axis=0)
    table: dict[str, Any] = {"name": [board[at].name for at, _ in keys]}
    table |= {
        "border": [board[at].border for at, _ in keys],
        "action": [why.word for _, why in keys],
    }
    table |= {"placed_one": fields["placed_one"].sum(axis=0)[position] * (purpose == 0)}
    table |= {"rolls": cells["rolls"].sum(axis=0), "dice": dice}
    table |= share(cells["crossed"], cells["dice"]).columns("crossed")
    table |= {"exact": divide(cells["expected"].sum(axis=0, dtype=float) / CERTAIN, dice)}
    return titled(pd.DataFrame(table), "border_cities_result", shares=("crossed", "exact"))


def combat_table(run: Run) -> pd.DataFrame:
    cards, army, garrison = _seen(run.blocks["combat"]["wars"])
    cells = run.blocks["combat"][:, cards, army, garrison]
    wars = cells["wars"].sum(axis=0)
    best, forgone = (
        cells[name].sum(axis=0, dtype=float) / CERTAIN / wars
        for name in ("best_chance", "chance_forgone")
    )
    table = {"army": army, "garrison": garrison, "cards": cards == 1, "wars": wars}
    table |= share(cells["captures"], cells["wars"]).columns("capture")
    table |= {"exact": np.where(cards, np.nan, np.clip(best - forgone, 0, 1)), "best_play": best}
    table |= mean(cells["losses"], cells["wars"]).columns("attacker_losses")
    table |= mean(cells["kills"], cells["wars"]).columns("defender_losses")
    shares = ("capture", "exact", "best_play")
    return titled(pd.DataFrame(table), "combat_result", shares=shares, army=ARMY_ROWS)


def attack_table(run: Run) -> pd.DataFrame:
    counts, sides = run.blocks["attacks"], run.match.played.rules.combat_die
    keys = [(int(n), kills) for n in _seen(counts.sum(axis=-1))[0] for kills in range(n + 1)]
    dice, kills = np.array(keys, dtype=int).reshape(-1, 2).T
    attacks = counts.sum(axis=-1)[:, dice]
    table: dict[str, Any] = {"dice": dice, "kills": kills, "attacks": attacks.sum(axis=0)}
    table |= share(counts[:, dice, kills], attacks).columns("probability")
    table |= {"exact": np.array([float(attack_kills(n, sides)[killed]) for n, killed in keys])}
    return titled(pd.DataFrame(table), "attacks", shares=("probability", "exact"))


def fight_table(run: Run) -> pd.DataFrame:
    (garrison,) = _seen(run.blocks["stances"]["visits"])
    cells = run.blocks["stances"][:, garrison]
    table = {"garrison": garrison, "visits": cells["visits"].sum(axis=0)}
    table |= share(cells["wars"], cells["visits"]).columns("fought")
    return titled(pd.DataFrame(table), "fights_result", shares=("fought",))


def influence_cells(run: Run) -> Array:
    """By block, the owner's influences and the number arrived with."""
    return np.concatenate([run.blocks["influence"], run.blocks["house"]["far_influence"]], axis=2)


def influence_table(run: Run) -> pd.DataFrame:
    cells, scenario = influence_cells(run), run.match.played
    dice = scenario.rules.move_die, scenario.house.move_dice
    owned, arrival = _seen(cells["visits"])
    cells = cells[:, owned, arrival]
    table = {"arrival": arrival, "owned": owned, "visits": cells["visits"].sum(axis=0)}
    table |= share(cells["conversions"], cells["visits"]).columns("probability")
    table |= {"exact": np.array([float(conversion_chance(int(n), *dice)) for n in arrival])}
    table |= mean(cells["corpz"], run.blocks["games"]).columns("corpz_per_game")
    capped = [Message("remark.owned", most=OWNED_ROWS)] if OWNED_ROWS in owned else []
    return titled(pd.DataFrame(table), "influence", shares=("probability", "exact"), remarks=capped)


def conversions_table(run: Run) -> pd.DataFrame:
    cells, games = influence_cells(run), run.blocks["games"]
    names = {"visits": "visits", "conversions": "conversions", "corpz": "corpz_converted"}
    totals = np.stack([cells[name].sum(axis=(1, 2)) for name in names], axis=1)
    table = {"count_of": list(names.values()), "total": totals.sum(axis=0)}
    table |= mean(totals, games).columns("per_game")
    return titled(pd.DataFrame(table), "conversions")
