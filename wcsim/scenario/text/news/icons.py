"""Emoji: those that stand for things, and those that only decorate."""

import re

from wcsim.message import Message
from wcsim.scenario.model.news import Thing

_PICTURE = "[©®‼⁉™ℹ←-⇿⌀-⏿■-➿⤴⤵⬀-⯿〰〽㊗㊙\U0001f000-\U0001faff]"
_STYLE = "[\ufe0e\ufe0f\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]*"
_FLAG = "[\U0001f1e6-\U0001f1ff]{2}"
# One icon as a reader sees it, with its skin tone and all that is joined to it.
ICON = re.compile(f"{_FLAG}|{_PICTURE}{_STYLE}(?:\u200d{_PICTURE}{_STYLE})*")

_ICONS = {
    Thing.MONEY: "💵💴💶💷💸💰💲🤑🪙",
    Thing.CORPZ: "🚐🚌🚍🚎🚑🚒🚓🚔🚕🚖🚗🚘🚙🚚🚛🚜🛻🏎🏍🛵🛺🚲🛴🚂🚃🚄🚅🚆🚇🚈🚊🚋🚝🚞"
    "🚁✈🛩🛫🛬🚀🛸🚢🚤🛥🛳⛴⛵🛶💂🪖",
    Thing.LEADER: "🔵🟦🔷🔹",
    Thing.GENERAL: "🔴🟥⭕",
    Thing.GOLD: "🥇",
    Thing.OIL: "🛢⛽",
    Thing.ARMS: "🔫💣",
    Thing.TECH: "💻🖥📱💾⚙",
    Thing.BIO: "🌱🌿🧬☣",
    Thing.CHEM: "🧪⚗💊",
}
_THINGS = {icon: thing for thing, icons in _ICONS.items() for icon in icons}
# Flags, globes, places, people and dice.
_LIKE_A_TARGET = re.compile(
    "[\U0001f1e6-\U0001f1ff🌍-🌐🌊🗺🗻-🗿🏔-🏝🏠-🏰🏳🏴⛪⛩🕋-🕍👑👤-👸🧑-🧕🙋🤴🎲🫵👓🕶]"
)


def thing_shown(icon: str) -> Thing | None:
    return _THINGS.get(icon[0])


def could_be_target(icon: str) -> bool:
    return bool(_LIKE_A_TARGET.match(icon))


def unknown_thing_icon(icon: str) -> str:
    return Message("cause.card.thing_icon", icon=icon)


def unknown_target_icon(icon: str) -> str:
    return Message("cause.card.target_icon", icon=icon)
