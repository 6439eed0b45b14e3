"""A bot that learns the scenario, to be saved, and how strong it turns out."""

from dataclasses import replace

import pandas as pd

from wcsim.analysis.breakdowns import alarms_of
from wcsim.analysis.outcomes import first_bot_wins
from wcsim.bots.catalogue import find_bot
from wcsim.bots.spec import DEFAULT_BOT, LEARNED, Bot
from wcsim.errors import InputError
from wcsim.message import Message
from wcsim.option_names import option_name
from wcsim.result import Result
from wcsim.runner.learning.course import TURNS_A_STEP
from wcsim.runner.learning.teacher import course_of
from wcsim.runner.match import Match
from wcsim.runner.runner import Runner
from wcsim.studies.players.training import confirmation_table, habits_table

CONFIRMING_GAMES = 10_000
_CONFIRMING_SHARE = 0.05
_GAMES_TO_TIME = 100


def learn(runner: Runner, match: Match, budget: int | None) -> tuple[Result, Bot]:
    """By self-play; or if bots were named, in the first one's place against the others."""
    if slow := [bot.name for bot in match.bots[1:] if bot.kind == "lookahead"]:
        raise InputError.at(option_name("bots"), f"{slow[0]} is too slow to practise against")
    match, games, notes = runner.teacher.taught_for(match.but(judge=None)), CONFIRMING_GAMES, []
    rivals = match.bots[1:] if match.bots_named else (LEARNED,) * (match.players - 1)
    course = course_of(match, (LEARNED, *rivals), match.seed)
    if budget is not None:
        games = max(int(budget * _CONFIRMING_SHARE), 1)
        usual = match.but(bots=(find_bot(DEFAULT_BOT),) * match.players)
        (timed,) = runner.play_each([usual], _GAMES_TO_TIME)
        steps_a_game = timed.meta["turns"] / timed.games / TURNS_A_STEP
        # With less than a full course, it would be no expert.
        if (steps := round((budget - 2 * games) * steps_a_game)) < course.steps:
            full = round(course.steps / steps_a_game)
            notes.append(Message("note.learned.full_course", budget=budget, games=full))
            games = max(games, min(round(full * _CONFIRMING_SHARE), CONFIRMING_GAMES))
        course = replace(course, steps=max(steps, course.steps))
    runner.expect(2 * games)
    (learned,) = runner.teacher.learn([course])
    bot = LEARNED.model_copy(update={"name": "trained", "learned": learned, "is_saved": True})
    runner.stage = Message("stage.confirming")
    before, after = runner.play_each([match, match.but(bots=(bot, *match.bots[1:]))], games)
    tables: dict[str, pd.DataFrame] = {
        "confirmation": confirmation_table(before, after),
        "habits": habits_table(before, after),
    }
    old, new = first_bot_wins(before), first_bot_wins(after)
    key = "stronger" if (new - old).interval().low > 0 else "no_stronger"
    note = Message(f"note.learned.{key}", old=old.value, new=new.value, bot=match.bots[0].name)
    meta = runner.meta(match) | {"practice_turns": learned.turns}
    return Result(
        meta, tables, [*alarms_of(runner, match), note, *notes, *match.scenario.notes]
    ), bot
