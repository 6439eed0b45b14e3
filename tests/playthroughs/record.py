"""Stored games. A speed-up or a clean-up must leave them as they are.

After changing a rule, a bot or a shipped scenario on purpose, raise `RULES_VERSION` if saved runs
are affected, and record them again: python -m tests.playthroughs.record
"""

import hashlib
from pathlib import Path

from tests.playing import match, tell
from wcsim.engine import RULES_VERSION
from wcsim.engine.state.tally import Ending, Tally
from wcsim.runner.simulator import Simulator

FOLDER = Path(__file__).parent
GAMES = 200
TABLES = [
    ("standard", "balanced,balanced,balanced,balanced", ()),
    ("standard", "random,random,random", ("rules.air_strike=free",)),
    ("advanced", "landlord,warlord,trader,cautious,balanced,random", ("rules.air_strike=fight",)),
    ("block-party", "balanced,landlord,trader,warlord", ()),
    ("portfolio", "balanced,cautious", ()),
    ("bank-placement", "warlord,balanced,trader,random,balanced", ()),
]


def batches():
    """The first games in full, and a checksum of every tally but those of house rules."""
    lines = [f"rules version {RULES_VERSION}"]
    for scenario, bots, overrides in TABLES:
        simulator = Simulator(match(*overrides, scenario=scenario, bots=bots))
        games = simulator.play(range(1, GAMES + 1))
        assert not any(bytes(simulator.tally.house))
        checksum = hashlib.sha256(bytes(simulator.tally)[: Tally.house.offset]).hexdigest()[:16]
        lines.append(f"{scenario} {bots} {' '.join(overrides)}: {GAMES} games, tallies {checksum}")
        for game in games[:4]:
            portfolios = game["portfolio"][: simulator.match.players].tolist()
            ending = Ending(game["ending"]).word
            lines.append(f"  {ending} after {game['turns']} turns, {portfolios}")
    return "\n".join(lines) + "\n"


def story():
    result, _ = tell(match("rules.round_cap=15", players=3), 1)
    return "\n".join(result["events"]["text"]) + "\n"


RECORDS = {"batches.txt": batches, "story.txt": story}

if __name__ == "__main__":
    for name, play in RECORDS.items():
        (FOLDER / name).write_text(play(), encoding="utf-8", newline="\n")
