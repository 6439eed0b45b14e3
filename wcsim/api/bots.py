"""Questions about the bots."""

from collections.abc import Sized
from pathlib import Path
from typing import Unpack

import pandas as pd

from wcsim.api.arguments import checked
from wcsim.api.options import PlayOptions, games_of, match_of, runner_of
from wcsim.api.sources import File, Source
from wcsim.bots.catalogue import SHIPPED, find_bot, find_bots, installed_bots
from wcsim.bots.learning.stored import learned_text
from wcsim.bots.profiles import FAMILY, STYLES, profile_text, shipped_style, weight_limit
from wcsim.bots.weights import Weights
from wcsim.errors import InputError
from wcsim.files import check_file, replace_file
from wcsim.option_names import option_name
from wcsim.result import Result, titled
from wcsim.studies.players import learning, training
from wcsim.studies.players import tournament as tournaments
from wcsim.studies.worth import mechanics as restricted_play
from wcsim.version import __version__


def list_bots() -> Result:
    """The tables `bots`, shipped and installed, the styles' `weights`, and `family`'s `habits`."""
    rows = [(name, find_bot(name).description) for name in SHIPPED]
    rows += [
        (name, f"Installed: {where}")
        for name, where in installed_bots().items()
        if name not in SHIPPED
    ]
    styles = {name: shipped_style(name).weights for name in STYLES}
    weights = [
        {"weight": weight}
        | {name: getattr(style, weight) for name, style in styles.items()}
        | {"most": weight_limit(weight), "meaning": info.description}
        for weight, info in Weights.model_fields.items()
    ]
    usual = find_bot(FAMILY).habits
    habits = [
        {"habit": name, "value": value, "source": "assumed", "meaning": usual.in_words(name)}
        for name, value in usual
    ]
    tables = {
        "bots": titled(pd.DataFrame(rows, columns=["name", "description"]), "known_bots"),
        "weights": titled(pd.DataFrame(weights), "style_weights"),
        "habits": titled(pd.DataFrame(habits), "family_habits"),
    }
    return Result({"version": __version__}, tables)


@checked
def tournament(scenario: Source = "standard", **options: Unpack[PlayOptions]) -> Result:
    """Who beats whom among `bots`, by default the five styles.

    Tables: `ratings`, `matrix`, `habits`.

    options: `set`, `games`, `players`, `bots`, `seed`, `jobs`, `cluster`, `progress`, `cancel`;
        see `help(wcsim)`. `games` is per table, by default 2,000.
    """
    names = options.get("bots")
    is_empty = isinstance(names, Sized) and len(names) == 0
    entrants = find_bots(STYLES if names is None or is_empty else names)
    match = match_of(scenario, options | {"bots": None})
    with runner_of(options) as runner:
        return tournaments.tournament(
            runner, match, entrants, games_of(options, tournaments.DEFAULT_GAMES)
        )


@checked
def mechanics(scenario: Source = "standard", **options: Unpack[PlayOptions]) -> Result:
    """What the first bot loses when one mechanic is forbidden to it, in the table `mechanics`.

    options: `set`, `games`, `players`, `bots`, `seed`, `jobs`, `cluster`, `progress`, `cancel`;
        see `help(wcsim)`. `games` is per mechanic, by default 10,000. `bots` is `learned`
        by default.
    """
    match = match_of(scenario, options).for_cards()
    games = games_of(options, restricted_play.DEFAULT_GAMES)
    with runner_of(options) as runner:
        return restricted_play.mechanics(runner, match, games)


@checked
def train(
    scenario: Source = "standard",
    *,
    out: File,
    learn: bool = False,
    force: bool = False,
    **options: Unpack[PlayOptions],
) -> Result:
    """Search the bot profile that does best in the first bot's place.

    Tables: `confirmation`, `weights`, `habits`.

    out, force: the .toml file for the profile; `force` overwrites it.
    learn: teach a bot the scenario instead, and save it in `out`, which may have any name. It plays
        against itself, or in the first one's place if you name `bots`. No table `weights`.
    options: `set`, `games`, `players`, `bots`, `seed`, `jobs`, `cluster`, `progress`, `cancel`;
        see `help(wcsim)`. `games` is the whole budget, by default 600,000, or with `learn` as
        long as `learned` practises.
    """
    match, path = match_of(scenario, options), Path(out)
    budget = games_of(options, training.DEFAULT_GAMES)
    if learn:
        check_file(path, force)
        with runner_of(options) as runner:
            result, bot = learning.learn(runner, match, options.get("games"))
        return _saved(result, path, learned_text(bot))
    if path.suffix.lower() != ".toml" or path.is_dir():
        raise InputError.at(
            option_name("out"),
            f"must be a file that ends in .toml, so that {option_name('bots')} can read it",
        )
    check_file(path, force)
    with runner_of(options) as runner:
        result, bot = training.train(runner, match, budget)
    return _saved(result, path, profile_text(bot.model_copy(update={"name": path.stem})))


def _saved(result: Result, path: Path, text: str) -> Result:
    replace_file(path, text.encode())
    return Result(result.meta | {"files": [str(path)]}, result.tables, result.notes)
