"""Bad input exits with 2 and names its place, before any game is played."""

import json

import pytest

from tests.cli.program import call
from wcsim.runner.runner import Runner

COMMANDS = [
    "report",
    "simulate",
    "batch standard",
    "compare",
    "sweep --vary start.cash=1000,2000",
    "sensitivity",
    "prices",
    "explain",
    "tune --out tuned",
    "tournament",
    "train --out bot.toml",
    "mechanics",
]
SHARED = [
    "--games 0",
    "--games 1,5",
    "--players 7",
    "--bots nobody",
    "--seed -1",
    "--jobs 0",
    "--set start.csh=1",
    "--table nope",
    "--format xml",
    "--xlsx tables.csv",
]
OWN = [
    ("report --lang fr", "--lang"),
    ("report --quick --thorough", "--quick"),
    ("report --baseline nope", "nope"),
    ("report --out taken/report", "taken"),
    ("simulate --precision 5", "--precision"),
    ("simulate --xlsx taken/tables.xlsx", "taken"),
    ("replay --game 0", "--game"),
    ("compare standard nope", "nope"),
    ("compare --table robustness", "--robust"),
    ("sweep --vary start.cash", "--vary"),
    ("sweep --vary start.cash=1000 --metrics fun", "--metrics"),
    ("prices --lang fr", "--lang"),
    ("prices --report taken", "taken"),
    ("tune --out taken", "taken"),
    ("tune --out tuned --max-cards -1", "--max-cards"),
    ("tune --out tuned --lock cities.moskva", "--lock"),
    ("tune --out tuned --bound start.cash=5", "--bound"),
    ("tune --out tuned --vary rules.victory", "--vary"),
    ("tournament --bots balanced", "--bots"),
    ("train --out bot.txt", "--out"),
    ("train --out taken/bot.toml", "taken"),
    ("globe --depth 0", "--depth"),
    ("globe --table nope", "--table"),
]


@pytest.mark.parametrize(
    ("line", "named"),
    [(f"{command} {bad}", bad.split()[0]) for command in COMMANDS for bad in SHARED] + OWN,
)
def test_is_refused_before_playing(line, named, tmp_path, monkeypatch, capsys):
    def play(*arguments, **options):
        pytest.fail("it began to play")

    monkeypatch.setattr(Runner, "play", play)
    monkeypatch.setattr(Runner, "play_each", play)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "taken").write_text("a file")
    assert call(*line.split()) == 2
    assert named in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["taken"]


@pytest.mark.parametrize("games", ["1.000", "1,000", "1000"])
def test_a_separator_for_thousands_is_no_decimal_point(games, capsys):
    assert call("simulate", "--games", games, "--format", "json", "--table", "seats") == 0
    assert json.loads(capsys.readouterr().out)["meta"]["games"] == 1000
