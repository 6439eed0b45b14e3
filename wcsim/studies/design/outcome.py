"""What `design` found, as tables and notes."""

from collections.abc import Callable, Iterator

import numpy as np
import pandas as pd

from wcsim.analysis.breakdowns import alarms
from wcsim.analysis.measure import level
from wcsim.message import Alarm, Message, joined
from wcsim.option_names import option_name
from wcsim.result import Result, put_messages, titled
from wcsim.runner.match import Match
from wcsim.runner.runner import Runner
from wcsim.scenario.model.house_rules import HouseRule, Trigger
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.model.targets import CARD_METRICS, SHARES, Metric
from wcsim.scenario.overrides.apply import apply_overrides
from wcsim.stats.estimates import Interval
from wcsim.studies.core.describing import Description, describe
from wcsim.studies.core.judging import Standing, brief_table, brief_targets
from wcsim.studies.core.panel import tables_in_words
from wcsim.studies.design.edition import Edition, EditionVerdict, Ending, Miss
from wcsim.studies.design.job import Design
from wcsim.studies.design.space import Part
from wcsim.studies.worth.buy_edge import GLARING_EDGE

# Puts changes into the rulebook's words.
Words = Callable[[Description], str]

# Beside the brief's targets, they show what kind of game it is.
_SOUL = (Metric.WARS_PER_GAME, Metric.DOMINATION_SHARE, Metric.CLOCK_SHARE)


def figure_in_words(metric: Metric | None, figure: Interval) -> Message:
    """Without a metric, it is a buy edge."""
    value, low, high = map(float, figure)
    if metric is None:
        return Message("design.figure.points", value=100 * value, low=100 * low, high=100 * high)
    if pd.isna(value) or pd.isna(high):
        return Message(f"design.figure.{'share_' * (metric in SHARES)}over", low=low)
    form = "share" if metric in SHARES else "amount" if value >= 20 else "small"
    return Message(f"design.figure.{form}", value=value, low=low, high=high)


def miss_in_words(miss: Miss) -> Message:
    figure, table = figure_in_words(miss.metric, miss.figure), miss.table._asdict()
    if miss.metric is None:
        side = "must_buy" if miss.figure.value > 0 else "dead"
        found = Message(f"design.miss.{side}", figure=figure, **table)
        if miss.card:
            return Message("design.miss.other_card", name=miss.card, miss=found)
        return found if miss.is_sure else Message("design.miss.first_look", miss=found)
    key = "design.miss.sure" if miss.is_sure else "design.miss.open"
    found = Message(key, metric=miss.metric.value, figure=figure, **table)
    return Message("design.miss.shared", miss=found) if miss.is_shared else found


def without_in_words(edition: Edition, part: Part) -> str | None:
    """The first miss with its figure, and the others by name."""
    if part not in edition.without:
        return None
    if not (misses := edition.without[part]):
        return Message(f"design.miss.{'order' if part in edition.for_order else 'nothing'}")
    stories = {x.metric.story: x.metric.value for x in reversed(misses) if x.metric}
    others = [
        x for story, x in stories.items() if misses[0].metric and story != misses[0].metric.story
    ]
    return joined(
        [miss_in_words(misses[0]), Message("design.miss.also", metrics=others) if others else ""]
    )


def _under(heading: str, misses: list[Miss]) -> list[Message]:
    said = joined(map(miss_in_words, misses))
    return [Message(f"design.cost.{heading}", miss=said)] if misses else []


def costs_in_words(edition: Edition) -> list[Message]:
    """What a table would notice beside the brief's targets, and those of them that it misses."""
    brief = brief_targets(edition.scenario)
    costs = _under("misses", [each for each in edition.misses if each.metric in brief])
    costs += _under("breaks", [each for each in edition.misses if each.metric not in brief])
    for each in () if costs else edition.doubts[:1]:
        costs.append(
            Message("design.cost.scouted", miss=miss_in_words(each._replace(is_sure=True)))
        )
    if edition.ending == Ending.EARLY and edition.played:
        shares = [level(x.interval(Metric.DOMINATION_SHARE)) for x in edition.played.values()]
        costs.append(
            Message(
                "design.cost.early" if max(shares) < 0.005 else "design.cost.often_early",
                most=max(shares),
            )
        )
    return costs + _under("worse", edition.harms)


def editions_table(design: Design) -> pd.DataFrame:
    rows = [
        (x.ending.value, x.described.rules, len(x.described.cards), x.verdict.value)
        for x in design.editions
    ]
    table = pd.DataFrame(rows, columns=["edition", "rules", "cards", "verdict"])
    put_messages(table, "cost", [joined(costs_in_words(x)) or None for x in design.editions])
    sets = ["\n".join(map(str, each.changes)) for each in design.editions]
    table = titled(table.assign(set=sets), "editions")
    table.attrs["hidden"] = ("set",)
    return table


def _new_setup(old: Scenario, new: Scenario) -> tuple[HouseRule, ...]:
    return tuple(x for x in new.house_rules if x.when == Trigger.SETUP and x not in old.house_rules)


