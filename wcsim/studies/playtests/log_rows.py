"""Which rows of a log are games of World Control: not its sums, and not other games' rows."""

import re
from collections.abc import Sequence
from statistics import fmean

from wcsim.message import Message, joined
from wcsim.scenario.files.formats.sheet import Row
from wcsim.scenario.text import times
from wcsim.scenario.text.names import fold, listed, nearest, quoted
from wcsim.scenario.text.problems import Problems
from wcsim.scenario.text.summaries import is_summary, summed_up

TITLE = "World Control"
# Columns that hold no figure of a game.
_LABELS = ("date", "game", "title", "note", "version")
# Words that head a row of statistics, but may be something else in another column.
_STATISTIC = re.compile(
    r"(?:min|max|minimal|maximal|count|anzahl|range|spanne|longest|shortest|längste\w?|kürzeste\w?)"
    r"\b.*"
)
_MOST_SUMMARIES = 10
_ALSO_REMARKS = ("mittel", "zusammen", "mean", "average", "durchschnittlich")
# As in "Partie 3", "2nd game" or "B".
_NUMBERING = re.compile(
    r"(?:test|play)?(?:game|play|test|round|partie|spiel|runde|abend)|rematch|revanche|no|nr"
    r"|first|second|third|(?:erst|zweit|dritt)e[rs]?|[ivx]+|.{1,2}"
)


def is_our_title(text: str) -> bool:
    letters = re.sub(r"\W", "", fold(text))
    return fold(TITLE) in letters or bool(
        re.match(r"(?i)wc\b", text) or nearest(text, [TITLE], 0.85)
    )


def game_rows(rows: Sequence[Row], problems: Problems) -> list[Row]:
    games: list[Row] = []
    has_summary = any(_is_summary(row, is_max_a_label=False) for row in rows)
    for index, row in enumerate(rows):
        # Max may also be the host or the winner, but not among the sums at the end.
        rest = rows[index : index + _MOST_SUMMARIES]
        is_in_footer = has_summary and all(_is_summary(x, is_max_a_label=True) for x in rest)
        if _is_summary(row, is_max_a_label=is_in_footer):
            problems.doubt(row.place(), Message("cause.log.totals"))
        elif not set(row.cells) - set(_LABELS):
            problems.doubt(row.place(), Message("cause.log.no_players"))
        else:
            games.append(row)
    _refuse_unlabelled_sums(games, problems)
    return _ours(games, problems)


def _is_summary(row: Row, *, is_max_a_label: bool) -> bool:
    if _heads_figures(row.text("date")) or is_summary(row.text("game")):
        return True
    if re.search("[0-9][./-][0-9]", row.text("date")):
        return False
    first = row.all_texts[0]
    is_label = first not in map(row.text, ("players", "note", "version", "title"))
    if is_label and _heads_figures(first) and (is_max_a_label or fold(first) != "max"):
        return True
    elsewhere = (text for text in row.all_texts if fold(text) not in _ALSO_REMARKS)
    return is_summary(row.text("players")) or any(map(is_summary, elsewhere))


def _heads_figures(text: str) -> bool:
    return summed_up(text) is not None or bool(_STATISTIC.fullmatch(text.lower()))


def _is_labelled(row: Row) -> bool:
    return any(name in row.cells for name in ("date", "game", "title"))


def _refuse_unlabelled_sums(games: list[Row], problems: Problems) -> None:
    """A sum of more than three games has too many players, and is refused for that."""
    start = max((index + 1 for index, row in enumerate(games) if _is_labelled(row)), default=0)
    for index in sorted({start, 2, 3}):
        if max(start, 2) <= index < len(games) and _sums_up(games[index], games[:index]):
            cause = Message("cause.log.looks_like_sum")
            problems.error(games[index].place(), Message("cause.log.give_a_date", cause=cause))


def _number(row: Row, column: str) -> float | None:
    try:
        return times.read_minutes(row.text(column))  # which reads any bare number too
    except ValueError:
        return None


def _sums_up(row: Row, above: Sequence[Row]) -> bool:
    """A mean may well be a game's own figures, so it counts only if all the games have a label."""
    pairs = [
        (own, [x for each in above if (x := _number(each, column)) is not None])
        for column in ("players", "minutes", "rounds", "wars")
        if (own := _number(row, column)) is not None
    ]
    if len(pairs) < 2 or not all(figures for _, figures in pairs):
        return False
    are_means = all(abs(fmean(figures) - own) <= 0.5 for own, figures in pairs)
    are_sums = all(abs(sum(figures) - own) <= 0.5 for own, figures in pairs)
    return are_sums or (are_means and all(map(_is_labelled, above)))


def _title(row: Row) -> str:
    """Empty for a game's number."""
    text = row.text("title") or row.text("game")
    words = re.findall(r"[^\W\d]+", text.lower())
    is_number = all(map(_NUMBERING.fullmatch, words)) and not is_our_title(text)
    return "" if is_number and "title" not in row.cells else text


def _ours(rows: list[Row], problems: Problems) -> list[Row]:
    """A log may list everything that a group plays."""
    others = [row for row in rows if _title(row) and not is_our_title(_title(row))]
    titles = list(
        {fold(re.sub("[0-9]", "", _title(x))): quoted(_title(x)) for x in others}.values()
    )
    if not others:
        return rows
    column = "title" if "title" in others[0].cells else "game"
    if not any(is_our_title(_title(row)) for row in rows):
        if len(titles) > 1:
            cause = Message("cause.log.other_games", titles=listed(titles, 4), title=TITLE)
            advice = Message("cause.log.write_title", title=TITLE)
            problems.error(others[0].place(column), joined([cause, advice], "; "))
        return rows if len(titles) == 1 else []
    for row in (each for each in rows if not _title(each)):
        cause = Message("cause.log.no_title", title=TITLE)
        problems.error(row.place(column), cause)
    cause = Message("cause.log.only_ours", title=TITLE, count=len(others), titles=listed(titles, 4))
    problems.doubt(others[0].table.sheet.place, cause)
    return [row for row in rows if is_our_title(_title(row))]
