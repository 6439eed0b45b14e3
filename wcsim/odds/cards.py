"""General cards as users name them."""

from collections import Counter
from collections.abc import Iterable

from wcsim.errors import InputError
from wcsim.odds.attack import Cards
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.model.words import WIN

# "5,win", or a list such as [5, "win"].
CardNames = int | str | Iterable[int | str]


def card_name(card: int) -> str:
    return "win" if card == WIN else str(card)


def card_list(cards: Cards) -> str:
    return ", ".join(map(card_name, cards))


def read_hand(scenario: Scenario, names: CardNames, place: str, taken: Cards = ()) -> Cards:
    """The cards from high to low. The pile must hold them, beside those already `taken`."""
    pile = scenario.piles.general
    by_name = {card_name(card): card for card in sorted(pile) if pile[card]}
    hand = []
    for entry in [names] if isinstance(names, int | str) else names:
        for name in (entry if isinstance(entry, str) else card_name(entry)).split(","):
            card = by_name.get(name.strip().lower())
            if card is None:
                held = ", ".join(by_name) or "no cards"
                raise InputError.at(
                    place, f"{name.strip()!r} is not a General card. The pile holds {held}"
                )
            hand.append(card)
    if 0 < (limit := scenario.house.hand_limit) < len(hand):
        raise InputError.at(place, f"that makes {len(hand)} cards, but house.hand_limit is {limit}")
    for card, count in Counter([*hand, *taken]).items():
        if count > pile[card]:
            raise InputError.at(
                place,
                f"that makes {count} '{card_name(card)}' cards in play, "
                f"but the General pile has only {pile[card]}",
            )
    return tuple(sorted(hand, reverse=True))
