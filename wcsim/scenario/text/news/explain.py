"""Why a card does not fit the grammar, told by the word at which it stops making sense."""

import re

from wcsim.scenario.model.limits import MAX_NEWS_STEPS
from wcsim.scenario.model.news import Thing
from wcsim.scenario.text.names import fold, nearest, quoted
from wcsim.scenario.text.news.amounts import unknown_thing_icon
from wcsim.scenario.text.news.icons import ICON
from wcsim.scenario.text.news.matching import Matcher
from wcsim.scenario.text.news.tokens import Token, Tokens
from wcsim.scenario.text.news.vocabulary import Tag, spellings

TOO_MANY_STEPS = (
    f"has more than the limit of {MAX_NEWS_STEPS} steps, counting each target and each thing"
)
_BY_TRAIT = (
    "picks players by a personal trait, which a simulation cannot know; "
    "write 'group A' for a random half of the players"
)
_OF_WHAT = "does not say of what; add b, corpz or another thing"
_THINGS = ", ".join(["b", *(each.word for each in Thing if each != Thing.MONEY)])
_VERBS = {Tag.GAIN, Tag.LOSE, Tag.PAY, Tag.GIVE, Tag.GO, Tag.RAZE, Tag.RETURN, Tag.SCALE}
_ENDS = {Tag.END, Tag.STOP, Tag.BREAK, Tag.COMMA, Tag.AND}
_AFTER_A_NAME = {*_VERBS, *_ENDS, Tag.PLUS, Tag.MINUS, Tag.NUMBER, Tag.ARROW, Tag.COLON, Tag.ICONS}
# `whoever last ...`, `players with ...`, `the funniest player`
_DESCRIPTION = re.compile(
    r"\b(?:whoever|anyone|anybody|wer|\w+est (?:player|person)|\w+ste[nr]? (?:spieler|player)|"
    r"(?:players?|playerz|person|everyone|everybody|all|those|spieler|alle|jeder),? "
    r"(?:who|whose|that|with|without|named|mit|ohne|der|die|dessen|deren))\b",
    re.IGNORECASE,
)
_OF_THE_GAME = re.compile(
    r"\b(?:cit(?:y|ies)|stadt|städten?|corpz|stoxx|cards?|karten?|cash|money|geld|oceans?|ozeanen?|"
    r"owns?|besitzt|crisis|krise|army|armee|rolls?|würfelt|[0-9]+b)\b",
    re.IGNORECASE,
)
_SIGNED = re.compile(r"[-+−–] ?[0-9]+ ")
_NEAR = 0.75


class NotOnBoardError(ValueError):
    """The card would be playable on a board that had this name, and had it once."""


def unknown_target_icon(icon: str) -> str:
    return f"the icon {icon} is no target that wcsim knows; write a name, 'drawer' or 'everyone'"


def explain(matcher: Matcher) -> ValueError:
    tokens, expected = matcher.tokens, matcher.expected
    start = tokens.starts(matcher.furthest)[-1]
    step_start = max(tokens.text.rfind(mark, 0, start) for mark in ";\n") + 1
    step_end = start + len(re.split("[;\n]", tokens.text[start:])[0])
    read = {each.name for each in matcher.last_read}
    wants_thing = Tag.THING in expected and bool(read & {"NUMBER", "PLUS", "MINUS", "TIMES"})
    if not tokens.exact_names and (cause := _beyond_the_game(tokens, step_start, start, step_end)):
        return ValueError(cause)
    if number := _bare_number(tokens, step_start, start):
        return ValueError(f"{quoted(number)} {_OF_WHAT}")
    is_known = bool(tokens.words(start) or tokens.targets(start))
    if is_known and (icons := tokens.unknown_icons(matcher.furthest, start)):
        if wants_thing or Tag.TARGET not in expected:
            return ValueError(unknown_thing_icon(icons[0]))
        return ValueError(unknown_target_icon(icons[0]))
    before = tokens.text[step_start : matcher.furthest].strip()
    if start == step_end or _tags(tokens, start) & _ENDS:
        return ValueError(_unfinished(before or tokens.text, read, expected))
    word = tokens.atom(start)
    if wants_thing and not is_known and "NUMBER" in read:
        hint = _hint(word, tokens, {Tag.THING}) or f"; write one of {_THINGS}"
        return ValueError(f"{quoted(word)} is nothing that a card can give or take{hint}")
    if (not is_known or tokens.exact_names) and (error := _unknown_name(matcher, start)):
        return error
    where = f"after {quoted(before[-60:])}" if before else "at the start of a step"
    if is_known:
        word = tokens.text[
            start : max(x.end for x in (*tokens.words(start), *tokens.targets(start)))
        ]
        return ValueError(f"{quoted(word)} does not fit {where}")
    if ICON.match(word):
        return ValueError(unknown_thing_icon(word))
    return ValueError(f"cannot read {quoted(word)} {where}{_hint(word, tokens, expected)}")


