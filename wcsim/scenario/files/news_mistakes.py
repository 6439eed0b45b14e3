"""Amounts on a designer's News cards that the box cannot match."""

from collections.abc import Iterator

from wcsim.message import Message
from wcsim.scenario.model.news import Effect, NewsCard, Step, Thing, Who
from wcsim.scenario.model.words import STOXX_TYPES, Source
from wcsim.scenario.overrides.draft import Draft
from wcsim.scenario.text.catalog import SETTINGS

# Of the starting cash or the highest fee, whichever is more.
_FAR_ABOVE = 10


def card_faults(card: NewsCard, draft: Draft) -> Iterator[str]:
    """More bio Stoxx than there are may well be Billionen."""
    supply = max(draft.settings["stoxx.supply"], SETTINGS["stoxx.supply"].default)
    for step in card.steps:
        if step.effect == Effect.CHANGE and step.thing == Thing.BIO and abs(step.amount) > supply:
            size = abs(step.amount)
            yield Message("cause.card.no_bio", size=size, billions=1000 * size)


def card_mistakes(card: NewsCard, draft: Draft) -> Iterator[str]:
    for step in card.steps if card.source == Source.DESIGNER else ():
        if step.effect in (Effect.CHANGE, Effect.PAY) and (cause := _too_much(step, draft)):
            yield cause


def _too_much(step: Step, draft: Draft) -> str:
    size, word = abs(step.amount), step.thing.word
    if step.thing == Thing.MONEY:
        usual = max(draft.settings["start.cash"], *(fee for x in draft.board for fee in x.fees))
        is_far = size > _FAR_ABOVE * usual
        return Message("cause.card.huge_sum", size=size) if is_far else ""
    if step.thing == Thing.CORPZ:
        is_named = step.target.who == Who.PROPERTY
        slots = [x.slots for x in draft.board if is_named and x.name == step.target.name and x.fees]
        if slots and -step.amount > slots[0]:
            cause = Message(
                "cause.card.holds_fewer", name=step.target.name, slots=slots[0], size=size
            )
            return Message("cause.card.empty_it", cause=cause)
        return ""
    is_stoxx = step.thing < STOXX_TYPES
    supply = draft.settings["stoxx.supply"] if is_stoxx else sum(draft.piles[word].values())
    if size <= supply:
        return ""
    key = "cause.card.over_stoxx" if is_stoxx else "cause.card.over_pile"
    return Message(key, size=size, thing=word, supply=supply)
