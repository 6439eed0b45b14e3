"""The words by which a log says that a game was broken off."""

import re

from wcsim.message import Message
from wcsim.scenario.text import cells
from wcsim.scenario.text.names import quoted

_FINISHED = (
    r"(?:finish(?:ed)?|completed?|(?:played )?to the end|played out|done|beendet|abgeschlossen"
    r"|(?:zu ?ende|fertig|durch|aus)(?: ?gespielt)|zu ?ende|fertig|vollständig|vollendet)"
)
_NOT = r"(?:(?:nicht|not|never|nie|didn['’]?t|couldn['’]?t)(?: ganz| mehr| quite)? ?|in|un|non-?)"
_STOPPED = (
    r"(?:abgebrochen|(?:spiel)?abbruch|abgebr|broken? off|abandoned|aborted|cancell?ed|dnf"
    r"|(?:stopped|ended) early|vorzeitig (?:beendet|aufgehört))"
)
BROKEN_OFF = re.compile(rf"\b(?:{_STOPPED}|{_NOT}{_FINISHED})\b\.?", re.IGNORECASE)
_DENIED = re.compile(
    rf"\b(?:nicht|not|kein|ohne|no|never|nie|fast|beinahe|almost|nearly) {_STOPPED}\b",
    re.IGNORECASE,
)
# What may stand beside such a word in a clause that is about the game itself.
_ABOUT_THE_GAME = re.compile(
    r"(?:[0-9:~.]+|das|die|der|the|wir|we|haben|have|had|did|wurde|was|ist|is|leider|sadly|dann"
    r"|then|spiel|partie|game|nach|after|in|um|at|ca|etwa|about|uhr|h|std|stunden?|hours?"
    r"|min(?:s|utes?|uten)?|runden?|rounds?|\W)*+"
)
_REASON = re.compile(r"\b(?:wegen|weil|da|aus|because|due to|as|for lack)\b.*")
_HINT = re.compile(
    r"\b(?:\w*abbr[eu]ch\w*|abzubrechen|brachen|aufgehört|aufhören|vertagt|vorzeitig|zeitmangel"
    r"|keine zeit|zeit (?:war |ist )?(?:um|aus|abgelaufen)|kein ende|ohne (?:ende|sieger)"
    r"|stopped|to stop|gave up|quit|adjourned|called it|out of time|cut short|no winner)\b",
    re.IGNORECASE,
)


def read_broken_off(text: str, *, yes_means: bool) -> bool:
    """A cell of `broken_off` or `finished`: yes or no, or the outcome in words."""
    if BROKEN_OFF.search(_DENIED.sub("", text)):
        return True
    if _DENIED.fullmatch(text) or re.fullmatch(_FINISHED, text, re.IGNORECASE):
        return False
    return cells.read_yes_no(text) == yes_means


def column_for(header: str) -> str | None:
    """`incomplete` and `not abandoned` turn the meaning of the word that they hold."""
    words = re.sub(r"(?i)^(?:is|was|game|spiel|partie)[ _]|[?:]", "", header).replace("_", " ")
    if _DENIED.fullmatch(words):
        return "finished"
    return "broken_off" if BROKEN_OFF.fullmatch(words) else None


def surely_says_broken_off(note: str) -> bool:
    """As `nach 90 min abgebrochen` does, but not `Krieg abgebrochen`."""
    clauses = re.split(r"[,;!()]|: | - |(?<!ca)(?<!min)(?<!std)\. ", note[:500].lower())
    parts = (BROKEN_OFF.subn("", _REASON.sub("", each)) for each in clauses if "?" not in each)
    return any(count and _is_about_the_game(rest) for rest, count in parts)


def _is_about_the_game(text: str) -> bool:
    return all(_ABOUT_THE_GAME.fullmatch(word) for word in re.findall(r"[0-9]+|[^\W\d]+", text))


def refuse_unclear(note: str) -> None:
    """For a game whose ending no cell states."""
    rest = _DENIED.sub("", note)
    if word := BROKEN_OFF.search(rest) or _HINT.search(rest):
        raise ValueError(Message("cause.log.maybe_broken_off", word=quoted(word[0])))
