"""What needs no games: scenarios and exact odds."""

from pathlib import Path

from wcsim.api.arguments import checked
from wcsim.api.loaded import Scenario, hold
from wcsim.api.options import FEEDBACK, Settings, players_of, refuse, scenario_of
from wcsim.api.sources import File, Source, as_named, origin_of, read
from wcsim.api.values import overrides_of
from wcsim.errors import InputError, Problem
from wcsim.inputs import noted_inputs
from wcsim.message import Message
from wcsim.odds import tables
from wcsim.odds.cards import CardNames
from wcsim.option_names import option_name
from wcsim.result import Result, titled
from wcsim.scenario import overview
from wcsim.scenario.files.formats.csv_file import GERMAN_EXCEL, Dialect
from wcsim.scenario.files.load import load_scenario
from wcsim.scenario.files.locate import name_from
from wcsim.scenario.files.write import write_scenario
from wcsim.scenario.text.names import advice
from wcsim.studies.core.describing import describe
from wcsim.studies.playtests.columns import add_empty_log

# The options that each kind of odds takes, beside the scenario.
_ODDS = {
    "border": (tables.border_odds, ("general",)),
    "combat": (tables.combat_odds, ("general", "defender_general", "corpz_value")),
    "attack": (tables.attack_odds, ("general", "defender_general")),
    "influence": (tables.influence_odds, ()),
    "air": (tables.air_odds, ("general",)),
    "craps": (tables.craps_odds, ()),
    "landing": (tables.landing_odds, ()),
}
# The starts of the keys that some table of odds rests on.
_IN_ODDS = ("rules.", "piles.", "score.", "news.", "events.crisis", "house.move", "house.hand")


@checked
def load(scenario: Source = "standard", *, set: Settings = None) -> Scenario:
    """Read a scenario once. Every function takes the result in place of a name.

    set: changes by key; see `help(wcsim)`.
    """
    overrides = overrides_of(set)
    model = read(scenario, overrides, FEEDBACK.get().warn)
    return hold(model, as_named(scenario, overrides), origin_of(scenario), noted_inputs())


@checked
def init(
    folder: File,
    scenario: Source = "standard",
    *,
    set: Settings = None,
    xlsx: bool = False,
    csv_de: bool = False,
    force: bool = False,
) -> list[Path]:
    """Write an editable copy of a scenario into the folder, and return its files.

    An empty log for `playtests` is added too, unless the folder has one.

    set: changes to make in the copy; see `help(wcsim)`.
    xlsx, csv_de: write one workbook, or CSV files for German Excel.
    force: overwrite existing files.
    """
    if xlsx and csv_de:
        raise InputError.at(
            option_name("csv_de"),
            f"is for CSV files, but {option_name('xlsx', True)} writes a workbook",
        )
    copy = scenario_of(scenario, set).model_copy(
        update={"name": name_from(Path(folder).resolve().name)}
    )
    dialect = None if xlsx else GERMAN_EXCEL if csv_de else Dialect()
    files = write_scenario(copy, folder, xlsx=xlsx, force=force, dialect=dialect)
    add_empty_log(Path(folder), dialect)
    return files


@checked
def check(scenario: Source = "standard", *, set: Settings = None) -> Result:
    """The scenario as wcsim understands it. Raises `InputError` with all its errors.

    Tables: `board`, `news`, `changed`, `settings`, `targets`, `warnings`, and `cards` for all that
    differs from the standard. `house_rules`, if there are any, has a sentence for each.
    """
    warnings: list[Problem] = []
    try:
        loaded = read(scenario, overrides_of(set), warnings.append, warn_again=True)
    finally:
        for warning in warnings:
            FEEDBACK.get().warn(warning)
    result = overview.describe_scenario(loaded, warnings)
    cards = describe(load_scenario(), loaded).cards_table()
    result.tables["cards"] = titled(cards, "changed_cards")
    return result


def list_scenarios() -> Result:
    """The shipped scenarios, in the table `scenarios`."""
    return overview.list_scenarios()


@checked
def exact_odds(
    topic: str,
    scenario: Source = "standard",
    *,
    set: Settings = None,
    players: int | None = None,
    general: CardNames | None = None,
    defender_general: CardNames | None = None,
    corpz_value: int | None = None,
) -> Result:
    """Exact odds of the dice, and the decisions that they imply. Nothing is played.

    topic: `border`, `combat`, `influence`, `air`, `craps` or `landing`. `attack` is combat's first
        table alone, for rules under which a whole war is too large to solve.
    players: for a scenario whose values differ by player count. By default as in `simulate`.
    general, defender_general: the General cards played, such as `[5, "win"]`.
    corpz_value: what a lost Corpz costs in combat's table `break_even`, in b.
    """
    if topic not in _ODDS:
        raise InputError.at("odds", f"unknown topic '{topic}'; {advice(topic, _ODDS)}")
    build, accepted = _ODDS[topic]
    options = {"general": general, "defender_general": defender_general, "corpz_value": corpz_value}
    given = {name: value for name, value in options.items() if value is not None}
    unused = {name: value for name, value in given.items() if name not in accepted}
    refuse(f"has no effect on the odds of {topic}", **unused)
    loaded = scenario_of(scenario, set)
    players = players_of(loaded, players)
    result: Result = build(loaded.for_players(players), **given)
    if any(key.startswith(_IN_ODDS) for values in loaded.players.values() for key in values):
        result.notes.append(
            Message("note.odds.players", count=players, option=option_name("players"))
        )
    result.meta.update(loaded.meta)
    return result
