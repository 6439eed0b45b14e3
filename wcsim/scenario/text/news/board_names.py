"""The properties and regions of one board, by all the names that a card may give them."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache

from wcsim.scenario.model.board import BoardField
from wcsim.scenario.model.news import Target, Who
from wcsim.scenario.model.words import PROPERTY_KINDS, Kind
from wcsim.scenario.text.names import Lexicon, fold
from wcsim.scenario.text.news.lookup import meanings
from wcsim.scenario.text.news.places import Places

# Words that a name has or lacks at will: `Pacific Ocean`, `Mexico`, `Region Europa`.
_KIND_WORDS = {
    Kind.CITY: "city of|city|stadt",
    Kind.OCEAN: "ocean|sea|ozean|meer",
    Kind.INFLUENCE: "influence|einfluss",
    None: "region|block",
}
# Parts of names that name nothing by themselves: `South Africa` is not South Asia and Africa.
_WEAK = re.compile(
    r"(north|south|east|west)(ern)?|nord|süd|ost|middle|central|latin|new|neu|old|great|upper|"
    r"lower|saint|sankt|santa|san|são|los|las|del|port|fort|cape|bad|city|stadt|ocean|ozean|sea|"
    r"meer|.{0,2}|[\W\d]+",
    re.IGNORECASE,
)
_SURNAME = re.compile(r"(.+?) (?:de|del|da|do|am|an der|upon|sur) [A-ZÀ-Þ]\w+")
# `European`, `afrikanische`, `East Asian`
_ADJECTIVE = re.compile("(.*(?:europ|afri[ck]|ameri[ck]|asi))(?:e?an|a(?:n|t)?ischen?)")
# One place in English and German, and its common nicknames.
_SAME_PLACE = (
    "Cairo, Kairo; Moscow, Moskau; Vienna, Wien; Beijing, Peking; Tokyo, Tokio; Tehran, Teheran; "
    "Singapore, Singapur; Pyongyang, Pjöngjang, Pjoengjang; Mumbai, Bombay; Rome, Rom; "
    "Munich, München; Cape Town, Kapstadt; Hong Kong, Hongkong; Baghdad, Bagdad; New York, NYC; "
    "Los Angeles, LA, L.A.; Astana, Nur-Sultan; Mexico, Mexiko; "
    "Pacific, Pazifik, Pazifischer, Pazifischen, Stiller, Stillen; "
    "Atlantic, Atlantik, Atlantischer, Atlantischen; "
    "Indian, Indik, Indischer, Indische, Indischen; "
    "Arctic, Arktis, Arktischer, Arktische, Arktischen, Nordpolarmeer; Media, Medien; "
    "Science, Wissenschaft; Europe, Europa; Africa, Afrika; Asia, Asien; America, Amerika; "
    "Eurasia, Eurasien; East Asia, Ostasien; South Asia, Südasien; Latin America, Lateinamerika; "
    "North America, Nordamerika; South America, Südamerika; "
    "Middle East, Naher Osten, Nahe Osten, Nahen Osten, Nahost"
)
_PLACES = {
    fold(name): fold(group.partition(",")[0])
    for group in _SAME_PLACE.split("; ")
    for name in group.split(", ")
}


class BoardNames:
    def __init__(self, fields: Sequence[tuple[str, Kind, str]]) -> None:
        """Each field's name, kind and region."""
        self._fields = fields
        properties = [field for field in fields if field[1] in PROPERTY_KINDS]
        self._kinds: dict[Target, Kind | None] = {
            Target(who=Who.PROPERTY, name=name): kind for name, kind, _ in properties
        }
        self.region_of = {name: region for name, _, region in properties}
        self._kinds |= {Target(who=Who.REGION, name=x): None for x in self.region_of.values() if x}
        self._lexicons = [
            Lexicon({each.name: each for each in self._kinds if each.who == who})
            for who in (Who.PROPERTY, Who.REGION)
        ]
        self.names = [each.name for each in self._kinds]

    @cached_property
    def places(self) -> Places:
        return Places(self._fields, self.similar)

    def of_kind(self, kind: Kind) -> list[Target]:
        return [target for target, its_kind in self._kinds.items() if its_kind == kind]

    def exact(self, text: str) -> list[Target]:
        """The property and the region of this name, in any spelling."""
        found = [target for names in self._lexicons if (target := names.get(text))]
        return [each for each in found if fold(each.name) == fold(text)] or found

    def similar(self, text: str, *, whole: bool = False) -> list[Target]:
        """Those that the text is a translated name of or, unless `whole`, a shorter or longer."""
        if meanings(text):
            return []
        for index in [self._by_core] if whole else [self._by_core, self._by_part]:
            found = [
                target
                for kind in _KIND_WORDS
                for target in index.get(_core(text, kind), [])
                if self._kinds[target] == kind
            ]
            if found:
                return found
        longer = None if whole else _SURNAME.fullmatch(text)
        return self.exact(longer[1]) if longer else []

    @cached_property
    def _by_core(self) -> dict[str, list[Target]]:
        index: dict[str, list[Target]] = {}
        for target, kind in self._kinds.items():
            index.setdefault(_core(target.name, kind), []).append(target)
        # `Mexico` beside `Mexico City` and `New Mexico` could be either.
        return {
            core: each + [x for x in self._by_part.get(core, []) if x not in each]
            for core, each in index.items()
        }

    @cached_property
    def _by_part(self) -> dict[str, list[Target]]:
        index: dict[str, list[Target]] = {}
        for target, kind in self._kinds.items():
            for core in {_core(part, kind) for part in _parts(target.name)}:
                index.setdefault(core, []).append(target)
        return index


_known_boards = lru_cache(maxsize=16)(BoardNames)


def names_on(board: Sequence[BoardField]) -> BoardNames:
    return _known_boards(tuple((x.name, x.kind, x.region) for x in board))


@lru_cache(maxsize=8192)
def _core(name: str, kind: Kind | None) -> str:
    """The name without the word for its kind, in English."""
    words = _KIND_WORDS[kind]
    core = fold(re.sub(f"(?i)^(?:{words}) |[ -](?:{words})$", "", name))
    if kind is None and (adjective := _ADJECTIVE.fullmatch(core)):
        core = "europe" if adjective[1] == "europ" else f"{adjective[1]}a"
    return _PLACES.get(core, core)


def _parts(name: str) -> Iterator[str]:
    """Each run of the name's words that could stand for it."""
    words = re.findall(r"[^\s,()/-]+", name)
    for start in range(len(words)):
        for end in range(start + 1, len(words) + 1):
            if not all(_WEAK.fullmatch(word) for word in words[start:end]):
                yield " ".join(words[start:end])
