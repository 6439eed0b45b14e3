"""From a card's steps to the text that reads back as the same steps."""

from collections.abc import Sequence
from contextlib import suppress

from wcsim.scenario.model.board import BoardField
from wcsim.scenario.model.news import Step, Target, Thing
from wcsim.scenario.text.news.forms import FORMS
from wcsim.scenario.text.news.parse import parse_steps
from wcsim.scenario.text.news.vocabulary import WHO_PHRASES


def describe_steps(steps: Sequence[Step], board: Sequence[BoardField]) -> str:
    """Names go in quotes only where this board would let them be misread."""
    text = _describe(steps, explicit=False)
    with suppress(ValueError):
        if parse_steps(text, board) == tuple(steps):
            return text
    return _describe(steps, explicit=True)


def _describe(steps: Sequence[Step], *, explicit: bool) -> str:
    phrases = [
        ("otherwise " if step.otherwise else "")
        + FORMS[step.effect].format(
            target=_target(step.target, explicit),
            to=_target(step.to, explicit),
            amount=step.amount,
            unit="b" if step.thing == Thing.MONEY else f" {step.thing.word}",
            thing="cash" if step.thing == Thing.MONEY else step.thing.word,
            share="-all" if step.amount == -100 else f"{step.amount:+}%",
            size="all" if step.amount == 100 else f"{step.amount}%",
        )
        for step in steps
    ]
    return "; ".join(phrases) or "nothing"


def _target(target: Target, explicit: bool) -> str:
    if not explicit:
        return target.name or WHO_PHRASES[target.who]
    name = target.name.replace('"', '""')
    return f'{target.who.word} "{name}"' if name else f"the {WHO_PHRASES[target.who]}"
