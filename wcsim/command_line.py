"""Builds the `wcsim ...` commands that reports and messages print."""

import os
import re
import shlex
from functools import cache

import shellingham

_WINDOWS_POWERSHELL = "powershell"  # version 5; the later ones are pwsh
# No shell acts on these. PowerShell cuts a word that starts with a dash at a dot or colon.
_PLAIN = re.compile(r"[\w./+][\w./:=+-]*|--?[\w-]+")
# What cmd or PowerShell acts on between double quotes, or the two pass on differently.
_NOT_IN_BOTH = re.compile(r'["“”„`\n]|\$(?!\s|$)|%(?:[^\W\d]|=)|\\$|^$')


def command_line(*words: str, **options: object) -> str:
    """`command_line("report", "my-board", games=200, quick=True)`, quoted for the shell."""
    return " ".join(map(shell_word, ["wcsim", *words, *option_words(**options)]))


def shell_word(word: str) -> str:
    if _PLAIN.fullmatch(word):
        return word
    return word_for(_windows_shell() if os.name == "nt" else "sh", word)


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


def word_for(shell: str, word: str) -> str:
    """Wherever one form serves both cmd and PowerShell, each gets that one."""
    if shell not in ("cmd", "pwsh", _WINDOWS_POWERSHELL):
        # zsh takes `=name` for the path of a program.
        return f"'{word}'" if re.fullmatch(r"=[^']*", word) else shlex.quote(word)
    if _NOT_IN_BOTH.search(word):
        return _for_cmd(word) if shell == "cmd" else _for_powershell(word, shell)
    return word if re.fullmatch(r"[\w./\\+][\w./\\:=+%-]*", word) else f'"{word}"'


@cache
def _windows_shell() -> str:
    """The one that started wcsim. Without any, the one that every Windows opens by default."""
    try:
        return str(shellingham.detect_shell()[0])
    except OSError:
        return _WINDOWS_POWERSHELL


def _for_cmd(word: str) -> str:
    """With a caret before every quote, cmd sees none, so that carets work everywhere.

    One after `%` spoils the name of a variable. A line break takes a caret and an empty line.
    """
    escaped = re.sub(r'["^&|<>()]|(?<=%)[^\n]', r"^\g<0>", _for_program(word))
    return escaped.replace("\n", "^\n\n")


def _for_powershell(word: str, shell: str) -> str:
    if shell == _WINDOWS_POWERSHELL and re.search(r'"|\\$|^$', word):
        # It hands these to a program as they are, so they need the program's quoting too.
        word = _for_program(word)
    return "'" + re.sub("['‘’‚‛]", r"\g<0>\g<0>", word) + "'"


def _for_program(word: str) -> str:
    """As Python on Windows splits its command line. Backslashes count only before a quote."""
    return '"' + re.sub(r'(\\+)(?="|\Z)', r"\1\1", word).replace('"', '""') + '"'
