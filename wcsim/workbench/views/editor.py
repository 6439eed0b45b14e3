"""The panes in which values are edited: cards, rules, house rules and targets."""

from itertools import groupby
from typing import Any

from wcsim.api.editing import usual_house_rules
from wcsim.report.board_view import board_view
from wcsim.report.sections.writer import Writer
from wcsim.scenario.assumptions import list_assumptions
from wcsim.scenario.model.board import BoardField
from wcsim.scenario.model.limits import MAX_PLAYERS, MIN_PLAYERS
from wcsim.scenario.model.targets import Metric, by_story
from wcsim.scenario.model.words import Kind, Source
from wcsim.scenario.overrides.property_keys import GROUP_OF
from wcsim.scenario.rule_words import card_in_words, row_in_words
from wcsim.scenario.text.catalog import SETTINGS, as_text
from wcsim.workbench.calls import call
from wcsim.workbench.draft.parts import ORDERS, name_of, thing_of
from wcsim.workbench.draft.sliders import scaled_by, slider
from wcsim.workbench.draft.work import Work
from wcsim.workbench.finding import Shown
from wcsim.workbench.state import State
from wcsim.workbench.views.cells import Cell, Cells
from wcsim.workbench.views.header import refused
from wcsim.workbench.views.naming import label, thing_name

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


def rests_on(state: State) -> tuple[object, ...]:
    return state.work, state.baseline, state.file, state.steps, state.study("explain").finding


def editor(say: Writer, state: State) -> dict[str, Any]:
    work, cells = state.work, Cells(say, state)
    scenario, (settings, by_players) = work.played.model, _settings(say, work, cells)
    fields = zip(work.played.fields, scenario.board, strict=True)
    shown = zip(fields, board_view(scenario, say.language)["fields"], strict=True)
    others = (cell for cell in settings if not cell.key.startswith("house."))
    news, found = _news(say, work, cells), state.study("explain").finding
    view = {
        "step": state.steps,
        "cards": [view | _card(*field, cells, settings) for field, view in shown],
        "most_fees": max(len(field.fees) for field in scenario.board),
        "scales": _scales(say, work, cells),
        "news": news,
        "explained": found.shown[say.language.code] if found else Shown(),
        "is_explained_old": state.is_old(found),
        "sections": [(name, list(each)) for name, each in groupby(others, _section)],
        "by_players": by_players,
        "may_differ": _may_differ(say, work, settings, [cell for *_, cell in news]),
        "counts": range(MIN_PLAYERS, MAX_PLAYERS + 1),
        "house": _house(say, state, settings),
        "rules": [
            (x, say.language.worded(row_in_words(rule, scenario)), cells.remarks(x))
            for x, rule in zip(
                work.played.values[ORDERS["rule"]], scenario.house_rules, strict=True
            )
        ],
        "targets": [
            cells.of(f"targets.{each}")._replace(hint=say("workbench.cell.no_target"))
            for each in by_story(Metric)
        ],
        "refused": {form: refused(say, state, form) for form in ("rule", "set", "by_players")},
    }
    return view | {"doubts": cells.doubts_without_cell()}


def _section(cell: Cell) -> str:
    return cell.key.partition(".")[0]


def _settings(say: Writer, work: Work, cells: Cells) -> tuple[list[Cell], list[Cell]]:
    """The general ones, and those by player count. What the rulebook does not state is marked."""
    general, by_players = list[Cell](), list[Cell]()
    for key, source in ((x.key, x.source) for x in list_assumptions(work.played.model)):
        is_guess = source in (Source.ASSUMED, Source.INFERRED)
        name = say.translated(key, SETTINGS[key].help) if key in SETTINGS else ""
        cell = cells.of(work.played.address(key), name)
        cell = cell._replace(source=say.word("source", source.word) if is_guess else "")
        (by_players if key.startswith("players.") else general).append(cell)
    return general, by_players


def _may_differ(
    say: Writer, work: Work, settings: list[Cell], news: list[Cell]
) -> list[tuple[str, list[tuple[str, str]]]]:
    """What can have a value of its own for a player count, by heading."""
    found = (
        each for each in (*settings, *news) if each.key not in ("analysis.players", "analysis.bots")
    )
    return [
        (say(f"workbench.section.{name}"), [(x.address, _name(say, work, x)) for x in group])
        for name, group in groupby(found, _section)
    ]


def _name(say: Writer, work: Work, cell: Cell) -> str:
    known = say.language.wording.get(f"workbench.name.{cell.key}")
    return known or label(say, work, cell.address)


def _card(known: str, field: BoardField, cells: Cells, settings: list[Cell]) -> dict[str, Any]:
    parts = ["price", "mortgage"] * field.is_property + ["border"] * (field.kind == Kind.CITY)
    main = {x: cells.of(f"{known}.{x}") for x in parts + ["effect"] * (field.kind == Kind.EFFECT)}
    if field.is_property:
        main["mortgage"] = main["mortgage"]._replace(hint=str(field.price // 2))
    starts = _SETTINGS_AT.get(field.kind, ())
    return {
        "id": known,
        "main": main,
        "fee_cells": [cells.of(f"{known}.fee_{corpz}") for corpz in range(len(field.fees))],
        "settings": [each for each in settings if each.key.startswith(starts)],
        "is_stand_in": field.is_stand_in,
    }


def _scales(say: Writer, work: Work, cells: Cells) -> list[dict[str, Any]]:
    """Each group, with the fields at which it is offered. Regions come first."""
    groups = dict.fromkeys(each.partition(".")[0] for each in work.sliders)
    found = []
    for group in sorted(groups, key=lambda each: not thing_of(each)):
        start = f"regions.{name_of(group, work.played.values)}"
        if not thing_of(group):
            start = f"{GROUP_OF[Kind.parse(group.removeprefix('all:'))]}.all"
        there = [x for what in ("fees", "price") if (x := slider(group, what)) in work.sliders]
        fields = map(thing_of, work.sliders[slider(group, "price")])
        found.append(
            {
                "id": group,
                "name": thing_name(say, work, group),
                "positions": " ".join(str(work.played.fields.index(each)) for each in fields),
                "sliders": [
                    {
                        "what": scaled_by(each),
                        "cell": cells.slider(each, f"{start}.{scaled_by(each)}"),
                        "percent": round(100 * work.factor(each)),
                        "typed": len(work.typed_under(each)) * (work.factor(each) != 1),
                    }
                    for each in there
                ],
            }
        )
    return found


def _news(say: Writer, work: Work, cells: Cells) -> list[tuple[str, str, Cell]]:
    scenario = work.played.model
    return [
        (
            say.news_title(card.title),
            " ".join(card_in_words(card.steps, scenario.board, say.language.wording)),
            cells.of(f"{known}.count"),
        )
        for known, card in zip(work.played.values[ORDERS["news"]], scenario.news, strict=True)
    ]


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
