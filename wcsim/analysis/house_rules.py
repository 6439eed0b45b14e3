"""How often a designer's own rules fired, and what a run says about its house rules."""

import pandas as pd

from wcsim.message import Message
from wcsim.result import put_messages, titled
from wcsim.runner.run import Basics, Run
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.rule_words import rule_in_words
from wcsim.stats.estimates import mean, share


def house_rules_table(run: Run) -> pd.DataFrame:
    scenario, games = run.match.played, run.blocks["games"]
    count = len(scenario.house_rules)
    fired, in_games = (run.blocks["house"][name][:, :count] for name in ("fired", "fired_in_games"))
    table = {"number": range(1, count + 1), "count": fired.sum(axis=0)}
    table |= mean(fired, games).columns("per_game") | share(in_games, games).columns("share")
    frame = titled(pd.DataFrame(table), "house_rules_result", shares=("share",))
    put_messages(frame, "rule", [rule_in_words(x, scenario.board) for x in scenario.house_rules])
    return frame


def never_fired(scenario: Scenario, basics: Basics | None) -> list[Message]:
    rules, board = scenario.house_rules, scenario.board
    return [
        Message("note.never_fired", number=index + 1, rule=rule_in_words(rules[index], board))
        for index in (basics.unfired if basics else ())
    ]


def house_rule_notes(run: Run) -> list[Message]:
    return never_fired(run.match.played, run.basics)
