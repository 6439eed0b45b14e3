"""What a key such as `players.3.start.cash` refers to in a draft."""

from collections.abc import Callable
from dataclasses import replace

from wcsim.message import Message
from wcsim.scenario.overrides.draft import Draft
from wcsim.scenario.overrides.keys import Editable
from wcsim.scenario.text import cells
from wcsim.scenario.text.cells import Cell
from wcsim.scenario.text.changes import is_change
from wcsim.scenario.text.names import fold
from wcsim.scenario.text.player_counts import read_count

# The value that takes a count's own value back.
GENERAL = "general"
_SAME_FOR_ALL = {
    "targets": Message("cause.key.targets_for_all"),
    "analysis.players": Message("cause.key.counts_for_all"),
    "analysis.bots": Message("cause.key.bots_for_all"),
}
_PRINTED = Message("cause.key.printed_once")

Find = Callable[[Draft, str], list[Editable]]


def player_editables(draft: Draft, path: str, find: Find) -> list[Editable]:
    """`find` looks up the rest of the key, in the game as that many play it."""
    count, _, key = path.partition(".")
    if not count.strip():
        raise ValueError(Message("cause.key.count_and_setting"))
    players = read_count(count)
    if not key:
        return [_all_of(draft, players)]
    played = draft.for_players(players)

    def own(general: Editable, whole: str) -> Editable:
        def set(cell: Cell) -> None:
            if _takes_back(cell):
                if general.key != whole:
                    raise ValueError(Message("cause.key.only_whole", whole=whole))
                draft.players.get(players, {}).pop(whole, None)
                return
            before = played.value_of(whole)
            try:
                general.set(cell)
            except ValueError:
                if cells.is_blank(cell):
                    raise ValueError(
                        Message("cause.key.value_or_general", general=GENERAL)
                    ) from None
                raise
            # A change by nothing leaves the value following the general one.
            is_relative = is_change(cell, counts_percent=general.counts_percent)
            if played.value_of(whole) != before or not is_relative:
                draft.players.setdefault(players, {})[whole] = played.value_of(whole)

        parts = tuple(own(part, whole) for part in general.parts)
        return replace(general, key=f"players.{players}.{general.key}", set=set, parts=parts)

    return [own(each, _whole_key(played, each.key)) for each in find(played, key)]


def _takes_back(cell: Cell) -> bool:
    return fold(cells.text_of(cell)) in (GENERAL, "same", "allgemein", "gleich")


def _whole_key(draft: Draft, key: str) -> str:
    """The key under which a count keeps this value. An entry is kept with its whole list."""
    heading = key.partition(".")[0]
    if cause := _SAME_FOR_ALL.get(key) or _SAME_FOR_ALL.get(heading):
        raise ValueError(cause)
    if heading == "players":
        raise ValueError(Message("cause.key.two_counts"))
    if heading in ("piles", "news") or key in draft.settings:
        return key
    listed = key.rpartition("_")[0]
    for whole in (listed, f"{listed}s"):
        if whole in draft.settings:
            return whole
    raise ValueError(_PRINTED)


def _all_of(draft: Draft, players: int) -> Editable:
    def set(cell: Cell) -> None:
        if not _takes_back(cell):
            raise ValueError(Message("cause.key.name_setting", players=players))
        draft.players.pop(players, None)

    return Editable(f"players.{players}", GENERAL, set)
