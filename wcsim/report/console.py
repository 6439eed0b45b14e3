"""Text on a console that may know only Windows-1252 or ASCII."""

import unicodedata

_LOOKALIKES = {
    "–": "-", "—": "-", "−": "-", "×": "x", "±": "+/-", "≥": ">=", "≤": "<=", "→": "->",
    "≈": "~", "∞": "inf", "…": "...", "·": "-", "‘": "'", "’": "'", "“": '"', "”": '"', "„": '"',
    "ä": "ae", "ö": "oe", "ü": "ue", "Ä": "Ae", "Ö": "Oe", "Ü": "Ue", "ß": "ss",
    "ł": "l", "Ł": "L", "ø": "o", "Ø": "O", "ı": "i", "đ": "d", "Đ": "D", "æ": "ae", "œ": "oe",
}  # fmt: skip


def encodable(text: str, encoding: str | None) -> str:
    """The text with the nearest spelling of each character that the encoding lacks."""
    if text.isascii():
        return text
    return "".join(_nearest(character, encoding or "utf-8") for character in text)


def _nearest(character: str, encoding: str) -> str:
    if character.encode(encoding, "ignore"):
        return character
    unaccented = unicodedata.normalize("NFKD", character).encode("ascii", "ignore").decode()
    return _LOOKALIKES.get(character, unaccented or "?")
