"""Tuning from start to end: survey, find the choices, and confirm the one to take."""

from itertools import compress

import numpy as np
import pandas as pd

from wcsim.analysis.heart import alarms_of
from wcsim.errors import InputError
from wcsim.message import Message
from wcsim.option_names import option_name
from wcsim.result import Result
from wcsim.runner.match import Match
from wcsim.runner.runner import Runner
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.model.targets import CARD_METRICS, Metric
from wcsim.studies.changes import cards_table, changes_table
from wcsim.studies.comparing.comparison import conclusions_table, robustness_table
from wcsim.studies.differences import Versions, differences_table
from wcsim.studies.measuring import Varied, card_table, measure_each, variations
from wcsim.studies.tuning.choices import Choice, choices_table, find_choices
from wcsim.studies.tuning.goals import target_notes, targets_table
from wcsim.studies.tuning.limits import Wishes, card_of
from wcsim.studies.tuning.proposals import Space, cards_in
from wcsim.studies.tuning.searching import Searcher
from wcsim.studies.worth import prices
from wcsim.studies.worth.buy_edge import measure_edges
from wcsim.studies.worth.repricing import SHUNNED

DEFAULT_GAMES = 1_500_000
# Parts of the budget.
_SURVEY, _CHOICES, _CONFIRMING, _OTHER_BOTS, _PRICING = 0.015, 0.69, 0.05, 0.03, 0.2
# Of the pricing, where no target is about the cards.
_GLANCE = 0.4


def _confirm(searcher: Searcher, tuned: Scenario, budget: int) -> dict[str, pd.DataFrame]:
    runner, main, before, after = searcher.runner, searcher.match, {}, {}
    olds, games = searcher.fresh(main.scenario), searcher.each(budget * _CONFIRMING, 4)
    for count, old in olds.items():
        judged = old.but(judge=main.judge if count == main.players else None)
        pair = [judged, judged.but(scenario=tuned)]
        styles = [Metric.STYLE_DOMINANCE]
        before[count], after[count] = measure_each(runner, pair, games, styles, baseline=judged)
    old, new = olds[main.players], olds[main.players].but(scenario=tuned)
    versions = Versions(main.scenario, tuned, games)
    differences = differences_table(before[main.players], after[main.players], versions)
    tried = variations([old], [Varied.BOTS])
    each = max(int(budget * _OTHER_BOTS / (2 * len(tried))), 1)
    robustness = robustness_table(runner, old, new, tried, each)
    # The cards are judged with every player count only if a target of the designer's asks for it.
    counts = list(olds) if any(map(tuned.is_own_target, CARD_METRICS)) else [main.players]
    part = 1 if set(CARD_METRICS) & set(searcher.goals.pursued) else _GLANCE
    each = max(int(budget * _PRICING * part / len(counts)), 1)
    for count in counts:
        table = card_table(runner, olds[count].but(scenario=tuned), olds[count])
        if count == main.players:
            fair_prices, edges = prices.prices_and_edges(runner, table, each)
        else:
            edges = measure_edges(runner, table, each)
        after[count] |= edges.measures()
    fair_prices["prices"].attrs["title"] = Message("tables.tuned_prices.title")
    return {
        "changes": changes_table(main.scenario, tuned),
        "differences": differences,
        "targets": targets_table(tuned, before, after),
        "conclusions": conclusions_table(differences, robustness),
        "robustness": robustness,
        "prices": fair_prices["prices"],
    }


def _newly_shunned(searcher: Searcher, tuned: Scenario, games: float) -> list[str]:
    ((_, after),) = searcher.play([tuned], games)
    shunned = after < np.minimum(SHUNNED, searcher.bought / 2)
    return [each.name for each in compress(tuned.properties, shunned)]


def _bound_notes(choice: Choice) -> list[str]:
    """A target that is still missed may lie just beyond a bound."""
    keys, option = choice.space.on_bounds(choice.changes), option_name("bound")
    names = [f"{key}={choice.changes[key]}" for key in keys if not card_of(key)]
    cards = cards_in(dict.fromkeys(keys, 0))
    names += [Message("note.bound_cards", count=len(cards))] if cards else []
    return [Message("note.on_bound", names=names, option=option)] if names else []


def _choice_notes(searcher: Searcher, choice: Choice) -> list[str]:
    notes = _bound_notes(choice)
    if choice.left_out_of_line:
        names, option = ", ".join(choice.left_out_of_line), option_name("max_cards")
        notes.append(Message("note.mispriced", names=names, option=option))
    if not choice.changes:
        notes.append(Message("note.no_better" if choice.unmet else "note.no_need"))
    elif cards_in(choice.changes) and not choice.space.wishes.vary:
        notes.append(Message("note.try_settings", option=option_name("vary", "start.cash")))
    if others := [x.value for x in choice.scenario.all_targets if x not in searcher.goals.pursued]:
        notes.append(Message("note.not_pursued", count=len(others)))
    return notes


def tune(runner: Runner, match: Match, wishes: Wishes, budget: int) -> tuple[Result, list[Choice]]:
    """The result is about the last of the choices."""
    space = Space(match.scenario, wishes)
    if not match.scenario.all_targets.keys() & match.scenario.targets.keys():
        example = option_name("set", "targets.median_rounds=40..60")
        raise InputError.at("targets", f"the scenario has none; try {example}")
    searcher = Searcher(runner, match)
    runner.expect(budget)
    runner.stage = Message("stage.targets")
    searcher.survey(int(budget * _SURVEY))
    choices = find_choices(searcher, space, budget * _CHOICES)
    taken, tuned = choices[-1], choices[-1].scenario
    runner.stage = Message("stage.fresh_seeds")
    tables = _confirm(searcher, tuned, budget)
    tables["cards"] = cards_table(tables["changes"])
    tables["choices"] = choices_table(choices, len(searcher.goals.start))
    notes = alarms_of(runner, {Message("note.heart.before"): match} if taken.changes else match)
    if taken.changes:
        notes += alarms_of(runner, {Message("note.heart.after"): match.but(scenario=tuned)})
    notes += target_notes(tables["targets"], searcher.goals.pursued)
    if shunned := _newly_shunned(searcher, tuned, budget * _SURVEY):
        notes.append(Message("note.shunned", names=", ".join(shunned)))
    notes += [*prices.open_verdicts(tables["prices"]), *_choice_notes(searcher, taken)]
    meta = runner.meta(match) | {
        "cards_changed": len(cards_in(taken.changes)),
        "seldom_bought": shunned,
        "left_out_of_line": taken.left_out_of_line,
        "on_bound": taken.space.on_bounds(taken.changes),
        "fingerprint_b": tuned.fingerprint,
    }
    return Result(meta, tables, [*notes, *match.scenario.notes]), choices
