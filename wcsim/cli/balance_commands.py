"""The commands about what to print."""

from pathlib import Path
from typing import Annotated, Any

import typer

import wcsim
from wcsim.cli.command import PLAY, command
from wcsim.cli.options import ScenarioArgument, flag_option, number_option
from wcsim.result import Result

app = typer.Typer()
_REPORTING = (*PLAY, "report", "lang", "force")

MetricsOption = Annotated[
    str | None,
    typer.Option(metavar="A,B,...", help="By default all that take no games of their own."),
]
IdeasOption = Annotated[
    Path | None, typer.Option("--file", metavar="FILE", help="A table of your own ideas.")
]
LockOption = Annotated[
    list[str] | None,
    typer.Option(metavar="KEY", help="Keep this, such as cities.moscow or cities.all.price."),
]
BoundOption = Annotated[
    list[str] | None,
    typer.Option(metavar="KEY=LOW..HIGH", help="Such as cities.all.fees=50%..150%. Repeatable."),
]


@command(app, PLAY, brief=("cards", "differences", "conclusions"))
def compare(
    a: Annotated[str, typer.Argument(metavar="A", help="The scenario as it is.")] = "standard",
    b: Annotated[
        str | None, typer.Argument(metavar="B", help="The proposal. By default A.")
    ] = None,
    games: Annotated[int | None, number_option("Per scenario. By default 10,000.")] = None,
    robust: Annotated[
        bool,
        flag_option("--robust", "Repeat with other bots, player counts and rule readings."),
    ] = False,
    **options: Any,
) -> Result:
    """Play two scenarios on the same dice, and judge the differences. --set changes B."""
    return wcsim.compare(a, b, games=games, robust=robust, **options)


@command(app, _REPORTING, brief=("editions", "changes", "brief"))
def design(
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where to write the edition.")],
    scenario: ScenarioArgument = "standard",
    max_rules: Annotated[int, number_option("Change at most this many rules.")] = 3,
    max_cards: Annotated[int, number_option("Print anew or take out at most this many.")] = 8,
    file: IdeasOption = None,
    lock: LockOption = None,
    bound: BoundOption = None,
    games: Annotated[int | None, number_option("Per table, to confirm. By default 2,500.")] = None,
    **options: Any,
) -> Result:
    """Find a small edition that meets your brief, and confirm it with experts.

    State the brief on the workbook's sheet 'targets', or with --set targets.median_minutes=60..90.
    """
    options |= {"max_rules": max_rules, "max_cards": max_cards, "file": file, "games": games}
    return wcsim.design(scenario, out=out, lock=lock or (), bound=bound or (), **options)


@command(app, PLAY, brief=("best",))
def ideas(
    scenario: ScenarioArgument = "standard",
    file: IdeasOption = None,
    games: Annotated[int | None, number_option("Per table, to confirm. By default 3,000.")] = None,
    **options: Any,
) -> Result:
    """Rank house rules, and your own ideas, by the targets that they meet."""
    return wcsim.ideas(scenario, file=file, games=games, **options)


@command(app, _REPORTING)
def sweep(
    vary: Annotated[
        list[str],
        typer.Option(
            metavar="KEY=VALUES",
            help="Once or twice: start.cash=1200,1700 or cities.all.fees=60%..140%:20%.",
        ),
    ],
    scenario: ScenarioArgument = "standard",
    games: Annotated[int | None, number_option("Per point. By default 4,000.")] = None,
    metrics: MetricsOption = None,
    **options: Any,
) -> Result:
    """Show the metrics against one or two settings."""
    return wcsim.sweep(scenario, vary=vary, games=games, metrics=metrics, **options)


@command(app, PLAY, brief=("strongest", "guesses"))
def sensitivity(
    scenario: ScenarioArgument = "standard",
    games: Annotated[int | None, number_option("Per value tried. By default 3,000.")] = None,
    metrics: MetricsOption = None,
    **options: Any,
) -> Result:
    """Rank the settings by how far they move each metric."""
    return wcsim.sensitivity(scenario, games=games, metrics=metrics, **options)


@command(app, _REPORTING, brief=("prices",))
def prices(
    scenario: ScenarioArgument = "standard",
    games: Annotated[int | None, number_option("In all. By default 600,000.")] = None,
    **options: Any,
) -> Result:
    """Find what buying each property gains, and its fair price. Played by learned bots."""
    return wcsim.prices(scenario, games=games, **options)


@command(app, _REPORTING, brief=("choices", "cards", "targets", "conclusions"))
def tune(
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where to write the tuned scenario.")],
    scenario: ScenarioArgument = "standard",
    games: Annotated[int | None, number_option("The whole budget. By default 1,500,000.")] = None,
    vary: Annotated[
        list[str] | None,
        typer.Option(
            metavar="KEY", help="Search this setting too, beside prices and fees. Repeatable."
        ),
    ] = None,
    lock: LockOption = None,
    bound: BoundOption = None,
    max_cards: Annotated[
        int | None, number_option("Change at most this many property cards.")
    ] = None,
    **options: Any,
) -> Result:
    """Search prices and fees that meet the scenario's targets.

    State a goal on the workbook's sheet 'targets', or with --set targets.median_minutes=60..90.
    """
    options |= {
        "vary": vary or (),
        "lock": lock or (),
        "bound": bound or (),
        "max_cards": max_cards,
    }
    return wcsim.tune(scenario, out=out, games=games, **options)


@command(app, (*PLAY, "lang", "force"), brief=("printed", "swaps", "rules", "box"))
def cards(
    scenario: ScenarioArgument = "standard",
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where to write.")] = Path("cards"),
    baseline: Annotated[
        str | None,
        typer.Option(metavar="OTHER", help="Print only the cards that differ from this scenario."),
    ] = None,
    quick: Annotated[
        bool, flag_option("--quick", "Play no games, and leave out what the box must hold.")
    ] = False,
    games: Annotated[int | None, number_option("As for a report. By default 20,000.")] = None,
    **options: Any,
) -> Result:
    """Write a playtest set: cards, a rule card, a player aid and a form."""
    return wcsim.cards(scenario, baseline=baseline, out=out, quick=quick, games=games, **options)
