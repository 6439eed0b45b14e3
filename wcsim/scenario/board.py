"""One field of the board."""

from pydantic import Field

from wcsim.scenario.limits import MAX_BORDER, MAX_FIELDS, MAX_NAME_LENGTH, MAX_SLOTS
from wcsim.scenario.settings import Model, Money
from wcsim.scenario.words import PROPERTY_KINDS, Kind, Source, Stoxx


class BoardField(Model):
    position: int = Field(ge=0, lt=MAX_FIELDS)
    kind: Kind
    name: str = Field(min_length=1, max_length=MAX_NAME_LENGTH)
    region: str = Field("", max_length=MAX_NAME_LENGTH)
    price: Money = 0
    mortgage: Money | None = None  # None: half the price, whatever that becomes
    border: int = Field(0, ge=0, le=MAX_BORDER)
    fees: tuple[Money, ...] = Field((), max_length=MAX_SLOTS + 1)  # with 0, 1, 2 ... Corpz
    values: tuple[Money, ...] = ()  # as `fees`; none: a city's value is its fee
    stoxx: tuple[Stoxx | None, ...] = ()  # what each slot shows
    censors: bool = False
    source: Source = Source.DESIGNER

    @property
    def is_property(self) -> bool:
        return self.kind in PROPERTY_KINDS

    @property
    def is_stand_in(self) -> bool:
        return self.is_property and self.source != Source.DESIGNER

    @property
    def slots(self) -> int:
        return max(len(self.fees) - 1, 0)

    @property
    def mortgage_sum(self) -> int:
        return self.price // 2 if self.mortgage is None else self.mortgage

    @property
    def city_values(self) -> tuple[int, ...]:
        return self.values or self.fees
