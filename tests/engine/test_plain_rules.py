"""Levels of fees, ranks by portfolio and named winners. Cities charge 10, 20, 40 ... b."""

import pytest

from tests.engine.scripted import Scripted
from tests.engine.test_house_settings import idle
from tests.engine.test_own_rules import ruled
from tests.playing import match, row, run, tell
from wcsim.analysis.outcomes import outcomes_table
from wcsim.engine.state.choices import Deal, Topic
from wcsim.engine.state.tally import WHOLE_WIN, Ending, Flow


def go_out(table, seat):
    """By the rule OUT."""
    table.players[seat].cash = 0
    table.turn(seat=seat)
    assert not table.players[seat].alive


OUT = "turn starts | cash = 0 | -9000b"


def test_a_level_of_fees_does_not_pile_up_in_round_after_round():
    table = ruled("each round | round >= 2 | fees x3")
    paris, fees = table.own("Paris", corpz=1), []
    for _ in range(4):
        idle(table, 0, 1, 2)
        fees.append(paris.fee)
    assert fees == [20, 60, 60, 60]


@pytest.mark.parametrize(
    ("effect", "expected"), [("fees x3 from now on", [60, 60]), ("fees x3", [60, 100])]
)
def test_fees_after_each_player_who_goes_out(effect, expected):
    table = ruled(OUT, f"goes out | {effect}", players=4)
    paris, fees = table.own("Paris", corpz=1), []
    for seat in 1, 2:
        go_out(table, seat)
        fees.append(paris.fee)
    assert fees == expected


def test_a_level_multiplies_other_changes_and_levels():
    table = ruled("setup | fees +50%; 10 times the fees; 2 times the fees of Paris")
    paris, tokyo = table.own("Paris", corpz=1), table.own("Tokyo", corpz=1)
    idle(table, 0)
    assert (tokyo.fee, paris.fee) == (300, 600)


def test_the_leader_and_the_last_go_by_portfolio_and_not_by_cash():
    table = ruled("each round | leader 100b > last")
    table.set_cash(500, 600, 700)
    table.me.army = 10
    idle(table, 0)
    assert table.cash == [400, 700, 700]


def test_on_equal_portfolios_the_leader_is_not_also_the_last():
    table = ruled("setup | leader 100b > last")
    table.turn([2, 3, 2, 10])
    assert table.cash == [1100, 900, 1000]


def test_players_out():
    table = ruled(OUT, "goes out | players out >= 2 | everyone +7b", players=4)
    go_out(table, 1)
    assert table.me.cash == 1000
    go_out(table, 2)
    assert table.me.cash == 1007


def test_in_crisis():
    table = ruled("each round | is in crisis | +5b", "each round | is not in crisis | +1b")
    table.players[1].turns_to_miss = 2
    idle(table, 0)
    assert table.cash == [1001, 1005, 1001]


@pytest.mark.parametrize(("players", "gain"), [(2, 10), (3, 10), (4, 20), (5, 30), (6, 30)])
def test_a_number_goes_by_how_many_began(players, gain):
    table = ruled("each round | round >= 3/2/1 for 3/4/5 players | +10b", players=players)
    for _ in range(3):
        idle(table, *range(players))
    assert table.me.cash == 1000 + gain


def test_of_several_who_reach_the_threshold_the_highest_portfolio_wins():
    table = ruled("each round | portfolio >= 1200b | player wins")
    table.set_cash(1200, 1000, 1199)
    table.players[1].army = 10
    table.turn()
    assert table.game.outcome.ending == Ending.NAMED_WINNER
    assert table.game.outcome.win_share[:3] == [0, WHOLE_WIN, 0]


def test_a_named_winner_beats_any_portfolio():
    table = ruled("setup | poorest wins")
    table.set_cash(3000, 2000, 10)
    table.turn()
    assert table.game.outcome.place[:3] == [2, 3, 1]


def test_the_outcomes_count_named_winners():
    table = outcomes_table(run("house_rules.add=conquers | player wins", games=100))
    assert row(table, ending="named_winner")["games"] > 90
    assert table["games"].sum() == 100


@pytest.mark.parametrize("sells", [True, False])
def test_the_bank_may_sell_no_stoxx(sells):
    table = Scripted(("stoxx.bank_sells", "yes" if sells else "no"))
    table.me.cash = 5_000_000
    table.give_stoxx(gold=1)
    table.prepare(Deal.DONE)
    assert (Deal.BUY_STOXX in table.options(Topic.PREPARE)) == sells
    assert Deal.SELL_STOXX in table.options(Topic.PREPARE)


@pytest.mark.parametrize("bots", ["balanced", "family", "trader", "learned"])
def test_bots_buy_none_then(bots):
    played = run("stoxx.bank_sells=no", "stoxx.bank_charges=10", games=61, bots=bots, players=3)
    assert played.blocks["to_bank"][:, Flow.STOXX].sum() == 0


@pytest.mark.parametrize(
    ("lang", "lines"),
    [
        ("en", ["Sudden death: ", "all fees are 4 times", "collects 2 times", "Paris are 3 times"]),
        ("de", ["Sudden death: ", "alle Gebühren das 4-Fache", "das 2-Fache", "Paris das 3-Fache"]),
    ],
)
def test_the_replay_tells_them(lang, lines):
    table = match(
        "house_rules.add=setup | 4 times the fees; 3 times the fees of Paris",
        "house_rules.last.name=Sudden death",
        "house_rules.add=buys | twice your fees",
        "house_rules.add=each round | round = 3 | last wins",
    )
    text = "\n".join(tell(table, 1, lang)[0]["events"]["text"])
    assert [line for line in lines if line not in text] == []
    assert {"en": "wins as the rule says", "de": "wie es die Regel sagt"}[lang] in text
