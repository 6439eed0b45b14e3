"""One idea, and the file in which a designer lists their own."""

from pathlib import Path
from typing import NamedTuple

from wcsim.errors import InputError
from wcsim.scenario.files.formats.layout import Column, Layout
from wcsim.scenario.files.formats.sheet import Row, SheetTable
from wcsim.scenario.files.formats.workbook import read_table_file
from wcsim.scenario.files.load import change_scenario
from wcsim.scenario.files.tables.unknown_columns import in_house_rules
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.overrides.override import Override
from wcsim.scenario.text.house_rules.rows import describe_effect, read_effect
from wcsim.scenario.text.names import printable, quoted
from wcsim.scenario.text.problems import Problems, Warn
from wcsim.studies.core.effects import Changes

MOST_IDEAS = 50
IDEAS = Layout(
    "ideas",
    [
        Column("idea", "Its name; rows of one name make one idea", "name, Idee", required=True),
        Column("set", "A setting, as KEY=VALUE", "setting, change, Einstellung, Änderung"),
        Column("when", "A house rule's trigger", "Wann"),
        Column("if", "Its condition", "Wenn, Falls, Bedingung"),
        Column("effect", "Its effect", "Effekt, Wirkung"),
    ],
    "Ideen",
    suspicion=in_house_rules,
)


class Idea(NamedTuple):
    name: str
    changes: Changes
    is_own: bool = False

    @property
    def settings(self) -> set[str]:
        """Two ideas that share one cannot be combined."""
        return {each.key for each in self.changes if not each.key.startswith("house_rules")}


def _effect_in(row: Row, scenario: Scenario) -> str:
    """On one line, so that it can be printed and typed."""
    lines = row.lines("effect")
    if len(lines.strip().splitlines()) < 2:
        return row.text("effect")
    steps = read_effect(lines, scenario.board)
    return describe_effect(steps, scenario.board)


def _changes_in(row: Row, scenario: Scenario) -> list[Override]:
    changes = [Override.parse(row.text("set"))] if row.text("set") else []
    if any(parts := [row.text("when"), row.text("if"), _effect_in(row, scenario)]):
        changes.append(Override("house_rules.add", " | ".join(parts)))
    if not changes:
        raise ValueError("needs a setting under 'set', or a rule under 'when' and 'effect'")
    return changes


def _changed(scenario: Scenario, changes: list[Override], row: Row, problems: Problems) -> Scenario:
    return change_scenario(scenario, changes, lambda doubt: problems.warn(row.place(), doubt.cause))


def _check_size(path: Path, rows: list[Row]) -> None:
    """Before the rows are tried on the scenario, which takes a while for each."""
    ideas = len({printable(row.text("idea")) for row in rows} - {""})
    if not rows or ideas > MOST_IDEAS:
        raise InputError.at(str(path), f"has {ideas:,} ideas; list from 1 to {MOST_IDEAS}")


def read_ideas(path: Path, scenario: Scenario, warn: Warn) -> list[Idea]:
    """From a CSV file or a workbook. Raises InputError with all the problems found."""
    problems, name = Problems(warn), ""
    found: dict[str, tuple[list[Override], Scenario]] = {}
    with problems.at(str(path)):
        rows = list(SheetTable(read_table_file(path, IDEAS, problems), IDEAS, problems).rows())
        _check_size(path, rows)
        for row in rows:
            name = printable(row.text("idea")) or name
            try:
                if not name:
                    raise ValueError("needs a name under 'idea'")
                earlier, changed = found.get(name, ([], scenario))
                changes = _changes_in(row, changed)
                found[name] = [*earlier, *changes], _changed(changed, changes, row, problems)
            except InputError as error:
                for each in error.problems:
                    problems.error(row.place(), each.cause)
            except ValueError as error:
                problems.error(row.place(), str(error))
    problems.raise_errors()
    for name, (_, changed) in found.items():
        if changed.play_fingerprint == scenario.play_fingerprint:
            raise InputError.at(str(path), f"the idea {quoted(name)} changes nothing in the game")
        if (changed.targets, changed.analysis) != (scenario.targets, scenario.analysis):
            cause = "changes the targets or how games are measured; state those in the scenario"
            raise InputError.at(str(path), f"the idea {quoted(name)} {cause}")
    return [Idea(name, tuple(changes), is_own=True) for name, (changes, _) in found.items()]
