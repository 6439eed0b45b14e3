"""Turns a user's options into a match, or into every problem that they have."""

from collections.abc import Sequence

from wcsim.errors import InputError, Problem
from wcsim.globe_chess.grid import MAX_CIRCLES, MERIDIANS, MIN_CIRCLES
from wcsim.globe_chess.match import DEFAULT_DEPTH, DEFAULT_RUNNER_VALUE, Bot, Match
from wcsim.globe_chess.play import MAX_MOVES, RANDOM
from wcsim.globe_chess.search import MAX_DEPTH
from wcsim.option_names import option_name
from wcsim.runner.limits import MAX_GAMES, MAX_SEED

# One value for both sides, or Red's and Blue's: as a sequence, or as text with a comma.
PerSide = str | float | Sequence[str | float] | None

_WHOLE_NUMBERS = {
    "games": (1, MAX_GAMES),
    "game": (1, MAX_GAMES),
    "seed": (0, MAX_SEED),
    "circles": (MIN_CIRCLES, MAX_CIRCLES),
    "twist": (0, MERIDIANS - 1),
    "move_limit": (1, MAX_MOVES),
}
_LOWEST_VALUE, _HIGHEST_VALUE = 0.1, 10.0


def match_of(
    bots: PerSide, depth: PerSide, runner_value: PerSide, head_must_move: bool, **whole: int | None
) -> Match:
    """None means the default. `games` and `game` are only checked."""
    problems: list[Problem] = []
    given = {name: value for name, value in whole.items() if value is not None}
    for name, value in given.items():
        low, high = _WHOLE_NUMBERS[name]
        if not low <= value <= high:
            cause = f"must be a whole number from {low} to {high:,}, not {value!r}"
            problems.append(Problem(option_name(name), cause))
    lineup = _bots(bots, depth, runner_value, problems)
    if problems:
        raise InputError(*dict.fromkeys(problems))
    rules = {name: value for name, value in given.items() if name not in ("games", "game")}
    return Match((lineup[0], lineup[1]), head_must_move=head_must_move, **rules)  # type: ignore[arg-type]


def _bots(names: PerSide, depth: PerSide, value: PerSide, problems: list[Problem]) -> list[Bot]:
    words = [word.casefold() for word in _per_side(option_name("bots"), names, "search", problems)]
    for word in words:
        if word not in ("random", "search"):
            cause = f"globe chess has no bot {word!r}. Bots: random, search"
            problems.append(Problem(option_name("bots"), cause))
    for place, given in ((option_name("depth"), depth), (option_name("runner_value"), value)):
        if given is not None and words == ["random", "random"]:
            problems.append(Problem(place, "has no effect on random bots"))
    depths = [
        _depth(x, problems) for x in _per_side(option_name("depth"), depth, DEFAULT_DEPTH, problems)
    ]
    values = _per_side(option_name("runner_value"), value, DEFAULT_RUNNER_VALUE, problems)
    worths = [_runner_value(x, problems) for x in values]
    return [
        Bot(RANDOM) if word == "random" else Bot(moves, worth)
        for word, moves, worth in zip(words, depths, worths, strict=True)
    ]


def _per_side(
    place: str, given: PerSide, default: str | float, problems: list[Problem]
) -> list[str]:
    given = default if given is None else given
    parts = given if isinstance(given, list | tuple) else str(given).split(",")
    words = [str(part).strip() for part in parts]
    if len(words) not in (1, 2):
        cause = f"takes one value, or Red's and Blue's, but not {len(words)}"
        problems.append(Problem(place, cause))
        words = [str(default)]
    return [words[0], words[-1]]


def _depth(word: str, problems: list[Problem]) -> int:
    if word in map(str, range(1, MAX_DEPTH + 1)):
        return int(word)
    cause = f"must be a whole number from 1 to {MAX_DEPTH}, not {word!r}"
    problems.append(Problem(option_name("depth"), cause))
    return DEFAULT_DEPTH


def _runner_value(word: str, problems: list[Problem]) -> float:
    try:
        if _LOWEST_VALUE <= float(word) <= _HIGHEST_VALUE:
            return float(word)
    except ValueError:
        pass
    cause = f"must be a number from {_LOWEST_VALUE:g} to {_HIGHEST_VALUE:g}, not {word!r}"
    problems.append(Problem(option_name("runner_value"), cause))
    return DEFAULT_RUNNER_VALUE
