"""What a study found, as the page shows it in each language. It is stored in this form."""

import secrets
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd
from pydantic import Field

from wcsim.errors import Problem
from wcsim.report.columns import columns_of
from wcsim.report.grid import build_grid
from wcsim.report.language import LANGUAGES
from wcsim.report.sections.change_words import amount
from wcsim.report.sections.edition import change_sentences
from wcsim.report.sections.writer import Writer, interval_in
from wcsim.report.table_words import labelled, worded_cells
from wcsim.result import Result, alarms_and_notes
from wcsim.scenario.files.load import load_scenario
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.overrides.apply import apply_overrides
from wcsim.studies.core.describing import describe
from wcsim.studies.explaining.explanation import QUESTIONS
from wcsim.studies.explaining.swings import NEWS, RULE
from wcsim.workbench.draft.draft import Record
from wcsim.workbench.draft.parts import ORDERS
from wcsim.workbench.draft.work import Work
from wcsim.workbench.views.figures import change
from wcsim.workbench.words import page_language, problem_words


class Basis(Record):
    """The fingerprints of what a result rests on. A study leaves empty what it does not use."""

    game: str
    targets: str = ""
    baseline: str = ""
    table: str = ""  # the bots and players that `serve` was given

    def holds_for(self, now: "Basis") -> bool:
        return all(value in ("", getattr(now, name)) for name, value in self)


class CardVerdict(Record):
    field: str  # its id
    kind: str
    word: str
    edge: tuple[str, str]
    fair_price: str


class ShownEdition(Record):
    title: str
    changes: list[tuple[str, str]]  # each with what is missed without it
    cost: str


class Shown(Record):
    alarms: list[str] = Field(default_factory=list)
    notes: list[str] = Field(default_factory=list)
    heads: list[tuple[str, bool]] = Field(
        default_factory=list
    )  # each with whether its column has numbers
    rows: list[list[tuple[str, str]]] = Field(default_factory=list)  # each cell with its interval
    caption: str = ""
    offers: list[str] = Field(default_factory=list)  # what each would change
    editions: list[ShownEdition] = Field(default_factory=list)
    verdicts: list[CardVerdict] = Field(default_factory=list)
    answers: list[tuple[str, str]] = Field(default_factory=list)  # each after its question
    reasons: dict[str, str] = Field(default_factory=dict)  # by a field's id
    swings: dict[str, tuple[str, str]] = Field(default_factory=dict)  # by a News card's or rule's


class Finding(Record):
    basis: Basis
    shown: dict[str, Shown]  # by language
    offers: list[dict[str, tuple[Any, Any]]] = Field(default_factory=list)
    files: list[str] = Field(default_factory=list)  # within the workbench's folder
    run: str = Field(default_factory=lambda: secrets.token_hex(4))  # tells it from the one before


def _table(say: Writer, name: str, frame: pd.DataFrame, shown: Sequence[str]) -> Shown:
    columns = {column.name: column for column in columns_of(frame)}
    heads = [labelled(say.language, name, columns[each]) for each in shown if each in columns]
    grid = build_grid(worded_cells(say.language, frame), say.language, heads)
    return Shown(
        heads=[(each.label, each.numeric) for each in grid.columns],
        rows=[[(cell.text, cell.interval) for cell in row] for row in grid.rows],
        caption=say.language.worded(frame.attrs.get("caption", "")),
    )


def _prices(say: Writer, result: Result, work: Work, _: list[Scenario]) -> Shown:
    fields = zip(work.played.model.board, work.played.fields, strict=True)
    ids, verdicts = {field.name: known for field, known in fields if field.is_property}, []
    for row in result["prices"].to_dict("records"):
        flag = f", {say.word('verdict', row['flag'])}" if isinstance(row["flag"], str) else ""
        verdicts.append(
            CardVerdict(
                field=ids[row["name"]],
                kind=row["verdict"],
                word=say.word("verdict", row["verdict"]),
                edge=change(say, interval_in(row, "buy_edge"), is_share=True),
                fair_price=say.estimate(interval_in(row, "fair_price")) + flag,
            )
        )
    shown = "name", "price", "buy_edge", "verdict", "fair_price", "flag"
    return _table(say, "prices_result", result["prices"], shown).but(verdicts=verdicts)


