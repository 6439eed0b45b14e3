"""The tokens that stand at each place in a card's text.

A name may hold any character, and an influence may be called Oil, so the text is not cut up in
advance. The grammar asks for a kind of token at a place, and gets all that fit, longest first.
"""

import re
import unicodedata
from collections.abc import Iterator
from typing import Any, NamedTuple

from wcsim.scenario.model.limits import MAX_NAME_LENGTH
from wcsim.scenario.model.news import Target, Thing, Who
from wcsim.scenario.text.names import Lexicon
from wcsim.scenario.text.news.board_names import BoardNames
from wcsim.scenario.text.news.icons import ICON, thing_shown
from wcsim.scenario.text.news.lookup import meanings
from wcsim.scenario.text.news.tags import Tag
from wcsim.scenario.text.news.vocabulary import WHO_PHRASES

_DIGITS = "(?:[0-9０-９]\ufe0f?\u20e3?)+"
_NUMBER = re.compile(f"{_DIGITS}(?:[.,'’ ]{_DIGITS})*(?:,--?(?= ?[^\\W\\d]))?")
_HASHTAG = re.compile(r"#[^\W\d]\w*")
_KEYCAP = re.compile("[\ufe0f\u20e3]")
# The smallest pieces of text: an icon, a word, a run of digits, or any other character.
_ATOM = re.compile(rf"{ICON.pattern}|[^\W\d_]+|{_DIGITS}|[^ ]\ufe0f?")
_LONGEST_PHRASE = 8  # atoms
_LONGEST_NAME = 2 * MAX_NAME_LENGTH + 10  # with its quotes doubled, and its kind before it
_MOST_DECORATION = 60  # in a row
_ORNAMENTS = set("()[]{}*_#@\"'„“”‚‘’«»`•·~\ufe0f\u200d")
_BULLET = re.compile(r"[-–—](?! ?[0-9])")
_LIST_MARK = re.compile(r"[0-9][.)] |(?:-?>|[→➡▶►👉])\ufe0f?")
_WORDS_ONLY = re.compile(r"[^\W\d_][\w.'’]*(?:[ -][\w.'’]+){0,5}")
LEADER = re.compile(r"\bleader\b", re.IGNORECASE)
_ARTICLE = re.compile(r"(?:the|der|die) ", re.IGNORECASE)
_QUOTED = re.compile(
    r'(?:(?P<kind>region|property|city) )?(?:"((?:[^"]|"")+)"|[„“]([^“”]+)[“”])', re.IGNORECASE
)
# A name on the board overrides any other word for a target. With these, the card must say which.
_RESERVED = Lexicon(
    {phrase: who for who, phrase in WHO_PHRASES.items()},
    {
        "all oceans": "oceans, each ocean, every ocean, alle Ozeane, Ozeane",
        "best cities": "best city, most valuable city, most valuable cities",
        "drawer": "you, du",
        "everyone": "everybody, all, all players, each player, every player, alle, jeder",
        "richest": "richest player, Reichste, Reichster",
        "poorest": "poorest player, Ärmste, Ärmster",
        "two poorest": "2 poorest, two poorest players",
    },
)


class Token(NamedTuple):
    tag: Tag
    start: int
    end: int
    value: Any = None


