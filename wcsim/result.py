"""What every command returns."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from collections.abc import Iterator

    import pandas as pd


@dataclass(frozen=True)
class Result:
    """Named tables, and how they were made. `result["seats"]` is `result.tables["seats"]`.

    An estimate in column `x` has its 95% interval in `x_low` and `x_high`. `meta` holds only
    what JSON can. `notes` are sentences that a reader of the tables must not miss.
    """

    meta: dict[str, Any]
    tables: dict[str, pd.DataFrame]
    notes: list[str] = field(default_factory=list)

    def __getitem__(self, table: str) -> pd.DataFrame:
        if table not in self.tables:
            raise KeyError(f"no table {table!r}; there are {', '.join(self.tables)}")
        return self.tables[table]

    def __iter__(self) -> Iterator[str]:
        return iter(self.tables)

    def _ipython_key_completions_(self) -> list[str]:
        return list(self.tables)

    def __repr__(self) -> str:
        sizes = ", ".join(f"{name} ({len(table)} rows)" for name, table in self.tables.items())
        files = [f"Wrote {file}" for file in self.meta.get("files", ())]
        return "\n".join([f"Result with the tables {sizes}", *self.notes, *files])


def titled(
    table: pd.DataFrame, title: str, *, shares: tuple[str, ...] = (), caption: str = ""
) -> pd.DataFrame:
    """Say how a terminal shows this table. `shares` are the columns to show in percent."""
    table.attrs.update(title=title, shares=shares, caption=caption)
    return table
