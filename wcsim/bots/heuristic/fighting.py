"""Wars and General cards."""

from wcsim.bots.heuristic.blocks import block_worth, gift_loss
from wcsim.bots.heuristic.outlook import NEVER, Brain, cost
from wcsim.bots.heuristic.worth import corpz_cost, garrison_worth, prize
from wcsim.engine.rules.holdings import force_at
from wcsim.engine.rules.war import can_send_corpz
from wcsim.engine.state.choices import ARMY, NONE, STOP, Deck
from wcsim.engine.state.table import LARGEST_FORCE, Field, Table
from wcsim.native.primitives import apart
from wcsim.scenario.model.words import WIN

# Roughly what holding one General card adds to the chance of a capture that is in doubt.
CARD_EDGE = 0.3


def fee_cost(table: Table, me: Brain, fee: int) -> float:
    return cost(table, me, fee) + me.rival_share * fee


def war_stake(table: Table, me: Brain, city: Field, fee: int) -> float:
    """What winning brings over losing: the fee saved, the city, and the owner's loss."""
    survivors = max(table.players[me.seat].army - city.corpz // 2, 1)
    gained = prize(table, me, city, survivors)
    taken = garrison_worth(me, city, city.corpz) + block_worth(table, me, city.owner, city)
    harm = me.rival_share * taken
    return (
        fee_cost(table, me, fee)
        + gift_loss(table, city.owner, fee)
        + me.weights.aggression * (gained + harm)
    )


def war_gain(table: Table, me: Brain, city: Field, source: int) -> float:
    """Fighting with this force, over paying."""
    odds, attacks = table.reference, table.rules.attacks
    force = min(force_at(table, me.seat, source), LARGEST_FORCE)
    chance = odds.capture[attacks][force][city.corpz]
    cards = min(table.players[me.seat].cards[Deck.GENERAL], 2)
    if table.rules.defender_cards:
        cards -= min(table.players[city.owner].cards[Deck.GENERAL], 2)
    chance += CARD_EDGE * cards * chance * (1 - chance)
    losses = odds.losses[attacks][force][city.corpz] * corpz_cost(table, me, source, 1)
    return chance * war_stake(table, me, city, city.fee) - losses


def best_war_gain(table: Table, me: Brain, city: Field) -> float:
    player = table.players[me.seat]
    best = war_gain(table, me, city, ARMY) if player.army > 0 else NEVER
    if table.rules.civil_war:
        for index in range(player.property_count):
            source = table.board[player.properties[index]]
            if can_send_corpz(source, me.seat, city):
                best = max(best, war_gain(table, me, city, source.position))
    return best


@apart
def choose_attack_dice(table: Table, me: Brain) -> int:
    """The dice with the best chance of capture, for as long as that chance repays the losses."""
    war, odds, city = table.war, table.reference, table.board[table.question.field]
    force = min(force_at(table, me.seat, war.source), LARGEST_FORCE)
    dice = odds.best_dice[war.attacks_left][force][city.corpz]
    if table.question.low != STOP:
        return max(dice, 1)
    gain = odds.capture[war.attacks_left][force][city.corpz] * war_stake(table, me, city, war.fee)
    losses = odds.losses[war.attacks_left][force][city.corpz]
    return dice if gain > losses * corpz_cost(table, me, war.source, 1) else STOP


def capture_per_kill(table: Table, city: Field) -> float:
    """How far one pair of dice, won rather than lost, moves the chance of capture."""
    war, odds = table.war, table.reference
    if war.attacks_left == 0:
        return 0.0
    force = min(force_at(table, war.attacker, war.source), LARGEST_FORCE)
    others = (war.dice - 1) // 2
    left, garrison = force - (war.dice - 1 - others), city.corpz - others
    later = odds.capture[war.attacks_left - 1]
    won = 1.0 if garrison == 1 else later[left][garrison - 1]
    return won - later[left - 1][garrison]


def card_cost(table: Table, me: Brain, card: int) -> float:
    """High cards are dearer to part with, and each is cheaper in a full hand."""
    rank = 1.5 if card == WIN else min(card / table.rules.combat_die, 1.2)
    return me.general_card * rank * 3 / (2 + table.players[me.seat].cards[Deck.GENERAL])


@apart
def attack_card_gain(table: Table, me: Brain, card: int) -> float:
    if card == NONE:
        return 0.0
    city, sides = table.board[table.question.field], table.rules.combat_die
    extra_kills = min(card - 1, sides) / sides - (sides - 1) / (2 * sides)
    stake = war_stake(table, me, city, table.war.fee)
    return extra_kills * (capture_per_kill(table, city) * stake + me.corpz) - card_cost(
        table, me, card
    )


@apart
def defence_card_gain(table: Table, me: Brain, card: int) -> float:
    """The card holds off the highest attacking die that it matches."""
    war, city, sides = table.war, table.board[table.question.field], table.rules.combat_die
    die = war.cards_played
    while die < war.dice and war.attack[die] > card:
        die += 1
    if die == war.dice:
        return 0.0 if card == NONE else NEVER
    saved = min(war.attack[die] - 1, sides) / sides
    stake = garrison_worth(me, city, city.corpz) + war.fee * (1 + me.rival_share)
    per_corpz = capture_per_kill(table, city) * stake + corpz_cost(table, me, city.position, 1) / 2
    return saved * per_corpz - card_cost(table, me, card)
