"""Builds a report's sentences, tables and charts from the catalogue of its language."""

import math
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from wcsim.errors import Problem
from wcsim.message import Alarm
from wcsim.report.charts import Axis, Estimates, Line, Plot, Target
from wcsim.report.charts.canvas import Direction
from wcsim.report.columns import columns_of
from wcsim.report.document import Block, Chart, Paragraph, Section, Status, TableBlock, Verdict
from wcsim.report.language import Language, digits_for_width, outwards
from wcsim.report.prose import Prose, Span, Strong, Term, phrase, spans
from wcsim.report.table_words import labelled, worded_cells
from wcsim.scenario.faces import news_title
from wcsim.scenario.model.targets import SHARES, Band, Metric
from wcsim.stats.estimates import Interval
from wcsim.studies.core.panel import Table, by_kind

MOST_LISTED = 3


def interval_in(row: Any, name: str) -> Interval:
    """Of a row, or of a whole frame."""
    return Interval(row[name], row[f"{name}_low"], row[f"{name}_high"])


def estimates_in(frame: pd.DataFrame, name: str, label: str = "") -> Estimates:
    return Estimates(label, *interval_in(frame, name))


def line_in(frame: pd.DataFrame, x: str, name: str, label: str = "") -> Line:
    return Line(label, frame[x], *interval_in(frame, name))


