"""Why a card does not fit the grammar, told by the word at which it stops making sense."""

import re
from functools import cache

from wcsim.message import Message, joined
from wcsim.scenario.model.limits import MAX_NEWS_STEPS
from wcsim.scenario.model.news import Thing
from wcsim.scenario.text.names import fold, nearest, quoted
from wcsim.scenario.text.news.icons import ICON, unknown_target_icon, unknown_thing_icon
from wcsim.scenario.text.news.matching import Matcher
from wcsim.scenario.text.news.tags import Tag
from wcsim.scenario.text.news.tokens import Token
from wcsim.scenario.text.news.vocabulary import OF_FEES, WHO_PHRASES, spellings

TOO_MANY_STEPS = Message("cause.card.many_steps", most=MAX_NEWS_STEPS)
_GROUP_A = Message("cause.card.group_a")
_BY_TRAIT = Message("cause.card.by_trait", advice=_GROUP_A)
_IF_TRAIT = Message("cause.card.if_trait", advice=_GROUP_A)
_OF_WHAT = Message("cause.card.of_what")
_THINGS = ["b", *(each.word for each in Thing if each != Thing.MONEY)]

_VERBS = {Tag.GAIN, Tag.LOSE, Tag.PAY, Tag.GIVE, Tag.GO, Tag.RAZE, Tag.RETURN, Tag.SCALE}
_STOPS = {Tag.END, Tag.STOP, Tag.BREAK}
_ENDS = {*_STOPS, Tag.COMMA, Tag.AND}
_DEEDS = {*_VERBS, Tag.PLUS, Tag.MINUS, Tag.NUMBER, Tag.ARROW, Tag.COLON, Tag.ICONS}
_WORTH_A_HINT = {*_VERBS, Tag.THING, Tag.WHO, Tag.CRISIS, Tag.CRAPS, Tag.NOTHING, Tag.OTHERWISE}

# `whoever last ...`, `players with ...`, `the funniest player`
_DESCRIPTION = re.compile(
    r"\b(?:whoever|anyone|anybody|wer|\w+est (?:player|person)|\w+ste[nr]? (?:spieler|player)|"
    r"(?:players?|playerz|person|people|everyone|everybody|all|those|spieler|alle|jeder),? "
    r"(?:who|whose|that|with|without|named|mit|ohne|der|die|dessen|deren))\b",
    re.IGNORECASE,
)
_OF_THE_GAME = re.compile(
    r"\b(?:cit(?:y|ies)|stadt|städten?|corpz|stoxx|cards?|karten?|cash|money|geld|oceans?|ozeanen?|"
    r"crisis|krise|army|armee|rolls?|würfelt|[0-9]+b)\b",
    re.IGNORECASE,
)
_SIGNED_NUMBER = re.compile(r"[-+−–➕➖] ?[0-9]+(?![0-9.,])")


class NotOnBoardError(ValueError):
    """The card would be playable on a board that had this name, and had it once."""


