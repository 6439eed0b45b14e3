"""Each value that can be edited, with the baseline's beside it, and what is wrong with it."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from wcsim.api.loaded import Scenario, model_of
from wcsim.errors import Problem
from wcsim.report.sections.setting_words import printed_value
from wcsim.report.sections.writer import Writer
from wcsim.scenario.model.scenario import Scenario as Model
from wcsim.scenario.model.targets import SHARES, Band, Metric
from wcsim.scenario.text.bands import end_text
from wcsim.scenario.text.catalog import SETTINGS, as_text
from wcsim.workbench.draft.draft import is_there
from wcsim.workbench.draft.parts import Parts, general_of
from wcsim.workbench.draft.sliders import sliders_over
from wcsim.workbench.state import State
from wcsim.workbench.views.naming import label, percent, value_words


class Remark(NamedTuple):
    text: str
    is_error: bool


class Cell(NamedTuple):
    address: str
    key: str  # as the option `set` has it at present
    label: str
    value: str
    was: str | None  # the baseline's, where that is another
    remarks: list[Remark]
    typed: str | None = None  # a slip stays in its cell, to be corrected there
    hint: str = ""  # what an empty cell stands for
    choices: tuple[tuple[str, str], ...] = ()
    source: str = ""
    is_held: bool = False  # typed under a slider that is set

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


def _band(say: Writer, metric: Metric, band: Band) -> str:
    def end(value: float | None) -> str:
        text = f"{end_text(round((value or 0) * 100, 9))}%" if metric in SHARES else end_text(value)
        return text.replace(".", say.language.decimal)

    if band.low is None:
        return "" if band.high is None else f"≤ {end(band.high)}"
    return f"≥ {end(band.low)}" if band.high is None else f"{end(band.low)}–{end(band.high)}"


def cell_text(say: Writer, parts: Parts, address: str) -> str | None:
    """As it would be typed. None if the scenario has no such cell."""
    value = parts.values.get(address)
    if address.startswith("targets."):
        metric = Metric(address.partition(".")[2])
        return _band(say, metric, parts.model.all_targets.get(metric, Band()))
    if address.endswith((".mortgage", ".effect")) and is_there(address, parts.values):
        return str(value) if isinstance(value, int) else ""
    if value is None:
        return "0" if address.startswith("piles.") else None
    if address == "analysis.bots":
        return str(say.word("style", "; ".join(value)))
    if setting := SETTINGS.get(address):
        text = as_text(setting.shown(setting.value_in(parts.model)))
        return text.replace("..", "–") if value != [] else ""
    return as_text(tuple(value) if isinstance(value, list) else value)


def address_at(state: State, problem: Problem) -> str:
    """Of the cell that a problem in the user's file is about, or "" if the page has none."""
    address = state.places.get(problem.place, "")
    address = ".".join(address.split(".")[:2]) if address.startswith("targets.") else address
    return address if state.work.has_cell(address) else ""


class Cells:
    def __init__(self, say: Writer, state: State) -> None:
        self._say, self._state, self._work, self._made = say, state, state.work, set[str]()
        self._remarks: dict[str, list[Remark]] = defaultdict(list)
        code, draft = say.language.code, state.work.draft

        def add(address: str, text: str, is_error: bool = False) -> None:
            self._remarks[address].append(Remark(text, is_error))

        for problems, is_error in (state.file.errors, True), (state.file.doubts, False):
            for problem in problems:
                if address := address_at(state, problem):
                    add(address, say("workbench.file.in_file", cause=problem.cause), is_error)
        for address, doubts in draft.doubts.items():
            for doubt in doubts:
                add(address, doubt[code])
        for address, cause in state.work.mistakes:
            add(address, say.language.worded(cause))
        for address, conflict in state.work.conflicts.items():
            value = value_words(say, state.work, address, conflict.theirs)
            add(address, say(f"workbench.ask.beside.{conflict.source}", value=value))
        for address, slip in draft.slips.items():
            for said in slip.causes:
                add(address, said[code], is_error=True)

    def remarks(self, address: str) -> list[Remark]:
        self._made.add(address)
        return self._remarks.get(address, [])

    def doubts_without_cell(self) -> list[Remark]:
        """Call it last."""
        said = self._made | self._work.conflicts.keys()
        left = (x for address, found in self._remarks.items() if address not in said for x in found)
        return [each for each in left if not each.is_error]

    def _cell(self, address: str, name: str, value: str, was: str | None) -> Cell:
        work = self._work
        slip = work.draft.slips.get(address)
        return Cell(
            address,
            work.played.key(address) or "",
            name or label(self._say, work, address),
            value,
            None if was == value else was,
            self.remarks(address),
            slip.typed if slip else None,
        )

    def of(self, address: str, name: str = "") -> Cell:
        say, work = self._say, self._work
        now, was = (cell_text(say, x, address) for x in (work.played, self._state.baseline.parts))
        general = general_of(address)
        if was is None:
            was = cell_text(say, self._state.baseline.parts, general)
        words = SETTINGS[general].type.choices if general in SETTINGS else []
        over = sliders_over(address, work.played.values)
        typed, *scaled = (each in work.draft.changes for each in (address, *over))
        return self._cell(address, name, now or "", was)._replace(
            choices=tuple((word, printed_value(say, word)) for word in words),
            is_held=typed and any(scaled),
        )

    def slider(self, address: str, key: str) -> Cell:
        value = percent(self._say, self._work.factor(address))
        return self._cell(address, "", value, "100%")._replace(key=key)
