"""Bot profiles: TOML files of weights and habits, with no code."""

import reprlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeVar

import tomlkit
from pydantic import ValidationError

from wcsim.bots.habits import Habits
from wcsim.bots.spec import Bot
from wcsim.bots.weights import Weights
from wcsim.errors import InputError, Problem
from wcsim.scenario.files.formats.toml import read_toml
from wcsim.scenario.model.limits import MAX_NAME_LENGTH
from wcsim.scenario.model.settings import Model
from wcsim.scenario.text.names import advice, printable, tidy

PROFILE_FORMAT = 1
STYLES = ("balanced", "landlord", "warlord", "trader", "cautious")
FAMILY = "family"
PROFILES = (*STYLES, FAMILY)
_SECTIONS: dict[str, type[Model]] = {"weights": Weights, "habits": Habits}
_KEYS = ("format", "name", "description", "based_on", *_SECTIONS)

Section = TypeVar("Section", bound=Model)


def shipped_style(name: str) -> Bot:
    """One of PROFILES."""
    if name == FAMILY:
        description = "Plays like people on their first evening, by a few assumed habits"
        return Bot(name=name, description=description, argument=name, kind="family")
    return read_profile(Path(__file__).parent / "styles" / f"{name}.toml", argument=name)


def read_profile(path: Path, argument: str) -> Bot:
    """Raises InputError with all the problems found."""
    content = read_toml(path)
    _check_format(path, content.pop("format", PROFILE_FORMAT))
    faults = {key: cause for key, value in content.items() if (cause := _fault(key, value))}
    sound = {key: value for key, value in content.items() if key not in faults}
    base = shipped_style(sound["based_on"].lower()) if "based_on" in sound else Bot(name="")
    weights = _changed(base.weights, "weights", sound, faults)
    habits = _changed(base.habits, "habits", sound, faults)
    if "habits" in sound and base.kind != FAMILY and "based_on" not in faults:
        faults["habits"] = f'only {FAMILY} has habits; write based_on = "{FAMILY}" above them'
    if faults:
        raise InputError(*(Problem(f"{path}, {key}", cause) for key, cause in faults.items()))
    return Bot(
        name=tidy(sound.get("name", "")) or tidy(path.stem),
        description=tidy(sound.get("description", "")),
        argument=argument,
        kind=base.kind,
        weights=weights,
        habits=habits,
    )


def _changed(base: Section, title: str, content: dict[str, Any], faults: dict[str, str]) -> Section:
    """The base's values, with those of the file's section. Adds to the faults."""
    try:
        return base.model_validate(base.model_dump() | content.get(title, {}), strict=True)
    except ValidationError as error:
        for each in error.errors():
            key = str(each["loc"][0])
            faults[f"{title}.{key}"] = _value_fault(title, key, each["input"])
        return base


def _check_format(path: Path, version: object) -> None:
    if type(version) is not int or version < 1:
        raise InputError.at(f"{path}, format", f"must be {PROFILE_FORMAT}, not {_shown(version)}")
    if version > PROFILE_FORMAT:
        cause = f"this wcsim reads profile format {PROFILE_FORMAT}, not {_shown(version)}"
        raise InputError.at(f"{path}, format", f"{cause}; update wcsim")


def _shown(value: object) -> str:
    try:
        return reprlib.repr(value)
    except ValueError:
        return "a number of thousands of digits"


def _fault(key: str, value: object) -> str | None:
    if key not in _KEYS:
        return f"unknown key; {_where_to_put(key) or advice(key, _KEYS)}"
    if key in _SECTIONS:
        return None if isinstance(value, dict) else f"must be a [{key}] section"
    if not isinstance(value, str):
        return "must be text in quotes"
    if key == "based_on" and value.lower() not in PROFILES:
        return f"unknown style; {advice(value, PROFILES)}"
    if key == "name" and len(value) > MAX_NAME_LENGTH:
        return f"is longer than {MAX_NAME_LENGTH} characters"
    try:
        printable(tidy(value))
    except ValueError as error:
        return str(error)
    return None


def _where_to_put(key: str) -> str | None:
    homes = [title for title, section in _SECTIONS.items() if key in section.model_fields]
    return f"put it under [{homes[0]}]" if homes else None


def _value_fault(title: str, key: str, value: object) -> str:
    section, noun = _SECTIONS[title], title.removesuffix("s")
    if key in _KEYS:
        return f"is no {noun}; put it above [{title}]"
    if key not in section.model_fields:
        return f"unknown {noun}; {_where_to_put(key) or advice(key, section.model_fields)}"
    hint = "; write it like 0.25, with a point and no quotes" * isinstance(value, str)
    return f"must be a number from 0 to {_limit(section, key):g}, not {_shown(value)}{hint}"


def weight_limit(name: str) -> float:
    return _limit(Weights, name)


def _limit(section: type[Model], name: str) -> float:
    return next(
        float(each.le) for each in section.model_fields[name].metadata if hasattr(each, "le")
    )


def profile_text(bot: Bot, fitted: Mapping[str, str] | None = None) -> str:
    """Every weight is written out, so the profile keeps its meaning when a style changes.

    `fitted` has the mark of each habit that comes from real games; the others are marked too.
    """
    document = tomlkit.document()
    document.update(format=PROFILE_FORMAT, name=bot.name, description=bot.description)
    if bot.kind == FAMILY:
        habits = tomlkit.table()
        for name, value in bot.habits:
            mark = "" if fitted is None else f"{fitted.get(name, 'not fitted')}: "
            habits[name] = tomlkit.item(value).comment(mark + bot.habits.in_words(name))
        document.update(based_on=FAMILY, habits=habits)
    weights = tomlkit.table()
    for name, value in bot.weights:
        weights[name] = tomlkit.item(value).comment(Weights.model_fields[name].description or "")
    document["weights"] = weights
    return tomlkit.dumps(document)
