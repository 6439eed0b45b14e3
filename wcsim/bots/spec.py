"""A bot as a description that can be saved or sent to another process."""

import hashlib
from typing import Literal

from pydantic import Field

from wcsim.bots.habits import Habits
from wcsim.bots.weights import Weights
from wcsim.scenario.model.limits import MAX_FIELDS, MIN_FIELDS
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.model.settings import Model


class Plugin(Model):
    """A Python function: in a file, whose text travels with it, or in an installed module."""

    origin: str
    function: str
    source: str | None = None
    compiled: bool = False
    checksum: str = ""  # of an installed module, so that a run is not resumed with other code


class Learned(Model):
    """The networks that practice gave, and what they practised. `learning.stored` reads them."""

    scenario: str
    fingerprint: str  # the scenario's `play_fingerprint`
    players: int
    fields: int = Field(ge=MIN_FIELDS, le=MAX_FIELDS)
    seed: int
    turns: int
    arrays: dict[str, str] = Field(repr=False)

    def is_about(self, scenario: Scenario, players: int) -> bool:
        played = scenario.for_players(players)
        return (self.fingerprint, self.players) == (played.play_fingerprint, players)

    @property
    def digest(self) -> str:
        """Of all that decides how it plays, and which game it can judge."""
        return hashlib.sha256(self.model_dump_json(exclude={"scenario"}).encode()).hexdigest()

    def __hash__(self) -> int:
        return hash((self.fingerprint, self.players, self.seed, self.turns))


class Bot(Model):
    name: str
    description: str = ""
    argument: str = ""  # how the user named it, for commands that reproduce a run
    kind: Literal["random", "heuristic", "family", "learned", "lookahead"] = "heuristic"
    weights: Weights = Weights()
    habits: Habits = Habits()  # for the kind `family`
    rollouts: int = 0
    plugin: Plugin | None = None  # answers first; what it leaves open goes to its profile
    learned: Learned | None = None  # `lookahead` uses its win-chance model
    is_saved: bool = False  # in a file, so it keeps what it learned at any table

    @property
    def learns(self) -> bool:
        return self.kind in ("learned", "lookahead") and not self.is_saved

    def must_learn(self, players: int) -> bool:
        return self.learns and (self.learned is None or self.learned.players != players)

    @property
    def is_slow(self) -> bool:
        return self.kind == "lookahead" or (self.plugin is not None and not self.plugin.compiled)

    def plays_like(self, other: "Bot") -> bool:
        """A bot that has yet to learn counts as the one that it will become."""
        labels = {"name": True, "description": True, "argument": True, "plugin": {"origin"}}
        both_learned = self.learned is not None and other.learned is not None
        labels["learned"] = {"scenario"} if both_learned else True
        return self.model_dump(exclude=labels) == other.model_dump(exclude=labels)  # type: ignore[arg-type]


DEFAULT_BOT = "balanced"
LEARNED = Bot(
    name="learned",
    argument="learned",
    kind="learned",
    description="Teaches itself your scenario and player count first, in under a minute",
)
