"""What differs between two scenarios, as tables."""

import pandas as pd

from wcsim.result import titled
from wcsim.scenario.diff import list_changes
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.text.catalog import as_text


def changes_table(a: Scenario, b: Scenario) -> pd.DataFrame:
    rows = [
        (
            each.card,
            each.key,
            *(
                None if x is None else x if type(x) is int else as_text(x)
                for x in (each.old, each.new)
            ),
        )
        for each in list_changes(a, b)
    ]
    table = pd.DataFrame(rows, columns=["card", "setting", "old", "new"], dtype=object)
    return titled(table, "What differs" if rows else "The two scenarios are the same")


def _card_line(parts: dict[str, tuple[str, str]]) -> str:
    """Several fees are one row of numbers, as on the card."""
    fees = [name for name in parts if name.startswith("fee_")]
    if len(fees) > 1:
        sizes = [int(name.removeprefix("fee_")) for name in fees]
        unbroken = sizes == list(range(sizes[0], sizes[-1] + 1))
        label = f"{sizes[0]}-{sizes[-1]}" if unbroken else "/".join(map(str, sizes))
        old, new = ("/".join(parts[name][side] for name in fees) for side in (0, 1))
        parts = {name: x for name, x in parts.items() if name not in fees}
        parts[f"fees {label}:"] = old, new
    return ", ".join(f"{name} {old} -> {new}".strip() for name, (old, new) in parts.items())


def cards_table(changes: pd.DataFrame) -> pd.DataFrame:
    """The same changes, with one line per card."""
    cards: dict[str, dict[str, tuple[str, str]]] = {}
    for change in changes.to_dict("records"):
        if change["card"] and change["setting"].endswith(".source"):
            continue  # not printed on the card
        part = change["setting"].rpartition(".")[2] if change["card"] else ""
        old, new = ("none" if change[x] is None else as_text(change[x]) for x in ("old", "new"))
        cards.setdefault(change["card"] or change["setting"], {})[part] = old, new
    rows = [(card, _card_line(parts)) for card, parts in cards.items()]
    return titled(pd.DataFrame(rows, columns=["card_or_rule", "changes"]), changes.attrs["title"])
