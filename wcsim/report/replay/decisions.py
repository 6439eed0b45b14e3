"""A bot's decision in words: the question, the answers that it weighed, and how far each lagged."""

from typing import NamedTuple

from wcsim.bots.heuristic.blocks import GAME_LOST
from wcsim.bots.heuristic.outlook import NEVER
from wcsim.bots.plugins.documented import answer_name
from wcsim.bots.weighing import PER_B_RAISED, Basis
from wcsim.engine.state.choices import NONE, PLACE_ONE, STOP, Deal, Deck, Topic
from wcsim.report.replay.sentences import Sentences
from wcsim.runner.one_game.watching import Decision
from wcsim.scenario.model.words import Stoxx, Victory

MOST_ANSWERS = 4
# The sentence about the offer tells these.
UNTOLD = (Topic.TRADE_PARTNER, Topic.TRADE_TAKE, Topic.TRADE_GIVE, Topic.TRADE_MONEY)
_SUMS = (Topic.BID, Topic.BRIBE, Topic.CRAPS_STAKE, Topic.CRAPS_RAISE)
_GENERAL_CARDS = (Topic.BORDER_CARD, Topic.ATTACK_CARD, Topic.DEFENCE_CARD)
# A chance of a hundredth to lose the game, as the heuristic prices it.
_GAME_AT_STAKE = GAME_LOST / 100


class Answer(NamedTuple):
    words: str
    lag: str  # behind the best, or "" without a score
    is_played: bool


class Weighing(NamedTuple):
    question: str
    basis: str
    answers: list[Answer]  # best first
    others: int  # legal answers that are not listed


def is_worth_telling(decision: Decision) -> bool:
    """Every turn starts with the question for deals, and most bots pass without weighing."""
    passes = decision.topic is Topic.PREPARE and decision.answer == Deal.DONE
    return decision.topic not in UNTOLD and not (passes and not decision.scores)


def weighing_of(decision: Decision, words: Sentences) -> Weighing:
    scores, played, text = decision.scores, decision.answer, words.language.text
    rest = scores or decision.legal[: 0 if decision.topic in _SUMS else MOST_ANSWERS]
    ranked = sorted({played, *rest}, key=lambda x: (-scores.get(x, 0.0), x != played, x))
    shown = ranked[:MOST_ANSWERS]
    if played not in shown:
        shown[-1] = played
    answers = [
        Answer(_answer(decision, x, words), _lag(decision, x, ranked[0], words), x == played)
        for x in shown
    ]
    basis = decision.basis.value
    if decision.basis is Basis.WORTH and ranked[0] != played:
        basis = "slip"
    question = text(
        f"asked.{decision.topic.word}", field=words.place(decision.field), amount=decision.amount
    )
    others = 0 if decision.topic in _SUMS else len(decision.legal) - len(shown)
    return Weighing(question, text(f"basis.{basis}"), answers, others)


def _lag(decision: Decision, answer: int, best: int, words: Sentences) -> str:
    if answer not in decision.scores:
        return ""
    gap, text = decision.scores[best] - decision.scores[answer], words.language.text
    if gap == 0:
        return text("lag.best" if answer == best else "lag.equal")
    if gap > -NEVER / 2:
        return text("lag.ruled_out")
    if gap > _GAME_AT_STAKE and words.scenario.rules.victory == Victory.BLOCK_PARTY:
        return text("lag.at_stake")
    if decision.basis is Basis.LEANING:
        key, least = "leaning", 0.05
    else:
        key, least = ("per_b", 0.005) if decision.topic in PER_B_RAISED else ("money", 0.5)
    return text(f"lag.{key}", gap=gap) if gap > least else text("lag.close")


def _answer(decision: Decision, answer: int, words: Sentences) -> str:
    topic, language = decision.topic, words.language
    name = answer_name(topic, answer).lower()
    if name.startswith("stoxx."):
        return str(language.word("stoxx", Stoxx(answer).word))
    if topic in _GENERAL_CARDS:
        return words.card(Deck.GENERAL, answer) if answer != NONE else language.text("answer.no")
    if name == "none":
        return language.text(f"answer.none.{topic.word}")
    if not name.isdigit():
        return language.text(f"answer.{name}")
    if topic is Topic.LEADER_CARD:
        reached = (decision.field + answer) % len(words.scenario.board)
        return language.text("answer.steps", steps=answer, field=words.place(reached))
    if topic in _SUMS:
        return words.say("money", amount=answer)
    if topic is Topic.AIR_CORPZ:
        return language.text("answer.corpz", count=answer)
    if (topic, answer) in ((Topic.PLACEMENT, PLACE_ONE), (Topic.ATTACK_DICE, STOP)):
        return language.text(f"answer.{topic.word}")
    if topic in (Topic.PLACEMENT, Topic.ATTACK_DICE):
        return language.counted("answer.dice", answer)
    return words.place(answer)
