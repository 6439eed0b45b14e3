"""Two scenarios on paired seeds: what changes, and whether that holds at other tables."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any, NamedTuple

import pandas as pd

from wcsim.analysis.breakdowns import alarms, alarms_of
from wcsim.bots.spec import LEARNED
from wcsim.message import Message, joined
from wcsim.option_names import option_name
from wcsim.result import Result, put_messages, titled
from wcsim.runner.match import Match
from wcsim.runner.runner import Runner
from wcsim.scenario.model.targets import CARD_METRICS, Metric
from wcsim.studies.comparing.differences import (
    ChangeVerdict,
    cut_off_notes,
    differences_table,
    worse_but_on_target,
)
from wcsim.studies.comparing.variations import Variation, Varied, variations
from wcsim.studies.core.describing import describe
from wcsim.studies.core.effects import Tried
from wcsim.studies.core.judging import Assessment, Standing, assess
from wcsim.studies.core.panel import Table, panel_of, table_of
from wcsim.studies.core.playing import Played, asked_for, play, play_each

DEFAULT_GAMES = 10_000
_LEARNERS = Variation(Varied.BOTS, LEARNED.name)
Rows = list[dict[Hashable, Any]]
Pairs = dict[Variation, tuple[Played, Played]]


def pairs_of(tried: Tried, match: Match) -> Pairs:
    """At the tables other than the match's own."""
    others = [table for table in tried.after if table != table_of(match)]
    return {Variation.to(at, match): (tried.before[at], tried.after[at]) for at in others}


def play_variations(
    runner: Runner, a: Match, b: Match, tried: Sequence[Variation], games: int, known: Pairs
) -> Pairs:
    """With the `known` ones, which are not played again."""
    new = [each for each in tried if each not in known]
    played = play_each(runner, [each.of(match) for each in new for match in (a, b)], games)
    return known | dict(zip(new, zip(played[::2], played[1::2], strict=True), strict=True))


def robustness_table(pairs: Pairs, brief: Sequence[Table]) -> pd.DataFrame:
    """Each verdict allows for all the others. A table of the brief is judged as anywhere else."""
    frames = []
    for variation, (old, new) in pairs.items():
        is_brief = variation.kind != Varied.READING and new.table in brief
        judged = Assessment(new.match.scenario, {new.table: new}, brief) if is_brief else None
        frame = differences_table(old, new, judged, len(pairs))
        frame = frame.drop(columns=["games_needed", "pairing_gain", "missed_with"])
        frame.insert(0, "variation", str(variation))
        frames.append(frame.assign(games=new.games))
        frames[-1].attrs.pop("messages")
    table = pd.concat(frames, ignore_index=True)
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
    kinds = others["variation"].map(lambda name: Variation.named(name).kind)
    weaker &= ~kinds.isin([Varied.PLAYERS, Varied.TABLE])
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
    theirs, notes = robustness[robustness["variation"] == str(_LEARNERS)], list[str]()
    for main in differences.to_dict("records"):
        contrary, _, missing = exceptions(main, theirs)
        about = {"metric": main["metric"], "own": main["verdict"]}
        if main["verdict"] in (ChangeVerdict.UNCLEAR, ChangeVerdict.NOT_MEASURED):
            contrary = [row for row in contrary if row["verdict"] == ChangeVerdict.WORSE]
        notes += [Message("note.learners.differ", **about, learned=x["verdict"]) for x in contrary]
        notes += [Message("note.learners.miss", metric=main["metric"]) for _ in missing]
    return notes or [Message("note.learners.agree")]


def _tables(a: Match, b: Match, robust: bool) -> list[Table]:
    """The match's own first. Only experts plan for every house rule, and judge the cards well."""
    own, experts = table_of(b), Table(b.players, LEARNED.name)
    needs_experts = a.played.extra_rules != b.played.extra_rules
    needs_experts |= any(each in CARD_METRICS for each in asked_for(b.scenario))
    others = [x for x in panel_of(b) if x != own and (robust or (x == experts and needs_experts))]
    return [own, *others]


def _also(a: Match, b: Match) -> list[Metric]:
    """A card that swings games may move no other metric, so changed News bring their own."""
    old, new = ({(x.steps, x.count) for x in each.played.news if x.count} for each in (a, b))
    return [*asked_for(b.scenario), *[Metric.NEWS_SWING] * (old != new)]


def compare(runner: Runner, a: Match, b: Match, games: int, *, robust: bool = False) -> Result:
    panel, others = _tables(a, b, robust), variations([a, b]) if robust else []
    runner.expect(games * (4 * len(panel) + len(others)))
    tried = Tried(*play(runner, [a, b], panel, games, _also(a, b)))
    old, new, judged = (
        tried.before[panel[0]],
        tried.after[panel[0]],
        assess(b, tried.after.values()),
    )
    differences, described = differences_table(old, new, judged), describe(a.scenario, b.scenario)
    tables = {"differences": differences, "changes": described.changes_table()}
    tables["cards"] = described.cards_table()
    notes = alarms_of(runner, {"A": a, "B": b})
    notes += [] if described.changes else [Message("note.same_scenarios")]
    notes += cut_off_notes(differences)
    runner.stage = Message("stage.variations")
    if pairs := play_variations(runner, a, b, others, max(games // 2, 1), pairs_of(tried, b)):
        robustness, here = robustness_table(pairs, judged.panel), differences_table(old, new)
        if robust:
            tables |= {"conclusions": conclusions_table(here, robustness), "robustness": robustness}
        if _LEARNERS in pairs:
            experts = pairs[_LEARNERS][1]
            notes += alarms(experts.match, experts.basics, Message("note.breakdown.experts"))
            notes += learners_notes(here, robustness)
    if harmless := worse_but_on_target(differences):
        notes.append(Message("note.on_target", metrics=harmless))
    stand_in = a.scenario.is_stand_in or b.scenario.is_stand_in
    meta = runner.meta(a) | {"scenario_b": b.scenario.name, "fingerprint_b": b.scenario.fingerprint}
    meta |= {"stand_in": stand_in, "games_per_scenario": games}
    return Result(meta, tables, [*notes, *judged.notes, *(b.scenario.notes or a.scenario.notes)])