class Failure:
    """The place at which the reading got stuck, within its step."""

    def __init__(self, matcher: Matcher) -> None:
        self.tokens, self.text = matcher.tokens, matcher.tokens.text
        self.expected, self.last_read = matcher.expected, matcher.last_read
        self.read = {Tag[each.name] for each in matcher.last_read}
        self.read_to = matcher.furthest
        self.start = self.tokens.starts(self.read_to)[-1]
        self.step_start = max(self.text.rfind(mark, 0, self.start) for mark in ";\n") + 1
        self.step_end = self.start + len(re.split("[;\n]", self.text[self.start :])[0])
        self.before = self.text[self.step_start : self.read_to].strip()[-80:]

    def error(self) -> ValueError:
        if self.tokens.whole_names and (error := self._unknown_name()):
            return error
        cause = (
            self._described_players()
            or self._beyond_the_game()
            or self._bare_number()
            or self._unknown_icon()
            or self._unfinished()
            or self._known_word()
        )
        return ValueError(cause) if cause else self._unknown_name() or self._unknown_word()

    def _tags(self, start: int) -> set[Tag]:
        return {each.tag for each in (*self.tokens.words(start), *self.tokens.targets(start))}

    def _find(self, tag: Tag) -> Token | None:
        """The first such word in the rest of the step that is no part of a name."""
        start = min([self.start, *(x.start for x in self.last_read if x.name == "NUMBER")])
        while start < self.step_end:
            if names := self.tokens.targets(start):
                start = names[0].end
            elif found := [each for each in self.tokens.words(start) if each.tag == tag]:
                return found[0]
            else:
                start += len(self.tokens.atom(start)) or 1
        return None

    def _words_end(self, start: int, stops: set[Tag]) -> tuple[int, set[Tag]]:
        """Where the words from here end, and what stops them."""
        while True:
            end = start + len(self.tokens.atom(start))
            start = self.tokens.starts(end)[-1]
            is_inside = re.fullmatch(r"[^\W\d]-[^\W\d]|\w\w.?", self.text[start - 1 : start + 2])
            if (found := self._tags(start) & stops) and not is_inside:
                return end, found

    def _described_players(self) -> str:
        found = _DESCRIPTION.search(self.text, self.step_start, self.step_end)
        if not found or found.start() > self.start:
            return ""
        if self.read & {Tag.OWNS, Tag.WHOEVER} and self.text[self.start : self.start + 1].isupper():
            return ""
        end = self._words_end(found.start(), (_DEEDS | _STOPS) - {Tag.NUMBER})[0]
        words = self.text[found.start() : end]
        if end < self.start or any(self.tokens.is_name(at) for at in range(found.end(), end)):
            return ""
        if _OF_THE_GAME.search(words):
            return Message("cause.card.cannot_pick", words=quoted(words))
        return joined([quoted(words), _BY_TRAIT])

    def _beyond_the_game(self) -> str:
        trait = self._find(Tag.TRAIT)
        if trait and not _OF_THE_GAME.match(self.text, trait.end + 1):
            return joined([quoted(self.text[trait.start : trait.end]), _BY_TRAIT])
        if word := self._find(Tag.UNPLAYABLE):
            return Message(
                "cause.card.cannot_play",
                text=quoted(self.text[word.start : word.end]),
                why=word.value,
            )
        is_percent_due = Tag.PERCENT in self.expected and Tag.THING not in self.expected
        if is_percent_due or (Tag.FEES in self.read and Tag.FEE_SCALE in self.expected):
            return Message(
                "cause.card.cannot_read",
                text=quoted(self.text[self.step_start : self.step_end]),
                why=OF_FEES,
            )
        if Tag.ROUNDS in self.read and Tag.FEES in self.expected:
            return Message("cause.card.only_fees_last", text=quoted(self.before))
        if Tag.CITIES in self.read and Tag.TARGET not in self.read:
            return Message("cause.card.which_cities")
        for each in self.last_read:
            if each.name in ("THING", "ICONS") and self.text[: each.start].rstrip().endswith("/"):
                return Message("cause.card.no_choice")
        return ""

    def _bare_number(self) -> str:
        """A signed number with the next step right behind it, as in `Paris -35 Tokyo +1 oil`."""
        for found in _SIGNED_NUMBER.finditer(self.text, self.step_start, self.start):
            starts = self.tokens.starts(found.end())
            tags = {tag for start in starts for tag in self._tags(start)}
            if tags & {Tag.TARGET, Tag.PLUS, Tag.MINUS} and not tags & {Tag.THING, Tag.CURRENCY}:
                icons = self.tokens.unknown_icons(found.end(), starts[-1])
                return (
                    unknown_thing_icon(icons[0]) if icons else joined([quoted(found[0]), _OF_WHAT])
                )
        return ""

    def _unknown_icon(self) -> str:
        icons = self.tokens.unknown_icons(self.read_to, self.start)
        if not icons or not self._tags(self.start):
            return ""
        if self.read & {Tag.NUMBER, Tag.PLUS, Tag.MINUS, Tag.SHARE, Tag.TARGET, *_VERBS}:
            return unknown_thing_icon(icons[0])
        return unknown_target_icon(icons[0]) if Tag.TARGET in self.expected else ""

    def _unfinished(self) -> str:
        if not self._tags(self.start) & _ENDS:
            return ""
        step, read, expected = quoted(self.before or self.text), self.read, self.expected
        if not any(map(str.isalnum, self.text)) and not ICON.search(self.text):
            return Message("cause.card.says_nothing", step=step)
        if read & {Tag.TARGET, Tag.NAME, Tag.OWNER, Tag.REST} and Tag.PLUS in expected:
            return Message("cause.card.last_target", step=step)
        if Tag.PLACE in expected:
            return Message("cause.card.field_follows", step=step)
        if Tag.NUMBER in read:
            return joined([step, _OF_WHAT])
        if read & {Tag.THING, Tag.ICONS, Tag.CURRENCY, Tag.PERCENT} and Tag.ARROW in expected:
            return Message("cause.card.no_sign", text=step)
        if read & {Tag.ARROW, Tag.TO, Tag.FROM, Tag.FOR, Tag.IN} and Tag.TARGET in expected:
            return Message("cause.card.target_follows", step=step)
        return Message("cause.card.amount_follows", step=step)

    @property
    def _where(self) -> str:
        return (
            Message("cause.card.after", text=quoted(self.before))
            if self.before
            else Message("cause.card.at_start")
        )

    def _known_word(self) -> str:
        known = [*self.tokens.words(self.start), *self.tokens.targets(self.start)]
        if not known:
            return ""
        word = self.text[self.start : max(each.end for each in known)]
        return Message("cause.card.misfit", word=quoted(word), where=self._where)

    def _unknown_name(self) -> NotOnBoardError | None:
        """Unknown words where a target belongs, with a deed after them or an arrow before."""
        is_exact = self.tokens.whole_names
        named = [each.start for each in self.last_read if each.name in ("TARGET", "NAME")]
        if (named and not is_exact) or not (named or self.expected & {Tag.TARGET, Tag.PLACE}):
            return None
        if self._tags(self.start) & _ENDS:
            return None
        end, follows = self._words_end(self.start, _DEEDS | _ENDS)
        if follows & _STOPS and not self.read & {Tag.ARROW, Tag.TO, Tag.FOR, Tag.FROM, Tag.IN}:
            return None
        name = self.text[min([self.start, *named]) : end]
        hint = self._hint(name, {Tag.TARGET} | self.expected & {Tag.PLACE})
        if (
            not hint
            and not is_exact
            and not _OF_THE_GAME.search(name)
            and Tag.PLACE not in self.expected
            and (not name.istitle() or name.endswith(("s", "er")))
        ):
            hint = _IF_TRAIT
        return NotOnBoardError(Message("cause.card.not_on_board", name=quoted(name), hint=hint))

    def _unknown_word(self) -> ValueError:
        word = self.tokens.atom(self.start)
        if ICON.match(word):
            return ValueError(unknown_thing_icon(word))
        if Tag.NUMBER in self.read and Tag.THING in self.expected:
            hint = self._hint(word, {Tag.THING}) or Message(
                "cause.card.one_of_things", things=_THINGS
            )
            return ValueError(Message("cause.card.no_thing", word=quoted(word), hint=hint))
        hint = self._hint(word, self.expected)
        is_of_players = any(x.name == "TARGET" and not x.value[0].name for x in self.last_read)
        if is_of_players and self._words_end(self.start, _DEEDS | _STOPS)[1] & _DEEDS:
            hint = hint or _IF_TRAIT
        return ValueError(
            Message("cause.card.unread", word=quoted(word), where=self._where, hint=hint)
        )

    def _hint(self, word: str, expected: set[Tag]) -> str:
        names = self.tokens.names
        if Tag.PLACE in expected and (place := nearest(word, names.places.names)):
            return Message("cause.card.or_guess", guess=place)
        wants_name = bool(expected & {Tag.TARGET, Tag.NAME})
        expected = expected - {Tag.THING} if Tag.TARGET in self.read else expected
        tags = (expected | ({Tag.WHO} if Tag.TARGET in expected else set())) & _WORTH_A_HINT
        choices = [each for tag in Tag if tag in tags for each in _hints(tag)]
        similar = names.similar(word) if wants_name else []
        guess = similar[0].name if similar else nearest(word, choices + names.names * wants_name)
        return (
            Message("cause.card.or_guess", guess=guess)
            if guess and fold(guess) != fold(word)
            else ""
        )


@cache
def _hints(tag: Tag) -> list[str]:
    """The spellings that are worth suggesting."""
    written = WHO_PHRASES.values()
    words = (phrase for phrase, its_tag, _ in spellings() if its_tag == tag)
    return [each for each in words if len(each) > 2 and (" " not in each or each in written)]
