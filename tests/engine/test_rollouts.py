"""A rollout reaches the open question on a copy, and knows nothing that the player does not."""

from unittest.mock import patch

import pytest

from tests.engine.invariants import check_pieces, check_totals
from wcsim.engine.rollout import branch, can_roll_out, try_answer
from wcsim.engine.rules.turn import play_turn
from wcsim.engine.state.choices import NO, NOBODY, NONE, YES, Deal, Deck, Topic
from wcsim.engine.state.game import Game, Recall
from wcsim.engine.state.hidden import resample_hidden
from wcsim.engine.state.tally import Tally


def test_resampling_keeps_the_viewers_hand_and_deals_the_others_anew(table):
    table.give_cards(Deck.GENERAL, 3, 3)
    table.give_cards(Deck.GENERAL, 4, 5, 6, seat=1)
    hands = set()
    for key in range(10):
        resample_hidden(table.game, 0, key)
        check_pieces(table.game)
        assert table.hand(Deck.GENERAL) == [3, 3]
        hands.add(tuple(table.hand(Deck.GENERAL, seat=1)))
    assert len(hands) > 1


@pytest.mark.parametrize(("tried", "owner", "cash"), [(YES, 0, 810), (NO, NOBODY, 1010)])
def test_a_rollout_repeats_the_turn_so_far_and_leaves_the_game_alone(table, tried, owner, cash):
    game, spares = table.game, (Game(), Game(), Tally())
    game.snapshot, game.scratch, game.scratch_tally = spares
    game.history.mode = Recall.RECORDING
    table.give_stoxx(oil=1)
    table.give_cards(Deck.LEADER, table["Cairo"].position)

    def answer(address, seen, mind):
        if seen.question.topic == Topic.PREPARE:
            return Deal.SELL_STOXX if table.me.stoxx_count else Deal.DONE
        if seen.question.topic == Topic.LEADER_CARD:
            return table["Cairo"].position
        before = bytes(game), bytes(table.tally)
        assert seen.question.topic == Topic.BUY and can_roll_out(game)
        try_answer(game, branch(game, 0, NONE), tried, key=1)
        assert (bytes(game), bytes(table.tally)) == before
        return NO

    with patch("wcsim.engine.asking.call_address", answer):
        play_turn(game)
    copy = game.scratch.table
    check_totals(game.scratch)
    assert (copy.board[table["Cairo"].position].owner, copy.players[0].cash) == (owner, cash)
    assert (table["Cairo"].owner, table.me.cash) == (NOBODY, 1010)
