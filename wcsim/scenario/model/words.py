"""The game's vocabulary: words in files, small integers in the engine."""

from enum import IntEnum
from typing import Any, Self

from pydantic_core import core_schema

from wcsim.message import Message
from wcsim.scenario.model.limits import MAX_SIDES

# A card is its number. These two rank above every number.
WILD = MAX_SIDES + 1
WIN = MAX_SIDES + 1


class Word(IntEnum):
    """An enum that users read and write by its lower-case name."""

    @property
    def word(self) -> str:
        return self.name.lower()

    @classmethod
    def parse(cls, text: object) -> Self:
        if isinstance(text, cls):
            return text
        name = str(text).strip().upper().replace("-", "_").replace(" ", "_")
        if name not in cls.__members__:
            raise ValueError(
                Message(
                    "cause.value.not_among",
                    text=text,
                    choices=", ".join(each.word for each in cls),
                )
            )
        return cls[name]

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: Any) -> core_schema.CoreSchema:
        as_word = core_schema.plain_serializer_function_ser_schema(lambda member: member.word)
        return core_schema.no_info_plain_validator_function(cls.parse, serialization=as_word)


class Source(Word):
    """Where a number comes from. On a property, only DESIGNER makes it more than a stand-in."""

    RULEBOOK = 0
    PUBLISHED = 1
    INFERRED = 2
    ASSUMED = 3
    DESIGNER = 4


class Kind(Word):
    CITY = 0
    OCEAN = 1
    INFLUENCE = 2
    FISCAL_YEAR = 3
    HQ = 4
    VACATION = 5
    CRISIS = 6
    NEWS = 7
    NOBEL_PRIZE = 8
    ARMS_DEALER = 9
    EFFECT = 10  # carries an effect of its own, such as a tax


PROPERTY_KINDS = (Kind.CITY, Kind.OCEAN, Kind.INFLUENCE)


class Stoxx(Word):
    """The three red types, then the three blue."""

    GOLD = 0
    OIL = 1
    ARMS = 2
    TECH = 3
    BIO = 4
    CHEM = 5


STOXX_TYPES = len(Stoxx)


class Victory(Word):
    LAST_STANDING = 0
    PORTFOLIO = 1
    BLOCK_PARTY = 2


class PlacementSource(Word):
    ARMY = 0
    BANK = 1


class AirStrike(Word):
    TRADE = 0
    FIGHT = 1
    FREE = 2
