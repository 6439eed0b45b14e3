"""Plays every idea briefly, then the best in pairs, and confirms the best of all on fresh seeds."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from typing import Any

import pandas as pd

from wcsim.analysis.heart import alarms_of
from wcsim.analysis.house_rules import never_fired
from wcsim.analysis.metrics import FEWEST_GAMES
from wcsim.bots.spec import LEARNED
from wcsim.errors import InputError
from wcsim.message import Message, joined
from wcsim.result import Result, put_messages, titled
from wcsim.runner.match import Match
from wcsim.runner.runner import Runner
from wcsim.scenario.model.targets import SHARES, Metric
from wcsim.scenario.overrides.apply import apply_overrides
from wcsim.scenario.overrides.override import Override
from wcsim.studies.evidence.effects import Outcome, Trial, seating_of
from wcsim.studies.evidence.known_rules import known_rules
from wcsim.studies.evidence.snapshot import Snapshot, play_snapshot
from wcsim.studies.evidence.trials import Changes, Trials
from wcsim.studies.ideas.idea import Idea
from wcsim.studies.ideas.judging import LOSING, IdeaVerdict, Played, verdict_of
from wcsim.studies.measuring import counts_of, with_players

DEFAULT_GAMES = 3_000
_FIRST_LOOK = 1 / 5  # of the games of a confirmation
_PAIRED, _FINALISTS = 5, 8
_SHOWN = (Metric.MEDIAN_MINUTES, Metric.FIRST_OUT_MINUTES)


def _known(match: Match) -> Iterator[Idea]:
    for key, values in known_rules(match):
        for value in values:
            yield Idea(str(Override(key, value)), (Override(key, value),))


def _first_look(runner: Runner, match: Match, ideas: Sequence[Idea], games: int) -> list[Played]:
    """Without those that the scenario has already, or cannot take."""
    tables = [with_players(match, count).but(judge=None) for count in counts_of(match)]

    def play(changes: Changes) -> dict[Any, Snapshot]:
        scenario = apply_overrides(match.scenario, changes)
        played = (play_snapshot(runner, x.but(scenario=scenario), games) for x in tables)
        return {seating_of(each): each for each in played}

    before, found = play(()), []
    for idea in ideas:
        try:
            if apply_overrides(match.scenario, idea.changes) != match.scenario:
                found.append(Played(idea, Trial(before, play(idea.changes)), tuple(before), False))
        except InputError:
            continue
    return sorted(found, key=lambda each: each.order)


def _is_promising(played: Played) -> bool:
    return played.trial.good > 0 and not played.trial.loses_heart


def _pairs(singles: Sequence[Played]) -> Iterator[Idea]:
    """Of the best ideas, each rule at its best strength."""
    best: list[Idea] = []
    for each in filter(_is_promising, singles):
        if len(best) < _PAIRED and not any(each.idea.settings & other.settings for other in best):
            best.append(each.idea)
    for first, second in combinations(best, 2):
        yield Idea(f"{first.name} + {second.name}", first.changes + second.changes)


def _finalists(singles: Sequence[Played], pairs: Sequence[Played]) -> list[Played]:
    """A pair must beat either half. The designer's ideas stay unless they clearly lose."""

    def earns_its_place(pair: Played) -> bool:
        halves = [x for x in singles if set(x.idea.changes) <= set(pair.idea.changes)]
        return all(pair.shortfall < each.shortfall for each in halves)

    every = sorted([*singles, *filter(earns_its_place, pairs)], key=lambda each: each.order)
    chosen = [each for each in every if _is_promising(each)][:_FINALISTS]
    own = [x for x in singles if x.idea.is_own and verdict_of(x.trial) not in LOSING]
    return list({each.idea: each for each in [*chosen, *own]}.values())


def _relearn_the_best(trials: Trials, confirmed: dict[Idea, Played]) -> None:
    """The first row may claim to meet the brief only after bots have learned it from scratch."""
    checked: set[Idea] = set()
    while (first := min(confirmed.values(), key=lambda each: each.order)).idea not in checked:
        if first.verdict != IdeaVerdict.MEETS:
            return
        checked.add(first.idea)
        trial = trials.relearned(first.idea.changes, first.trial)
        confirmed[first.idea] = replace(first, trial=trial)


def _side_effects(played: Played) -> str | None:
    worst = {
        each.metric: each.outcome
        for each in sorted(played.trial.side_effects, key=lambda x: -x.outcome.worth)
    }
    # A target of the designer's that stays missed is why an idea ranks where it does.
    own = filter(played.scenario.is_own_target, played.missed)
    worst |= dict.fromkeys(own, Outcome.BROKEN)
    return (
        joined(
            (Message(f"cell.effect.{outcome}", metric=x.value) for x, outcome in worst.items()),
            ", ",
        )
        or None
    )


