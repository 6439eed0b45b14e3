"""Plays every idea briefly, then the best in pairs, and confirms the best of all on fresh seeds."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import combinations, count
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
from wcsim.scenario.overrides.override import Override
from wcsim.studies.core.effects import Outcome, Tried, changed, try_change
from wcsim.studies.core.judging import brief_targets
from wcsim.studies.core.panel import panel_of, quick_tables, tables_in_words
from wcsim.studies.core.playing import asked_for, on_stream, play
from wcsim.studies.core.racing import Loss, race
from wcsim.studies.core.shortfall import Goals
from wcsim.studies.ideas.idea import Idea
from wcsim.studies.ideas.judging import LOSING, IdeaVerdict, Weighed, verdict_of
from wcsim.studies.ideas.known_rules import known_rules

DEFAULT_GAMES = 3_000
_FIRST_LOOK = 1 / 5  # of the games of a confirmation
_PAIRED, _FINALISTS = 5, 8
# Experts must learn each idea from scratch, so they get only so many.
_FOR_EXPERTS = 3
_SHOWN = (Metric.MEDIAN_MINUTES, Metric.FIRST_OUT_MINUTES)


def _known(match: Match) -> Iterator[Idea]:
    for key, values in known_rules(match):
        for value in values:
            yield Idea(str(Override(key, value)), (Override(key, value),))


def _first_look(runner: Runner, match: Match, ideas: Sequence[Idea], games: int) -> list[Weighed]:
    """The best first. Without those that the scenario has already, or cannot take."""
    versions = {}
    for idea in ideas:
        with suppress(InputError):
            if (version := changed(match, idea.changes)).scenario != match.scenario:
                versions[idea] = version
    listed, panel, found, looks = list(versions), quick_tables(match), {}, count()

    def look(running: list[int], each: int) -> list[Loss]:
        stream, chosen = next(looks), [listed[index] for index in running]
        tried = [on_stream(x, "ideas", stream) for x in (match, *map(versions.__getitem__, chosen))]
        before, *after = play(runner, tried, panel, each, experts_of=match)
        for idea, played in zip(chosen, after, strict=True):
            found[idea] = Weighed(idea, match, Tried(before, played), is_confirmed=False)
        return [Goals(match.scenario, before).shortfall(each, room=False) for each in after]

    losses: list[float] = list(race(look, len(listed), _FINALISTS, games)) if listed else []
    ranked = sorted(zip(losses, map(found.__getitem__, listed), strict=True), key=lambda x: x[0])
    return sorted((each for _, each in ranked), key=lambda each: each.standing)


def _is_promising(played: Weighed) -> bool:
    return played.trial.good > 0 and not played.trial.loses_heart


def _pairs(singles: Sequence[Weighed]) -> Iterator[Idea]:
    """Of the best ideas, each rule at its best strength."""
    best: list[Idea] = []
    for each in filter(_is_promising, singles):
        if len(best) < _PAIRED and not any(each.idea.settings & other.settings for other in best):
            best.append(each.idea)
    for first, second in combinations(best, 2):
        yield Idea(f"{first.name} + {second.name}", first.changes + second.changes)


def _finalists(singles: Sequence[Weighed], pairs: Sequence[Weighed]) -> list[Weighed]:
    """A pair must beat either half. The designer's ideas stay unless they clearly lose."""

    def earns_its_place(pair: Weighed) -> bool:
        halves = [x for x in singles if set(x.idea.changes) <= set(pair.idea.changes)]
        return all(pair.shortfall < each.shortfall for each in halves)

    every = sorted([*singles, *filter(earns_its_place, pairs)], key=lambda each: each.standing)
    chosen = [each for each in every if _is_promising(each)][:_FINALISTS]
    own = [x for x in singles if x.idea.is_own and verdict_of(x.trial) not in LOSING]
    return list({each.idea: each for each in [*chosen, *own]}.values())


def _ask_the_experts(runner: Runner, confirmed: dict[Idea, Weighed], games: int) -> None:
    """For the game as it is, and for whichever idea ranks first, until one stays there."""
    chosen, asked = next(iter(confirmed.values())), set[Idea]()
    match, panel = chosen.match, panel_of(chosen.match)
    while chosen.idea not in asked and len(asked) <= _FOR_EXPERTS:
        asked.add(chosen.idea)
        trial = try_change(
            runner, match, chosen.idea.changes, panel, games, asked_for(match.scenario)
        )
        confirmed[chosen.idea] = replace(chosen, trial=trial)
        chosen = min(confirmed.values(), key=lambda each: each.order)


