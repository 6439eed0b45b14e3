"""One description of a change gives every count of rules and cards."""

import pytest

import wcsim
from tests.playing import row
from wcsim.scenario.files.load import load_scenario
from wcsim.scenario.overrides.apply import apply_overrides, setting_values
from wcsim.studies.core.describing import cards_showing, describe
from wcsim.studies.design import ideas as ranking

STANDARD = load_scenario()
RULES = [f"house_rules.add=buys | +{amount}b" for amount in (10, 20, 30)]


@pytest.mark.parametrize(
    ("changes", "rules", "cards"),
    [
        (["oceans.fees=150%"], 0, 4),
        (["rules.influence_corpz=2"], 1, 3),
        (["cities.cairo.price=300", "cities.cairo.fees=200%"], 0, 1),
        (["news.quiet_day.count=0"], 0, 1),
        (["start.cash=900", "players.3.start.cash=800", "players.5.start.cash=700"], 1, 0),
        (["house.fee_growth_percent=50", "house.fee_growth_from=12"], 1, 0),
        (["piles.leader.all=2", "house.auction=yes", *RULES[:2]], 4, 0),
        (["targets.seat_gap=none", "analysis.players=3..5", "rules.round_cap=500"], 0, 0),
    ],
)
def test_rules_and_cards_count_as_a_publisher_counts_them(changes, rules, cards):
    described = describe(STANDARD, apply_overrides(STANDARD, changes))
    assert (described.rules, len(described.cards)) == (rules, cards)


def test_the_first_of_three_rules_going_is_one_change():
    old, new = (apply_overrides(STANDARD, each) for each in (RULES, RULES[1:]))
    assert describe(old, new).rules == 1


@pytest.mark.parametrize(
    "typed",
    ["oceans.fees", "oceans.cruise_factor", "cities.cairo.border", "news.boom.count", "debt.loan"],
)
def test_a_search_foresees_the_cards_that_are_counted_afterwards(typed):
    key, value = list(setting_values(STANDARD, typed).items())[-1]
    described = describe(STANDARD, apply_overrides(STANDARD, [(key, value + 1)]))
    assert cards_showing(STANDARD, key) == set(described.cards)


def test_the_oceans_fees_are_four_cards_in_every_command(tmp_path, monkeypatch):
    monkeypatch.setattr(ranking, "_known", lambda match: ())
    change, quick = "oceans.fees=150%", {"bots": "balanced", "games": 40}
    (tmp_path / "ideas.csv").write_text(f"idea,set\nSeas,{change}\n")
    idea = row(wcsim.ideas(file=tmp_path / "ideas.csv", **quick)["ideas"], idea="Seas")
    swaps = wcsim.cards(quick=True, set=change, baseline="standard", out=tmp_path / "cards")[
        "swaps"
    ]
    listed = wcsim.compare(set=change, **quick)["cards"]
    report = wcsim.write_report(set=change, baseline="standard", out=tmp_path, quick=True, **quick)
    assert (idea["cards"], idea["rules"], len(swaps)) == (4, 0, 4)
    assert list(listed["card_or_rule"]) == list(swaps["card"])
    assert report["verdict"]["text"][0].startswith("The proposal changes 4 cards.")
    with pytest.raises(wcsim.InputError, match="covers more cards"):
        wcsim.tune(vary="oceans.fees", max_cards=3, out=tmp_path / "tuned")
