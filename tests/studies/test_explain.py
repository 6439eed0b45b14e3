"""`explain` finds what is planted. `python -m benchmarks.explaining` does so with real experts."""

from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pypdf import PdfReader

import wcsim
from tests import plants
from tests.boards import random_board
from tests.playing import match, row
from wcsim.engine.state.choices import Mechanic
from wcsim.engine.state.probes import Group
from wcsim.engine.state.tally import CERTAIN
from wcsim.report.language import load_language
from wcsim.runner.runner import Runner
from wcsim.scenario.model.targets import Metric
from wcsim.stats.estimates import Interval, Sample
from wcsim.studies.core.panel import Table
from wcsim.studies.explaining.books import Part, keep_books
from wcsim.studies.explaining.cards import cards_table
from wcsim.studies.explaining.choices import choices_answer, judge_option
from wcsim.studies.explaining.estimating import corrected
from wcsim.studies.explaining.explanation import explain
from wcsim.studies.explaining.length import length_answer, length_table
from wcsim.studies.explaining.plan import Plan
from wcsim.studies.explaining.reasons import Card, Miss, reason_for
from wcsim.studies.explaining.removing import remove_causes
from wcsim.studies.worth.buy_edge import measure_edges
from wcsim.studies.worth.mechanics import cost_of, mechanics

BOARD, GAMES, MINUTES = random_board(7), 3000, Metric.MEDIAN_MINUTES
HOSTILE = Path(__file__).parents[1] / "scenario" / "boards" / "hostile.csv"
STRONG, HIGH_FEES = plants.high_fees(BOARD)
NO_NEWS = {f"news.{n}.count": 0 for n in range(1, len(match().scenario.news) + 1)}
RULE = "house_rules.add=conquers | +1 general"
PLANTED = plants.planted(
    BOARD, [*plants.news(BOARD), *plants.dead_reward(), *HIGH_FEES, RULE], "balanced"
)


@cache
def explained():
    return explain(Runner(), PLANTED, GAMES)


def test_the_tables_have_their_fixed_columns_and_order():
    result = explained()
    fixed = {
        "length": ["cause", "effect"],
        "cards": ["name", "buy_edge", "reason"],
        "news": ["title", "swing", "drawer_gain"],
        "choices": ["choice", "option", "share", "verdict"],
        "skill": ["bot", "against", "win_rate", "fair_share"],
    }
    for name, columns in fixed.items():
        assert set(columns) <= set(result[name])
    assert list(result["answers"]["question"]) == list(fixed)
    assert result["length"]["effect"].abs().dropna().is_monotonic_decreasing
    assert result["news"]["swing"].dropna().is_monotonic_decreasing
    assert result["choices"].groupby("choice")["share"].sum().to_numpy() == pytest.approx(1)


def test_an_overpowered_and_a_blank_card_are_found():
    news = explained()["news"]
    top, blank = news.iloc[0], row(news, title="Blank")
    assert (top["title"], top["favours"]) == ("Windfall", "the drawer")
    assert top["drawer_gain_low"] > 0.05 and top["swing_low"] > news["swing_high"][1:].max() / 2
    assert (blank["swing_high"], blank["idle"], blank["favours"]) == (0, 1, "nobody")
    assert row(news, kind="rule")["per_game_low"] > 0


def test_a_dead_reward_is_found():
    dead = row(explained()["choices"], choice="bonus", option="corpz")
    assert dead["verdict"] == "dead" and dead["cost_low"] > 0


def test_the_answer_names_dead_and_obvious_options_but_not_both_sides_of_one():
    rows = [("bonus", "cash", "dead"), ("bonus", "corpz", "real"), ("placement", "none", "dead")]
    rows += [("crisis", "wait", "obvious"), ("crisis", "pay", "dead")]
    assert choices_answer(pd.DataFrame(rows, columns=["choice", "option", "verdict"])) == (
        "It hardly ever pays to take the cash at field 0, "
        "and it nearly always pays to sit out a crisis."
    )


def test_mechanics_calls_it_dead_too_and_has_the_same_cost():
    found = mechanics(Runner(), PLANTED, Plan.of(GAMES).choices, ["bonus_corpz"])["mechanics"]
    own = row(explained()["choices"], choice="bonus", option="corpz")
    assert (found["verdict"][0], found["cost"][0]) == ("dead", pytest.approx(own["cost"]))


