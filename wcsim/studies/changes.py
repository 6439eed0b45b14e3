"""What differs between two scenarios, as tables."""

import pandas as pd

from wcsim.message import Message, joined
from wcsim.result import put_messages, titled
from wcsim.scenario.diff import list_changes
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.text.catalog import as_text

_SERIES = ("fee", "value", "stoxx")
OldAndNew = tuple[str, str]


def changes_table(a: Scenario, b: Scenario) -> pd.DataFrame:
    changes = list_changes(a, b)
    rows = [(each.card, each.key, _cell(each.old), _cell(each.new)) for each in changes]
    table = pd.DataFrame(rows, columns=["card", "setting", "old", "new"], dtype=object)
    put_messages(table, "card", [_card(each.card, each.key) for each in changes])
    for side in "old", "new":
        put_messages(table, side, [_value(x) if isinstance(x, str) else x for x in table[side]])
    return titled(table, "no_changes" if table.empty else "changes_result")


def _cell(value: object) -> int | str | None:
    return value if value is None or type(value) is int else as_text(value)


def _card(name: str, key: str) -> str:
    return Message("change.news", title=name) if key.startswith("news.") else name


def _value(cell: int | str | None) -> Message:
    if cell is None:
        return Message("change.none")
    return Message("change.number" if isinstance(cell, int) else "change.word", value=cell)


def _attribute(name: str) -> Message:
    series, _, number = name.partition("_")
    if series in _SERIES and number.isdigit():
        return Message(f"change.{series}", number=number)
    return Message("change.attribute", name=name)


def _card_line(parts: dict[str, OldAndNew]) -> str:
    """Several fees are one row of numbers, as on the card."""
    fees = [name for name in parts if name.startswith("fee_")]
    fees = fees if len(fees) > 1 else []
    moves = [(_attribute(name), *sides) for name, sides in parts.items() if name not in fees]
    if fees:
        sizes = [int(name.removeprefix("fee_")) for name in fees]
        unbroken = sizes == list(range(sizes[0], sizes[-1] + 1))
        label = f"{sizes[0]}-{sizes[-1]}" if unbroken else "/".join(map(str, sizes))
        old, new = (joined((parts[name][side] for name in fees), "/") for side in (0, 1))
        moves.append((Message("change.fees", sizes=label), old, new))
    lines = (joined([what, Message("change.move", old=old, new=new)]) for what, old, new in moves)
    return joined(lines, ", ")


def cards_table(changes: pd.DataFrame) -> pd.DataFrame:
    """The same changes, with one line per card."""
    cards: dict[str, dict[str, OldAndNew]] = {}
    for change in changes.to_dict("records"):
        if change["card"] and change["setting"].endswith(".source"):
            continue  # not printed on the card
        part = change["setting"].rpartition(".")[2] if change["card"] else ""
        card = _card(change["card"], change["setting"]) or change["setting"]
        cards.setdefault(card, {})[part] = _value(change["old"]), _value(change["new"])
    table = pd.DataFrame(index=range(len(cards)))
    put_messages(table, "card_or_rule", list(cards))
    put_messages(table, "changes", [_card_line(parts) for parts in cards.values()])
    return titled(table, "no_changes" if changes.empty else "changes_result")
