"""One field of the board."""

from collections.abc import Iterator
from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from wcsim.message import Message, joined
from wcsim.scenario.model.labels import TIDY, Name
from wcsim.scenario.model.limits import MAX_BORDER, MAX_FIELDS, MAX_NAME_LENGTH, MAX_SLOTS
from wcsim.scenario.model.news import Place, Steps
from wcsim.scenario.model.settings import Model, Money
from wcsim.scenario.model.words import PROPERTY_KINDS, Kind, Source, Stoxx

# In a table, a lone dash is an empty cell.
_DASH_IS_NONE = AfterValidator(lambda text: "" if text in ("-", "–", "—", "−") else text)


class BoardField(Model):
    position: int = Field(ge=0, lt=MAX_FIELDS)
    kind: Kind
    name: Name
    region: Annotated[str, Field(max_length=MAX_NAME_LENGTH), TIDY, _DASH_IS_NONE] = ""
    price: Money = 0
    mortgage: Money | None = None  # None: half the price, whatever that becomes
    border: int = Field(0, ge=0, le=MAX_BORDER)
    fees: tuple[Money, ...] = Field((), max_length=MAX_SLOTS + 1)  # with 0, 1, 2 ... Corpz
    values: tuple[Money, ...] = ()  # as `fees`; none: a city's value is its fee
    stoxx: tuple[Stoxx | None, ...] = ()  # what each slot shows
    censors: bool = False
    source: Source = Source.DESIGNER
    # Played like a News card that the visitor drew and nobody can censor. None: nothing happens.
    effect: Steps = ()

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

    def is_at(self, place: Place) -> bool:
        return (
            place.kind in (None, self.kind)
            and place.position in (None, self.position)
            and place.region in ("", self.region)
            and place.name in ("", self.name)
        )

    def faults(self) -> Iterator[tuple[str, str]]:
        """What does not suit the field's kind, as (attribute, cause)."""
        unused = [] if self.kind == Kind.INFLUENCE else ["censors"]
        if self.kind != Kind.CITY:
            unused += ["region", "border", "fees", "values", "stoxx"]
        elif not self.slots:
            yield "fees", Message("cause.board.needs_fees")
        else:
            if len(self.stoxx) != self.slots:
                yield (
                    "stoxx",
                    Message("cause.board.stoxx_count", count=len(self.stoxx), slots=self.slots),
                )
            if self.values and len(self.values) != len(self.fees):
                yield (
                    "values",
                    Message(
                        "cause.board.value_count", values=len(self.values), fees=len(self.fees)
                    ),
                )
        if not self.is_property:
            unused += ["price", "mortgage"]
        if self.kind != Kind.EFFECT:
            unused += ["effect"]
        for attribute in unused:
            if getattr(self, attribute) != BoardField.model_fields[attribute].default:
                yield attribute, Message("cause.board.has_no", kind=self.kind.word, part=attribute)

    @model_validator(mode="after")
    def _suits_its_kind(self) -> Self:
        if causes := [cause for _, cause in self.faults()]:
            raise ValueError(Message("cause.of", name=self.name, cause=joined(causes, "; ")))
        return self
