"""The best response to a table of bots: a profile that exploits this scenario."""

import math
from collections.abc import Iterator, Sequence

import pandas as pd

from wcsim.analysis.breakdowns import alarms_of
from wcsim.analysis.outcomes import first_bot_wins, slot_wins, usage
from wcsim.bots.profiles import shipped_style, weight_limit
from wcsim.bots.spec import Bot
from wcsim.bots.weights import Weights
from wcsim.engine.state.choices import Mechanic
from wcsim.message import Message, joined
from wcsim.result import Result, titled
from wcsim.runner.match import Match, fresh_seed
from wcsim.runner.run import Run
from wcsim.runner.runner import Runner
from wcsim.scenario.model.words import Victory
from wcsim.stats.estimates import Array, share
from wcsim.studies.players.search import Search

DEFAULT_GAMES = 600_000
_POPULATION, _GENERATIONS = 16, 25
_SEARCH_SHARE, _CONFIRMATION_SHARE = 0.65, 0.04
_SMALLEST_WEIGHT = 0.02


def _challenge(
    runner: Runner, match: Match, weights: Sequence[Weights], games: int
) -> Iterator[Run]:
    """Each takes the place of the line-up's first bot."""
    tables = [(Bot(name="trained", weights=each), *match.bots[1:]) for each in weights]
    return runner.play_each([match.but(bots=bots) for bots in tables], max(games, 1))


def _search(runner: Runner, match: Match, start: Weights, games: int) -> Weights:
    blocks_count = match.played.rules.victory == Victory.BLOCK_PARTY
    names = [
        name for name, _ in start if name != "mistakes" and (name != "block_value" or blocks_count)
    ]

    def weights_at(point: Array) -> Weights:
        values = {
            name: min(
                max(getattr(start, name), _SMALLEST_WEIGHT) * math.exp(step), weight_limit(name)
            )
            for name, step in zip(names, point, strict=True)
        }
        return start.model_copy(update={name: float(f"{x:.3g}") for name, x in values.items()})

    def losses(points: list[Array], generation: int) -> list[float]:
        dice = match.but(seed=fresh_seed(match.seed, "search", generation))
        runs = _challenge(runner, dice, [weights_at(each) for each in points], games)
        return [-first_bot_wins(run).value for run in runs]

    search = Search(len(names), 0.35, _POPULATION, _GENERATIONS, match.seed)
    return weights_at(search.minimise(losses))


def train(runner: Runner, match: Match, budget: int) -> tuple[Result, Bot]:
    """Searches on some seeds, and reports only what fresh ones confirm."""
    first = match.bots[0]
    start = first.weights if first.kind == "heuristic" else shipped_style("balanced").weights
    runner.expect(budget)
    runner.stage = Message("stage.searching")
    best = _search(runner, match, start, int(budget * _SEARCH_SHARE / _POPULATION / _GENERATIONS))
    runner.stage = Message("stage.confirming")
    fresh, games = (
        match.but(seed=fresh_seed(match.seed, "confirming")),
        int(budget * _CONFIRMATION_SHARE),
    )
    before, after = _challenge(runner, fresh, [start, best], games)
    weights = _weights_table(runner, fresh, start, best, games // 3)
    gain = (first_bot_wins(after) - first_bot_wins(before)).interval()
    habits = habits_table(before, after)
    exploit = _in_words(weights, habits) if gain.low > 0 else None
    old, new = (first_bot_wins(run).value for run in (before, after))
    summary = (
        joined([Message("note.exploit.found", old=old, new=new), exploit])
        if exploit
        else Message("note.exploit.none")
    )
    tables = {
        "confirmation": confirmation_table(before, after),
        "weights": weights,
        "habits": habits,
    }
    result = Result(
        runner.meta(match), tables, [*alarms_of(runner, match), summary, *match.scenario.notes]
    )
    return result, Bot(name="trained", description=str(summary), weights=best)


def confirmation_table(before: Run, after: Run) -> pd.DataFrame:
    rows = [
        {"bot": name, **share(slot_wins(run, [0]), run.blocks["games"]).columns("win_rate")}
        for name, run in (("before", before), ("trained", after))
    ]
    gain = (first_bot_wins(after) - first_bot_wins(before)).interval()
    table = pd.DataFrame([*rows, {"bot": "difference", **gain.columns("win_rate")}])
    return titled(table.assign(games=after.games), "confirmation", shares=("win_rate",))


def _weights_table(
    runner: Runner, match: Match, start: Weights, best: Weights, games: int
) -> pd.DataFrame:
    """Most weights only drift in a search. Putting each back shows which ones earn the gain."""
    changed = [name for name, value in best if value != getattr(start, name)]
    undone = [best.model_copy(update={name: getattr(start, name)}) for name in changed]
    whole, *parts = map(first_bot_wins, _challenge(runner, match, [best, *undone], games))
    rows = []
    for name, without in zip(changed, parts, strict=True):
        old, new = getattr(start, name), getattr(best, name)
        words = Weights.model_fields[name].json_schema_extra
        assert isinstance(words, dict)
        matters = (whole - without).interval(len(changed)).low > 0
        row = {
            "weight": name,
            "old": old,
            "new": new,
            **(whole - without).interval().columns("gain"),
        }
        rows.append(row | {"meaning": words["more" if new > old else "less"] if matters else None})
    table = pd.DataFrame(rows).sort_values(
        "gain", ascending=False, kind="stable", ignore_index=True
    )
    return titled(table, "weight_gains", shares=("gain",))


def habits_table(before: Run, after: Run) -> pd.DataFrame:
    table: dict[str, object] = {"mechanic": [mechanic.word for mechanic in Mechanic]}
    for name, run in ("before", before), ("after", after):
        table |= {
            key.replace("used", name): x for key, x in usage(run, [0]).items() if "used" in key
        }
    return titled(pd.DataFrame(table), "habit_changes")


def _in_words(weights: pd.DataFrame, habits: pd.DataFrame) -> str:
    meanings = list(weights["meaning"].dropna()[:3])
    apart = (habits["after_low"] > habits["before_high"]) | (
        habits["after_high"] < habits["before_low"]
    )
    shift = (habits["after"] - habits["before"]).abs() / (habits["after"] + habits["before"] + 1)
    clearest = habits.loc[shift[apart].nlargest(3).index]
    uses = [
        Message(
            "note.exploit.use",
            mechanic=Message(f"word.mechanic.{row['mechanic']}"),
            old=row["before"],
            new=row["after"],
        )
        for row in clearest.to_dict("records")
    ]
    ways = joined(meanings, Message("note.exploit.between"))
    how = Message("note.exploit.how", ways=ways) if ways else Message("note.exploit.unexplained")
    return joined([how, Message("note.exploit.uses", uses=uses)]) if uses else how
