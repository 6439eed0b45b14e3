"""From each real game to the match that stands for it: its version, with its number of players."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from wcsim.errors import InputError
from wcsim.runner.match import Match
from wcsim.scenario.files.load import load_scenario
from wcsim.scenario.files.locate import BOARD_FILE, locate, shipped_scenarios
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.model.words import Kind
from wcsim.scenario.overrides.apply import Overrides, apply_overrides
from wcsim.scenario.overrides.override import Override
from wcsim.scenario.text.names import fold, quoted
from wcsim.scenario.text.problems import Problems, Warn
from wcsim.studies.core.panel import with_players
from wcsim.studies.playtests.columns import Noted
from wcsim.studies.playtests.log import RealGame

_LIMIT = "house.time_limit_minutes"
# Times all starting cash and prices. English Excel makes one number of 980,640.
_RICHEST = 10


@dataclass(frozen=True)
class Played:
    game: RealGame  # if a time limit ended it, it counts as broken off
    match: Match  # without a time limit, so that it does not depend on the pace
    version: Scenario
    is_timed: bool = False


def find_version(word: str, log: Path) -> str | Path | None:
    """A shipped name, or a folder or file beside the log, with or without its ending."""
    for name in (word, f"{word}.toml", f"{word}.xlsx"):
        with suppress(InputError):
            path = locate(name.replace("\\", "/"), log.parent)
            shipped = {file: name for name, file in shipped_scenarios().items()}
            return shipped.get(path) or (path.parent if path.name == BOARD_FILE else path)
    return None


def everywhere(scenario: Scenario, key: str, value: int) -> list[Override]:
    """What gives a setting this value for every player count."""
    own = [f"players.{count}.{key}" for count, values in scenario.players.items() if key in values]
    return [Override(each, value) for each in (key, *own)]


def match_games(
    games: Sequence[RealGame], log: Path, usual: Match, warn: Warn, overrides: Overrides = ()
) -> list[Played]:
    """`usual` is for games that name no version, or its name. `overrides` change the others."""
    problems, found = Problems(warn), []
    versions: dict[str, Scenario | None] = {"": usual.scenario}
    matches: dict[tuple[str, str, int], Match] = {}
    for game in games:
        if game.version not in versions:
            versions[game.version] = None
            with problems.at(game.places["version"]):
                versions[game.version] = _load(game, log, usual.scenario, overrides, warn)
        if (version := versions[game.version]) is None:
            continue
        limit = version.for_players(game.players).house.time_limit_minutes
        key = version.fingerprint, version.name, game.players
        if key not in matches:
            scenario = apply_overrides(version, everywhere(version, _LIMIT, 0) if limit else ())
            matches[key] = with_players(usual.but(scenario=scenario, judge=None), game.players)
        cities = sum(field.kind == Kind.CITY for field in version.board)
        if game.values.get(Noted.UNSOLD_CITIES, 0) > cities:
            cause = f"is more than the {cities} cities of {version.name}"
            problems.error(game.places[Noted.UNSOLD_CITIES], cause)
        stakes = game.players * version.start.cash + sum(field.price for field in version.board)
        if (score := game.values.get(Noted.SCORES, 0)) > _RICHEST * stakes:
            cause = f"{score:,} is more than a game gives; put a slash between two scores"
            problems.error(game.places.get(Noted.SCORES, game.places[""]), cause)
        if limit and game.minutes is None:
            cause = "needs its minutes, to tell whether the time limit ended it; it is left out"
            problems.doubt(game.places[""], cause)
            continue
        is_over = bool(limit) and (game.minutes or 0) >= limit
        game = replace(game, is_broken_off=game.is_broken_off or is_over)
        found.append(Played(game, matches[key], version, bool(limit)))
    if not found and not problems.errors:
        problems.error(str(log), "has no game with minutes, which a time limit makes necessary")
    problems.raise_errors()
    return found


def _load(game: RealGame, log: Path, usual: Scenario, overrides: Overrides, warn: Warn) -> Scenario:
    if (source := find_version(game.version, log)) is not None:
        return load_scenario(source, overrides, warn)
    if fold(game.version) == fold(usual.name):
        return usual
    raise ValueError(
        f"{quoted(game.version)} is no shipped scenario, and no file or folder beside the log; "
        f"save that version there, or leave the cell empty for {usual.name}"
    )
