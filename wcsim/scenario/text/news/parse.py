"""From a card's text to its steps."""

from collections.abc import Sequence
from functools import lru_cache

from wcsim.message import Message
from wcsim.scenario.model.board import BoardField
from wcsim.scenario.model.news import Step
from wcsim.scenario.text.names import quoted, tidy
from wcsim.scenario.text.news.board_names import BoardNames, names_on
from wcsim.scenario.text.news.clauses import Splitter
from wcsim.scenario.text.news.effects import Use
from wcsim.scenario.text.news.explain import TOO_MANY_STEPS, Failure
from wcsim.scenario.text.news.forms import GRAMMAR, PLAIN_GRAMMAR
from wcsim.scenario.text.news.matching import Matcher, TooLongError
from wcsim.scenario.text.news.meaning import CardReader
from wcsim.scenario.text.news.tokens import LEADER, Tokens

_LONGEST_TEXT = 4_000


@lru_cache(maxsize=1024)
def read_card(
    text: str, names: BoardNames, *, whole_names: bool = False, use: Use = Use.CARD
) -> tuple[Step, ...]:
    """Raises ValueError with the cause, also for a reading that would rest on a guess.

    With `whole_names`, no part of a name on the board stands for it.
    """
    one_line = tidy(text)
    if len(one_line) > _LONGEST_TEXT:
        raise ValueError(Message("cause.card.long_text", limit=_LONGEST_TEXT))
    if not one_line:
        raise ValueError(Message("cause.card.empty"))
    lines = "\n".join(filter(None, map(tidy, text.splitlines())))
    versions = dict.fromkeys((lines, one_line))
    failed: list[Matcher] = []
    try:
        # `leader` is the leading player only where it cannot be a card.
        for is_player in (False, True) if LEADER.search(one_line) else (False,):
            tokens = [
                Tokens(x, names, whole_names=whole_names, leader_is_player=is_player)
                for x in versions
            ]
            wide = [Matcher(GRAMMAR, each) for each in tokens]
            if (steps := _best_reading(wide, use)) is not None:
                return steps
            failed += wide
        raise Failure(max(failed, key=lambda each: each.furthest)).error()
    except TooLongError:
        raise ValueError(TOO_MANY_STEPS) from None


def _best_reading(wide: list[Matcher], use: Use) -> tuple[Step, ...] | None:
    """The plainest reading wins. Then a line break ends a step, unless that makes no sense."""
    one_line = wide[-1].tokens
    for matcher in Matcher(PLAIN_GRAMMAR, one_line, is_plain=True), *wide:
        if matcher.matches("empty_card", 0):
            return ()
        if clauses := Splitter(matcher).clauses():
            return CardReader(matcher.tokens, use).read(clauses)
    if any(Splitter(matcher, is_careful=False).clauses() for matcher in wide):
        raise ValueError(Message("cause.card.which_target", text=quoted(one_line.text)))
    return None


def parse_steps(text: str, board: Sequence[BoardField]) -> tuple[Step, ...]:
    """Raises ValueError with the cause if the card cannot be played on this board."""
    return read_card(text, names_on(board))
