"""Luck or skill?"""

import pandas as pd

from wcsim.bots.profiles import FAMILY
from wcsim.bots.spec import DEFAULT_BOT, LEARNED
from wcsim.message import Message
from wcsim.result import titled
from wcsim.runner.match import Match
from wcsim.runner.runner import Runner
from wcsim.studies.players.skill import lone_wins

_EXPERT = LEARNED.name
_PAIRS = ((_EXPERT, FAMILY), (_EXPERT, DEFAULT_BOT), (DEFAULT_BOT, FAMILY), (FAMILY, _EXPERT))


def skill_table(runner: Runner, match: Match, games: int) -> pd.DataFrame:
    rows = [
        {"bot": bot, "against": against}
        | lone_wins(runner, match, bot, against, games).interval.columns("win_rate")
        | {"fair_share": 1 / match.players}
        for bot, against in _PAIRS
    ]
    return titled(pd.DataFrame(rows), "explain_skill", shares=("win_rate", "fair_share"))


def skill_answer(table: pd.DataFrame) -> Message:
    expert, beginner, fair = table.iloc[0], table.iloc[-1], table["fair_share"].iloc[0]
    # How far the expert gets from a fair share towards winning every game.
    low, high = ((expert[f"win_rate_{end}"] - fair) / (1 - fair) for end in ("low", "high"))
    lead = "skill" if low > 0.5 else "luck" if high < 0.2 else "both" if low > 0 else "open"
    shares = {"expert": expert["win_rate"], "beginner": beginner["win_rate"], "fair": fair}
    rates = {
        name: Message(f"explain.number.{'share' if 0.01 <= x <= 0.99 else 'fine_share'}", value=x)
        for name, x in shares.items()
    }
    return Message("explain.skill.rates", lead=Message(f"explain.skill.{lead}"), **rates)