def clear_leaders(frame: pd.DataFrame, name: str, most: int = MOST_LISTED) -> pd.DataFrame:
    """The fewest top rows whose intervals lie above every other's; empty if over `most`."""
    ranked = frame.dropna(subset=name).sort_values(name, ascending=False)
    _, low, high = interval_in(ranked, name)
    for count in range(1, min(most, len(ranked) // 2) + 1):
        if low.iloc[:count].min() > high.iloc[count:].max():
            return ranked.head(count)
    return ranked.head(0)


def clear_top(frame: pd.DataFrame, name: str) -> Any:
    """The one row that leads, or None."""
    leaders = clear_leaders(frame, name, 1)
    return leaders.iloc[0] if len(leaders) else None


@dataclass(frozen=True)
class Writer:
    """Unless it `can_judge`, there were too few games for a chart's title to claim anything.

    Its charts and tables carry the `basis`, which says who played.
    """

    language: Language
    can_judge: bool = True
    basis: str = ""

    def at(self, tables: Collection[Table]) -> "Writer":
        """For figures from these tables."""
        parts = [
            self("basis.table", players=self.counts(counts), bots=self.bots(bots))
            for bots, counts in by_kind(tables)
        ]
        return replace(self, basis="; ".join(parts))

    def based_on(self, key: str, /, **values: object) -> "Writer":
        return replace(self, basis=self(f"basis.{key}", **values))

    def __call__(self, key: str, /, **values: object) -> str:
        return self.language.text(key, **values)

    def phrase(self, key: str, /, **values: Prose) -> tuple[Span, ...]:
        return phrase(self.language, key, **values)

    def paragraph(self, key: str, /, **values: Prose) -> Paragraph:
        return Paragraph(self.phrase(key, **values))

    def section(self, key: str, *blocks: Block) -> Section:
        return Section(self(f"section.{key}"), blocks)

    def page(self, key: str, *blocks: Block) -> Section:
        return replace(self.section(key, *blocks), is_page=True)

    def alarmed(self, verdict: Verdict, notes: Iterable[str]) -> Verdict:
        """With the alarms among the notes in front."""
        alarms = [self.language.worded(each) for each in notes if isinstance(each, Alarm)]
        if not alarms:
            return verdict
        return Verdict((Strong(" ".join(alarms)), " ", *spans(verdict.text)), Status.MISSED)

    def problem(self, problem: Problem) -> str:
        return f"{problem.place}: {self.language.worded(problem.cause)}"

    def term(self, key: str) -> Term:
        return Term(self(f"term.{key}.text"), self(f"term.{key}.meaning"))

    def translated(self, key: str, english: str) -> str:
        """For text whose English is kept elsewhere, such as a setting's line of help."""
        return self.language.wording.get(f"translated.{key}", english)

    def news_title(self, title: str) -> str:
        return news_title(self.language.wording, title)

    def word(self, group: str, value: Any) -> Any:
        return self.language.word(group, value)

    def listed(self, items: Iterable[object], most: int = MOST_LISTED, joint: str = "and") -> str:
        words = [str(item) for item in items]
        if len(words) > most + 1:
            words[most:] = [self("list.more", count=len(words) - most)]
        if len(words) < 2:
            return "".join(words)
        return self(f"list.{joint}", first=", ".join(words[:-1]), last=words[-1])

    def games(self, count: int) -> str:
        return self.language.counted("count.games", count)

    def money(self, amount: float) -> str:
        return self("number.money", amount=self.language.number(amount))

    def estimate(self, interval: Interval, *, share: bool = False) -> str:
        """What lies beyond the round cap is given as a bound."""
        value, low, high = map(float, interval)
        if math.isnan(value) and not math.isnan(low):
            bound = self.language.percent(low, 0) if share else self.language.number(low)
            return self("number.over", low=bound)
        if math.isnan(high) and not math.isnan(low):
            bound = self("number.at_least", low=self.language.number(low))
            return f"{self.language.number(value)} ({bound})"
        # Two decimals are as much as a sentence can use.
        scale = 100 if share else 1
        if digits_for_width((high - low) * scale) > 2:
            middle = self.language.percent(value, 2) if share else self.language.number(value, 2)
            return f"{middle} ({self.language.span(low * scale, high * scale, 2)})"
        return self.language.estimate(value, low, high, share=share)

    def whole_percent(self, share: Interval) -> str:
        """For a title, in which decimals would only distract."""
        value, low, high = map(float, share)
        if math.isnan(high - low):
            return self.language.percent(value, 0)
        ends = self.language.span(*outwards(low * 100, high * 100, 0), 0)
        return f"{self.language.percent(value, 0)} ({ends})"

    def metric(self, metric: str) -> str:
        return self(f"metric.{metric}")

    def explained(self, metric: str) -> Span:
        meaning = self.language.wording.get(f"meaning.{metric}")
        return Term(self.metric(metric), meaning) if meaning else self.metric(metric)

    def measured(self, metric: Metric, interval: Interval, doubt: float | None = None) -> str:
        """With a `doubt` beyond the interval, it has no digit which that does not support."""
        value, low, high = (float(end) for end in interval)
        scale = 100 if metric in SHARES else 1
        if (doubt is None and not metric.traits.is_count) or math.isnan(high - low):
            return self.estimate(interval, share=metric in SHARES)
        digits = self.digits(metric, max(doubt or 0, high - low), value)
        ends = outwards(low * scale, high * scale, digits)
        span = self.language.span(*ends, digits)
        return self.figure(metric, value, digits) + f" ({span})" * (ends[0] != ends[1])

    def digits(self, metric: Metric, doubt: float, value: float) -> int:
        """A small number keeps one decimal, or 2.4 wars would look like 2."""
        scale = 100 if metric in SHARES else 1
        is_small = 0 < value * scale < 10 and doubt * scale < 5
        return int(is_small and not metric.traits.is_count)

    def figure(self, metric: Metric, value: float, digits: int = 0) -> str:
        write = self.language.percent if metric in SHARES else self.language.number
        return write(value, digits)

    def counts(self, players: Sequence[int], joint: str = "and") -> str:
        """Such as: 3 to 5."""
        if len(players) > 2 and players[-1] - players[0] == len(players) - 1:
            return self("number.range", low=players[0], high=players[-1])
        return self.listed(players, len(players), joint)

    def bots(self, names: Sequence[str], joint: str = "and") -> str:
        words = [self("remedy.bot", name=self.word("style", name)) for name in names]
        return self("remedy.bots", names=self.listed(words, len(words), joint))

    def tables(self, some: Collection[Table], every: Collection[Table] = ()) -> str:
        """Their bots and player counts, as far as those set them apart from `every` table."""
        if set(some) == set(every):
            return ""
        parts = []
        for bots, counts in by_kind(some):
            names, players = self.bots(bots, "or"), self.counts(counts, "or")
            if {x.bots for x in every} == set(bots):
                parts.append(self("variation.players", value=players))
            elif {x.players for x in every} == set(counts):
                parts.append(names)
            else:
                parts.append(f"{players} {names}")
        return self("list.as_well").join(parts)

    def quoted_metrics(self, metrics: Iterable[str]) -> str:
        names = [self("list.quoted", text=self.metric(each)) for each in metrics]
        return self.listed(names, len(names))

    def band(self, metric: Metric, band: Band) -> str:
        def end(value: float | None) -> str:
            shown = round((value or 0) * (100 if metric in SHARES else 1), 6)
            digits = next((n for n in range(4) if round(shown, n) == shown), 4)
            return self.language.number(shown, digits) + self("number.percent") * (metric in SHARES)

        if band == Band(high=0):
            return self("number.none")
        form = "at_most" if band.low is None else "at_least" if band.high is None else "range"
        return self(f"number.{form}", low=end(band.low), high=end(band.high))

    def target(self, band: Band | None, along: Direction) -> Target | None:
        return Target(band.low, band.high, self("label.target"), along) if band else None

    def axis(self, key: str, **options: Any) -> Axis:
        return Axis(self(f"axis.{key}"), **options)

    def metric_axis(self, metric: Metric) -> Axis:
        return Axis(self.metric(metric), share=metric in SHARES)

    def chart(self, key: str, plot: Plot, claim: str = "", /, **values: object) -> Chart:
        """The title is the entry `claim` of the chart's wording, or else its topic."""
        title = self(f"charts.{key}.{claim if claim and self.can_judge else 'topic'}", **values)
        caption = self(f"charts.{key}.caption", **values)
        alt = f"{self(f'charts.{key}.alt', **values)} {title}"
        return Chart(title, alt, plot, caption, self.basis)

    def ranking(
        self, key: str, plot: Plot, frame: pd.DataFrame, label: str, name: str, /, **values: object
    ) -> Chart:
        """A chart whose title names the rows that clearly lead in the column `name`."""
        leaders = clear_leaders(frame, name)
        if len(leaders) == 1:
            share = name in frame.attrs.get("shares", ())
            values["value"] = self.estimate(interval_in(leaders.iloc[0], name), share=share)
        claim = {0: "no_top", 1: "top"}.get(len(leaders), "group")
        return self.chart(key, plot, claim, name=self.listed(leaders[label]), **values)

    def table(
        self, name: str, frame: pd.DataFrame, shown: Sequence[str] = (), /, **values: object
    ) -> TableBlock:
        """All of the frame's columns, unless some are `shown`."""
        columns = {column.name: column for column in columns_of(frame)}
        heads = [labelled(self.language, name, columns[each]) for each in shown or columns]
        worded = worded_cells(self.language, frame)
        key = f"tables.{name}.caption"
        caption = self(key, **values) if key in self.language.wording else ""
        title = self(f"tables.{name}.title", **values)
        sheet = self.translated(f"sheet.{name}", name)
        return TableBlock(sheet, title, worded, heads, caption, basis=self.basis)
