"""What was learned, as data: in a saved run, on its way to a worker, and in a file. No pickle."""

import base64
import binascii
import json
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from hashlib import sha256
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, ValidationError
from pydantic_core import from_json

from wcsim.bots.learning.network import LEARNED_TOPICS, Network
from wcsim.bots.spec import Bot, Learned
from wcsim.bots.weights import Weights
from wcsim.errors import InputError
from wcsim.native.records import aligned, as_array, as_record
from wcsim.scenario.files.formats.text import read_text
from wcsim.scenario.model.limits import MAX_PLAYERS, MIN_PLAYERS
from wcsim.scenario.model.settings import Model
from wcsim.scenario.text.names import tidy, without_controls

LEARNED_FORMAT = 1
_MARK = "wcsim learned bot"
# Far beyond any that practice gives. The square of a larger number overflows.
_LARGEST = 1e18
_LONGEST_DETAIL = 200


class LearnedFile(Model):
    kind: str = _MARK  # first, so that the file's start tells what it is
    format: int = Field(ge=1)
    checksum: str | None = None  # of the arrays. Version 0.1 wrote none.
    weights: Weights  # of the heuristic that it corrects
    learned: Learned


def _arrays(network: Network, fields: int) -> Iterator[tuple[str, NDArray[np.float32]]]:
    """By name, so that a file still loads when a later version learns a further topic."""
    scales, weights = as_record(network.scales), as_record(network.weights)
    on_board = weights["fields"][:fields]
    for name in "player_centres", "player_factors":
        yield name, scales[name]
    for name in weights["scorer"].dtype.names:
        yield f"scorer.{name}", weights["scorer"][name]
    for name in "standing_on", "owning":
        yield f"scorer.{name}", on_board[name]
    for index, topic in enumerate(LEARNED_TOPICS):
        for name in "field_centres", "field_factors":
            yield f"{topic.word}.{name}", scales[name][index]
        for name in weights["advisers"].dtype.names:
            yield f"{topic.word}.{name}", weights["advisers"][name][index]
        yield f"{topic.word}.asked_about", on_board["asked_about"][:, index]
        yield f"{topic.word}.settled", as_array(network.settled)[index]


def encoded(network: Network, fields: int) -> dict[str, str]:
    return {
        name: base64.b64encode(array.astype("<f4").tobytes()).decode()
        for name, array in _arrays(network, fields)
    }


def decoded(learned: Learned) -> Network:
    """A topic that the data lacks stays with the heuristic. Raises ValueError."""
    network = aligned(Network)
    arrays = dict(_arrays(network, learned.fields))
    if unknown := learned.arrays.keys() - arrays.keys():
        raise ValueError(f"'{min(unknown)}' is no part of a learned bot")
    topics = {name.partition(".")[0] for name in learned.arrays} | {"scorer"}
    for name, array in arrays.items():
        if "." in name and name.partition(".")[0] not in topics:
            continue
        try:
            data = base64.b64decode(learned.arrays[name], validate=True)
            array[...] = np.frombuffer(data, "<f4").reshape(array.shape)
        except (KeyError, ValueError, binascii.Error):
            raise ValueError(f"'{name}' is missing or cut short") from None
        if not (np.abs(array) < _LARGEST).all():
            raise ValueError(f"'{name}' holds something that is not a number, or is far too large")
    return network


# Play only reads a network, so all threads share one.
shared_network = lru_cache(maxsize=32)(decoded)


def _checksum(learned: Learned) -> str:
    return sha256(json.dumps(learned.arrays, sort_keys=True).encode()).hexdigest()[:16]


def learned_text(bot: Bot) -> str:
    assert bot.learned is not None
    content = LearnedFile(
        format=LEARNED_FORMAT,
        checksum=_checksum(bot.learned),
        weights=bot.weights,
        learned=bot.learned,
    )
    return content.model_dump_json(indent=1) + "\n"


def is_learned_file(path: Path) -> bool:
    """By its start, as wcsim writes it."""
    with suppress(OSError, ValueError):
        if path.is_file():
            with path.open("rb") as file:
                return f'"{_MARK}"'.encode() in file.read(64)
    return False


def read_learned(path: Path, argument: str) -> Bot:
    """Raises InputError if the file is none, or is damaged."""
    text = read_text(path)[0]
    if f'"{_MARK}"' not in text:
        cause = "is no learned bot; a profile ends in .toml, and a bot of your own is file.py:name"
        raise InputError.at(str(path), cause)
    try:
        # Unlike the standard library's, this parser limits how deep a file may be nested.
        content = from_json(text, allow_inf_nan=False)
        found = content.get("format") if isinstance(content, dict) else None
        if type(found) is int and found > LEARNED_FORMAT:
            cause = f"this wcsim reads learned bots of format {LEARNED_FORMAT}, not {found}"
            raise InputError.at(str(path), f"{cause}; update wcsim")
        file = LearnedFile.model_validate(content)
        _check(file)
    except ValidationError as error:
        detail = f"it has a bad {'.'.join(map(str, error.errors()[0]['loc'])) or 'form'}"
    except ValueError as error:
        detail = str(error)
    else:
        own = {"name": tidy(path.stem), "argument": argument, "weights": file.weights}
        return Bot(kind="learned", learned=file.learned, is_saved=True, **own)  # type: ignore[arg-type]
    cause = f"the learned bot is damaged ({without_controls(detail)[:_LONGEST_DETAIL]})"
    raise InputError.at(str(path), f"{cause}; use a copy of it, or train it again")


def _check(file: LearnedFile) -> None:
    """Raises ValueError."""
    if not MIN_PLAYERS <= file.learned.players <= MAX_PLAYERS:
        raise ValueError("it has a bad learned.players")
    shared_network(file.learned)
    if file.checksum not in (None, _checksum(file.learned)):
        raise ValueError("its numbers have changed since it was saved")
