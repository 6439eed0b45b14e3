"""`ideas`: the search with house rules alone or in pairs, and its best ones side by side."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import pandas as pd

from wcsim.analysis.breakdowns import alarms_of
from wcsim.analysis.house_rules import never_fired
from wcsim.analysis.metrics import FEWEST_GAMES
from wcsim.bots.spec import LEARNED
from wcsim.message import Message, joined
from wcsim.result import Result, put_messages, titled
from wcsim.runner.match import Match
from wcsim.runner.runner import Runner
from wcsim.scenario.model.limits import MAX_AMOUNT
from wcsim.scenario.model.targets import SHARES, Metric
from wcsim.studies.core.effects import Outcome, Tried, try_change
from wcsim.studies.core.judging import brief_targets
from wcsim.studies.core.panel import panel_of, quick_tables, tables_in_words
from wcsim.studies.core.playing import asked_for
from wcsim.studies.design import stock
from wcsim.studies.design.idea import Idea
from wcsim.studies.design.lever import Lever
from wcsim.studies.design.limits import Limits
from wcsim.studies.design.searching import Search
from wcsim.studies.design.space import Levels, Space, changes_of
from wcsim.studies.design.weighing import LOSING, IdeaVerdict, Weighed, verdict_of

DEFAULT_GAMES = 3_000
_FIRST_LOOK = 400  # games at each table, at full effort
_GENERATIONS, _PAIRS, _FINALISTS = 6, 8, 8
# Experts must learn each idea from scratch, so they get only so many.
_FOR_EXPERTS = 3
_SHOWN = (Metric.MEDIAN_MINUTES, Metric.FIRST_OUT_MINUTES)


def _idea_of(space: Space, levels: Levels) -> Idea:
    own, parts = {each.name for each in space.levers if each.is_own}, list(space.parts(levels))
    names = [x.name if x.name in own else ", ".join(map(str, x.changes)) for x in parts]
    return Idea(" + ".join(names), changes_of(parts), is_own=len(parts) == 1 and names[0] in own)


def _known(match: Match) -> list[Lever]:
    return [*stock.known_rules(match, with_clock=True), *stock.usual_rules(match)]


def _search(runner: Runner, match: Match, own: Sequence[Idea], games: int) -> Search:
    """Each idea counts as one rule here, however much it changes."""
    levers = [replace(x, rules=1) for x in (*stock.own_ideas(match, own), *_known(match))]
    space = Space(match, levers, Limits(), most_rules=2, most_cards=MAX_AMOUNT)
    search = Search(runner, space, quick_tables(match), games / DEFAULT_GAMES)
    search.screen(every=True)
    search.evolve(_GENERATIONS)
    return search


def _first_look(search: Search) -> list[Weighed]:
    """The best first: each lever at its best strength, and the pairs that beat both halves."""
    space, found, seen = search.space, list[Levels](), set[Lever]()
    alone = [each for each in search.ranked() if len(space.used(each)) == 1]
    tried = search.ranked(
        [*search.tried.values(), *map(search.fitted, search.few_of_a_kind(alone, 1, len(alone)))]
    )
    for levels in search.few_of_a_kind(tried, 1, len(tried)):
        used = space.used(levels)
        if len(used) == 1:
            seen.update(used)
        is_pair = len(used) == 2 and not seen.intersection(used)
        if len(used) == 1 or (is_pair and sum(len(space.used(x)) == 2 for x in found) < _PAIRS):
            found.append(levels)
    looks = search.look(found, max(search.games(_FIRST_LOOK), FEWEST_GAMES))
    ranked = sorted(
        zip(found, looks, strict=True),
        key=lambda x: search.goals.shortfall(x[1], room=False).value + space.effort(x[0]),
    )
    return [
        Weighed(
            _idea_of(space, levels),
            search.match,
            Tried(search.goals.start, played),
            is_confirmed=False,
        )
        for levels, played in ranked
    ]


def _finalists(looked: Sequence[Weighed]) -> list[Weighed]:
    """The designer's ideas stay unless they clearly lose."""
    chosen = [x for x in looked if x.trial.good > 0 and verdict_of(x.trial) != IdeaVerdict.BREAKS]
    own = [x for x in looked if x.idea.is_own and verdict_of(x.trial) not in LOSING]
    return list({each.idea: each for each in [*chosen[:_FINALISTS], *own]}.values())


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
    quick = quick_tables(match)
    runner.expect(len(quick) * games * 4 * (_FINALISTS + 4))
    runner.stage = Message("stage.searching")
    looked = _first_look(_search(runner, match.but(judge=None), own, games))
    runner.stage = Message("stage.fresh_seeds")
    confirmed = {}
    for idea in [Idea(Message("cell.as_it_is"), ()), *(x.idea for x in _finalists(looked))]:
        trial = try_change(runner, match, idea.changes, quick, games, [Metric.STYLE_DOMINANCE])
        confirmed[idea] = Weighed(idea, match, trial, is_confirmed=True)
    _ask_the_experts(runner, confirmed, games)
    dropped = [each for each in looked if each.idea not in confirmed]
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
        for note in never_fired(each.judged.scenario, each.main.basics) if each.idea.is_own else ():
            yield Message("note.breakdown.of", name=each.idea.name, text=note)
    if dropped:
        yield Message("note.ideas.dropped", count=dropped)