def test_a_card_that_is_strong_through_its_fees_is_found_and_the_report_says_the_same():
    card = row(explained()["cards"], name=STRONG)
    assert card["part"] == "fees" and card["fees_low"] > 0
    said = reason_for(Runner(), PLANTED, Card(STRONG, is_strong=True), GAMES)
    assert said.startswith(f"{STRONG}: High fees") and said.partition(": ")[2] in card["reason"]
    assert "Hohe Gebühren" in load_language("de").worded(said)


def test_a_card_that_is_strong_through_its_place_is_found():
    name, changes = plants.busy_place(BOARD)
    runner, table = Runner(), plants.planted(BOARD, changes, "balanced")
    cards = cards_table(keep_books(runner, table, 2500), measure_edges(runner, table, 4000))
    card = row(cards, name=name)
    assert "place on the loop" in card["reason"] and card["landings_low"] > 0


def test_the_parts_add_up_to_what_a_card_earns_above_the_typical_one():
    books = keep_books(Runner(), match(), 600)

    def earned(facts, price):
        return facts[..., :3].prod(axis=-1) - facts[..., 3] + facts[..., 4:].sum(axis=-1) - price

    expected = earned(books.facts, books.prices) - earned(books.typical, books.typical_price)
    assert books.parts.value[:, : len(Part)].sum(axis=1) == pytest.approx(expected)
    names = [field.name for field in books.properties]
    cruises, censorship = (list(Part).index(x) for x in (Part.CRUISES, Part.CENSORSHIP))
    assert books.facts[names.index("Atlantic"), cruises] > 0 == books.facts[0, cruises]
    assert np.flatnonzero(books.facts[:, censorship]).tolist() == [names.index("Media")]


def test_a_game_that_is_long_because_of_its_bonus_is_found_and_the_report_says_the_same():
    runner, table = Runner(), plants.planted(BOARD, plants.large_bonus(BOARD), "balanced")
    found = length_table(remove_causes(runner, table, Plan.of(GAMES)))
    top = found[found["verdict"] == "lengthens"].iloc[0]
    assert "bonus" in top["cause"]
    said = reason_for(runner, table, Miss(MINUTES, Table(4, "balanced"), too_high=True), GAMES)
    assert said.startswith(
        f"With 4 balanced bots, it would be at least {top['effect_low']:.0f} less"
    )
    assert top["cause"] in said
    usual = row(
        length_table(remove_causes(runner, plants.planted(BOARD, [], "balanced"), Plan.of(GAMES))),
        cause=top["cause"],
    )
    assert usual["effect_high"] < top["effect_low"]


def test_where_most_games_do_not_end_the_answer_goes_by_those_that_end():
    table = match("rules.round_cap=60", "house_rules.add=passes start | +2000b")
    answer = length_answer(remove_causes(Runner(), table, Plan.of(3000)))
    assert answer.startswith("Most games do not end") and "more without house rule 1" in answer


@pytest.mark.slow
def test_only_causes_that_new_experts_have_practised_get_a_verdict(monkeypatch):
    runner, table, courses = Runner(), match(bots="learned"), []
    runner.teacher.taught(table)
    learn = runner.teacher.learn
    monkeypatch.setattr(runner.teacher, "learn", lambda x: courses.extend(x) or learn(x))
    found = length_table(remove_causes(runner, table, Plan.of(600)._replace(practised=2)))
    assert (found["verdict"] != "not practised").sum() == 2
    versions = {(x.match.scenario.fingerprint, x.match.forbidden) for x in courses}
    assert len(versions - {(table.scenario.fingerprint, ())}) == 2
    assert reason_for(runner, table, Miss(MINUTES, Table(4, "learned"), too_high=True)) is None


def test_experts_who_practised_without_a_mechanic_are_not_taken_for_the_usual_ones():
    teacher, table = Runner().teacher, match(bots="learned")
    without = table.but(forbidden=(Mechanic.WAR,), forbidden_to_all=True)
    assert teacher.taught(without).experts != teacher.taught(table).experts
    assert (
        teacher.taught(without.but(forbidden_to_all=False)).experts == teacher.taught(table).experts
    )


