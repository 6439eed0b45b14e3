"""From a card's text to its steps.

Names may hold any character, so the text is not split up front. At each step the parser tries
every name on the board that fits, and keeps the reading under which the rest makes sense.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NoReturn

from wcsim.scenario.model.board import BoardField
from wcsim.scenario.model.limits import MAX_NAME_LENGTH, MAX_NEWS_STEPS
from wcsim.scenario.model.news import Step, Target, Thing, Who
from wcsim.scenario.text.cells import plain_dashes, read_whole
from wcsim.scenario.text.names import Lexicon, fold, nearest, quoted, tidy
from wcsim.scenario.text.news.forms import ENDS, FORMS, WHAT_WE_CAN_PLAY
from wcsim.scenario.text.news.phrases import THINGS, WHO


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


_LONGEST_TEXT = 4_000
_END = _pattern(ENDS)
_SEPARATOR = _pattern(r" ?(?:(?P<apart>;)|,(?: and | und )?|(?:and|und) |\.?$) ?")
_OTHERWISE = _pattern(r"(?:otherwise|sonst):? ")
_ARTICLE = _pattern(r"(?:the|der|die) ")
_QUOTED = _pattern(r'(?:(?P<kind>region|property|city) )?(?:"((?:[^"]|"")+)"|[„“]([^“”]+)[“”])')
_NOTHING = _pattern(r"(?:nothing(?: happens)?|no effect|none|nichts(?: passiert)?)\.?")
_UNTARGETED = {effect: form.pattern for effect, form in FORMS.items() if not form.has_target}
_TARGETED = {effect: form.pattern for effect, form in FORMS.items() if form.has_target}


class NotOnBoardError(ValueError):
    """The card would be playable on a board that had this name, and had it once."""


class NewsParser:
    def __init__(self, board: Sequence[BoardField]) -> None:
        self._names = {
            Who.PROPERTY: Lexicon({each.name: each.name for each in board if each.is_property}),
            Who.REGION: Lexicon({each.region: each.region for each in board if each.region}),
        }

    def parse(self, text: str) -> tuple[Step, ...]:
        text = tidy(text)
        if len(text) > _LONGEST_TEXT:
            raise ValueError(f"is longer than the limit of {_LONGEST_TEXT:,} characters")
        if not text:
            raise ValueError("is empty; write 'nothing' for a card without an effect")
        if _NOTHING.fullmatch(text):
            return ()
        steps: list[Step] = []
        joined: Step | None = None  # the step before, if only a comma or "and" lies between
        while text:
            if len(steps) == MAX_NEWS_STEPS:
                raise ValueError(f"has more than the limit of {MAX_NEWS_STEPS} steps")
            otherwise = _OTHERWISE.match(text)
            text = text[otherwise.end() :] if otherwise else text
            implied = joined.target if joined else None if steps else Target()
            parts, text = self._step(text, implied)
            steps.append(Step(**parts, otherwise=bool(otherwise or (joined and joined.otherwise))))
            separator = _SEPARATOR.match(text)
            assert separator, "every step's pattern ends before a separator"
            joined = None if separator["apart"] else steps[-1]
            text = text[separator.end() :]
        return tuple(steps)

    def _step(self, text: str, implied: Target | None) -> tuple[dict[str, Any], str]:
        """The parts of the first step, and the text after it."""
        for targets, rest in self._targets(text):
            if found := self._action(rest):
                return found[0] | {"target": _only(targets)}, found[1]
        for effect, pattern in _UNTARGETED.items():
            if match := pattern.match(text):
                return {"effect": effect, **_quantity(match)}, text[match.end() :]
        if found := self._action(text):
            if implied is None:
                raise ValueError(f"{quoted(text)} needs a target before it, such as 'drawer'")
            return found[0] | {"target": implied}, found[1]
        return self._explain(text)

    def _action(self, text: str) -> tuple[dict[str, Any], str] | None:
        for effect, pattern in _TARGETED.items():
            if match := pattern.match(text):
                parts, rest = {"effect": effect, **_quantity(match)}, text[match.end() :]
                if not FORMS[effect].has_receiver:
                    return parts, rest
                for targets, after in self._targets(rest):
                    if _END.match(after):
                        return parts | {"to": _only(targets)}, after
                self._unknown_name(re.split("[;,]", rest)[0])
        return None

    def _targets(self, text: str) -> Iterator[tuple[list[Target], str]]:
        """Each way in which the text starts with a target, longest first, and the rest."""
        if match := _QUOTED.match(text):
            kinds = {"": [*self._names], "region": [Who.REGION]}
            wanted = kinds.get((match["kind"] or "").lower(), [Who.PROPERTY])
            name = match[3] or match[2].replace('""', '"')
            if named := [each for each in self._named(name) if each.who in wanted]:
                yield named, text[match.end() :]
        for end in range(min(len(text), 2 * MAX_NAME_LENGTH), 0, -1):
            phrase, rest = text[:end], text[end:]
            # A sign belongs to the amount, although spelling ignores hyphens.
            if phrase[-1] in " -" or (phrase[-1].isalnum() and rest[:1].isalnum()):
                continue
            article = _ARTICLE.match(phrase)
            bare = phrase[article.end() :] if article else phrase
            targets = self._named(phrase) or self._named(bare)
            if (who := WHO.get(bare)) is not None:
                targets.append(Target(who=who))
            if targets:
                # Where a city is called Drawer, "the drawer" still means the player.
                yield (targets[-1:] if who is not None and article else targets), rest

    def _named(self, text: str) -> list[Target]:
        found = {who: names.get(text) for who, names in self._names.items()}
        same = {who: name for who, name in found.items() if name and fold(name) == fold(text)}
        return [Target(who=who, name=name) for who, name in (same or found).items() if name]

    def _explain(self, text: str) -> NoReturn:
        step = text.split(";")[0]
        if re.search(r"[-+] ?[0-9.,]+ ?$", plain_dashes(step)):
            raise ValueError(f"{quoted(step)} does not say of what; add b, corpz or another thing")
        for start in range(1, min(len(step), 2 * MAX_NAME_LENGTH)):
            if any(pattern.match(step, start) for pattern in _TARGETED.values()):
                self._unknown_name(step[:start])
        raise ValueError(f"cannot play {quoted(step)}. {WHAT_WE_CAN_PLAY}")

    def _unknown_name(self, name: str) -> NoReturn:
        known = [*self._names[Who.PROPERTY].names, *self._names[Who.REGION].names, *WHO.names]
        guess = nearest(name, known)
        hint = f"; did you mean '{guess}'?" if guess else f". {WHAT_WE_CAN_PLAY}"
        raise NotOnBoardError(f"{quoted(name)} is not on the board{hint}")


def _only(targets: list[Target]) -> Target:
    if len(targets) > 1:
        readings = [
            f'{each.who.word} "{each.name}"' if each.name else f"the {targets[0].name.lower()}"
            for each in targets
        ]
        raise NotOnBoardError(f"'{targets[0].name}' is ambiguous; write {' or '.join(readings)}")
    return targets[0]


def _quantity(match: re.Match[str]) -> dict[str, Any]:
    found = match.groupdict()
    parts: dict[str, Any] = {}
    if "number" in found:
        parts["amount"] = read_whole(found.get("sign", "") + found["number"])
    if "thing" in found:
        parts["thing"] = Thing.MONEY if found["money"] else THINGS.get(found["thing"])
        if parts["thing"] is None:
            guess = nearest(found["thing"], THINGS.names)
            hint = f"; did you mean '{guess}'?" if guess else "."
            raise ValueError(f"cannot play with {quoted(found['thing'])}{hint} {WHAT_WE_CAN_PLAY}")
    return parts


def parse_steps(text: str, board: Sequence[BoardField]) -> tuple[Step, ...]:
    """Raises ValueError with the cause if the card cannot be played on this board."""
    return NewsParser(board).parse(text)
