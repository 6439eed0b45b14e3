"""Is `explain` right? python -m benchmarks.explaining planted|model [SEED...]

planted  plants six causes on each random board, and looks whether `explain` names them
model    holds its figures for News, wars and placements against many whole games on other dice

The usual seeds are boards that played no part in its development. Both use the same boards, so
the second needs no new experts.
"""

import sys

import numpy as np

from tests import plants
from tests.boards import random_board
from wcsim.engine.state.probes import Group, Probe
from wcsim.runner.runner import Runner
from wcsim.studies.core.playing import on_stream
from wcsim.studies.explaining.books import keep_books
from wcsim.studies.explaining.cards import cards_table
from wcsim.studies.explaining.choices import choices_table
from wcsim.studies.explaining.length import length_table
from wcsim.studies.explaining.news import news_table
from wcsim.studies.explaining.plan import Plan
from wcsim.studies.explaining.removing import remove_causes
from wcsim.studies.explaining.swings import measure_swings
from wcsim.studies.explaining.thumb import decision_gains
from wcsim.studies.worth.buy_edge import measure_edges

SEEDS = 811, 812, 813
PLAN, WHOLE_GAMES = Plan.of(), 60_000


def with_most(board):
    """The plants that do not hide one another share a version."""
    changes = [*plants.news(board), *plants.dead_reward(), *plants.high_fees(board)[1]]
    return plants.planted(board, changes)


def card_row(runner, match, name):
    edges = measure_edges(runner, match, PLAN.edges)
    row = cards_table(keep_books(runner, match, PLAN.books), edges).set_index("name").loc[name]
    return row, f"edge {row['buy_edge']:.1%}. {row['reason']}"


def findings(runner, board):
    """For each plant: whether it was found, and what `explain` says."""
    match = with_most(board)
    news, answer = news_table(runner, match, PLAN.news)
    yield (
        "overpowered News",
        news["title"][0] == "Windfall" and news["drawer_gain_low"][0] > 0,
        answer,
    )
    blank = news.set_index("title").loc["Blank"]
    yield "blank News", blank["swing_high"] == 0 and blank["idle"] == 1, f"swing {blank['swing']}"
    watched = runner.play(match.but(probe=Probe.WATCH), PLAN.choices)
    row = (
        choices_table(runner, match, watched).set_index(["choice", "option"]).loc["bonus", "corpz"]
    )
    yield "dead reward", row["verdict"] == "dead", f"{row['verdict']}, best in {row['share']:.1%}"
    row, said = card_row(runner, match, plants.high_fees(board)[0])
    yield "fees", "fees" in row["reason"] and row["fees_low"] > 0, said
    name, changes = plants.busy_place(board)
    row, said = card_row(runner, plants.planted(board, changes), name)
    yield "place", "place on the loop" in row["reason"] and row["landings_low"] > 0, said
    table = length_table(
        remove_causes(runner, plants.planted(board, plants.large_bonus(board)), PLAN)
    )
    longer = list(table["cause"][table["verdict"] == "lengthens"])
    said = "; ".join(
        f"{x.cause} {x.effect:.0f} ({x.effect_low:.0f} to {x.effect_high:.0f}) {x.verdict}"
        for x in table.head(3).itertuples()
    )
    yield "bonus", any("bonus" in each for each in longer[:1]), said


def planted(seeds):
    results = []
    for seed in seeds:
        for plant, is_found, said in findings(Runner(), random_board(seed)):
            print(f"board {seed}, {plant}: {'found' if is_found else 'MISSED'}. {said}", flush=True)
            results.append(is_found)
    print(f"{sum(results)} of {len(results)} found")
    return int(not all(results))


def agreeing(own, whole, kept):
    """By figure: whether the difference lies within its own 95% interval."""
    reach = np.hypot(own.high - own.value, whole.high - whole.value)
    return (abs(own.value - whole.value) <= reach)[kept]


def figures(runner, match):
    """Each kind of figure as `explain` gives it, in whole games, and which ones are compared."""
    fresh = on_stream(match, "checking")
    own, whole = (
        measure_swings(runner, match, PLAN.news),
        measure_swings(runner, fresh, WHOLE_GAMES),
    )
    acts = np.flatnonzero(own.swing.by_model.value > 0)
    for name, group in ("swing", Group.FAVOURED), ("drawer_gain", Group.DRAWER):
        yield name, own.gains(group), whole.gains(group).by_games, acts
    gains, known = decision_gains(runner, match, PLAN.decisions)
    yield (
        "wars and placements",
        gains,
        decision_gains(runner, fresh, WHOLE_GAMES)[0].by_games,
        known,
    )


def model(seeds):
    totals = np.zeros(3, int)
    for seed in seeds:
        for name, own, whole, kept in figures(Runner(), with_most(random_board(seed))):
            counts = [agreeing(x, whole, kept).sum() for x in (own.interval, own.by_model)]
            top = kept[np.argmax(abs(whole.value[kept]))]
            reach = np.median((whole.high - whole.value)[kept])
            print(
                f"board {seed}, {name}: {counts[0]} of {len(kept)} agree, by the model alone "
                f"{counts[1]}; whole games ±{reach:.1%}; the largest is "
                f"{own.interval.value[top]:.1%}, and {whole.value[top]:.1%} in whole games",
                flush=True,
            )
            totals += *counts, len(kept)
    print(f"{totals[0]} of {totals[2]} agree, and {totals[1]} by the model alone; 95% should")
    return int(totals[0] < 0.9 * totals[2])


if __name__ == "__main__":
    check = {"planted": planted, "model": model}[sys.argv[1]]
    sys.exit(check([int(each) for each in sys.argv[2:]] or SEEDS))
