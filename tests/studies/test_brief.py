"""The player counts that a game is sold for are judged together, and no others."""

from copy import copy
from dataclasses import replace

import pytest

import wcsim
from tests.playing import match, row
from wcsim.report.document import Status
from wcsim.report.language import load_language
from wcsim.report.sections.balance_report import verdict_of
from wcsim.runner.runner import Runner
from wcsim.scenario.files.load import load_scenario
from wcsim.scenario.model.targets import Metric
from wcsim.studies.core.judging import brief_table
from wcsim.studies.evidence.gathering import Plan, gather
from wcsim.studies.evidence.model import Depth

NO_TARGETS = {f"targets.{metric}": "none" for metric in Metric}
# A game of n players then takes at most n / 2 minutes a round.
TIMED = NO_TARGETS | {"rules.victory": "portfolio", "rules.portfolio_rounds": 20}


def test_strict_and_the_scorecard_cover_every_count_of_the_brief_and_no_other(tmp_path):
    def report(counts):
        brief = TIMED | {"analysis.players": counts, "targets.median_minutes": (25, 45)}
        return wcsim.write_report(out=tmp_path, set=brief, quick=True, games=600)

    wide, narrow = report("3..5"), report("3..4")
    assert list(wide["player_counts"]["players"]) == [3, 4, 5]
    assert (wide.meta["missed"], narrow.meta["missed"]) == (["median_minutes"], [])
    found = row(wide["scorecard"], metric="median_minutes")
    assert (found["value"], found["target"], found["worst_players"]) == (
        pytest.approx(38, abs=2),
        "missed",
        5,
    )
    assert wide["verdict"]["text"][0].startswith("With 3 to 5 players")
    assert "target" not in set(narrow["findings"]["topic"])


def test_robust_tries_the_counts_of_the_brief_at_a_table_within_it():
    result = wcsim.compare(set=TIMED | {"analysis.players": "5..6"}, robust=True, games=40)
    tried = {each for each in result["robustness"]["variation"] if each.startswith("players")}
    assert (result.meta["players"], tried) == (5, {"players=6"})


def test_tune_meets_a_band_for_two_counts_at_once_without_a_reprint(tmp_path):
    brief = TIMED | {"analysis.players": "3;5", "targets.median_minutes": (34, 42)}
    vary = [f"players.{count}.rules.portfolio_rounds" for count in (3, 5)]
    result = wcsim.tune(set=brief, vary=vary, out=tmp_path, games=30_000, bots="balanced")
    assert result.meta["cards_changed"] == 0 and list(result["choices"]["choice"]) == ["no-reprint"]
    assert list(result["targets"]["target"]) == ["met", "met"]
    tuned = load_scenario(tmp_path)
    assert tuned.board == load_scenario().board
    for count in 3, 5:
        assert 34 <= tuned.for_players(count).rules.portfolio_rounds * count / 2 <= 46


def test_settings_that_suffice_leave_every_card_alone(tmp_path):
    brief = {"rules.victory": "portfolio", "targets.median_minutes": (40, 50)}
    vary = ["rules.portfolio_rounds", "start.cash"]
    result = wcsim.tune(set=brief, vary=vary, out=tmp_path, games=40_000, bots="balanced")
    assert result.meta["cards_changed"] == 0
    assert row(result["targets"], metric="median_minutes")["target"] == "met"


def test_smaller_choices_are_saved_too_and_a_value_on_its_bound_is_named(tmp_path):
    wish = {"targets.median_minutes": (30, 50)}
    vary = "rules.border_dice=3..4"
    result = wcsim.tune(set=wish, vary=vary, out=tmp_path, games=60_000, bots="balanced")
    choices = result["choices"]
    assert choices["choice"][0] == "no-reprint" and len(choices) > 1
    assert choices["cards"].is_monotonic_increasing and choices["cards"].is_unique
    smallest = load_scenario(choices["folder"][0])
    assert (smallest.board, smallest.rules.border_dice) == (load_scenario().board, 4)
    assert any("ended on a bound" in note and "24 of the cards" in note for note in result.notes)
    alone = wcsim.tune(
        set=wish, vary=vary, max_cards=0, out=tmp_path / "b", games=6000, bots="balanced"
    )
    assert any("ended on a bound" in note and "dice=4" in note for note in alone.notes)


@pytest.fixture(scope="module")
def judged_by_all():
    """Only `family` buys cities that earn next to nothing."""
    brief = TIMED | {"analysis.players": "3..4", "cities.all.fees": "5%", "start.cash": 9000}
    brief |= {"targets.cities_unbought": "40%..", "targets.must_buy_cards": "..31"}
    table = match(*brief.items()).but(bots_named=False)
    plan = Plan(0, 0.04, 0, 0, variations=0.04, prices=1, other_cards=0.04)
    return gather(Runner(), table, 5000, Depth.USUAL, plan=plan)


def test_a_target_of_your_own_that_other_players_miss_is_in_the_verdict(judged_by_all):
    verdict = verdict_of(load_language("en"), judged_by_all)
    assert verdict.status == Status.MISSED and verdict.text.endswith("too low with family bots.")
    table = brief_table(judged_by_all.judged)
    assert set(table["bot"][table["target"] == "missed"]) == {"family"} and len(table) == 6


def test_each_kind_of_player_judges_the_cards_itself(judged_by_all):
    for at, snapshot in judged_by_all.judged.played.items():
        assert (snapshot.edges.match.players, snapshot.edges.match.lineup) == at
    assert len(judged_by_all.judged.played) == 6


def test_the_verdict_says_if_only_other_players_stop_buying(judged_by_all):
    def buying(snapshot, purchases):
        return replace(snapshot, basics=snapshot.basics._replace(purchases=purchases))

    evidence, judged = copy(judged_by_all), judged_by_all.judged
    played = {at: buying(x, 0 if at == (4, "learned") else 12) for at, x in judged.played.items()}
    evidence.judged = replace(judged, played=played)
    vars(evidence).pop("by_players", None)
    text = verdict_of(load_language("en"), evidence).text
    assert text.endswith("Hardly a city is bought with 4 learned bots.")
