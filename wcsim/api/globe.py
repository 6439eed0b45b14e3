"""Globe chess, the rulebook's side game."""

from functools import partial
from threading import Event

from wcsim.api.arguments import checked
from wcsim.api.options import OnProgress, PlayOptions, one_game, refuse, runner_of
from wcsim.globe_chess.diagrams import replay, starting_position
from wcsim.globe_chess.settings import PerSide, match_of
from wcsim.globe_chess.study import DEFAULT_GAMES, study
from wcsim.result import Result
from wcsim.runner.workers.cancelling import check_cancel


@checked
def globe(
    *,
    games: int | None = None,
    bots: PerSide = None,
    depth: PerSide = None,
    runner_value: PerSide = None,
    circles: int | None = None,
    twist: int | None = None,
    move_limit: int | None = None,
    head_must_move: bool = False,
    checks: bool = True,
    board: bool = False,
    game: int | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
    progress: OnProgress | None = None,
    cancel: Event | None = None,
) -> Result:
    """Is globe chess, the rulebook's side game, fair?

    Tables: `outcomes`, `swaps`, `effects`, `checks` and more. None means an argument's default.

    games: per setup, by default 1,000.
    bots, depth, runner_value: `search` or `random`, the moves that it looks ahead, and a Runner's
        worth in Backers. Each takes one value, or Red's and Blue's.
    circles, twist, move_limit, head_must_move: what the rulebook leaves open.
    checks: also play a tenth of the games with each assumption changed.
    board, game: only draw the starting position, or only replay the game of this number.
    seed, jobs, cluster, progress, cancel: see `help(wcsim)`.
    """
    numbers = {"circles": circles, "twist": twist, "move_limit": move_limit, "seed": seed}
    match = match_of(bots, depth, runner_value, head_must_move, games=games, game=game, **numbers)
    run = {"games": games, "jobs": jobs, "cluster": cluster}
    options = PlayOptions(jobs=jobs, cluster=cluster, progress=progress, cancel=cancel)
    if board:
        play = {"bots": bots, "depth": depth, "runner_value": runner_value, "seed": seed}
        refuse(
            "has no effect on the starting position",
            game=game,
            move_limit=move_limit,
            **run,
            **play,
        )
        check_cancel(cancel)
        return starting_position(match)
    if game is not None:
        refuse("has no effect on a replay", **run)
        return one_game(partial(replay, match), game, options)
    with runner_of(options) as runner:
        return study(runner.pool, match, games or DEFAULT_GAMES, checks, runner.progress)
