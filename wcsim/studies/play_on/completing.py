"""From what a file states to a whole position, and what was drawn by lot or assumed for that."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

from wcsim.analysis.position import PILES, PlayerPosition, RealTable
from wcsim.engine.house_setup import last_round_of
from wcsim.engine.state.table import ON_SEAT, ON_TABLE
from wcsim.message import Message
from wcsim.runner.one_game.position import Position, Seat
from wcsim.scenario.model.house_rules import Measure
from wcsim.scenario.model.news import Effect, Step, Who
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.model.words import Kind, Stoxx
from wcsim.studies.play_on.checks import changes_fees, hq_of

# Assumed: a game of an unknown round is between its first lap and this round.
LATEST_ROUND = 50


class Gap(NamedTuple):
    """Something that the file leaves out."""

    item: str  # its row in the file
    by_lot: bool  # otherwise it is assumed
    what: Message
    is_decisive: bool = False  # under these rules


def complete(table: RealTable, played: Scenario) -> Position:
    """The position must have been checked."""
    turns, minutes = None, table.details.get("minutes")
    if minutes is not None:
        # Counted back from the limit, so that the time which is left is exact.
        pace, limit = played.analysis.seconds_per_turn, 60 * played.house.time_limit_minutes
        turns = max(math.ceil(limit / pace) - math.ceil((limit - 60 * minutes) / pace), 0)
    return Position(
        seats=tuple(_seat(table, played, player) for player in table.players),
        mover=_mover(table),
        rounds=_rounds(table, played),
        turns=turns,
        pot=table.details.get("jackpot", 0),
        most_cards=_most_cards(played),
        fees=tuple(_fee_changes(table, played, Effect.CHANGE_FEES)),
        fee_factors=tuple(x[:2] for x in _fee_changes(table, played, Effect.SCALE_FEES)),
    )


def _mover(table: RealTable) -> int | None:
    return next((n for n, player in enumerate(table.players) if player.details.get("turn")), None)


def _most_cards(played: Scenario) -> tuple[int, ...]:
    """Assumed: cards are played about as fast as they come, so hands stay as they began."""
    return tuple(max(getattr(played.start, f"{pile}_cards"), 1) for pile in PILES)


def _is_opening(table: RealTable) -> bool:
    if "round" in table.details:
        return bool(table.details["round"] == 1)
    return not any(player.holdings for player in table.players)


def _is_buying(table: RealTable, player: PlayerPosition) -> bool:
    return bool(player.details.get("buying round", _is_opening(table)))


def _rounds(table: RealTable, played: Scenario) -> tuple[int, int]:
    if "round" in table.details:
        return table.details["round"], table.details["round"]
    lap = math.ceil(2 * len(played.board) / (played.house.move_dice * (played.rules.move_die + 1)))
    is_early = any(_is_buying(table, player) for player in table.players)
    last = min(lap if is_early else LATEST_ROUND, last_round_of(played), played.rules.round_cap)
    if limit := played.house.time_limit_minutes:
        last = min(last, math.ceil(60 * limit / (table.seats * played.analysis.seconds_per_turn)))
    return 1 if is_early else min(lap, last), last


def _seat(table: RealTable, played: Scenario, player: PlayerPosition) -> Seat:
    details, counts = player.details, [player.cards(pile) for pile in PILES]
    hands = tuple(player.hand(pile) for pile in PILES)
    return Seat(
        cash=player.cash,
        army=player.army,
        position=_position(played, player),
        turns_to_miss=details.get("crisis", 0),
        group=details.get("group"),
        buying=_is_buying(table, player),
        has_loan=details.get("loan", False),
        just_cruised=details.get("cruised", False),
        stoxx=tuple(details.get(each.word, 0) for each in Stoxx),
        unknown_stoxx=details.get("stoxx", 0),
        hands=hands,
        unknown_cards=tuple(
            None if count is None else count - len(hand)
            for count, hand in zip(counts, hands, strict=True)
        ),
        properties=tuple((x.card.position, x.corpz, not x.bankrupt) for x in player.holdings),
    )


def _position(played: Scenario, player: PlayerPosition) -> int | None:
    position: int | None = player.details.get("position")
    return hq_of(played) if position is None and player.details.get("crisis") else position


def _fee_changes(
    table: RealTable, played: Scenario, effect: Effect
) -> Iterator[tuple[int, int, int]]:
    def lies_on(step: Step, seat: int) -> list[int]:
        who, name = step.target.who, step.target.name
        if who in (Who.EVERYONE, Who.DRAWER):
            return [ON_TABLE if who == Who.EVERYONE else ON_SEAT + seat]
        named = {
            Who.PROPERTY: [x for x in played.properties if x.name == name],
            Who.REGION: [x for x in played.properties if x.region == name],
            Who.OCEANS: [x for x in played.properties if x.kind == Kind.OCEAN],
        }
        return [field.position for field in named[who]]

    for seat, owner in enumerate((*table.players, table)):
        for step in (each for each in owner.details.get("fees", ()) if each.effect == effect):
            yield from ((on, step.amount, step.rounds) for on in lies_on(step, seat))


def list_gaps(table: RealTable, played: Scenario, position: Position) -> list[Gap]:
    """What is drawn by lot comes first. What these rules do not use is not listed."""
    gaps = [*_gaps_of_players(table, played, position), *_gaps_of_table(table, played, position)]
    return sorted(gaps, key=lambda gap: not gap.by_lot)


def _gaps_of_players(table: RealTable, played: Scenario, position: Position) -> Iterator[Gap]:
    pairs = list(zip(table.players, position.seats, strict=True))

    def gap(
        item: str, key: str, lacks: Callable[[PlayerPosition, Seat], object], **values: object
    ) -> Iterator[Gap]:
        if names := [player.name for player, seat in pairs if lacks(player, seat)]:
            what = Message(f"play_on.{key}", names=names, **values)
            yield Gap(item, key.startswith("drawn"), what)

    def unstated(item: str) -> Callable[[PlayerPosition, Seat], bool]:
        return lambda player, _: item not in player.details

    def of_pile(deck: int, pile: str) -> Iterator[Gap]:
        words = {"pile": pile.title(), "most": position.most_cards[deck]}
        yield from gap(pile, "drawn.hand", lambda _, x: x.unknown_cards[deck] is None, **words)
        yield from gap(f"{pile} hand", "drawn.faces", lambda _, x: x.unknown_cards[deck], **words)

    yield from gap("position", "drawn.position", lambda _, seat: seat.position is None)
    for deck, pile in enumerate(PILES):
        yield from of_pile(deck, pile)
    yield from gap("stoxx by type", "drawn.stoxx", lambda _, seat: seat.unknown_stoxx)
    if any(step.target.who in (Who.GROUP_A, Who.GROUP_B) for step in played.all_steps):
        yield from gap("group", "drawn.group", unstated("group"))
    yield from gap("army", "assumed.army", unstated("army"))
    stoxx = {"stoxx", *(each.word for each in Stoxx)}
    yield from gap("stoxx", "assumed.stoxx", lambda player, _: not stoxx & set(player.details))
    if not any("buying round" in player.details for player in table.players):
        key = "assumed.buying" if _is_opening(table) else "assumed.not_buying"
        yield from gap("buying round", key, unstated("buying round"))
    for item in "crisis", "loan", "cruised":
        if not any(item in player.details for player in table.players):
            yield from gap(item, f"assumed.{item}", unstated(item))


def _gaps_of_table(table: RealTable, played: Scenario, position: Position) -> Iterator[Gap]:
    house, stated = played.house, table.details
    if position.mover is None:
        yield Gap("turn", True, Message("play_on.drawn.turn"))
    if "round" not in stated:
        first, last = position.rounds
        what = Message("play_on.drawn.round", first=first, last=last)
        yield Gap("round", True, what, _goes_by_rounds(played))
    yield Gap("", True, Message("play_on.drawn.piles"))
    yield Gap("", False, Message("play_on.assumed.order", names=[x.name for x in table.players]))
    if "players" not in stated:
        what = Message("play_on.assumed.players", count=table.seats)
        yield Gap("players", False, what, house.end_after_out > 1)
    if house.time_limit_minutes and "minutes" not in stated:
        what = Message("play_on.assumed.minutes", seconds=played.analysis.seconds_per_turn)
        yield Gap("minutes", False, what, True)
    if house.jackpot and "jackpot" not in stated:
        yield Gap("jackpot", False, Message("play_on.assumed.jackpot"))
    if changes_fees(played) and not any("fees" in x.details for x in (table, *table.players)):
        yield Gap("fees", False, Message("play_on.assumed.fees"), True)


def _goes_by_rounds(played: Scenario) -> bool:
    conditions = [each for rule in played.house_rules for each in rule.conditions]
    return (
        last_round_of(played) <= played.rules.round_cap
        or played.house.fee_growth_percent > 0
        or any(each.measure == Measure.ROUND for each in conditions)
    )
