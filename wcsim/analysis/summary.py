"""All the tables of one run."""

from collections.abc import Callable

import pandas as pd

from wcsim.analysis import dice, outcomes, wealth
from wcsim.analysis.breakdowns import Breakdown, alarms, breakdowns
from wcsim.analysis.house_rules import house_rule_notes, house_rules_table
from wcsim.analysis.metrics import has_early_round, metrics_table
from wcsim.engine.state.tally import Ending
from wcsim.message import Message
from wcsim.option_names import option_name
from wcsim.result import Result
from wcsim.runner.run import Run
from wcsim.scenario.model.words import Kind

FEW_GAMES = 100

TABLES: dict[str, Callable[[Run], pd.DataFrame]] = {
    "outcomes": outcomes.outcomes_table,
    "seats": outcomes.seats_table,
    "bots": outcomes.bots_table,
    "metrics": metrics_table,
    "length": outcomes.length_table,
    "eliminations": outcomes.eliminations_table,
    "border": dice.border_table,
    "border_cities": dice.city_border_table,
    "combat": dice.combat_table,
    "attacks": dice.attack_table,
    "fights": dice.fight_table,
    "influence": dice.influence_table,
    "conversions": dice.conversions_table,
    "portfolio": wealth.portfolio_table,
    "properties": wealth.properties_table,
    "landings": wealth.landings_table,
    "habits": outcomes.habits_table,
    "bank": wealth.bank_table,
    "pieces": wealth.pieces_table,
    "stoxx": wealth.stoxx_table,
}


def summarise(run: Run) -> Result:
    tables = {name: build(run) for name, build in TABLES.items()}
    if run.match.scenario.house_rules:
        tables["house_rules"] = house_rules_table(run)
    return Result(run.meta, tables, run_notes(run))


def run_notes(run: Run) -> list[str]:
    match, basics = run.match, run.basics
    notes = [*alarms(match, basics), *match.scenario.notes]
    if run.is_partial:
        key = "note.partial.precision" if run.precision else "note.partial.games"
        notes.append(Message(key, games=run.games, planned=run.planned))
    if run.games < FEW_GAMES:
        notes.append(Message("note.few_games"))
    unfinished = int(run.blocks["endings"][:, Ending.UNFINISHED].sum())
    if unfinished > run.games / 20:
        notes.append(Message("note.unfinished", count=unfinished, games=run.games))
    cities = sum(field.kind == Kind.CITY for field in match.scenario.board)
    is_told = Breakdown.PURCHASES in breakdowns(match, basics)
    if unfinished > run.games / 20 and basics.purchases < cities / 3 and not is_told:
        option = option_name("bots", "family")
        notes.append(
            Message("note.few_cities", bought=basics.purchases, total=cities, option=option)
        )
    if not has_early_round(run):
        notes.append(Message("note.no_early_round", round=match.played.analysis.early_round))
    if len({bot.name for bot in run.match.bots}) > 1:
        notes.append(Message("note.mixed_bots"))
    return [*notes, *house_rule_notes(run)]
