"""`wcsim odds`: exact probabilities, without playing a game."""

from typing import Annotated, Any

import typer

import wcsim
from wcsim.cli.command import SET, command
from wcsim.cli.help import Group
from wcsim.cli.options import ScenarioArgument, number_option
from wcsim.result import Result

app = typer.Typer(
    cls=Group, no_args_is_help=True, help="Exact odds of the dice, and the decisions they imply."
)

ODDS = (*SET, "players")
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
    number_option("What a lost Corpz costs in the break_even table. By default score.corpz.", "B"),
]


@command(app, ODDS)
def border(
    scenario: ScenarioArgument = "standard", general: BorderCardsOption = None, **options: Any
) -> Result:
    """Corpz placed across each border, and whether to roll or place one."""
    return wcsim.exact_odds("border", scenario, general=general, **options)


@command(app, (*ODDS, "table"))
def combat(
    scenario: ScenarioArgument = "standard",
    general: AttackerCardsOption = None,
    defender_general: DefenderCardsOption = None,
    corpz_value: CorpzValueOption = None,
    **options: Any,
) -> Result:
    """Attacks and wars, how many dice to use, and the fee above which war pays."""
    # Single attacks can be answered even where the whole war is too large to solve.
    topic = "attack" if (options.pop("table") or "").casefold() == "attack" else "combat"
    options |= {"general": general, "defender_general": defender_general}
    return wcsim.exact_odds(topic, scenario, corpz_value=corpz_value, **options)


@command(app, ODDS)
def influence(scenario: ScenarioArgument = "standard", **options: Any) -> Result:
    """The chance of being converted on an enemy influence."""
    return wcsim.exact_odds("influence", scenario, **options)


@command(app, ODDS)
def air(
    scenario: ScenarioArgument = "standard", general: BorderCardsOption = None, **options: Any
) -> Result:
    """Airlifts, and air strikes under all three readings."""
    return wcsim.exact_odds("air", scenario, general=general, **options)


@command(app, ODDS)
def craps(scenario: ScenarioArgument = "standard", **options: Any) -> Result:
    """What pass and not-pass earn, with and without raising."""
    return wcsim.exact_odds("craps", scenario, **options)


@command(app, ODDS)
def landing(scenario: ScenarioArgument = "standard", **options: Any) -> Result:
    """How often a rolled move lands on each field, in the long run."""
    return wcsim.exact_odds("landing", scenario, **options)
