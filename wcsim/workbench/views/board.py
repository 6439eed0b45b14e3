"""The board, with the edited cards and the verdicts on cards marked."""

from typing import Any

from wcsim.report.board_view import board_view
from wcsim.report.sections.writer import Writer, interval_in
from wcsim.scenario.diff import paired_fields, printed_on
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.overrides.property_keys import field_key
from wcsim.studies.worth.buy_edge import PriceVerdict
from wcsim.workbench.state import State
from wcsim.workbench.views.cells import key_at, model
from wcsim.workbench.views.figures import change

_SIGNS = {PriceVerdict.UNDERPRICED: "▲", PriceVerdict.OVERPRICED: "▼", PriceVerdict.FAIR: "="}


def rests_on(state: State) -> tuple[object, ...]:
    return state.work, state.baseline, state.file, state.slip, state.study("prices").finding


def _changed(old: Scenario, new: Scenario) -> set[int]:
    return {
        after.position
        for before, after in paired_fields(old, new)
        if after
        and (
            not before
            or (printed_on(before, True), before.effect) != (printed_on(after, True), after.effect)
        )
    }


def board(say: Writer, state: State) -> dict[str, Any]:
    scenario, found = model(state.scenario), state.study("prices").finding
    marks: list[list[dict[str, str]]] = [[] for _ in scenario.board]

    def mark(position: int, kind: str, sign: str, text: str) -> None:
        marks[position].append({"kind": kind, "sign": sign, "text": text})

    for position in _changed(model(state.baseline.scenario), scenario):
        mark(position, "changed", "", say("workbench.board.changed"))
    keys = [*(key_at(state, x) for x in state.file.errors), state.slip.key if state.slip else ""]
    for field in scenario.board:
        if field_key(field) in {key.rpartition(".")[0] for key in keys}:
            mark(field.position, "slip", "!", say("workbench.board.slip"))
    verdicts, is_old = [], False
    if found:
        measured = model(found.work.edited.scenario)
        is_old = measured.fingerprint != scenario.fingerprint
        # A verdict on other numbers than the card now has would mislead.
        edited = _changed(measured, scenario)
        places = {x.name: x.position for x in scenario.properties if x.position not in edited}
        for row in found.result["prices"].to_dict("records"):
            if row["name"] in places:
                place, verdict = places[row["name"]], _verdict(say, row)
                verdicts.append(verdict | {"position": place})
                mark(place, verdict["kind"], _SIGNS.get(row["verdict"], "?"), verdict["word"])
    legend = [(x.value, sign, say.word("verdict", x.value)) for x, sign in _SIGNS.items()]
    return {
        "data": {"view": board_view(scenario, say.language), "marks": marks},
        "verdicts": verdicts,
        "legend": [*legend, ("open", "?", say.word("verdict", PriceVerdict.UNCLEAR.value))],
        "is_old": is_old,
    }


def _verdict(say: Writer, row: Any) -> dict[str, Any]:
    return {
        "kind": row["verdict"] if row["verdict"] in _SIGNS else "open",
        "name": row["name"],
        "word": say.word("verdict", row["verdict"]),
        "edge": change(say, interval_in(row, "buy_edge"), is_share=True),
        "fair_price": say.estimate(interval_in(row, "fair_price")),
        "flag": say.word("verdict", row["flag"]) if isinstance(row["flag"], str) else "",
    }