class Tokens:
    def __init__(
        self, text: str, names: BoardNames, *, whole_names: bool, leader_is_player: bool = False
    ) -> None:
        self._leader_is_player = leader_is_player
        self.text, self.names, self.whole_names = text, names, whole_names
        self._words: dict[int, list[Token]] = {}
        self._targets: dict[int, list[Token]] = {}
        self._starts: dict[int, list[int]] = {}

    def at(self, position: int, tag: Tag, *, is_plain: bool) -> Iterator[Token]:
        """The tokens of one kind that come next, if need be after decoration."""
        for start in self.starts(position)[: 1 if is_plain else None]:
            if tag == Tag.TARGET:
                yield from self.targets(start)
            elif tag == Tag.PLACE:
                yield from self._places(start)
            elif tag == Tag.NAME:
                if self.whole_names:
                    return  # or `Mexico City` could be Mexico and City
                yield from (each for each in self.targets(start) if each.value[0].name)
            else:
                yield from (each for each in self.words(start) if each.tag == tag)

    def starts(self, position: int) -> list[int]:
        """Where the next token may start: here, and after each piece of decoration."""
        if position not in self._starts:
            starts: list[int] = []
            end: int | None = position
            while end is not None and len(starts) <= _MOST_DECORATION:
                starts.append(end + self.text.startswith(" ", end))
                end = self._decoration_end(starts[-1])
            self._starts[position] = starts
        return self._starts[position]

    def atom(self, start: int) -> str:
        found = _ATOM.match(self.text, start)
        return found[0] if found else ""

    def is_name(self, start: int) -> bool:
        is_inside = start > 0 and self.text[start - 1].isalnum()
        return not is_inside and any(each.value[0].name for each in self.targets(start))

    def unknown_icons(self, start: int, end: int) -> list[str]:
        icons = ICON.findall(self.text, start, end)
        return [each for each in icons if thing_shown(each) is None and not meanings(each)]

    def words(self, start: int) -> list[Token]:
        """All tokens but targets that start exactly here."""
        if start not in self._words:
            self._words[start] = [*self._specials(start), *reversed([*self._phrases(start)])]
        return self._words[start]

    def targets(self, start: int) -> list[Token]:
        if start not in self._targets:
            self._targets[start] = [*self._quoted_name(start), *self._plain_targets(start)]
        return self._targets[start]

    def _decoration_end(self, start: int) -> int | None:
        text, atom = self.text, self.atom(start)
        if start == 0 or text[start - 1] == "\n":
            # `2. richest` and `> London` are items only in a list that starts that way.
            is_list = _LIST_MARK.match(text) and text[0] not in "023456789"
            if mark := _BULLET.match(text, start) or (is_list and _LIST_MARK.match(text, start)):
                return mark.end()
        if filler := next((each for each in self.words(start) if each.tag == Tag.FILLER), None):
            return filler.end
        is_plain_icon = ICON.match(atom) and thing_shown(atom) in (None, Thing.MONEY)
        if atom[:1] in _ORNAMENTS or (is_plain_icon and not meanings(atom)):
            return start + len(atom)
        return None

    def _specials(self, start: int) -> Iterator[Token]:
        text = self.text
        if start == len(text):
            yield Token(Tag.END, start, start)
        elif text[start] == "\n":
            yield Token(Tag.BREAK, start, start + 1)
        elif number := _NUMBER.match(text, start):
            digits = unicodedata.normalize("NFKC", _KEYCAP.sub("", number[0]))
            yield Token(Tag.NUMBER, start, number.end(), digits)
        elif (tag := _HASHTAG.match(text, start)) and not self.targets(start + 1):
            yield Token(Tag.HASHTAG, start, tag.end())
        things, end = [], start
        while icon := ICON.match(text, end + text.startswith(" ", end)):
            if (thing := thing_shown(icon[0])) is None:
                break
            things.append(thing)
            end = icon.end()
        if things:
            yield Token(
                Tag.CURRENCY if set(things) == {Thing.MONEY} else Tag.ICONS, start, end, things
            )

    def _phrases(self, start: int) -> Iterator[Token]:
        end = start
        for _ in range(_LONGEST_PHRASE):
            atom = _ATOM.search(self.text, end)
            if not atom or atom[0] == "\n":
                return
            end = atom.end()
            phrase = self.text[start:end]
            # Spelling ignores hyphens, but at either end of a word, one is a sign.
            if phrase.strip("-_") != phrase and phrase not in ("-", "->", "-->", "<-", "<--"):
                continue
            yield from (Token(tag, start, end, value) for tag, value in meanings(phrase).items())

    def _quoted_name(self, start: int) -> Iterator[Token]:
        if match := _QUOTED.match(self.text, start):
            kinds = {"": [Who.PROPERTY, Who.REGION], "region": [Who.REGION]}
            wanted = kinds.get((match["kind"] or "").lower(), [Who.PROPERTY])
            name = match[3] or match[2].replace('""', '"')
            if named := [each for each in self.names.exact(name) if each.who in wanted]:
                yield Token(Tag.TARGET, start, match.end(), named)

    def _possible_names(self, start: int) -> Iterator[tuple[str, int]]:
        """Each with its end, longest first."""
        line = self.text[start : start + _LONGEST_NAME + 1].partition("\n")[0]
        for length in range(min(len(line), _LONGEST_NAME), 0, -1):
            last, following = line[length - 1], line[length : length + 1]
            if last not in " -" and not (last.isalnum() and following.isalnum()):
                yield line[:length], start + length

    def _places(self, start: int) -> Iterator[Token]:
        for phrase, end in self._possible_names(start):
            if found := self.names.places.find(phrase):
                yield Token(Tag.PLACE, start, end, found)

    def _plain_targets(self, start: int) -> Iterator[Token]:
        words = {each.end: each.value for each in self.words(start) if each.tag == Tag.WHO}
        if self._leader_is_player and (leader := LEADER.match(self.text, start)):
            words[leader.end()] = Who.LEADING
        for phrase, end in self._possible_names(start):
            found = self._exact_targets(phrase)
            if not found and end in words:
                found = [Target(who=words[end])]
            if not found and _WORDS_ONLY.fullmatch(phrase):
                found = self.names.similar(phrase, whole=self.whole_names)
            if found:
                yield Token(Tag.TARGET, start, end, found)

    def _exact_targets(self, phrase: str) -> list[Target]:
        article = _ARTICLE.match(phrase)
        bare = phrase[article.end() :] if article else phrase
        named = self.names.exact(phrase) or (self.names.exact(bare) if article else [])
        if (who := _RESERVED.get(bare)) is None:
            return named
        # Where a city is called Drawer, "the drawer" still means the player.
        return [Target(who=who)] if article else [*named, Target(who=who)]
