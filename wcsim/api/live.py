"""`compare`, for a front end that shows its figures while the games are played."""

from collections.abc import Callable

from wcsim.api.loaded import Scenario
from wcsim.api.options import PlayOptions, games_of, pair_of, runner_of
from wcsim.studies.comparing.comparison import DEFAULT_GAMES
from wcsim.studies.comparing.narrowing import Look, narrow


def compare_live(
    a: Scenario,
    b: Scenario,
    options: PlayOptions,
    show: Callable[[Look], None],
    *,
    experts: bool = True,
) -> None:
    """Calls `show` with ever narrower figures. They end as those of `compare(a, b, **options)`."""
    old, new = pair_of(a, b, options, rereads=False)
    with runner_of(options) as runner:
        for look in narrow(runner, old, new, games_of(options, DEFAULT_GAMES), experts=experts):
            show(look)
