"""From a card's text to its steps."""

from collections.abc import Sequence
from functools import lru_cache

from wcsim.message import Message
from wcsim.scenario.model.board import BoardField
from wcsim.scenario.model.news import Step
from wcsim.scenario.text.names import quoted, tidy
from wcsim.scenario.text.news.board_names import BoardNames, names_on
from wcsim.scenario.text.news.clauses import Splitter
from wcsim.scenario.text.news.explain import TOO_MANY_STEPS, Failure
from wcsim.scenario.text.news.forms import GRAMMAR, PLAIN_GRAMMAR
from wcsim.scenario.text.news.matching import Matcher, TooLongError
from wcsim.scenario.text.news.meaning import CardReader
from wcsim.scenario.text.news.tokens import Tokens

_LONGEST_TEXT = 4_000


@lru_cache(maxsize=1024)
def read_card(
    text: str, names: BoardNames, *, whole_names: bool = False, needs_span: bool = False
) -> tuple[Step, ...]:
    """Raises ValueError with the cause, also for a reading that would rest on a guess.

    With `whole_names`, no part of a name on the board stands for it. With `needs_span`, a change
    of the fees must say how long it lasts.
    """
    one_line = tidy(text)
    if len(one_line) > _LONGEST_TEXT:
        raise ValueError(Message("cause.card.long_text", limit=_LONGEST_TEXT))
    if not one_line:
        raise ValueError(Message("cause.card.empty"))
    lines = "\n".join(filter(None, map(tidy, text.splitlines())))
    versions = dict.fromkeys((lines, one_line))
    try:
        tokens = [Tokens(each, names, whole_names=whole_names) for each in versions]
        return _best_reading(tokens, needs_span)
    except TooLongError:
        raise ValueError(TOO_MANY_STEPS) from None


def _best_reading(versions: list[Tokens], needs_span: bool) -> tuple[Step, ...]:
    """The plainest reading wins. Then a line break ends a step, unless that makes no sense."""
    wide = [Matcher(GRAMMAR, tokens) for tokens in versions]
    for matcher in Matcher(PLAIN_GRAMMAR, versions[-1], is_plain=True), *wide:
        if matcher.matches("empty_card", 0):
            return ()
        if clauses := Splitter(matcher).clauses():
            return CardReader(matcher.tokens, needs_span=needs_span).read(clauses)
    if any(Splitter(matcher, is_careful=False).clauses() for matcher in wide):
        raise ValueError(Message("cause.card.which_target", text=quoted(versions[-1].text)))
    raise Failure(max(wide, key=lambda each: each.furthest)).error()


def parse_steps(text: str, board: Sequence[BoardField]) -> tuple[Step, ...]:
    """Raises ValueError with the cause if the card cannot be played on this board."""
    return read_card(text, names_on(board))
