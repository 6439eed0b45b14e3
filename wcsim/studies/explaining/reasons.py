"""A finding's reason, from the games and the code of `explain`."""

from typing import NamedTuple

from wcsim.message import Message
from wcsim.runner.match import Match
from wcsim.runner.runner import Runner
from wcsim.scenario.model.targets import Metric
from wcsim.studies.core.panel import Table, seated
from wcsim.studies.core.playing import COSTLY
from wcsim.studies.explaining.books import keep_books
from wcsim.studies.explaining.cards import reason_of
from wcsim.studies.explaining.length import cause_reason
from wcsim.studies.explaining.news import news_reason
from wcsim.studies.explaining.plan import DEFAULT_GAMES, Plan
from wcsim.studies.explaining.removing import remove_causes


class Miss(NamedTuple):
    metric: Metric
    table: Table
    too_high: bool


class Card(NamedTuple):
    name: str
    is_strong: bool
    table: Table | None = None  # by default the one that judges the cards


def reason_for(
    runner: Runner,
    match: Match,
    subject: Miss | Card,
    games: int = DEFAULT_GAMES,
    *,
    may_practise: bool = False,
) -> Message | None:
    """One sentence, or None where no cause is known. `games` is as `explain` takes it.

    All metrics at one table share their games, and so do all cards. A miss at a table of experts
    has a reason only if new ones `may_practise`, which takes as long as learning the game.
    """
    plan = Plan.of(games)
    match = seated(match, subject.table) if subject.table else match.for_cards()
    if isinstance(subject, Card):
        return _card_reason(runner, match, subject, plan)
    if subject.metric == Metric.NEWS_SWING and subject.too_high:
        return news_reason(runner, match, plan.news)
    if subject.metric in COSTLY or (match.learns and not may_practise):
        return None
    removals = remove_causes(runner, match, plan)
    reason = cause_reason(removals, subject.metric, subject.too_high)
    if reason is None and subject.metric == Metric.LONG_WAIT_SHARE:
        # Where nearly every game has a long wait, only its minutes can move.
        return cause_reason(removals, Metric.FIRST_OUT_MINUTES, subject.too_high)
    return reason


def _card_reason(runner: Runner, match: Match, card: Card, plan: Plan) -> Message | None:
    books = keep_books(runner, match, plan.books)
    index = [field.name for field in books.properties].index(card.name)
    found = reason_of(books, index, 1 if card.is_strong else -1)
    return Message("explain.cards.named", name=card.name, reason=found.text) if found else None
