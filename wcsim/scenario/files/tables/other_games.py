"""The words that other property games have for a board's columns and kinds of field.

They count only where wcsim's own words leave a gap, so they never displace one.
"""

import re
from collections.abc import Sequence

from wcsim.scenario.model.limits import MAX_SLOTS
from wcsim.scenario.model.words import Kind
from wcsim.scenario.text import cells
from wcsim.scenario.text.catalog import FIELD_TYPES, MONEY
from wcsim.scenario.text.cells import Cell
from wcsim.scenario.text.names import Lexicon, fold


def _lexicon(words: dict[str, str]) -> Lexicon[str]:
    return Lexicon({name: name for name in words}, words)


_COLUMNS = _lexicon(
    {
        "position": "index, idx, id, order, board position, board index, Reihenfolge, lfd Nr",
        "kind": "category, class, Kategorie, Sorte, Klasse",
        "name": "title, label, title deed, Titel, Straßenname, Ort",
        "region": "group, set, color, colour, color group, colour group, color set, colour set, "
        "monopoly, suit, district, neighborhood, neighbourhood, continent, zone, Gruppe, "
        "Farbe, Farbgruppe, Viertel, Bezirk, Straßenzug",
        "price": "cost, costs, purchase price, purchase cost, purchase, buy price, buying price, "
        "buy cost, buy, sale price, list price, base price, Kosten, Kauf, Grundstückspreis, "
        "Grundstückswert, Kaufwert",
        "mortgage": "mortgage value, mortgage price, mortgage amount, Hypothekwert, Beleihung, "
        "Beleihungswert",
    }
)
# A column of this name may hold a field's number, kind or name. As a prefix, it says nothing.
_FIELD = (
    "space|square|tile|field|cell|property|street|site|location|place|card|feld|strasse|grundstuck"
)
_VAGUE = re.compile(_FIELD)
_PREFIX = re.compile(rf"^(?:{_FIELD})s?")
_COUNTING = re.compile("number|no|nr|nummer|#|field|feld")
_RENT = re.compile(
    r"(?:rents?|rental|mieten?|mietpreis|tolls?|maut|fees?|gebuhr(?:en)?|gebuehr(?:en)?|pacht)"
)
_EMPTY = re.compile(
    r"base|basic|site|siteonly|unimproved|empty|(?:no|without)houses?|grund|basis|leer|unbebaut"
    r"|ohne(?:haus|hauser)?|(?:grundstuck)?allein"
)
_HOUSES = re.compile(r"houses?|hauser?n?|haeusern?|haus|build(?:ings?)?|level|lvl|stufe|corpz|h")
_NUMBERS = {"one": 1, "two": 2, "three": 3, "four": 4, "einem": 1, "ein": 1, "zwei": 2}
_NUMBERS |= {"drei": 3, "vier": 4}
_HOTEL = "hotel"

# These mean the same as wcsim's word.
_SAME_KINDS = {
    "city": "street, property, site, estate, real estate, land, lot, avenue, road, town, place, "
    "Straße, Grundstück, Immobilie, Ort",
    "news": "chance, community chest, chest, community, card, cards, event, fortune, Ereignis, "
    "Ereignisfeld, Ereigniskarte, Gemeinschaft, Gemeinschaftsfeld, Gemeinschaftskarte, Karte",
    "fiscal_year": "go, begin, Los, Startfeld",
}
# These only have the same place on the board, and play by other rules.
_LIKE_KINDS = {
    "ocean": "railroad, railway, rail, station, train station, railway station, train, transport, "
    "airport, port, harbor, harbour, Bahnhof, Bahn, Flughafen, Hafen",
    "influence": "utility, utilities, company, works, Werk, Versorgungswerk, Versorger, "
    "Elektrizitätswerk, Wasserwerk",
    "hq": "jail, prison, in jail, just visiting, visiting, jail/just visiting, Gefängnis, "
    "nur zu Besuch",
    "vacation": "free parking, parking, Frei Parken, Parken, Parkplatz",
    "crisis": "go to jail, to jail, go to prison, Gehe ins Gefängnis, Geh ins Gefängnis, "
    "Gehen Sie in das Gefängnis, Gehe in das Gefängnis, ins Gefängnis",
    "nobel_prize": "tax, taxes, income tax, luxury tax, super tax, Steuer, Steuern, Steuerfeld, "
    "Einkommensteuer, Einkommenssteuer, Zusatzsteuer",
}
_SAME, _LIKE = _lexicon(_SAME_KINDS), _lexicon(_LIKE_KINDS)
_ANY_KIND = re.compile("corner|special|action|other|misc|neutral|idle|ecke|eckfeld|sonder|aktion")
_TO_JAIL = re.compile(
    r"\b(?:(?:go\w*|sent?|geh\w*|ab)\b.*|(?:to|ins) )(?:jail|prison|gef(?:ä|ae?)ngnis|knast)\b",
    re.IGNORECASE,
)


