"""A range means the same in a target, in player counts, in `bound` and in `vary`."""

import pytest

from wcsim.errors import InputError
from wcsim.report.language import load_language
from wcsim.report.sections.writer import Writer
from wcsim.scenario.model.targets import DEFAULT_TARGETS, SUGGESTED_TARGETS, Band, Metric
from wcsim.scenario.overrides.apply import apply_overrides
from wcsim.scenario.text.bands import read_band
from wcsim.scenario.text.player_counts import read_counts
from wcsim.scenario.text.summaries import is_summary, summed_up
from wcsim.studies.design.limits import Limits, Wishes
from wcsim.studies.keys import Axis, Bound, spelt_out

CLOSED = ["3..5", "3 ... 5", "3…5", "3-5", "3 \u2013 5", "3 to 5", "3 bis 5", "Von 3 bis 5"]
CLOSED += ["from 3 to 5", "between 3 and 5", "zwischen 3 und 5"]
FROM = ["3..", ">=3", "≥ 3", "at least 3", "mind. 3", "Mindestens 3", "ab 3", "3+", "3 or more"]
UP_TO = ["..5", "<=5", "≤5", "at most 5", "höchstens 5", "max. 5", "bis 5", "bis zu 5", "up to 5"]


@pytest.mark.parametrize(
    ("text", "low", "high"),
    [(x, 3, 5) for x in CLOSED] + [(x, 3, None) for x in FROM] + [(x, None, 5) for x in UP_TO],
)
def test_one_range_in_every_place(standard, text, low, high):
    assert read_band(text, Metric.WARS_PER_GAME) == Band(low=low, high=high)
    assert read_counts(text) == tuple(range(low or 2, (high or 6) + 1))
    limits = Limits.of(standard, Wishes(bound=[Bound.parse(f"rules.attacks={text}")]))
    assert limits.range_of("rules.attacks") == (low or 1, high or 6)
    axis = Axis.parse(f"start.corpz={text}")
    if low and high:
        assert spelt_out(standard, axis).values == (3, 4, 5)
    else:
        with pytest.raises(InputError, match="both ends"):
            spelt_out(standard, axis)


@pytest.mark.parametrize("lang", ["en", "de"])
def test_a_target_reads_as_a_page_prints_it(lang):
    say = Writer(load_language(lang))
    odd = [
        (Metric.SEAT_GAP, Band(high=0.125)),
        (Metric.SEAT_GAP, Band(high=0)),
        (Metric.COMEBACK_SHARE, Band(low=0.005, high=0.12125)),
        (Metric.EARLY_LEADER_EDGE, Band(low=-0.05, high=0.2)),
        (Metric.P90_ROUNDS, Band(low=999.5, high=1200)),
        (Metric.WARS_PER_GAME, Band(low=2.5)),
    ]
    for metric, band in [*DEFAULT_TARGETS.items(), *SUGGESTED_TARGETS.items(), *odd]:
        assert read_band(say.band(metric, band), metric) == band


@pytest.mark.parametrize(
    ("metric", "text", "low", "high"),
    [
        ("seat_gap", "5\u201310 %", 0.05, 0.1),
        ("seat_gap", "0,5\u20132 %", 0.005, 0.02),
        ("seat_gap", "0.05..10%", 0.05, 0.1),
        ("seat_gap", "1e-05..0.1", 0.00001, 0.1),
        ("seat_gap", "unter 8 Prozent", None, 0.08),
        ("median_minutes", "60 bis 90 Minuten", 60, 90),
        ("median_minutes", "1-1,5 h", 60, 90),
        ("median_minutes", "1:00 to 1:30", 60, 90),
        ("median_minutes", "45 min - 2 Std.", 45, 120),
        ("median_rounds", "höchstens 50 Runden", None, 50),
        ("dead_cards", "fewer than 3", None, 2),
    ],
)
def test_a_target_with_its_unit(metric, text, low, high):
    assert read_band(text, Metric(metric)) == Band(low=low, high=high)


