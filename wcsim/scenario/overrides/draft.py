"""A scenario under construction, which files and overrides change one value at a time."""

from dataclasses import dataclass, field
from typing import Any, Self

from wcsim.scenario.model.board import BoardField
from wcsim.scenario.model.news import NewsCard
from wcsim.scenario.model.scenario import Piles, Scenario
from wcsim.scenario.model.targets import DEFAULT_TARGETS, Band, Metric
from wcsim.scenario.text.catalog import SECTIONS, SETTINGS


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
        )

    def build(self) -> Scenario:
        """Validate everything. Raises ValueError."""
        sections: dict[str, dict[str, Any]] = {section: {} for section in SECTIONS}
        for key, value in self.settings.items():
            sections[SETTINGS[key].section][SETTINGS[key].name] = value
        parts = vars(self) | sections | {"board": [dict(each) for each in self.board]}
        del parts["settings"]
        return Scenario.model_validate(parts)
