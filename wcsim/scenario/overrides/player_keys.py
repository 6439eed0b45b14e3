"""What a key such as `players.3.start.cash` refers to in a draft."""

from collections.abc import Callable
from dataclasses import replace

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
    "targets": "targets hold for every player count; analysis.players says which are judged",
    "analysis.players": "analysis.players lists the player counts, so it cannot differ by them",
}
_PRINTED = "a card is printed once for all player counts; only settings, piles and News can differ"

Find = Callable[[Draft, str], list[Editable]]


def player_editables(draft: Draft, path: str, find: Find) -> list[Editable]:
    """`find` looks up the rest of the key, in the game as that many play it."""
    count, _, key = path.partition(".")
    if not count.strip():
        raise ValueError("needs a player count and a setting, as in players.3.start.cash")
    players = read_count(count)
    if not key:
        return [_all_of(draft, players)]
    played = draft.for_players(players)

    def own(general: Editable, whole: str) -> Editable:
        def set(cell: Cell) -> None:
            if _takes_back(cell):
                if general.key != whole:
                    raise ValueError(f"only the whole of {whole} can be taken back")
                draft.players.get(players, {}).pop(whole, None)
                return
            before = played.value_of(whole)
            try:
                general.set(cell)
            except ValueError:
                if cells.is_blank(cell):
                    raise ValueError(f"needs a value, or '{GENERAL}' to take it back") from None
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
        raise ValueError("names two player counts; give each a key of its own")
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
            raise ValueError(f"name a setting too, as in players.{players}.start.cash")
        draft.players.pop(players, None)

    return Editable(f"players.{players}", GENERAL, set)
