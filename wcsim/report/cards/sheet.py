"""The sheet behind the cards: what to swap, and all that no card carries."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from wcsim.report.sections.change_words import plain_settings, setting_line
from wcsim.report.sections.house_rules import new_rules
from wcsim.report.sections.setting_words import printed_value
from wcsim.report.sections.writer import Writer
from wcsim.scenario.assumptions import list_assumptions
from wcsim.scenario.faces import NEWS, Face, versions
from wcsim.scenario.model.board import BoardField
from wcsim.scenario.model.news import Who
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.model.words import Kind, Source
from wcsim.scenario.rule_words import rules_in_words
from wcsim.scenario.swaps import Swap
from wcsim.studies.core.describing import describe


@dataclass(frozen=True)
class Part:
    title: str
    lines: Sequence[str]


def _part(say: Writer, key: str, lines: Sequence[str], **values: object) -> list[Part]:
    return [Part(say(f"cards.sheet.{key}", **values), lines)] if lines else []


def swap_parts(say: Writer, swaps: Sequence[Swap], baseline: Scenario) -> list[Part]:
    out = [_copies(say, *each) for swap in swaps for each in swap.take_out.items()]
    new: Counter[str] = Counter()
    for swap in swaps:
        new.update(face.name for face in swap.put_in.elements())
    return [
        *_part(say, "take_out", out, name=baseline.name),
        *_part(say, "put_in", [_times(say, *each) for each in new.items()]),
    ]


def _times(say: Writer, name: str, count: int) -> str:
    return name if count == 1 else say("cards.sheet.times", count=count, name=name)


def _copies(say: Writer, face: Face, count: int) -> str:
    """News cards may share a title, so their text goes with it."""
    if face.kind == NEWS:
        return say("cards.sheet.news", count=count, name=face.name, text=" ".join(face.text))
    return say("cards.sheet.property", name=face.name, position=face.position)


def other_changes(say: Writer, old: Scenario, new: Scenario) -> list[Part]:
    """What a new card cannot change."""
    lines = [*_settings(say, old, new, "cards.sheet.moved"), *_changed_fields(say, old, new)]
    lines += [say("cards.sheet.new_rule", rule=each) for each in new_rules(say, old, new)]
    lines += [say("cards.sheet.dropped_rule", rule=each) for each in new_rules(say, new, old)]
    return _part(say, "other_changes", lines, name=old.name)


def rules_in_force(say: Writer, standard: Scenario, scenario: Scenario) -> list[Part]:
    """Where the game departs from the rulebook as wcsim reads it."""
    rules = [say.language.worded(each) for each in rules_in_words(scenario, for_print=True)]
    return [
        *_part(say, "settings", list(_settings(say, standard, scenario, "cards.sheet.instead"))),
        *_part(say, "house_rules", rules),
    ]


def reference(say: Writer, scenario: Scenario) -> list[Part]:
    """What a table needs in any version."""
    start = [
        f"{say.translated(x.key, x.help)}: {printed_value(say, x.value)}"
        + f" ({say.word('source', x.source.word)})" * (x.source != Source.DESIGNER)
        for x in list_assumptions(scenario)
        if x.key.startswith("start.")
    ]
    fields = [f"{x.position}\u00a0{_field(say, x)}" for x in scenario.board if not x.is_property]
    board = say("cards.sheet.fields", count=len(scenario.board), fields=fields)
    return [
        *_part(say, "start", start),
        *_part(say, "board", [board]),
        *_part(say, "reading", list(_reading(say, scenario))),
    ]


def _settings(say: Writer, old: Scenario, new: Scenario, form: str) -> Iterator[str]:
    rules = plain_settings(say, describe(old, new))
    for row in rules.to_dict("records"):
        match row["setting"].split("."):
            case ["fields", *_] | ["news", "order"]:
                continue
            case ["players", players, "news", number, "count"]:
                # No card shows its number.
                card = (new if int(number) <= len(new.news) else old).news[int(number) - 1]
                copies = say("cards.sheet.copies", title=say.news_title(card.title))
                row["help"] = say("text.by_players", help=copies, players=players)
        yield setting_line(say, row, form)


def _field(say: Writer, field: BoardField) -> str:
    """With its kind, if its name does not give that away."""
    name = say.translated(f"field.{field.name}", field.name)
    if field.is_property or field.kind == Kind.EFFECT:
        return name
    kind = say(f"cards.field.{field.kind.word}")
    return name if name == kind else f"{name} ({kind})"


def _changed_fields(say: Writer, old: Scenario, new: Scenario) -> Iterator[str]:
    for position in range(max(len(old.board), len(new.board))):
        fields = [x.board[position] if position < len(x.board) else None for x in (old, new)]
        before, after = (_field(say, x) if x else say("cards.sheet.no_field") for x in fields)
        if before != after:
            name = say("cards.position", position=position)
            yield say("cards.sheet.moved", name=name, old=before, new=after)


def _reading(say: Writer, scenario: Scenario) -> Iterator[str]:
    """How wcsim plays the cards, where they leave it open."""
    yield say("cards.reading.city")
    yield say("cards.reading.stoxx")
    tables = versions(scenario)
    if any(card.count for each in tables for card in each.news):
        yield say("cards.reading.news")
    steps = (step for each in tables for step in each.all_steps)
    if any(step.target.who in (Who.GROUP_A, Who.GROUP_B) for step in steps):
        yield say("cards.reading.groups")