def kind_of(word: str, name: str = "") -> Kind | None:
    """For a word such as `corner` or `jail`, the field's name says which."""
    own: Kind | None = cells.words_of(Kind).get(word)
    if own is not None:
        return own
    if name and _ANY_KIND.match(fold(word)):
        return kind_of(name.rstrip("!"))
    found = _SAME.get(word) or _LIKE.get(word)
    if found not in ("city", "ocean", "influence") and _TO_JAIL.search(name if found else word):
        return Kind.CRISIS
    return Kind.parse(found) if found else None


def plays_differently(word: str) -> bool:
    return cells.words_of(Kind).get(word) is None and _SAME.get(word) is None


def guess_columns(
    header: Sequence[str], known: dict[int, str], rows: Sequence[list[Cell]]
) -> dict[int, str]:
    def entries(index: int) -> list[str]:
        texts = (cells.text_of(row[index]) for row in rows if index < len(row))
        return [text for text in texts if text]

    words = [_squeezed(text) for text in header]
    columns = dict(known)
    # `Number` beside `Position` counts something else, and a `Feld` full of words is no number.
    for index in [index for index, name in known.items() if name == "position"]:
        is_spare = list(columns.values()).count("position") > 1
        if _COUNTING.fullmatch(words[index]) and (is_spare or _holds(entries(index)) != "position"):
            del columns[index]
    is_whole = {"kind", "name", "price", "fee_0"} <= set(columns.values())
    guesses = {index: _column(word) for index, word in enumerate(words)}
    vague = {i: _holds(entries(i)) for i, word in enumerate(words) if _VAGUE.fullmatch(word)}
    for index, name in (*guesses.items(), *vague.items()):
        is_free = name and index not in columns and name not in columns.values()
        if name and is_free and _suits(name, entries(index), is_whole):
            columns[index] = name
    return columns if "fee_0" in known.values() and is_whole else _with_rents(words, columns)


def _squeezed(header: str) -> str:
    return re.sub(
        r"[^\w#]", "", fold(re.sub(r"[(\[](?:[^\w]*|\w{1,3})(?<![0-9])[)\]]", "", header))
    )


def _column(word: str) -> str | None:
    rest = _PREFIX.sub("", word)
    own = {"type": "kind", "number": "position", "no": "position", "preis": "price"}
    return _COLUMNS.get(word) or (rest and (_COLUMNS.get(rest) or own.get(rest))) or None


def _holds(entries: list[str]) -> str:
    def most(found: Sequence[bool]) -> bool:
        return 2 * sum(found) >= len(found)

    if most([any(map(str.isdigit, each)) and not any(map(str.isalpha, each)) for each in entries]):
        return "position"
    return "kind" if most([kind_of(each) is not None for each in entries]) else "name"


def _suits(column: str, entries: list[str], is_whole: bool) -> bool:
    """A guess must not spoil a table that `is_whole` without it."""
    if column == "position":
        numbers = sorted(int(each) for each in entries if re.fullmatch("[0-9]{1,3}", each))
        from_0_or_1 = (list(range(first, first + len(entries))) for first in (0, 1))
        return not is_whole and numbers in from_0_or_1
    if is_whole and (
        not entries or (column == "region" and not 1 < len(set(entries)) < len(entries))
    ):
        return False
    try:
        for entry in entries if is_whole else ():
            if not cells.is_blank(entry):
                (MONEY if column == "mortgage" else FIELD_TYPES[column]).read(entry)
    except ValueError:
        return False
    return True


def _with_rents(words: list[str], columns: dict[int, str]) -> dict[int, str]:
    """A house counts as one Corpz, and a hotel as one more than the most houses."""
    levels = {i: level for i, word in enumerate(words) if (level := _level(word)) is not None}
    houses = [level for level in levels.values() if isinstance(level, int)]
    columns = dict(columns)
    # `House 1` may be what a house costs, so a header that says rent comes first.
    for index in sorted(levels, key=lambda index: not _RENT.search(words[index])):
        level = max(houses, default=0) + 1 if levels[index] == _HOTEL else int(levels[index])
        name = f"fee_{min(level, MAX_SLOTS + 1)}"
        if index not in columns and name not in columns.values():
            columns[index] = name
    return columns


def _level(word: str) -> int | str | None:
    """The houses that a column of rents is for."""
    rest, says_rent = _RENT.subn("", word, count=1)
    rest = re.sub("^(?:with(?!out)|mit|bei|for|w(?=[0-9h]))", "", rest)
    if re.fullmatch(f"(?:1|a|one|einem)?{_HOTEL}s?", rest):
        return _HOTEL
    if _EMPTY.fullmatch(rest) or (says_rent and not rest):
        return 0
    number, says_houses = _HOUSES.subn("", rest, count=1)
    if not says_rent and not says_houses:
        return None
    return int(number) if re.fullmatch("[0-9]", number) else _NUMBERS.get(number)
