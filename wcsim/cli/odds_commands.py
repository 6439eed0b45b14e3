"""`wcsim odds`: exact probabilities, without playing a game."""

from typing import TYPE_CHECKING, Annotated

import typer

from wcsim.cli.options import Format, FormatOption, ScenarioArgument, SetOption, TableOption
from wcsim.cli.output import emit, warn

if TYPE_CHECKING:
    from wcsim.scenario.model import Scenario

app = typer.Typer(
    no_args_is_help=True, help="Exact odds of the dice, and the decisions they imply."
)

BorderCardsOption = Annotated[
    list[str] | None,
    typer.Option(
        "--general", metavar="CARDS", help="General cards for the border dice, such as 5,win."
    ),
]
AttackerCardsOption = Annotated[
    list[str] | None,
    typer.Option("--general", metavar="CARDS", help="The attacker's General cards, such as 5,win."),
]
DefenderCardsOption = Annotated[
    list[str] | None,
    typer.Option("--defender-general", metavar="CARDS", help="The defender's General cards."),
]
CorpzValueOption = Annotated[
    int | None,
    typer.Option(
        "--corpz-value",
        metavar="B",
        help="What a lost Corpz costs in the break_even table. By default score.corpz.",
    ),
]


def _load(source: str, overrides: list[str] | None) -> "Scenario":
    from wcsim.scenario.load import load_scenario

    return load_scenario(source, overrides or [], warn=warn)


@app.command()
def border(
    scenario: ScenarioArgument = "standard",
    general: BorderCardsOption = None,
    overrides: SetOption = None,
    form: FormatOption = Format.TABLE,
    table: TableOption = None,
) -> None:
    """Corpz placed across each border, and whether to roll or place one."""
    from wcsim.odds.tables import border_odds

    emit(border_odds(_load(scenario, overrides), general or ()), form, table)


@app.command()
def combat(
    scenario: ScenarioArgument = "standard",
    general: AttackerCardsOption = None,
    defender_general: DefenderCardsOption = None,
    corpz_value: CorpzValueOption = None,
    overrides: SetOption = None,
    form: FormatOption = Format.TABLE,
    table: TableOption = None,
) -> None:
    """Attacks and wars, how many dice to use, and the fee above which war pays."""
    from wcsim.odds.tables import attack_odds, combat_odds

    loaded, hands = _load(scenario, overrides), (general or (), defender_general or ())
    # Single attacks can be answered even where the whole war is too large to solve.
    if table is not None and table.casefold() == "attack":
        if corpz_value is not None:
            warn("--corpz-value has no effect on the table attack")
        emit(attack_odds(loaded, *hands), form, table)
    else:
        emit(combat_odds(loaded, *hands, corpz_value), form, table)


@app.command()
def influence(
    scenario: ScenarioArgument = "standard",
    overrides: SetOption = None,
    form: FormatOption = Format.TABLE,
    table: TableOption = None,
) -> None:
    """The chance of being converted on an enemy influence."""
    from wcsim.odds.tables import influence_odds

    emit(influence_odds(_load(scenario, overrides)), form, table)


@app.command()
def air(
    scenario: ScenarioArgument = "standard",
    general: BorderCardsOption = None,
    overrides: SetOption = None,
    form: FormatOption = Format.TABLE,
    table: TableOption = None,
) -> None:
    """Airlifts, and air strikes under all three readings."""
    from wcsim.odds.tables import air_odds

    result = air_odds(_load(scenario, overrides), general or ())
    emit(result, form, table, brief=("airlift", "readings"))


@app.command()
def craps(
    scenario: ScenarioArgument = "standard",
    overrides: SetOption = None,
    form: FormatOption = Format.TABLE,
    table: TableOption = None,
) -> None:
    """What pass and not-pass earn, with and without raising."""
    from wcsim.odds.tables import craps_odds

    emit(craps_odds(_load(scenario, overrides)), form, table)


@app.command()
def landing(
    scenario: ScenarioArgument = "standard",
    overrides: SetOption = None,
    form: FormatOption = Format.TABLE,
    table: TableOption = None,
) -> None:
    """How often a rolled move lands on each field, in the long run."""
    from wcsim.odds.tables import landing_odds

    emit(landing_odds(_load(scenario, overrides)), form, table)