def _explain(say: Writer, result: Result, work: Work, _: list[Scenario]) -> Shown:
    cards, news = (worded_cells(say.language, result[name]) for name in ("cards", "news"))
    fields = zip(work.played.model.board, work.played.fields, strict=True)
    ids = {field.name: known for field, known in fields if field.is_property}
    swings = {
        work.played.values[ORDERS[kind]][row["number"] - 1]: (
            say.estimate(interval_in(row, "swing"), share=True),
            say("workbench.study.explain.favours", favours=row["favours"]) * (row["swing"] > 0),
        )
        for kind, row in zip(result["news"]["kind"], news.to_dict("records"), strict=True)
        if kind in (NEWS, RULE)
    }
    answers = (result[name].attrs["answer"] for name in QUESTIONS)
    return Shown(
        answers=[(say.language.worded(x), say.language.worded(y)) for x, y in answers],
        reasons={ids[name]: text for name, text in cards[["name", "reason"]].to_numpy()},
        swings=swings,
    )


def _ranked(result: Result) -> pd.DataFrame:
    return result["ideas"][result["ideas"]["rank"].notna()]


def _ideas(say: Writer, result: Result, work: Work, offered: list[Scenario]) -> Shown:
    shown = "rank", "verdict", "targets_missed", "median_minutes", "first_out_minutes"
    offers = [
        " ".join(change_sentences(say, describe(work.played.model, each))) for each in offered
    ]
    return _table(say, "ideas", _ranked(result), (*shown, "side_effects")).but(offers=offers)


def _design(say: Writer, result: Result, work: Work, offered: list[Scenario]) -> Shown:
    rows, editions = (
        worded_cells(say.language, result["editions"]).to_dict("records"),
        list[ShownEdition](),
    )
    for row, scenario in zip(rows, offered, strict=True):
        described = describe(work.played.model, scenario)
        changes = [(each, "") for each in change_sentences(say, described)]
        if not editions:
            table = worded_cells(say.language, result["changes"]).fillna("")
            changes = list(zip(table["change"], table["missed_without"], strict=True))
        size = amount(say, len(described.cards), described.rules)
        title = say(
            "workbench.study.design.edition",
            size=size,
            ending=row["edition"],
            verdict=row["verdict"],
        )
        editions.append(
            ShownEdition(
                title=title,
                changes=changes,
                cost=row["cost"] if isinstance(row["cost"], str) else "",
            )
        )
    brief = result["brief"]
    shown = (
        Shown() if brief.empty else _table(say, "brief", brief, [x.name for x in columns_of(brief)])
    )
    return shown.but(editions=editions)


_DETAILS: dict[str, Callable[[Writer, Result, Work, list[Scenario]], Shown]] = {
    "explain": _explain,
    "prices": _prices,
    "ideas": _ideas,
    "design": _design,
}


def _offered(study: str, result: Result, work: Work) -> list[Scenario]:
    """The scenarios that she can take over."""
    if study == "ideas":
        return [apply_overrides(work.played.model, x.splitlines()) for x in _ranked(result)["set"]]
    if study == "design":
        return [load_scenario(Path(x), warn=lambda _: None) for x in result["editions"]["folder"]]
    return []


def _with_sentences(say: Writer, ideas: dict[str, str], note: str) -> str:
    """A note names an idea by its keys, for the terminal."""
    text = say.language.worded(note)
    for name in sorted(ideas, key=len, reverse=True):
        text = text.replace(name, say("list.quoted", text=ideas[name].removesuffix(".")))
    return text


def finding_of(
    study: str, result: Result, work: Work, *, basis: Basis, warnings: list[Problem], home: Path
) -> Finding:
    offered, (alarms, notes) = _offered(study, result, work), alarms_and_notes(result)
    # The scorecard beside it has the scenario's own notes.
    notes = [each for each in notes if each not in work.played.model.notes]

    def shown(say: Writer) -> Shown:
        details = _DETAILS[study](say, result, work, offered) if study in _DETAILS else Shown()
        names = (
            zip(_ranked(result)["idea"], details.offers, strict=True) if study == "ideas" else ()
        )
        worded = partial(_with_sentences, say, {name: words for name, words in names if words})
        return details.but(
            alarms=list(map(worded, alarms)),
            notes=[
                *map(worded, notes),
                *(problem_words(say.language, x) for x in dict.fromkeys(warnings)),
            ],
        )

    return Finding(
        basis=basis,
        shown={code: shown(Writer(page_language(code))) for code in LANGUAGES},
        offers=[dict(work.offer_of(each)) for each in offered],
        files=[Path(each).relative_to(home).as_posix() for each in result.meta.get("files", ())],
    )
