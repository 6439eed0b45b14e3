import pytest

from wcsim.errors import InputError
from wcsim.scenario.assumptions import list_assumptions
from wcsim.scenario.diff import Change, list_changes
from wcsim.scenario.model.words import Source
from wcsim.scenario.overrides.apply import apply_overrides, setting_values
from wcsim.scenario.text.catalog import SETTINGS


def changes(scenario, *overrides):
    changed = apply_overrides(scenario, overrides)
    return {each.key: each.new for each in list_changes(scenario, changed)}


@pytest.mark.parametrize(
    ("override", "expected"),
    [
        ("START.Cash = 2.000 Mrd.", {"start.cash": 2000}),
        ("start.cash=80%", {"start.cash": 1360}),
        ("start.cash=102,5 %", {"start.cash": 1740}),
        ("events.dealer_pays=50%", {"events.dealer_pays": 30}),
        ("start.corpz=50%", {"start.corpz": 8}),
        ("rules.victory=Block Party", {"rules.victory": "block_party"}),
        ("rules.craps=ja", {"rules.craps": True}),
        ("rules.combat_dice_cap=none", {}),
        ("oceans.fees=50%", {"oceans.fees": (20, 50, 90, 180)}),
        ("oceans.fees=40,80,160,320", {"oceans.fees": (40, 80, 160, 320)}),
        ("oceans.fee_4=1.000", {"oceans.fees": (30, 90, 180, 1000)}),
        ("piles.general.win=0", {"piles.general.win": 0}),
        ("piles.leader.10=2", {"piles.leader.10": 2}),
        ("targets.median_rounds=40..60", {"targets.median_rounds": "40..60"}),
        ("targets.median_rounds=40-60", {"targets.median_rounds": "40..60"}),
        ("targets.finished_share=>=90%", {"targets.finished_share": "0.9.."}),
        ("targets.median_minutes.high=90", {"targets.median_minutes": "45..90"}),
        ("targets.seat_gap=none", {"targets.seat_gap": "none"}),
        ("news.boom.count=0", {"news.boom.count": 0}),
        ("cities.AERMELBUETTEL.border=7", {"cities.ärmelbüttel.border": 7}),
        ("cities.st. ornvik.fee_3=600", {"cities.st._ørnvík.fee_3": 600}),
        ("cities.lekolody.mortgage=50%", {"cities.łękołody.mortgage": 50}),
        ("cities.zlaty_dul.stoxx_3=oil", {"cities.zlatý_důl.stoxx_3": "oil"}),
        ("cities.zlaty_dul.region=nebelkuste", {"cities.zlatý_důl.region": "Nebelküste"}),
        ("influences.sterndeuterei.censors=yes", {"influences.sterndeuterei.censors": True}),
        ("fields.19.price=500", {"cities.új-aranyvár.price": 500}),
    ],
)
def test_an_override_changes_what_it_names_and_nothing_else(twenty, override, expected):
    assert changes(twenty, override) == expected


def test_groups(twenty):
    changed = apply_overrides(twenty, ["regions.nebelküste.fees=150%", "oceans.all.price=90%"])
    assert changed.board[1].fees == (20, 50, 180, 390)
    assert changed.board[2].fees == (20, 60, 240, 510, 780)
    assert changed.board[6] == twenty.board[6]
    assert [changed.board[n].price for n in (4, 14, 7)] == [180, 180, 260]


def test_each_override_sees_those_before_it(twenty):
    assert changes(twenty, "start.cash=1000", "start.cash=150%") == {"start.cash": 1500}


def test_100_percent_changes_nothing_even_between_money_steps(twenty):
    odd = apply_overrides(twenty, ["fields.1.price=125"])
    keys = ("price", "fees", "values", "mortgage")
    assert apply_overrides(odd, [f"cities.all.{key}=100%" for key in keys]) == odd


def test_a_name_may_hold_an_equals_sign(load, rows, save):
    rows[2][2] = "=1+1"
    assert load(save(rows), "cities.=1+1.price=90").board[1].price == 90


def test_derived_values_stay_stand_in(standard):
    changed = apply_overrides(standard, ["properties.all.price=120%", "cities.moscow.fee_1=90"])
    assert all(field.is_stand_in for field in changed.properties)


