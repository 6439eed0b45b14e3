"""From a card's steps to the text that reads back as the same steps."""

from collections.abc import Sequence
from contextlib import suppress

from wcsim.scenario.model.board import BoardField
from wcsim.scenario.model.news import Step, Target, Thing, Who
from wcsim.scenario.text.news.forms import FORMS
from wcsim.scenario.text.news.parse import parse_steps
from wcsim.scenario.text.news.places import place_text
from wcsim.scenario.text.news.vocabulary import WHO_PHRASES


def describe_steps(
    steps: Sequence[Step],
    board: Sequence[BoardField],
    *,
    drawer: str = "drawer",
    says_span: bool = False,
) -> str:
    """Names go in quotes only where this board would let them be misread.

    `drawer` is the word for the player it happens to. With `says_span`, a lasting change says so.
    """
    lasting = " for good" * says_span
    text = _describe(steps, drawer, lasting, explicit=False)
    with suppress(ValueError):
        if parse_steps(text, board) == tuple(steps):
            return text
    return _describe(steps, "drawer", lasting, explicit=True)


def _describe(steps: Sequence[Step], drawer: str, lasting: str, *, explicit: bool) -> str:
    phrases = [
        ("otherwise " if step.otherwise else "")
        + FORMS[step.effect].format(
            target=_target(step.target, drawer, explicit),
            to=_target(step.to, drawer, explicit),
            whose=f" of {_target(step.target, drawer, explicit)}"
            * (step.target.who != Who.EVERYONE),
            span=f" for {step.rounds} round{'s' * (step.rounds > 1)}" if step.rounds else lasting,
            way=f"{abs(step.amount)} {'ahead' if step.amount > 0 else 'back'}",
            place=place_text(step.place, explicit=explicit),
            amount=step.amount,
            unit="b" if step.thing == Thing.MONEY else f" {step.thing.word}",
            thing="cash" if step.thing == Thing.MONEY else step.thing.word,
            share="-all" if step.amount == -100 else f"{step.amount:+}%",
            size="all" if step.amount == 100 else f"{step.amount}%",
        )
        for step in steps
    ]
    return "; ".join(phrases) or "nothing"


def _target(target: Target, drawer: str, explicit: bool) -> str:
    if not explicit:
        return target.name or WHO_PHRASES[target.who].replace("drawer", drawer)
    name = target.name.replace('"', '""')
    return f'{target.who.word} "{name}"' if name else f"the {WHO_PHRASES[target.who]}"
