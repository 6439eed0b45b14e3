"""A planted fault is a finding on page one; without it, and from noise, there is none."""

import pandas as pd
import pytest

from tests.playing import played
from wcsim.api.options import match_of
from wcsim.report.document import Findings
from wcsim.report.language import load_language
from wcsim.report.prose import literal
from wcsim.report.sections.balance_report import balance_report
from wcsim.report.sections.findings import finding_of, price_finding
from wcsim.report.sections.proposal import setbacks
from wcsim.report.sections.trust import trust_box
from wcsim.report.sections.writer import Writer
from wcsim.result import Result
from wcsim.runner.runner import Runner
from wcsim.scenario.model.targets import Band, Metric
from wcsim.stats.estimates import Interval
from wcsim.studies.comparing.variations import Variation
from wcsim.studies.core.judging import Assessment, Standing, judge, standing_of
from wcsim.studies.evidence.flaws import FlawTopic, find_flaws, price_flaws
from wcsim.studies.evidence.gathering import from_saved
from wcsim.studies.worth.repricing import out_of_line

pytestmark = pytest.mark.filterwarnings("ignore:.*is a zero lost or added")
EN = load_language("en")
# Twenty rounds exactly, whatever the board's numbers and the bots.
SOUND = [
    *(f"targets.{metric}=none" for metric in Metric),
    "rules.victory=portfolio",
    "rules.portfolio_rounds=20",
    "stoxx.supply=30",
    "targets.median_rounds=..30",
    "targets.wars_per_game=0.2..",
    "targets.finished_share=0.9..",
]


def match_with(*settings, **options):
    return match_of("standard", {"set": [*SOUND, *settings], **options})


def evidence_of(*settings, games=400):
    return from_saved(Runner().play(match_with(*settings), games))


def page_one(evidence):
    document = balance_report(EN, evidence, evidence.run.games, ["wcsim report"])
    (findings,) = (block for block in document.summary if isinstance(block, Findings))
    return " ".join(f"{each.claim} {literal(each.change)}" for each in findings.items)


@pytest.fixture(scope="module")
def sound():
    return page_one(evidence_of())


@pytest.mark.parametrize(
    ("flaw", "claim"),
    [
        (["rules.portfolio_rounds=60", "cities.all.fees=20%"], "The game takes too long."),
        (["rules.victory=last_standing", "rules.round_cap=10"], "Too many games do not end."),
        (["start.corpz=0", "bonus.corpz=0", "rules.portfolio_rounds=2"], "too little war"),
        (["cities.lagos.price=90000"], "Lagos"),
        (["stoxx.supply=1"], "The bank runs short of"),
    ],
)
def test_a_planted_flaw_is_on_page_one_and_absent_without_it(sound, flaw, claim):
    assert claim in page_one(evidence_of(*flaw))
    assert claim not in sound


@pytest.mark.parametrize(
    ("verdict", "low", "claim"),
    [
        ("overpriced", 100, "Hardly anyone buys Lagos."),
        ("cannot tell", float("nan"), "The bots hardly ever buy Lagos."),
        ("cannot tell", 80_000, None),
    ],
)
def test_only_a_telling_price_experiment_clears_an_unbought_city(verdict, low, claim):
    evidence = evidence_of("cities.lagos.price=90000")
    names = [each.name for each in evidence.match.scenario.properties]
    table = pd.DataFrame({"name": names, "price": 200, "fair_price_low": 190.0, "verdict": "fair"})
    table.loc[0, ["price", "fair_price_low", "verdict"]] = 90_000, low, verdict
    table = table.assign(ratio=1.0, against_board="cannot tell", fair_price=200.0, buy_edge=0.0)
    evidence.prices = Result(
        {"typical_ratio": 1, "players": 4, "lineup": "learned", "price_step": 10}, {"prices": table}
    )
    flaws = find_flaws(evidence.main, evidence.judged, evidence.beyond, evidence.prices, None)
    claims = [
        finding_of(Writer(EN), evidence, x).claim for x in flaws if x.topic == FlawTopic.SHUNNED
    ]
    assert claims == ([claim] if claim else [])


def test_a_proposals_verdict_names_the_tables_at_which_it_backfires():
    rows = [("players=2", "worse", "missed"), ("players=3", "worse", "met")]
    varied = pd.DataFrame(rows, columns=["variation", "verdict", "b_target"]).assign(metric="x")
    main = pd.DataFrame({"metric": ["x"], "verdict": ["better"]})
    assert setbacks(Writer(EN), main, varied) == ["With 2 players, it moves away from a target."]
    assert setbacks(Writer(EN), main, varied[1:]) == []


def test_noise_does_not_miss_a_target_that_is_just_met():
    """The target's end is the true value, as near as a long run knows it."""
    truth = played(match_with(seed=99), 30_000).interval(Metric.WARS_PER_GAME).value
    target = f"targets.wars_per_game={truth:.4f}.."
    runs = [played(match_with(target, seed=seed), 100) for seed in range(20)]
    standings = [standing_of(each, Metric.WARS_PER_GAME) for each in runs]
    assert standings.count(Standing.MISSED) <= 1
    assert standings.count(Standing.UNCLEAR) >= 15


