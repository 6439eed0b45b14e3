"""A bot as a description that can be saved or sent to another process."""

from typing import Literal

from wcsim.bots.habits import Habits
from wcsim.bots.weights import Weights
from wcsim.scenario.model.settings import Model


class Plugin(Model):
    """A Python function: in a file, whose text travels with it, or in an installed module."""

    origin: str
    function: str
    source: str | None = None
    compiled: bool = False
    checksum: str = ""  # of an installed module, so that a run is not resumed with other code


class Bot(Model):
    name: str
    description: str = ""
    argument: str = ""  # how the user named it, for commands that reproduce a run
    kind: Literal["random", "heuristic", "family", "lookahead"] = "heuristic"
    weights: Weights = Weights()
    habits: Habits = Habits()  # for the kind `family`
    rollouts: int = 0
    plugin: Plugin | None = None  # answers first; what it leaves open goes to its profile

    @property
    def is_slow(self) -> bool:
        return self.kind == "lookahead" or (self.plugin is not None and not self.plugin.compiled)

    def plays_like(self, other: "Bot") -> bool:
        labels = {"name": True, "description": True, "argument": True, "plugin": {"origin"}}
        return self.model_dump(exclude=labels) == other.model_dump(exclude=labels)  # type: ignore[arg-type]
