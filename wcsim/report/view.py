"""A document as plain data, numbered and with its charts drawn.

The HTML and the PDF template both read this and nothing else, so they say the same.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Any, assert_never

from wcsim.report import document as model
from wcsim.report.charts import render_svg, style
from wcsim.report.language import Language
from wcsim.report.prose import Code, Prose, Strong, Term, spans
from wcsim.report.table_view import table_view
from wcsim.report.values import controls_blanked
from wcsim.version import __version__

View = dict[str, Any]
_MARKS = {model.Status.MET: "✓", model.Status.MISSED: "✗", model.Status.UNCLEAR: "?"}


def build_view(document: model.Document) -> View:
    language = document.language
    builder = _Builder(language)
    labels = language.entries("label")
    view = {
        "title": document.title,
        "subtitle": document.subtitle,
        "language": language.code,
        "generator": f"wcsim {__version__}",
        "labels": labels,
        "notes": list(document.notes),
        "summary": builder.blocks(document.summary),
        "sections": builder.blocks(document.sections),
    }
    return {key: _cleaned(part) for key, part in view.items()}


def _cleaned(part: Any) -> Any:
    if isinstance(part, dict):
        return {key: _cleaned(item) for key, item in part.items()}
    if isinstance(part, list):
        return [_cleaned(item) for item in part]
    return controls_blanked(part) if isinstance(part, str) else part


def _tile(tile: model.Tile) -> View:
    fill, ink = style.shade(tile.shade)
    return {
        "text": tile.text,
        "note": tile.note,
        "strong": tile.is_strong,
        "fill": fill,
        "ink": ink,
    }


class _Builder:
    """Counts sections, figures and tables, and remembers which terms have been explained."""

    def __init__(self, language: Language) -> None:
        self.language = language
        self.counts: Counter[str] = Counter()
        self.path: list[str] = []
        self.explained: set[Term] = set()
        self.to_explain: list[Term] = []
        self.is_folded = False

    def blocks(self, blocks: Sequence[model.Block], *, small: bool = False) -> list[View]:
        views = []
        for block in blocks:
            view = {"kind": type(block).__name__, **self._content(block, small)}
            view["terms"] = [{"text": t.text, "meaning": t.meaning} for t in self.to_explain]
            self.to_explain.clear()
            views.append(view)
        return views

    def _content(self, block: model.Block, small: bool) -> View:
        match block:
            case model.Section():
                return self._section(block)
            case model.Lead():
                return {"text": block.text}
            case model.Paragraph():
                return {"text": self._prose(block.text)}
            case model.Bullets():
                return {"entries": [self._prose(item) for item in block.items]}
            case model.TrustBox():
                title = block.title or self.language.text("label.trust")
                return {"entries": [self._prose(item) for item in block.items], "title": title}
            case model.Verdict():
                return {"text": self._prose(block.text), "status": self._status(block.status)}
            case model.Scorecard():
                return {
                    "spread_label": self._prose(block.spread_label),
                    "result_label": block.result_label or self.language.text("label.result"),
                    "note_label": block.note_label,
                    "rows": [self._score(row) for row in block.rows],
                }
            case model.Findings():
                entries = [self._finding(item) for item in block.items]
                return {"entries": entries, "first": block.first}
            case model.NotRun():
                return {"text": self._prose(block.text), "command": block.command}
            case model.Command():
                return {"command": block.text}
            case model.TableBlock():
                for column in block.shown:
                    if column.term:
                        self._explain(Term(column.label, column.term))
                heading = {"number": self._next("table"), "basis": block.basis}
                return heading | table_view(block, self.language)
            case model.Tiles():
                return self._tiles(block)
            case model.Decision():
                return {"advice": block.advice, "reason": self._prose(block.reason)}
            case model.Folded():
                return self._folded(block)
            case model.Chart():
                return self._chart(block, small)
            case model.Beside():
                return {"blocks": self.blocks([block.left, block.right], small=True)}
            case model.PageBreak():
                return {}
            case _:
                assert_never(block)

    def _next(self, counter: str) -> str:
        """What is folded has numbers of its own, so that the PDF skips none."""
        series = self.language.text("label.folded_series") * self.is_folded
        self.counts[series + counter] += 1
        return f"{series}{self.counts[series + counter]}"

    def _folded(self, folded: model.Folded) -> View:
        explained, self.is_folded = set(self.explained), True
        blocks = self.blocks(folded.blocks)
        self.explained, self.is_folded = explained, False
        return {"blocks": blocks, "titles": [x["title"] for x in blocks if "title" in x]}

    def _tiles(self, grid: model.Tiles) -> View:
        return {
            "number": self._next("figure"),
            "title": grid.title,
            "basis": grid.basis,
            "caption": self._prose(grid.caption),
            "row_label": grid.row_label,
            "note_label": grid.note_label,
            "heads": list(map(_tile, grid.heads)),
            "legend": list(map(_tile, grid.legend)),
            "rows": [
                {"label": row.label, "tiles": list(map(_tile, row.tiles)), "note": row.note}
                for row in grid.rows
            ],
        }

    def _section(self, section: model.Section) -> View:
        # Readers jump to a section from the contents, so each explains its terms afresh.
        if not self.path:
            self.explained.clear()
        self.path.append(self._next(f"section {self.path}"))
        heading = {"number": ".".join(self.path), "level": len(self.path), "title": section.title}
        blocks = self.blocks(section.blocks)
        self.path.pop()
        return {**heading, "blocks": blocks, "is_page": section.is_page}

    def _explain(self, term: Term) -> None:
        if term not in self.explained:
            self.explained.add(term)
            self.to_explain.append(term)

    def _prose(self, prose: Prose) -> list[View]:
        views = []
        for span in spans(prose):
            if isinstance(span, Term):
                self._explain(span)
                views.append({"style": "term", "text": span.text, "meaning": span.meaning})
            elif isinstance(span, Strong | Code):
                views.append({"style": type(span).__name__.lower(), "text": span.text})
            elif span:
                views.append({"style": "plain", "text": span})
        return views

    def _status(self, status: model.Status) -> View:
        word = self.language.text(f"status.{status}")
        return {"name": status.value, "mark": _MARKS[status], "word": word}

    def _score(self, score: model.ScorecardRow) -> View:
        return {
            "measure": self._prose(score.measure),
            "result": score.result,
            "target": score.target,
            "status": self._status(score.status),
            "note": score.note,
            "spread": score.spread,
        }

    def _finding(self, finding: model.Finding) -> View:
        return {
            "claim": finding.claim,
            "evidence": self._prose(finding.evidence),
            "change": self._prose(finding.change),
            "reason": finding.reason,
        }

    def _chart(self, chart: model.Chart, small: bool) -> View:
        picture = render_svg(chart.plot, self.language, small=small)
        return {
            "number": self._next("figure"),
            "title": chart.title,
            "basis": chart.basis,
            "alt": chart.alt,
            "caption": self._prose(chart.caption),
            "small": small,
            "svg": picture.svg,
            "width": picture.width,
            "height": picture.height,
        }