def _side_effects(played: Weighed) -> str | None:
    worst = {
        each.metric: each.outcome
        for each in sorted(played.trial.side_effects, key=lambda x: -x.outcome.worth)
    }
    # A target of the designer's that stays missed is why an idea ranks where it does.
    own = filter(played.match.scenario.is_own_target, played.missed)
    worst |= dict.fromkeys(own, Outcome.BROKEN)
    return (
        joined(
            (Message(f"cell.effect.{outcome}", metric=x.value) for x, outcome in worst.items()),
            ", ",
        )
        or None
    )


def _with_learned(played: Weighed) -> IdeaVerdict | None:
    """Its verdict at that table, where it is another than at the match's own."""
    own, learned = played.at(played.match.lineup), played.at(LEARNED.name)
    differs = learned.after and verdict_of(learned) != verdict_of(own)
    return verdict_of(learned) if differs else None


def _missed_with(weighed: Weighed) -> str | None:
    """Who misses a target of the brief."""
    judged = weighed.judged
    missing = {at for each in brief_targets(judged.scenario) for at in judged.missed_with(each)}
    return tables_in_words([table for table in judged.played if table in missing]) or None


def _table(match: Match, ranked: Sequence[Weighed]) -> pd.DataFrame:
    rows, standings = [], list(dict.fromkeys(each.standing for each in ranked if each.is_confirmed))
    for each in ranked:
        main = each.main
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
    put_messages(table, "missed_with", [_missed_with(each) for each in ranked])
    put_messages(table, "not_played", [tables_in_words(x.judged.unplayed) or None for x in ranked])
    return titled(
        table, "ideas", shares=tuple(each.value for each in SHARES), players=match.players
    )


def _best(table: pd.DataFrame) -> pd.DataFrame:
    """For the terminal."""
    figures = [f"{metric}{end}" for metric in _SHOWN for end in ("", "_low", "_high")]
    columns = ["rank", "idea", "verdict", "targets_missed", *figures, "side_effects"]
    return table.loc[table["rank"].notna(), columns]


def rank_ideas(runner: Runner, match: Match, own: Sequence[Idea], games: int) -> Result:
    quick, few = quick_tables(match), max(round(games * _FIRST_LOOK), FEWEST_GAMES)
    listed = [*own, *_known(match)]
    runner.expect(len(quick) * (few * (len(listed) + 12) // 2 + games * 3 * (_FINALISTS + 4)))
    runner.stage = Message("stage.searching")
    singles = _first_look(runner, match, listed, few)
    pairs = _first_look(runner, match, list(_pairs(singles)), few)
    runner.stage = Message("stage.fresh_seeds")
    confirmed = {}
    for idea in [Idea(Message("cell.as_it_is"), ()), *(x.idea for x in _finalists(singles, pairs))]:
        trial = try_change(runner, match, idea.changes, quick, games, [Metric.STYLE_DOMINANCE])
        confirmed[idea] = Weighed(idea, match, trial, is_confirmed=True)
    _ask_the_experts(runner, confirmed, games)
    dropped = [each for each in (*singles, *pairs) if each.idea not in confirmed]
    ranked = sorted([*confirmed.values(), *dropped], key=lambda each: each.order)
    table = _table(match, ranked)
    put_messages(table, "idea", [each.idea.name for each in ranked])
    notes = [*alarms_of(runner, match), *_notes(ranked, len(dropped)), *match.scenario.notes]
    return Result(runner.meta(match), {"ideas": table, "best": _best(table)}, notes)


def _notes(ranked: Sequence[Weighed], dropped: int) -> Iterator[str]:
    first = ranked[0]
    if first.missed:
        yield Message("note.ideas.missed", metrics=[each.value for each in first.missed])
    if unplayed := next(
        (x.judged.unplayed for x in ranked if x.is_confirmed and x.judged.unplayed), None
    ):
        names = [x.idea.name for x in ranked if not x.judged.unplayed]
        yield Message("note.ideas.quick", ideas=names, tables=tables_in_words(unplayed))
    for each in ranked:
        if other := _with_learned(each):
            own = verdict_of(each.at(each.match.lineup))
            yield Message(
                "note.ideas.differs", idea=each.idea.name, own=own.value, learned=other.value
            )
        for note in never_fired(each.judged.scenario, each.main.pulse) if each.idea.is_own else ():
            yield Message("note.heart.of", name=each.idea.name, text=note)
    if dropped:
        yield Message("note.ideas.dropped", count=dropped)
