"""The catalogues as the page uses them, and text that is kept in every language."""

from functools import cache

from wcsim.message import Message
from wcsim.report.language import LANGUAGES, Language, load_language

# By language. Unlike a message, it can be stored, and read with any later catalogue.
Words = dict[str, str]
_INSTEAD = "workbench.instead."


@cache
def page_language(code: str) -> Language:
    """Notes name a measure by its key, and advise options. The page has labels and buttons."""
    language = load_language(code)
    own = {key.removeprefix(_INSTEAD): x for key, x in language.wording.items() if _INSTEAD in key}
    labelled = language.text("list.quoted", text="{metric:metric}")
    wording = {
        key: text.replace("{metric}", labelled)
        .replace("{metrics}", "{metrics:metric}")
        .replace("->", "→")
        for key, text in {**language.wording, **own}.items()
    }
    return Language(code, wording)


def in_every_language(text: str) -> Words:
    return {code: page_language(code).worded(text) for code in LANGUAGES}


def as_option(flag: str, name: str) -> Message:
    """A flag in the files that a study writes, and words on the page."""
    return Message("workbench.flag", flag=flag, name=name)
