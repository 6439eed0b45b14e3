"""One brief, put to every command that judges, gets one answer."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import wcsim
from tests.boards import gentle_board
from tests.cli.program import call
from tests.playing import match, played, row
from wcsim.api.live import compare_live
from wcsim.report.language import load_language
from wcsim.report.sections.writer import Writer
from wcsim.scenario.files.write import write_scenario
from wcsim.scenario.model.targets import Metric
from wcsim.scenario.overrides.apply import apply_overrides
from wcsim.scenario.overrides.override import Override
from wcsim.stats.estimates import Interval
from wcsim.studies.core.judging import Assessment, Standing, assess
from wcsim.studies.core.panel import Table, panel_of
from wcsim.studies.design import ideas as ranking

NO_TARGETS = {f"targets.{metric}": "none" for metric in Metric}
# `family` buys nearly every city, and `balanced` leaves about two in five.
SHORT = NO_TARGETS | {"rules.victory": "portfolio", "rules.portfolio_rounds": 30}
BRIEF = SHORT | {"analysis.bots": "family; balanced", "targets.cities_unbought": "30%.."}
TARGET, FAMILY = "cities_unbought", "family (4 players)"


def answer(table, column="target"):
    found = row(table, metric=TARGET)
    return found[column], found["missed_with"]


def test_every_command_that_plays_the_whole_brief_names_the_same_miss(tmp_path, monkeypatch):
    monkeypatch.setattr(ranking, "_known", lambda match: ())
    game, looks = wcsim.load(set=BRIEF), []
    report = wcsim.write_report(game, out=tmp_path / "report", quick=True, games=1000)
    proposal = wcsim.write_report(game, baseline=game, out=tmp_path / "b", quick=True, games=1000)
    tuned = wcsim.tune(game, out=tmp_path / "tuned", max_cards=0, games=6000)
    ideas = row(wcsim.ideas(game, games=150)["ideas"], idea="the game as it is")
    compare_live(game, game, {"games": 150}, looks.append)
    live = looks[-1].judged.columns(Metric(TARGET))
    answers = [
        answer(report["scorecard"]),
        answer(proposal["differences"], "b_target"),
        answer(tuned["targets"]),
        answer(wcsim.compare(game, robust=True, games=100)["differences"], "b_target"),
        (live["target"], live["missed_with"]),
        ("missed" if ideas["targets_missed"] else "met", ideas["missed_with"]),
    ]
    assert answers == [("missed", FAMILY)] * 6
    assert report.meta["missed"] == tuned.meta["missed"] == [TARGET]
    assert list(report["brief"]["target"]) == ["missed", "met"]
    assert "with family bots" in report["findings"]["text"][0]
    assert answer(proposal["scorecard"]) == ("missed", FAMILY)
    assert not any("Nothing needs to change" in note for note in tuned.notes)


def test_a_command_that_plays_one_table_says_which_and_agrees_about_it():
    game = wcsim.load(set=BRIEF)
    for bots, expected in (None, ("met", None)), ("family", ("missed", FAMILY)):
        simulated = wcsim.simulate(game, bots=bots, games=150)
        compared = wcsim.compare(game, bots=bots, games=150)
        batch = wcsim.batch(game, bots=bots, games=150)
        for found in answer(simulated["metrics"]), answer(compared["differences"], "b_target"):
            assert (found[0], None if pd.isna(found[1]) else found[1]) == expected
        assert (row(batch["batch"])["missed"] == TARGET) == bool(bots)
        for result in simulated, compared, batch:
            said = [note for note in result.notes if note.startswith("Judged only with balanced")]
            assert [FAMILY in note for note in said] == [True] * (bots is None)


def test_strict_fails_on_a_target_that_only_other_bots_miss(tmp_path):
    words = [word for key, value in BRIEF.items() for word in ("--set", f"{key}={value}")]
    command = "report", *words, "--quick", "--strict", "--games", 600
    assert call(*command, "--out", tmp_path / "all") == 1
    assert call(*command, "--out", tmp_path / "one", "--bots", "balanced") == 0


def test_a_report_without_the_experts_says_so_and_gives_no_overall_tick(tmp_path):
    brief = SHORT | {"targets.median_rounds": "..40"}
    verdict = row(wcsim.write_report(set=brief, out=tmp_path, quick=True, games=600)["verdict"])
    assert verdict["status"] == "unclear" and "not played with learned bots" in verdict["text"]
    assert verdict["text"].startswith("With 4 players and family and balanced bots")


def test_games_that_only_beginners_do_not_finish_are_no_tick_and_fill_the_box(tmp_path):
    write_scenario(gentle_board(2), tmp_path / "board")
    brief = NO_TARGETS | {"analysis.players": "4..5", "targets.finished_share": "95%.."}
    result = wcsim.write_report(tmp_path / "board", set=brief, out=tmp_path, quick=True, games=4000)
    finished = row(result["scorecard"], metric="finished_share")
    assert finished["value_low"] > 0.95 and finished["target"] == "missed"
    assert finished["missed_with"] == "family (4, 5 players)"
    alone = wcsim.simulate(tmp_path / "board", bots="family", players=5, games=600, seed=7)
    needed = row(result["box"], piece="corpz", players=5)
    assert needed["bot"] == "family"
    assert needed["needed"] >= row(alone["pieces"], piece="corpz")["p99"]
    assert needed["needed"] > 1.2 * row(result["pieces"], piece="corpz")["p99_high"]


def test_a_rule_that_never_fires_changes_nothing_for_experts_either():
    rule = "house_rules.add=buys | cash >= 900000 | +10b"
    result = wcsim.compare(set=rule, games=400)
    assert any("never fired" in note for note in result.notes)
    assert any("contradict none" in note for note in result.notes)
    experts = wcsim.compare(set=rule, bots="learned", games=400)["differences"]
    assert not {"better", "worse"} & set(experts["verdict"])


def test_compare_gives_the_experts_figures_of_simulate_after_a_large_change():
    changes = {"house.fee_growth_percent": 100, "house.fee_growth_from": 15}
    options = {"set": changes, "bots": "learned", "games": 300}
    compared = row(wcsim.compare(**options)["differences"], metric="median_minutes")
    alone = row(wcsim.simulate(**options)["metrics"], metric="median_minutes")
    assert [compared[f"b{x}"] for x in ("", "_low")] == [alone[f"value{x}"] for x in ("", "_low")]
    assert compared["b"] < 0.9 * compared["a"]


@pytest.mark.parametrize(
    ("typed", "kinds"),
    [
        ("learned, family", ("family", "learned")),
        ("Familie und Lernend", ("family", "learned")),
        ("warlord", ("warlord",)),
    ],
)
def test_the_brief_says_whom_the_game_is_for(typed, kinds, tmp_path):
    for xlsx in False, True:
        wcsim.init(tmp_path / str(xlsx), xlsx=xlsx, set={"analysis.bots": typed})
        table = match("analysis.players=4..5", scenario=tmp_path / str(xlsx)).but(bots_named=False)
        assert panel_of(table) == [Table(n, bots) for n in (4, 5) for bots in kinds]
    usual = wcsim.simulate(set={"analysis.bots": typed}, games=1).meta["bots"]
    assert usual == [kinds[0]] * 4


@pytest.mark.parametrize("typed", ["familly", "my_bot.py", "none", ";"])
def test_anything_else_is_refused(typed):
    with pytest.raises(wcsim.InputError, match="kind of bot"):
        wcsim.load(set={"analysis.bots": typed})


def test_a_wait_that_never_happens_meets_its_target():
    table = match("rules.victory=portfolio", "rules.portfolio_rounds=1")
    cut = match("rules.round_cap=1")
    standings = [assess(x, [played(x, 100)]).standing(Metric.FIRST_OUT_WAIT) for x in (table, cut)]
    assert standings == [Standing.MET, Standing.NOT_MEASURED]


def test_a_kind_of_bot_stands_alone_only_if_it_played_every_count():
    say = Writer(load_language("en"))
    quick = [Table(players, bots) for players in (3, 4) for bots in ("family", "balanced")]
    every = [*quick, Table(4, "learned")]
    assert say.tables([Table(3, "family"), Table(4, "family")], every) == "family bots"
    assert say.tables([Table(4, "learned")], every) == "4 learned bots"
    assert say.tables(quick[:2], every) == "3 family or balanced bots"
    assert say.tables(quick[:2], quick) == "3 players"


def test_games_that_are_cut_off_are_not_the_worst_for_a_target_without_a_top():
    board = gentle_board()
    tables = [match(bots=x).but(scenario=board) for x in ("family", "balanced")]
    most, fewest = (played(each, 100) for each in tables)
    wars = Metric.WARS_PER_GAME
    assert most.measures[wars].is_bound
    assert most.basics.finished < fewest.basics.finished
    assert most.interval(wars).low > fewest.interval(wars).low
    by_table = {each.table: each for each in (most, fewest)}
    assert Assessment(board, by_table, list(by_table)).deciding(wars) == fewest.table


def test_a_share_that_is_cut_off_is_the_worst_only_by_its_figure():
    board, wait = gentle_board(), Metric.LONG_WAIT_SHARE
    board = apply_overrides(board, [Override("targets.long_wait_share", "..10%")])

    def with_wait(bots, *figure):
        found = played(match(bots=bots).but(scenario=board), 100)
        measure = replace(found.measures[wait], interval=Interval(*figure))
        return replace(found, measures={**found.measures, wait: measure})

    tables = with_wait("family", np.nan, 0.3, np.nan), with_wait("balanced", 0.5, 0.4, 0.6)
    by_table = {each.table: each for each in tables}
    assert Assessment(board, by_table, list(by_table)).deciding(wait) == tables[1].table


def test_tables_of_two_kinds_read_as_one_phrase():
    every = [Table(players, bots) for players in (3, 4) for bots in ("family", "learned")]
    said = Writer(load_language("en")).tables([every[0], every[1], every[3]], every)
    assert said == "3 family bots, and learned bots"
