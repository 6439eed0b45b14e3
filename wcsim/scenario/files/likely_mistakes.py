"""What can be played on a board, but is more likely a typing mistake than a design."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from wcsim.message import Message
from wcsim.scenario.model.board import BoardField
from wcsim.scenario.model.consistency import Inconsistency
from wcsim.scenario.model.words import Kind
from wcsim.scenario.overrides.draft import Draft
from wcsim.scenario.text.names import nearest

# A lost or extra zero is a factor of 10, less the honest difference between neighbours.
_FAR_OFF = 6
_NEIGHBOURS = 4
_NEARLY_ALL = 0.9


def board_mistakes(draft: Draft) -> Iterator[Inconsistency]:
    for row, field in enumerate(draft.board):
        for column, cause in (*_card_mistakes(field, draft), *_outliers(field, draft.board)):
            yield Inconsistency(row, column, cause)


def _card_mistakes(field: BoardField, draft: Draft) -> Iterator[tuple[str, str]]:
    if field.mortgage_sum > field.price:
        yield "mortgage", Message("cause.mortgage", mortgage=field.mortgage_sum, price=field.price)
    if field.is_property and not field.price:
        yield "price", Message("cause.free")
    if field.kind != Kind.CITY:
        return
    for word, amounts in (("fee", field.fees), ("value", field.values)):
        for corpz, (before, after) in enumerate(pairwise(amounts), 1):
            if after < before:
                yield f"{word}_{corpz}", Message(f"cause.falls.{word}", before=before, after=after)
    if field.border >= (sides := draft.settings["rules.border_die"]):
        yield "border", Message("cause.border", sides=sides, border=field.border)
    slots = [each.slots for each in draft.board if each.kind == Kind.CITY]
    usual = max(slots, key=slots.count)
    if field.slots < usual and slots.count(usual) >= _NEARLY_ALL * len(slots):
        yield (
            f"fee_{field.slots + 1}",
            Message("cause.board.fewer_slots", slots=field.slots, usual=usual),
        )
    others = [each.region for each in draft.board if each is not field and each.region]
    if field.region and field.region not in others:
        shared = [region for region in others if others.count(region) > 1]
        if guess := nearest(field.region, shared, cutoff=0.8):
            yield "region", Message("cause.board.alone", region=field.region, guess=guess)
    if not field.region and others:
        yield "region", Message("cause.board.no_region")


def _figures(field: BoardField) -> dict[str, int]:
    figures = {"price": field.price, "mortgage": field.mortgage_sum}
    figures |= {f"fee_{corpz}": fee for corpz, fee in enumerate(field.fees)}
    return figures | {f"value_{corpz}": value for corpz, value in enumerate(field.values)}


def _outliers(field: BoardField, board: Sequence[BoardField]) -> Iterator[tuple[str, str]]:
    """Figures far from the same figure on most of the nearest fields of the same kind."""
    peers = [each for each in board if each.kind == field.kind and each is not field]
    peers.sort(key=lambda each: abs(each.position - field.position))
    nearby = [_figures(each) for each in peers[:_NEIGHBOURS]]
    for column, figure in _figures(field).items():
        around = sorted(each[column] for each in nearby if each.get(column))
        if not figure or len(around) < 2 or (column == "mortgage" and field.mortgage is None):
            continue
        far = [each for each in around if max(each, figure) >= _FAR_OFF * min(each, figure)]
        if len(far) > len(around) / 2:
            usual = around[len(around) // 2]
            yield column, Message("cause.far_off_neighbours", figure=figure, usual=usual)
