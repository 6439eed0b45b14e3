"""What a report says, apart from how HTML, PDF and the workbook show it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING, Any

import pandas as pd

from wcsim.report.columns import Column, columns_of
from wcsim.report.language import Language
from wcsim.report.prose import Prose

if TYPE_CHECKING:
    from wcsim.report.charts import Plot


class Status(StrEnum):
    MET = "met"
    MISSED = "missed"
    UNCLEAR = "unclear"


@dataclass(frozen=True)
class Paragraph:
    text: Prose


@dataclass(frozen=True)
class Lead:
    """A small heading, for a part of page one."""

    text: str


@dataclass(frozen=True)
class Bullets:
    items: Sequence[Prose]


@dataclass(frozen=True)
class Verdict:
    text: Prose
    status: Status


@dataclass(frozen=True)
class ScorecardRow:
    """A measure against its target. `note` goes beside the status, such as the worst case."""

    measure: Prose
    result: str
    target: str
    status: Status
    note: str = ""
    spread: str = ""  # of the result, under other conditions


@dataclass(frozen=True)
class Scorecard:
    """With their labels, the notes and the spreads get columns of their own."""

    rows: Sequence[ScorecardRow]
    note_label: str = ""
    spread_label: Prose = ""
    result_label: str = ""


@dataclass(frozen=True)
class Finding:
    claim: str
    evidence: Prose
    change: Prose
    reason: str = ""


@dataclass(frozen=True)
class Findings:
    """`first` is the number of the first item."""

    items: Sequence[Finding]
    first: int = 1


@dataclass(frozen=True)
class TrustBox:
    items: Sequence[Prose]
    title: str = ""  # in place of the usual one


@dataclass(frozen=True)
class NotRun:
    """A part that is missing, and the command that gives it."""

    text: Prose
    command: str


@dataclass(frozen=True)
class TableBlock:
    """`name` names its sheet and CSV file. Without `columns`, all of the frame's are shown.

    `marked` are the cells to stand out, by row and shown column. `basis` says who played.
    """

    name: str
    title: str
    frame: pd.DataFrame
    columns: Sequence[Column] = ()
    caption: str = ""
    marked: frozenset[tuple[int, int]] = frozenset()
    basis: str = ""

    @property
    def shown(self) -> Sequence[Column]:
        return self.columns or columns_of(self.frame)


@dataclass(frozen=True)
class Chart:
    """The title states the finding. `alt` says what is drawn, for those who cannot see it."""

    title: str
    alt: str
    plot: Plot
    caption: Prose = ""
    basis: str = ""


@dataclass(frozen=True)
class Tile:
    """`note` goes below the text, in small type. `shade` runs from 0, light, to 1, dark."""

    text: str
    note: str = ""
    shade: float = 0
    is_strong: bool = False


@dataclass(frozen=True)
class TileRow:
    label: str
    tiles: Sequence[Tile]
    note: str = ""


@dataclass(frozen=True)
class Tiles:
    """A grid to read at a glance. With a `note_label`, the rows' notes get a last column."""

    title: str
    row_label: str
    heads: Sequence[Tile]
    rows: Sequence[TileRow]
    note_label: str = ""
    legend: Sequence[Tile] = ()
    caption: Prose = ""
    basis: str = ""


@dataclass(frozen=True)
class Decision:
    """What to do, and why."""

    advice: str
    reason: Prose = ""


@dataclass(frozen=True)
class Folded:
    """For look-up. The HTML shows it on a click, the workbook has its tables, the PDF nothing."""

    blocks: Sequence[Block]


@dataclass(frozen=True)
class Command:
    text: str


@dataclass(frozen=True)
class Beside:
    """Two blocks side by side. A chart among them is drawn small."""

    left: Chart | TrustBox | Paragraph | Bullets
    right: Chart | TrustBox | Paragraph | Bullets


@dataclass(frozen=True)
class PageBreak:
    pass


@dataclass(frozen=True)
class Section:
    """A section among the blocks of another is its subsection.

    One that `is_page` has a page of the PDF to itself, and shrinks to fit it.
    """

    title: str
    blocks: Sequence[Block]
    is_page: bool = False


Block = (
    Paragraph
    | Lead
    | Bullets
    | Verdict
    | Scorecard
    | Findings
    | TrustBox
    | NotRun
    | TableBlock
    | Chart
    | Tiles
    | Decision
    | Folded
    | Command
    | Beside
    | PageBreak
    | Section
)


@dataclass(frozen=True)
class Document:
    """`summary` is page one; without it, there are no contents either. `notes` go everywhere.

    `meta`, `data` and `workbook_notes` go only into the workbook.
    """

    title: str
    subtitle: str
    language: Language
    summary: Sequence[Block]
    sections: Sequence[Section] = ()
    meta: Mapping[str, Any] = field(default_factory=dict)
    notes: Sequence[str] = ()
    data: Sequence[TableBlock] = ()
    workbook_notes: Sequence[str] = ()

    @property
    def tables(self) -> list[TableBlock]:
        return [*_tables_in([*self.summary, *self.sections]), *self.data]


def _tables_in(blocks: Sequence[Block]) -> Iterator[TableBlock]:
    for block in blocks:
        if isinstance(block, TableBlock):
            yield block
        elif isinstance(block, Section | Folded):
            yield from _tables_in(block.blocks)
