"""Monte Carlo balance analysis for the board game World Control.

Each command is a function here, and returns a `Result` whose tables are DataFrames:

    wcsim.compare("standard", set={"cities.all.fees": "130%"})["differences"]

A scenario is a shipped name, a folder, a TOML file, a workbook, a board table, or what `load` made
of one. The functions that play share these options, where None means the default:

    set      changes by key: {"start.cash": 1200, "targets.median_minutes": (60, 90)}
    games    how many; each function says of what
    players  2 to 6; by default one per bot, or 4, or the nearest count in analysis.players
    bots     names, "profile.toml" or "file.py:function"; one fills the table. By default balanced,
             and learned for the verdicts on cards and mechanics.
    seed     the same seed gives the same games; by default 1
    jobs     threads; by default one per core
    cluster  the address of a Dask scheduler to play on
    progress a function, called with the games done and the games expected
    cancel   a threading.Event; once it is set, the call raises `Cancelled`

The names in `__all__` and `wcsim.plugin` are public; every other module is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from wcsim.errors import Cancelled, InputError, WcsimError
from wcsim.result import Result
from wcsim.version import __version__

if TYPE_CHECKING:
    from wcsim.api.balance import compare, prices, sensitivity, sweep
    from wcsim.api.bots import list_bots, mechanics, tournament, train
    from wcsim.api.cards import cards
    from wcsim.api.editions import design, ideas, tune
    from wcsim.api.explaining import explain
    from wcsim.api.globe import globe
    from wcsim.api.loaded import Scenario
    from wcsim.api.positions import portfolio
    from wcsim.api.real_games import playtests
    from wcsim.api.replays import replay
    from wcsim.api.reports import write_report
    from wcsim.api.runs import batch, show, simulate
    from wcsim.api.scenarios import check, exact_odds, init, list_scenarios, load
    from wcsim.workbench.start import serve

__all__ = [
    "Cancelled",
    "InputError",
    "Result",
    "Scenario",
    "WcsimError",
    "__version__",
    "batch",
    "cards",
    "check",
    "compare",
    "design",
    "exact_odds",
    "explain",
    "globe",
    "ideas",
    "init",
    "list_bots",
    "list_scenarios",
    "load",
    "mechanics",
    "playtests",
    "portfolio",
    "prices",
    "replay",
    "sensitivity",
    "serve",
    "show",
    "simulate",
    "sweep",
    "tournament",
    "train",
    "tune",
    "write_report",
]

# Imported on first use, so that the help of the program loads no pandas.
_HOMES = {
    "balance": ("compare", "prices", "sensitivity", "sweep"),
    "bots": ("list_bots", "mechanics", "tournament", "train"),
    "cards": ("cards",),
    "editions": ("design", "ideas", "tune"),
    "explaining": ("explain",),
    "globe": ("globe",),
    "loaded": ("Scenario",),
    "positions": ("portfolio",),
    "replays": ("replay",),
    "real_games": ("playtests",),
    "reports": ("write_report",),
    "runs": ("batch", "show", "simulate"),
    "scenarios": ("check", "exact_odds", "init", "list_scenarios", "load"),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name == "serve":
            return import_module("wcsim.workbench.start").serve
        for module, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"wcsim.api.{module}"), name)
        raise AttributeError(f"module 'wcsim' has no attribute '{name}'")

    def __dir__() -> list[str]:
        return list(__all__)
