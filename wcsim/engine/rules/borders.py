"""Crossing a city's border, and placing Corpz after a purchase or conquest."""

from wcsim.engine.asking import ask_number
from wcsim.engine.measuring.recording import tell
from wcsim.engine.rules.bank import recruit
from wcsim.engine.rules.cards import offer_general_card
from wcsim.engine.rules.holdings import set_corpz
from wcsim.engine.rules.stoxx import collect_stoxx
from wcsim.engine.state.choices import ARMY, NONE, PLACE_ONE, Crossing, Topic
from wcsim.engine.state.dice import roll
from wcsim.engine.state.events import Event
from wcsim.engine.state.game import Game
from wcsim.engine.state.table import Field, Table
from wcsim.engine.state.tally import CERTAIN
from wcsim.native.primitives import clear_record
from wcsim.scenario.model.words import WIN, PlacementSource


def cross_border(game: Game, seat: int, city: Field, dice: int) -> int:
    """How many get across. The caller has set the purpose and source of `table.border_roll`."""
    attempt = game.table.border_roll
    attempt.dice, attempt.cards_played = dice, 0
    clear_record(attempt.cards)
    for die in range(dice):
        card = offer_general_card(game, seat, Topic.BORDER_CARD, city.position)
        if card == NONE:
            break
        attempt.cards[die] = card
        attempt.cards_played += 1
    crossed = 0
    for die in range(dice):
        card = attempt.cards[die]
        shown = 0 if card == WIN else roll(game.border_dice[seat], game.table.rules.border_die)
        crossed += card == WIN or shown + card > city.border
        tell(game, Event.BORDER_DIE, seat, city.position, shown, card)
    count_crossing(game, city, crossed)
    return crossed


def begin_crossing(table: Table, purpose: int, source: int) -> None:
    table.border_roll.purpose, table.border_roll.source = purpose, source


def count_crossing(game: Game, city: Field, crossed: int) -> None:
    attempt, chances = game.table.border_roll, game.table.reference.crossing[city.border]
    by_city = game.tally.fields[city.position].crossings[attempt.purpose]
    by_city.rolls += 1
    by_city.dice += attempt.dice
    by_city.crossed += crossed
    for die in range(attempt.dice):
        by_city.expected += int(chances[attempt.cards[die]] * CERTAIN + 0.5)
    cell = game.tally.borders[int(attempt.purpose != Crossing.PLACEMENT)][city.border][attempt.dice]
    if attempt.cards_played == 0:
        cell.plain[crossed] += 1
        return
    cell.with_cards[crossed] += 1
    # Bots choose their cards, so the exact value is summed over the cards that they played.
    for successes in range(1 << attempt.dice):
        chance, across = 1.0, 0
        for die in range(attempt.dice):
            success = (successes >> die) & 1
            chance *= chances[attempt.cards[die]] if success else 1 - chances[attempt.cards[die]]
            across += success
        cell.expected_with_cards[across] += int(chance * CERTAIN + 0.5)


def garrison(game: Game, city: Field, count: int) -> None:
    """Corpz move in from the owner's army, and collect the Stoxx of the slots that they cover."""
    game.table.players[city.owner].army -= count
    set_corpz(game.table, city, city.corpz + count)
    tell(game, Event.PLACE, city.owner, city.position, count, 0)
    collect_stoxx(game, city, city.corpz - count)


def place_corpz(game: Game, seat: int, city: Field) -> None:
    """Place one, or roll for more. A failed die loses nothing."""
    table = game.table
    from_bank = table.rules.placement_source == PlacementSource.BANK
    most = table.rules.border_dice
    if not from_bank:
        most = min(most, table.players[seat].army)
    dice = NONE if most == 0 else ask_number(game, seat, Topic.PLACEMENT, city.position, NONE, most)
    if dice == NONE:
        tell(game, Event.PLACE, seat, city.position, 0, 0)
        return
    placed = 1
    if dice == PLACE_ONE:
        game.tally.fields[city.position].placed_one += 1
    else:
        begin_crossing(table, Crossing.PLACEMENT, ARMY)
        placed = min(cross_border(game, seat, city, dice), city.slots)
    if from_bank and placed > 0:
        recruit(game, seat, placed)
    garrison(game, city, placed)