@pytest.mark.parametrize(("truth", "lots"), [(0.02, 200), (0.3, 200), (0.03, 50_000)])
def test_whole_games_correct_a_model_that_says_2_points(truth, lots):
    """Few games leave it alone, unless it is far off. Many games replace it."""
    chance, arm = np.random.default_rng(1), [("lots", int), ("by_games", int, len(Group))]
    arms = np.zeros((61, 1, 2), arm)
    arms["lots"] = each = lots // 10
    arms["by_games"][:, 0, :, 0] = CERTAIN * chance.binomial(each, [0.25, 0.25 + truth], (61, 2))
    found = corrected(Sample(np.array([0.02]), np.full((5, 1), 0.02)), arms, Group.FAVOURED, 0)
    value, low, high = (float(end[0]) for end in found.interval)
    assert low < truth < high and value == pytest.approx(truth, rel=0.15)


@pytest.mark.parametrize(
    ("taken", "cost", "verdict"),
    [
        ((0.01, 0, 0.03), (0.1, 0.08, 0.12), "dead"),
        ((0.01, 0, 0.03), (-0.05, -0.08, -0.02), "cannot tell"),
        ((0.04, 0.01, 0.2), (0.1, 0.08, 0.12), "cannot tell"),
        ((0.99, 0.97, 1), (0, -0.01, 0.01), "obvious"),
        ((0.99, 0.97, 1), (0.06, 0.04, 0.08), "cannot tell"),
        ((0.4, 0.3, 0.5), (0.1, 0.08, 0.12), "real"),
    ],
)
def test_an_options_verdict(taken, cost, verdict):
    assert judge_option(Interval(*taken), Interval(*cost), 4) == verdict


def test_the_cost_of_playing_just_as_well_is_0_within_its_interval():
    """Games on other dice have no luck in common, so the interval is that of one run alone."""
    runs = list(Runner().play_each([match(seed=seed) for seed in range(1, 22)], 400))
    costs = np.array([cost_of(runs[0], each) for each in runs[1:]])
    assert ((costs[:, 1] < 0) & (costs[:, 2] > 0)).sum() >= 17
    assert np.mean(costs[:, 2] - costs[:, 0]) == pytest.approx(2 * np.sqrt(0.25 * 0.75 / 400), 0.1)
    assert cost_of(runs[0], runs[0]) == (0, 0, 0)


def test_compare_shows_the_swing_only_when_the_news_change():
    windfall = "news.add=Windfall | drawer +2000b; drawer +10 corpz | 1"
    options = {"games": 1500, "bots": "balanced"}
    found = row(wcsim.compare(set=windfall, **options)["differences"], metric="news_swing")
    assert found["verdict"] == "worse" and found["b_low"] > found["a_high"]
    other = wcsim.compare(set="start.cash=1500", games=40)["differences"]
    assert "news_swing" not in set(other["metric"])


@pytest.mark.filterwarnings("ignore:.*no News cards")
def test_a_game_without_news_meets_any_target_for_them():
    changes = NO_NEWS | {"targets.news_swing": "..1%"}
    found = row(wcsim.compare(set=changes, games=60)["differences"], metric="news_swing")
    assert (found["b"], found["b_high"], found["b_target"]) == (0, 0, "met")


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    "options",
    [
        {"games": 1},
        {"games": 300, "players": 2, "set": NO_NEWS | {"start.cash": 0, "start.corpz": 0}},
        {"games": 300, "bots": "family,warlord,random", "set": {"rules.round_cap": 5}},
    ],
)
def test_odd_games_get_five_answers_and_no_verdict_from_too_few(options):
    result = wcsim.explain(**options)
    assert (
        len(result["answers"]) == 5 and not result["answers"]["answer"].str.contains("–|nan").any()
    )
    if options["games"] == 1:
        assert set(result["choices"]["verdict"]) == {"cannot tell"}
        assert set(result["length"]["verdict"]) <= {"cannot tell", "not practised"}


def test_a_bot_that_plays_ahead_is_refused():
    with pytest.raises(wcsim.InputError, match="lookahead plays ahead"):
        wcsim.explain(bots="lookahead")


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore")
def test_the_report_has_each_question_with_its_answer_and_a_chart(tmp_path):
    changes = ["rules.round_cap=60", "house.jackpot=yes", RULE]
    result = wcsim.explain(HOSTILE, set=changes, games=400, report=tmp_path, lang="de")
    german, page = load_language("de"), (tmp_path / "report.html").read_text(encoding="utf-8")
    text = "".join(
        "".join(x.extract_text() for x in PdfReader(tmp_path / "report.pdf").pages).split()
    )
    for name in result["answers"]["question"]:
        question, _ = result[name].attrs["answer"]
        assert "".join(german.worded(question).split()) in text
    assert page.count("<figure") >= 5 and "Eine typische Partie" in page and "Hausregel 1" in page
