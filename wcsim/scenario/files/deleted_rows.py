"""What it means that a scenario which extends nothing lists only some cards or targets.

Deleting a row of a workbook takes it out of the game. But a short list may only say what differs
from the standard.
"""

from collections.abc import Collection

from wcsim.message import Message
from wcsim.scenario.files.layers import Layer
from wcsim.scenario.files.tables.setting_tables import PILES, TARGETS
from wcsim.scenario.model.scenario import Piles
from wcsim.scenario.model.targets import DEFAULT_TARGETS
from wcsim.scenario.overrides.draft import Draft
from wcsim.scenario.overrides.keys import face_word
from wcsim.scenario.text.names import listed
from wcsim.scenario.text.problems import Problems


def take_out_unlisted(
    draft: Draft, layer: Layer, keys: Collection[str], problems: Problems
) -> None:
    """`keys` are those that the layer sets."""
    has_sheet = PILES.name in layer.sheets and any(key.startswith("piles.") for key in keys)
    for pile, standard in Piles():
        prefix = f"piles.{pile}."
        unlisted = [face for face in standard if prefix + face_word(pile, face) not in keys]
        is_whole_list = 2 * sum(key.startswith(prefix) for key in keys) > len(standard)
        if has_sheet and is_whole_list:
            draft.piles[pile] |= dict.fromkeys(unlisted, 0)
        elif unlisted and (has_sheet or is_whole_list):
            cards = listed([prefix + face_word(pile, face) for face in unlisted], 10)
            cause = Message("cause.file.uncounted", cards=cards)
            problems.error(str(layer.path), Message("cause.file.count_each", cause=cause))
    stated = {key.split(".")[1] for key in keys if key.startswith("targets.")}
    if TARGETS.name in layer.sheets and 2 * len(stated) > len(DEFAULT_TARGETS):
        draft.targets = {x: band for x, band in draft.targets.items() if x in stated}
