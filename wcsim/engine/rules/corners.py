"""Fiscal Year, Vacation, Crisis, the Nobel Prize and the Arms Dealer."""

from wcsim.engine.asking import allow, ask, ask_yes_no, pose
from wcsim.engine.measuring.recording import count_use, grant, tell
from wcsim.engine.rules.bank import receive, recruit, spend
from wcsim.engine.rules.cards import draw_cards
from wcsim.engine.rules.debt import most_cash, pay
from wcsim.engine.rules.holdings import choose_corpz, give_up_corpz, remove_corpz
from wcsim.engine.state.choices import NOBODY, NONE, Deck, Mechanic, Reward, Topic
from wcsim.engine.state.events import Event
from wcsim.engine.state.game import Game
from wcsim.engine.state.tally import Flow


def take_bonus(game: Game, seat: int) -> None:
    """An emergency loan costs the whole bonus."""
    player, bonus = game.table.players[seat], game.table.bonus
    if player.has_loan:
        player.has_loan = False
        tell(game, Event.BONUS_FORFEIT, seat, 0, 0, 0)
        return
    question = pose(game, Topic.BONUS, 0, 0)
    for choice in range(Reward.GENERAL_CARDS + 1):
        if grant(game, seat, Mechanic.BONUS_CASH + choice):
            allow(question, choice)
    if question.count == 0:
        return
    reward = ask(game, seat)
    count_use(game, seat, Mechanic.BONUS_CASH + reward)
    if reward == Reward.CASH:
        receive(game, seat, bonus.cash, Flow.BONUS)
        tell(game, Event.BONUS, seat, 0, reward, bonus.cash)
    elif reward == Reward.CORPZ:
        tell(game, Event.BONUS, seat, 0, reward, recruit(game, seat, bonus.corpz))
    elif reward == Reward.LEADER_CARDS:
        tell(game, Event.BONUS, seat, 0, reward, bonus.leader_cards)
        draw_cards(game, seat, Deck.LEADER, bonus.leader_cards)
    else:
        tell(game, Event.BONUS, seat, 0, reward, bonus.general_cards)
        draw_cards(game, seat, Deck.GENERAL, bonus.general_cards)


def take_jackpot(game: Game, seat: int) -> None:
    pot = game.table.pot
    if pot > 0:
        game.table.pot = 0
        receive(game, seat, pot, Flow.EVENTS)
        tell(game, Event.JACKPOT, seat, NONE, pot, 0)


def take_vacation(game: Game, seat: int) -> None:
    """Take the jackpot. Then stay, or jump to any own property. The turn ends there."""
    player = game.table.players[seat]
    take_jackpot(game, seat)
    question = pose(game, Topic.VACATION, player.position, 0)
    allow(question, NONE)
    for index in range(player.property_count):
        allow(question, player.properties[index])
    target = ask(game, seat)
    if target != NONE:
        player.position = target
    tell(game, Event.VACATION, seat, target, 0, 0)


def enter_crisis(game: Game, seat: int) -> None:
    """Go to HQ's field, then miss turns or pay at once, from cash in hand."""
    table, player, fee = game.table, game.table.players[seat], game.table.events.crisis_fee
    if table.hq != NONE:
        player.position = table.hq
    player.turns_to_miss = table.events.crisis_turns
    tell(game, Event.CRISIS, seat, player.position, player.turns_to_miss, 0)
    may_pay = player.turns_to_miss > 0 and player.cash >= fee
    if may_pay and ask_yes_no(game, seat, Topic.PAY_CRISIS, player.position, fee):
        spend(game, seat, fee, Flow.EVENTS)
        player.turns_to_miss = 0
        tell(game, Event.PAY_CRISIS, seat, NONE, fee, 0)


def receive_nobel_prize(game: Game, seat: int) -> None:
    """Pay or give up Corpz. Whoever can do only one of them does that."""
    table, player, events = game.table, game.table.players[seat], game.table.events
    pays = player.army + player.city_corpz < events.nobel_corpz
    if not pays and most_cash(table, seat) >= events.nobel_fee:
        pays = ask_yes_no(game, seat, Topic.PAY_NOBEL, player.position, events.nobel_fee)
    if pays:
        pay(game, seat, NOBODY, events.nobel_fee, Flow.EVENTS)
        return
    for _ in range(events.nobel_corpz):
        give_up_corpz(game, seat, False)


def meet_arms_dealer(game: Game, seat: int) -> None:
    """Buy or sell one. Only a player with no army and too little cash sells from a city."""
    player, events = game.table.players[seat], game.table.events
    buys = player.cash >= events.dealer_charges
    if buys and player.army > 0:
        buys = ask_yes_no(game, seat, Topic.BUY_ARMS, player.position, events.dealer_charges)
    if buys:
        spend(game, seat, events.dealer_charges, Flow.EVENTS)
        tell(game, Event.BUY_CORPZ, seat, NONE, recruit(game, seat, 1), events.dealer_charges)
    elif player.army + player.city_corpz > 0:
        source = choose_corpz(game, seat, Topic.LOSE_CORPZ, True)
        remove_corpz(game.table, seat, source, 1)
        receive(game, seat, events.dealer_pays, Flow.EVENTS)
        tell(game, Event.SELL_CORPZ, seat, source, 1, events.dealer_pays)