def _with_learned(played: Played) -> IdeaVerdict | None:
    """Its verdict at that table, where it is another than at the match's own."""
    own, learned = played.at(played.homes[0].bots), played.at(LEARNED.name)
    differs = learned.after and verdict_of(learned) != verdict_of(own)
    return verdict_of(learned) if differs else None


def _table(match: Match, ranked: Sequence[Played]) -> pd.DataFrame:
    rows, standings = [], list(dict.fromkeys(each.standing for each in ranked if each.is_confirmed))
    for each in ranked:
        main = next(x for x in each.snapshots if x.match.players == match.players)
        row: dict[str, Any] = {"idea": each.idea.name, "verdict": each.verdict.value}
        for metric in Metric:
            row |= main.interval(metric).columns(metric.value)
        row["rank"] = standings.index(each.standing) + 1 if each.is_confirmed else None
        row |= {
            "targets_missed": len(each.missed),
            "cards": each.effort[0],
            "rules": each.effort[1],
        }
        row["with_learned"] = (other := _with_learned(each)) and other.value
        rows.append(row | {"games": main.games, "set": "\n".join(map(str, each.idea.changes))})
    table = pd.DataFrame(rows).astype({"rank": "Int64"})
    put_messages(table, "side_effects", [_side_effects(each) for each in ranked])
    return titled(
        table, "ideas", shares=tuple(each.value for each in SHARES), players=match.players
    )


def _best(table: pd.DataFrame) -> pd.DataFrame:
    """For the terminal."""
    figures = [f"{metric}{end}" for metric in _SHOWN for end in ("", "_low", "_high")]
    columns = ["rank", "idea", "verdict", "targets_missed", *figures, "side_effects"]
    return table.loc[table["rank"].notna(), columns]


def rank_ideas(runner: Runner, match: Match, own: Sequence[Idea], games: int) -> Result:
    counts, few = counts_of(match), max(round(games * _FIRST_LOOK), FEWEST_GAMES)
    learns, listed = match.for_cards().learns, [*own, *_known(match)]
    runner.expect(len(counts) * (few * (len(listed) + 12) + games * 4 * (_FINALISTS + 1)))
    runner.stage = Message("stage.searching")
    singles = _first_look(runner, match, listed, few)
    pairs = _first_look(runner, match, list(_pairs(singles)), few)
    runner.stage = Message("stage.fresh_seeds")
    trials = Trials(runner, match, games, learns)
    homes, confirmed = tuple(map(trials.home, counts)), {}
    for idea in [Idea(Message("cell.as_it_is"), ()), *(x.idea for x in _finalists(singles, pairs))]:
        for trial in trials.of(idea.changes, counts):
            # The slow table is spared an idea that has lost at the fast ones.
            if verdict_of(trial) in LOSING:
                break
        confirmed[idea] = Played(idea, trial, homes, is_confirmed=True)
    _relearn_the_best(trials, confirmed)
    dropped = [each for each in (*singles, *pairs) if each.idea not in confirmed]
    ranked = sorted([*confirmed.values(), *dropped], key=lambda each: each.order)
    table = _table(match, ranked)
    put_messages(table, "idea", [each.idea.name for each in ranked])
    notes = [*alarms_of(runner, match), *_notes(ranked, len(dropped)), *match.scenario.notes]
    return Result(runner.meta(match), {"ideas": table, "best": _best(table)}, notes)


def _notes(ranked: Sequence[Played], dropped: int) -> Iterator[str]:
    first = ranked[0]
    if first.missed:
        yield Message("note.ideas.missed", metrics=[each.value for each in first.missed])
    for each in ranked:
        if other := _with_learned(each):
            own = verdict_of(each.at(each.homes[0].bots))
            yield Message(
                "note.ideas.differs", idea=each.idea.name, own=own.value, learned=other.value
            )
        for note in (
            never_fired(each.scenario, each.snapshots[-1].pulse) if each.idea.is_own else ()
        ):
            yield Message("note.heart.of", name=each.idea.name, text=note)
    scenario = first.scenario
    if unjudged := [
        x.value
        for x in scenario.all_targets
        if x not in first.targets and scenario.is_own_target(x)
    ]:
        yield Message("note.ideas.unjudged", metrics=unjudged)
    if dropped:
        yield Message("note.ideas.dropped", count=dropped)
