"""The page as parts of HTML. An open page gets a part again when what it rests on has changed."""

from collections.abc import Callable, Iterator
from functools import partial
from operator import attrgetter, is_
from typing import Any, NamedTuple

from wcsim.report.html import templates
from wcsim.report.language import LANGUAGES, Language
from wcsim.report.sections.writer import Writer
from wcsim.workbench.bench import Bench
from wcsim.workbench.calls import explained
from wcsim.workbench.state import State
from wcsim.workbench.studies import STUDIES
from wcsim.workbench.views import board, editor, findings, header, questions, scorecard, versions

_TEMPLATES = templates("wcsim.workbench")


class _Part(NamedTuple):
    template: str
    view: Callable[[Writer, State], dict[str, Any]]
    rests_on: Callable[[State], tuple[object, ...]]


class Html(NamedTuple):
    id: str
    html: str


def _parts(bench: Bench) -> Iterator[tuple[str, _Part]]:
    """By the id of their element, the most urgent first."""

    def part(name: str, view: Any, *rests_on: str) -> tuple[str, _Part]:
        return name, _Part(name, view, attrgetter(*rests_on))

    pair = "work", "baseline"
    yield part("progress", scorecard.progress, *pair, "score", "activity", "is_compiling")
    yield part("scorecard", scorecard.scorecard, *pair, "score", "playtests")
    yield part("experts", scorecard.experts, *pair, "score", "checking", "is_compiling")
    yield "editor", _Part("editor", editor.editor, editor.rests_on)
    yield "board", _Part("board", board.board, board.rests_on)
    said = "file", "playtests", "steps", "notice", "versions", "unwritten"
    yield part("header", partial(header.header, bench), *pair, *said)
    yield part("questions", questions.questions, *pair)
    yield part("changes", header.changes, *pair, "versions")
    rests_on = *pair, "score", "versions", "version_scores", "steps"
    yield part("versions", partial(versions.versions, bench), *rests_on)
    for name in STUDIES:
        for kind, view, inputs in (
            ("study", findings.study, findings.study_rests_on),
            ("finding", partial(findings.finding, bench), findings.finding_rests_on),
        ):
            yield f"{kind}-{name}", _Part(kind, partial(view, name), partial(inputs, name))


class Page:
    """What one open page has been sent."""

    def __init__(self, bench: Bench, language: Language, token: str) -> None:
        self._bench, self._say, self._parts = bench, Writer(language), dict(_parts(bench))
        self._sent: dict[str, tuple[object, ...]] = {}
        self._html: dict[str, str] = {}
        self._complete: State | None = None
        self._shared = {"say": self._say, "token": token, "worded": language.worded}
        self._shared["t"] = lambda key, **values: self._say(f"workbench.{key}", **values)

    def _render(self, template: str, values: dict[str, Any]) -> str:
        return _TEMPLATES.get_template(f"{template}.html").render(self._shared | values)

    def frame(self) -> str:
        values = {"name": self._bench.state.scenario.name, "languages": LANGUAGES}
        return self._render("frame", values | {"lang": self._say.language.code})

    @property
    def is_behind(self) -> bool:
        return self._bench.state is not self._complete

    def next_part(self) -> Html | None:
        state = self._bench.state
        for name, (template, view, rests_on) in self._parts.items():
            inputs = rests_on(state)
            if name not in self._sent or not all(map(is_, inputs, self._sent[name])):
                self._sent[name] = inputs
                try:
                    html = self._render(template, view(self._say, state))
                except Exception as error:
                    html = self._render("failure", {"cause": explained(error)})
                if html != self._html.get(name):
                    self._html[name] = html
                    return Html(name, html)
        self._complete = state
        return None
