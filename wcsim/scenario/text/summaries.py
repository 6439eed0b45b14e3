"""The labels of rows that sum up other rows: `Summe`, `Total (4 games)`, `Anna Ergebnis`."""

import re

from wcsim.scenario.text.names import fold, tidy

# Not Max or Min, who may be players.
_LABELS = re.compile(
    r"(?:grand|sub|overall)?totals?|overall|sums?|averages?|avg|mean|median|m(?:in|ax)imum"
    r"|(?:gesamt|zwischen|end|teil)?(?:summen?|ergebnis)|gesamt(?:wert|dauer|zeit|zahl)?|insgesamt"
    r"|zusammen|mittel(?:wert)?|(?:durch)?schnitt(?:lich)?|stdev|stabw|standardabweichung"
    r"|kontroll(?:e|summe)|checksum|differen(?:z|ce)"
)
_SIGNS = ("ø", "⌀", "∅", "σ", "∑")
_FILLERS = re.compile(
    r"grand|sub|of|all|the|in|per|games?|players?|cards?|fields?|minutes"
    r"|im|alle[rs]?|der|pro|je|spiele?|partien?|spieler|karten|felder|minuten|[0-9]+"
)


def summed_up(text: str) -> str | None:
    """What a label sums up, folded: `anna` for `Summe Anna`, and "" for all. Else None."""
    text = tidy(text)[:200].casefold()
    # Brackets hold a remark, unless the label is in them.
    for part in re.sub(r"\(.*\)", "", text), text:
        words = re.findall(r"[\w⌀∅∑]+", part)
        others = [fold(x) for x in words if x not in _SIGNS and not _LABELS.fullmatch(x)]
        if len(others) < len(words):
            return "" if all(map(_FILLERS.fullmatch, others)) else "".join(others)
    return None


def is_summary(text: str) -> bool:
    return summed_up(text) == ""
