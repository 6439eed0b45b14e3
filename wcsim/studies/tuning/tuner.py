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
from wcsim.scenario.model.targets import CARD_METRICS
from wcsim.studies.comparing.comparison import (
    conclusions_table,
    pairs_of,
    play_variations,
    robustness_table,
)
from wcsim.studies.comparing.differences import differences_table
from wcsim.studies.comparing.variations import Varied, variations
from wcsim.studies.core.describing import describe
from wcsim.studies.core.effects import Tried
from wcsim.studies.core.judging import Assessment, Standing, assess, worst
from wcsim.studies.core.panel import table_of
from wcsim.studies.core.playing import asked_for, on_stream, play
from wcsim.studies.tuning.choices import Choice, choices_table, find_choices
from wcsim.studies.tuning.limits import Wishes, card_of
from wcsim.studies.tuning.outcome import target_notes, targets_table
from wcsim.studies.tuning.proposals import Space
from wcsim.studies.tuning.searching import Searcher
from wcsim.studies.worth import prices
from wcsim.studies.worth.buy_edge import measure_edges
from wcsim.studies.worth.repricing import SHUNNED

DEFAULT_GAMES = 1_500_000
# Parts of the budget.
_SURVEY, _CHOICES, _CONFIRMING, _OTHER_BOTS, _PRICING = 0.03, 0.62, 0.12, 0.03, 0.2
# Of the pricing, where no target is about the cards.
_GLANCE = 0.4


def _confirm(
    searcher: Searcher, tuned: Scenario, budget: int
) -> tuple[dict[str, pd.DataFrame], Assessment]:
    runner, old = searcher.runner, on_stream(searcher.match, "confirming")
    new, own, games = old.but(scenario=tuned), table_of(old), searcher.each(budget * _CONFIRMING, 3)
    also = [each for each in asked_for(tuned) if each not in CARD_METRICS]
    before, after = play(runner, [old, new], searcher.panel, games, also)
    others = variations([old], [Varied.BOTS])
    each = max(int(budget * _OTHER_BOTS / (2 * len(others))), 1)
    pairs = play_variations(runner, old, new, others, each, pairs_of(Tried(before, after), old))
    # The cards are judged at every table only if a target of the designer's asks for it.
    best = table_of(new.for_cards())
    tables = searcher.panel if any(map(tuned.is_own_target, CARD_METRICS)) else [best]
    part = 1 if set(CARD_METRICS) & set(searcher.goals.pursued) else _GLANCE
    each = max(int(budget * _PRICING * part / len(tables)), 1)
    fair_prices, edges = prices.prices_and_edges(runner, after[best].match, each)
    for table in tables:
        found = edges if table == best else measure_edges(runner, after[table].match, each)
        after[table] = after[table].with_edges(found)
    fair_prices["prices"].attrs["title"] = Message("tables.tuned_prices.title")
    judged, robustness = assess(new, after.values()), robustness_table(pairs, searcher.panel)
    return {
        "changes": describe(old.scenario, tuned).changes_table(),
        "differences": differences_table(before[own], after[own], judged),
        "targets": targets_table(before, judged),
        "conclusions": conclusions_table(differences_table(before[own], after[own]), robustness),
        "robustness": robustness,
        "prices": fair_prices["prices"],
    }, judged


def _newly_shunned(searcher: Searcher, judged: Assessment) -> list[str]:
    own = table_of(searcher.match)
    shunned = judged.played[own].bought < np.minimum(SHUNNED, searcher.goals.start[own].bought / 2)
    return [each.name for each in compress(judged.scenario.properties, shunned)]


def _bound_notes(choice: Choice) -> list[str]:
    """A target that is still missed may lie just beyond a bound."""
    keys, option = choice.space.on_bounds(choice.changes), option_name("bound")
    names = [f"{key}={choice.changes[key]}" for key in keys if not card_of(key)]
    cards = choice.space.cards_in([key for key in keys if card_of(key)])
    names += [Message("note.bound_cards", count=len(cards))] if cards else []
    return [Message("note.on_bound", names=names, option=option)] if names else []


def _choice_notes(searcher: Searcher, choice: Choice, judged: Assessment) -> list[str]:
    notes = _bound_notes(choice)
    if choice.left_out_of_line:
        names, option = ", ".join(choice.left_out_of_line), option_name("max_cards")
        notes.append(Message("note.mispriced", names=names, option=option))
    if not choice.changes:
        standing = worst(judged.standing(x) for x in searcher.goals.pursued if x in judged.targets)
        keys = {Standing.MET: "no_need", Standing.MISSED: "no_better"}
        notes.append(Message(f"note.{keys.get(standing, 'no_sure_need')}"))
    elif choice.cards and not choice.space.wishes.vary:
        notes.append(Message("note.try_settings", option=option_name("vary", "start.cash")))
    if others := [x.value for x in choice.scenario.all_targets if x not in searcher.goals.pursued]:
        notes.append(Message("note.not_pursued", count=len(others)))
    return notes


def tune(runner: Runner, match: Match, wishes: Wishes, budget: int) -> tuple[Result, list[Choice]]:
    """The result is about the last of the choices."""
    space = Space(match.scenario, wishes)
    if not match.scenario.all_targets.keys() & match.scenario.targets.keys():
        example = option_name("set", "targets.median_rounds=40..60")
        raise InputError.at("targets", Message("cause.study.no_targets", example=example))
    searcher = Searcher(runner, match)
    runner.expect(budget)
    runner.stage = Message("stage.targets")
    searcher.survey(int(budget * _SURVEY))
    choices = find_choices(searcher, space, budget * _CHOICES)
    taken, tuned = choices[-1], choices[-1].scenario
    runner.stage = Message("stage.fresh_seeds")
    tables, judged = _confirm(searcher, tuned, budget)
    tables["cards"] = describe(match.scenario, tuned).cards_table()
    tables["choices"] = choices_table(choices, len(searcher.goals.start))
    notes = alarms_of(runner, {Message("note.heart.before"): match} if taken.changes else match)
    if taken.changes:
        notes += alarms_of(runner, {Message("note.heart.after"): match.but(scenario=tuned)})
    notes += target_notes(judged, searcher.goals.pursued)
    if shunned := _newly_shunned(searcher, judged):
        notes.append(Message("note.shunned", names=", ".join(shunned)))
    notes += [*prices.open_verdicts(tables["prices"]), *_choice_notes(searcher, taken, judged)]
    meta = runner.meta(match) | {
        "cards_changed": taken.cards,
        "seldom_bought": shunned,
        "left_out_of_line": taken.left_out_of_line,
        "on_bound": taken.space.on_bounds(taken.changes),
        "fingerprint_b": tuned.fingerprint,
        "missed": [each.value for each in judged.missed],
    }
    return Result(meta, tables, [*notes, *match.scenario.notes]), choices
