"""What a front end needs to edit a loaded scenario value by value."""

from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path

from wcsim.api.loaded import Scenario, hold, model_of
from wcsim.api.options import match_of
from wcsim.api.sources import Source, as_named, origin_of
from wcsim.errors import Problem
from wcsim.scenario.diff import list_changes
from wcsim.scenario.files.findings import Origins, report_faults
from wcsim.scenario.files.likely_mistakes import board_mistakes
from wcsim.scenario.files.rule_mistakes import rule_mistakes
from wcsim.scenario.files.setting_mistakes import setting_mistakes
from wcsim.scenario.files.write import write_scenario
from wcsim.scenario.model.scenario import Scenario as Model
from wcsim.scenario.overrides.apply import build_overridden, override_draft
from wcsim.scenario.overrides.draft import Draft
from wcsim.scenario.overrides.override import Override
from wcsim.scenario.overrides.property_keys import field_key
from wcsim.scenario.overrides.steps import MoneySteps, money_steps
from wcsim.scenario.text.catalog import MONEY, as_text
from wcsim.scenario.text.changes import read_change
from wcsim.scenario.text.problems import Problems
from wcsim.studies.design.stock import known_rules


def typed_into(model: Model, changes: Sequence[Override]) -> tuple[Model, list[str], list[str]]:
    """The changed model, the canonical keys that were set, and doubts about how it was meant."""
    draft, doubts = Draft.of(model), list[Problem]()
    problems = Problems(doubts.append)
    keys = override_draft(draft, changes, problems)
    report_faults(draft, Origins(model.name, set_at=[keys]), problems)
    return build_overridden(draft, problems), list(keys), [each.cause for each in doubts]


def check_sound(model: Model) -> None:
    """Raises InputError for what the model allows, but a file may not hold."""
    draft, problems = Draft.of(model), Problems(lambda _: None)
    report_faults(draft, Origins(model.name), problems)
    problems.raise_errors()


def factor_in(text: str) -> Fraction | None:
    """What `120%` or `x2` multiplies by. None for any other text."""
    change = read_change(text, MONEY.read_amount)
    return change.factor if change and not change.amount else None


def steps_of(model: Model) -> MoneySteps:
    return money_steps(Draft.of(model))


def new_mistakes(old: Model, new: Model) -> list[tuple[str, str]]:
    """What is playable in `new` but hardly meant, unless `old` has it too. Each with its key."""

    def found_in(model: Model) -> list[tuple[str, str]]:
        draft = Draft.of(model)
        return [
            *(
                (f"{field_key(model.board[n or 0])}.{x}", why)
                for n, x, why in board_mistakes(draft)
            ),
            *((f"house_rules.{row + 1}", why) for row, why in rule_mistakes(draft)),
            *((keys[0], why) for keys, why in setting_mistakes(draft)),
        ]

    known = found_in(old)
    return [each for each in found_in(new) if each not in known]


def variant_of(file: Scenario, model: Model) -> Scenario:
    """As if the file had been loaded with the changes that give the model."""
    changes = [Override(each.key, each.new) for each in list_changes(model_of(file), model)]
    return hold(model, as_named(file, changes), origin_of(file), file._files)


def file_of(source: Source) -> str | Path:
    """What a loaded scenario was read from."""
    return source._source[0] if isinstance(source, Scenario) else source


def changes_of(source: Source) -> list[Override]:
    """Those that a loaded scenario was read with."""
    return list(map(Override.parse, source._source[2::2])) if isinstance(source, Scenario) else []


def save_as(scenario: Scenario, name: str, folder: Path) -> None:
    """In the form of the files that it came from. Nothing is overwritten."""
    named = Model.model_validate(dict(model_of(scenario)) | {"name": name})
    write_scenario(named, folder, like=origin_of(scenario))


def usual_house_rules(scenario: Scenario) -> dict[str, str]:
    """A value that switches each well-known rule on, at a strength that suits the scenario."""
    match = match_of(scenario, {}, rereads=False)
    levers = known_rules(match, with_clock=True)
    mildest = (
        x.changes({match.players: tuple(dial.values[0] for dial in x.dials)})[0] for x in levers
    )
    return {key: as_text(value) for key, value in mildest}
