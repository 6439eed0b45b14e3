"""Bot profiles: TOML files of weights, with no code."""

from pathlib import Path

import tomlkit
from pydantic import ValidationError

from wcsim.bots.spec import Bot
from wcsim.bots.weights import Weights
from wcsim.errors import InputError, Problem
from wcsim.scenario.files.formats.toml import read_toml
from wcsim.scenario.model.limits import MAX_NAME_LENGTH
from wcsim.scenario.text.names import advice, printable, tidy

PROFILE_FORMAT = 1
STYLES = ("balanced", "landlord", "warlord", "trader", "cautious")
_KEYS = ("format", "name", "description", "based_on", "weights")


def shipped_style(name: str) -> Bot:
    return read_profile(Path(__file__).parent / "styles" / f"{name}.toml", argument=name)


def read_profile(path: Path, argument: str) -> Bot:
    """Raises InputError with all the problems found."""
    content = read_toml(path)
    _check_format(path, content.pop("format", PROFILE_FORMAT))
    faults = {key: cause for key, value in content.items() if (cause := _fault(key, value))}
    sound = {key: value for key, value in content.items() if key not in faults}
    base = sound.get("based_on")
    inherited = shipped_style(base.lower()).weights.model_dump() if base else {}
    try:
        weights = Weights.model_validate(inherited | sound.get("weights", {}), strict=True)
    except ValidationError as error:
        for each in error.errors():
            key = str(each["loc"][0])
            faults[f"weights.{key}"] = _weight_fault(key, each["input"])
    if faults:
        raise InputError(*(Problem(f"{path}, {key}", cause) for key, cause in faults.items()))
    return Bot(
        name=tidy(sound.get("name", "")) or tidy(path.stem),
        description=tidy(sound.get("description", "")),
        argument=argument,
        weights=weights,
    )


def _check_format(path: Path, version: object) -> None:
    if type(version) is not int or version < 1:
        raise InputError.at(f"{path}, format", f"must be {PROFILE_FORMAT}, not {version!r}")
    if version > PROFILE_FORMAT:
        cause = f"this wcsim reads profile format {PROFILE_FORMAT}, not {version}; update wcsim"
        raise InputError.at(f"{path}, format", cause)


def _fault(key: str, value: object) -> str | None:
    if key not in _KEYS:
        hint = "put it under [weights]" if key in Weights.model_fields else advice(key, _KEYS)
        return f"unknown key; {hint}"
    if key == "weights":
        return None if isinstance(value, dict) else "must be a [weights] section"
    if not isinstance(value, str):
        return "must be text in quotes"
    if key == "based_on" and value.lower() not in STYLES:
        return f"unknown style; {advice(value, STYLES)}"
    if key == "name" and len(value) > MAX_NAME_LENGTH:
        return f"is longer than {MAX_NAME_LENGTH} characters"
    try:
        printable(tidy(value))
    except ValueError as error:
        return str(error)
    return None


def _weight_fault(key: str, value: object) -> str:
    if key in _KEYS:
        return "is no weight; put it above [weights]"
    if key not in Weights.model_fields:
        return f"unknown weight; {advice(key, Weights.model_fields)}"
    hint = "; write it like 0.25, with a point and no quotes" * isinstance(value, str)
    return f"must be a number from 0 to {weight_limit(key):g}, not {value!r}{hint}"


def weight_limit(name: str) -> float:
    return next(
        float(each.le) for each in Weights.model_fields[name].metadata if hasattr(each, "le")
    )


def profile_text(bot: Bot) -> str:
    """Every weight is written out, so the profile keeps its meaning when a style changes."""
    document = tomlkit.document()
    document.update(format=PROFILE_FORMAT, name=bot.name, description=bot.description)
    weights = tomlkit.table()
    for name, value in bot.weights:
        weights[name] = tomlkit.item(value).comment(Weights.model_fields[name].description or "")
    document["weights"] = weights
    return tomlkit.dumps(document)
