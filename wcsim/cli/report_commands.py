"""The main job, wcsim report, and its check against real games."""

from pathlib import Path
from typing import Annotated, Any

import typer

import wcsim
from wcsim.cli.command import PLAY, SET, command
from wcsim.cli.options import flag_option, number_option
from wcsim.errors import WcsimError
from wcsim.result import Result

app = typer.Typer()


def _fail_if_strict(result: Result) -> None:
    if result.meta["strict"] and result.meta["missed"]:
        raise WcsimError(f"missed under --strict: {', '.join(result.meta['missed'])}")


@command(
    app,
    (*PLAY, "lang", "force"),
    brief=("verdict", "scorecard", "brief", "findings", "proposal"),
    verdict=_fail_if_strict,
)
def report(
    scenario: Annotated[
        str,
        typer.Argument(
            metavar="SCENARIO|RUN", help="A scenario, or a run saved by wcsim simulate --out."
        ),
    ] = "standard",
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where to write.")] = Path("reports"),
    baseline: Annotated[
        str | None,
        typer.Option(metavar="OTHER", help="Report the changes from this scenario, card by card."),
    ] = None,
    playtests: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A log of real games, for the pace and the trust box."),
    ] = None,
    games: Annotated[
        int | None,
        number_option("In the main run; the other parts scale with it. By default 20,000."),
    ] = None,
    quick: Annotated[
        bool, flag_option("--quick", "In seconds: no prices, mechanics or rechecks.")
    ] = False,
    thorough: Annotated[
        bool, flag_option("--thorough", "More games, and the slow studies too.")
    ] = False,
    strict: Annotated[bool, flag_option("--strict", "Exit with 1 if a target is missed.")] = False,
    **options: Any,
) -> Result:
    """Write the balance report: report.html, report.pdf and tables.xlsx."""
    options["playtests"] = playtests
    result = wcsim.write_report(
        scenario, out=out, baseline=baseline, games=games, quick=quick, thorough=thorough, **options
    )
    result.meta["strict"] = strict
    return result


@command(
    app, (*SET, "bots", "seed", "jobs", "cluster", "lang", "force"), brief=("fit", "calibration")
)
def playtests(
    file: Annotated[
        Path,
        typer.Argument(
            metavar="FILE", help="CSV or xlsx, one row a game: players, minutes, rounds, wars ..."
        ),
    ],
    source: Annotated[
        str | None,
        typer.Option(
            "--scenario",
            metavar="SCENARIO",
            help="For games that name no version. By default that of FILE's folder, or standard.",
        ),
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Write the calibrated scenario, a profile and drawings."),
    ] = None,
    games: Annotated[
        int | None, number_option("Per bot, version and player count. By default 3,000.")
    ] = None,
    **options: Any,
) -> Result:
    """Check the model against a log of real games, and fit the pace to them."""
    if out is None:
        del options["lang"]
    return wcsim.playtests(file, source, out=out, games=games, **options)
