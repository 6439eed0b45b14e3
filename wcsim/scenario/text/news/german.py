"""Who pays whom in German, where the case says it and not the order: `Dir zahlt die Bank 100b`."""

import re
from enum import Enum, auto

from wcsim.message import Message
from wcsim.scenario.text.names import quoted
from wcsim.scenario.text.news.matching import Match


class _Case(Enum):
    NOMINATIVE = auto()
    DATIVE = auto()
    EITHER = auto()  # `der` before a name, whose gender is unknown
    UNMARKED = auto()


# By the start of a party's words, with their article. The first that fits counts.
_CASES = {
    _Case.DATIVE: r"dir|dem|den|jedem|allen|diesem|(?:der|jeder|einer) (?:\w+en )?"
    r"(?:\w*bank|stadt|gruppe|region|\w+erin)|mitspielern|gegnern",
    _Case.NOMINATIVE: r"du|ich|we[rm]|jede[r]?|alle|dieser|die|das"
    r"|der (?:\w+(?:ste|ive|nde|tzte|ierte)|spieler|player|\w*besitzer|eigentümer|inhaber|zieher"
    r"|spitzenreiter)|(?:reich|ärm|aerm)ster|führender|letzter",
    _Case.EITHER: "der",
}
_ARTICLE_BEFORE = re.compile(r"\b(?:de[rmn]|die|das) $", re.IGNORECASE)
_VERBS = ("PAY", "GIVE", "GAIN", "LOSE", "RETURN")


def _case_of(party: Match, text: str) -> _Case:
    article = _ARTICLE_BEFORE.search(text, 0, party.start)
    words = text[article.start() if article else party.start : party.end]
    first_name = party.first("TARGET", "NAME")
    if first_name and not article and first_name.value[0].name.lower().startswith(words.lower()):
        return _Case.UNMARKED  # Den Haag
    fitting = (x for x, start in _CASES.items() if re.match(rf"(?i)(?:{start})\b", words))
    return next(fitting, _Case.UNMARKED)


def is_backwards(clause: Match, text: str) -> bool:
    """Whether the party in front is the one who is paid. Raises ValueError if that is in doubt."""
    subject, receiver = clause.first("subject"), clause.first("receiver")
    front = _case_of(subject, text) if subject and clause.name == "target_first" else _Case.UNMARKED
    if receiver and clause.first("payment") and not clause.first("TO", "ARROW"):
        behind = _case_of(receiver, text)
        if front == _Case.DATIVE and behind != _Case.DATIVE:
            return True
        is_marked = front == _Case.NOMINATIVE or behind == _Case.DATIVE
        is_clear = front == _Case.UNMARKED if front == behind else is_marked
    else:
        is_clear = front != _Case.DATIVE or not clause.first(*_VERBS, "receiver", "payer")
    if not is_clear:
        words = quoted(text[clause.start : clause.end])
        raise ValueError(Message("cause.card.pays_whom", text=words))
    return False
