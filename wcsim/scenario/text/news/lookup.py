"""What a typed word means. Letter case, accents, spaces and hyphens do not matter."""

from functools import cache, lru_cache
from typing import Any

from wcsim.scenario.text.names import fold
from wcsim.scenario.text.news.tags import Tag
from wcsim.scenario.text.news.vocabulary import spellings

# Signs that the notation of the vocabulary cannot hold.
_SIGNS = {",": (Tag.COMMA, None), "/": (Tag.SLASH, None), "1/2": (Tag.SHARE, 50)}
# `Leaderkarten`, `oil stoxx`
_AFTER_A_THING = ("cards", "card", "karten", "karte", "stoxx", "stocks", "stock", "aktien", "aktie")
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_STYLE = str.maketrans(
    {"’": "'", "\ufe0e": "", "\ufe0f": ""} | dict.fromkeys(map(chr, range(0x1F3FB, 0x1F400)), "")
)


def _key_of(text: str) -> str:
    """Equal for two spellings of a word, and for an icon in any style or skin tone."""
    return fold(text.translate(_STYLE))


@cache
def _index() -> dict[str, dict[Tag, Any]]:
    index = {sign: {tag: value} for sign, (tag, value) in _SIGNS.items()}
    for phrase, tag, value in spellings():
        for form in {phrase, phrase if phrase.isascii() else phrase.lower().translate(_UMLAUTS)}:
            index.setdefault(_key_of(form), {})[tag] = value
    return index


@lru_cache(maxsize=8192)
def meanings(text: str) -> dict[Tag, Any]:
    """What a word or phrase can be."""
    key, index = _key_of(text), _index()
    if key in index:
        return index[key]
    for ending in _AFTER_A_THING:
        if key.endswith(ending) and (
            things := index.get(key.removesuffix(ending), {}).get(Tag.THING)
        ):
            return {Tag.THING: things}
    return {}