def _tags(tokens: Tokens, start: int) -> set[Tag]:
    return {each.tag for each in tokens.words(start)}


def _find(tokens: Tokens, tag: Tag, start: int, end: int) -> Token | None:
    """The first such word that is no part of a name."""
    while start < end:
        if names := tokens.targets(start):
            start = names[0].end
        elif found := [each for each in tokens.words(start) if each.tag == tag]:
            return found[0]
        else:
            start += len(tokens.atom(start)) or 1
    return None


def _bare_number(tokens: Tokens, start: int, end: int) -> str:
    """A signed number with the next step right behind it, as in `Paris -35 Tokyo +1 oil`."""
    for found in _SIGNED.finditer(tokens.text, start, end):
        tags = _tags(tokens, found.end())
        goes_on = tokens.targets(found.end()) or tags & {Tag.PLUS, Tag.MINUS}
        if goes_on and Tag.THING not in tags and not tokens.unknown_icons(found.end(), end):
            return found[0]
    return ""


def _beyond_the_game(tokens: Tokens, step_start: int, start: int, end: int) -> str:
    """The cause, if the step wants something that no wording could express."""
    text = tokens.text
    described = _DESCRIPTION.search(text, step_start, end)
    if described and described.start() <= start:
        words = re.split(
            r" ?[-+:]|,? (?:gets?|pays?|loses?|zahlt|bekommt|erhält|verliert)\b",
            text[described.start() : end],
        )[0]
        if _OF_THE_GAME.search(words):
            return (
                f"cannot pick players by {quoted(words)}; a card can pick the richest, the "
                "poorest, the lowest or highest roll, or the owner of a property"
            )
        if not any(
            tokens.targets(at) and tokens.targets(at)[0].value.targets[0].name
            for at in range(described.end(), described.start() + len(words))
        ):
            return f"{quoted(words)} {_BY_TRAIT}"
    trait = _find(tokens, Tag.TRAIT, start, end)
    if trait and not _OF_THE_GAME.match(text, trait.end + 1):
        return f"{quoted(text[trait.start : trait.end])} {_BY_TRAIT}"
    if word := _find(tokens, Tag.UNPLAYABLE, start, end):
        return f"cannot play {quoted(text[word.start : word.end])}: {word.value}"
    return ""


def _unfinished(text: str, read: set[str], expected: set[Tag]) -> str:
    step = quoted(text[-90:])
    if read & {"NUMBER"} and not read & {"TARGET"}:
        return f"{step} {_OF_WHAT}"
    if read & {"TARGET", "NAME", "OWNER", "REST"} and Tag.PLUS in expected:
        return f"{step} does not say what happens to its last target; add an amount, such as +1 oil"
    if read & {"THING", "ICONS", "CURRENCY", "PERCENT"} and Tag.ARROW in expected:
        return f"{step} does not say whether it is a gain or a loss; put + or - before the amount"
    if "CITIES" in read:
        return f"{step} needs a region, as in 'all cities in Europe'"
    lacking = (
        "an amount" if Tag.NUMBER in expected else "a target" if Tag.TARGET in expected else "more"
    )
    return f"{step} ends too early; {lacking} must follow"


def _unknown_name(matcher: Matcher, start: int) -> NotOnBoardError | None:
    """Unknown words where a target belongs, with a deed after them or an arrow before."""
    tokens, end = matcher.tokens, start
    named = [each.start for each in matcher.last_read if each.name in ("TARGET", "NAME")]
    if not matcher.expected & {Tag.TARGET, Tag.NAME} or (named and not tokens.exact_names):
        return None
    after = start
    while after == start or not _ends_name(tokens, after):
        end = after + len(tokens.atom(after))
        after = tokens.starts(end)[-1]
    is_receiver = any(each.name in ("ARROW", "TO", "FOR", "FROM") for each in matcher.last_read)
    if _tags(tokens, after) & (_ENDS - {Tag.AND, Tag.COMMA}) and not is_receiver:
        return None
    name = tokens.text[min([start, *named]) : end]
    return NotOnBoardError(f"{quoted(name)} is not on the board{_hint(name, tokens, {Tag.TARGET})}")


def _ends_name(tokens: Tokens, start: int) -> bool:
    is_hyphen = re.fullmatch(r"[^\W\d]-[^\W\d]", tokens.text[start - 1 : start + 2])
    return bool(_tags(tokens, start) & _AFTER_A_NAME) and not is_hyphen


def _hint(word: str, tokens: Tokens, expected: set[Tag]) -> str:
    names = tokens.names.names if expected & {Tag.TARGET, Tag.NAME} else []
    wanted = expected | ({Tag.WHO} if Tag.TARGET in expected else set())
    words = [phrase for phrase, tag, _ in spellings() if tag in wanted and len(phrase) > 2]
    similar = tokens.names.similar(word).targets if names else []
    guess = similar[0].name if similar else nearest(word, [*words, *names], _NEAR)
    return f"; did you mean '{guess}'?" if guess and fold(guess) != fold(word) else ""
