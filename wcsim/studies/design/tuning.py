"""`tune`: the search with no new rules, in up to three sizes. A larger one must earn its cards."""

from collections.abc import Iterator
from enum import StrEnum
from itertools import compress
from typing import NamedTuple

import numpy as np
import pandas as pd

from wcsim.analysis.breakdowns import alarms_of
from wcsim.message import Message, joined
from wcsim.option_names import option_name
from wcsim.result import Result, put_messages, titled
from wcsim.runner.match import Match
from wcsim.runner.runner import Runner
from wcsim.scenario.model.targets import CARD_METRICS, Metric
from wcsim.studies.comparing.comparison import (
    conclusions_table,
    pairs_of,
    play_variations,
    robustness_table,
)
from wcsim.studies.comparing.differences import differences_table
from wcsim.studies.comparing.variations import Varied, variations
from wcsim.studies.core.effects import Tried
from wcsim.studies.core.judging import Standing, assess, brief_targets, worst
from wcsim.studies.core.panel import Table, panel_of, quick_tables, table_of, tables_in_words
from wcsim.studies.core.playing import ByTable, asked_for, play
from wcsim.studies.design.card_levers import card_levers, varied
from wcsim.studies.design.confirming import Examiner
from wcsim.studies.design.edition import Edition
from wcsim.studies.design.limits import Limits, Wishes
from wcsim.studies.design.mending import Mender
from wcsim.studies.design.scouting import Scouts
from wcsim.studies.design.searching import NO_MISS, Search
from wcsim.studies.design.space import Space
from wcsim.studies.design.tuned import target_notes, targets_table
from wcsim.studies.worth import prices
from wcsim.studies.worth.repricing import SHUNNED

DEFAULT_GAMES = 1_500_000
# Parts of the budget.
_SEARCHING, _CONFIRMING, _OTHER_BOTS, _PRICING = 0.6, 0.025, 0.03, 0.08
# What one search at full effort plays at a table, and the most effort that pays.
_A_SEARCH, _MOST_EFFORT = 40_000, 2
# A few cards are this part of the properties.
_FEW = 1 / 5
# On the scale of `Goals.miss`: about 3% nearer to a target at every table.
_LEAST_GAIN = 25 * NO_MISS


class Size(StrEnum):
    """Also the name of the folder that it is saved in."""

    NO_REPRINT = "no-reprint"
    FEW_CARDS = "few-cards"
    BEST = "best"


class Choice(NamedTuple):
    size: Size
    edition: Edition
    played: ByTable  # on dice that its search did not use


def _sizes(space: Space) -> Iterator[tuple[Size, int]]:
    """With the most cards of each."""
    if any(each.rules for each in space.levers):
        yield Size.NO_REPRINT, 0
    if 0 < (few := round(_FEW * len(space.match.scenario.properties))) <= space.most_cards / 2:
        yield Size.FEW_CARDS, few
    if space.most_cards:
        yield Size.BEST, space.most_cards


def _examiner(runner: Runner, match: Match, wishes: Wishes, budget: int) -> Examiner:
    scenario, panel = match.scenario, panel_of(match)
    most = len(scenario.properties) if wishes.max_cards is None else wishes.max_cards
    limits = Limits.of(scenario, wishes)
    levers = [*card_levers(match, limits, most), *varied(match, limits, wishes.vary, most)]
    space = Space(match, levers, limits, len(levers), most)
    searches = max(len(list(_sizes(space))), 1) * len(quick_tables(match))
    effort = min(budget * _SEARCHING / searches / _A_SEARCH, _MOST_EFFORT)
    mender = Mender(space, is_free=False) if most and _pursues_cards(match) else None
    games = max(round(budget * _CONFIRMING / len(panel)), 1)
    return Examiner(Scouts(Search(runner, space, panel, effort), mender), games, len(space.counts))


def _pursues_cards(match: Match) -> bool:
    scenario = match.scenario
    own = [each for each in scenario.all_targets if scenario.is_own_target(each)]
    return any(each in CARD_METRICS for each in own or scenario.all_targets)


def _choices(examiner: Examiner) -> list[Choice]:
    """The smallest first. The last is the one to take; it may be to change nothing."""
    search, space, mender = examiner.search, examiner.search.space, examiner.mender
    goals, scouts = search.goals, examiner.scouts
    choices = [Choice(Size.NO_REPRINT, examiner.edition(space.unchanged()), goals.start)]
    for size, cards in list(_sizes(space)):
        space.most_cards, last = cards, choices[-1]
        space.mended = ()
        levels = scouts.settled(scouts.explored())
        levels = scouts.mended(levels) if cards else levels
        choice = Choice(size, examiner.edition(levels), *search.look([levels]))
        miss, before = goals.miss(choice.played), goals.miss(last.played)
        mends_more = len(space.mended) > sum(bool(each.cards) for each in last.edition.parts)
        is_first = not last.edition.parts
        lost, lost_before = (len(_newly_shunned(x.edition, x.played)) for x in (choice, last))
        is_kinder = lost < lost_before
        if choice.edition.parts and (
            miss <= before - _LEAST_GAIN
            or (miss <= NO_MISS and (is_first or before > NO_MISS or is_kinder))
            or mends_more
        ):
            smaller = (
                x
                for x in choices
                if len(x.edition.described.cards) < len(choice.edition.described.cards)
            )
            choices = [*smaller, choice]
        if miss <= NO_MISS and not lost and not (mender and (mender.left or not cards)):
            break
    *others, (size, taken, played) = [each for each in choices if each.edition.parts] or choices
    space.mended = tuple(each for each in taken.parts if each.cards)
    is_hopeful = goals.miss(played) <= NO_MISS
    edition = examiner.finished(examiner.confirmed(taken.levels) if is_hopeful else taken)
    smaller = (x for x in others if len(x.edition.described.cards) < len(edition.described.cards))
    return [
        *smaller,
        Choice(size if edition.described.cards else Size.NO_REPRINT, edition, edition.played),
    ]


