"""What no game can have come to, or what leaves nothing to play."""

from collections import Counter
from collections.abc import Iterator

from wcsim.analysis.position import PILES, PlayerPosition, RealTable
from wcsim.engine.house_setup import last_round_of
from wcsim.engine.rules.bank import LARGEST_ARMY
from wcsim.errors import InputError, Problem
from wcsim.scenario.model.news import FEE_EFFECTS, Effect
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.model.words import Kind, Stoxx, Victory
from wcsim.scenario.overrides.keys import face_word

_SUMS = ("city values", "oceans and influences", "mortgages")


def check_position(table: RealTable, played: Scenario) -> None:
    """Raises InputError with every cause."""
    problems = [
        *_seats(table, played),
        *_clock(table, played),
        *_house_rules(table, played),
        *_stoxx(table, played),
        *(each for pile in PILES for each in _cards(table, played, pile)),
        *(each for player in table.players for each in _player(table, played, player)),
    ]
    if problems:
        raise InputError(*problems)


def changes_fees(played: Scenario) -> bool:
    return any(step.effect in FEE_EFFECTS for step in played.all_steps)


def hq_of(played: Scenario) -> int | None:
    return next((field.position for field in played.board if field.kind == Kind.HQ), None)


def _seats(table: RealTable, played: Scenario) -> Iterator[Problem]:
    left, limit = len(table.players), played.house.end_after_out
    if left < 2:
        yield Problem(table.place, "lists only one player, who has won; there is nothing to play")
    elif 0 < limit <= table.seats - left:
        cause = f"with {table.seats - left} out, the game is over by house.end_after_out={limit}"
        yield Problem(table.places["players"], cause)
    movers = [player for player in table.players if player.details.get("turn")]
    for player in movers[1:]:
        cause = f"it is {movers[0].name}'s turn already, so it cannot be {player.name}'s too"
        yield Problem(player.places["turn"], cause)
    if not movers and (rows := [x.places["turn"] for x in table.players if "turn" in x.places]):
        yield Problem(rows[0], "it must be somebody's turn; write yes for that player")


def _clock(table: RealTable, played: Scenario) -> Iterator[Problem]:
    now, last, cap = table.details.get("round", 1), last_round_of(played), played.rules.round_cap
    place = table.places.get("round", table.place)
    if now > last:
        yield Problem(place, f"under these rules the game ends after round {last}")
    elif now > cap:
        yield Problem(place, f"wcsim stops a game after round {cap}; raise rules.round_cap")


def _house_rules(table: RealTable, played: Scenario) -> Iterator[Problem]:
    if table.details.get("jackpot") and not played.house.jackpot:
        yield Problem(table.places["jackpot"], "there is a jackpot only with house.jackpot=yes")
    for owner in table, *table.players:
        if owner.details.get("fees") and not changes_fees(played):
            cause = f"no card, field or rule of {played.name} changes fees"
            yield Problem(owner.places["fees"], cause)


def _stoxx(table: RealTable, played: Scenario) -> Iterator[Problem]:
    supply = played.stoxx.supply
    for stoxx in (each.word for each in Stoxx):
        holders = [player for player in table.players if player.details.get(stoxx)]
        if (held := sum(player.details[stoxx] for player in holders)) > supply:
            cause = f"the players hold {held} {stoxx} Stoxx, but the game has {supply}"
            yield Problem(holders[-1].places[stoxx], cause)


def _cards(table: RealTable, played: Scenario, pile: str) -> Iterator[Problem]:
    box, limit, name = getattr(played.piles, pile), played.house.hand_limit, pile.title()
    faces: Counter[int] = Counter()
    total, size = 0, sum(box.values())
    for player in (each for each in table.players if each.cards(pile) is not None):
        hand, count = player.hand(pile), player.cards(pile) or 0
        place = player.places.get(pile) or player.places[f"{pile} hand"]
        faces.update(hand)
        total += count
        for face in (each for each in sorted(set(hand)) if faces[each] > box.get(each, 0)):
            cause = (
                f"that makes {faces[face]} of the {name} card '{face_word(pile, face)}', but the "
                f"game has {box.get(face, 0)}"
            )
            yield Problem(player.places[f"{pile} hand"], cause)
        if count < len(hand):
            yield Problem(place, f"{player.name}'s {pile} hand has {len(hand)} cards, not {count}")
        if 0 < limit < count:
            yield Problem(place, f"{count} {name} cards are more than house.hand_limit={limit}")
        if total - count <= size < total:
            yield Problem(place, f"that makes {total} {name} cards, but the game has {size}")


def _player(table: RealTable, played: Scenario, player: PlayerPosition) -> Iterator[Problem]:
    places, misses, hq = player.places, player.details.get("crisis", 0), hq_of(played)
    for item in (each for each in _SUMS if player.details.get(each)):
        yield Problem(places[item], "a sum cannot be played on; give each property a row")
    if player.army > LARGEST_ARMY:
        yield Problem(places["army"], f"an army has at most {LARGEST_ARMY:,} Corpz")
    if misses > played.events.crisis_turns:
        cause = f"a crisis costs {played.events.crisis_turns} turns at most, not {misses}"
        yield Problem(places["crisis"], cause)
    if "position" in player.details and hq is not None:
        field = played.board[player.details["position"]]
        is_moved = any(x.effect in (Effect.MOVE_BY, Effect.MOVE_TO) for x in played.all_steps)
        if misses and field.position != hq:
            yield Problem(places["position"], f"a Leader in crisis stands on field {hq}")
        elif field.kind == Kind.CRISIS and not is_moved:
            cause = f"no Leader stays on this field; it goes to field {hq}, with a row for crisis"
            yield Problem(places["position"], cause)
    if _has_block_party(table, played, player):
        cause = f"{player.name} has the blocks and the cash for a block party, and so has won"
        yield Problem(places["cash"], cause)


def _has_block_party(table: RealTable, played: Scenario, player: PlayerPosition) -> bool:
    goal, active = played.block_party, [x.card for x in player.holdings if not x.bankrupt]
    blocks = sum(
        all(city in active for city in played.board if city.region == region)
        for region in played.regions
    )
    is_small = table.seats <= goal.small_table
    return (
        played.rules.victory == Victory.BLOCK_PARTY
        and blocks >= (goal.small_table_blocks if is_small else goal.blocks)
        and player.cash >= (goal.small_table_cash if is_small else goal.cash)
    )
