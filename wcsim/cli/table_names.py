"""The tables of the commands that play, so that a mistake in --table does not cost a whole run."""

from collections.abc import Mapping
from typing import Any

from wcsim.errors import InputError

_COMPARED = ("differences", "changes", "cards")
_ROBUST = ("conclusions", "robustness")
_PLAYED_ON = ("chances", "time_left", "left_out")
_TABLES = {
    "batch": ("batch",),
    "cards": ("cards", "printed", "swaps", "rules", "box", "banknotes"),
    "compare": (*_COMPARED, *_ROBUST),
    "design": ("editions", "changes", "brief", "cards", "prices"),
    "explain": (
        *("length", "cards", "news", "choices", "skill"),
        *("answers", "phases", "flows", "tested", "thumb", "situations"),
    ),
    "globe": (
        *("outcomes", "swaps", "effects", "checks", "length", "draws", "survival"),
        *("openings", "board", "first_moves", "moves", "diagrams"),
    ),
    "ideas": ("ideas", "best"),
    "mechanics": ("mechanics",),
    "portfolio": ("portfolio", "items", *_PLAYED_ON),
    "playtests": ("fit", "calibration", "games", "readings", "forecasts"),
    "prices": ("prices", "out_of_line"),
    "replay": ("events", "summary"),
    "report": (
        *(
            "scorecard",
            "verdict",
            "findings",
            "proposal",
            "remedies",
            "house_rules",
            "player_counts",
            "brief",
            "box",
            "changes",
            "differences",
        ),
        *("prices", "mechanics", "sensitivity", "yardstick", "fit", "calibration"),
    ),
    "sensitivity": ("sensitivity", "strongest", "guesses"),
    "simulate": ("house_rules",),
    "sweep": ("sweep",),
    "tournament": ("ratings", "matrix", "habits"),
    "train": ("confirmation", "weights", "habits"),
    "tune": (*_COMPARED, *_ROBUST, "targets", "prices", "choices"),
}


def check_table(command: str, table: str | None, given: Mapping[str, Any]) -> None:
    """Refuses a table that this command cannot give. Instant commands are checked afterwards."""
    if table is None or command not in _TABLES:
        return
    from wcsim.scenario.text.names import advice

    names = list(_TABLES[command])
    if command in ("simulate", "report"):
        from wcsim.analysis.summary import TABLES

        names += [name for name in TABLES if (command, name) != ("report", "metrics")]
    if table.casefold() not in names:
        raise InputError.at("--table", f"there is no table {table!r}; {advice(table, names)}")
    if command == "train" and table.casefold() == "weights" and given.get("learn"):
        raise InputError.at("--table", f"the table {table!r} cannot go with --learn")
    if command == "portfolio" and table.casefold() in _PLAYED_ON and not given.get("play_on"):
        raise InputError.at("--table", f"the table {table!r} needs --play-on")
    if command == "compare" and table.casefold() in _ROBUST and not given["robust"]:
        raise InputError.at("--table", f"the table {table!r} needs --robust")
