"""Is globe chess fair? Plays the swaps and the checks, and says what they show."""

from collections.abc import Mapping

from wcsim.globe_chess import tables
from wcsim.globe_chess.checks import check_games, variations
from wcsim.globe_chess.diagrams import move_name
from wcsim.globe_chess.grid import grid_of
from wcsim.globe_chess.leads import Favoured, favours, lead, wins_of
from wcsim.globe_chess.match import Match, Setup
from wcsim.globe_chess.series import Series, play_series
from wcsim.message import Message, joined
from wcsim.option_names import option_name
from wcsim.result import Result
from wcsim.runner.progress import Progress
from wcsim.runner.workers.pool import Pool
from wcsim.version import __version__

DEFAULT_GAMES = 1000
_FEW_OPENINGS = 5


def study(pool: Pool, match: Match, games: int, with_checks: bool, progress: Progress) -> Result:
    """`games` is per setup. As in every study, `meta` counts all that was played."""
    played = _series_of(match, games)
    varied = variations(match) if with_checks else {}
    checks = {name: _series_of(other, check_games(games)) for name, other in varied.items()}
    everything = [series for group in (played, *checks.values()) for series in group.values()]
    seconds = play_series(pool, everything, progress)

    printed = played[Setup.PRINTED]
    found = {
        "outcomes": tables.outcomes_table(printed),
        "swaps": tables.swaps_table(played),
        "effects": tables.effects_table(played),
        **({"checks": tables.checks_table(checks)} if checks else {}),
        "length": tables.length_table(played),
        "draws": tables.draws_table(printed),
        "survival": tables.survival_table(printed),
        "openings": tables.openings_table(printed),
    }
    effort = {
        "games": sum(series.games for series in everything),
        "games_per_setup": games,
        "turns": sum(series.turns for series in everything),
        "seconds": seconds,
    }
    notes = [_verdict(printed, checks), *_few_lines(printed), _about_bots(match), match.caveat]
    return Result({"version": __version__} | match.meta | effort, found, notes)


def _series_of(match: Match, games: int) -> dict[Setup, Series]:
    return {setup: Series(match, setup, games) for setup in match.distinct_setups}


def _favoured(series: Series) -> Favoured:
    return favours(lead(wins_of(series.endings)))


def _verdict(printed: Series, checks: Mapping[str, tables.Played]) -> str:
    side = _favoured(printed)
    sentences = [Message(f"note.globe.wins.{side}")]
    others = {name: _favoured(played[Setup.PRINTED]) for name, played in checks.items()}
    for other in Favoured:
        if other != side and (names := [name for name in others if others[name] == other]):
            sentences.append(Message(f"note.globe.leads.{other}", checks="; ".join(names)))
    if not checks:
        sentences.append(Message("note.globe.unchecked"))
    elif set(others.values()) == {side}:
        sentences.append(Message("note.globe.checks_agree"))
    return joined(sentences)


def _few_lines(printed: Series) -> list[str]:
    """Many games that follow one line say much about that line, and little about the rest."""
    if printed.games < tables.FEW_GAMES or len(printed.openings) > _FEW_OPENINGS:
        return []
    grid = grid_of(printed.match.circles)
    names = joined(
        sorted(move_name(grid, move) for move in printed.openings), Message("note.globe.or")
    )
    game, games = option_name("game", 1), option_name("games")
    return [Message("note.globe.few_lines", moves=names, game=game, games=games)]


def _about_bots(match: Match) -> str:
    red, blue = (
        Message("note.globe.searches", depth=bot.depth, value=bot.runner_value)
        if bot.searches
        else Message("note.globe.random")
        for bot in match.bots
    )
    if match.equal_bots:
        return Message("note.globe.equal_bots", play=red)
    return Message("note.globe.unequal_bots", red=red, blue=blue)
