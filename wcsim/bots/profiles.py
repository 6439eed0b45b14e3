"""Bot profiles: TOML files of weights, with no code."""

from pathlib import Path
from typing import Any

import tomlkit
from pydantic import ValidationError

from wcsim.bots.spec import Bot
from wcsim.bots.weights import Weights
from wcsim.errors import InputError, Problem
from wcsim.scenario.files.toml import read_toml
from wcsim.scenario.names import advice, printable

PROFILE_FORMAT = 1
STYLES = ("balanced", "landlord", "warlord", "trader", "cautious")
_KEYS = ("format", "name", "description", "based_on", "weights")


def shipped_style(name: str) -> Bot:
    return read_profile(Path(__file__).parent / "styles" / f"{name}.toml", argument=name)


def read_profile(path: Path, argument: str) -> Bot:
    content, problems = read_toml(path), []
    version = content.get("format", PROFILE_FORMAT)
    if version != PROFILE_FORMAT:
        cause = f"this wcsim reads profile format {PROFILE_FORMAT}, not {version!r}; update wcsim"
        raise InputError.at(f"{path}, format", cause)
    for key, value in content.items():
        if key not in _KEYS:
            hint = "put it under [weights]" if key in Weights.model_fields else advice(key, _KEYS)
            problems.append(Problem(f"{path}, {key}", f"unknown key; {hint}"))
        elif key != "format" and not isinstance(value, dict if key == "weights" else str):
            wanted = "a [weights] section" if key == "weights" else "text in quotes"
            problems.append(Problem(f"{path}, {key}", f"must be {wanted}"))
    base = content.get("based_on")
    if isinstance(base, str) and base not in STYLES:
        problems.append(Problem(f"{path}, based_on", f"unknown style; {advice(base, STYLES)}"))
    if problems:
        raise InputError(*problems)
    inherited = shipped_style(base).weights.model_dump() if base else {}
    return Bot(
        name=printable(content.get("name") or path.stem),
        description=printable(content.get("description", "")),
        argument=argument,
        weights=_checked_weights(path, inherited | content.get("weights", {})),
    )


def _checked_weights(path: Path, values: dict[str, Any]) -> Weights:
    try:
        return Weights.model_validate(values, strict=True)
    except ValidationError as error:
        problems = []
        for fault in error.errors():
            key = str(fault["loc"][0])
            if key in Weights.model_fields:
                cause = f"must be a number from 0 to {weight_limit(key):g}, not {fault['input']!r}"
            else:
                cause = f"unknown weight; {advice(key, Weights.model_fields)}"
            problems.append(Problem(f"{path}, weights.{key}", cause))
        raise InputError(*problems) from None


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
