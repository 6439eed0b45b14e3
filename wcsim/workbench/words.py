"""The catalogues as the page uses them, and text that is kept in every language."""

import re
from functools import cache

from wcsim.errors import Problem
from wcsim.message import Message
from wcsim.report.language import LANGUAGES, Language, load_language

# By language. Unlike a message, it can be stored, and read with any later catalogue.
Words = dict[str, str]
_INSTEAD = "workbench.instead."
# A place in a file is plain text, since every cell has one. What stands in quotes is the user's.
_PLACE_WORDS = re.compile(
    r"'[^']*'|„[^“]*“|(?<=, )(?:sheet|column|as changed by)(?= )"
    r"|\b(?:row|line)(?= [0-9])|\bcolumn(?= [A-Z]{1,3}\b)"
)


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


def problem_words(language: Language, problem: Problem) -> str:
    cause = language.worded(problem.cause)
    text = cause if problem.place.startswith("--") else f"{problem.place}: {cause}"
    return _PLACE_WORDS.sub(lambda x: language.wording.get(f"workbench.place.{x[0]}", x[0]), text)


def as_option(flag: str, name: str) -> Message:
    """A flag in the files that a study writes, and words on the page."""
    return Message("workbench.flag", flag=flag, name=name)
