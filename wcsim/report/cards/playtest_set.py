"""Puts a playtest set together, and writes its files."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from wcsim.errors import Problem
from wcsim.message import Message, counted
from wcsim.report.cards import sheet
from wcsim.report.cards.aid import player_aid
from wcsim.report.cards.form import form_view
from wcsim.report.cards.printing import card_view, for_indesign, merge_table, region_patterns
from wcsim.report.cards.rule_card import rule_card
from wcsim.report.exports import BOM, frame_csv
from wcsim.report.language import Language
from wcsim.report.lettering import wrapped
from wcsim.report.own_files import OwnFiles
from wcsim.report.pdf import typeset
from wcsim.report.sections.box import box_advice, box_grid
from wcsim.report.sections.rule_changes import sentence_of
from wcsim.report.sections.writer import Writer
from wcsim.report.view import build_view
from wcsim.result import Result, titled
from wcsim.scenario.faces import Face, all_faces
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.swaps import Swap, list_swaps
from wcsim.scenario.text.names import quoted
from wcsim.scenario.text.problems import Warn
from wcsim.studies.core.playing import ByTable
from wcsim.studies.evidence.box import banknotes_table, needed_table
from wcsim.version import __version__

CARDS_PDF, CARDS_CSV, FORM_PDF = "cards.pdf", "cards.csv", "playtest-form.pdf"
AID_PDF, INDESIGN_TXT = "player-aid.pdf", "cards-indesign.txt"
PLAYTEST_SET = OwnFiles(
    "a set",
    (CARDS_PDF, CARDS_CSV, FORM_PDF, AID_PDF, INDESIGN_TXT),
    ".wcsim-cards",
    Message("cause.study.without_pdf", file=CARDS_CSV),
)
# Beyond these, a card's letters get smaller than about 6 points.
_MOST_LETTERS, _MOST_ROWS = 1000, 12


@dataclass(frozen=True)
class Order:
    """The player aid is for so many `players`. `played` are the tables that the box must serve.

    Unless the scenario `is_saved`, its name would stand for another version in a playtest log.
    """

    scenario: Scenario
    baseline: Scenario | None
    players: int
    played: ByTable
    is_saved: bool = True


def write_set(language: Language, order: Order, folder: Path, warn: Warn) -> Result:
    """All files or none. Without Typst, there are only the tables."""
    scenario, baseline, played = order.scenario, order.baseline, order.played
    say = Writer(language)
    cards = whole_set = all_faces(language.wording, scenario)
    swaps: list[Swap] = []
    rules, parts = rule_card(say, scenario, baseline), []
    if baseline is not None:
        swaps = list_swaps(language.wording, baseline, scenario)
        cards = sum((swap.put_in for swap in swaps), Counter())
        parts = sheet.swap_parts(say, swaps, baseline)
    parts += sheet.reference(say, scenario, [rule.topic for rule, _ in rules])
    rows = merge_table(say, cards, whole_set)
    text = frame_csv(rows, german=language.code == "de")
    # Without the mark, Excel would not take the file for UTF-8.
    contents = {CARDS_CSV: (text if text.isascii() else BOM + text.removeprefix(BOM)).encode()}
    contents[INDESIGN_TXT] = for_indesign(rows)
    if CARDS_PDF in PLAYTEST_SET.writable:
        patterns = region_patterns(scenario, baseline)
        version = wrapped(scenario.name, 560, 10, most_lines=1)
        short = wrapped(scenario.name, 65, 5.5, most_lines=1)
        view = {
            "lang": language.code,
            "title": say("cards.title", name=version),
            "version": f"{short} · {scenario.fingerprint[:4]}",
            "footer": say("cards.footer", fingerprint=scenario.fingerprint),
            "cards": [card_view(say, face, patterns) for face in cards.elements()],
            "notes": [language.worded(x) for x in _notes(scenario, baseline, swaps)],
            "rule_card": {
                "title": say("cards.rules.title"),
                "note": say("cards.rules.note"),
                "rules": [(say(f"rule.kind.{x.kind}") * is_news, x.text) for x, is_news in rules],
            },
            "parts": [asdict(each) for each in parts],
            "box": _box_view(say, order),
        }
        contents[CARDS_PDF] = typeset("cards.typ", view, CARDS_PDF, warn)
        contents[FORM_PDF] = typeset(
            "form.typ",
            form_view(say, version if order.is_saved else "", scenario.fingerprint),
            FORM_PDF,
            warn,
        )
        aid = player_aid(say, scenario, order.players, version)
        contents[AID_PDF] = typeset("report.typ", build_view(aid), AID_PDF, warn)
    title = say("cards.title" if baseline is None else "cards.changes_title", name=scenario.name)
    PLAYTEST_SET.write(folder, title, contents, warn)
    for problem in _small_print(cards) if CARDS_PDF in contents else ():
        warn(problem)
    lines = [x.text for x, _ in rules]
    if baseline is not None:
        lines = [sentence_of(say, x) for x, is_news in rules if is_news]
    tables = {
        "cards": titled(rows, "merge"),
        "printed": titled(_counts(cards), "printed"),
        "swaps": titled(_swaps_table(swaps), "swaps"),
        "rules": titled(pd.DataFrame({"rule": lines}, dtype=object), "uncarried"),
    }
    if played:
        tables["box"] = needed_table(played)
        tables["banknotes"] = banknotes_table(scenario, tables["box"])
    meta = {"version": __version__, **scenario.meta, "baseline": baseline and baseline.name}
    files = [str(folder / name) for name in PLAYTEST_SET.writable]
    return Result(meta | {"files": files}, tables, list(_notes(scenario, baseline, swaps)))


def _box_view(say: Writer, order: Order) -> dict[str, Any]:
    scenario, played = order.scenario, order.played
    counts = sorted({order.players, *scenario.sold_for})
    measured = box_advice(say, played) if played else say("cards.box.not_played")
    grid = box_grid(say, scenario, played) if played else None
    return {
        "title": say("cards.box.title"),
        "lines": [*sheet.fixed_pieces(say, scenario, counts), measured],
        "grid": grid and asdict(grid),
    }


def _notes(scenario: Scenario, baseline: Scenario | None, swaps: Sequence[Swap]) -> Iterator[str]:
    yield from scenario.notes
    if baseline is None:
        return
    following = sum(swap.follows for swap in swaps)
    changed = len(swaps) - following
    if changed or not following:
        form = {0: "none", 1: "one"}.get(changed, "other")
        yield Message(f"cards.changed.{form}", count=changed, name=baseline.name)
    if following:
        yield counted("cards.following", following)


def _counts(cards: Counter[Face]) -> pd.DataFrame:
    kinds = Counter(face.kind for face in cards.elements())
    return pd.DataFrame(kinds.items(), columns=["kind", "cards"])


def _swaps_table(swaps: Sequence[Swap]) -> pd.DataFrame:
    """A renamed property has both names."""
    rows = [
        (
            " -> ".join(dict.fromkeys(face.name for face in (*x.take_out, *x.put_in))),
            *(x.face.kind, x.reason, x.take_out.total(), x.put_in.total()),
        )
        for x in swaps
    ]
    return pd.DataFrame(rows, columns=["card", "kind", "reason", "take_out", "put_in"])


def _small_print(cards: Counter[Face]) -> Iterator[Problem]:
    for face in cards:
        letters = sum(map(len, (face.name, *face.text)))
        if letters > _MOST_LETTERS or len(face.ocean_fees) > _MOST_ROWS:
            cause = Message("cause.study.crowded", name=quoted(face.name))
            yield Problem(CARDS_PDF, cause)
