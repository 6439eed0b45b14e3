"""A printed command gives wcsim the words that it was made of, in the shell that it is for."""

import json
import os
import re
import shutil
import subprocess
import sys
from types import SimpleNamespace

import pytest

from wcsim import command_line
from wcsim.command_line import word_for

WORDS = [
    *("my board", "warlord,trader", "R&D(2).toml", "a;b", "@home", "#1", "{x}", "<a>", "a^b", "x!"),
    *("cities.all.fees=130%", "60%..140%:20%", "%PATH%", "50%PATH:a=b%", "%=C:%", "-a.b"),
    *("house_rules.add=buys | cash >= 900 | +10b", "US$ 5", "$HOME", "$(exit)", r"\\pc\C$\b.xlsx"),
    *("a`b", "it's", "it’s $5", 'say "a & b"', '"', '"a"', 'a\\"b', "„Köln“ neu", "=ls", "~x", "*"),
    *(r"C:\bots\räuber.py:raider", "my board\\", "board\\", "", "two\nlines", "1kb", "0x10", "007"),
]
ECHO = "import json, sys; print(json.dumps(sys.argv[1:]))"


def line_for(shell):
    return " ".join(word_for(shell, word) for word in WORDS)


def cmd_hands_over(line):
    """Variables first, then carets, quotes and operators, as at the Command Prompt."""
    line = re.sub(r"%(PATH|=C:)(:[^%]*)?%", "expanded", line)
    handed, in_quotes = "", False
    characters = iter(line.replace("^\n\n", "^\n"))
    for each in characters:
        if each == "^" and not in_quotes:
            handed += next(characters)
            continue
        assert each != "\n" and (in_quotes or each not in "&|<>()"), handed
        in_quotes ^= each == '"'
        handed += each
    return handed


def program_reads(line):
    """By the rules of Microsoft's C runtime."""
    words, in_quotes = [""], False
    for slashes, quotes, other in re.findall(r'(\\*)("+)|(.)', line, re.DOTALL):
        if other == " " and not in_quotes:
            words.append("")
            continue
        words[-1] += other + slashes[: len(slashes) // 2] + '"' * (len(slashes) % 2)
        left = len(quotes) - len(slashes) % 2
        while left:
            is_doubled = in_quotes and left > 1
            words[-1] += '"' * is_doubled
            in_quotes, left = is_doubled or not in_quotes, left - 1 - is_doubled
    return words


def test_the_command_prompt():
    assert program_reads(subprocess.list2cmdline(WORDS)) == WORDS
    assert program_reads(cmd_hands_over(line_for("cmd"))) == WORDS


@pytest.mark.parametrize("shell", ["sh", "bash", "zsh"])
def test_posix_shells(shell):
    if not shutil.which(shell):
        pytest.skip(f"there is no {shell}")
    line = f"'{sys.executable}' -c '{ECHO}' {line_for(shell)}"
    assert json.loads(subprocess.check_output([shell, "-c", line])) == WORDS


@pytest.mark.skipif(not shutil.which("pwsh"), reason="there is no PowerShell")
@pytest.mark.parametrize(("shell", "passing"), [("pwsh", "Standard"), ("powershell", "Legacy")])
def test_powershell(tmp_path, shell, passing):
    """With `Legacy`, it hands words over as Windows PowerShell does."""
    lines = [f"$PSNativeCommandArgumentPassing = '{passing}'"]
    lines += [f"& '{sys.executable}' -c '{ECHO}' {line_for(shell)}"]
    (script := tmp_path / "typed.ps1").write_text("\n".join(lines), encoding="utf-8-sig")
    printed = subprocess.check_output(["pwsh", "-NoProfile", "-File", script], cwd=tmp_path)
    assert json.loads(printed) == WORDS


@pytest.mark.parametrize(
    ("word", "typed"),
    [
        (r"C:\bots\räuber.py:raider", r"C:\bots\räuber.py:raider"),
        ("cities.all.fees=130%", "cities.all.fees=130%"),
        ("warlord,trader", '"warlord,trader"'),
        ("R&D(2).toml", '"R&D(2).toml"'),
        ("house_rules.add=buys | -10% cash", '"house_rules.add=buys | -10% cash"'),
    ],
)
def test_usual_words_are_the_same_in_every_shell_of_windows(word, typed):
    assert {word_for(shell, word) for shell in ("cmd", "powershell", "pwsh")} == {typed}


@pytest.mark.parametrize(
    ("shell", "typed"),
    [
        ("cmd", r'''^"a\$b's ^& ^"^"c^"^"^"'''),
        ("pwsh", r"""'a\$b''s & "c"'"""),
        ("powershell", '\'"a\\$b\'\'s & ""c"""\''),
        (None, '\'"a\\$b\'\'s & ""c"""\''),
        ("bash", r"""'a\$b'"'"'s & "c"'"""),
    ],
)
def test_on_windows_the_shell_is_the_one_that_started_wcsim(monkeypatch, shell, typed):
    def detect():
        if shell is None:
            raise command_line.shellingham.ShellDetectionFailure
        return shell, os.devnull

    monkeypatch.setattr(command_line, "os", SimpleNamespace(name="nt"))
    monkeypatch.setattr(command_line, "_windows_shell", command_line._windows_shell.__wrapped__)
    monkeypatch.setattr(command_line.shellingham, "detect_shell", detect)
    assert command_line.command_line("check", 'a\\$b\'s & "c"') == f"wcsim check {typed}"
