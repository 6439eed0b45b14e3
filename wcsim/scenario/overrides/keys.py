"""What a key such as `start.cash` or `piles.general.win` refers to in a draft."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from wcsim.message import Message
from wcsim.scenario.model.limits import MAX_SIDES
from wcsim.scenario.model.scenario import Piles
from wcsim.scenario.model.targets import Band, Metric
from wcsim.scenario.model.words import WILD, WIN
from wcsim.scenario.overrides.draft import Draft
from wcsim.scenario.overrides.steps import money_steps
from wcsim.scenario.text import bands, cells
from wcsim.scenario.text.catalog import MONEY, PIECES, SETTINGS, Setting
from wcsim.scenario.text.cells import Cell
from wcsim.scenario.text.names import Lexicon, either, fold, nearest, quoted

_SETTINGS = Lexicon(SETTINGS)
METRICS = Lexicon({metric.value: metric for metric in Metric})
PILES = Lexicon({pile: pile for pile in Piles.model_fields})
SPECIAL_CARDS = {"leader": ("wild", WILD), "general": ("win", WIN)}


@dataclass(frozen=True)
class Editable:
    """One value that can be changed. A list also has one for each of its `parts`."""

    key: str
    value: Any
    set: Callable[[Cell], None]
    parts: tuple["Editable", ...] = ()
    step: int = 1  # what a percentage rounds to
    is_money: bool = False
    counts_percent: bool = False  # so 25% is its value, and no quarter of the present one


def replaced(entries: tuple[Any, ...], index: int, entry: object) -> tuple[Any, ...]:
    return (*entries[:index], entry, *entries[index + 1 :])


def setting_editable(draft: Draft, key: str) -> Editable:
    key = ".".join(part.strip() for part in key.split("."))
    entry = re.fullmatch(r"(.+?)[ _-]?([0-9]{1,3})", key)
    listed = (_SETTINGS.get(f"{entry[1]}s") or _SETTINGS.get(entry[1])) if entry else None
    if entry and listed and listed.type.is_list:
        parts = _setting_editable(draft, listed).parts
        if not 1 <= int(entry[2]) <= len(parts):
            raise ValueError(Message("cause.key.entries", key=listed.key, count=len(parts)))
        return parts[int(entry[2]) - 1]
    if _SETTINGS.get(key) is None:
        # The right name under the wrong heading, or under none.
        name = fold(key.rpartition(".")[2])
        if homes := [f"'{each.key}'" for each in SETTINGS.values() if fold(each.name) == name]:
            raise ValueError(
                Message("cause.key.other_heading", key=quoted(key), others=either(homes))
            )
        section = fold(key.partition(".")[0])
        beside = [each.name for each in SETTINGS.values() if fold(each.section) == section]
        if beside and not nearest(key, SETTINGS):
            raise ValueError(
                Message(
                    "cause.key.section_has",
                    key=quoted(key),
                    section=section,
                    names=", ".join(beside),
                )
            )
    return _setting_editable(draft, _SETTINGS.find(key, Message("cause.key.what.setting")))


def _setting_editable(draft: Draft, setting: Setting) -> Editable:
    key, value = setting.key, draft.settings[setting.key]
    step = money_steps(draft).setting if setting.type.is_money else 1

    def set(cell: Cell) -> None:
        draft.settings[key] = setting.read(cell, value, step)

    def part(index: int) -> Editable:
        def turn_part(cell: Cell) -> None:
            draft.settings[key] = replaced(value, index, MONEY.read(cell, value[index], step))

        return Editable(
            f"{key.removesuffix('s')}_{index + 1}", value[index], turn_part, (), step, True
        )

    parts = tuple(map(part, range(len(value)))) if setting.type.is_list else ()
    kind = setting.type
    return Editable(key, setting.shown(value), set, parts, step, kind.is_money, kind.counts_percent)


def face_word(pile: str, face: int) -> str:
    word, special = SPECIAL_CARDS[pile]
    return word if face == special else str(face)


def read_face(pile: str, text: str) -> int:
    word, special = SPECIAL_CARDS[pile]
    if fold(text) in (word, {"wild": "joker", "win": "sieg"}[word]):
        return special
    if re.fullmatch("[0-9]{1,3}", text.strip()) and 1 <= int(text) <= MAX_SIDES:
        return int(text)
    raise ValueError(
        Message("cause.key.no_face", text=quoted(text), pile=pile, most=MAX_SIDES, word=word)
    )


def pile_editables(draft: Draft, path: str) -> list[Editable]:
    name, _, card = path.partition(".")
    pile = PILES.find(name, Message("cause.key.what.pile"))
    counts = draft.piles[pile]
    if not card:
        raise ValueError(Message("cause.key.name_card", pile=pile))

    def editable(face: int) -> Editable:
        def set(cell: Cell) -> None:
            counts[face] = PIECES.read(cell, counts.get(face, 0))

        return Editable(f"piles.{pile}.{face_word(pile, face)}", counts.get(face, 0), set)

    if fold(card) != "all":
        return [editable(read_face(pile, card))]
    if not any(counts.values()):
        raise ValueError(Message("cause.key.empty_pile", pile=pile))
    return [editable(face) for face, count in counts.items() if count]


def target_editable(draft: Draft, path: str) -> Editable:
    name, _, end = path.partition(".")
    metric = METRICS.find(name, Message("cause.key.what.metric"))
    band = draft.targets.get(metric, Band())
    if end:
        end = Lexicon({"low": "low", "high": "high"}).find(end, Message("cause.key.what.end"))

    def set(cell: Cell) -> None:
        if end:
            draft.targets[metric] = Band(**dict(band) | {end: bands.read_side(cell, metric, end)})
        else:
            draft.targets[metric] = bands.read_band(cell, metric)

    if end:
        return Editable(f"targets.{metric}.{end}", getattr(band, end), set)
    return Editable(f"targets.{metric}", bands.band_text(band), set)


def news_editables(draft: Draft, path: str) -> list[Editable]:
    title, _, attribute = path.rpartition(".")
    if fold(attribute) != "count" or not title:
        raise ValueError(Message("cause.key.news"))
    rows = range(len(draft.news))

    def editable(row: int) -> Editable:
        card = draft.news[row]

        def set(cell: Cell) -> None:
            draft.news[row] = card.model_copy(update={"count": PIECES.read(cell, card.count)})

        return Editable(f"news.{row + 1}.count", card.count, set)

    if fold(title) == "all" and rows:
        return [editable(row) for row in rows]
    if cells.text_of(title) in [str(row + 1) for row in rows]:
        return [editable(int(cells.text_of(title)) - 1)]
    title = Lexicon({card.title: card.title for card in draft.news}).find(
        title, Message("cause.key.what.news")
    )
    return [editable(row) for row in rows if fold(draft.news[row].title) == fold(title)]
