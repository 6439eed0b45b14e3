"""Simulated playtest logs. wcsim has no real ones."""

import numpy as np

from wcsim.bots.catalogue import line_up
from wcsim.runner.match import Match
from wcsim.runner.runner import Runner
from wcsim.runner.workers.pool import Pool
from wcsim.studies.playtests.columns import Noted
from wcsim.studies.playtests.log import RealGame
from wcsim.studies.playtests.simulated import Pair, Simulated

POOL_SEED, REFERENCE_SEED = 4001, 5001


def play(scenario, counts, games, seed, bots="balanced"):
    """By player count. `bots` is a name or a bot."""
    tables = {n: line_up(bots, n) if isinstance(bots, str) else (bots,) * n for n in counts}
    matches = [Match(scenario=scenario, bots=tables[n], seed=seed + n) for n in counts]
    notes = Runner(Pool(1)).note_each(matches, range(1, games + 1))
    return dict(zip(counts, map(Simulated, matches, notes), strict=True))


def draw_log(pool, lots, pace, games=12, *, columns=tuple(Noted), **mess):
    """Games from the pool, as a table at about this pace would note them.

    `spread`: of the pace between evenings. `wobble`: of a game's own. `together`: the games of an
    evening, or numbers to draw from. `dated`: False leaves out the dates. `blank`: the share of
    empty cells. `evening`: the minutes after which a game is broken off, give or take a third.
    `drags`: only a game that would take so many times as long is, or with `all_in`, only one in
    which nobody is out yet. `length`: a factor on it all.
    """
    log, length, left, day = [], mess.get("length", 1), 0, 0
    unused = {players: iter(lots.permutation(len(x.notes))) for players, x in pool.items()}
    for row in range(2, games + 2):
        players = int(lots.choice(list(pool)))
        notes = pool[players].notes[next(unused[players])]
        if not left:
            left, day = mess.get("together", 1), day + 1
            left = left if isinstance(left, int) else lots.choice(left)
            tonight = pace * np.exp(mess.get("spread", 0.2) * lots.normal())
        left -= 1
        wobble = np.exp(mess["wobble"] * lots.normal()) if "wobble" in mess else 1
        minute = length * tonight * wobble / 60
        values = _whole_game(notes, minute, length)
        stop = mess.get("evening", np.inf) * lots.uniform(2 / 3, 4 / 3)
        judged = Noted.FIRST_OUT_AFTER if mess.get("all_in") else Noted.MINUTES
        goes_on = values.get(judged, values[Noted.MINUTES])
        stop = stop if goes_on > stop * mess.get("drags", 1) else np.inf
        is_broken_off = bool(stop < values[Noted.MINUTES] or not notes["is_finished"])
        if is_broken_off:
            share = min(stop / values[Noted.MINUTES], 1)
            rounds = np.ceil(length * _round_after(share, notes, players))
            values = {Noted.MINUTES: share * values[Noted.MINUTES], Noted.ROUNDS: rounds}
        kept = [x for x in columns if x in values and lots.random() >= mess.get("blank", 0)]
        values = {each: max(round(values[each]), each == Noted.MINUTES) for each in kept}
        evening = str(day) if mess.get("dated", True) else ""
        log.append(RealGame(row, players, values, is_broken_off, evening=evening))
    return log


def _whole_game(notes, minute, length):
    values = {
        Noted.MINUTES: notes["turns"] * minute,
        Noted.ROUNDS: np.ceil(notes["rounds"] * length),
        Noted.WARS: notes["wars"],
        Noted.WINNER_SEAT: notes["win_share"].argmax() + 1,
        Noted.UNSOLD_CITIES: notes["unsold_cities"],
        Noted.SCORES: notes["top_score"],
    }
    if notes["out_rounds"][0]:
        values[Noted.FIRST_OUT_ROUND] = np.ceil(notes["out_rounds"][0] * length)
        values[Noted.FIRST_OUT_AFTER] = (notes["turns"] - notes["first_out_wait"]) * minute
    return values


def _round_after(share, notes, players):
    """In which that share of the turns has been played."""
    out = notes["out_rounds"][notes["out_rounds"] > 0]
    turns = np.cumsum([players - np.sum(out < each) for each in range(1, notes["rounds"] + 1)])
    return 1 + np.searchsorted(turns, share * turns[-1])


def paired(log, reference):
    return [Pair(game, reference[game.players]) for game in log if game.values]


def as_csv(log):
    columns = [each for each in Noted if any(each in game.values for game in log)]
    lines = [",".join(["date", "players", *columns, "broken_off", "note"])]
    for game in log:
        cells = [game.evening, game.players, *(game.values.get(each, "") for each in columns)]
        lines.append(",".join(map(str, [*cells, "yes" * game.is_broken_off, "simulated"])))
    return "\n".join(lines) + "\n"
