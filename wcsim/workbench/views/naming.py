"""What the page calls the value at an address, and how it shows one that is in no cell."""

from fractions import Fraction
from typing import Any

from pydantic import TypeAdapter

from wcsim.report.board_view import field_name
from wcsim.report.sections.setting_words import printed_part, printed_value, setting_name
from wcsim.report.sections.writer import Writer
from wcsim.scenario.model.house_rules import HouseRule
from wcsim.scenario.model.news import Steps
from wcsim.scenario.model.targets import Band, Metric
from wcsim.scenario.model.words import Kind
from wcsim.scenario.overrides.property_keys import GROUP_OF
from wcsim.scenario.rule_words import card_in_words, rule_in_words
from wcsim.workbench.draft.parts import COUNT_WITH, ORDERS, name_of, thing_of, with_names
from wcsim.workbench.draft.sliders import is_slider, scaled_by
from wcsim.workbench.draft.work import Work


def thing_name(say: Writer, work: Work, thing: str) -> str:
    """One that is gone has the name that it had last."""
    if thing.startswith("all:"):
        return say(f"printed.all.{GROUP_OF[Kind.parse(thing.removeprefix('all:'))]}")
    if thing in work.played.fields:
        field = work.played.model.board[work.played.fields.index(thing)]
        return say.language.worded(field_name(field))
    name = name_of(thing, work.played.values) or name_of(thing, work.base.values)
    name = name or work.draft.labels.get(thing, {}).get(say.language.code, "")
    return say.news_title(name) if thing.startswith("news:") else name


def part_name(say: Writer, address: str) -> str:
    part = address.partition(".")[2]
    if is_slider(address):
        return say(f"workbench.board.{scaled_by(address)}")
    if part.startswith(COUNT_WITH):
        return say("text.by_players", help=printed_part(say, "count"), players=part[-1])
    return printed_part(say, {"steps": "effect", "title": "name"}.get(part, part))


def label(say: Writer, work: Work, address: str) -> str:
    thing, _, part = address.partition(".")
    if address in ORDERS.values():
        return say(f"workbench.ask.{address}")
    if thing.startswith("rule:"):
        return say("workbench.ask.rule")
    if not (thing_of(address) or is_slider(address)):
        return setting_name(say, address)
    name = thing_name(say, work, thing)
    return f"{name}, {part_name(say, address)}" if part else name


def percent(say: Writer, factor: Fraction) -> str:
    return f"{float(100 * factor):.10g}%".replace(".", say.language.decimal)


def value_words(say: Writer, work: Work, address: str, value: Any) -> str:
    if is_slider(address):
        return percent(say, Fraction(value or 1))
    if address.startswith("targets."):
        band = Band(**value or {})
        metric = Metric(address.partition(".")[2])
        return say("workbench.cell.no_target") if band == Band() else say.band(metric, band)
    if value is None:
        if address.endswith(".mortgage"):
            return printed_value(say, "half")
        return "0" if address.startswith("piles.") else say("workbench.ask.absent")
    if address in ORDERS.values():
        return say("workbench.ask.other_order")
    if value is True and address == thing_of(address):
        return say("workbench.ask.present")
    if isinstance(value, dict) or address.endswith((".steps", ".effect")):
        return _in_words(say, work, address, value)
    return "; ".join(printed_value(say, x) for x in (value if isinstance(value, list) else [value]))


def _in_words(say: Writer, work: Work, address: str, value: Any) -> str:
    """A rule, an effect or a region. It may name what is no longer on the board."""
    board = work.played.model.board
    try:
        named = with_names(value, work.played.values)
        if isinstance(named, str):
            return named
        if isinstance(named, dict):
            return say.language.worded(rule_in_words(HouseRule.model_validate(named), board))
        steps = TypeAdapter[Steps](Steps).validate_python(named)
        return " ".join(card_in_words(steps, board, say.language.wording))
    except (ValueError, IndexError):
        return work.draft.labels.get(address, {}).get(say.language.code, "…")
