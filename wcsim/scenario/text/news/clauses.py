"""Cuts a card into clauses: the pieces of text that each say one effect."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from wcsim.scenario.model.limits import MAX_NEWS_STEPS
from wcsim.scenario.text.news.matching import Match, Matcher, TooLongError

_KINDS = ("target_first", "for_the_table", "target_last", "no_target", "bare_target_last")


class Clause(NamedTuple):
    joint: str  # to the clause before: "stop", "comma", "line" or "space"; "start" for the first
    match: Match


class _Opening(NamedTuple):
    """A place at which a clause may start."""

    position: int
    joint: str
    kinds: tuple[str, ...] = _KINDS
    is_led: bool = False  # whether the target in force stood in front of its own clause


def _returns_stoxx(match: Match) -> bool:
    return bool(match.first("return_stoxx") and match.first("ICONS"))


class Splitter:
    """If `is_careful`, a mere space parts two clauses only where no target could serve either."""

    def __init__(self, matcher: Matcher, *, is_careful: bool = True) -> None:
        self._matcher, self._is_careful = matcher, is_careful
        self._dead_ends: set[_Opening] = set()

    def clauses(self) -> list[Clause]:
        """Empty if no reading reaches the end of the text."""
        return self._from(_Opening(0, "start"), 0)

    def _from(self, opening: _Opening, count: int) -> list[Clause]:
        if opening in self._dead_ends:
            return []
        for match in self._candidates(opening):
            if count == MAX_NEWS_STEPS:
                raise TooLongError
            clause = Clause(opening.joint, match)
            if self._matcher.matches("ending", match.end):
                return [clause]
            is_led = match.name == "target_first" or (match.name == "no_target" and opening.is_led)
            for sequel in self._sequels(match, is_led=is_led):
                if rest := self._from(sequel, count + 1):
                    return [clause, *rest]
        self._dead_ends.add(opening)
        return []

    def _candidates(self, opening: _Opening) -> Iterator[Match]:
        matches = self._matcher.matches
        found = (each for kind in opening.kinds for each in matches(kind, opening.position))
        text = self._matcher.tokens.text
        if any(text.startswith(" ", each.end) for each in matches("else", opening.position)):
            # The word comes before a city of that name.
            return iter(sorted(found, key=lambda each: not each.first("else")))
        # In `all 🛢️ > bank`, all is the amount, and not the players.
        for_all = matches("for_the_table", opening.position) * ("for_the_table" in opening.kinds)
        return chain(filter(_returns_stoxx, for_all), found)

    def _sequels(self, clause: Match, *, is_led: bool) -> Iterator[_Opening]:
        for joint in self._matcher.matches("joint", clause.end):
            if joint.first("STOP", "SLASH"):
                yield _Opening(joint.end, "stop")
            else:
                name = "comma" if joint.first("COMMA", "AND", "THEN") else "line"
                yield _Opening(joint.end, name, is_led=is_led)
        if self._matcher.is_plain:
            return
        yield _Opening(clause.end, "space", self._after_a_space(clause, is_led=is_led), is_led)
        for dash in self._matcher.matches("dash", clause.end):
            yield _Opening(dash.end, "stop", ("target_first", "for_the_table"))

    def _after_a_space(self, clause: Match, *, is_led: bool) -> tuple[str, ...]:
        """In `+15b Paris -35b`, Paris could be meant by the first amount, the second, or both."""
        if not self._is_careful:
            return _KINDS
        parties = clause.all("subject", "receiver", "payer")
        if any(each.end == clause.end for each in parties):
            return tuple(each for each in _KINDS if each != "no_target")
        if clause.name == "no_target" and not is_led and not parties:
            return ("no_target", "for_the_table")
        return _KINDS
