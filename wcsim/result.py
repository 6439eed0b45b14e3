"""What every command returns."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Result:
    """Named tables, and how they were made.

    An estimate in column `x` has its 95% interval in `x_low` and `x_high`. `meta` holds only
    what JSON can. `notes` are sentences that a reader of the tables must not miss.
    """

    meta: dict[str, Any]
    tables: dict[str, pd.DataFrame]
    notes: list[str] = field(default_factory=list)

    def __getitem__(self, table: str) -> pd.DataFrame:
        return self.tables[table]

    def __repr__(self) -> str:
        sizes = ", ".join(f"{name} ({len(table)} rows)" for name, table in self.tables.items())
        return "\n".join([f"Result with the tables {sizes}", *self.notes])


def titled(
    table: pd.DataFrame, title: str, *, shares: tuple[str, ...] = (), caption: str = ""
) -> pd.DataFrame:
    """Say how a terminal shows this table. `shares` are the columns to show in percent."""
    table.attrs.update(title=title, shares=shares, caption=caption)
    return table
