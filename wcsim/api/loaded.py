"""A scenario that a program holds, and passes in place of a name."""

from dataclasses import dataclass, field
from pathlib import Path

from wcsim.errors import Problem
from wcsim.inputs import noted_warnings
from wcsim.scenario.files.write import Origin
from wcsim.scenario.model.scenario import Scenario as Model


@dataclass(frozen=True, repr=False, init=False)
class Scenario:
    """A scenario as `wcsim.load` read it. Neither a program nor an edit of its files changes it.

    `wcsim.check(scenario)` shows its content, and `wcsim.load(scenario, set=...)` makes a variant.
    """

    __module__ = "wcsim"

    name: str
    description: str
    fingerprint: str
    # The model has dictionaries, so it is kept as text, and every use gets a copy of its own.
    _content: str
    _source: tuple[str, ...] = field(compare=False)  # as `Match.source`, when it was loaded
    _origin: Origin = field(compare=False)
    _files: frozenset[Path] = field(compare=False)  # inputs of every call that gets it
    _warnings: tuple[Problem, ...] = field(default=(), compare=False)  # for their results

    def __init__(self, *_: object, **__: object) -> None:
        raise TypeError("a Scenario comes from wcsim.load(name)")

    def __repr__(self) -> str:
        return f"<wcsim.Scenario {self.name!r}, fingerprint {self.fingerprint}>"

    def __str__(self) -> str:
        return self.name


def hold(model: Model, source: tuple[str, ...], origin: Origin, files: frozenset[Path]) -> Scenario:
    scenario = object.__new__(Scenario)
    vars(scenario).update(
        name=model.name,
        description=model.description,
        fingerprint=model.fingerprint,
        _content=model.model_dump_json(),
        _source=source,
        _origin=origin,
        _files=files,
        _warnings=noted_warnings(),
    )
    return scenario


def model_of(scenario: Scenario) -> Model:
    return Model.model_validate_json(scenario._content)