@pytest.mark.parametrize(
    ("override", "cause"),
    [
        ("start.cahs=1", "did you mean 'start.cash'"),
        ("combat_die=8", "did you mean 'rules.combat_die'"),
        ("citys.moscow.price=1", "did you mean 'cit"),
        ("cities.moskow.price=1", "did you mean 'Moscow'"),
        ("cities.moscow.prise=1", "did you mean 'price'"),
        ("cities.pacific.price=1", "not among the board's cities"),
        ("oceans.pacific.fees=1", "oceans.fees"),
        ("cities.all.fees=100", "a percentage, or 6 amounts"),
        ("start.cash", "KEY=VALUE"),
        ("start.cash=", "KEY=VALUE"),
        ("start.cash=1,5", "not a whole number"),
        ("start.cash=-1705", "below the minimum of 0"),
        ("start.cash=1e300%", "above the limit"),
        ("rules.combat_die=31", "above the limit of 30"),
        ("stoxx.small_set=0", "above 0"),
        ("rules.victory=portfolo", "did you mean 'portfolio'"),
        ("oceans.fees=30;90", "4 oceans"),
        ("piles.general.wild=1", "no general card"),
        ("piles.general.all=50", "250 cards"),
        ("targets.median_rounds=60..40", "above high"),
        ("targets.median_rounds=50", "no range"),
        ("targets.finished_share=95..", "0.95 or 95%"),
    ],
)
def test_bad_overrides_name_their_cause(standard, override, cause):
    with pytest.raises(InputError, match=cause) as caught:
        apply_overrides(standard, [override])
    assert str(caught.value).startswith("set")


def test_all_bad_overrides_are_listed_at_once(standard):
    with pytest.raises(InputError) as caught:
        apply_overrides(standard, ["a=1", "start.cash=900", "start.corpz=x"])
    assert len(caught.value.problems) == 2


def test_setting_values(twenty):
    assert setting_values(twenty, "Start.Cash") == {"start.cash": 1700}
    assert setting_values(twenty, "oceans.all.price") == {
        "oceans.mer_des_sirènes.price": 200,
        "oceans.çalkantı_denizi.price": 200,
    }
    assert list(setting_values(twenty, "fields.1.fees").values()) == [10, 30, 120, 260]
    with pytest.raises(InputError, match="not a setting"):
        setting_values(twenty, "start.nothing")


def test_every_present_value_can_be_set_again(twenty):
    keys = [*SETTINGS, "piles.leader.all", "targets.seat_gap", "news.all.count"]
    keys += [f"cities.all.{each}" for each in ("fees", "stoxx_1", "region", "source")]
    overrides = [f"{k}={v}" for key in keys for k, v in setting_values(twenty, key).items()]
    assert apply_overrides(twenty, overrides) == twenty


def test_a_change_names_the_card_to_reprint_and_the_mortgage_that_follows(twenty):
    changed = apply_overrides(twenty, ["fields.1.price=160", "bonus.cash=250"])
    assert list_changes(twenty, changed) == [
        Change("bonus.cash", 200, 250, ""),
        Change("cities.ärmelbüttel.price", 100, 160, "Ärmelbüttel"),
        Change("cities.ärmelbüttel.mortgage", 50, 80, "Ärmelbüttel"),
    ]


def test_changes_that_leave_the_figures_alone_are_listed_too(twenty):
    assert changes(twenty, "fields.1.mortgage=50") == {"cities.ärmelbüttel.mortgage": 50}
    assert changes(twenty, "fields.1.value_0=10") == {
        "cities.ärmelbüttel.values": (10, 30, 120, 260)
    }
    reordered = twenty.model_copy(update={"news": twenty.news[::-1]})
    assert [each.key for each in list_changes(twenty, reordered)] == ["news.order"]


def test_a_changed_value_is_the_designers(standard):
    changed = apply_overrides(standard, ["start.cash=2000", "piles.general.3=0"])
    found = {each.key: (each.value, each.source) for each in list_assumptions(changed)}
    assert found["start.cash"] == (2000, Source.DESIGNER)
    assert found["start.corpz"] == (15, Source.INFERRED)
    assert found["piles.general.3"] == (0, Source.DESIGNER)
    assert found["piles.general.win"] == (6, Source.ASSUMED)
