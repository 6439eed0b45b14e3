"""Running text. A string is always literal; emphasis and terms are objects, never markup."""

from dataclasses import dataclass
from string import Formatter

from wcsim.report.language import Language


@dataclass(frozen=True)
class Term:
    """A word of the trade. Its meaning is printed where it first appears in a section."""

    text: str
    meaning: str


@dataclass(frozen=True)
class Strong:
    text: str


@dataclass(frozen=True)
class Code:
    """Something to type, such as a setting."""

    text: str


Span = str | Term | Strong | Code
Prose = Span | tuple[Span, ...]


def spans(prose: Prose) -> tuple[Span, ...]:
    return prose if isinstance(prose, tuple) else (prose,)


def literal(prose: Prose) -> str:
    return "".join(span if isinstance(span, str) else span.text for span in spans(prose))


def phrase(language: Language, key: str, /, **values: Prose) -> tuple[Span, ...]:
    """A catalogue entry whose placeholders may be filled with terms, emphasis or code."""
    parts: list[Span] = []
    for literal, name, _, _ in Formatter().parse(language.wording[key]):
        parts += [literal, *(spans(values[name]) if name else ())]
    return tuple(part for part in parts if part)
