"""From the names that the user gives to the bots."""

import inspect
import os
from collections.abc import Iterable, Sequence
from importlib.metadata import entry_points
from pathlib import Path

from wcsim.bots.learning.stored import is_learned_file, read_learned
from wcsim.bots.plugins.loading import describe_plugin, profile_of
from wcsim.bots.profiles import PROFILES, read_profile, shipped_style
from wcsim.bots.spec import LEARNED, Bot
from wcsim.errors import InputError
from wcsim.option_names import option_name
from wcsim.paths import with_home
from wcsim.scenario.model.limits import MAX_PLAYERS, MIN_PLAYERS
from wcsim.scenario.text.names import advice, quoted, without_controls

DEFAULT_PLAYERS = 4
ENTRY_POINT_GROUP = "wcsim.bots"
LOOKAHEAD_ROLLOUTS = 64

_OTHERS = {
    "learned": LEARNED,
    "random": Bot(
        name="random",
        argument="random",
        kind="random",
        description="Any legal answer, but no voluntary sale, mortgage, trade, bribe or bet",
    ),
    "lookahead": Bot(
        name="lookahead",
        argument="lookahead",
        kind="lookahead",
        rollouts=LOOKAHEAD_ROLLOUTS,
        description="Tries its main choices in rollouts; the yardstick, and far slower",
    ),
}
SHIPPED = ("random", *PROFILES, "learned", "lookahead")

BotNames = str | Path | Sequence[str | Path]


def installed_bots() -> dict[str, str]:
    """Name and `module:function` of the bots that installed packages register."""
    return {each.name: each.value for each in entry_points(group=ENTRY_POINT_GROUP)}


def find_bot(argument: str) -> Bot:
    argument = argument.strip()
    if argument.lower() in PROFILES:
        return shipped_style(argument.lower())
    if argument.lower() in _OTHERS:
        return _OTHERS[argument.lower()]
    path = Path(with_home(argument))
    # `train` saves a learned bot under any name.
    if is_learned_file(path):
        return read_learned(path, argument)
    if argument.lower().endswith(".toml"):
        return read_profile(path, argument)
    file, _, function = argument.rpartition(":")
    if argument.lower().endswith((".py", ".py:")):
        example = f"{argument.removesuffix(':')}:my_bot"
        raise InputError.at(option_name("bots"), f"name the function too, as in {example}")
    if file.lower().endswith(".py"):
        return _plugin_bot(function, argument, with_home(file), function, installed=False)
    return _installed_bot(argument)


def _installed_bot(argument: str) -> Bot:
    found = [
        each
        for each in entry_points(group=ENTRY_POINT_GROUP)
        if each.name.lower() == argument.lower()
    ]
    if not found and os.path.isfile(with_home(argument)):  # noqa: PTH113 - this never raises
        return read_learned(Path(with_home(argument)), argument)
    if not found:
        hint = advice(argument, [*SHIPPED, *installed_bots()])
        if Path(argument).name != argument or "." in argument or ":" in argument:
            hint = "a file is given as profile.toml or file.py:function, or is a saved learned bot"
        raise InputError.at(option_name("bots"), f"unknown bot {quoted(argument)}; {hint}")
    if len(values := sorted({each.value for each in found})) > 1:
        cause = f"several packages register '{argument}' ({', '.join(values)}); keep only one"
        raise InputError.at(option_name("bots"), cause)
    module, _, function = (part.strip() for part in values[0].partition(":"))
    if not function.isidentifier():
        cause = f"the entry point of '{argument}' must be module:function, not '{values[0]}'"
        raise InputError.at(option_name("bots"), cause)
    return _plugin_bot(found[0].name, argument, module, function, installed=True)


def _plugin_bot(name: str, argument: str, origin: str, function: str, *, installed: bool) -> Bot:
    plugin, loaded = describe_plugin(origin, function, installed=installed)
    profile = profile_of(loaded)
    if profile.lower().endswith(".toml"):
        # Beside the bot's own file, wherever wcsim is started.
        base = read_profile(Path(loaded.__code__.co_filename).parent / with_home(profile), profile)
    elif profile.lower() in PROFILES:
        base = shipped_style(profile.lower())
    else:
        cause = f"based_on needs a style or a .toml profile; {advice(profile, PROFILES)}"
        raise InputError.at(f"{origin}:{function}", cause)
    summary = without_controls((inspect.getdoc(loaded) or "").partition("\n")[0])
    own = {"name": name, "description": summary, "argument": argument, "plugin": plugin}
    return base.model_copy(update=own)


def _arguments(names: BotNames) -> list[str]:
    if isinstance(names, str):
        return names.split(",")
    given = list(names) if isinstance(names, Iterable) else [names]
    for each in given:
        if not isinstance(each, str | Path):
            # Saved runs and a cluster's workers need a bot's whole source.
            name = getattr(each, "__name__", "my_bot")
            cause = (
                f"takes names, not a {type(each).__name__}; save the bot in a file (in a notebook, "
                f"start its cell with %%writefile {name}.py) and give '{name}.py:{name}'"
            )
            raise InputError.at(option_name("bots"), cause)
    return [str(each) for each in given]


def find_bots(names: BotNames) -> list[Bot]:
    """Different bots get different names, so that no table merges them."""
    arguments = _arguments(names)
    if not arguments:
        raise InputError.at(option_name("bots"), "name at least one bot")
    bots = [find_bot(argument) for argument in arguments]
    clashing = {a.name for a in bots for b in bots if a.name == b.name and not a.plays_like(b)}
    return [
        bot.model_copy(update={"name": bot.argument}) if bot.name in clashing else bot
        for bot in bots
    ]


def check_players(players: int) -> int:
    if not MIN_PLAYERS <= players <= MAX_PLAYERS:
        cause = f"the game is for {MIN_PLAYERS} to {MAX_PLAYERS} players, not {players}"
        raise InputError.at(option_name("players"), cause)
    return players


def line_up(names: BotNames, players: int | None, usual: int = DEFAULT_PLAYERS) -> tuple[Bot, ...]:
    """One name fills the table. Otherwise there is a name per player."""
    bots = find_bots(names)
    if len(bots) == 1:
        return tuple(bots * check_players(usual if players is None else players))
    if len(bots) > MAX_PLAYERS:
        raise InputError.at(
            option_name("bots"), f"{len(bots)} bots, but a table has {MAX_PLAYERS} seats"
        )
    if players is not None and check_players(players) != len(bots):
        cause = f"{len(bots)} bots for {players} players; name one bot, or one per player"
        raise InputError.at(option_name("bots"), cause)
    return tuple(bots)
