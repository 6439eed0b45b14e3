"""Plays a position on, and gives each player's chance and the time left."""

from collections.abc import Iterator, Sequence

import pandas as pd

from wcsim.analysis.cutoff import FEW_UNFINISHED
from wcsim.analysis.metrics import FEWEST_GAMES, lengths
from wcsim.analysis.outcomes import seat_win_rates
from wcsim.analysis.position import RealTable, score_position
from wcsim.message import Alarm, Message
from wcsim.result import Result, put_messages, titled
from wcsim.runner.match import Match
from wcsim.runner.run import Run
from wcsim.runner.runner import Runner
from wcsim.scenario.model.targets import Metric
from wcsim.studies.play_on.completing import Gap, complete, list_gaps

DEFAULT_GAMES = 10_000
_TIME_LEFT = (
    Metric.MEDIAN_MINUTES,
    Metric.P90_MINUTES,
    Metric.MEDIAN_ROUNDS,
    Metric.FINISHED_SHARE,
)


def play_on(runner: Runner, match: Match, table: RealTable, games: int) -> Result:
    """The position must have been checked, and the match have a bot for everybody who began."""
    position = complete(table, match.played)
    gaps = list_gaps(table, match.played, position)
    run = runner.play(match.but(position=position), games)
    tables = score_position(table, match.scenario).tables | {
        "chances": _chances(run, table),
        "time_left": _time_left(run, position.rounds[1]),
        "left_out": _left_out(gaps),
    }
    meta = runner.meta(match) | {"bots": [bot.name for bot in match.bots[: len(table.players)]]}
    return Result(meta, tables, list(_notes(run, gaps)))


def _chances(run: Run, table: RealTable) -> pd.DataFrame:
    left = len(table.players)
    rates = {name: x[:left] for name, x in seat_win_rates(run).columns("win_rate").items()}
    columns = {"player": [player.name for player in table.players]} | rates
    columns |= {"bot": [bot.name for bot in run.match.bots[:left]]}
    frame = pd.DataFrame(columns).assign(games=run.games)
    return titled(frame, "chances_left", shares=("win_rate",))


def _time_left(run: Run, latest_round: int) -> pd.DataFrame:
    found = lengths(run, latest_round - 1)
    rows = [{"metric": str(x)} | found[x].interval.columns("value") for x in _TIME_LEFT]
    seconds = run.match.played.analysis.seconds_per_turn
    return titled(pd.DataFrame(rows).assign(games=run.games), "time_left", seconds=seconds)


def _left_out(gaps: Sequence[Gap]) -> pd.DataFrame:
    frame = pd.DataFrame(index=range(len(gaps)))
    put_messages(frame, "how", [Message(f"play_on.{'lot' if x.by_lot else 'fixed'}") for x in gaps])
    put_messages(frame, "what", [gap.what for gap in gaps])
    return titled(frame.assign(item=[gap.item for gap in gaps]), "left_out")


def _notes(run: Run, gaps: Sequence[Gap]) -> Iterator[str]:
    if decisive := [gap.item for gap in gaps if gap.is_decisive]:
        yield Alarm("play_on.decisive", items=decisive)
    if unfinished := round(run.unfinished_share * run.games):
        kind = Alarm if run.unfinished_share > FEW_UNFINISHED else Message
        cap = run.match.played.rules.round_cap
        yield kind("play_on.unfinished", count=unfinished, games=run.games, cap=cap)
    if run.games < FEWEST_GAMES:
        yield Message("note.few_games")
    drawn = [gap.item for gap in gaps if gap.by_lot and gap.item]
    yield Message("play_on.by_lot", items=drawn) if drawn else Message("play_on.only_piles")
    yield Message("play_on.bots")
    yield from run.match.scenario.notes
