import json
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from wcsim.cli.main import app
from wcsim.errors import InputError

LEADING_COLUMNS = {
    "border": {"border": ["border", "dice", "placed", "probability"]},
    "combat": {"attack": ["dice", "kills", "probability"], "war": ["army", "garrison", "capture"]},
    "influence": {"influence": ["arrival", "owned", "probability"]},
    "air": {"airlift": ["border"], "strike": ["reading"]},
    "craps": {"craps": ["bet", "probability"]},
    "landing": {"landing": ["position", "kind", "name", "probability"]},
}


def odds(*arguments):
    return CliRunner().invoke(app, ["odds", *arguments], catch_exceptions=False).stdout


def odds_json(*arguments):
    return json.loads(odds(*arguments, "--format", "json"))


@pytest.mark.parametrize("command", LEADING_COLUMNS)
def test_tables_have_their_public_columns(command):
    tables = odds_json(command)["tables"]
    for name, columns in LEADING_COLUMNS[command].items():
        assert list(tables[name][0])[: len(columns)] == columns


@pytest.mark.parametrize("command", LEADING_COLUMNS)
def test_the_terminal_says_that_the_board_is_a_stand_in(command):
    assert "Stand-in board" in odds(command)


def test_settings_and_repeated_cards_reach_the_odds():
    result = odds_json(
        *("combat", "--table", "attack", "--set", "rules.combat_die=8"),
        *("--general", "5", "--general", "3"),
    )
    assert result["meta"]["general"] == ["5", "3"]
    assert result["tables"]["attack"][1] == {"dice": 1, "kills": 1, "probability": 0.5}


def test_single_attacks_are_answered_where_a_war_is_refused():
    large = ("combat", "--set", "rules.combat_die=30", "--defender-general", "win")
    with pytest.raises(InputError, match="--table attack"):
        odds(*large)
    assert odds_json(*large, "--table", "attack")["tables"]["attack"][0]["probability"] == 1


def test_the_odds_that_bots_use_import_nothing_heavy():
    modules = "wcsim.odds.border, wcsim.odds.combat, wcsim.odds.influence, wcsim.odds.landing"
    code = f"import sys, {modules}; print({{'pandas', 'scipy', 'numba'}} & set(sys.modules))"
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert run.stdout.strip() == "set()"
