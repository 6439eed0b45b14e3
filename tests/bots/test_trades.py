"""No bot can be milked in a trade or a bribe. The bank pays 10b for a Stoxx and charges 80b."""

import pytest

from tests.bots.positions import Position
from tests.bots.test_winning import position
from tests.playing import match
from wcsim.bots.profiles import PROFILES
from wcsim.engine.rules.deals import prepare
from wcsim.engine.state.choices import NO, NONE, YES, Deck, Topic
from wcsim.engine.state.events import Event
from wcsim.native.primitives import call_address
from wcsim.runner.one_game.replay import replay_game
from wcsim.scenario.model.words import Stoxx

# Fees at which cards, and so Stoxx, are worth far more than the bank charges.
DEAR = "cities.all.fees=2000%"
EVERY_BOT = pytest.mark.parametrize("bot", PROFILES)


def accepts(table, gets=0, gives=0, money=0):
    """The second player offers Tech, and asks for Gold. `money` is what the bot receives."""
    trade, question = table.public.trade, table.public.question
    trade.proposer, trade.partner, trade.money = 1, 0, money
    trade.give[Stoxx.TECH], trade.take[Stoxx.GOLD] = gets, gives
    question.topic, question.field, question.amount = Topic.ACCEPT_TRADE, NONE, money
    question.is_range, question.low, question.count = True, NO, 2
    # `family` slips now and then.
    return YES in {call_address(table.mind.address, table.public, table.mind) for _ in range(50)}


@EVERY_BOT
@pytest.mark.parametrize("cornered", [False, True])
def test_it_pays_less_than_the_bank_charges(bot, cornered):
    table = Position(bot, DEAR)
    table.give_stoxx(1, tech=6 if cornered else 3)
    assert not accepts(table, gets=3, money=-500)
    assert not accepts(table, gets=3, money=-240)
    assert accepts(table, gets=3, money=-100)


@EVERY_BOT
def test_even_without_cash_it_sells_for_more_than_the_bank_pays(bot):
    table = Position(bot, "stoxx.small_set_cards=0", "stoxx.mixed_set_corpz=0")
    table.own("London", owner=1, corpz=5)
    table.me.cash = 0
    table.give_stoxx(gold=2)
    assert not accepts(table, gives=2, money=19)
    assert accepts(table, gives=2, money=40)


@EVERY_BOT
@pytest.mark.parametrize(("but", "answer"), [(None, False), ("Cairo", True)])
def test_it_pays_nothing_to_a_rival_who_lacks_only_cash_for_a_block_party(bot, but, answer):
    table = position(bot, 1500, DEAR, seat=1, but=but)
    table.give_stoxx(1, tech=3)
    assert accepts(table, gets=3, money=-30) == answer


def happenings(played, event):
    turns = (turn for number in range(1, 21) for turn in replay_game(played, number).turns)
    return [each for turn in turns for each in turn.happenings if each.event == event]


@pytest.mark.parametrize("mistakes", [0, 0.3])
def test_it_never_offers_more_than_the_bank_charges(mistakes):
    played = match(bots="trader")
    weights = played.bots[0].weights.model_copy(update={"mistakes": mistakes})
    played = played.but(bots=(played.bots[0].model_copy(update={"weights": weights}),) * 4)
    offers = happenings(played, Event.TRADE) + happenings(played, Event.TRADE_REFUSED)
    assert len(offers) > 10 and max(abs(each.first) for each in offers) < 80


@pytest.mark.parametrize(("lost", "bribes"), [("-1 corpz", False), ("-900b", True)])
def test_a_bribe_costs_less_than_making_up_the_loss(lost, bribes):
    """Censoring costs the owner of Media 150b, which is also the Arms Dealer's price."""
    table = Position("balanced", DEAR, news=f"drawer {lost}")
    table.me.army = 1
    table.own("Media", owner=1)
    table.draw(censor=False, bribe_side=[NONE, NONE])
    assert table.gave(Topic.BRIBE) == [151] * bribes


@pytest.mark.parametrize(("charges", "cards"), [(20, True), (900, False)])
def test_it_buys_whole_sets_only_where_the_bank_sells_them_cheaply(charges, cards):
    table = Position("trader", DEAR, f"stoxx.bank_charges={charges}")
    table.me.cash = 3000
    prepare(table.game, 0)
    assert (table.me.cards[Deck.LEADER] > 0) == cards
