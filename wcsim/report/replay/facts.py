"""Groups a turn's events by the sentence that tells them, and names their numbers."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any

from wcsim.engine.state.choices import NOBODY, NONE, Reward
from wcsim.engine.state.events import Event
from wcsim.runner.one_game.replay import Happening
from wcsim.scenario.model.words import WILD

# The events that one sentence tells.
Run = Sequence[Happening]

ARRIVALS = (Event.ROLL, Event.LEADER_CARD, Event.CRUISE)
WHOLE_NUMBERS = ("position", "steps", "amount", "corpz", "corpz_lost", "stoxx", "other_seat")
NUMBERS = (*WHOLE_NUMBERS, "dice", "defence_dice", "cards")

# What an event's two numbers are. A sentence's placeholders and a row's columns have these names.
_MEANINGS = {
    "amount": "BUY DECLINE CANNOT_AFFORD DECLINE_TAKEOVER RECEIVE MORTGAGE REACTIVATE LOAN DEALT "
    "PAY_CRISIS BANK_COVERS BID AUCTION_WON JACKPOT SHARE_CASH BET",
    "amount other": "TAKE_OVER PAY DEBT OUT BRIBE TRADE TRADE_REFUSED",
    "other": "CONQUER",
    "corpz": "PLACE LOSE_CORPZ GAIN_CORPZ MIXED_SET",
    "corpz source": "AIRLIFT AIR_STRIKE WAR",
    "source": "MIGRATE",
    "corpz corpz_lost": "STRIKE_RESULT ATTACK_RESULT",
    "corpz amount": "BUY_CORPZ SELL_CORPZ",
    "steps": "ROLL",
    "steps card": "LEADER_CARD",
    "card": "GENERAL_CARD",
    "roll": "NEWS_ROLL ROLLED_FIELD CRAPS_ROLL",
    "roll card": "BORDER_DIE",
    "roll arrival": "INFLUENCE_ROLL",
    "roll rule": "RULE_ROLL",
    "rule": "RULE",
    "type stoxx": "GAIN_STOXX STOXX_SOLD_OUT RETURN_STOXX CONVERT_SET TRADE_STOXX",
    "type amount": "BUY_STOXX SELL_STOXX",
    "deck card": "DRAW_CARD RETURN_CARD",
    "deck count": "EMPTY_PILE HAND_FULL",
    "count": "CRISIS ENOUGH_OUT ALL_FEES_TIMES PLAYER_FEES_TIMES PROPERTY_FEES_TIMES",
    "reward count": "BONUS",
    "ending amount": "WIN",
    "percent amount": "NEWS_PERCENT",
    "percent count": "FEES_RISE ALL_FEES PLAYER_FEES PROPERTY_FEES",
}
_NAMES = {Event[x]: names.split() for names, events in _MEANINGS.items() for x in events.split()}

# Several of these in a row make one sentence: of a list, or of their sum.
_LISTED = {
    *(Event.BORDER_DIE, Event.DUEL, Event.DRAW_CARD, Event.RETURN_CARD, Event.CRAPS_ROLL),
    *(Event.GAIN_STOXX, Event.STOXX_SOLD_OUT, Event.RETURN_STOXX, Event.SELL_STOXX),
    *(Event.TRADE_STOXX, Event.INHERIT, Event.BACK_ON_SALE),
}
_SUMMED = {Event.LOSE_CORPZ, Event.SELL_CORPZ}
_ESTATE = {Event.INHERIT, Event.BACK_ON_SALE}
_COUNTED = ("steps", "amount", "corpz", "corpz_lost", "stoxx")


def runs_of(happenings: Sequence[Happening]) -> list[Run]:
    def key(numbered: tuple[int, Happening]) -> object:
        index, each = numbered
        if each.event in (Event.PROPERTY_FEES, Event.PROPERTY_FEES_TIMES):
            return each.event, each.first, each.second
        if each.event in _LISTED:
            return each.event, each.seat
        return (each.event, each.seat, each.field) if each.event in _SUMMED else index

    ordered: list[Happening] = []
    for is_estate, part in groupby(happenings, lambda each: each.event in _ESTATE):
        ordered += (sorted if is_estate else list)(part)
    return [[each for _, each in run] for _, run in groupby(enumerate(ordered), key)]


def facts_of(run: Run) -> dict[str, int]:
    """What can be counted is added up, without its sign. The rest is the last event's."""
    columns = zip(*((each.first, each.second) for each in run), strict=True)
    return {
        name: sum(map(abs, values)) if name in _COUNTED else values[-1]
        for name, values in zip(_NAMES.get(run[0].event, ()), columns, strict=False)
    }


def numbers_of(run: Run) -> dict[str, Any]:
    """Those of `NUMBERS` that the sentence has. A wild or win card is None among the others."""
    last, facts = run[-1], facts_of(run)
    numbers: dict[str, Any] = {name: facts[name] for name in _COUNTED if name in facts}
    if last.field != NONE:
        numbers["position"] = last.field
    if facts.get("other", NOBODY) != NOBODY:
        numbers["other_seat"] = facts["other"] + 1
    if "roll" in facts or last.event is Event.ROLL:
        # At a border, a win card's die is not rolled, and is logged as 0.
        numbers["dice"] = [each.first or None for each in run]
    if last.event is Event.DUEL:
        numbers["dice"] = _faces(each.first for each in run)
        numbers["defence_dice"] = _faces(each.second for each in run)
    if "card" in facts:
        is_first = last.event is Event.GENERAL_CARD
        numbers["cards"] = _faces(each.first if is_first else each.second for each in run)
    if last.event is Event.BONUS and last.first in (Reward.CASH, Reward.CORPZ):
        numbers["amount" if last.first == Reward.CASH else "corpz"] = last.second
    elif last.event in (Event.SHARE_CASH, Event.TRADE, Event.TRADE_REFUSED):
        numbers["amount"] = last.first
    elif last.event in (Event.WITHDRAW, Event.MIGRATE):
        numbers["corpz"] = 1
    elif last.event in (Event.BUY_STOXX, Event.SELL_STOXX):
        numbers["stoxx"] = len(run)
    return numbers


def _faces(faces: Iterable[int]) -> list[int | None]:
    return [None if face == WILD else face for face in faces]
