"""Fits the rules of a grammar to tokens.

A rule is a list of alternatives, each a row of items. An item is a rule's name or a `Tag`;
`A|B` is either, and `A?` may be left out. Earlier alternatives win, as far as the rest fits.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from wcsim.scenario.text.news.tags import Tag
from wcsim.scenario.text.news.tokens import Tokens

_DEEPEST = 50


class TooLongError(ValueError):
    pass


class Match(NamedTuple):
    """A piece of text as a rule or token."""

    name: str
    start: int
    end: int
    parts: tuple["Match", ...] = ()
    value: Any = None  # of a token

    def all(self, *names: str) -> list["Match"]:
        """The outermost parts with one of these names, at any depth."""
        return [
            found
            for part in self.parts
            for found in ([part] if part.name in names else part.all(*names))
        ]

    def first(self, *names: str) -> "Match | None":
        return next(iter(self.all(*names)), None)


class Item(NamedTuple):
    choices: tuple[str, ...]
    optional: bool


Grammar = dict[str, list[list[Item]]]


def grammar_of(rules: Mapping[str, Sequence[str]]) -> Grammar:
    def item(text: str) -> Item:
        choices = tuple(text.removesuffix("?").split("|"))
        if unknown := [
            each for each in choices if each not in rules and each not in Tag.__members__
        ]:
            raise KeyError(f"the grammar has no {unknown[0]}")
        return Item(choices, text.endswith("?"))

    return {name: [[*map(item, row.split())] for row in rows] for name, rows in rules.items()}


class Matcher:
    """Also notes how far the text made sense, and what could have come there."""

    def __init__(self, grammar: Grammar, tokens: Tokens, *, is_plain: bool = False) -> None:
        """A plain reading passes over no decoration."""
        self.tokens, self._grammar, self.is_plain = tokens, grammar, is_plain
        self.furthest = 0
        self.expected: set[Tag] = set()
        self.last_read: list[Match] = []  # the tokens that end at `furthest`
        self._known: dict[tuple[str, int], list[Match]] = {}
        self._depth = 0

    def matches(self, name: str, position: int) -> list[Match]:
        """The best reading for each place at which the rule or token can end, best first."""
        if (name, position) not in self._known:
            self._depth += 1
            if self._depth > _DEEPEST:
                raise TooLongError
            by_end: dict[int, Match] = {}
            for match in (self._rule if name in self._grammar else self._token)(name, position):
                by_end.setdefault(match.end, match)
            self._known[name, position] = list(by_end.values())
            self._depth -= 1
        return self._known[name, position]

    def _rule(self, name: str, position: int) -> Iterator[Match]:
        for items in self._grammar[name]:
            rows: dict[int, tuple[Match, ...]] = {position: ()}
            for item in items:
                rows = self._longer(rows, item)
                if not rows:
                    break
            yield from (Match(name, parts[0].start, end, parts) for end, parts in rows.items())

    def _longer(
        self, rows: dict[int, tuple[Match, ...]], item: Item
    ) -> dict[int, tuple[Match, ...]]:
        longer: dict[int, tuple[Match, ...]] = {}
        for end, parts in rows.items():
            for choice in item.choices:
                for match in self.matches(choice, end):
                    longer.setdefault(match.end, (*parts, match))
            if item.optional:
                longer.setdefault(end, parts)
        return longer

    def _token(self, name: str, position: int) -> Iterator[Match]:
        if position == self.furthest:
            self.expected.add(Tag[name])
        for token in self.tokens.at(position, Tag[name], is_plain=self.is_plain):
            match = Match(name, token.start, token.end, value=token.value)
            if token.end > self.furthest:
                self.furthest, self.expected, self.last_read = token.end, set(), []
            if token.end == self.furthest:
                self.last_read.append(match)
            yield match