def _unmet_in_words(choice: Choice, is_one_table: bool) -> str | None:
    """A target that is open counts as unmet if its estimate lies outside."""
    judged, tables = (
        assess(choice.edition.match, choice.played.values()),
        dict[Metric, list[Table]](),
    )
    for metric in brief_targets(judged.scenario):
        for table, each in judged.played.items():
            standing = judged.at(table, metric)
            # Noise alone makes a gap between seats.
            is_out = standing == Standing.UNCLEAR and metric != Metric.SEAT_GAP
            if standing == Standing.MISSED or (is_out and each.excess(metric) > 0):
                tables.setdefault(metric, []).append(table)
    key = "cell.unmet" if is_one_table else "cell.unmet_with"
    parts = (Message(key, metric=x.value, tables=tables_in_words(at)) for x, at in tables.items())
    return joined(parts, ", " if is_one_table else ". ") or None


def _choices_table(choices: list[Choice], tables: int) -> pd.DataFrame:
    rows = [
        (x.size.value, len(x.edition.described.cards), x.edition.described.rules) for x in choices
    ]
    table = pd.DataFrame(rows, columns=["choice", "cards", "settings"])
    put_messages(table, "still_missed", [_unmet_in_words(x, tables == 1) for x in choices])
    return titled(table, "choices")


def _compared(runner: Runner, edition: Edition, budget: int) -> dict[str, pd.DataFrame]:
    """Against the scenario as it is, on the dice of the confirmation."""
    new, after, own = edition.match, edition.played, table_of(edition.match)
    old = new.but(scenario=edition.goals.scenario)
    also = [each for each in asked_for(new.scenario) if each not in CARD_METRICS]
    (before,) = play(runner, [old], list(after), after[own].games, also)
    others = variations([old], [Varied.BOTS])
    each = max(int(budget * _OTHER_BOTS / (2 * len(others))), 1)
    pairs = play_variations(runner, old, new, others, each, pairs_of(Tried(before, after), old))
    best = table_of(new.for_cards())
    fair, edges = prices.prices_and_edges(runner, after[best].match, max(int(budget * _PRICING), 1))
    after[best] = after[best].with_edges(edges)
    fair["prices"].attrs["title"] = Message("tables.tuned_prices.title")
    judged, robustness = edition.judged, robustness_table(pairs, list(after))
    return {
        "changes": edition.described.changes_table(),
        "differences": differences_table(before[own], after[own], judged),
        "targets": targets_table(before, judged),
        "conclusions": conclusions_table(differences_table(before[own], after[own]), robustness),
        "robustness": robustness,
        "prices": fair["prices"],
        "cards": edition.described.cards_table(),
    }


def _newly_shunned(edition: Edition, played: ByTable) -> list[str]:
    start = edition.goals.start
    shared = [table for table in played if table in start]
    if not shared:
        return []
    own = max(shared, key=table_of(edition.match).__eq__)
    shunned = played[own].bought < np.minimum(SHUNNED, start[own].bought / 2)
    return [each.name for each in compress(edition.scenario.properties, shunned)]


def _notes(examiner: Examiner, edition: Edition, wishes: Wishes) -> Iterator[str]:
    judged, pursued = edition.judged, brief_targets(edition.scenario)
    yield from target_notes(judged, pursued)
    if shunned := _newly_shunned(edition, edition.played):
        yield Message("note.shunned", names=", ".join(shunned))
    if names := examiner.search.space.at_their_ends(edition.levels):
        yield Message("note.on_bound", names=names, option=option_name("bound"))
    if examiner.mender and examiner.mender.left:
        names = examiner.mender.left
        yield Message("note.mispriced", names=", ".join(names), option=option_name("max_cards"))
    if not edition.parts:
        standing = worst(judged.standing(each) for each in pursued if each in judged.targets)
        keys = {Standing.MET: "no_need", Standing.MISSED: "no_better"}
        yield Message(f"note.{keys.get(standing, 'no_sure_need')}")
    elif edition.described.cards and not wishes.vary:
        yield Message("note.try_settings", option=option_name("vary", "start.cash"))
    if any(map(edition.scenario.is_own_target, pursued)):
        yield Message("note.not_pursued", count=len(edition.scenario.all_targets) - len(pursued))


def tune(runner: Runner, match: Match, wishes: Wishes, budget: int) -> tuple[Result, list[Choice]]:
    """The result is about the last of the choices."""
    examiner = _examiner(runner, match.but(judge=None), wishes, budget)
    runner.expect(budget // 2)
    choices = _choices(examiner)
    edition = choices[-1].edition
    tables = _compared(runner, edition, budget)
    tables["choices"] = _choices_table(choices, len(edition.played))
    notes = alarms_of(runner, {Message("note.breakdown.before"): match} if edition.parts else match)
    if edition.parts:
        notes += alarms_of(runner, {Message("note.breakdown.after"): edition.match})
    notes += [*_notes(examiner, edition, wishes), *prices.open_verdicts(tables["prices"])]
    meta = runner.meta(match) | {
        "cards_changed": len(edition.described.cards),
        "seldom_bought": _newly_shunned(edition, edition.played),
        "left_out_of_line": examiner.mender.left if examiner.mender else [],
        "on_bound": list(map(str, examiner.search.space.at_their_ends(edition.levels))),
        "fingerprint_b": edition.scenario.fingerprint,
        "missed": [each.value for each in edition.judged.missed],
    }
    return Result(meta, tables, [*notes, *match.scenario.notes]), choices
