"""The five questions that designers ask, each with its tables and one sentence."""

import pandas as pd

from wcsim.analysis.breakdowns import alarms_of
from wcsim.analysis.metrics import FEWEST_GAMES
from wcsim.engine.state.probes import Probe
from wcsim.errors import InputError
from wcsim.message import Message
from wcsim.option_names import option_name
from wcsim.result import Result, put_messages, titled
from wcsim.runner.match import Match
from wcsim.runner.runner import Runner
from wcsim.studies.explaining import cards, choices, length, luck
from wcsim.studies.explaining.books import keep_books
from wcsim.studies.explaining.news import news_table
from wcsim.studies.explaining.plan import Plan
from wcsim.studies.explaining.removing import remove_causes
from wcsim.studies.explaining.thumb import thumb_tables
from wcsim.studies.worth.buy_edge import measure_edges

# Each question's main table, and the column that its chart shows.
QUESTIONS = {
    "length": "effect",
    "cards": "buy_edge",
    "news": "swing",
    "choices": "share",
    "skill": "win_rate",
}


def explain(runner: Runner, match: Match, games: int) -> Result:
    """At the match's table. The experts of its player count look on, whoever plays."""
    if searching := [bot.name for bot in match.bots if bot.kind == "lookahead"]:
        raise InputError.at(option_name("bots"), Message("explain.no_search", bot=searching[0]))
    plan, match = Plan.of(games), match.but(judge=None)
    runner.expect(plan.total)

    runner.stage = Message("stage.causes")
    removals = remove_causes(runner, match, plan)
    watched = runner.play(match.but(probe=Probe.WATCH), plan.choices)
    tables = {"length": length.length_table(removals)}
    answers = {"length": length.length_answer(removals)}

    runner.stage = Message("stage.cards")
    edges, books = measure_edges(runner, match, plan.edges), keep_books(runner, match, plan.books)
    tables["cards"] = cards.cards_table(books, edges).reset_index(drop=True)
    tested = cards.tested_table(runner, books, edges, plan.tested)
    answers["cards"] = cards.cards_answer(books, edges)

    runner.stage = Message("stage.news")
    tables["news"], answers["news"] = news_table(runner, match, plan.news)

    runner.stage = Message("stage.choices")
    tables["choices"] = choices.choices_table(runner, match, watched)
    answers["choices"] = choices.choices_answer(tables["choices"])
    thumb, situations = thumb_tables(runner, match, watched, plan.decisions)

    runner.stage = Message("stage.skill")
    tables["skill"] = luck.skill_table(runner, match, plan.skill)
    answers["skill"] = luck.skill_answer(tables["skill"])

    for name, column in QUESTIONS.items():
        question = Message(f"explain.question.{name}")
        tables[name].attrs |= {"answer": (question, answers[name]), "bars": column}
    said = pd.DataFrame({"question": list(answers)})
    put_messages(said, "answer", list(answers.values()))
    tables |= {
        "answers": titled(said, "explain_answers"),
        "phases": length.phases_table(watched),
        "flows": length.flows_table(watched),
        "tested": tested,
        "thumb": thumb,
        "situations": situations,
    }
    meta = runner.meta(match) | {"scale": games}
    return Result(meta, tables, _notes(runner, match, plan))


def _notes(runner: Runner, match: Match, plan: Plan) -> list[str]:
    notes = [
        *alarms_of(runner, match),
        Message("explain.table", players=match.players, bot=match.bots[0].name)
        if match.has_equal_bots
        else Message("explain.mixed_table", players=match.players, bot=match.bots[0].name),
    ]
    notes += [Message("note.few_games")] * (plan.causes < 3 * FEWEST_GAMES)
    return [*notes, *match.scenario.notes]
