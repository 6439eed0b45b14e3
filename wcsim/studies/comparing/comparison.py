"""Two scenarios on paired seeds: what changes, and whether that holds at other tables."""

from collections.abc import Hashable, Mapping
from typing import Any, NamedTuple

import pandas as pd

from wcsim.analysis.heart import alarms_of
from wcsim.analysis.measure import Measures
from wcsim.analysis.metrics import Standing, measure
from wcsim.message import Message, joined
from wcsim.option_names import option_name
from wcsim.result import Result, put_messages, titled
from wcsim.runner.match import DEFAULT_SEED, Match
from wcsim.runner.runner import Runner
from wcsim.studies.changes import cards_table, changes_table
from wcsim.studies.differences import (
    ChangeVerdict,
    Versions,
    cut_off_notes,
    differences_table,
    worse_but_on_target,
)
from wcsim.studies.learning_luck import of_one_bot
from wcsim.studies.measuring import (
    LEARNERS,
    Variation,
    Varied,
    compared_metrics,
    learners_matter,
    measure_each,
    variations,
)

DEFAULT_GAMES = 10_000
Rows = list[dict[Hashable, Any]]


def _with_learners(runner: Runner, a: Match, b: Match, games: int) -> tuple[Measures, Measures]:
    old = LEARNERS.of(a).but(judge=None)
    new = runner.teacher.adapted(LEARNERS.of(b).but(judge=None), old, DEFAULT_SEED + 1)
    before, after = (of_one_bot(measure(runner.play(each, games))) for each in (old, new))
    return before, after


def robustness_table(
    runner: Runner, a: Match, b: Match, tried: list[Variation], games: int
) -> pd.DataFrame:
    """A line-up that learns plays both by what it knows of A. `LEARNERS` practise B too."""
    plain = [each for each in tried if each != LEARNERS]
    found = {LEARNERS: _with_learners(runner, a, b, games)} if LEARNERS in tried else {}
    a = runner.teacher.taught(a.but(judge=None))
    b = b.but(bots=a.bots, judge=None)
    matches = [variation.of(match) for variation in plain for match in (a, b)]
    measured, frames = measure_each(runner, matches, games) if plain else [], []
    found |= zip(plain, zip(measured[::2], measured[1::2], strict=True), strict=True)
    for variation, (old, new) in found.items():
        frame = differences_table(old, new, Versions(a.scenario, b.scenario, games)).drop(
            columns=["games_needed", "pairing_gain"]
        )
        frame.insert(0, "variation", str(variation))
        frames.append(frame)
    table = pd.concat(frames, ignore_index=True).assign(games=games)
    put_messages(table, "variation", [Variation.named(each).name for each in table["variation"]])
    return titled(table, "robustness")


class Exceptions(NamedTuple):
    """Rows of the robustness table, for one metric."""

    contrary: Rows  # with another verdict
    weaker: Rows  # with the same verdict, but under half the effect
    missing: Rows  # that miss a target which the main comparison does not


def exceptions(main: Mapping[Any, Any], robustness: pd.DataFrame) -> Exceptions:
    """`main` is a row of the differences."""
    others, verdict = robustness[robustness["metric"] == main["metric"]], main["verdict"]
    telling = [ChangeVerdict.BETTER, ChangeVerdict.WORSE]
    telling += [] if verdict == ChangeVerdict.UNCLEAR else [ChangeVerdict.TOO_SMALL]
    contrary = others["verdict"].isin(telling) & (others["verdict"] != verdict)
    missing = (others["b_target"] == Standing.MISSED) & (main["b_target"] != Standing.MISSED)
    weaker = (
        (others["verdict"] == verdict)
        & (verdict == ChangeVerdict.BETTER)
        & others["b_target"].notna()
    )
    weaker &= others["difference"].abs() < abs(main["difference"]) / 2
    ends = ["difference_low", "difference_high"]
    weaker &= others[ends].abs().max(axis=1) < min(abs(main[end]) for end in ends)
    # That a short game of two gains fewer minutes is no news.
    weaker &= others["variation"].map(lambda name: Variation.named(name).kind) != Varied.PLAYERS
    return Exceptions(*(others[each].to_dict("records") for each in (contrary, weaker, missing)))


