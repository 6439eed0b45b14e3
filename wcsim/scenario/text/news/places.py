"""Fields that a Leader moves to or lands on: `Paris`, `Europe`, `an ocean`, `field 12`."""

import re
from collections.abc import Callable, Sequence

from wcsim.message import Message
from wcsim.scenario.model.news import Place, Target, Who
from wcsim.scenario.model.words import PROPERTY_KINDS, Kind
from wcsim.scenario.text.cells import words_of
from wcsim.scenario.text.names import Lexicon, either, fold, nearest, quoted

_POSITION = re.compile(r"(?:field|feld|space|position) ?([0-9]{1,3})", re.IGNORECASE)
_EXPLICIT = re.compile(r'(?:(field|region|kind|property|city) )?"((?:[^"]|"")+)"', re.IGNORECASE)
_ARTICLE = re.compile(
    r"(?:(?:an?|any|the|der|die|das|de[mn]|eine?[mnr]?) )?(?:(?:next|nächste[nr]?) )?"
    r"(?:(?:city|stadt) (?:in|of) )?",
    re.IGNORECASE,
)
_WORD_FOR_FIELD = re.compile(r"(?: field| space| city|[ -]?feld)$", re.IGNORECASE)
_OTHER_WORDS = Lexicon(
    {
        **dict.fromkeys(("cities", "Städte"), Kind.CITY),
        **dict.fromkeys(("oceans", "Ozeane"), Kind.OCEAN),
        **dict.fromkeys(("influences", "Einflüsse"), Kind.INFLUENCE),
        **dict.fromkeys(("go", "Los"), Kind.FISCAL_YEAR),
    }
)


class Places:
    def __init__(
        self, fields: Sequence[tuple[str, Kind, str]], similar: Callable[[str], list[Target]]
    ) -> None:
        """Each field's name, kind and region, and what finds a property by a shorter name."""
        self._fields, self._similar = fields, similar
        self._kinds = {kind for _, kind, _ in fields}
        self._properties = Lexicon({x: Place(name=x) for x, k, _ in fields if k in PROPERTY_KINDS})
        self._regions = Lexicon({x: Place(region=x) for _, _, x in fields if x})
        self._names = Lexicon({x: Place(name=x) for x, _, _ in fields})
        self.names = [*self._names.names, *self._regions.names]

    def find(self, text: str) -> list[Place]:
        """Those on this board that the text can mean."""
        if explicit := _EXPLICIT.fullmatch(text):
            return self._explicit((explicit[1] or "").lower(), explicit[2].replace('""', '"'))
        if position := _POSITION.fullmatch(text):
            number = int(position[1])
            return [Place(position=number)] if number < len(self._fields) else []
        bare = _ARTICLE.sub("", text, count=1)
        for phrase in filter(None, (text, bare, _WORD_FOR_FIELD.sub("", bare))):
            named = [x for names in (self._properties, self._regions) if (x := names.get(phrase))]
            if found := named or self._of_kind(phrase) or self._named(phrase):
                return found
        return [
            Place(region=each.name) if each.who == Who.REGION else Place(name=each.name)
            for each in (self._similar(bare) if bare else [])
        ]

    def read(self, text: str) -> Place:
        """Raises ValueError with the cause."""
        if found := self.find(text):
            return only_place(found, text)
        guess = nearest(text, [*self.names, *(kind.word for kind in sorted(self._kinds))])
        hint = Message("cause.card.or_guess", guess=guess) if guess else ""
        raise ValueError(Message("cause.card.no_place", text=quoted(text), hint=hint))

    def count(self, place: Place) -> int:
        return sum(
            place.position == position or place in (Place(name=x), Place(kind=k), Place(region=r))
            for position, (x, k, r) in enumerate(self._fields)
        )

    def _of_kind(self, text: str) -> list[Place]:
        kinds = words_of(Kind).get(text), _OTHER_WORDS.get(text)
        return [Place(kind=kind) for kind in kinds if kind in self._kinds]

    def _named(self, text: str) -> list[Place]:
        if text in self._names.names:
            return [Place(name=text)]
        return [Place(name=x) for x in self._names.names if fold(x) == fold(text)]

    def _explicit(self, word: str, name: str) -> list[Place]:
        if word == "kind":
            return self._of_kind(name)
        region = [place] if word in ("", "region") and (place := self._regions.get(name)) else []
        return region + ([] if word == "region" else self._named(name))


def only_place(found: list[Place], text: str) -> Place:
    if len(found) > 1:
        choices = either(place_text(each, explicit=True) for each in found)
        raise ValueError(Message("cause.card.ambiguous", text=quoted(text), choices=choices))
    return found[0]


def place_text(place: Place, *, explicit: bool) -> str:
    if place.position is not None:
        return f"field {place.position}"
    if place.kind is not None:
        word = place.kind.word
        return f'kind "{word}"' if explicit else word.replace("_", " ")
    name = place.name or place.region
    escaped = name.replace('"', '""')
    return f'{"field" if place.name else "region"} "{escaped}"' if explicit else name
