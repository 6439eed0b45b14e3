"""A short notation for many spellings of one phrase.

Commas part the spellings. `a/b c` is `a c` and `b c`, and `~` stands for no word.
"""


def _alternatives(pattern: str) -> list[str]:
    phrases = [""]
    for word in pattern.split():
        phrases = [f"{before} {each}" for before in phrases for each in word.split("/")]
    return [" ".join(phrase.replace("~", "").split()) for phrase in phrases]


def spelt_out(patterns: str) -> list[str]:
    """Every spelling that a text in this notation stands for."""
    return [phrase for each in patterns.split(", ") if each for phrase in _alternatives(each)]
