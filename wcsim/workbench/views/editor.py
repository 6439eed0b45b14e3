"""The panes in which values are edited: cards, rules, house rules and targets."""

from itertools import groupby
from typing import Any

from wcsim.api.editing import usual_house_rules
from wcsim.report.board_view import board_view
from wcsim.report.sections.setting_words import printed_part, setting_name
from wcsim.report.sections.writer import Writer
from wcsim.scenario.assumptions import list_assumptions
from wcsim.scenario.model.board import BoardField
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.model.targets import Metric, by_story
from wcsim.scenario.model.words import Kind, Source
from wcsim.scenario.overrides.property_keys import GROUP_OF, field_key
from wcsim.scenario.rule_words import rule_in_words
from wcsim.scenario.text.catalog import SETTINGS, as_text
from wcsim.scenario.text.names import fold
from wcsim.scenario.text.news.describe import describe_steps
from wcsim.workbench.calls import call
from wcsim.workbench.state import State
from wcsim.workbench.views.cells import Cell, Cells, model

# The settings that a field is about, by the start of their keys.
_SETTINGS_AT = {
    Kind.FISCAL_YEAR: ("bonus.",),
    Kind.OCEAN: ("oceans.",),
    Kind.INFLUENCE: ("rules.influence_",),
    Kind.HQ: ("rules.air",),
    Kind.VACATION: ("house.jackpot",),
    Kind.CRISIS: ("events.crisis_",),
    Kind.NOBEL_PRIZE: ("events.nobel_",),
    Kind.ARMS_DEALER: ("events.dealer_",),
}


def editor(say: Writer, state: State) -> dict[str, Any]:
    scenario, cells = model(state.scenario), Cells(say, state)
    settings, shown = _settings(say, scenario, cells), board_view(scenario, say.language)["fields"]
    pairs = zip(scenario.board, shown, strict=True)
    cards = [view | _card(say, field, view["name"], cells, settings) for field, view in pairs]
    others = (cell for cell in settings if not cell.key.startswith("house."))
    view = {
        "step": state.steps,
        "cards": cards,
        "most_fees": max(len(field.fees) for field in scenario.board),
        "scales": _scales(say, scenario, cells),
        "news": _news(say, scenario, cells),
        "sections": [(name, list(each)) for name, each in groupby(others, _section)],
        "house": _house(say, state, settings),
        "rules": [
            (say.language.worded(rule_in_words(rule, scenario.board)), f"house_rules.{number}")
            for number, rule in enumerate(scenario.house_rules, 1)
        ],
        "targets": [cells.of(f"targets.{each}", say.metric(each)) for each in by_story(Metric)],
        "rule_remarks": cells.remarks("rule") + cells.remarks("house_rules.add"),
        "set_remarks": cells.remarks("set"),
    }
    return view | {"doubts": cells.doubts_without_cell()}


def _section(cell: Cell) -> str:
    return cell.key.partition(".")[0]


def _settings(say: Writer, scenario: Scenario, cells: Cells) -> list[Cell]:
    """What the rulebook does not state is marked."""
    found = []
    for key, source in ((each.key, each.source) for each in list_assumptions(scenario)):
        is_guess = source in (Source.ASSUMED, Source.INFERRED)
        label = say.translated(key, SETTINGS[key].help) if key in SETTINGS else None
        cell = cells.of(key, label or setting_name(say, key))
        found.append(cell._replace(source=say.word("source", source.word) if is_guess else ""))
    return found


def _card(
    say: Writer, field: BoardField, name: str, cells: Cells, settings: list[Cell]
) -> dict[str, Any]:
    def cell(part: str) -> Cell:
        return cells.of(f"{field_key(field)}.{part}", f"{name}, {printed_part(say, part)}")

    parts = ["price", "mortgage"] * field.is_property + ["border"] * (field.kind == Kind.CITY)
    main = {part: cell(part) for part in parts + ["effect"] * (field.kind == Kind.EFFECT)}
    if field.is_property:
        main["mortgage"] = main["mortgage"]._replace(hint=str(field.price // 2))
    starts = _SETTINGS_AT.get(field.kind, ())
    return {
        "main": main,
        "fee_cells": [cell(f"fee_{corpz}") for corpz in range(len(field.fees))],
        "settings": [each for each in settings if each.key.startswith(starts)],
        "is_stand_in": field.is_stand_in,
    }


def _scales(say: Writer, scenario: Scenario, cells: Cells) -> list[dict[str, Any]]:
    """Each group, with the fields at which it is offered."""
    board = scenario.board
    groups = [
        (f"regions.{name}", name, [each for each in board if each.region == name])
        for name in scenario.regions
        if fold(name) != "all"  # that key stands for every region
    ]
    for kind, group in GROUP_OF.items():
        if fields := [each for each in board if each.kind == kind]:
            groups.append((f"{group}.all", say(f"printed.all.{group}"), fields))
    return [
        {
            "name": name,
            "positions": " ".join(str(each.position) for each in fields),
            "cells": {
                part: cells.scale(f"{key}.{part}", f"{name}, {say(f'workbench.board.{part}')}")
                for part in (("fees", "price") if fields[0].kind == Kind.CITY else ("price",))
            },
        }
        for key, name, fields in groups
    ]


def _news(say: Writer, scenario: Scenario, cells: Cells) -> list[tuple[str, str, Cell]]:
    rows = []
    for number, card in enumerate(scenario.news, 1):
        title = say.news_title(card.title)
        count = cells.of(f"news.{number}.count", f"{title}, {say.word('attribute', 'count')}")
        rows.append((title, describe_steps(card.steps, scenario.board), count))
    return rows


def _house(say: Writer, state: State, settings: list[Cell]) -> list[dict[str, Any]]:
    """A setting without a name refines the rule above it."""
    usual = call(lambda: usual_house_rules(state.scenario))
    return [
        {
            "cell": cell,
            "name": say.language.wording.get(f"workbench.name.{cell.key}", ""),
            "on": usual.get(cell.key),
            "off": as_text(SETTINGS[cell.key].default),
        }
        for cell in settings
        if cell.key.startswith("house.")
    ]
