"""A scenario under construction, which files and overrides change one value at a time."""

from dataclasses import dataclass, field, replace
from typing import Any, Self

from wcsim.scenario.model.board import BoardField
from wcsim.scenario.model.house_rules import HouseRule
from wcsim.scenario.model.news import NewsCard
from wcsim.scenario.model.scenario import Piles, Scenario, Value
from wcsim.scenario.model.targets import DEFAULT_TARGETS, Band, Metric
from wcsim.scenario.model.words import WILD
from wcsim.scenario.text.catalog import SECTIONS, SETTINGS, plain


@dataclass
class Draft:
    name: str = ""
    description: str = ""
    settings: dict[str, Any] = field(
        default_factory=lambda: {key: setting.default for key, setting in SETTINGS.items()}
    )
    piles: dict[str, dict[int, int]] = field(default_factory=lambda: Piles().model_dump())
    targets: dict[Metric, Band] = field(default_factory=lambda: dict(DEFAULT_TARGETS))
    board: list[BoardField] = field(default_factory=list)
    news: list[NewsCard] = field(default_factory=list)
    players: dict[int, dict[str, Value]] = field(default_factory=dict)
    house_rules: list[HouseRule] = field(default_factory=list)

    @classmethod
    def of(cls, scenario: Scenario) -> Self:
        return cls(
            scenario.name,
            scenario.description,
            {key: setting.value_in(scenario) for key, setting in SETTINGS.items()},
            scenario.piles.model_dump(),
            dict(scenario.targets),
            list(scenario.board),
            list(scenario.news),
            {count: dict(values) for count, values in scenario.players.items()},
            list(scenario.house_rules),
        )

    def value_of(self, key: str) -> Value:
        """For a key of the kind that `players` holds."""
        match key.split("."):
            case ["piles", pile, face]:
                return self.piles[pile].get(_face(face), 0)
            case ["news", number, _]:
                return self.news[int(number) - 1].count
        value: Value = plain(self.settings[key])
        return value

    def for_players(self, players: int) -> Self:
        """A copy, as so many play it. Unlike a scenario, it need not be sound."""
        played = replace(
            self,
            settings=dict(self.settings),
            piles={pile: dict(counts) for pile, counts in self.piles.items()},
            news=list(self.news),
            players={},
        )
        for key, value in self.players.get(players, {}).items():
            match key.split("."), value:
                case ["piles", pile, face], int(count):
                    played.piles[pile][_face(face)] = count
                case ["news", number, _], count:
                    row = int(number) - 1
                    played.news[row] = played.news[row].model_copy(update={"count": count})
                case _:
                    played.settings[key] = SETTINGS[key].type.validate(value)
        return played

    def build(self) -> Scenario:
        """Validate everything. Raises ValueError."""
        sections: dict[str, dict[str, Any]] = {section: {} for section in SECTIONS}
        for key, value in self.settings.items():
            sections[SETTINGS[key].section][SETTINGS[key].name] = value
        parts = vars(self) | sections | {"board": [dict(each) for each in self.board]}
        del parts["settings"]
        return Scenario.model_validate(parts)


def _face(word: str) -> int:
    return int(word) if word.isdigit() else WILD
