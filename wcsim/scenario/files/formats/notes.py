"""The names by which people set a column, sheet or file apart as their own notes."""

import re

from wcsim.scenario.text.names import fold

_NOTE = re.compile("note|notiz|comment|kommentar|remark|bemerkung|anmerkung|hinweis")
_SET_ASIDE = re.compile(
    r"(?<![^\W\d_])(?:ideas?|ideen?|old|alte?|archive?|backup|copy|kopie|drafts?|entwurf|entwürfe"
    r"|unused|verworfen)(?![^\W\d_])",
    re.IGNORECASE,
)


def is_note(name: str) -> bool:
    """Such as `note`, `Notizen` or `note: old prices`. It is passed over without a word."""
    return bool(_NOTE.match(fold(name)))


def is_set_aside(name: str) -> bool:
    """Also such as `Ideen` or `news-old`. Whatever it holds, it is not meant to be played."""
    return is_note(name) or bool(_SET_ASIDE.search(name))
