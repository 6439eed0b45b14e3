"""What a key such as `cities.moscow.price` or `regions.europe.fees` refers to in a draft."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from wcsim.message import Message
from wcsim.scenario.model.board import BoardField
from wcsim.scenario.model.words import PROPERTY_KINDS, Kind, Stoxx
from wcsim.scenario.overrides.draft import Draft
from wcsim.scenario.overrides.keys import Editable, replaced
from wcsim.scenario.overrides.steps import MoneySteps, money_steps
from wcsim.scenario.text import cells
from wcsim.scenario.text.catalog import FIELD_TYPES, MONEY, plain
from wcsim.scenario.text.cells import Cell
from wcsim.scenario.text.changes import Change, read_change
from wcsim.scenario.text.names import Lexicon, advice, fold, quoted

GROUP_OF = {Kind.CITY: "cities", Kind.OCEAN: "oceans", Kind.INFLUENCE: "influences"}
HALF = ("half", "halb", "halfte")  # of the price, for a mortgage
GROUPS = (*GROUP_OF.values(), "regions", "properties", "fields")


def field_key(field: BoardField) -> str:
    """By name, or by position where a name would not lead back to this field."""
    slug = re.sub(r"\s", "_", field.name.lower())
    if not field.is_property or fold(slug) != fold(field.name) or fold(slug) == "all":
        return f"fields.{field.position}"
    return f"{GROUP_OF[field.kind]}.{slug}"


def property_editables(draft: Draft, group: str, path: str) -> list[Editable]:
    name, _, attribute = path.rpartition(".")
    if not name:
        raise ValueError(Message("cause.key.name_and_part", group=group))
    steps = money_steps(draft)
    offered = [
        (each.key.rpartition(".")[2], each)
        for row in _rows(draft, group, name)
        for editable in _field_editables(draft, row, steps)
        for each in (editable, *editable.parts)
    ]
    if editables := [editable for word, editable in offered if fold(word) == fold(attribute)]:
        return editables
    hint = advice(attribute, (word for word, _ in offered))
    if group == "oceans" and fold(attribute).startswith("fee"):
        hint = Message("cause.key.ocean_fees")
    raise ValueError(
        Message("cause.key.no_part", group=group, name=name, attribute=quoted(attribute), hint=hint)
    )


def _rows(draft: Draft, group: str, name: str) -> list[int]:
    kinds = [kind for kind in PROPERTY_KINDS if GROUP_OF[kind] == group] or PROPERTY_KINDS
    labels = {
        row: {"regions": field.region, "fields": str(field.position)}.get(group, field.name)
        for row, field in enumerate(draft.board)
        if field.kind in kinds and (field.region or group != "regions")
    }
    if not labels:
        raise ValueError(Message("cause.key.no_group", group=group))
    if fold(name) == "all":
        return list(labels)
    known = Lexicon({label: label for label in labels.values()})
    label = known.find(
        name, Message("cause.key.what.on_board", group="properties" if group == "fields" else group)
    )
    return [row for row in labels if labels[row] == label]


def _field_editables(draft: Draft, row: int, steps: MoneySteps) -> Iterator[Editable]:
    """Everything that can be changed on one property. Its source stays unless it is set."""
    field = draft.board[row]
    prefix = field_key(field)
    step = {
        "price": steps.price,
        "mortgage": steps.mortgage,
        "fees": steps.fee,
        "values": steps.fee,
    }

    def editable(
        word: str, value: Any, attribute: str, read: Callable[[Cell], Any], *parts: Editable
    ) -> Editable:
        def set(cell: Cell) -> None:
            draft.board[row] = field.model_copy(update={attribute: read(cell)})

        key = f"{prefix}.{word}"
        return Editable(key, plain(value), set, parts, step.get(attribute, 1), attribute in step)

    def simple(name: str) -> Editable:
        value = getattr(field, name)
        return editable(
            name, value, name, lambda cell: FIELD_TYPES[name].read(cell, value, step.get(name, 1))
        )

    def read_mortgage(cell: Cell) -> int | None:
        if cells.is_blank(cell) or fold(cells.text_of(cell)) in HALF:
            return None
        new: int = MONEY.read(cell, field.mortgage_sum, steps.mortgage)
        return field.mortgage if read_change(cell, MONEY.read_amount) == Change() else new

    def read_region(cell: Cell) -> str:
        name = FIELD_TYPES["region"].read(cell)
        known = Lexicon({each.region: each.region for each in draft.board if each.region})
        return known.get(name) or ("" if cells.is_blank(cell) else name)

    def amounts(name: str, present: tuple[int, ...]) -> Editable:
        def read(cell: Cell) -> tuple[int, ...]:
            if name == "values" and cells.is_blank(cell):
                return ()
            new: tuple[int, ...] = FIELD_TYPES["fees"].read(cell, present, steps.fee)
            if len(new) != len(present):
                raise ValueError(
                    Message(
                        "cause.key.fee_list", name=field.name, count=len(present), slots=field.slots
                    )
                )
            return getattr(field, name) if new == present else new

        def part(corpz: int) -> Editable:
            def read_one(cell: Cell) -> tuple[int, ...]:
                return replaced(present, corpz, MONEY.read(cell, present[corpz], steps.fee))

            return editable(f"{name[:-1]}_{corpz}", present[corpz], name, read_one)

        return editable(name, present, name, read, *map(part, range(len(present))))

    def slot(index: int) -> Editable:
        def read(cell: Cell) -> tuple[Stoxx | None, ...]:
            shown = None if cells.is_blank(cell) else cells.read_word(cell, Stoxx)
            return replaced(field.stoxx, index, shown)

        return editable(f"stoxx_{index + 1}", field.stoxx[index], "stoxx", read)

    yield simple("price")
    yield editable("mortgage", field.mortgage_sum, "mortgage", read_mortgage)
    if field.kind == Kind.CITY:
        yield simple("border")
        yield amounts("fees", field.fees)
        yield amounts("values", field.city_values)
        yield from map(slot, range(len(field.stoxx)))
        yield editable("region", field.region, "region", read_region)
    if field.kind == Kind.INFLUENCE:
        yield simple("censors")
    yield simple("source")
