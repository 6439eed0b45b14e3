"""The News table: one row for each different card."""

import re
from collections.abc import Sequence

from wcsim.message import Message, joined
from wcsim.scenario.files.formats.grid import Sheet
from wcsim.scenario.files.formats.layout import Column, Layout
from wcsim.scenario.files.formats.sheet import Row, SheetTable
from wcsim.scenario.files.marks import read_mark, write_mark
from wcsim.scenario.files.tables.unknown_columns import in_news
from wcsim.scenario.model.board import BoardField
from wcsim.scenario.model.limits import MAX_NEWS_CARDS
from wcsim.scenario.model.news import NewsCard
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.model.words import Source
from wcsim.scenario.text.catalog import PIECES
from wcsim.scenario.text.cells import Cell, text_of
from wcsim.scenario.text.names import fold, printable
from wcsim.scenario.text.news.board_names import names_on
from wcsim.scenario.text.news.describe import describe_steps
from wcsim.scenario.text.news.explain import NotOnBoardError
from wcsim.scenario.text.news.parse import read_card
from wcsim.scenario.text.problems import Problems, causes

_QUANTITY = re.compile(
    r"(?:qty|quantity|quant|pcs|pieces|times|frequency|howmany|(?:numberof|noof|#of|#)?"
    r"(?:cards|copies)|cardcount|anz|stk|stuck(?:zahl)?|stueck(?:zahl)?|exemplare|kopien|"
    r"haufigkeit|kartenanzahl|anzahl(?:der)?karten|wieoft)(?:\(.*\))?"
)
_TIMES = re.compile(r"^[x×] ?(?=[0-9])|(?<=[0-9]) ?(?:[x×]|mal)$", re.IGNORECASE)


def _read_count(cell: Cell) -> int:
    count: int = PIECES.read(_TIMES.sub("", text_of(cell)) if isinstance(cell, str) else cell)
    return count


def _with_quantity(
    header: Sequence[str], known: dict[int, str], rows: Sequence[list[Cell]]
) -> dict[int, str]:
    """Another word for `count` is taken as that, if there is no `count`."""
    for index, text in enumerate(() if "count" in known.values() else header):
        if _QUANTITY.fullmatch(re.sub("[.:?]", "", fold(text[:200]))):
            return known | {index: "count"}
    return known


NEWS = Layout(
    "news",
    [
        Column("title", "Any headline", "name, headline, Titel, Schlagzeile"),
        Column(
            "effect",
            "Such as: Cairo -90b / Mumbai 70b > London / Europe -1 corpz; poorest +2 leader",
            "effects, Effekt, Wirkung, Auswirkung",
            required=True,
        ),
        Column("count", "Copies in the pile; empty for 1", "copies, cards, Anzahl, Menge"),
        Column("source", "Where the card comes from", "Quelle, Herkunft"),
    ],
    "Nachrichten, News cards, News-Karten",
    _with_quantity,
    in_news,
    is_list=True,
)


def read_news(
    sheet: Sheet, board: Sequence[BoardField], problems: Problems, blamed: str = ""
) -> list[tuple[NewsCard, Row]]:
    """A shipped card that names what this board lacks is left out; the designer's is an error.

    `blamed` is the place to name for that, if the sheet is not in the user's own files.
    """
    names = names_on(board)
    cards, left_out = [], []
    table = SheetTable(sheet, NEWS, problems)
    table.refuse_rows_above("effect", lambda text: read_card(text, names))
    rows = list(table.rows())
    if len(rows) > MAX_NEWS_CARDS:
        raise ValueError(Message("cause.card.many_rows", count=len(rows), most=MAX_NEWS_CARDS))
    for row in rows:
        if row.is_total and not row.text("effect"):
            continue
        # A card with an error keeps its place, so that no further error follows from its absence.
        card = _without_effect(row, problems)
        with problems.at(row.place("effect")):
            # `Pacific` on a shipped card is the designer's `Pazifik`, but not `Pacific Avenue`.
            is_shipped = card.source != Source.DESIGNER
            try:
                steps = read_card(row.lines("effect"), names, whole_names=is_shipped)
            except NotOnBoardError as error:
                if not is_shipped:
                    raise
                title = card.title if blamed else f"{row.name}, {card.title}"
                left_out.append(Message("cause.explained", text=title, about=causes(error)[0]))
                continue
            card = NewsCard(title=card.title, steps=steps, count=card.count, source=card.source)
        cards.append((card, row))
    if left_out:
        cause = Message("cause.card.left_out")
        problems.warn(blamed or sheet.place, joined([cause, joined(left_out, "; ")], ": "))
    return cards


def _without_effect(row: Row, problems: Problems) -> NewsCard:
    source, count = Source.DESIGNER, 1
    with problems.at(row.place("source")):
        source = read_mark(row["source"], _content(row.text("effect")))
    with problems.at(row.place("count")):
        count = _read_count(row.cells.get("count", "1"))
    with problems.at(row.place("title" if row.text("title") else "effect")):
        title = printable(row.text("title") or row.text("effect")) or "?"
        return NewsCard(title=title, steps=(), count=count, source=source)
    return NewsCard(title="?", steps=(), count=count, source=source)


def _content(effect: str) -> str:
    return effect.casefold().replace(" ", "")


def news_rows(scenario: Scenario, *, marked: bool = True) -> list[dict[str, object]]:
    rows: list[dict[str, object]] = []
    for card in scenario.news:
        effect = describe_steps(card.steps, scenario.board)
        source = write_mark(card.source, _content(effect)) if marked else card.source.word
        rows.append({"title": card.title, "effect": effect, "count": card.count, "source": source})
    return rows
