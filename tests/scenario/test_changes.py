"""Values that are given by the present one, values with a unit, and values that could be either."""

import pytest

import wcsim
from tests.scenario.conftest import workbook_of
from wcsim.api.loaded import model_of
from wcsim.errors import InputError
from wcsim.scenario.overrides.apply import apply_overrides, is_relative, setting_values
from wcsim.scenario.overrides.override import Override


@pytest.mark.parametrize(
    ("override", "expected"),
    [
        *((f"debt.loan{x}", 270) for x in ("=+70", "+=70", " += 70b", "=+ 70 Mrd.", "=70 mehr")),
        *((f"debt.loan{x}", 130) for x in ("=-70", "-=70", "=\u221270", "\u2013=70", "=70 less")),
        *((f"debt.loan{x}", 300) for x in ("=+50%", "+=50 %", "=x1,5", "*=1.5", "=1,5-fach")),
        *((f"debt.loan{x}", 100) for x in ("=-50%", "/=2", "=halb", "=50 Prozent", "=50% weniger")),
        ("debt.loan=+1.000", 1200),
        ("start.corpz=+3", 18),
        ("start.corpz=zwölf", 12),
        ("piles.general.win-=2", 4),
        ("oceans.fee_2=+10", 100),
        ("players.4.start.cash=+300", 2000),
        ("house.fee_growth_percent=25 %", 25),
        ("house.fee_growth_percent=+25%", 25),
        ("score.holding_percent=80%", 80),
        ("score.holding_percent=-10 %", 40),
        ("house.block_fee_percent=x2", 200),
        *((f"house.time_limit_minutes={x}", 90) for x in ("90 min", "1:30", "1,5 h", "1h30")),
        ("analysis.long_wait_minutes=+5 Minuten", 25),
        ("analysis.seconds_per_turn=45 s", 45),
        ("analysis.seconds_per_turn=1,5 min", 90),
        ("rules.portfolio_rounds=30 Runden", 30),
        ("start.cash=3b", 3),
    ],
)
def test_the_value_that_results(load, override, expected):
    (value,) = setting_values(load("standard", override), Override.parse(override).key).values()
    assert value == expected
    assert "changes nothing" not in load.warnings


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ("+10", (40, 100, 190, 370)),
        ("+1.000", (1030, 1090, 1180, 1360)),
        ("x2", (60, 180, 360, 720)),
        ("/2", (20, 50, 90, 180)),
        ("x1,5", (50, 140, 270, 540)),
        ("+0; +10; 200; -60", (30, 100, 200, 300)),
        ("+10, +10, +20, +40", (40, 100, 200, 400)),
    ],
)
def test_a_list_changes_entry_by_entry(standard, value, expected):
    assert apply_overrides(standard, [f"oceans.fees={value}"]).oceans.fees == expected


def test_each_card_of_a_group_changes_from_its_own_value(twenty):
    changed = apply_overrides(twenty, ["properties.all.price=+30", "cities.all.border-=1"])
    for old, new in zip(twenty.properties, changed.properties, strict=True):
        assert (new.price, new.border) == (old.price + 30, max(old.border - 1, 0))


def test_files_change_values_as_options_do(load, save, saved, rows):
    scenario = load(save("[bonus]\ncash = +70\ncorpz = 3 # +1\n[debt]\nloan -= 30", "a.toml"))
    assert (scenario.bonus.cash, scenario.bonus.corpz, scenario.debt.loan) == (270, 3, 170)
    assert load.warnings == ""
    book = workbook_of(rows)
    rules = book.create_sheet("rules")
    for row in ("setting", "value"), ("start.cash", "+300"), ("debt.loan", -30):
        rules.append(row)
    rules.append(("house.fee_growth_percent", 0.25))
    rules["B4"].number_format = "0%"
    scenario = load(saved(book))
    assert (scenario.start.cash, scenario.debt.loan) == (2000, 170)
    assert scenario.house.fee_growth_percent == 25


def test_not_every_sign_or_percentage_is_relative():
    assert not is_relative("targets.seat_gap", "..5%")
    assert not is_relative("score.holding_percent", "80%")
    assert not is_relative("fields.7.effect", "+200b")


@pytest.mark.parametrize(
    ("override", "offers"),
    [
        ("cities.all.price=3", ("cities.all.price=300%", "cities.all.price=3b")),
        ("cities.all.price=90", ("price=90%", "price=90b")),
        ("cities.all.price=150", ("price=150%", "price=150b")),
        ("cities.all.price=1.250", ("price=125%", "price=1250b")),
        ("regions.africa.price=80", ("price=80%", "price=80b")),
        ("cities.moscow.price=2", ("price=200%", "price=2b")),
        ("oceans.all.price=2", ("price=200%", "price=2b")),
        ("start.cash=3", ("start.cash=300%", "start.cash=3b")),
        ("cities.all.fees=2", ("fees=200%",)),
        ("cities.all.price=1.5", ("150%",)),
        ("cities.all.price=1.5%", ("price=150%", "price=x0.015")),
        ("house.block_fee_percent=3", ("percent=x3", "percent=3%")),
        ("house.hand_limit=50%", ("present value is 0",)),
        ("house.fee_growth_percent=0,25", ("25%",)),
        ("analysis.seconds_per_turn=1:30", ("45 s",)),
        ("debt.loan=-150%", ("less than nothing",)),
        ("debt.loan/=0", ("divides by 0",)),
        ("debt.loan-=-50", ("not a whole number",)),
        ("rules.craps+=1", ("write rules.craps=",)),
        ("fields.7.effect+=50b", ("write fields.7.effect=",)),
        ("targets.median_minutes.high+=10", ("the new value",)),
        ("targets.median_minutes.high=+10", ("the new value",)),
    ],
)
def test_what_could_be_meant_otherwise_is_refused_with_what_to_type(load, override, offers):
    error = load.errors("standard", override)
    assert all(offer in error for offer in offers), error


def test_python_and_files_are_asked_too(load, save):
    with pytest.raises(InputError, match="200%"):
        wcsim.load(set={"cities.all.price": 2})
    assert "line 1" in load.errors(save("cities.all.price = 2", "a.toml"))


def test_a_small_sum_that_wcsim_saved_opens_again(tmp_path):
    with pytest.warns(UserWarning, match="far off"):
        wcsim.init(tmp_path / "small", set="events.crisis_fee=4b")
    with pytest.warns(UserWarning, match="far off"):
        assert model_of(wcsim.load(tmp_path / "small")).events.crisis_fee == 4
