"""A scenario's settings as a commented TOML file."""

from collections.abc import Mapping
from itertools import groupby

from wcsim.scenario.assumptions import Assumption, list_assumptions
from wcsim.scenario.files.formats.toml import toml_string
from wcsim.scenario.files.layers import FORMAT
from wcsim.scenario.files.locate import BOARD_FILE, HOUSE_RULES_FILE, NEWS_FILE
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.model.targets import Band, Metric
from wcsim.scenario.text.bands import band_text
from wcsim.scenario.text.catalog import SECTIONS, SETTINGS

_INTRODUCTION = """\
# A World Control scenario. After a change, run `wcsim check` on this folder.
# Money is in b. A setting that is left out has its standard value.
# Each value is marked with where it came from when this file was written:
#   rulebook   the rulebook states it        inferred   it follows from the rulebook
#   assumed    the rulebook is silent        designer   changed from the standard"""
_PILE_HELP = "How many cards show each face. Write 0 to remove a card."
_TARGETS_HELP = (
    'Assumed, not from the rulebook: "45..120", "3..", "..0.05" or "none" for no target.'
)
_RULES_LINE = f"house_rules = {toml_string(HOUSE_RULES_FILE)}"
_RULES_HELP = "rules of your own, in the columns when, if and effect"
_COMMENT_COLUMN = 30


def toml_text(scenario: Scenario, fitted: Mapping[str, str] | None = None) -> str:
    """`fitted` has marks that stand in place of those settings' sources."""
    lines = [
        _INTRODUCTION,
        "",
        f"format = {FORMAT}",
        f"name = {toml_string(scenario.name)}",
        f"description = {toml_string(scenario.description)}",
        f"board = {toml_string(BOARD_FILE)}",
        f"news = {toml_string(NEWS_FILE)}",
        _RULES_LINE if scenario.house_rules else f"# {_RULES_LINE}  # {_RULES_HELP}",
    ]
    for heading, assumptions in groupby(list_assumptions(scenario), _heading):
        lines += ["", f"# {' '.join(_about(heading).split())}", f"[{heading}]"]
        lines += [_setting_line(each, heading, fitted or {}) for each in assumptions]
    lines += ["", f"# {_TARGETS_HELP}", "[targets]"]
    for metric in Metric:
        line = f"{metric} = {toml_string(band_text(scenario.all_targets.get(metric, Band())))}"
        lines.append(f"# {line}  # suggested" if scenario.only_suggests(metric) else line)
    return "\n".join(lines) + "\n"


def _heading(assumption: Assumption) -> str:
    return ".".join(assumption.key.split(".")[:-1][:2])


def _about(heading: str) -> str:
    first, _, count = heading.partition(".")
    if first == "players":
        return f"What differs in games of {count} players."
    return _PILE_HELP if first == "piles" else SECTIONS[heading].__doc__ or heading


def _setting_line(assumption: Assumption, heading: str, fitted: Mapping[str, str]) -> str:
    value, comment = assumption.value, fitted.get(assumption.key, assumption.source.word)
    if isinstance(value, tuple):
        text = str(list(value))
    else:
        text = toml_string(value) if isinstance(value, str) else assumption.text
    if setting := SETTINGS.get(assumption.key):
        comment += f": {setting.help}"
        if isinstance(value, str) and setting.type.choices:
            comment += f" ({', '.join(setting.type.choices)})"
    elif heading.startswith("players."):
        comment += f": {assumption.help}"
    statement = f"{assumption.key.removeprefix(f'{heading}.')} = {text}"
    return f"{statement:<{_COMMENT_COLUMN}}  # {comment}"
