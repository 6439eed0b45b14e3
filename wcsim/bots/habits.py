"""The habits of the `family` bot. All are assumed: none was measured at a real table."""

from typing import Any

from pydantic import Field

from wcsim.scenario.model.settings import Model
from wcsim.scenario.model.words import Source


def habit(default: float, words: str, most: float = 1) -> Any:
    """`words` has a place for the habit's value, which is a share."""
    about: dict[str, Any] = {"source": Source.ASSUMED.word}
    return Field(default, ge=0, le=most, description=words, json_schema_extra=about)


class Habits(Model):
    buys: float = habit(0.9, "Buys {} of the offers that it can afford")
    short_below: float = habit(
        0.5, "Is short below {} of the starting cash, and then takes the cash at field 0", most=100
    )
    fights_from: float = habit(0.6, "Fights when its chance to take the city is at least {}")
    builds: float = habit(0.7, "Adds a Corpz on {} of the visits to its cities that allow it")
    remembers_cards: float = habit(0.6, "Thinks of its cards in {} of the chances to play one")
    slips: float = habit(0.05, "Slips in {} of its other choices, and answers at random")

    def in_words(self, name: str) -> str:
        words = Habits.model_fields[name].description or ""
        return words.format(f"{100 * getattr(self, name):g}%")
