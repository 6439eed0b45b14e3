"""The result of `explain` as a report: for each question a sentence, a chart and a table."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from wcsim.report.charts import Dots, Estimates, Reference, StackedBars
from wcsim.report.columns import ColumnKind
from wcsim.report.document import Block, Bullets, Chart, Paragraph, Section, TableBlock
from wcsim.report.prose import Strong
from wcsim.report.sections.writer import Writer, estimates_in, interval_in
from wcsim.report.table_words import worded_cells
from wcsim.result import Result, alarms_and_notes
from wcsim.studies.explaining.books import Part
from wcsim.studies.explaining.choices import ChoiceVerdict
from wcsim.studies.explaining.explanation import QUESTIONS
from wcsim.studies.explaining.length import LengthVerdict

# So many of the best buys are drawn, and as many of the worst.
_CHARTED = 6
_MOST_BARS = 40
_PARTS = ["name", *map(str, Part), "booked"]


def _block(say: Writer, name: str, frame: pd.DataFrame, shown: Sequence[str] = ()) -> TableBlock:
    """Minutes and money are whole numbers."""
    block = say.table(f"explain_{name}", frame, shown or frame.attrs.get("shown", ()))
    columns = [x if x.kind is ColumnKind.SHARE else replace(x, digits=0) for x in block.columns]
    return replace(block, name=block.name.removeprefix("explain_"), columns=columns)


def _table(say: Writer, name: str, frame: pd.DataFrame, shown: Sequence[str] = ()) -> list[Block]:
    """Nothing for an empty one."""
    caption = say.language.worded(frame.attrs["caption"])
    return [replace(_block(say, name, frame, shown), caption=caption)] * (len(frame) > 0)


def _bars(say: Writer, key: str, labels: Sequence[str], series: Estimates, axis: str) -> Chart:
    is_share = not axis.endswith("minutes")
    return say.chart(key, Dots(list(labels), [series], say.axis(axis, share=is_share), bars=True))


def _length(say: Writer, result: Result) -> list[Block]:
    causes, phases = (worded_cells(say.language, result[x]) for x in ("length", "phases"))
    causes = causes.head(_MOST_BARS)
    # An effect that the round cap cuts off is drawn as far as it is sure.
    value, low, high = interval_in(causes, "effect")
    value = value.fillna(low.where(low > 0)).fillna(high.where(high < 0))
    unpractised = result["length"]["verdict"].head(_MOST_BARS) == LengthVerdict.NOT_PRACTISED
    why = say.word("verdict", LengthVerdict.NOT_PRACTISED.value)
    effects = Estimates("", value, low, high, list(unpractised), why)
    return [
        _bars(say, "causes", list(causes["cause"]), effects, "added_minutes"),
        *_table(say, "length", result["length"]),
        _bars(
            say, "phases", list(phases["phase"]), estimates_in(phases, "minutes"), "phase_minutes"
        ),
        *_table(say, "phases", result["phases"]),
        *_table(say, "flows", result["flows"]),
    ]


def _cards(say: Writer, result: Result) -> list[Block]:
    table = result["cards"]
    known = table.dropna(subset=["buy_edge", "booked"])
    ends = pd.concat([known.head(_CHARTED), known[_CHARTED:].tail(_CHARTED)])
    parts = {say.word("part", x.value): ends[x.value] for x in Part if ends[x.value].any()}
    return [
        say.chart("books", StackedBars(list(ends["name"]), parts, say.axis("booked"))),
        *_table(say, "cards", table, ("name", "price", "buy_edge", "reason")),
        *_table(say, "tested", result["tested"]),
        _block(say, "parts", table[_PARTS], _PARTS),
    ]


def _news(say: Writer, result: Result) -> list[Block]:
    table = worded_cells(say.language, result["news"]).head(_MOST_BARS)
    if table.empty:
        return []
    shown = "title", "swing", "drawer_gain", "favours", "idle"
    chart = _bars(say, "swings", list(table["title"]), estimates_in(table, "swing"), "swing")
    return [chart, *_table(say, "news", result["news"], shown)]


def _choices(say: Writer, result: Result) -> list[Block]:
    options, situations = (worded_cells(say.language, result[x]) for x in ("choices", "situations"))
    unreal = result["choices"]["verdict"].isin([ChoiceVerdict.DEAD, ChoiceVerdict.OBVIOUS])
    shares = Estimates("", *interval_in(options, "share"), list(unreal), say("axis.no_real_choice"))
    labels = [f"{x}: {y}" for x, y in zip(options["choice"], options["option"], strict=True)]
    gains = Dots(
        list(situations["situation"]),
        [estimates_in(situations, "gain")],
        say.axis("thumb_gain", share=True),
        reference=Reference(0),
    )
    return [
        _bars(say, "options", labels, shares, "best_in"),
        *_table(say, "choices", result["choices"]),
        *_table(say, "thumb", result["thumb"]),
        *[say.chart("thumb", gains)] * (len(situations) > 0),
        *_table(say, "situations", result["situations"]),
    ]


def _skill(say: Writer, result: Result) -> list[Block]:
    table = result["skill"]
    plot = Dots(
        [say("axis.versus", bot=x, against=y) for x, y in table[["bot", "against"]].to_numpy()],
        [estimates_in(table, "win_rate")],
        say.axis("lone_wins", share=True, limits=(0, 1)),
        bars=True,
        reference=Reference(table["fair_share"].iloc[0], say("axis.fair_share")),
    )
    return [say.chart("skill", plot), *_table(say, "skill", table)]


_BLOCKS = {"length": _length, "cards": _cards, "news": _news, "choices": _choices, "skill": _skill}


def explanation_parts(
    say: Writer, result: Result
) -> tuple[list[Block], list[Section], list[TableBlock]]:
    summary: list[Block] = [
        Paragraph(Strong(say.language.worded(x))) for x in alarms_and_notes(result)[0]
    ]
    answers, sections = [], []
    for name in QUESTIONS:
        question, answer = map(say.language.worded, result[name].attrs["answer"])
        advice = worded_cells(say.language, result["thumb"])["advice"] if name == "choices" else ()
        answers.append((Strong(question), " ", " ".join([answer, *advice])))
        blocks = [
            Paragraph(Strong(answer)),
            say.paragraph(f"explain.method.{name}"),
            *_BLOCKS[name](say, result),
        ]
        sections.append(Section(question, blocks))
    intervals = _block(say, "part_intervals", result["cards"], _PARTS)
    return [*summary, Bullets(answers)], sections, [intervals]
