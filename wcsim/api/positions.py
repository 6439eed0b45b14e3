"""The position at a real table: its score, and how the game would go on."""

from collections.abc import Sequence
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING

from wcsim.analysis.position import RealTable, score_position
from wcsim.analysis.position_file import read_position
from wcsim.api.arguments import checked
from wcsim.api.options import (
    FEEDBACK,
    OnProgress,
    PlayOptions,
    Settings,
    games_of,
    refuse,
    runner_of,
    scenario_of,
    warn_of_other_games,
)
from wcsim.api.sources import File, Source
from wcsim.option_names import option_name
from wcsim.result import Result
from wcsim.scenario.model.scenario import Scenario

if TYPE_CHECKING:
    from wcsim.runner.match import Match


@checked
def portfolio(
    file: File,
    scenario: Source = "standard",
    *,
    set: Settings = None,
    play_on: bool = False,
    games: int | None = None,
    bots: File | Sequence[File] | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
    progress: OnProgress | None = None,
    cancel: Event | None = None,
) -> Result:
    """The score of a real table's position, in the tables `portfolio` and `items`.

    file: CSV or xlsx with the columns player, item, amount and bankrupt.
    play_on: also play it to the end, for the tables `chances`, `time_left` and `left_out`.
    games, bots, seed, jobs, cluster, progress, cancel: for that; see `help(wcsim)`. `games` is
        10,000 by default. Several `bots` stand for the players, in the file's order.
    """
    if not play_on:
        cause = f"has no effect without {option_name('play_on', True)}"
        refuse(cause, games=games, bots=bots, seed=seed, jobs=jobs, cluster=cluster)
    board = scenario_of(scenario, set)
    table = read_position(Path(file), board, FEEDBACK.get().warn)
    if not play_on:
        return score_position(table, board)
    # Imported here, so that a score alone loads no engine.
    from wcsim.studies.play_on import chances, checks

    checks.check_position(table, board.for_players(table.seats))
    options = PlayOptions(
        games=games,
        bots=bots,
        seed=seed,
        jobs=jobs,
        cluster=cluster,
        progress=progress,
        cancel=cancel,
    )
    match, count = _match(board, table, options), games_of(options, chances.DEFAULT_GAMES)
    with runner_of(options) as runner:
        return chances.play_on(runner, match, table, count)


def _match(board: Scenario, table: RealTable, options: PlayOptions) -> "Match":
    from wcsim.bots.catalogue import line_up
    from wcsim.bots.spec import DEFAULT_BOT
    from wcsim.runner.match import DEFAULT_SEED, Match, check_seed

    names, seed = options.get("bots"), options.get("seed")
    bots = line_up(DEFAULT_BOT if names is None else names, len(table.players))
    # The seats of those who are out are never asked.
    bots += bots[:1] * (table.seats - len(bots))
    match = Match(
        scenario=board, bots=bots, seed=check_seed(DEFAULT_SEED if seed is None else seed)
    )
    warn_of_other_games(match)
    return match
