"""Each value that can be edited, with the baseline's beside it, and what is wrong with it."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from wcsim.api.loaded import Scenario, model_of
from wcsim.errors import Problem
from wcsim.report.sections.setting_words import printed_value
from wcsim.report.sections.writer import Writer
from wcsim.scenario.assumptions import list_assumptions
from wcsim.scenario.model.scenario import Scenario as Model
from wcsim.scenario.model.targets import SHARES, Band, Metric
from wcsim.scenario.model.words import Kind
from wcsim.scenario.overrides.override import value_text
from wcsim.scenario.overrides.property_keys import field_key
from wcsim.scenario.text.bands import band_text, end_text
from wcsim.scenario.text.catalog import SETTINGS
from wcsim.scenario.text.house_rules.rows import describe_effect
from wcsim.workbench.state import State


class Remark(NamedTuple):
    text: str
    is_error: bool


class Cell(NamedTuple):
    key: str
    label: str
    value: str
    was: str | None  # the baseline's, where that is another
    remarks: list[Remark]
    typed: str | None = None  # a slip stays in its cell, to be corrected there
    hint: str = ""  # what an empty cell stands for
    choices: tuple[tuple[str, str], ...] = ()
    source: str = ""

    @property
    def is_switch(self) -> bool:
        return {value for value, _ in self.choices} == {"true", "false"}

    @property
    def has_error(self) -> bool:
        return any(each.is_error for each in self.remarks)


@lru_cache(maxsize=8)
def model(scenario: Scenario) -> Model:
    """Several parts of the page read it, and none changes it."""
    return model_of(scenario)


def _band(metric: Metric, band: Band) -> str:
    if metric not in SHARES or band == Band():
        return band_text(band)
    return "..".join("" if end is None else f"{end_text(round(end * 100, 9))}%" for _, end in band)


@lru_cache(maxsize=8)
def cell_texts(scenario: Scenario) -> dict[str, str]:
    """By key, as they would be typed."""
    played = model(scenario)
    texts = {each.key: each.text for each in list_assumptions(played)}
    texts |= {f"targets.{x}": _band(x, played.all_targets.get(x, Band())) for x in Metric}
    texts |= {f"news.{n}.count": str(card.count) for n, card in enumerate(played.news, 1)}
    for field in played.board:
        parts: dict[str, object] = {f"fee_{corpz}": fee for corpz, fee in enumerate(field.fees)}
        if field.is_property:
            parts |= {"price": field.price, "mortgage": field.mortgage}
        if field.kind == Kind.CITY:
            parts["border"] = field.border
        if field.kind == Kind.EFFECT:
            parts["effect"] = describe_effect(field.effect, played.board)
        key = field_key(field)
        texts |= {f"{key}.{name}": "" if x is None else str(x) for name, x in parts.items()}
    return texts


def key_at(state: State, problem: Problem) -> str:
    """Of the cell that a problem in the user's file is about, or "" if the page has none."""
    key = state.keys.get(problem.place, "")
    key = ".".join(key.split(".")[:2]) if key.startswith("targets.") else key
    return key if key in cell_texts(state.scenario) else ""


class Cells:
    def __init__(self, say: Writer, state: State) -> None:
        self._say, self._state, self._made = say, state, set[str]()
        self._now, self._was = cell_texts(state.scenario), cell_texts(state.baseline.scenario)
        self._remarks: dict[str, list[Remark]] = defaultdict(list)
        for problems, is_error in (state.file.errors, True), (state.file.doubts, False):
            for problem in problems:
                if key := key_at(state, problem):
                    text = say("workbench.file.in_file", cause=problem.cause)
                    self._remarks[key].append(Remark(text, is_error))
        for doubt in state.work.edited.doubts:
            remark = Remark(say.language.worded(doubt.cause), False)
            self._remarks[state.work.edited.key_of(doubt)].append(remark)
        if state.slip:
            causes = map(say.language.worded, state.slip.causes)
            self._remarks[state.slip.key] += [Remark(cause, True) for cause in causes]

    def remarks(self, key: str) -> list[Remark]:
        self._made.add(key)
        return self._remarks.get(key, [])

    def doubts_without_cell(self) -> list[Remark]:
        """Call it last."""
        left = (x for key, found in self._remarks.items() if key not in self._made for x in found)
        return [each for each in left if not each.is_error]

    def _typed(self, key: str) -> str | None:
        slip = self._state.slip
        return slip.typed if slip and slip.key == key else None

    def of(self, key: str, label: str) -> Cell:
        value, was = self._now[key], self._was.get(key)
        setting = SETTINGS.get(key.split(".", 2)[2] if key.startswith("players.") else key)
        words = setting.type.choices if setting else []
        choices = tuple((word, printed_value(self._say, word)) for word in words)
        was = None if was == value else was
        return Cell(key, label, value, was, self.remarks(key), self._typed(key), choices=choices)

    def scale(self, key: str, label: str) -> Cell:
        """A group's percentage, which only the edits know."""
        edits = {each.key: value_text(each.value) for each in self._state.work.edited.edits}
        value = edits.get(key, "100%")
        was = None if value == "100%" else "100%"
        return Cell(key, label, value, was, self.remarks(key), self._typed(key))
