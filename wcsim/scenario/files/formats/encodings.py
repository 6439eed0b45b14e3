"""Which old code page a text is in, and the traces that a wrong one leaves.

A board has a handful of accents, too few for a statistical detector. But the wrong code page puts
capitals and symbols inside words, as in `ZŸrich` and `K”ln`.
"""

import re
from contextlib import suppress

from wcsim.scenario.text.names import quoted

USUAL = "cp1252"
NAMES = {
    USUAL: "Windows-1252",
    "mac_roman": "Mac Roman",
    "cp850": "MS-DOS (code page 850)",
    "cp1250": "Windows-1250",
    "cp1251": "Windows-1251",
}
SAVE_AS_UTF8 = "save the file as UTF-8 (in Excel: CSV UTF-8)"

_WORD = re.compile(r"[A-Za-z\x80-\x9f\xa1-\U0010ffff]+")
_BEFORE, _AFTER = "„“”‚‘’«»‹›¿¡–—•·×´", "“”‘’«»‹›–—…•·×´°²³®™©€"
# An apostrophe stands near one end of a word, and a dash or an ellipsis between two whole words.
_JOINT = re.compile(
    r"(?<![^\W\d]{3})[’´‘]|[’´‘](?![^\W\d]{3})|(?<=\w)[–—…·•×](?=[A-ZÄÖÜ]|[^\W\d]{3})"
)
_UNLIKELY = re.compile(
    r"[ƒˆªºµ]|[À-ž]{4}|^[À-ž]{3}$|[A-Za-z][Ѐ-ӿ]|[Ѐ-ӿ][A-Za-z]|[aeiou][áÿ]e|^[ŠŽ][^aeiouáéíkptl]"
    r"|[^aeiouyáéíóúý][šž](?![aeiouyáéíóúý])"
)
_UTF8_LETTER = re.compile(rb"[A-Za-z]\xc3[\x9f-\xbc]")
_LOST_LETTER = re.compile(r"\ufffd|[^\W\d]\?+[a-zà-ÿ]|(?:^| )\?+[a-zà-ÿ]|^\?{2,}$")


def _is_odd(word: str) -> bool:
    for part in _JOINT.split(word):
        part = part.lstrip(_BEFORE).rstrip(_AFTER)
        if not any(map(str.isalpha, part)) or part.isascii():
            continue
        inner_capital = any(each.isupper() and not each.isascii() for each in part[1:])
        has_small = any(each.islower() and each != "ß" for each in part)
        if not part.isalpha() or (inner_capital and has_small) or _UNLIKELY.search(part):
            return True
    return False


def _foreign_words(text: str) -> list[str]:
    return [word for word in dict.fromkeys(_WORD.findall(text)) if not word.isascii()]


def _odd_words(text: str) -> list[str]:
    return [word for word in _foreign_words(text) if _is_odd(word)]


def code_page_of(data: bytes) -> str:
    """Windows-1252, unless that garbles words and another code page garbles none."""
    with suppress(UnicodeDecodeError):
        # With some UTF-8 in it, no code page is right.
        if not _odd_words(data.decode(USUAL)) or _UTF8_LETTER.search(data):
            return USUAL
    readings = {name: data.decode(name, errors="replace") for name in NAMES}
    clean = [name for name, text in readings.items() if "\ufffd" not in text]
    clean = [name for name in clean if not _odd_words(readings[name])]
    return max(clean, key=lambda name: len(re.findall("[äöüßÄÖÜé]", readings[name])), default=USUAL)


def encoding_doubt(text: str, encoding: str) -> str:
    """A warning about the whole file, or nothing."""
    if encoding not in NAMES:
        return ""
    words = _odd_words(text) if encoding == USUAL else _foreign_words(text)
    if not words:
        return ""
    gives = f"which gives {', '.join(map(quoted, words[:3]))}"
    return f"is read in the encoding {NAMES[encoding]}, {gives}; if that is wrong, {SAVE_AS_UTF8}"


def garbling(text: str) -> str:
    """What an earlier program did to this text by using the wrong encoding, or nothing."""
    for word in _foreign_words(text):
        for encoding in USUAL, "mac_roman":
            with suppress(UnicodeError):
                meant = word.encode(encoding).decode()
                if re.fullmatch("[A-Za-zÀ-ž–-„€]+", meant) and not _is_odd(meant):
                    cause = f"looks like UTF-8 that was opened in the encoding {NAMES[encoding]}"
                    return f"{cause}; was {quoted(meant)} meant?"
    if _LOST_LETTER.search(text) and "://" not in text:
        return f"seems to have lost a letter to the wrong encoding; retype it, and {SAVE_AS_UTF8}"
    return ""
