"""Builds the `wcsim ...` commands that reports and messages print."""

import os
import re
import shlex


def command_line(*words: str, **options: object) -> str:
    """`command_line("report", "my-board", games=200, quick=True)`, quoted for this system."""
    return " ".join(map(shell_word, ["wcsim", *words, *option_words(**options)]))


def shell_word(word: str) -> str:
    return windows_word(word) if os.name == "nt" else shlex.quote(word)


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def as_flag(name: str, value: object) -> str:
    """How messages name an option. The one topic that they suggest is a table of `odds combat`."""
    word = flag("table" if name == "topic" else name)
    return word if value is None or value is True else f"{word} {shell_word(str(value))}"


def option_words(**options: object) -> list[str]:
    """True is a bare flag, None and False are left out, and a list repeats its option."""
    words = []
    for name, given in options.items():
        for value in given if isinstance(given, list) else [given]:
            if value is True:
                words.append(flag(name))
            elif value is not None and value is not False:
                words += [flag(name), str(value)]
    return words


def windows_word(word: str) -> str:
    """Quoted also for `&`, brackets and commas, which cmd or PowerShell would act on."""
    if re.fullmatch(r"[\w./\\:=+%-]+", word):
        return word
    # Backslashes are doubled only before a quote, the closing one included.
    escaped = re.sub(r'(\\+)(?="|$)', r"\1\1", word).replace('"', '\\"')
    return f'"{escaped}"'
