"""Why a game is as it is."""

from typing import Unpack

from wcsim.api.arguments import checked
from wcsim.api.options import PlayOptions, games_of, match_of, runner_of
from wcsim.api.sources import File, Source
from wcsim.api.study_report import StudyReport
from wcsim.result import Result
from wcsim.studies.explaining import explanation
from wcsim.studies.explaining.plan import DEFAULT_GAMES


@checked
def explain(
    scenario: Source = "standard",
    *,
    report: File | None = None,
    lang: str = "en",
    force: bool = False,
    **options: Unpack[PlayOptions],
) -> Result:
    """Why the game is so long, why a card is strong, what swings games, and what skill is worth.

    Tables: `length`, `cards`, `news`, `choices` and `skill`, with a sentence each in `answers`.
    The details are in `phases`, `flows`, `tested`, `thumb` and `situations`.

    report, lang, force: also write a report into this folder, in `en` or `de`; `force` overwrites.
    options: `set`, `games`, `players`, `bots`, `seed`, `jobs`, `cluster`, `progress`, `cancel`;
        see `help(wcsim)`. `games` scales all the experiments, which take about 8 times as many;
        by default 10,000. `bots` is `learned` by default.
    """
    match, games = match_of(scenario, options).for_cards(), games_of(options, DEFAULT_GAMES)
    document = StudyReport(report, lang, force)
    with runner_of(options) as runner:
        result = explanation.explain(runner, match, games)
    return document.write("explain", result, match)
