"""The table of a designer's own rules: one row for each."""

from functools import partial

from wcsim.scenario.files.formats.grid import Sheet
from wcsim.scenario.files.formats.layout import Column, Layout
from wcsim.scenario.files.formats.sheet import Row, SheetTable
from wcsim.scenario.model.board import BoardField
from wcsim.scenario.model.house_rules import HouseRule
from wcsim.scenario.model.limits import MAX_HOUSE_RULES
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.text.house_rules.conditions import read_conditions
from wcsim.scenario.text.house_rules.rows import read_effect, rule_cells, rule_of
from wcsim.scenario.text.house_rules.triggers import read_when
from wcsim.scenario.text.news.board_names import names_on
from wcsim.scenario.text.problems import Problems

HOUSE_RULES = Layout(
    "house_rules",
    [
        Column(
            "when",
            "One rule a row. Choose from: setup / each round / turn starts / passes start / "
            "lands on Europe / buys / declines / pays a fee / conquers / loses a city / goes out",
            "trigger, wann, Auslöser, Zeitpunkt",
            required=True,
        ),
        Column(
            "if",
            "Empty for always. Such as: round >= 12 / players left <= 3 / is poorest / is leading "
            "/ cash < 200b and cities = 0 / army > 20 / d6 = 6 / every 5 rounds",
            "condition, conditions, only if, wenn, falls, Bedingung, Bedingungen",
        ),
        Column(
            "effect",
            "As on a News card. Such as: +100b / everyone -20b / player 50b > poorest / "
            "fees +50% for 3 rounds / moves 3 ahead / moves to start / end the game",
            "effects, then, dann, Effekt, Wirkung, Auswirkung",
            required=True,
        ),
    ],
    "Hausregeln, eigene Regeln, own rules",
    resembles_notes=True,
)


def why_only_notes(sheet: Sheet, board: list[BoardField], *, is_new: bool) -> str:
    """Why the table is taken for a designer's notes; empty if it is to be played.

    A file that is not `is_new` may be older than house rules, and must keep its game. Its table
    counts only under wcsim's own name, and if it reads as rules.
    """
    found = HOUSE_RULES.find_header(sheet).found
    if (lacking := HOUSE_RULES.missing(found)) and not sheet.is_cut_off:
        return f"as it has no column {lacking[0]}"
    if is_new:
        return ""
    if sheet.name and not HOUSE_RULES.has_own_name(sheet):
        return f"as it may be only notes; to have it played, call it '{HOUSE_RULES.name}'"
    trial = Problems(lambda _: None)
    rules = read_house_rules(sheet, board, trial)
    # Beside a sound rule under all three headers, a fault is a typo.
    if not trial.errors or (rules and "if" in found):
        return ""
    fault = str(trial.errors[0]).removeprefix(sheet.place).lstrip(",: ")
    return f"and none of it is played, as it does not read as house rules: {fault}"


def read_house_rules(
    sheet: Sheet, board: list[BoardField], problems: Problems
) -> list[tuple[HouseRule, Row]]:
    with problems.at(sheet.place):
        rows = list(SheetTable(sheet, HOUSE_RULES, problems).rows())
        if len(rows) > MAX_HOUSE_RULES:
            raise ValueError(f"has {len(rows)} house rules; the limit is {MAX_HOUSE_RULES}")
        return [(rule, row) for row in rows if (rule := _read_row(row, board, problems))]
    return []


def _read_row(row: Row, board: list[BoardField], problems: Problems) -> HouseRule | None:
    when = conditions = steps = None
    with problems.at(row.place("when")):
        when = read_when(row.text("when"), names_on(board).places)
    with problems.at(row.place("if")):
        conditions = read_conditions(row.text("if"))
    with problems.at(place := row.place("effect")):
        steps = read_effect(row.lines("effect"), board, partial(problems.doubt, place))
    if when and conditions is not None and steps is not None:
        with problems.at(row.place()):
            return rule_of(when, conditions, steps)
    return None


def house_rule_rows(scenario: Scenario) -> list[dict[str, str]]:
    return [rule_cells(rule, scenario.board) for rule in scenario.house_rules]
