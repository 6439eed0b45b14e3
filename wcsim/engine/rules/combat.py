"""One attack: both sides roll as many dice, and each pair kills one Corpz."""

from wcsim.engine.measuring.recording import tell
from wcsim.engine.rules.cards import offer_general_card
from wcsim.engine.rules.holdings import remove_corpz, set_corpz
from wcsim.engine.state.choices import NONE, Deck, Topic
from wcsim.engine.state.dice import insert_sorted, roll
from wcsim.engine.state.events import Event
from wcsim.engine.state.game import Game
from wcsim.engine.state.table import Dice, Field, Table


def most_combat_dice(table: Table, force: int, garrison: int) -> int:
    cap = table.rules.combat_dice_cap
    return min(force, garrison) if cap == 0 else min(min(force, garrison), cap)


def defender_has_cards(table: Table, city: Field) -> bool:
    return table.rules.defender_cards and table.players[city.owner].cards[Deck.GENERAL] > 0


def play_combat_cards(game: Game, seat: int, topic: int, city: Field, side: Dice) -> None:
    war = game.table.war
    while war.cards_played < war.dice:
        card = offer_general_card(game, seat, topic, city.position)
        if card == NONE:
            return
        insert_sorted(side, war.cards_played, card)
        war.cards_played += 1


def roll_remaining_dice(game: Game, side: Dice) -> None:
    war = game.table.war
    for die in range(war.cards_played, war.dice):
        insert_sorted(side, die, roll(game.combat_dice, game.table.rules.combat_die))


def fight_attack(game: Game, city: Field, dice: int) -> int:
    """The attack that `table.war` describes. Ties go to the defender. Returns the kills."""
    table, war = game.table, game.table.war
    war.dice, war.cards_played = dice, 0
    play_combat_cards(game, war.attacker, Topic.ATTACK_CARD, city, war.attack)
    # A defender who holds back a card has seen the dice first, so that attack is no fair sample.
    is_plain = war.cards_played == 0 and not defender_has_cards(table, city)
    roll_remaining_dice(game, war.attack)
    war.cards_played = 0
    if table.rules.defender_cards:
        play_combat_cards(game, city.owner, Topic.DEFENCE_CARD, city, war.defence)
    roll_remaining_dice(game, war.defence)
    kills = 0
    for die in range(dice):
        kills += war.attack[die] > war.defence[die]
        tell(game, Event.DUEL, war.attacker, city.position, war.attack[die], war.defence[die])
    set_corpz(table, city, city.corpz - kills)
    remove_corpz(table, war.attacker, war.source, dice - kills)
    game.tally.attacks[dice][kills] += is_plain
    return kills