def _case(row: Mapping[Any, Any]) -> Message:
    return Variation.named(row["variation"]).name


def conclusions_table(differences: pd.DataFrame, robustness: pd.DataFrame) -> pd.DataFrame:
    rows, flipping, missed = [], [], []
    for main in differences.to_dict("records"):
        verdicts = robustness["verdict"][robustness["metric"] == main["metric"]]
        if verdicts.empty or main["verdict"] == ChangeVerdict.NOT_MEASURED:
            continue
        contrary, weaker, missing = exceptions(main, robustness)
        flips = [Message("cell.flip", case=_case(row), verdict=row["verdict"]) for row in contrary]
        flips += [Message("cell.weaker", case=_case(row)) for row in weaker]
        flipping.append(joined(flips, ", ") or None)
        missed.append(joined(map(_case, missing), ", ") or None)
        rows.append(
            {
                "metric": main["metric"],
                "verdict": main["verdict"],
                "agree": ((verdicts == main["verdict"]) & (verdicts != ChangeVerdict.UNCLEAR)).sum()
                - len(weaker),
                "unclear": (verdicts == ChangeVerdict.UNCLEAR).sum(),
            }
        )
    table = pd.DataFrame(rows)
    put_messages(table, "flips_with", flipping)
    put_messages(table, "target_missed_with", missed)
    count, option = robustness["variation"].nunique(), option_name("table", "robustness")
    return titled(table, "conclusions", count=count, option=option)


def learners_notes(differences: pd.DataFrame, robustness: pd.DataFrame) -> list[str]:
    """Where bots that have practised the house rules come to another verdict."""
    theirs, notes = robustness[robustness["variation"] == str(LEARNERS)], list[str]()
    for main in differences.to_dict("records"):
        contrary, _, missing = exceptions(main, theirs)
        about = {"metric": main["metric"], "own": main["verdict"]}
        if main["verdict"] in (ChangeVerdict.UNCLEAR, ChangeVerdict.NOT_MEASURED):
            contrary = [row for row in contrary if row["verdict"] == ChangeVerdict.WORSE]
        notes += [Message("note.learners.differ", **about, learned=x["verdict"]) for x in contrary]
        notes += [Message("note.learners.miss", metric=main["metric"]) for _ in missing]
    return notes or [Message("note.learners.agree")]


def compare(runner: Runner, a: Match, b: Match, games: int, *, robust: bool = False) -> Result:
    tried, fewer = variations([a, b]) if robust else [], max(games // 2, 1)
    if not (robust or b.bots_named) and learners_matter(a, b):
        tried = [LEARNERS]
    runner.expect(4 * games + 2 * fewer * len(tried))
    a = a.but(judge=b.judge)
    old, new = measure_each(runner, [a, b], games, compared_metrics(b.scenario), baseline=a)
    differences = differences_table(old, new, Versions(a.scenario, b.scenario, games))
    tables = {"differences": differences, "changes": changes_table(a.scenario, b.scenario)}
    tables["cards"] = cards_table(tables["changes"])
    if tried:
        runner.stage = Message("stage.variations")
        robustness = robustness_table(runner, a, b, tried, fewer)
    if robust:
        tables |= {
            "conclusions": conclusions_table(differences, robustness),
            "robustness": robustness,
        }
    stand_in = a.scenario.is_stand_in or b.scenario.is_stand_in
    meta = runner.meta(a) | {"scenario_b": b.scenario.name, "fingerprint_b": b.scenario.fingerprint}
    meta |= {"stand_in": stand_in, "games_per_scenario": games}
    notes = alarms_of(runner, {"A": a, "B": b})
    notes += [Message("note.same_scenarios")] if tables["changes"].empty else []
    notes += cut_off_notes(differences)
    notes += learners_notes(differences, robustness) if LEARNERS in tried else []
    if harmless := worse_but_on_target(differences):
        notes.append(Message("note.on_target", metrics=harmless))
    return Result(meta, tables, notes + (b.scenario.notes or a.scenario.notes))
