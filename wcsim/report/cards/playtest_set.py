"""Puts a playtest set together, and writes its three files."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path

import pandas as pd

from wcsim.errors import Problem
from wcsim.message import Message, counted
from wcsim.report.cards import sheet
from wcsim.report.cards.form import form_view
from wcsim.report.cards.printing import card_view, merge_table, region_patterns
from wcsim.report.exports import BOM, frame_csv
from wcsim.report.language import Language
from wcsim.report.lettering import wrapped
from wcsim.report.own_files import OwnFiles
from wcsim.report.pdf import typeset
from wcsim.report.sections.writer import Writer
from wcsim.result import Result, titled
from wcsim.scenario.faces import Face, all_faces
from wcsim.scenario.files.load import load_scenario
from wcsim.scenario.model.scenario import Scenario
from wcsim.scenario.swaps import Swap, list_swaps
from wcsim.scenario.text.names import quoted
from wcsim.scenario.text.problems import Warn
from wcsim.version import __version__

CARDS_PDF, CARDS_CSV, FORM_PDF = "cards.pdf", "cards.csv", "playtest-form.pdf"
PLAYTEST_SET = OwnFiles(
    "a set",
    (CARDS_PDF, CARDS_CSV, FORM_PDF),
    ".wcsim-cards",
    Message("cause.study.without_pdf", file=CARDS_CSV),
)
# Beyond these, a card's letters get smaller than about 6 points.
_MOST_LETTERS, _MOST_ROWS = 1000, 12


def write_set(
    language: Language,
    scenario: Scenario,
    baseline: Scenario | None,
    folder: Path,
    warn: Warn,
    *,
    is_saved: bool = True,
) -> Result:
    """All files or none. Without Typst, there is only the table.

    Unless the scenario `is_saved`, its name would stand for another version in a playtest log.
    """
    say = Writer(language)
    cards = whole_set = all_faces(language.wording, scenario)
    swaps: list[Swap] = []
    parts = uncarried = sheet.rules_in_force(say, load_scenario(), scenario)
    if baseline is not None:
        swaps = list_swaps(language.wording, baseline, scenario)
        cards = sum((swap.put_in for swap in swaps), Counter())
        uncarried = sheet.other_changes(say, baseline, scenario)
        parts = [*sheet.swap_parts(say, swaps, baseline), *uncarried, *parts]
    rows = merge_table(say, cards, whole_set)
    text = frame_csv(rows, german=language.code == "de")
    # Without the mark, Excel would not take the file for UTF-8.
    contents = {CARDS_CSV: (text if text.isascii() else BOM + text.removeprefix(BOM)).encode()}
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
            "parts": [asdict(each) for each in (*parts, *sheet.reference(say, scenario))],
        }
        contents[CARDS_PDF] = typeset("cards.typ", view, CARDS_PDF, warn)
        contents[FORM_PDF] = typeset(
            "form.typ",
            form_view(say, version if is_saved else "", scenario.fingerprint),
            FORM_PDF,
            warn,
        )
    title = say("cards.title" if baseline is None else "cards.changes_title", name=scenario.name)
    PLAYTEST_SET.write(folder, title, contents, warn)
    for problem in _small_print(cards) if CARDS_PDF in contents else ():
        warn(problem)
    tables = {
        "cards": titled(rows, "merge"),
        "printed": titled(_counts(cards), "printed"),
        "swaps": titled(_swaps_table(swaps), "swaps"),
        "rules": titled(_rules_table(uncarried), "uncarried"),
    }
    meta = {"version": __version__, **scenario.meta, "baseline": baseline and baseline.name}
    files = [str(folder / name) for name in PLAYTEST_SET.writable]
    return Result(meta | {"files": files}, tables, list(_notes(scenario, baseline, swaps)))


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


def _rules_table(parts: Sequence[sheet.Part]) -> pd.DataFrame:
    return pd.DataFrame([line for part in parts for line in part.lines], columns=["rule"])


def _small_print(cards: Counter[Face]) -> Iterator[Problem]:
    for face in cards:
        letters = sum(map(len, (face.name, *face.text)))
        if letters > _MOST_LETTERS or len(face.ocean_fees) > _MOST_ROWS:
            cause = Message("cause.study.crowded", name=quoted(face.name))
            yield Problem(CARDS_PDF, cause)
