"""The table of a designer's own rules: one row for each."""

from collections.abc import Sequence

from wcsim.message import Message
from wcsim.scenario.files.formats.grid import Sheet
from wcsim.scenario.files.formats.layout import Column, Layout
from wcsim.scenario.files.formats.sheet import Row, SheetTable
from wcsim.scenario.files.tables.unknown_columns import in_house_rules
from wcsim.scenario.model.board import BoardField
from wcsim.scenario.model.house_rules import LABELS, HouseRule
from wcsim.scenario.model.limits import MAX_HOUSE_RULES
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.text.cells import Cell
from wcsim.scenario.text.house_rules.conditions import read_conditions
from wcsim.scenario.text.house_rules.rows import read_effect, rule_cells, rule_of
from wcsim.scenario.text.house_rules.triggers import read_when
from wcsim.scenario.text.news.board_names import names_on
from wcsim.scenario.text.news.effects import Use
from wcsim.scenario.text.problems import Problems


def _with_when(
    header: Sequence[str], known: dict[int, str], rows: Sequence[list[Cell]]
) -> dict[int, str]:
    """In a table of `Wenn` and `Dann`, the first says when."""
    ifs = [index for index, name in known.items() if name == "if"]
    return known | {ifs[0]: "when"} if ifs and "when" not in known.values() else known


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
            "Empty for always. Such as: round >= 12 / players out >= 1 / is poorest / is leading "
            "/ cash < 200b and cities = 0 / army > 20 / d6 = 6 / every 5 rounds",
            "condition, conditions, only if, wenn, falls, Bedingung, Bedingungen, Voraussetzung",
        ),
        Column(
            "effect",
            "As on a News card. Such as: +100b / everyone -20b / player 50b > poorest / "
            "fees +50% for 3 rounds / moves 3 ahead / moves to start / end the game",
            "effects, then, dann, Effekt, Wirkung, Auswirkung",
            required=True,
        ),
        Column("name", "Your own name for the rule, if you like. It is never played."),
        Column("text", "Your own wording for print, if you like. It is never played."),
    ],
    "Hausregeln, eigene Regeln, own rules",
    _with_when,
    in_house_rules,
    is_list=True,
)


def read_house_rules(
    sheet: Sheet, board: list[BoardField], problems: Problems
) -> list[tuple[HouseRule, Row]]:
    if sheet.name and not sheet.rows and not sheet.is_cut_off:  # a cleared sheet of a workbook
        return []
    with problems.at(sheet.place):
        table = SheetTable(sheet, HOUSE_RULES, problems)
        table.refuse_rows_above("effect", lambda text: read_effect(text, board))
        rows = list(table.rows())
        if len(rows) > MAX_HOUSE_RULES:
            raise ValueError(Message("cause.rule.many_rows", count=len(rows), most=MAX_HOUSE_RULES))
        return [(rule, row) for row in rows if (rule := _read_row(row, board, problems))]
    return []


def _read_row(row: Row, board: list[BoardField], problems: Problems) -> HouseRule | None:
    if row.cells.keys() <= {*LABELS}:
        problems.doubt(row.place(), Message("cause.rule.only_named"))
        return None
    when = conditions = steps = None
    with problems.at(row.place("when")):
        when = read_when(row.text("when"), names_on(board).places)
    with problems.at(row.place("if")):
        conditions = read_conditions(row.text("if"), after_move=bool(when and when.is_after_move))
    with problems.at(row.place("effect")):
        steps = read_effect(row.lines("effect"), board, Use.RULE)
    if when and conditions is not None and steps is not None:
        with problems.at(row.place()):
            rule = rule_of(when, conditions, row.lines("effect"), board)
            return HouseRule.model_validate(dict(rule) | {part: row.text(part) for part in LABELS})
    return None


def house_rule_rows(scenario: Scenario) -> list[dict[str, str]]:
    return [
        rule_cells(rule, scenario.board) | rule.model_dump(include={*LABELS})
        for rule in scenario.house_rules
    ]
