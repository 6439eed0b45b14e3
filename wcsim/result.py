"""What every command returns."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from wcsim.message import Alarm, Caution, Message, catalogue, joined

if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Sequence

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
        files = [Message("terminal.wrote", file=file) for file in self.meta.get("files", ())]
        return "\n".join([f"Result with the tables {sizes}", *self.notes, *files])


def alarms_and_notes(result: Result) -> tuple[list[str], list[str]]:
    """What is said before the tables, and what after them. Warnings have their own place."""
    alarms: list[str] = [note for note in result.notes if isinstance(note, Alarm)]
    return alarms, [note for note in result.notes if not isinstance(note, Alarm | Caution)]


def titled(
    table: pd.DataFrame,
    key: str,
    /,
    *,
    shares: tuple[str, ...] = (),
    remarks: Iterable[str] = (),
    **values: object,
) -> pd.DataFrame:
    """Give a table the title and caption of the entry `tables.KEY`, filled in with `values`.

    `shares` are the columns to show in percent. `remarks` are messages that follow the caption.
    """
    title, caption = f"tables.{key}.title", f"tables.{key}.caption"
    captions = [Message(caption, **values)] if caption in catalogue("en") else []
    table.attrs.update(
        title=Message(title, **values), shares=shares, caption=joined([*captions, *remarks])
    )
    return table


def put_messages(table: pd.DataFrame, column: str, cells: Sequence[object]) -> None:
    """Fill a column with plain values, and keep its messages for readers of another language."""
    import pandas as pd

    plain = [str(cell) if isinstance(cell, Message) else cell for cell in cells]
    table[column] = pd.Series(plain, table.index, dtype=table.dtypes.get(column))
    table.attrs.setdefault("messages", {})[column] = [x for x in cells if isinstance(x, Message)]
