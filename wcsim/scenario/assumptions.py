"""Every setting with its value and where that comes from."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from wcsim.scenario.model.scenario import Piles, Scenario
from wcsim.scenario.model.words import Source
from wcsim.scenario.overrides.keys import face_word
from wcsim.scenario.text.catalog import SETTINGS, as_text


@dataclass(frozen=True)
class Assumption:
    key: str
    value: Any  # a number, a bool, a word, or a tuple of numbers
    source: Source
    help: str

    @property
    def text(self) -> str:
        return as_text(self.value)


def list_assumptions(scenario: Scenario) -> list[Assumption]:
    """The settings, the card piles, then what differs by player count.

    What differs from the standard is the designer's.
    """
    settings = [
        Assumption(key, each.shown(each.value_in(scenario)), each.source_in(scenario), each.help)
        for key, each in SETTINGS.items()
    ]
    return [*settings, *_pile_assumptions(scenario), *_player_assumptions(scenario)]


def _pile_assumptions(scenario: Scenario) -> Iterator[Assumption]:
    """A standard card that this pile lacks is listed with 0."""
    for pile, standard in Piles():
        counts = getattr(scenario.piles, pile)
        for face in sorted({*standard, *counts}):
            count, word = counts.get(face, 0), face_word(pile, face)
            source = Source.ASSUMED if count == standard.get(face) else Source.DESIGNER
            key = f"piles.{pile}.{word}"
            yield Assumption(key, count, source, _help(scenario, key))


def _player_assumptions(scenario: Scenario) -> Iterator[Assumption]:
    for players, values in scenario.players.items():
        for key, value in values.items():
            help_line = f"{_help(scenario, key)}, with {players} players"
            yield Assumption(f"players.{players}.{key}", value, Source.DESIGNER, help_line)


def _help(scenario: Scenario, key: str) -> str:
    match key.split("."):
        case ["piles", pile, word]:
            return f"{pile.title()} cards that show {word}"
        case ["news", number, _]:
            return f"Copies of the News card {scenario.news[int(number) - 1].title}"
    return SETTINGS[key].help