def test_a_miss_among_many_checks_takes_more_and_any_needs_enough_games():
    interval, band = Interval(12, 10.5, 13.5), Band(high=10)
    assert judge(interval, band, 1000) == Standing.MISSED
    assert judge(interval.for_many(40), band, 1000) == Standing.UNCLEAR
    assert judge(Interval(99, 99, 99), band, 29) == Standing.UNCLEAR


def test_styles_are_not_judged_on_a_few_games_repeated_at_every_table():
    snapshot = played(match_with(players=2), 50, Metric.STYLE_DOMINANCE)
    assert Metric.STYLE_DOMINANCE not in snapshot.measures


def test_the_trust_box_names_the_variation_under_which_a_finding_goes():
    evidence = evidence_of("rules.round_cap=3")
    assert evidence.flaws[0].subjects == ("finished_share",)

    def said(other):
        evidence.varied = {evidence.main.table: {Variation("bots", "warlord"): other}}
        return " ".join(trust_box(Writer(EN), evidence, evidence.flaws[:1]).items)

    assert "Finding 1 goes away with warlord bots." in said(evidence_of().main)
    assert "Finding 1 held in every case." in said(evidence.main)


def test_a_miss_at_another_player_count_is_found_there():
    evidence, other = evidence_of(), played(match_with("rules.round_cap=3", players=6), 100)
    beyond = Assessment(other.match.scenario, {other.table: other}, [other.table])
    flaws = find_flaws(evidence.main, evidence.judged, beyond, None, None)
    assert [(f.subjects, f.players) for f in flaws if f.topic == FlawTopic.TARGET] == [
        (("finished_share",), 6)
    ]


def test_a_price_moves_only_where_it_is_far_out_and_buying_clearly_matters():
    table = pd.DataFrame(
        [
            ("Bargain", 100, 9.0, 8.5, None, "cheap", 0.09, "underpriced"),
            ("Dear", 300, 0.5, 0.4, 0.6, "dear", -0.03, "overpriced"),
            ("Harmless", 300, 0.8, 0.7, 0.9, "dear", -0.012, "cannot tell"),
            ("Slightly", 200, 1.7, 1.68, 1.72, "in line", 0.03, "underpriced"),
            ("Noisy", 200, 4.0, 1.0, 7.0, "cannot tell", 0.03, "underpriced"),
            *[("Usual", 200, 1.5, 1.4, 1.6, "in line", 0.01, "fair")] * 3,
        ],
        columns=[
            "name",
            "price",
            "ratio",
            "ratio_low",
            "ratio_high",
            "against_board",
            "buy_edge",
            "verdict",
        ],
    ).eval("fair_price = price * ratio")
    prices = Result(
        {"typical_ratio": 1.5, "players": 4, "lineup": "learned", "price_step": 10},
        {"prices": table},
    )
    unsure = table.assign(against_board="cannot tell")
    assert price_flaws(Result(prices.meta, {"prices": unsure})) == []
    assert out_of_line(prices)[["name", "proposed"]].to_numpy().tolist() == [
        ["Bargain", 400],
        ["Dear", 150],
    ]
    finding = price_finding(Writer(EN), prices, *price_flaws(prices))
    assert "Bargain is worth at least 8.5 times its price" in finding.evidence
    assert "Bargain 100 → 400b, Dear 300 → 150b" in finding.change


def test_a_mechanic_is_idle_only_if_shown_to_be():
    mechanics = pd.DataFrame(
        [
            ("cruises", "forbidden", "makes no difference", 0.0),
            ("trading", "forbidden", "cannot tell", 0.0),
            ("censorship", "forbidden", "not measured", None),
            ("bonus_cash", "forced", "makes no difference", 0.0),
            ("bonus_corpz", "forced", "choice matters", 0.1),
        ],
        columns=["mechanic", "restriction", "verdict", "cost"],
    )
    evidence = evidence_of()
    evidence.mechanics = mechanics.assign(cost_low=-0.01, cost_high=0.01)
    flaws = find_flaws(evidence.main, evidence.judged, evidence.beyond, None, mechanics)
    found = {f.topic: f for f in flaws if f.topic in (FlawTopic.IDLE, FlawTopic.REWARD)}
    assert found[FlawTopic.IDLE].subjects == ("cruises",)
    finding = finding_of(Writer(EN), evidence, found[FlawTopic.REWARD])
    assert "“cash at field 0”" in finding.evidence and "reward smaller" in finding.change
    costly = evidence.mechanics.assign(cost_low=0.05, cost_high=0.09)
    rechecked = [found[FlawTopic.IDLE].holds_with(x) for x in (evidence.mechanics, costly)]
    assert rechecked == [True, False]
