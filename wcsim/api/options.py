"""The options that many functions share, and the scenario, match and runner that they describe."""

from collections.abc import Callable, Iterator, Sequence, Sized
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar
from dataclasses import dataclass, replace
from threading import Event
from typing import TYPE_CHECKING, TypedDict, TypeVar

from wcsim.api.notebook import notebook_progress
from wcsim.api.sources import File, Source, as_named, command_words, read
from wcsim.api.values import Keyed, overrides_of
from wcsim.errors import InputError, Problem
from wcsim.inputs import inputs_are_read, note_warning, noted_warnings
from wcsim.message import Caution, Message
from wcsim.option_names import option_name
from wcsim.result import Result
from wcsim.runner.progress import Progress
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.model.targets import Band, Metric
from wcsim.scenario.text.names import quoted
from wcsim.scenario.text.problems import Warn, python_warning

if TYPE_CHECKING:
    from wcsim.runner.match import Match
    from wcsim.runner.runner import Runner

T = TypeVar("T")

Settings = Keyed | None
# Gets the games done and the games expected.
OnProgress = Callable[[int, int], object]


class PlayOptions(TypedDict, total=False):
    """`help(wcsim)` describes them. None means the default."""

    set: Settings
    games: int | None
    players: int | None
    bots: File | Sequence[File] | None
    seed: int | None
    jobs: int | None
    cluster: str | None
    progress: OnProgress | None
    cancel: Event | None


@dataclass(frozen=True)
class Feedback:
    """Where warnings and progress go. The command line sets its own."""

    warn: Warn = python_warning
    progress: Progress | None = None


FEEDBACK = ContextVar("feedback", default=Feedback())  # noqa: B039 - frozen


@contextmanager
def noting_warnings() -> Iterator[None]:
    front_end = FEEDBACK.get()

    def warn(warning: Problem) -> None:
        note_warning(warning)
        front_end.warn(warning)

    token = FEEDBACK.set(replace(front_end, warn=warn))
    try:
        yield
    finally:
        FEEDBACK.reset(token)


def with_warnings(result: T) -> T:
    """If it is a result, the warnings so far are added to its notes."""
    if isinstance(result, Result):
        notes = (Caution("note.warning", place=x.place, cause=x.cause) for x in noted_warnings())
        result.notes.extend([each for each in notes if each not in result.notes])
    return result


def refuse(cause: str, **options: object) -> None:
    """Raises for each of these options that was given, since none is ignored in silence."""
    given = [
        name
        for name, value in options.items()
        if value is not None
        and value is not False
        and not (isinstance(value, Sized) and len(value) == 0)
    ]
    if given:
        raise InputError(*(Problem(option_name(name), cause) for name in given))


def scenario_of(source: Source, settings: Settings) -> Scenario:
    return read(source, overrides_of(settings), FEEDBACK.get().warn)


def players_of(scenario: Scenario, given: int | None = None) -> int:
    from wcsim.bots.catalogue import DEFAULT_PLAYERS, check_players

    if given is not None:
        return check_players(given)
    return min(scenario.sold_for or [DEFAULT_PLAYERS], key=lambda n: abs(n - DEFAULT_PLAYERS))


def match_of(source: Source, options: PlayOptions, *, rereads: bool = True) -> "Match":
    """Unless it `rereads` a loaded scenario's files, the match's command may be out of date."""
    from wcsim.bots.catalogue import line_up
    from wcsim.bots.spec import LEARNED
    from wcsim.runner.match import DEFAULT_SEED, Match, check_seed, usual_bot

    overrides, bots = overrides_of(options.get("set")), options.get("bots")
    scenario, seed = read(source, overrides, FEEDBACK.get().warn), options.get("seed")
    usual = players_of(scenario)
    match = Match(
        scenario=scenario,
        bots=line_up(usual_bot(scenario) if bots is None else bots, options.get("players"), usual),
        seed=check_seed(DEFAULT_SEED if seed is None else seed),
        source=(
            command_words(source, overrides, scenario) if rereads else as_named(source, overrides)
        ),
        bots_named=bots is not None,
        judge=LEARNED if scenario.targets.get(Metric.DECIDED_SHARE, Band()) != Band() else None,
    )
    warn_of_other_games(match)
    return match


def warn_of_other_games(match: "Match") -> None:
    for bot in dict.fromkeys(match.bots):
        if bot.learned and not bot.learned.is_about(match.scenario, match.players):
            cause = Message(
                "cause.study.other_game",
                name=quoted(bot.learned.scenario),
                players=bot.learned.players,
            )
            FEEDBACK.get().warn(Problem(bot.argument, cause))


def pair_of(
    old: Source, new: Source, options: PlayOptions, *, rereads: bool = True
) -> tuple["Match", "Match"]:
    """Two versions at one table. `set` changes the new one, which also has the say on the table."""
    after = match_of(new, options, rereads=rereads)
    alike: PlayOptions = {"set": None, "players": after.players}
    before = match_of(old, options | alike, rereads=rereads)
    return before.but(judge=after.judge, bots=after.bots), after


def warn_if_unsold(match: "Match") -> None:
    """For a study that judges the player counts that the game is sold for."""
    if match.scenario.sold_for and match.players not in match.scenario.sold_for:
        cause = Message("cause.study.unsold", players=match.players)
        FEEDBACK.get().warn(Problem(option_name("players"), cause))


def games_of(options: PlayOptions, default: int) -> int:
    from wcsim.runner.match import check_games

    games = options.get("games")
    return check_games(default if games is None else games)


@contextmanager
def _progress(given: OnProgress | None) -> Iterator[Progress]:
    """The caller's own function, or else the front end's display."""
    if given is None:
        shown = FEEDBACK.get().progress
        with nullcontext(shown) if shown else notebook_progress() as show:
            yield show
        return
    last = 0, 0

    def tell(done: int, expected: int, stage: str) -> None:
        nonlocal last
        last = done, max(done, expected)
        given(*last)

    yield tell
    # A study may need fewer games than it expected, and its bar must still end full.
    if last[0] < last[1]:
        given(last[0], last[0])


@contextmanager
def runner_of(options: PlayOptions) -> Iterator["Runner"]:
    from wcsim.runner.runner import Runner
    from wcsim.runner.workers.pool import Pool

    inputs_are_read()
    pool = Pool(options.get("jobs"), options.get("cluster"), options.get("cancel"))
    with pool, _progress(options.get("progress")) as show:
        yield Runner(pool, show)


def one_game(play: Callable[[int], T], number: int, options: PlayOptions) -> T:
    """On a pool, as any other game, so that it reports progress and can be cancelled."""
    with runner_of(options | {"jobs": 1, "cluster": None}) as runner:
        runner.progress(0, 1, "")
        (played,) = runner.pool.map(play, [number])
        runner.progress(1, 1, "")
    return played
