"""Luck or skill: how often one bot wins at a table of another kind."""

from wcsim.analysis.cutoff import by_winner
from wcsim.analysis.measure import Measure
from wcsim.analysis.outcomes import bot_win_rate, first_bot_wins
from wcsim.bots.catalogue import find_bot
from wcsim.bots.profiles import FAMILY
from wcsim.bots.spec import LEARNED
from wcsim.runner.match import Match
from wcsim.runner.runner import Runner


def lone_wins(runner: Runner, match: Match, bot: str, against: str, games: int) -> Measure:
    """With the match's player count and dice, and with its experts if it has some."""
    bots = find_bot(bot), *[find_bot(against)] * (match.players - 1)
    (run,) = runner.play_each([match.but(bots=bots, judge=None)], games)
    # Experts can agree by chance, but the luck of the dice is there all the same.
    interval = bot_win_rate(run, [0]).holding(bot_win_rate(run.grouped(by_expert=False), [0]))
    return by_winner(Measure(first_bot_wins(run), interval), run.unfinished_share)


def skill_edge(runner: Runner, match: Match, games: int) -> Measure:
    """How much more than a fair share one expert wins against beginners."""
    return lone_wins(runner, match, LEARNED.name, FAMILY, games).rescaled(1, -1 / match.players)
