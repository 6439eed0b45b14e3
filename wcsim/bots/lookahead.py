"""The `lookahead` bot: the heuristic, overruled where rollouts disagree with it.

Two answers are played on from the same resampled hands and dice, with the heuristic in every
seat, and then scored by the win-chance model. The bot learns nothing that a player at the table
could not know.
"""

from wcsim.bots.heuristic.answers import answer_worth
from wcsim.bots.heuristic.outlook import NEVER
from wcsim.bots.learning.chances import win_chance
from wcsim.bots.learning.network import Learner
from wcsim.engine.asking import option
from wcsim.engine.rollout import branch, can_roll_out, try_answer
from wcsim.engine.rules.turn import play_turn
from wcsim.engine.rules.victory import rank_players
from wcsim.engine.state.choices import Topic, topics
from wcsim.engine.state.dice import next_bits
from wcsim.engine.state.game import Game
from wcsim.engine.state.table import Table
from wcsim.engine.state.tally import WHOLE_WIN
from wcsim.native.primitives import call_address

MAIN_TOPICS = topics(
    Topic.BUY,
    Topic.TAKE_OVER,
    Topic.WAR,
    Topic.BONUS,
    Topic.PLACEMENT,
    Topic.CITY_ACTION,
    Topic.HQ_ACTION,
    Topic.LEADER_CARD,
    Topic.CRUISE,
    Topic.VACATION,
    Topic.PAY_CRISIS,
    Topic.PAY_NOBEL,
    Topic.BUY_ARMS,
)
CHALLENGERS = 2
ROLLOUT_ROUNDS = 2
FIRST_LOOK = 12
# In standard errors of the mean difference.
CLEARLY_WORSE, CLEARLY_BETTER, LIKELY_BETTER = -1.0, 3.0, 1.0


def lookahead_bot(game: Game, me: Learner) -> int:
    table = game.table
    best = call_address(me.policy, table, me)
    if (MAIN_TOPICS >> table.question.topic) & 1 == 0 or not can_roll_out(game):
        return best
    favourite, previous = best, best
    for _ in range(min(CHALLENGERS, table.question.count - 1)):
        challenger = next_best(table, me, favourite, previous)
        if beats(game, me, challenger, best):
            best = challenger
        previous = challenger
    return best


def next_best(table: Table, me: Learner, first: int, second: int) -> int:
    """The heuristic's choice once these two answers are gone."""
    best, most = first, 2 * NEVER
    for index in range(table.question.count):
        answer = option(table, index)
        if answer != first and answer != second:
            worth = answer_worth(table, me, answer)
            if worth > most:
                best, most = answer, worth
    return best


def beats(game: Game, me: Learner, challenger: int, holder: int) -> bool:
    """Stops early once the difference is clear."""
    total, squares, score = 0.0, 0.0, 0.0
    for pairs in range(1, me.rollouts + 1):
        key = next_bits(me.stream)
        difference = roll_out(game, me, challenger, key) - roll_out(game, me, holder, key)
        total += difference
        squares += difference * difference
        if pairs >= FIRST_LOOK:
            variance = squares - total * total / pairs
            if variance <= 1e-12:
                return total > 0
            # The t statistic, squared but keeping its sign.
            score = total * abs(total) / variance
            if not -CLEARLY_WORSE * CLEARLY_WORSE < score < CLEARLY_BETTER * CLEARLY_BETTER:
                break
    return score > LIKELY_BETTER * LIKELY_BETTER


def roll_out(game: Game, me: Learner, answer: int, key: int) -> float:
    """The bot's chance to win, some rounds after giving this answer."""
    copy = branch(game, me.seat, me.policy)
    try_answer(game, copy, answer, key)
    table, last_round = copy.table, game.table.round + ROLLOUT_ROUNDS
    while not copy.over and table.players[me.seat].alive and table.round <= last_round:
        play_turn(copy)
    if copy.over:
        rank_players(copy)
        return copy.outcome.win_share[me.seat] / WHOLE_WIN
    return win_chance(table, me, me.seat)
