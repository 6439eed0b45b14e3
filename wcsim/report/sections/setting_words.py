"""Settings and their changes in a publisher's words, without keys."""

import re
from collections.abc import Sequence
from typing import Any

from wcsim.message import MISSING
from wcsim.report.sections.writer import Writer
from wcsim.report.values import is_number, plain
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.overrides.apply import find_editables
from wcsim.scenario.overrides.draft import Draft
from wcsim.scenario.overrides.property_keys import GROUP_OF, field_key
from wcsim.scenario.text.catalog import SETTINGS
from wcsim.scenario.text.names import fold

_SERIES = ("fee", "value", "stoxx")


def printed_value(say: Writer, value: Any) -> str:
    value = plain(value)
    if value is None:
        return MISSING
    if is_number(value):
        return say.language.number(value)
    return str(say.word("printed", say.word("ending", value)))


def printed_part(say: Writer, key: str) -> str:
    """What the last part of a card's key stands for."""
    attribute = key.rpartition(".")[2]
    series, _, number = attribute.partition("_")
    if series in _SERIES and number.isdigit():
        return say(f"printed.{series}", number=number)
    return str(say.word("attribute", attribute))


def setting_name(say: Writer, key: str) -> str:
    match key.split("."):
        case ["players", players, *rest]:
            return say("text.by_players", help=setting_name(say, ".".join(rest)), players=players)
        case ["piles", pile, face]:
            return say("text.pile", pile=pile.title(), face=face)
        case ["fields", position, _]:
            return say("printed.field", position=position, part=printed_part(say, key))
        case ["news", number, "count"]:
            return say("printed.news_count", number=number)
        case ["news", "order"]:
            return say("printed.news_order")
        case ["house_rules", number]:
            return say("printed.house_rule", number=number)
        case ["house_rules", number, part]:
            return say(f"rulebook.label.{part}", number=number)
        case ["targets", metric]:
            return say.metric(metric)
        case ["targets", metric, end]:
            return say(f"printed.target.{end}", measure=say.metric(metric))
    if entry := re.fullmatch(r"(?:oceans|house)\.(fee|seat_cash)_([0-9]+)", key):
        return say.language.counted(f"printed.entry.{entry[1]}", int(entry[2]))
    if (setting := SETTINGS.get(key)) is None:
        return key
    return say(f"setting_in.{setting.section}", help=say.translated(key, setting.help))


def key_in_words(say: Writer, scenario: Scenario, key: str) -> str:
    """Of a key as it was typed, which may cover a group of cards."""
    keys = [each.key for each in find_editables(Draft.of(scenario), key)]
    cards = {each.rpartition(".")[0] for each in keys}
    fields = [each for each in scenario.properties if field_key(each) in cards]
    if not fields:
        return setting_name(say, keys[0]) if len(keys) == 1 else _group_name(say, key, keys)
    if len(fields) == 1:
        group = fields[0].name
    elif fold(key.split(".")[1]) != "all":
        group = fields[0].region
    elif len(kinds := {each.kind for each in fields}) == 1:
        group = say(f"printed.all.{GROUP_OF[kinds.pop()]}")
    else:
        group = say("printed.all.properties")
    return f"{group}, {printed_part(say, keys[0])}"


def _group_name(say: Writer, typed: str, keys: Sequence[str]) -> str:
    """All cards of a pile, or the News cards that share a title."""
    parts = [key.split(".") for key in keys]
    if parts[0][0] == "players":
        general = [".".join(each[2:]) for each in parts]
        return say("text.by_players", help=_group_name(say, typed, general), players=parts[0][1])
    if parts[0][0] == "piles":
        return say("printed.all.pile", pile=parts[0][1].title())
    if fold(typed.split(".")[-2]) == "all":
        return say("printed.all.news")
    return say("printed.news_counts", numbers=say.listed(each[1] for each in parts))
