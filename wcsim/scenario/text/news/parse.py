"""From a card's text to its steps."""

from collections.abc import Sequence
from functools import lru_cache

from wcsim.scenario.model.board import BoardField
from wcsim.scenario.model.news import Step
from wcsim.scenario.text.names import quoted, tidy
from wcsim.scenario.text.news.board_names import BoardNames, names_on
from wcsim.scenario.text.news.clauses import Splitter
from wcsim.scenario.text.news.explain import TOO_MANY_STEPS, Failure
from wcsim.scenario.text.news.forms import GRAMMAR, PLAIN_GRAMMAR
from wcsim.scenario.text.news.matching import Matcher, TooLongError
from wcsim.scenario.text.news.meaning import CardReader, Reading
from wcsim.scenario.text.news.tokens import Tokens

_LONGEST_TEXT = 4_000


@lru_cache(maxsize=1024)
def read_card(text: str, names: BoardNames, *, exact_names: bool = False) -> Reading:
    """The steps, and what is doubtful about them. Raises ValueError with the cause.

    With `exact_names`, no short, long or translated name stands for one on the board.
    """
    one_line = tidy(text)
    if len(one_line) > _LONGEST_TEXT:
        raise ValueError(f"is longer than the limit of {_LONGEST_TEXT:,} characters")
    if not one_line:
        raise ValueError("is empty; write 'nothing' for a card without an effect")
    lines = "\n".join(filter(None, map(tidy, text.splitlines())))
    versions = dict.fromkeys((lines, one_line))
    try:
        return _best_reading([Tokens(each, names, exact_names=exact_names) for each in versions])
    except TooLongError:
        raise ValueError(TOO_MANY_STEPS) from None


def _best_reading(versions: list[Tokens]) -> Reading:
    """The plainest reading wins. Then a line break ends a step, unless that makes no sense."""
    wide = [Matcher(GRAMMAR, tokens) for tokens in versions]
    for matcher in Matcher(PLAIN_GRAMMAR, versions[-1], is_plain=True), *wide:
        if matcher.matches("empty_card", 0):
            return Reading(())
        if clauses := Splitter(matcher).clauses():
            return CardReader(matcher.tokens).read(clauses)
    if any(Splitter(matcher, is_careful=False).clauses() for matcher in wide):
        raise ValueError(
            f"{quoted(versions[-1].text)} does not show which amount is for which target; "
            "start each step with its target, and put a semicolon between steps"
        )
    raise Failure(max(wide, key=lambda each: each.furthest)).error()


def parse_steps(text: str, board: Sequence[BoardField]) -> tuple[Step, ...]:
    """Raises ValueError with the cause if the card cannot be played on this board."""
    return read_card(text, names_on(board)).steps
