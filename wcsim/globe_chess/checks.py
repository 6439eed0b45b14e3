"""The same match with one assumption changed, to tell the game's verdict from our assumptions'."""

from dataclasses import replace

from wcsim.globe_chess.grid import MAX_CIRCLES, MIN_CIRCLES
from wcsim.globe_chess.match import Match
from wcsim.globe_chess.search import MAX_DEPTH

_GAMES_PER_CHECK_GAME = 10


def check_games(games: int) -> int:
    return -(-games // _GAMES_PER_CHECK_GAME)


def variations(match: Match) -> dict[str, Match]:
    """By what is changed."""
    found = {}
    for circles in (match.circles - 1, match.circles + 1, match.circles + 2):
        if MIN_CIRCLES <= circles <= MAX_CIRCLES:
            found[f"circles {circles}"] = replace(match, circles=circles)
    twist = 0 if match.twist else 1
    found[f"twist {twist}"] = replace(match, twist=twist)
    answer = "any piece answers check" if match.head_must_move else "head must move"
    found[answer] = replace(match, head_must_move=not match.head_must_move)
    return found | _other_bots(match)


def _other_bots(match: Match) -> dict[str, Match]:
    found: dict[str, Match] = {}
    if not any(bot.searches for bot in match.bots):
        return found
    for step, factor in ((-1, 1), (1, 1), (0, 2 / 3), (0, 1.5)):
        if all(1 <= bot.depth + step <= MAX_DEPTH for bot in match.bots if bot.searches):
            red, blue = (
                replace(bot, depth=bot.depth + step, runner_value=bot.runner_value * factor)
                if bot.searches
                else bot
                for bot in match.bots
            )
            values = [x.depth if step else x.runner_value for x in (red, blue) if x.searches]
            shown = ",".join(dict.fromkeys(f"{value:g}" for value in values))
            name = "depth" if step else "runner value"
            found[f"{name} {shown}"] = replace(match, bots=(red, blue))
    return found
