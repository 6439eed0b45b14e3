"""What a key such as `start.cash` or `piles.general.win` refers to in a draft."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from wcsim.scenario import bands, cells
from wcsim.scenario.catalog import MONEY, PIECES, SETTINGS, Setting, plain
from wcsim.scenario.cells import Cell
from wcsim.scenario.draft import Draft
from wcsim.scenario.limits import MAX_SIDES
from wcsim.scenario.model import Piles
from wcsim.scenario.names import Lexicon, fold, quoted
from wcsim.scenario.targets import Band, Metric
from wcsim.scenario.words import WILD, WIN

_SETTINGS = Lexicon(SETTINGS)
METRICS = Lexicon({metric.value: metric for metric in Metric})
PILES = Lexicon({pile: pile for pile in Piles.model_fields})
SPECIAL_CARDS = {"leader": ("wild", WILD), "general": ("win", WIN)}


@dataclass(frozen=True)
class Dial:
    """One value that can be changed. A list also has a dial for each of its `parts`."""

    key: str
    value: Any
    turn: Callable[[Cell], None]
    parts: tuple["Dial", ...] = ()


def replaced(entries: tuple[Any, ...], index: int, entry: object) -> tuple[Any, ...]:
    return (*entries[:index], entry, *entries[index + 1 :])


def setting_dial(draft: Draft, key: str) -> Dial:
    key = ".".join(part.strip() for part in key.split("."))
    entry = re.fullmatch(r"(.+?)[ _-]?([0-9]{1,3})", key)
    listed = _SETTINGS.get(f"{entry[1]}s") if entry else None
    if entry and listed and listed.type.is_list:
        parts = _setting_dial(draft, listed).parts
        if not 1 <= int(entry[2]) <= len(parts):
            raise ValueError(f"{listed.key} has the entries 1 to {len(parts)}")
        return parts[int(entry[2]) - 1]
    if _SETTINGS.get(key) is None:
        # The right name under the wrong heading, or under none.
        name = fold(key.rpartition(".")[2])
        if homes := [f"'{each.key}'" for each in SETTINGS.values() if fold(each.name) == name]:
            raise ValueError(f"{quoted(key)} is not a setting; did you mean {' or '.join(homes)}?")
    return _setting_dial(draft, _SETTINGS.find(key, "a setting"))


def _setting_dial(draft: Draft, setting: Setting) -> Dial:
    key, value = setting.key, draft.settings[setting.key]

    def turn(cell: Cell) -> None:
        draft.settings[key] = setting.read(cell, value)

    def part(index: int) -> Dial:
        def turn_part(cell: Cell) -> None:
            draft.settings[key] = replaced(value, index, MONEY.read(cell, value[index]))

        return Dial(f"{key.removesuffix('s')}_{index + 1}", value[index], turn_part)

    parts = tuple(map(part, range(len(value)))) if setting.type.is_list else ()
    return Dial(key, plain(value), turn, parts)


def face_word(pile: str, face: int) -> str:
    word, special = SPECIAL_CARDS[pile]
    return word if face == special else str(face)


def _read_face(pile: str, text: str) -> int:
    word, special = SPECIAL_CARDS[pile]
    if fold(text) in (word, {"wild": "joker", "win": "sieg"}[word]):
        return special
    if re.fullmatch("[0-9]{1,3}", text.strip()) and 1 <= int(text) <= MAX_SIDES:
        return int(text)
    raise ValueError(f"{quoted(text)} is no {pile} card; they show 1 to {MAX_SIDES} or {word}")


def pile_dials(draft: Draft, path: str) -> list[Dial]:
    name, _, card = path.partition(".")
    pile = PILES.find(name, "a pile")
    counts = draft.piles[pile]
    if not card:
        raise ValueError(f"name a card too, as in piles.{pile}.5 or piles.{pile}.all")

    def dial(face: int) -> Dial:
        def turn(cell: Cell) -> None:
            counts[face] = PIECES.read(cell, counts.get(face, 0))

        return Dial(f"piles.{pile}.{face_word(pile, face)}", counts.get(face, 0), turn)

    if fold(card) != "all":
        return [dial(_read_face(pile, card))]
    if not any(counts.values()):
        raise ValueError(f"the {pile} pile is empty; name a card instead of all")
    return [dial(face) for face, count in counts.items() if count]


def target_dial(draft: Draft, path: str) -> Dial:
    name, _, end = path.partition(".")
    metric = METRICS.find(name, "a metric")
    band = draft.targets.get(metric, Band())
    if end:
        end = Lexicon({"low": "low", "high": "high"}).find(end, "an end of a target")

    def turn(cell: Cell) -> None:
        if end:
            draft.targets[metric] = Band(**dict(band) | {end: bands.read_end(cell, metric)})
        else:
            draft.targets[metric] = bands.read_band(cell, metric)

    if end:
        return Dial(f"targets.{metric}.{end}", getattr(band, end), turn)
    return Dial(f"targets.{metric}", bands.band_text(band), turn)


def news_dials(draft: Draft, path: str) -> list[Dial]:
    title, _, attribute = path.rpartition(".")
    if fold(attribute) != "count" or not title:
        raise ValueError("a News card's key is news.TITLE.count, or news.NUMBER.count")
    rows = range(len(draft.news))

    def dial(row: int) -> Dial:
        card = draft.news[row]

        def turn(cell: Cell) -> None:
            draft.news[row] = card.model_copy(update={"count": PIECES.read(cell, card.count)})

        return Dial(f"news.{row + 1}.count", card.count, turn)

    if fold(title) == "all" and rows:
        return [dial(row) for row in rows]
    if cells.text_of(title) in [str(row + 1) for row in rows]:
        return [dial(int(cells.text_of(title)) - 1)]
    title = Lexicon({card.title: card.title for card in draft.news}).find(title, "a News card")
    return [dial(row) for row in rows if fold(draft.news[row].title) == fold(title)]
