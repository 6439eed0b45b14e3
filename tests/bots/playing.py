"""What the tests of users' bots share."""

import re
import subprocess
import sys
from pathlib import Path

from wcsim.bots.catalogue import line_up
from wcsim.runner.match import Match
from wcsim.runner.simulator import Simulator
from wcsim.scenario.files.load import load_scenario

ROOT = Path(__file__).parents[2]
FIXTURES = Path(__file__).with_name("fixtures")
EVERY_RULE = ("rules.craps=true", "rules.civil_war=true", "rules.migration=true")
BODY_LINE = 4

_FILE = """from wcsim.plugin import *
def plain(table, me):
    question = table.question
    {body}
fast = compiled(plain)
{helpers}
"""


def write_bot(folder, body, helpers=""):
    """The functions `plain` and `fast`, whose body starts in line BODY_LINE."""
    path = folder / "my bot.py"
    path.write_text(_FILE.format(body=body.replace("\n", "\n    "), helpers=helpers), "utf-8")
    return path


def match_of(bots, *overrides, players=4):
    scenario = load_scenario("standard", overrides, lambda problem: None)
    return Match(scenario=scenario, bots=line_up(str(bots), players))


def outcomes(bots, *overrides, games=5):
    return Simulator(match_of(bots, *overrides)).play(range(1, games + 1)).tobytes()


def doc_blocks(language):
    text = (ROOT / "docs/reference/own-bots.md").read_text("utf-8")
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


def run_wcsim(folder, *words):
    command = [sys.executable, "-X", "utf8", "-m", "wcsim", *words]
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", timeout=300)
