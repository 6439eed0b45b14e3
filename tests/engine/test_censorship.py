import pytest

from wcsim.engine.state.choices import NONE, Bribe, Deal, Topic


@pytest.mark.parametrize(("censors", "cash"), [(True, 1000), (False, 1500)])
def test_media_may_cancel_a_card_by_turning_inactive_for_no_money(table, censors, cash):
    media = table.own("Media", owner=1)
    table.draw("Boom", bribe_side=[NONE, NONE], censor=censors)
    assert (table.seats_asked(Topic.CENSOR), table.seats_asked(Topic.BRIBE_SIDE)) == ([1], [0, 2])
    assert (table.cash, media.active) == ([cash] * 3, not censors)


def test_only_an_active_media_censors(table):
    table.own("Media", owner=1, active=False)
    table.own("Religion", owner=1)
    table.draw("Boom")
    assert table.cash == [1500] * 3


def test_media_is_reactivated_like_any_bankrupt_property(table):
    media = table.own("Media")
    table.draw("Boom", bribe_side=[NONE, NONE], censor=True)
    table.prepare(Deal.REACTIVATE)
    assert (media.active, table.me.cash) == (True, 850)


@pytest.mark.parametrize(
    ("censors", "cash"), [(True, [970, 1030, 1000]), (False, [1000, 1070, 930])]
)
def test_a_bribe_is_paid_only_if_it_gets_its_way(table, censors, cash):
    table.own("Media", owner=1)
    sides = [Bribe.TO_CENSOR, Bribe.TO_PRINT]
    table.draw("Quiet day", bribe_side=sides, bribe=[30, 70], censor=censors)
    assert (table.cash, max(table.options(Topic.BRIBE))) == (cash, 1000)