def _described(edition: Edition, part: Part) -> Description:
    """A card that a lever changes and that is mended too is told once, as it will be printed."""
    old, mended = edition.goals.scenario, {name for each in edition.parts for name in each.cards}
    new = apply_overrides(old, part.changes)
    board = tuple(
        printed if own.name in part.cards else before if own.name in mended else own
        for before, own, printed in zip(old.board, new.board, edition.scenario.board, strict=True)
    )
    # The words of a rule can depend on the set-up that it builds on.
    setup = _new_setup(new, edition.scenario)
    return describe(
        old.model_copy(update={"house_rules": old.house_rules + setup}),
        new.model_copy(update={"house_rules": new.house_rules + setup, "board": board}),
    )


def changes_table(edition: Edition, words: Words) -> pd.DataFrame:
    described = {each: _described(edition, each) for each in edition.parts}
    parts = sorted(described, key=lambda x: not _new_setup(described[x].old, described[x].new))
    table = pd.DataFrame(index=range(len(parts)))
    put_messages(table, "change", [words(described[each]) for each in parts])
    put_messages(table, "missed_without", [without_in_words(edition, x) for x in parts])
    table["set"] = ["\n".join(map(str, each.changes)) for each in parts]
    table = titled(table, "design_changes" if edition.parts else "no_changes")
    table.attrs["hidden"] = ("set",)
    return table


def edges_table(edition: Edition) -> pd.DataFrame:
    """The largest first. Empty unless the cards were judged."""
    edges, properties = edition.edges, edition.scenario.properties
    rows = [
        {"name": each.name, "price": each.price} | edges.columns(index)
        for index, each in enumerate(properties if edges else ())
        if edges
    ]
    columns = ["name", "price", "buy_edge", "buy_edge_low", "buy_edge_high", "verdict"]
    table = pd.DataFrame(rows, columns=columns)
    table = table.sort_values("buy_edge", key=abs, ascending=False, ignore_index=True)
    return titled(table, "design_edges", shares=("buy_edge",))


def _card_notes(edition: Edition, most_cards: int) -> Iterator[str]:
    if (edges := edition.edges) is None or pd.isna(edges.gains.value).all():
        return
    index = int(np.nanargmax(np.abs(edges.gains.value)))
    figure = figure_in_words(None, edges.interval(index))
    yield Message("design.note.largest_edge", name=edges.names[index], figure=figure)
    left = {metric: names for metric in CARD_METRICS if (names := list(edges.cards(metric)))}
    yield from (Message(f"design.note.{metric}", names=names) for metric, names in left.items())
    is_near = abs(edges.gains.value[index]) <= GLARING_EDGE
    if (needed := len(set(edition.described.cards).union(*left.values()))) > most_cards:
        yield Message("design.note.more_cards", option=option_name("max_cards", needed))
    elif left and is_near and not any(map(edition.scenario.is_own_target, left)):
        yield Message("design.note.near_misses", points=100 * GLARING_EDGE)
    elif left:
        yield Message("design.note.other_seed", option=option_name("seed"))


def _verdict_notes(design: Design, words: Words) -> Iterator[str]:
    best, judged = design.editions[0], design.editions[0].judged
    if design.is_partial:
        yield Alarm("design.note.cancelled")
    if best.verdict == EditionVerdict.MEETS:
        key = "meets" if best.parts else "as_it_is"
        yield Message(f"design.note.{key}", tables=tables_in_words(judged.played))
    elif best.verdict == EditionVerdict.UNCLEAR:
        metrics = [
            x.value for x in brief_targets(best.scenario) if judged.standing(x) != Standing.MET
        ]
        yield Message("design.note.unclear", metrics=metrics)
    elif not design.is_partial:
        yield Alarm("design.note.nearest")
    if larger := design.one_more_rule:
        option = option_name("max_rules", larger.described.rules)
        yield Message("design.note.one_more_rule", option=option, changes=words(larger.described))
    elif design.out_of_reach:
        yield Message("design.note.out_of_reach", metrics=[x.value for x in design.out_of_reach])
    elif best.verdict == EditionVerdict.MISSES and (
        missed := [x.metric.value for x in best.misses if x.metric not in CARD_METRICS and x.metric]
    ):
        yield Message("design.note.pull", metrics=missed)
    if design.has_limits:
        yield Message("design.note.limits", lock=option_name("lock"), bound=option_name("bound"))
    if len(design.editions) > 1:
        yield Message("design.note.both", folder=design.editions[1].ending.value)


def design_result(runner: Runner, match: Match, design: Design, words: Words) -> Result:
    best, described = design.editions[0], design.editions[0].described
    tables = {
        "editions": editions_table(design),
        "changes": changes_table(best, words),
        "brief": brief_table(best.judged, _SOUL),
        "cards": described.cards_table(),
        "prices": edges_table(best),
    }
    # The first table that shows each kind of trouble.
    troubles = {
        x.key: x
        for each in reversed(best.played.values())
        for x in alarms(each.match, each.basics)
        if isinstance(x, Message)
    }
    notes = [*_verdict_notes(design, words), *troubles.values()]
    notes += _card_notes(best, design.most_cards)
    notes += [Message(f"design.idea.{why}", idea=name) for name, why in design.left_out.items()]
    meta = runner.meta(match) | {
        "rules_changed": described.rules,
        "cards_changed": len(described.cards),
        "fingerprint_b": best.scenario.fingerprint,
        "missed": [each.value for each in best.judged.missed],
        "partial": design.is_partial,
    }
    return Result(meta, tables, [*notes, *described.old.notes])
