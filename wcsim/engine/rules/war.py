"""An enemy city: money or war."""

from wcsim.engine.asking import allow_if, ask, ask_number, ask_yes_no, pose
from wcsim.engine.measuring.ledger import book_conquest
from wcsim.engine.measuring.recording import count_use, grant, may, tell
from wcsim.engine.rules.borders import place_corpz
from wcsim.engine.rules.combat import defender_has_cards, fight_attack, most_combat_dice
from wcsim.engine.rules.debt import pay_fee
from wcsim.engine.rules.holdings import force_at, set_owner
from wcsim.engine.state.agenda import set_off
from wcsim.engine.state.choices import ARMY, NONE, STOP, Deck, Mechanic, Topic
from wcsim.engine.state.events import Event
from wcsim.engine.state.game import Game
from wcsim.engine.state.table import LARGEST_FORCE, Field, Table
from wcsim.engine.state.tally import ARMY_ROWS, CERTAIN
from wcsim.scenario.model.house_rules import Trigger


def visit_enemy_city(game: Game, seat: int, city: Field) -> None:
    """Money or war. A lost war still costs the fee as it stood before."""
    fee = city.fee
    if declares_war(game, seat, city) and fight_war(game, seat, city):
        conquer(game, seat, city)
    else:
        pay_fee(game, seat, city, fee)


def can_send_corpz(source: Field, seat: int, city: Field) -> bool:
    """In civil war and migration, Corpz come from the player's other cities of the region."""
    neighbours = source.region == city.region != NONE and source.position != city.position
    return neighbours and source.owner == seat and source.corpz > 0


def strongest_neighbour(table: Table, seat: int, city: Field) -> int:
    """The largest garrison that the player has elsewhere in the city's region."""
    player, most = table.players[seat], 0
    for index in range(player.property_count):
        source = table.board[player.properties[index]]
        if can_send_corpz(source, seat, city):
            most = max(most, source.corpz)
    return most


def declares_war(game: Game, seat: int, city: Field) -> bool:
    """If so, `table.war` says with which force."""
    table, player, stance = game.table, game.table.players[seat], game.tally.stances[city.corpz]
    civil = table.rules.civil_war and may(player, Mechanic.CIVIL_WAR)
    civil = civil and strongest_neighbour(table, seat, city) > 0
    if (player.army == 0 and not civil) or not grant(game, seat, Mechanic.WAR):
        return False
    stance.visits += 1
    if not ask_yes_no(game, seat, Topic.WAR, city.position, city.fee):
        return False
    stance.wars += 1
    count_use(game, seat, Mechanic.WAR)
    table.war.attacker, table.war.fee = seat, city.fee
    table.war.source = choose_force(game, seat, city) if civil else ARMY
    return True


def choose_force(game: Game, seat: int, city: Field) -> int:
    table, player = game.table, game.table.players[seat]
    grant(game, seat, Mechanic.CIVIL_WAR)
    question = pose(game, Topic.WAR_FORCE, city.position, city.fee)
    allow_if(question, ARMY, player.army > 0)
    for index in range(player.property_count):
        position = player.properties[index]
        allow_if(question, position, can_send_corpz(table.board[position], seat, city))
    source = ask(game, seat)
    if source != ARMY:
        count_use(game, seat, Mechanic.CIVIL_WAR)
    return source


def fight_war(game: Game, seat: int, city: Field) -> bool:
    """True if the garrison is gone. An empty city falls without dice; stopping loses the war."""
    table, war, odds = game.table, game.table.war, game.table.reference
    force, defenders = force_at(table, seat, war.source), city.corpz
    tell(game, Event.WAR, seat, city.position, force, war.source)
    # Sorted by the cards held, not played: whether a card is played depends on the dice.
    carded = table.players[seat].cards[Deck.GENERAL] > 0 or defender_has_cards(table, city)
    tally = game.tally.combat[int(carded)][min(force, ARMY_ROWS)][defenders]
    useful = min(force, LARGEST_FORCE)
    tally.best_chance += int(odds.capture[table.rules.attacks][useful][defenders] * CERTAIN + 0.5)
    for attack in range(table.rules.attacks):
        left = min(force_at(table, seat, war.source), LARGEST_FORCE)
        most = most_combat_dice(table, left, city.corpz)
        if most == 0:
            break
        war.attacks_left = table.rules.attacks - attack
        dice = ask_number(game, seat, Topic.ATTACK_DICE, city.position, int(attack == 0), most)
        chosen = odds.capture_by_dice[war.attacks_left][left][city.corpz][dice]
        forgone = odds.capture[war.attacks_left][left][city.corpz] - chosen
        tally.chance_forgone += int(forgone * CERTAIN + 0.5)
        if dice == STOP:
            tell(game, Event.RETREAT, seat, city.position, 0, 0)
            break
        kills = fight_attack(game, city, dice)
        tell(game, Event.ATTACK_RESULT, seat, city.position, kills, dice - kills)
    game.outcome.wars += 1
    game.tally.fields[city.position].wars += 1
    tally.wars += 1
    tally.captures += city.corpz == 0
    tally.kills += defenders - city.corpz
    tally.losses += force - force_at(table, seat, war.source)
    if city.corpz > 0:
        tell(game, Event.WAR_LOST, seat, city.position, 0, 0)
    return city.corpz == 0


def conquer(game: Game, seat: int, city: Field) -> None:
    loser = city.owner
    game.tally.fields[city.position].captures += 1
    book_conquest(game, city)
    set_owner(game, city, seat, True)
    tell(game, Event.CONQUER, seat, city.position, loser, 0)
    place_corpz(game, seat, city)
    set_off(game, Trigger.CONQUERS, seat, city.position)
    set_off(game, Trigger.LOSES_CITY, loser, city.position)
