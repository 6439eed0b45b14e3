"""A scenario as wcsim understood it, and the list of those that are shipped."""

import pandas as pd

from wcsim.errors import Problem
from wcsim.message import Message
from wcsim.result import Result, put_messages, titled
from wcsim.scenario.assumptions import list_assumptions
from wcsim.scenario.files.load import load_scenario
from wcsim.scenario.files.locate import shipped_scenarios
from wcsim.scenario.files.tables.board_columns import board_rows
from wcsim.scenario.files.tables.news_table import NEWS, news_rows
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.model.words import Source
from wcsim.scenario.rule_words import rules_in_words
from wcsim.version import __version__

_NUMBER_COLUMNS = ("position", "price", "mortgage", "border", "fee_", "value_")


def describe_scenario(scenario: Scenario, warnings: list[Problem]) -> Result:
    """The tables `board`, `news`, `changed`, `settings`, `targets` and `warnings`.

    A scenario with house rules also has `house_rules`.
    """
    settings = pd.DataFrame(
        [
            (
                each.key,
                each.text if isinstance(each.value, tuple) else each.value,
                each.source.word,
                each.help,
            )
            for each in list_assumptions(scenario)
        ],
        columns=["setting", "value", "source", "meaning"],
    )
    changed = settings[settings["source"] == Source.DESIGNER.word].drop(columns="source")
    news = pd.DataFrame(news_rows(scenario, marked=False), columns=[c.name for c in NEWS.columns])
    targets = pd.DataFrame(
        [(metric.value, band.low, band.high) for metric, band in scenario.all_targets.items()],
        columns=["metric", "target_min", "target_max"],
    ).astype({"target_min": float, "target_max": float})
    found = pd.DataFrame(
        [(each.place, each.cause) for each in warnings], columns=["place", "cause"]
    )
    tables = {
        "board": titled(_board_table(scenario), "board", name=scenario.name),
        "news": titled(news, "news", cards=sum(card.count for card in scenario.news)),
        "changed": titled(changed.reset_index(drop=True), "changed_settings"),
        "settings": titled(settings, "settings_result"),
        "targets": titled(targets, "targets"),
        "warnings": titled(found, "warnings"),
    }
    if sentences := rules_in_words(scenario):
        rules = pd.DataFrame(index=range(len(sentences)))
        put_messages(rules, "rule", sentences)
        tables["house_rules"] = titled(rules, "house_rules")
    meta = {"version": __version__, **scenario.meta, "warnings": len(warnings)}
    return Result(meta, tables, [*scenario.notes, *_stand_ins_left(scenario)])


def _board_table(scenario: Scenario) -> pd.DataFrame:
    rows = board_rows(scenario.board, marked=False)
    for row, field in zip(rows, scenario.board, strict=True):
        row["mortgage"] = field.mortgage_sum if field.is_property else None
    table = pd.DataFrame(rows)
    return table.astype({name: "Int64" for name in rows[0] if name.startswith(_NUMBER_COLUMNS)})


def _stand_ins_left(scenario: Scenario) -> list[str]:
    left = [field.name for field in scenario.board if field.is_stand_in]
    if not 0 < len(left) < len(scenario.properties):
        return []
    total = len(scenario.properties)
    return [Message("note.stand_in.left", count=len(left), total=total, names=", ".join(left))]


def list_scenarios() -> Result:
    """The table `scenarios`."""
    shipped = {name: load_scenario(path) for name, path in shipped_scenarios().items()}
    table = pd.DataFrame(
        [(name, each.description, each.is_stand_in) for name, each in shipped.items()],
        columns=["name", "description", "stand_in"],
    )
    notes = list(dict.fromkeys(note for each in shipped.values() for note in each.notes))
    tables = {"scenarios": titled(table, "scenarios")}
    return Result({"version": __version__}, tables, notes)
