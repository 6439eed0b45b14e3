"""The board, with the edited cards and the verdicts on cards marked."""

from typing import Any

from wcsim.report.board_view import board_view
from wcsim.report.sections.writer import Writer
from wcsim.studies.worth.buy_edge import PriceVerdict
from wcsim.workbench.draft.draft import differences
from wcsim.workbench.draft.parts import thing_of
from wcsim.workbench.state import State
from wcsim.workbench.views.cells import address_at

_SIGNS = {PriceVerdict.UNDERPRICED: "▲", PriceVerdict.OVERPRICED: "▼", PriceVerdict.FAIR: "="}


def rests_on(state: State) -> tuple[object, ...]:
    return state.work, state.baseline, state.file, state.study("prices").finding


def board(say: Writer, state: State) -> dict[str, Any]:
    played, found = state.work.played, state.study("prices").finding
    marks: dict[str, list[dict[str, str]]] = {field: [] for field in played.fields}

    def mark(field: str, kind: str, sign: str, text: str) -> None:
        marks.get(field, []).append({"kind": kind, "sign": sign, "text": text})

    changed = differences(state.baseline.parts.values, played.values)
    for field in {thing_of(x) for x in changed if not x.endswith((".source", ".position"))}:
        mark(field, "changed", "", say("workbench.board.changed"))
    slips = [*(address_at(state, x) for x in state.file.errors), *state.work.draft.slips]
    for field in set(map(thing_of, slips)):
        mark(field, "slip", "!", say("workbench.board.slip"))
    verdicts, is_old = [], state.is_old(found)
    for each in found.shown[say.language.code].verdicts if found else ():
        if each.field in marks:
            sign = next((sign for kind, sign in _SIGNS.items() if kind == each.kind), "?")
            kind = "old" if is_old else "open" if sign == "?" else each.kind
            word = say("workbench.study.old_word", word=each.word) if is_old else each.word
            verdicts.append((played.fields.index(each.field), kind, word, each))
            mark(each.field, kind, sign, word)
    legend = [(x.value, sign, say.word("verdict", x.value)) for x, sign in _SIGNS.items()]
    return {
        "data": {"view": board_view(played.model, say.language), "marks": list(marks.values())},
        "verdicts": verdicts,
        "legend": [*legend, ("open", "?", say.word("verdict", PriceVerdict.UNCLEAR.value))],
        "is_old": is_old,
    }