@pytest.mark.parametrize(
    ("override", "cause"),
    [
        ("targets.median_rounds=1-2 h", "not a number"),
        ("targets.median_minutes=40 bis 60 Runden", "not a number"),
        ("targets.median_minutes=2026-05-03", "no range"),
        ("targets.dead_cards=keine", "write 0"),
        ("targets.median_minutes.low=höchstens 40", "not the low end"),
        ("analysis.players=5 bis 3", "backwards"),
        ("analysis.players=über 6", "no player count"),
    ],
)
def test_what_is_no_such_range(standard, override, cause):
    with pytest.raises(InputError, match=cause):
        apply_overrides(standard, [override])


def test_an_end_may_say_which_it_is(standard):
    changed = apply_overrides(standard, ["targets.seat_gap.high=höchstens 12,5 %"])
    assert changed.targets[Metric.SEAT_GAP] == Band(high=0.125)


def test_counts_and_ranges_in_one_list():
    assert read_counts("2, 4 bis 6 Spieler") == read_counts("2 und mehr als 3") == (2, 4, 5, 6)


@pytest.mark.parametrize(
    ("bound", "ends"),
    [
        ("debt.loan=50-150 %", (100, 300)),
        ("debt.loan=-20..+50", (180, 250)),
        ("debt.loan=150b..150%", (150, 300)),
        ("score.holding_percent=25%..75%", (25, 75)),
        ("analysis.long_wait_minutes=10 min bis 1 h", (10, 60)),
    ],
)
def test_a_bound_reads_its_ends_as_set_does(standard, bound, ends):
    bound = Bound.parse(bound)
    assert Limits.of(standard, Wishes(bound=[bound])).range_of(bound.key) == ends


@pytest.mark.parametrize(
    ("vary", "values"),
    [
        ("bonus.cash=50,100,200,300", ["50", "100", "200", "300"]),
        ("start.cash=900,1200", ["900", "1200"]),
        ("start.cash=1,200; 1,700", ["1,200", "1,700"]),
        ("cities.all.fees=97,5%;102,5%", ["97,5%", "102,5%"]),
        ("cities.all.fees=80 bis 120 %:20", ["80%", "100%", "120%"]),
        ("cities.all.fees=-10%..+10%:10%", ["90%", "100%", "110%"]),
        ("bonus.cash=-100..+100:100", ["-100", "+0", "+100"]),
        ("house.fee_growth_percent=0%..50%:25%", [0, 25, 50]),
        ("house.time_limit_minutes=1-2 h:30", [60, 90, 120]),
        ("oceans.fees=10;20;30;40,20;40;60;80", ["10;20;30;40", "20;40;60;80"]),
        ("oceans.fees=50%;200%", ["50%", "200%"]),
        ("analysis.players=3..5,2..6", ["3..5", "2..6"]),
    ],
)
def test_the_values_to_try(standard, vary, values):
    assert spelt_out(standard, Axis.parse(vary)).values == tuple(values)


@pytest.mark.parametrize(
    ("vary", "cause"),
    [
        ("start.cash=1,500", "write 1500 for one value, or 1;500 for two"),
        ("start.cash=900,1,100", "write 1100"),
        ("start.cash=1,200..1,800", "write 1200"),
        ("block_party.cash=12,500", "write 12500"),
        ("house.time_limit_minutes=1,5h", "semicolons"),
        ("start.cash=102,5%", "semicolons"),
        ("start.cash=80,100,120%", "semicolons"),
        ("start.cash=x1,5", "semicolons"),
        ("start.cash=2,3", "start.cash=200%"),
        ("cities.all.price=80..120", "price=80%"),
        ("start.cash=80%..2000", "both ends alike"),
    ],
)
def test_values_that_could_be_parted_or_meant_otherwise(standard, vary, cause):
    with pytest.raises(InputError, match=cause):
        spelt_out(standard, Axis.parse(vary))


def test_the_labels_of_summary_rows():
    labels = ["Summe:", "GESAMT", "Total (4 games)", "Ø", "Σ", "Grand Total", "Summe aller Spiele"]
    assert all(map(is_summary, [*labels, "Zwischensumme", "Mittelwert", "im Schnitt"]))
    assert not any(map(is_summary, ["Max", "Total War", "Summer", "", "3", "Tromsø"]))
    assert summed_up("Jörg Ergebnis") == summed_up("Total: Jörg") == "jorg"
