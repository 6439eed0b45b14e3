"""The News table: one row for each different card."""

from collections.abc import Sequence

from wcsim.scenario.files.formats.sheet import Column, Layout, Row, Sheet, SheetTable
from wcsim.scenario.files.marks import read_mark, write_mark
from wcsim.scenario.model.board import BoardField
from wcsim.scenario.model.limits import MAX_NEWS_CARDS
from wcsim.scenario.model.news import NewsCard
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.model.words import Source
from wcsim.scenario.text.catalog import PIECES
from wcsim.scenario.text.names import printable
from wcsim.scenario.text.news.board_names import names_on
from wcsim.scenario.text.news.describe import describe_steps
from wcsim.scenario.text.news.explain import NotOnBoardError
from wcsim.scenario.text.news.parse import read_card
from wcsim.scenario.text.problems import Problems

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
)


def read_news(sheet: Sheet, board: Sequence[BoardField], problems: Problems) -> list[NewsCard]:
    """A shipped card that names what this board lacks is left out; the designer's is an error."""
    names = names_on(board)
    cards, left_out = [], []
    rows = list(SheetTable(sheet, NEWS, problems).rows())
    if len(rows) > MAX_NEWS_CARDS:
        raise ValueError(f"has {len(rows)} News cards; the limit is {MAX_NEWS_CARDS}")
    for row in rows:
        if row.is_total and not row.text("effect"):
            problems.warn(row.place(), "this row of totals is ignored")
            continue
        source, count, title = Source.DESIGNER, 1, "?"
        with problems.at(row.place("source")):
            source = read_mark(row["source"], _content(row.text("effect")))
        with problems.at(row.place("count")):
            count = PIECES.read(row.cells.get("count", "1"))
        with problems.at(row.place("title")):
            title = printable(row.text("title") or row.text("effect")) or title
        with problems.at(row.place("effect")):
            try:
                # `Mexico City` on a shipped card is not the designer's `Mexico`.
                steps, doubts = read_card(_lines(row), names, exact_names=source != Source.DESIGNER)
            except NotOnBoardError as error:
                if source == Source.DESIGNER:
                    raise
                left_out.append(f"row {row.number}, {title} ({error})")
            else:
                cards.append(NewsCard(title=title, steps=steps, count=count, source=source))
                for doubt in doubts:
                    problems.warn(row.place("effect"), doubt)
    if left_out:
        cause = "these standard cards do not fit the board, and are left out"
        problems.warn(sheet.place, f"{cause}: {'; '.join(left_out)}")
    return cards


def _lines(row: Row) -> str:
    effect = row["effect"]
    return effect if isinstance(effect, str) else row.text("effect")


def _content(effect: str) -> str:
    return effect.casefold().replace(" ", "")


def news_rows(scenario: Scenario, *, marked: bool = True) -> list[dict[str, object]]:
    rows: list[dict[str, object]] = []
    for card in scenario.news:
        effect = describe_steps(card.steps, scenario.board)
        source = write_mark(card.source, _content(effect)) if marked else card.source.word
        rows.append({"title": card.title, "effect": effect, "count": card.count, "source": source})
    return rows
