"""What a bot made of each answer to the open question.

The bot's own functions work that out again, on a copy of its mind. So looking changes no game, and
an ordinary run pays nothing for it. Nothing here is compiled.
"""

import math
from enum import StrEnum

from wcsim.bots.heuristic.answers import BETS, PRICES, answer_worth
from wcsim.bots.heuristic.outlook import Brain, assess
from wcsim.bots.learning.network import ANSWER_KINDS, Learner, Notes
from wcsim.bots.lookahead import MAIN_TOPICS
from wcsim.bots.plugins.views import legal_answers
from wcsim.bots.spec import Bot
from wcsim.engine.state.choices import Topic, topics
from wcsim.engine.state.game import Chair
from wcsim.engine.state.table import Table
from wcsim.native.primitives import call_address, copy_record
from wcsim.native.records import address_of, aligned, record_at

# The heuristic answers these by a rule of thumb or a formula, and gives no answer a worth.
_BY_RULE = PRICES | BETS | topics(Topic.PREPARE, Topic.ATTACK_DICE, Topic.BRIBE_SIDE)
# Here a worth is the loss for each b raised.
PER_B_RAISED = (Topic.MORTGAGE, Topic.RAISE_MONEY)


class Basis(StrEnum):
    """How the answer came about. The first four come with scores."""

    WORTH = "worth"  # the heuristic's, in b
    LEANING = "leaning"  # `learned`'s own, the logarithm of an answer's odds
    HABIT = "habit"  # `family`; the scores are only the heuristic's advice
    ROLLOUTS = "rollouts"  # `lookahead`; the scores are the heuristic's, from before its rollouts
    RULE = "rule"
    LOT = "lot"
    PLUGIN = "plugin"


Scores = dict[int, float]


class Weigher:
    def __init__(self) -> None:
        self._mind, self._notes = Chair(), aligned(Notes)

    def weigh(self, bot: Bot, address: int, table: Table, mind: Chair) -> tuple[Basis, Scores]:
        """Call it before the bot answers. `address` is that of its C function."""
        topic = table.question.topic
        if bot.plugin is not None:
            return Basis.PLUGIN, {}
        if bot.kind == "random":
            return Basis.LOT, {}
        if bot.kind == "learned" and (leanings := self._leanings(address, table, mind)):
            return Basis.LEANING, leanings
        if (_BY_RULE >> topic) & 1:
            return Basis.RULE, {}
        if bot.kind == "family":
            return Basis.HABIT, self._worths(table, mind)
        searches = bot.kind == "lookahead" and (MAIN_TOPICS >> topic) & 1
        return Basis.ROLLOUTS if searches else Basis.WORTH, self._worths(table, mind)

    def _worths(self, table: Table, mind: Chair) -> Scores:
        copy_record(self._mind, mind)
        brain = record_at(Brain, address_of(self._mind))
        assess(table, brain)
        return {each: answer_worth(table, brain, each) for each in legal_answers(table.question)}

    def _leanings(self, address: int, table: Table, mind: Chair) -> Scores:
        """Empty where the bot does not ask its network, and follows the heuristic."""
        copy_record(self._mind, mind)
        learner = record_at(Learner, address_of(self._mind))
        learner.notes, answers = self._notes, self._notes.answers[:ANSWER_KINDS]
        for each in answers:
            each.leaning = math.nan
        call_address(address, table, learner)
        return {each.answer: each.leaning for each in answers if not math.isnan(each.leaning)}
